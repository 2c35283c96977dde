"""A small linear model of how much a statement sounds like a lesson. See rules/training."""

import json
import math
from functools import cache
from typing import NamedTuple

from revolved_rules.speech.features import features
from revolved_rules.speech.lexicon import shipped
from revolved_rules.speech.statements import Statement

BIAS = "bias"


class Odds(NamedTuple):
    lesson: float  # that it is worth a line, at least if it is said again
    lasting: float  # that it is worth a line already


def odds_of(statement: Statement, nudge: float = 0.0) -> Odds:
    """`nudge` is added to the log odds, for what is known from outside the statement."""
    weights = _weights()
    lesson, lasting = weights[BIAS]
    for for_lesson, for_lasting in filter(None, map(weights.get, features(statement))):
        lesson += for_lesson
        lasting += for_lasting
    return Odds(_probability(lesson + nudge), _probability(lasting + nudge))


def _probability(log_odds: float) -> float:
    return round(0.5 + math.tanh(log_odds / 2) / 2, 2)


@cache
def _weights() -> dict[str, list[float]]:
    weights: dict[str, list[float]] = json.loads(shipped("weights.json"))
    return weights
