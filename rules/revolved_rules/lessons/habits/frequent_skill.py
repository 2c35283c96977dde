"""One skill is the usual way of doing one kind of work.

It must be used in at least four conversations, and in one out of ten in the projects concerned.
The line says when to use it, so the skill's name has to show what it is for; a skill whose name
does not, or one that publishes, is only listed as almost qualifying. Of several skills for one kind
of work, a project gets the one it uses most. Steps of a usual sequence are left to that detector.

Samples:
    skill security-review
    x4
    => Use the `security-review` skill for security checks

    skill release-notes
    x4
    => 发布时使用 `release-notes` skill

Near misses:
    skill security-review
    x3

    skill heron
    x6

    skill release
    x6

    skill 部署
    x6
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from revolved_rules.lessons.detector import Context, Detector
from revolved_rules.lessons.habits.skill_sequence import PUBLISHES, skill_clues, usual_steps
from revolved_rules.lessons.habits.tally import by_subject, habit, short_name
from revolved_store.values.lessons import Clue, Finding
from revolved_store.values.phrase import Phrase

_ENOUGH = 4  # conversations
_LEAST_SHARE = 0.1
_MOST_PROPOSALS = 3

# By words in the skill's name; the first that fits decides.
_OCCASIONS = {
    r"receiv\w*.\w*.review|address|feedback": Phrase("to answer reviews", "处理评审意见时"),
    r"secur|安全": Phrase("for security checks", "做安全检查时"),
    r"review|audit|[评評]审|审查": Phrase("for reviews", "做评审时"),
    r"debug|troubleshoot|diagnos|调试": Phrase("for debugging", "排查问题时"),
    r"brainstorm|头脑风暴": Phrase("to explore an idea before building it", "动手之前梳理想法时"),
    r"(?:execut|implement)\w*.plan|driven": Phrase("to carry out planned work", "按计划开发时"),
    r"\bplan|\bspec\b|\bprd\b|计划": Phrase("to write plans", "写计划时"),
    r"\bpr\b|pull.request": Phrase("for pull requests", "处理 PR 时"),
    r"commit|提交": Phrase("to commit", "提交时"),
    r"release|deploy|publish|changelog|发布": Phrase("for releases", "发布时"),
    r"\bship": Phrase("to ship finished work", "交付成果时"),
    r"\btest|\btdd\b|\bqa\b|e2e|测试": Phrase("for testing", "做测试时"),
    r"verif|validat": Phrase("to verify finished work", "验证成果时"),
    r"refactor|simplif|重构": Phrase("to tidy code", "整理代码时"),
    r"research|调研": Phrase("for research", "做调研时"),
    r"translat|i18n|翻译": Phrase("for translation", "翻译时"),
    r"frontend|\bui\b|\bux\b": Phrase("for interface work", "做界面时"),
    r"browser": Phrase("to work in a browser", "操作浏览器时"),
    r"\bdocs?\b|document|readme|文档": Phrase("for documentation", "写文档时"),
    r"\bpdf\b": Phrase("for PDF files", "处理 PDF 时"),
    r"docx": Phrase("for Word documents", "处理 Word 文档时"),
    r"xlsx|excel|spreadsheet": Phrase("for spreadsheets", "处理表格时"),
    r"pptx?|slides": Phrase("for slides", "做幻灯片时"),
    r"diagram": Phrase("for diagrams", "画图时"),
}
_TEXT = Phrase("Use the `{skill}` skill {occasion}", "{occasion}使用 `{skill}` skill")
_WHEN_IT_FITS = Phrase("where it fits", "合适时")
_NO_OCCASION = Phrase(
    "Used in {count:conversation/conversations}, but its name does not say when to use it.",
    "在 {count} 个会话中用过，但从名字看不出该在什么时候用。",
)
_YOURS_TO_START = Phrase(
    "Used in {count:conversation/conversations}, but when to publish is for you to decide.",
    "在 {count} 个会话中用过，但何时发布应由你来决定。",
)


def _conclude(clues: Sequence[Clue], context: Context) -> Iterator[Finding]:
    steps = chain.from_iterable(usual_steps(clues).values())
    told = {item.ref for clue in steps for item in clue.evidence}
    alone = [replace(c, evidence=c.evidence[:1]) for c in clues if c.evidence[0].ref not in told]
    found = []
    for skill, uses in _by_skill(alone).items():
        total = sum(context.conversations.get(p, 0) for p in {clue.project for clue in uses})
        if len(uses) >= max(_ENOUGH - 1, _LEAST_SHARE * total):
            found.append(_finding(skill, uses, total, context))
    return iter(sorted(found, key=lambda f: (f.near, -f.confidence, f.key))[:_MOST_PROPOSALS])


def _by_skill(clues: Sequence[Clue]) -> dict[str, list[Clue]]:
    """Of several skills for one occasion, a project is told only of the one that it uses most."""
    kept: dict[str, list[Clue]] = {}
    taken: set[tuple[Phrase, str | None]] = set()
    for skill, uses in sorted(by_subject(clues).items(), key=lambda item: (-len(item[1]), item[0])):
        occasion = _occasion(skill)
        places = {(occasion, clue.project) for clue in uses} if occasion else set()
        if not places or not places <= taken:
            kept[skill] = uses
        taken |= places
    return kept


def _occasion(skill: str) -> Phrase | None:
    name = short_name(skill).lower().replace("_", "-")
    return next((when for words, when in _OCCASIONS.items() if re.search(words, name)), None)


def _finding(skill: str, uses: list[Clue], total: int, context: Context) -> Finding:
    occasion = _occasion(skill)
    finding = habit(
        DETECTOR.name,
        skill,
        _TEXT.fill(skill=skill, occasion=occasion or _WHEN_IT_FITS),
        uses,
        context,
        total=total,
        needs=_ENOUGH,
        marks=(short_name(skill),),
        category="skill_usage",
    )
    doubt = _YOURS_TO_START if PUBLISHES.search(skill) else None if occasion else _NO_OCCASION
    return replace(finding, near=True, reason=doubt.fill(count=len(uses))) if doubt else finding


DETECTOR = Detector("frequent_skill", conclude=_conclude, observe=skill_clues)
