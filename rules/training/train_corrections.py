# /// script
# requires-python = ">=3.11"
# dependencies = ["scikit-learn>=1.4"]
# ///
"""Trains the weights of revolved_rules.speech.classifier.

    uv run rules/training/train_corrections.py TURNS.jsonl

TURNS.jsonl is the evaluation corpus's labelled turns. The examples in corrections/ are added.
Run it again after changing the word lists or the features.
"""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from sklearn.feature_extraction import DictVectorizer  # type: ignore[import-not-found]
from sklearn.linear_model import LogisticRegression  # type: ignore[import-not-found]

HERE = Path(__file__).resolve().parent
sys.path[:0] = [str(HERE.parent), str(HERE.parents[1] / "store")]

from revolved_rules.speech.classifier import BIAS  # noqa: E402
from revolved_rules.speech.features import features  # noqa: E402
from revolved_rules.speech.statements import Statement, statements  # noqa: E402

WEIGHTS = HERE.parent / "revolved_rules/speech/data/weights.json"
WRITTEN = {"rule": "lasting.txt", "hint": "habits.txt", "none": "neither.txt"}
INVERSE_PENALTY = 0.2
FEWEST_OCCURRENCES = 3
REAL_LESSON_WEIGHT = 2.0  # real lessons are scarce beside the written ones


class Example(NamedTuple):
    features: set[str]
    label: str  # rule, hint or none
    weight: float = 1.0


def written_examples() -> Iterator[Example]:
    for label, name in WRITTEN.items():
        for line in (HERE / "corrections" / name).read_text("utf-8").splitlines():
            found = [] if line.startswith("#") else statements(line, skim=False)
            yield from (Example(features(each), label) for each in _carrying(found, label))


def corpus_examples(turns: Iterable[dict[str, Any]]) -> Iterator[Example]:
    seen = set()
    for turn in turns:
        label = turn["label"]
        found = statements(turn["text"], skim=False)
        if label != "none":
            found = [each for each in found if _is_quoted(each, turn.get("quote") or turn["text"])]
        for statement in _carrying(found, label):
            identity = (turn["repo"], statement.gist)  # one person's refrain counts once
            if identity not in seen:
                seen.add(identity)
                weight = 1.0 if label == "none" else REAL_LESSON_WEIGHT
                yield Example(features(statement), label, weight)


def _carrying(found: list[Statement], label: str) -> list[Statement]:
    """A lesson's label belongs to its instructions, not to the remarks around them."""
    return found if label == "none" else [each for each in found if each.form.directs] or found


def _is_quoted(statement: Statement, quote: str) -> bool:
    body = statement.form.body
    written = [statement.sentence[word.start : word.end] for word in body if word.kind != "mark"]
    return sum(word in quote for word in written) > 0.7 * len(written)


def trained(examples: list[Example]) -> dict[str, list[float]]:
    counts = Counter(feature for example in examples for feature in example.features)
    vectorizer = DictVectorizer()
    rows = vectorizer.fit_transform(
        {feature: 1 for feature in example.features if counts[feature] >= FEWEST_OCCURRENCES}
        for example in examples
    )
    models = [
        LogisticRegression(C=INVERSE_PENALTY, max_iter=1000).fit(
            rows,
            [example.label in positive for example in examples],
            sample_weight=[example.weight for example in examples],
        )
        for positive in (("rule", "hint"), ("rule",))
    ]
    weights = {BIAS: [round(float(model.intercept_[0]), 2) for model in models]}
    for column, feature in enumerate(vectorizer.feature_names_):
        pair = [round(float(model.coef_[0][column]), 2) for model in models]
        if max(map(abs, pair)) >= 0.03:
            weights[feature] = pair
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the correction classifier.")
    parser.add_argument("turns", type=Path)
    with parser.parse_args().turns.open(encoding="utf-8") as lines:
        examples = [*written_examples(), *corpus_examples(map(json.loads, lines))]
    weights = trained(examples)
    rows = (f"{json.dumps(name, ensure_ascii=False)}: {pair}" for name, pair in weights.items())
    WEIGHTS.write_text("{\n" + ",\n".join(rows) + "\n}\n", "utf-8")
    print(f"{len(weights)} weights from {len(examples)} examples")


if __name__ == "__main__":
    main()
