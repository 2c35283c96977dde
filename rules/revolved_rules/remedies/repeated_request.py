r"""You type the same request again and again, and a skill would take its place.

It must be an order in your own words, typed four times in at least three conversations. Either the
agent mostly ran the same commands for it, other than the usual checks, or it is long. The skill
holds your most usual wording, with a gap for what varied, and those commands. If you have a skill
that does this, you are told its name instead.

Samples:
    you: answer the review comments on PR 12
    $ gh pr view 12 --comments
    $ git push
    x2
    ---
    you: Answer the review comments on PR 31
    $ gh pr view 31 --comments
    $ git push
    x2
    => Add the skill `answer-review-comments-pr` for "answer the review comments on PR …"

    you: 提交代码并推送到远程
    $ git commit -am fix
    $ git push
    x4
    => 添加 skill `commit-code-push`，代替“提交代码并推送到远程”

    file .claude/skills/commit-push/SKILL.md: Commit, then push.
    you: commit and push
    $ git commit -am fix && git push
    x4
    => You have the skill `commit-push`: use it in place of typing "commit and push"

Near misses:
    you: commit
    $ git commit -am fix
    x9

    you: fix the failing tests
    $ npm test
    x9

    you: commit and push
    $ git commit -am fix && git push
    x3

    you: commit and push
    skill ship
    $ git commit -am fix && git push
    x9
"""

import re
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from operator import attrgetter
from statistics import mean

from revolved_rules.judge.instruction.own_words import own_words
from revolved_rules.lessons.detector import conversations_in
from revolved_rules.markdown import plain_line
from revolved_rules.remedies.remedy import Remedy, Scene, Site, Skill
from revolved_rules.remedies.skills import IS_LIVE, name_from, skill_file, skill_text
from revolved_rules.safety.gate import why_unsafe
from revolved_rules.safety.quotable import bypasses_a_check, portable
from revolved_rules.shell import Command, commands
from revolved_rules.shell.tasks import (
    CHECKS,
    SYSTEM_TOOLS,
    asks_for_help,
    form,
    is_interpreter,
    purpose_of,
    subcommands,
)
from revolved_rules.text.grammar import CONTENT, Word, is_verb, words
from revolved_store.values.edits import NewFile
from revolved_store.values.lessons import Clue, Cost, Evidence, Finding
from revolved_store.values.phrase import Phrase, language_of
from revolved_store.values.signals import Call, Conversation

_TURNS, _CONVERSATIONS = 4, 3
_ALIKE = 0.6  # of two requests' terms, the share that both have
_USUAL = 0.6  # of the occasions
_LONGEST_TURN = 1200  # characters
_LONG = 12  # terms, from which the typing alone is worth saving
_MOST_CALLS, _MOST_STEPS, _MOST_CITED, _MOST_PROPOSALS = 40, 8, 20, 3
_LATEST = 3000  # requests that are compared
_GAP = "…"
_CHECK = "?"  # marks a step that follows any work, such as the tests
_OPENINGS = ("filler", "polite", "now", "mark", "link", "first")
# They only get their bearings, whatever the work is.
_LOOKS = re.compile(
    r"\b(?:git (?:status|diff|log|show|branch|remote|rev-parse|grep|ls-files)|auth \w+|repo view)$"
)
_NUMBER = re.compile(r"(?<![\w.>&-])\d+(?![\w.])")
_PLAIN_COMMAND = re.compile(r"[\w ./=:,…-]{1,100}")

_ADD = Phrase('Add the skill `{name}` for "{request}"', "添加 skill `{name}`，代替“{request}”")
_EXISTS = Phrase(
    'You have the skill `{name}`: use it in place of typing "{request}"',
    "你已经有 skill `{name}`：可以用它代替输入“{request}”",
)
_REASON = Phrase(
    "You typed this {turns:time/times}, in {count:conversation/conversations}.",
    "你在 {count} 个会话中输入过 {turns} 次。",
)
_WHEN = Phrase(
    'Use only when the user asks for this: "{request}"', "仅在用户这样要求时使用：“{request}”"
)
_FILL = Phrase(
    f'For each "{_GAP}", use what the user gave. Failing that, work it out or ask.',
    f"“{_GAP}”处用用户给出的内容；如果没有给出，就根据上下文判断或询问。",
)
_STEPS = Phrase("These commands have usually been part of it:", "以往通常会用到的命令包括：")


def _observe(talk: Conversation) -> Iterator[Clue]:
    calls = [call for call in talk.calls if not call.thread]
    starts = [bisect(calls, turn.position, key=attrgetter("position")) for turn in talk.turns]
    for turn, (start, end) in zip(talk.turns, pairwise([*starts, len(calls)]), strict=True):
        if turn.kind != "typed" or turn.interrupted or len(turn.text) > _LONGEST_TURN:
            continue
        if (done := calls[start:end]) and (terms := _terms_of_order(turn.text)):
            details = {
                "terms": terms,
                "steps": _steps(done[:_MOST_CALLS], talk),
                "skilled": done[0].kind == "skill",
            }
            cited = Evidence(turn.ref, talk.id, turn.time, turn.text)
            yield Clue("", (cited,), talk.project, talk.agent, details)


@lru_cache(maxsize=1024)  # a conversation is read again each time that it grows
def _terms_of_order(text: str) -> list[str]:
    """Empty unless it is an order, all in the person's own words."""
    terms = _terms(said := words(text))
    is_request = len(terms) > 1 and _is_order(said) and own_words(text).split() == text.split()
    return sorted(terms) if is_request else []


def _terms(said: Sequence[Word]) -> set[str]:
    return {word.term for word in said if word.kind in CONTENT and not _is_particular(word)}


def _is_particular(word: Word) -> bool:
    return word.kind == "number" or (word.kind == "name" and not word.term.isalpha())


def _is_order(said: Sequence[Word]) -> bool:
    """Chinese puts much before its verb. "Continue" and "do it" only answer the agent."""
    first = next((word for word in said if word.kind not in _OPENINGS), None)
    if first is None or first.kind in ("question", "be", "not", "never", "no", "pointer"):
        return False
    verbs = {word.term for word in said if is_verb(word)} - {"continue", "do"}
    return bool(verbs) and not any(word.kind in ("lasting", "question") for word in said)


def _steps(calls: Sequence[Call], talk: Conversation) -> dict[str, list[str]]:
    """By the form of each command that worked, in order: the plain ways in which it was written."""
    steps: dict[str, list[str]] = {}
    for call in calls:
        if (call.kind, call.outcome) == ("shell", "ok"):
            for step, written in _steps_in(call.subject):
                text = _NUMBER.sub(_GAP, portable(written, talk))
                texts = steps.setdefault(step, [])
                if _PLAIN_COMMAND.fullmatch(text) and " /" not in text and text not in texts:
                    texts.append(text)
    return steps


@lru_cache(maxsize=2048)
def _steps_in(script: str) -> list[tuple[str, str]]:
    steps = filter(_is_step, commands(script))
    return [(_CHECK * (purpose_of(step) in CHECKS) + form(step), step.text) for step in steps]


def _is_step(command: Command) -> bool:
    if command.name in SYSTEM_TOOLS or command.piped or command.nested or asks_for_help(command):
        return False
    if is_interpreter(command) and not subcommands(command):
        return False
    is_plain = _PLAIN_COMMAND.fullmatch(form(command)) and not command.program.startswith("/")
    return bool(is_plain) and not _LOOKS.search(form(command)) and "--version" not in command.words


def _conclude(clues: Sequence[Clue], scene: Scene) -> Iterator[Finding]:
    for agent in sorted({clue.agent or "" for clue in clues}):
        found: dict[str, Finding] = {}
        covered: list[set[str]] = []
        for group in _groups([clue for clue in clues if clue.agent == agent][-_LATEST:]):
            counts = Counter(term for clue in group for term in clue.details["terms"])
            core = {term for term, count in counts.items() if count >= _USUAL * len(group)}
            if len(found) == _MOST_PROPOSALS or any(core <= other for other in covered):
                continue
            if finding := _finding(group, core, scene):
                covered.append(core)
                found.setdefault(finding.edits[0].path if finding.edits else finding.key, finding)
        yield from found.values()


def _groups(clues: Sequence[Clue]) -> Iterator[list[Clue]]:
    """Each is the requests that are like one wording. The largest comes first."""
    by_terms: dict[frozenset[str], list[int]] = defaultdict(list)
    for number, clue in enumerate(clues):
        by_terms[frozenset(clue.details["terms"])].append(number)
    spread = Counter(term for terms in by_terms for term in terms)
    alike: dict[frozenset[str], set[int]] = {terms: set(own) for terms, own in by_terms.items()}
    holding: dict[str, list[frozenset[str]]] = defaultdict(list)
    for terms in by_terms:
        # Two sets that are alike must share one of their rarest terms.
        rarest = sorted(terms, key=lambda t: (spread[t], t))[: int(len(terms) * (1 - _ALIKE)) + 1]
        for other in {other for term in rarest for other in holding[term]}:
            if len(terms & other) >= _ALIKE * len(terms | other):
                alike[terms].update(by_terms[other])
                alike[other].update(by_terms[terms])
        for term in rarest:
            holding[term].append(terms)
    taken: set[int] = set()
    for numbers in sorted(alike.values(), key=len, reverse=True):
        group = [clues[number] for number in sorted(numbers)]
        if (
            len(group) >= _TURNS
            and conversations_in(group) >= _CONVERSATIONS
            and not numbers & taken
        ):
            taken |= numbers
            yield group


def _finding(group: list[Clue], core: set[str], scene: Scene) -> Finding | None:
    """`core` is the terms that most of the requests share."""
    projects = Counter(clue.project for clue in group if clue.project)
    project = next(iter(projects)) if len(projects) == 1 else None
    sites = [s for s in scene.sites if s.agent == group[0].agent and s.project in (None, *projects)]
    site = next((site for site in sites if site.project == project and site.skill_folders), None)
    if site is None:
        return None
    steps = _usual_steps(group)
    is_worthwhile = len(core) >= _LONG or any(not form.startswith(_CHECK) for form in steps)
    if (
        len(core) < 2
        or not is_worthwhile
        or 3 * sum(c.details["skilled"] for c in group) > len(group)
    ):
        return None
    request = _request(group, core)
    cited = tuple(clue.evidence[0] for clue in group)
    is_unsafe = IS_LIVE.search(request) or why_unsafe(request.replace(_GAP, "x"), cited)
    if is_unsafe or any(map(bypasses_a_check, [request, *steps.values()])):
        return None
    known = [skill for each in sites for skill in scene.skills(each)]
    skill = next((skill for skill in known if _does(skill, core)), None)
    edits: list[NewFile] = []
    if skill is None:
        skill, edits = _new_skill(request, list(steps.values()), site, cited, scene)
        is_free = skill.name and all(skill.name != each.name for each in known)
        if not (is_free and scene.may_create(edits[0].path, project)):
            return None
    shown = request if len(request) <= 80 else request[:79] + _GAP
    return Finding(
        key=cited[0].ref,
        rule=REMEDY.name,
        category="skill_usage" if edits else "upkeep",
        text=(_ADD if edits else _EXISTS).fill(name=skill.name, request=shown).to(scene.language),
        reason=_REASON.fill(turns=len(group), count=conversations_in(group)),
        evidence=cited[-_MOST_CITED:],
        confidence=0.8,
        projects=tuple(projects),
        tier="project" if project else "user",
        agent=site.agent,
        advice=not edits,
        edits=tuple(edits),
        cost=Cost(repeated_turns=len(group) - 1),
    )


def _usual_steps(group: Sequence[Clue]) -> dict[str, str]:
    places = defaultdict(list)
    wordings: dict[str, Counter[str]] = defaultdict(Counter)
    for clue in group:
        for place, (step, texts) in enumerate(clue.details["steps"].items()):
            places[step].append(place / len(clue.details["steps"]))
            wordings[step].update(texts)
    usual = [step for step in places if len(places[step]) >= _USUAL * len(group)]
    usual = sorted(usual, key=lambda step: -len(places[step]))[:_MOST_STEPS]
    steps = {}
    for step in sorted(usual, key=lambda step: mean(places[step])):
        common = (text for text, count in wordings[step].items() if count >= _USUAL * len(group))
        steps[step] = next(common, step.removeprefix(_CHECK))
    return steps


def _request(group: Sequence[Clue], core: set[str]) -> str:
    """The wording nearest to what they share, with a gap for each thing that varied."""
    texts = [clue.evidence[0].quote for clue in group]
    text = min(group, key=lambda c: len(core.symmetric_difference(c.details["terms"])))
    request = text.evidence[0].quote
    said = words(request)
    for word in reversed(said):
        written = request[word.start : word.end]
        if _is_particular(word) and sum(written in t for t in texts) < _USUAL * len(texts):
            request = request[: word.start] + _GAP + request[word.end :]
    start = next(
        word.start for word in said if word.kind not in ("filler", "link") and word.term != ","
    )
    return plain_line(re.sub(rf"\[{_GAP}\]\({_GAP}\)?", _GAP, request[start:]))


def _does(skill: Skill, core: set[str]) -> bool:
    named = _terms(words(re.sub(r"[-_:]", " ", skill.name)))
    described = named | _terms(words(skill.description))
    is_named_so = named <= core and 2 * len(named) > len(core)
    return is_named_so or (bool(named & core) and len(core & described) >= 0.8 * len(core))


def _new_skill(
    request: str, steps: list[str], site: Site, cited: Sequence[Evidence], scene: Scene
) -> tuple[Skill, list[NewFile]]:
    language = language_of(request)
    draft = Skill(name_from(request), _WHEN.fill(request=request[:300]).to(language), request)
    skill = scene.reworded(draft, site.agent, cited[-1].time)
    parts = [skill.request, *([_FILL.to(language)] if _GAP in skill.request else [])]
    if steps:
        parts += [_STEPS.to(language), "\n".join(f"{n}. `{s}`" for n, s in enumerate(steps, 1))]
    path = skill_file(site.skill_folders[0], skill)
    return skill, [NewFile(path, skill_text(skill, "\n\n".join(parts)))]


REMEDY = Remedy("repeated_request", _conclude, _observe)
