"""All that the checks may know of a project."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import chain
from typing import NamedTuple

from revolved_rules.neat import manifests
from revolved_rules.neat.document import Document, Spot
from revolved_rules.neat.facts import KINDS, Fact, facts_in, last_word
from revolved_rules.neat.history import Commit, History, Revision
from revolved_rules.neat.impact import Change
from revolved_rules.neat.paths import Layer, Tree, ancestors, is_aside, is_source
from revolved_store.values.lessons import Evidence

_CAPITALS = re.compile(r"[A-Z][A-Z0-9_]{2,}")
_COMMITS_AROUND_A_MENTION = range(-1, 4)
_MOST_FILES_OF_A_COMMIT = 60
_RECENT_COMMITS = 30
_FEW_NAMES = 12  # looking for each is then quicker than collecting them all
_MOST_RECENT_FILES = 200
_MANIFESTS = ("package.json", "pyproject.toml", "Cargo.toml", "go.mod", "composer.json")
_COMMITS_AHEAD = (0, 1, 3, 10, 30)
_SOME_AGES = sorted({round(1.3**step) for step in range(40)})


class Truth(NamedTuple):
    """When a claim was true."""

    age: int
    is_certain: bool  # False if its line has been reworded since, or came before the code


class Loss(NamedTuple):
    """The change in which a source file lost a fact."""

    fact: Fact
    commit: Commit
    before: str
    after: str

    @property
    def evidence(self) -> tuple[Evidence]:
        return (self.commit.evidence(f"{self.fact.path}: {self.fact.name}"),)

    def heirs(self, today: Mapping[str, str]) -> set[str]:
        """The new names that stand in the old one's place, on lines otherwise unchanged."""
        find, path = KINDS[self.fact.kind], self.fact.path
        fresh = find(path, today.get(path, "")) - find(path, self.before)
        old = self.fact.name.rpartition(" ")[2]
        # Under a decorator, the function's name shows that it is the same handler.
        places = re.findall(
            rf".*{re.escape(old)}(?![\w/-]).*(?:\n *(?:async )?def \w+)?", self.before
        )
        names = {name.rpartition(" ")[2] for name in fresh}
        return {new for new in names if any(p.replace(old, new) in self.after for p in places)}


def _has(fact: Fact, text: str) -> bool:
    return fact.name in KINDS[fact.kind](fact.path, text)


@dataclass
class Project:
    root: str
    tree: Tree
    sources: Mapping[str, str]  # the text of each file of code or configuration
    documents: Sequence[Document]
    history: History = field(default_factory=History)
    edits_since: Sequence[Change] = ()  # as the changed files alone tell it
    now: float = 0.0
    today: str = ""  # ISO date
    exists: Callable[[str], bool] = lambda _path: False  # on disk, even if git ignores it
    is_ignored: Callable[[str], bool] = lambda _path: False
    # For files outside git: the day on which a line was first seen, if that is known.
    first_seen: Callable[[Document, str], str | None] = lambda _document, _line: None
    # Documents of other projects that use this one.
    dependents: Sequence[Document] = ()
    _facts: dict[str, dict[str, list[str]]] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.root.replace("\\", "/").rpartition("/")[2]

    def reviewed(self, *layers: Layer, diaries: bool = False) -> list[Document]:
        return [
            document
            for document in self.documents
            if not document.left_alone
            and (not layers or document.layer in layers)
            and (diaries or not document.is_diary)
        ]

    def reviewed_with_dependents(self) -> list[Document]:
        return [*self.reviewed(), *self.dependents]

    def owns(self, document: Document) -> bool:
        return document.project == self.root

    def written(self, document: Document, words: str) -> int | None:
        """The age of the commit that put these words in the document, if git knows."""
        return self.history.written(document.name, words) if self.owns(document) else None

    def when_true(
        self, document: Document, spot: Spot, holds: Callable[[int], object]
    ) -> Truth | None:
        """Words that were untrue of this project when they were written are about something else.

        `holds` is asked of a commit's age. A file outside git may be of any age.
        """
        if not (self.owns(document) and self.history.version(document.name, 1)):
            ages = (age for age in _SOME_AGES if age < len(self.history.commits))
            # A page that is not committed yet was most likely written just now.
            is_certain = document.layer != "docs" or not self.owns(document)
            return next((Truth(age, is_certain) for age in ages if holds(age)), None)
        line = self.written(document, document.line(spot.line))
        if line and holds(line):
            return Truth(line, True)
        if line and holds(line + 1):
            # Written in the commit that ended it: docs tell of that, but an agent may be misled.
            return None if document.layer == "docs" else Truth(line + 1, False)
        # The words may be older than their line, or a few commits ahead of their code.
        is_new = line and self._is_new_mention(document, spot, line)
        first = (line if is_new else self.written(document, spot.text)) or 0
        ages = (first - step for step in _COMMITS_AHEAD if first > step)
        return next((Truth(age, False) for age in ages if holds(age)), None)

    def _is_new_mention(self, document: Document, spot: Spot, age: int) -> bool:
        """Added in that commit to a page that had the words already, and so no rewording."""
        after, before = (self.history.text(document.name, age + step) for step in (0, 1))
        return 0 < before.count(spot.text) < after.count(spot.text)

    def when_in(self, document: Document, spot: Spot, fact: Fact) -> Truth | None:
        """`when_true`, of something that one source file had."""
        path = fact.path
        if path in self.tree.now and path not in self.sources:
            return None  # too large to read, so it may have it still
        return self.when_true(document, spot, lambda age: _has(fact, self.history.text(path, age)))

    def had(self, path: str, age: int) -> bool:
        """Whether there was such a file or folder just after that commit."""
        files = self._ever_under.get(path, ())
        return any(self.history.version(file, age) for file in (path, *files))

    @cached_property
    def _ever_under(self) -> Mapping[str, list[str]]:
        files = defaultdict(list)
        for path in self.history.revisions:
            for folder in ancestors(path):
                files[folder].append(path)
        return files

    def is_called(self, name: str) -> bool:
        """Whether a clone of this project may have that name."""
        readme = next((d.text for d in self.documents if d.name.lower() == "readme.md"), "")
        paths = (path for name in _MANIFESTS for path in self.tree.now.by_name.get(name, ()))
        manifests = "\n".join(self.sources.get(path, "") for path in paths if path.count("/") < 2)
        titles = re.findall(r"^# .*|<h1.*", readme, re.M)[:1]
        stated = re.findall(r"^\W{0,5}(?:name|module|url|repository)\b.*", manifests, re.M)
        words = re.findall(r"[\w.-]+", " ".join([self.name, *titles, *stated]).lower())
        return name.lower() in {word.removesuffix(".git") for word in words}

    @cached_property
    def product(self) -> Mapping[str, str]:
        """The sources without tests and examples."""
        return {path: text for path, text in self.sources.items() if not is_aside(path)}

    @cached_property
    def lowered_product(self) -> Mapping[str, str]:
        return {path: text.lower() for path, text in self.product.items()}

    def names_in_code(self, names: Collection[str]) -> set[str]:
        """Those of these upper-case names that occur in any source."""
        texts = self.sources.values()
        if len(names) <= _FEW_NAMES:
            return {name for name in names if any(name in text for text in texts)}
        return set[str]().union(*map(_CAPITALS.findall, texts)).intersection(names)

    def facts(self, kind: str) -> Mapping[str, list[str]]:
        """What the product has of one kind today, each with the files that have it."""
        if kind not in self._facts:
            found = self._facts[kind] = {}
            for path, text in self.product.items():
                for name in KINDS[kind](path, text):
                    found.setdefault(name, []).append(path)
        return self._facts[kind]

    @cached_property
    def changes(self) -> list[Change]:
        """What the project as a whole has gained or lost."""
        return [change for change in self.edits_since if self._is_net(change)]

    def _is_net(self, change: Change) -> bool:
        if change.kind == "rename":
            return True
        holders = self.facts(change.kind).get(change.name, [])
        if change.how == "removed":
            return not holders
        return bool(holders) and change.paths.issuperset(holders)

    @cached_property
    def dependencies(self) -> frozenset[str]:
        return frozenset().union(
            *map(manifests.dependencies_in, self.sources, self.sources.values())
        )

    @cached_property
    def recently_replaced(self) -> list[tuple[str, int, str]]:
        """Sources as they were before the latest commits: path, age and text."""
        found = [
            (path, revision)
            for age in range(_RECENT_COMMITS)
            for path, revision in self._product_changed_in(age)
            if revision.before
        ][:_MOST_RECENT_FILES]
        self.history.load(revision.before for _, revision in found)
        return [(path, step.age, self.history.content(step.before)) for path, step in found]

    @cached_property
    def _recent_facts(self) -> Mapping[str, list[tuple[Fact, int]]]:
        found = defaultdict(list)
        for path, age, text in self.recently_replaced:
            for fact in sorted(facts_in(path, text)):
                found[last_word(fact.name)].append((fact, age))
        return found

    def losses(self, kind: str, words: str, document: Document | None) -> Iterator[Loss]:
        """What the code once had that ends like the words.

        Searching all of history is too slow. The latest commits are searched, and then those
        around the document's mention, since code and its documentation are written together.
        """
        word, history = last_word(words), self.history
        for fact, age in chain(self._recent_facts.get(word, ()), self._facts_near(document, words)):
            if fact.kind == kind and last_word(fact.name) == word:
                last = history.ended(fact.path, partial(_has, fact), age)
                before, after = history.content(last.before), history.content(last.after)
                yield Loss(fact, history.commits[last.age], before, after)

    def _facts_near(self, document: Document | None, words: str) -> Iterator[tuple[Fact, int]]:
        written = document and self.written(document, words)
        ages = [written + step for step in _COMMITS_AROUND_A_MENTION] if written else []
        found = [entry for age in ages for entry in self._product_changed_in(age)]
        self.history.load(revision.after for _, revision in found)
        for path, revision in found:
            text = self.history.content(revision.after)
            if last_word(words) in text + path:
                yield from ((fact, revision.age) for fact in sorted(facts_in(path, text)))

    def _product_changed_in(self, age: int) -> list[tuple[str, Revision]]:
        changed = self.history.changed_in(age)
        product = [entry for entry in changed if is_source(entry[0]) and not is_aside(entry[0])]
        return sorted(product, key=lambda entry: entry[0].count("/"))[:_MOST_FILES_OF_A_COMMIT]
