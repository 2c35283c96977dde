"""Runs markdown-it's block parser within limits that keep hostile files quick."""

import re
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from revolved_rules.placement.lines import bare

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

LONGEST_LINE = 4000  # of a longer line, the two ends are read
DEEPEST_PREFIX = 32  # columns of indentation, bullets and quote marks; the rest is text
_PREFIX = re.compile(r"(?:[ >]|(?:[-+*]|\d{1,9}[.)])(?= ))*")


def block_tokens(lines: Sequence[str]) -> list["Token"]:
    return _parser().parse("".join(_within_limits(bare(line)) + "\n" for line in lines))


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # At its own nesting limit the parser drops the rest of the file, so that is out of reach.
    parser = MarkdownIt("commonmark", {"maxNesting": 4 * DEEPEST_PREFIX})
    return parser.enable("table").disable(["inline", "text_join", "reference"])


def _within_limits(line: str) -> str:
    if len(line) > LONGEST_LINE:
        line = line[: LONGEST_LINE // 2] + " " + line[-LONGEST_LINE // 2 :]
    spaced = line.expandtabs(4)
    prefix = _PREFIX.match(spaced)
    if prefix is None or prefix.end() <= DEEPEST_PREFIX:
        return line
    rest = spaced[prefix.end() :]
    if not prefix[0].strip():
        return " " * DEEPEST_PREFIX + rest
    return spaced[:DEEPEST_PREFIX] + "·" + rest
