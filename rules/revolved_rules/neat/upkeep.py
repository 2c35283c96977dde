"""Tells a living page from a record of the past, which no edit may falsify.

A living page is one that readers are led to and that somebody corrects. A record is written once,
or only added to, and then left. What shows neither plainly gets advice and no edit.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from revolved_rules.neat.document import Document
from revolved_rules.neat.history import History
from revolved_rules.neat.paths import join, name_of, stem_of
from revolved_store.values.phrase import Phrase

_NOT_KEPT_UP = Phrase("nothing shows that it is kept up to date", "看不出有人在维护它")
_LEFT_BEHIND = Phrase(
    "hardly ever revised, and nothing leads to it", "几乎没有修订过，也没有地方引用它"
)
# Found without a link: by a reader who opens its folder, or by an agent.
_ENTRANCE = re.compile(
    r"(?:^|/)(?:readme|contributing|index|skill)(?:[._-][a-z]{2}(?:[_-]\w+)?)?\.\w+$"
    r"|(?:^|/)\.[\w-]+/(?:commands|agents|rules|steering|instructions)/",
    re.I,
)
_NAMED = re.compile(r"(?<![\w./-])[\w./-]+\.mdx?\b|(?<=\]\()[\w./-]+(?=[#)])|(?<=\[\[)[^\[\]|#\n]+")
_SETTINGS = (".yml", ".yaml", ".toml", ".json")  # such as a site's table of contents
_REGULAR_DAYS = 3  # one later change may be a sweep over every file
_LONG_ENOUGH = 30  # commits, for a lack of upkeep to show


def mark_records(
    documents: Sequence[Document], sources: Mapping[str, str], history: History, named: str = ""
) -> None:
    """The page that the person has `named` gets advice at least."""
    read = [d for d in documents if not d.left_alone]
    entrances = {d for d in read if d.layer != "docs" or _ENTRANCE.search(d.name)}
    pages = [d for d in read if d not in entrances and not d.frozen]
    links = _Links(pages)
    fronts = (d for d in entrances if d.is_front_page and d.layer != "memory")
    presented = {page for front in fronts for page in links.of(front.name, front.text)}
    contents = (p for p, text in sources.items() if p.endswith(_SETTINGS) and ".md" in text)
    listed = {page for path in contents for page in links.of(path, sources[path])}
    reached = links.reached_from(entrances | listed)
    daily = {page: _daily_versions(page, history) for page in pages}
    firsts = {p: days[-1] for p, days in daily.items() if days[1:] and p not in presented}
    history.load(firsts.values())
    in_use = links.reached_from(reached | {p for p in pages if len(daily[p]) >= _REGULAR_DAYS})
    is_young = len(history.commits) <= _LONG_ENOUGH
    for page in pages:
        if page in presented:
            continue
        is_found = page in reached or page.folder in ("docs", "doc")
        is_corrected = not _words(history.content(firsts.get(page, ""))) <= _words(page.text)
        if (is_found and is_corrected) or (is_young and (is_found or not page.folder)):
            continue
        is_old = page.name in history.revisions and history.last_touched(page.name) > _LONG_ENOUGH
        if is_old and not (is_found or page in in_use or page.path == named):
            page.left_alone = _LEFT_BEHIND
        else:
            page.frozen = _NOT_KEPT_UP


class _Links:
    def __init__(self, pages: Iterable[Document]) -> None:
        self._by_stem = defaultdict(list)
        for page in pages:
            self._by_stem[stem_of(page.filename)].append(page)

    def of(self, path: str, text: str) -> Iterator[Document]:
        """The pages that a file names, by a link or by the end of their path."""
        for written in set(_NAMED.findall(text)) if self._by_stem else ():
            stem = re.sub(r"\.mdx?$", "", written)
            exact, tail = join(path.rpartition("/")[0], stem), f"/{stem.lstrip('./')}"
            alike = self._by_stem.get(name_of(stem), [])
            yield from [page for page in alike if stem_of(page.name) == exact] or (
                page for page in alike if f"/{stem_of(page.name)}".endswith(tail)
            )

    def reached_from(self, starts: set[Document]) -> set[Document]:
        reached, waiting = set(starts), list(starts)
        while waiting:
            document = waiting.pop()
            fresh = set(self.of(document.name, document.text)) - reached
            reached |= fresh
            waiting += fresh
        return reached


def _daily_versions(page: Document, history: History) -> list[str]:
    """Its content at the end of each day on which it changed, newest first."""
    by_day: dict[str, str] = {}
    for step in history.revisions.get(page.name, ()):
        if step.after:
            by_day.setdefault(history.commits[step.age].day, step.after)
    return list(by_day.values())


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text))
