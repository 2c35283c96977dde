"""A statement of fact dated "yesterday" or "last week", which is wrong a day later.

The date is counted from when the line was written: its dated heading or file name, else the
commit that added it, else the day on which the file was saved.

Samples:
    CLAUDE.md: We froze the schema yesterday.
    => CLAUDE.md: We froze the schema on 2026-03-03.

    memory/MEMORY.md: - 上周把缓存换成了 Redis
    => memory/MEMORY.md: - 2026-02-23 那周把缓存换成了 Redis

    README.md: Last Friday the API was made read-only.
    => README.md: On 2026-02-27 the API was made read-only.

Near misses:
    CLAUDE.md: When asked what changed yesterday, read the git log.
      The report shows orders placed in the last week. Get started today!

    CLAUDE.md: 不要写“昨天改了”这样的话。
      日报统计昨天的订单。
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date

from revolved_rules.drift.dates import RELATIVE, absolute, is_ahead
from revolved_rules.drift.document import Document, Spot
from revolved_rules.drift.fault import Fault, Replace
from revolved_rules.drift.project import Project
from revolved_store.values.lessons import Evidence
from revolved_store.values.phrase import Phrase

_DATED = Phrase("“{words}” was written on {day}", "“{words}”写于 {day}")
_ISO_DAY = re.compile(r"20\d\d-[01]\d-[0-3]\d")
_HAPPENED = re.compile(
    r"\b(?:\w{2,}[^e\W]ed|agreed|was|were|had|did|made|went|ran|broke|froze|took|got|began|built"
    r"|chose|set|split|wrote|rewrote|found|said|told|left|met|sent|since|as of)\b"
    r"|了|已|起|开始|决定|完成|上线|修复|发布|迁移|切换|改[为成用]|说",
    re.I,
)
_WILL_HAPPEN = re.compile(
    r"\b(?:will|is due|due|deadline|starts|begins|ends|ships|launches|expires|until|scheduled)\b"
    r"|截止|上线|发布|开始|到期|交付",
    re.I,
)
# Manuals speak of relative time in general, so there a sentence must report an event.
_REPORT = re.compile(
    r"\b(?:[Ww]e|I|[Ss]ince|[Aa]s of)\b|\b(?:was|were) \w+(?:ed|en|de|t)\b|我们|了|已"
)
_NOT_A_FACT = re.compile(
    r"\b(?:if|when|whenever|e\.g|example|such as|like|should|must|never|always|don't|what|show"
    r"|shows|returns?|lists?|defaults?|you|your|can|may|might)\b|[?？]"
    r"|默认|如果|例如|比如|不要|应该|必须|请|显示|查询|查看|统计|返回|[时当]|你|可以|什么|哪些",
    re.I,
)
_A_PERIOD = re.compile(r"\b(?:the|a|for|vs\.?|than)\s*$", re.I)
_PREPOSITION = re.compile(r"\b(?:since|until|till|as of|from|by|before|after|of|on)\s+$", re.I)
_OPEN_QUOTE = re.compile(r"^[^\"]*\"[^\"]*(?:\"[^\"]*\"[^\"]*)*$|[“「][^”」]*$|(?<!\w)'[^']*$")


def check(project: Project) -> Iterator[Fault]:
    for document in project.reviewed(diaries=True):
        for spot, _ in document.find(RELATIVE):
            if _is_fact(document, spot) and (written := _written(project, document, spot.line)):
                day, evidence = written
                reason = _DATED.fill(words=spot.text, day=day.isoformat())
                fixes = (Replace(document, spot, _worded(document, spot, day)),)
                cause = document.line(spot.line)
                yield Fault(document, spot.line, spot.text, reason, (evidence,), fixes, cause)


def _is_fact(document: Document, spot: Spot) -> bool:
    line = document.line(spot.line)
    if _OPEN_QUOTE.search(line[: spot.start]) or _A_PERIOD.search(line[: spot.start][-10:]):
        return False
    if line[spot.end :].startswith(("'s", "’s")) or _ISO_DAY.search(line[spot.end :][:14]):
        return False
    if document.is_code(spot) or document.is_unread(spot.line):
        return False
    if document.block_at(spot.line, "quote", "heading", "row"):
        return False
    before, after = document.sentence(spot)
    sentence = f"{before} {after}"
    if _NOT_A_FACT.search(sentence) or line.rstrip().endswith(("?", "？")):
        return False
    if RELATIVE.search(after[:16]) or RELATIVE.search(before[-16:]):
        return False  # "yesterday or tomorrow" is about the words
    if document.layer == "docs" and not _REPORT.search(sentence):
        return False
    # In documentation, "today" nearly always means "at present".
    if document.layer != "memory" and spot.text.lower() == "today":
        return bool(re.search(r"\b(?:we|I) \w+ed\b", sentence))
    return bool((_WILL_HAPPEN if is_ahead(spot.text) else _HAPPENED).search(sentence))


def _written(project: Project, document: Document, number: int) -> tuple[date, Evidence] | None:
    line = document.line(number)
    places = [line[:16], *reversed(document.headings(number)), document.filename]
    day = next((found[0] for place in places if (found := _ISO_DAY.search(place))), None)
    evidence = Evidence(f"{document.name}:{number}", None, document.saved, line.strip())
    if day is None and (age := project.written(document, line)):
        commit = project.history.commits[age]
        day, evidence = commit.day, commit.evidence(line.strip())
    with suppress(ValueError):
        return date.fromisoformat(day or project.first_seen(document, line) or ""), evidence
    return None


def _worded(document: Document, spot: Spot, day: date) -> str:
    line = document.line(spot.line)
    before, after = line[: spot.start], line[spot.end :]
    preposition, words = absolute(spot.text, day)
    if not spot.text.isascii():
        # Chinese sets digits apart with spaces.
        opening = " " if before[-1:].isalnum() else ""
        closing = " " if words[-1].isdigit() and after[:1].isalnum() else ""
        return f"{opening}{words}{closing}"
    worded = words if _PREPOSITION.search(before[-12:]) else f"{preposition} {words}"
    return worded[0].upper() + worded[1:] if spot.text[0].isupper() else worded
