"""Decides which section a line belongs in, if any.

Two sets of weights judge the same features. "rank" also looks at how lines are written, which
tells similar sections apart. "fit" looks at subject matter alone, and may answer "none of them".
"""

import json
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from revolved_rules.placement.blocks import Section
from revolved_rules.placement.features import Features, features_of
from revolved_rules.placement.gist import Gist, gist_of
from revolved_rules.placement.topics import DESCRIPTIVE, GENERAL, topics_of_heading
from revolved_rules.placement.vectors import shipped

Weights = Mapping[str, Mapping[str, float]]
NOWHERE = "nowhere"  # the one feature of the answer "none of them"

_CLEAR = 0.55  # the chance of fitting at which `auto` takes a section
_HOMELESS = 0.5  # the chance of fitting nowhere at which a line may get a new section
_MAIN_TOPIC = 0.6  # the share of a line's cues
_PROHIBITIONS = re.compile(
    r"^\W*(?:don'?ts?|do not|never|avoid|forbidden|prohibited|anti-?patterns?)\W*$"
    r"|\b(?:not to do|to avoid|(?:must|do|should) not|don't|never)(?: do)?\W*$"
    r"|^\W*(?:禁止|严禁|不要|避免)(?:事项|行为|做的事)?\W*$",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Choice:
    section: Section  # where it belongs, or else the nearest in meaning
    belongs: bool  # if not, it wants a new section
    clear: bool
    topic: str


@cache
def shipped_weights() -> Weights:
    weights: Weights = json.loads(shipped("weights.json"))
    return weights


def reverses(title: str, line: Gist) -> bool:
    """Under "Never:", a line that asks for something would forbid it."""
    return not line.form["refusal"] and bool(_PROHIBITIONS.search(title[-100:]))


def choose(text: str, sections: Sequence[Section]) -> Choice:
    return judge(text, sections, features_of(text, sections), shipped_weights())


def judge(
    text: str, sections: Sequence[Section], rows: Sequence[Features], weights: Weights
) -> Choice:
    line = gist_of(text)
    rank = _chances(rows, weights["rank"])
    *fit, nowhere = _chances([*rows, {NOWHERE: 1}], weights["fit"])
    topic = max(line.topics, key=line.topics.__getitem__, default=GENERAL)
    allowed = [n for n, section in enumerate(sections) if not reverses(section.title, line)]

    def best(among: Sequence[int]) -> int:
        return max(among, key=lambda n: 2 * rank[n] + fit[n])

    def titled(name: str) -> list[int]:
        subjects = ((n, topics_of_heading(sections[n].title)) for n in allowed)
        return [n for n, names in subjects if name in names and names.isdisjoint(DESCRIPTIVE)]

    if not allowed:
        return Choice(sections[-1], belongs=False, clear=False, topic=topic)
    first = best(allowed)
    if min(fit[first], rank[first]) >= _CLEAR:
        return Choice(sections[first], belongs=True, clear=True, topic=topic)
    named = titled(topic) if line.topics.get(topic, 0) >= _MAIN_TOPIC else []
    if named and (first in named or not _has_company(line, rows[first])):
        only = len(named) == 1 and line.is_plain
        return Choice(sections[best(named)], belongs=True, clear=only, topic=topic)
    if nowhere < _HOMELESS or _has_company(line, rows[first]):
        return Choice(sections[first], belongs=True, clear=False, topic=topic)
    if home := titled(topic) or [n for n in titled(GENERAL) if rows[n]["orders_for_order"] > 0.5]:
        return Choice(sections[best(home)], belongs=True, clear=False, topic=topic)
    return Choice(sections[first], belongs=False, clear=False, topic=topic)


def _has_company(line: Gist, row: Features) -> bool:
    return row["topic_of_statements"] >= 0.2 or not line.is_plain


def _chances(rows: Sequence[Features], weights: Mapping[str, float]) -> list[float]:
    scores = [sum(weights.get(name, 0) * value for name, value in row.items()) for row in rows]
    highest = max(scores)
    odds = [math.exp(score - highest) for score in scores]
    total = sum(odds)
    return [odd / total for odd in odds]
