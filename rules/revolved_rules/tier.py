"""Decides whether a lesson belongs to the project, to the person or in memory.

What is tied to a project's code, architecture or toolchain is the project's. What says who the
person is, or what they always want, is the user's. Know-how for a situation goes to memory.
"""

import re
from collections.abc import Sequence

from revolved_rules.placement import tier_cues as cues
from revolved_rules.speech.lexicon import fold
from revolved_store.values.edits import Category
from revolved_store.values.lessons import Tier

_PROJECTS_FOR_A_PREFERENCE = 2
_PROJECTS_FOR_KNOW_HOW = 3
_LONGEST_TEXT = 600
_MOST_QUOTES = 10
_NAMED_SUBJECT = re.compile(r"`|[A-Z][a-z]*[A-Z0-9]")  # such as `find` or OpenSpec


def tier_of(text: str, category: Category, projects: int = 1, quotes: Sequence[str] = ()) -> Tier:
    """`projects` is how many the lesson was seen in; `quotes` are the person's original words."""
    line = _folded(text)
    said = [line, *map(_folded, quotes[:_MOST_QUOTES])]
    if any(map(cues.EVERYWHERE.search, said)):
        return "user"
    if cues.THIS_PROJECT.search(line):
        return "project"
    if projects < _PROJECTS_FOR_A_PREFERENCE and any(map(cues.THIS_PROJECT.search, said)):
        return "project"
    if _is_know_how(text, line, category, projects):
        return "user" if projects >= _PROJECTS_FOR_KNOW_HOW else "memory"
    if cues.PROJECT_PATH.search(line):
        return "project"
    if projects >= _PROJECTS_FOR_A_PREFERENCE:
        return "user"
    if category in ("error_recovery", "upkeep"):
        return "project"
    if any(map(cues.PERSON.search, said)) and not cues.TEAM.search(line):
        return "user"
    return _by_subject(line)


def _folded(text: str) -> str:
    return fold(text[:_LONGEST_TEXT]).strip(" .。!")


def _is_know_how(text: str, line: str, category: Category, projects: int) -> bool:
    if category == "error_recovery" and projects > 1:
        return True
    if cues.PROJECT_PATH.search(line) or cues.TEAM.search(line) or cues.PERSON.search(line):
        return False
    if category == "new_knowledge":
        return not cues.TALK.search(line) or bool(cues.BEHAVIOUR.search(line))
    general = bool(cues.GENERAL_TOOL.search(line))
    of_toolchain = bool(cues.TOOLCHAIN.search(line))
    if category == "error_recovery":
        return general and not of_toolchain
    if cues.TALK.search(line):
        return False
    if cues.BEHAVIOUR.search(line) and not cues.ORDER.search(line):
        return general or bool(_NAMED_SUBJECT.match(text)) or bool(cues.TOOLCHAIN.match(line))
    if cues.TROUBLE.search(line):
        return general or bool(_NAMED_SUBJECT.search(text)) or not cues.CONDUCT.search(line)
    is_technique = cues.SITUATION.search(line) and cues.TECHNIQUE.search(line)
    return bool(is_technique) and not of_toolchain and not cues.CONDUCT.search(line)


def _by_subject(line: str) -> Tier:
    def count(cue: re.Pattern[str]) -> int:
        return len(set(cue.findall(line)))

    personal = 3 * count(cues.TALK) + 2 * min(2, count(cues.CONDUCT))
    local = 4 * count(cues.TOOLCHAIN) + 3 * count(cues.CODE_SPAN)
    local += 2 * count(cues.CODEBASE) + count(cues.TEAM)
    # In doubt, the project: a line there reaches fewer conversations in which it may be wrong.
    return "user" if personal > local else "project"
