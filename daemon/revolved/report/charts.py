"""Small SVG charts. Their sizes are percentages, so that they fit any screen without a script."""

from collections.abc import Sequence
from typing import NamedTuple

from revolved.report.markup import Markup, tag

_LEAST_VISIBLE = 0.012
_HEADROOM = 0.86  # the tallest column leaves room for its figure


class Column(NamedTuple):
    value: float | None
    label: str
    is_pale: bool


def _percent(share: float) -> str:
    return f"{100 * share:.2f}%"


def split_bar(good: float, bad: float) -> Markup:
    bad = bad and max(bad, _LEAST_VISIBLE)
    good = good and 1 - bad
    return tag(
        "svg.bar",
        tag("rect.good", width=_percent(good), height="100%"),
        tag("rect.bad", x=_percent(good), width=_percent(bad), height="100%"),
        aria_hidden="true",
    )


def amount_bar(share: float) -> Markup:
    filled = tag("rect", width=_percent(max(share, _LEAST_VISIBLE)), height="100%", rx="2")
    return tag("svg.amount", filled, aria_hidden="true")


def column_chart(columns: Sequence[Column], description: str) -> Markup:
    top = max(column.value or 0 for column in columns)
    slot = 1 / len(columns)
    width = min(0.72 * slot, 0.08)
    peak = next((n for n, column in enumerate(columns) if column.value == top), None)
    shapes = []
    for place, (value, label, is_pale) in enumerate(columns):
        if value is None:
            continue
        height, middle = max(_HEADROOM * value / (top or 1), _LEAST_VISIBLE), slot * (place + 0.5)
        box = {"x": middle - width / 2, "y": 1 - height, "width": width, "height": height}
        sizes = {name: _percent(share) for name, share in box.items()}
        shapes.append(tag("rect.pale" if is_pale else "rect", tag("title", label), **sizes))
        if place == peak or len(columns) <= 10:
            shapes.append(tag("text", f"{value:.1f}", x=_percent(middle), y=sizes["y"], dy="-5"))
    return tag("svg.columns", shapes, role="img", aria_label=description)
