"""Fits placement/data/weights.json, and measures it on files that it was not fitted on.

    python rules/training/placement_weights.py CORPUS

CORPUS holds instructions/*.md. Each case is a statement taken out of its section. Needs numpy
and scipy.
"""

import json
import random
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from revolved_rules.placement.blocks import Block, Section, parse
from revolved_rules.placement.choice import NOWHERE, Choice, judge
from revolved_rules.placement.features import FORM, Features, features_of
from revolved_rules.placement.sections import open_sections

TARGET = Path(__file__).parents[1] / "revolved_rules/placement/data/weights.json"
CASES_PER_FILE = 60
HOMELESS_SHARE = 0.4  # of the statements are tried again with their whole chapter gone
FOLDS = 5
PENALTY = 0.5
# These tell that a statement was taken from a section, which is never so of a new lesson.
TRACES_OF_REMOVAL = ("is_empty", "is_short_list", "has_list")


class Case(NamedTuple):
    file: str
    block: Block
    sections: list[Section]
    rows: list[Features]
    answer: int | None  # None when its section is gone


def is_statement(block: Block) -> bool:
    if block.kind == "item":
        return block.depth == 1 and not block.info and len(block.text) >= 25
    introduces = block.text.rstrip("*").endswith((":", "："))
    is_prose = block.kind == "paragraph" and block.depth == 0
    return is_prose and not introduces and 25 <= len(block.text) < 300


def cases_of(path: Path) -> Iterator[Case]:
    sections = open_sections(parse(path.read_bytes().decode()))
    found = [(n, b) for n, s in enumerate(sections) for b in s.blocks if is_statement(b)]
    chance = random.Random(path.name)
    chance.shuffle(found)
    for n, block in found[:CASES_PER_FILE] if len(sections) >= 4 else []:
        home = sections[n]
        kept = tuple(b for b in home.blocks if not block.start <= b.start < block.end)
        rest = [*sections[:n], replace(home, blocks=kept), *sections[n + 1 :]]
        yield Case(path.name, block, rest, features_of(block.text, rest), n)
        rest = [section for section in sections if section.path[:2] != home.path[:2]]
        if rest and chance.random() < HOMELESS_SHARE:
            yield Case(path.name, block, rest, features_of(block.text, rest), None)


def softmax_fit(groups: Sequence[tuple[list[Features], int]], names: list[str]) -> dict[str, float]:
    import numpy as np
    from scipy.optimize import minimize

    table = np.array([[row.get(name, 0) for name in names] for rows, _ in groups for row in rows])
    sizes = np.array([len(rows) for rows, _ in groups])
    starts = np.cumsum(sizes) - sizes
    right = table[starts + [answer for _, answer in groups]].sum(0)

    def loss(weights: Any) -> tuple[float, Any]:
        odds = np.exp(table @ weights)
        totals = np.add.reduceat(odds, starts)
        value = np.log(totals).sum() - right @ weights + PENALTY * weights @ weights
        slope = table.T @ (odds / np.repeat(totals, sizes)) - right + 2 * PENALTY * weights
        return value, slope

    fitted = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return {name: round(float(weight), 2) for name, weight in zip(names, fitted, strict=True)}


def fit(cases: Sequence[Case]) -> dict[str, dict[str, float]]:
    names = list(cases[0].rows[0])
    of_subject = [name for name in names if not name.startswith((FORM, *TRACES_OF_REMOVAL))]
    items = [(c.rows, c.answer) for c in cases if c.answer is not None and c.block.kind == "item"]
    everything = [
        ([*c.rows, {NOWHERE: 1.0}], len(c.rows) if c.answer is None else c.answer) for c in cases
    ]
    return {
        "rank": softmax_fit(items, names),
        "fit": softmax_fit(everything, [*of_subject, NOWHERE]),
    }


def held_out(cases: Sequence[Case]) -> Iterator[tuple[Case, Choice]]:
    files = sorted({case.file for case in cases})
    for fold in range(FOLDS):
        unseen = set(files[fold::FOLDS])
        weights = fit([case for case in cases if case.file not in unseen])
        for case in cases:
            if case.file in unseen and case.block.kind == "item":
                yield case, judge(case.block.text, case.sections, case.rows, weights)


def report(results: Sequence[tuple[Case, Choice]]) -> dict[str, float]:
    def share(flags: Sequence[bool]) -> float:
        return round(sum(flags) / len(flags), 3)

    placed = [
        (choice.belongs and choice.section is case.sections[case.answer], choice.clear)
        for case, choice in results
        if case.answer is not None
    ]
    homeless = [choice for case, choice in results if case.answer is None]
    return {
        "bullets": len(placed),
        "section_right": share([right for right, _ in placed]),
        "auto_chooses": share([clear for _, clear in placed]),
        "auto_right": share([right for right, clear in placed if clear]),
        "auto_logs_when_chapter_is_gone": share([not choice.clear for choice in homeless]),
    }


def main(corpus: Path) -> None:
    cases = [case for path in sorted(corpus.glob("instructions/*.md")) for case in cases_of(path)]
    print(json.dumps(report(list(held_out(cases)))))
    TARGET.write_text(json.dumps(fit(cases), indent=1) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
