"""Whether a mention claims that something is so today.

"`old.py` was removed", "create `new.py`" and "never run npm" are all true of things that the
project does not have.
"""

import re

from revolved_rules.neat.document import Document, Spot
from revolved_rules.text.negation import NEGATES


def _any(english: str, chinese: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{english})\b|{chinese}", re.I)


_PAST = _any(
    r"was|were|used to|formerly|former|previous(?:ly)?|originally|no longer|legacy|deprecated"
    r"|removed|deleted|dropped|retired|renamed|moved|replace[sd]|superseded|supersedes|obsolete"
    r"|migrat(?:ed|ing|ion|e) (?:away )?from|switched|ported|merged into|extracted from|archived"
    r"|old|older|historical(?:ly)?|gone|earlier versions?|prior to|until v?\d+|before v?\d+|had"
    r"|split (?:from|into|out)|consolidated|absorbed|any ?more|deletion|removal|pre-\d+",
    r"以前|之前的|原来|原先|原有|曾经?|旧|已.{0,3}?(?:删|移|废|弃|迁|合并|下线|替|改)"
    r"|不再|废弃|弃用|迁移[自到至]"
    r"|改名|重命名|取代|替代|移除了|删除了|历史",
)
_REFUSED = re.compile(rf"{NEGATES}|\b[Uu]nlike\b|❌")
_DENIED_AFTER = re.compile(
    r"^\W{0,4}(?:(?:is|are|does|do|will) ?(?:not|n['’]t)|is (?:banned|forbidden)|不存在|不可用)",
    re.I,
)
_TO_BE_MADE = _any(
    r"creat(?:e|es|ed|ing)|generat(?:e|es|ed|ing)|writ(?:es|ten|e) (?:\w+ )?(?:to|into)|outputs?"
    r"|sav(?:e|es|ed) (?:\w+ )?(?:to|as|in)|produces?|emits?|mkdir|touch|scaffolds?"
    r"|add an?|new file",
    r"创建|新建|生成|输出到|写入|保存[到为]",
)
_SUPPOSED = _any(
    r"e\.g|for (?:example|instance)|such as|planned|will be|would|future",
    r"例如|比如|假设|计划|将来|未来",
)
_NOT_OURS = _any(
    r"if (?:it |they |one )?(?:exists?|present)|your (?:own )?(?:project|repo\w*|app\w*)|upstream",
    r"如果存在|你的项目|您的项目|上游",
)
_YOURS = re.compile(r"(?:\byour(?: own)?|[你您]的)\W*$", re.I)
_PAST_HEADING = _any(
    r"change ?log|historical|releases? notes?|what['’]?s new|recent (?:changes|updates)|roadmap"
    r"|(?:version|release|change|project|revision) history|migrat(?:ion|ing) (?:from|guide|notes)"
    r"|upgrad(?:e|ing) (?:from|to|guide|notes)|breaking changes?|removed|deleted|deprecated|legacy"
    r"|completed|alternatives|comparison|vs(?! ?code)|credits|v?\d+\.\d+\.\d+|20\d\d-\d\d-\d\d"
    r"|files? (?:changed|modified|created)|phase \d+",
    r"更新日志|更新记录|变更[记历日]|最近[变更]|(?:迁移|升级)(?:指南|记录|说明)|版本历史|已删除|已废弃"
    r"|路线图|已完成|对比|致谢|^\W*(?:before|background|history|历史|背景)\W*$",
)
# By its shape, since a commit that was squashed is in no history.
_COMMIT = re.compile(
    r"(?<![\w#@/.-])(?=[a-f]*\d)(?=\d*[a-f])(?:[\da-f]{7,12}|[\da-f]{40})(?![\w/-]|\.\w)", re.A
)
_OPENS_WITH_A_DAY = re.compile(r"\W*20\d\d[-/.年]\d\d?[-/.月]\d")
_OWN_LOG = _any("evolution log", "进化日志")
_BAD_EXAMPLE = re.compile(r"❌|✗|~~|\b(?:bad|wrong|incorrect|before):|错误(?:示例|写法)", re.I)
_NOT_WORDS = re.compile(r"`[^`]*`|\]\([^)]*\)|\S*[/_]\S*", re.A)
_CLAUSE_START = re.compile(r"[,，:：(（|—]| - ")
_NEAR = 60  # characters


def _words(text: str) -> str:
    return _NOT_WORDS.sub(" ", text[-600:])


def _around(document: Document, spot: Spot) -> tuple[str, str]:
    before, after = document.sentence(spot)
    if before.count("`") % 2:
        before, after = before.rpartition("`")[0], after.partition("`")[2]
    return _words(before), _words(after[:600])


def is_log_entry(document: Document, line: int) -> bool:
    """What opens with a date, or stands by a commit's hash, is true of that moment."""
    paragraph = document.block_at(line, "paragraph")
    own = document.lines[paragraph.start : paragraph.end] if paragraph else [document.line(line)]
    if document.layer == "docs" and _OPENS_WITH_A_DAY.match(own[0]):
        return True  # an agent obeys its own files, dated or not
    return bool(_COMMIT.search(" ".join([*document.headings(line), document.lead_in(line), *own])))


def is_in_past_passage(document: Document, line: int) -> bool:
    headings = document.headings(line)
    if any(map(_OWN_LOG.search, headings)):
        return False  # its entries are dated, but the agent still obeys them
    if is_log_entry(document, line):
        return True
    # A title such as "Acme v2.1.0" says nothing of what follows.
    return any(map(_PAST_HEADING.search, headings[1:] or headings))


def _is_of_the_past(document: Document, spot: Spot) -> bool:
    before, after = _around(document, spot)
    lead_in = _words(document.lead_in(spot.line))
    return bool(
        _PAST.search(f"{before} {after}")
        or (len(lead_in) < 2 * _NEAR and _PAST.search(lead_in))
        or _BAD_EXAMPLE.search(f"{document.line(spot.line)} {lead_in}")
        or is_in_past_passage(document, spot.line)
    )


def _is_refused(document: Document, spot: Spot) -> bool:
    before, after = _around(document, spot)
    clause = _CLAUSE_START.split(before)[-1][-_NEAR:]
    return bool(_REFUSED.search(clause) or _DENIED_AFTER.search(after))


def _nearby(document: Document, spot: Spot) -> str:
    before, after = _around(document, spot)
    return f"{before[-_NEAR:]} {after[: _NEAR // 2]}"


def is_hypothetical(document: Document, spot: Spot) -> bool:
    """An example, a plan, or part of another project."""
    nearby = _nearby(document, spot)
    return bool(_SUPPOSED.search(nearby) or _NOT_OURS.search(nearby))


def is_made_elsewhere(document: Document, spot: Spot) -> bool:
    """Something that a program is to make, or that the reader has."""
    before, _ = _around(document, spot)
    is_theirs = _YOURS.search(before) or _NOT_OURS.search(_nearby(document, spot))
    return bool(is_theirs or _TO_BE_MADE.search(before[-_NEAR // 2 :]))


def is_supposed(document: Document, spot: Spot) -> bool:
    return is_made_elsewhere(document, spot) or is_hypothetical(document, spot)


def is_claim(document: Document, spot: Spot) -> bool:
    return not (
        document.is_unread(spot.line)
        or _is_of_the_past(document, spot)
        or _is_refused(document, spot)
    )
