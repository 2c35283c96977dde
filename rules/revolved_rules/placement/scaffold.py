"""Takes away the headings, spacing and newline that we added, once nothing needs them.

They may have come with an earlier change than the one being undone. The person's own are told
from ours by one fact: ours never stand empty, so a place that looked just like this before one of
our changes is left alone.
"""

import re
from collections.abc import Iterator, Sequence

from revolved_rules.placement.insertion import SPACING, WHOLE_FILE, Part
from revolved_rules.placement.lines import bare, ending_of, fingerprint, is_blank
from revolved_rules.placement.receipt import surroundings
from revolved_store.values.changes import Change

_HEADING = re.compile(r" {0,3}(#{1,6})(?:\s|$)")


def clear_scaffold(lines: list[str], gap: int, change: Change, others: Sequence[Change]) -> int:
    """Remove what stands empty at `gap`, where a line has just gone. Returns the new gap."""
    changes = [change, *reversed(others)]
    for part in reversed(list(_parts(change))):
        if _is_above(lines, gap, part) and _is_empty(lines, gap, part, changes):
            gap = _remove(lines, gap, part)
    while not any(_as_before(lines, gap, earlier) for earlier in changes):
        inherited = (
            part
            for other in changes[1:]
            for part in _parts(other)
            if _is_above(lines, gap, part)
            and _is_empty(lines, gap, part, changes)
            and _is_recognisable(lines, gap, part, other)
        )
        if (found := next(inherited, None)) is None:
            break
        gap = _remove(lines, gap, found)
    if any(_is_padding(lines, gap, earlier) for earlier in changes):
        del lines[gap]
    return gap


def restore_last_ending(lines: list[str], change: Change, others: Sequence[Change]) -> None:
    """Take the ending off the last line if it only has one because of us."""
    if not lines:
        return
    last = fingerprint(lines[-1])
    for earlier in (change, *reversed(others)):
        if earlier.below:
            continue
        if earlier.removed:
            was_last, unended = fingerprint(earlier.removed[-1]), not ending_of(earlier.removed[-1])
        else:
            was_last, unended = next(iter(earlier.above), None), earlier.ended_line
        if was_last == last:
            if unended and bare(lines[-1]):
                lines[-1] = bare(lines[-1])
            return


def _parts(change: Change) -> Iterator[Part]:
    start = 0
    for count, level in change.parts:
        yield Part(tuple(bare(line) for line in change.added[start : start + count]), level)
        start += count


def _remove(lines: list[str], gap: int, part: Part) -> int:
    del lines[gap - len(part.lines) : gap]
    return gap - len(part.lines)


def _is_above(lines: Sequence[str], gap: int, part: Part) -> bool:
    return tuple(map(bare, lines[max(0, gap - len(part.lines)) : gap])) == part.lines


def _is_recognisable(lines: Sequence[str], gap: int, part: Part, owner: Change) -> bool:
    """Blank lines and closing fences look alike, so they must follow the line they followed."""
    if part.level not in (SPACING, WHOLE_FILE):
        return True
    start = gap - len(part.lines)
    ours = [fingerprint(line) for line in owner.added]
    above = surroundings(lines, start, start)[0][:1]
    return above == owner.above[:1] or (any(above) and above[0] in ours)


def _is_empty(lines: Sequence[str], gap: int, part: Part, changes: Sequence[Change]) -> bool:
    following = next((n for n in range(gap, len(lines)) if not is_blank(lines[n])), None)
    if following is None:
        return True
    if part.level == WHOLE_FILE:
        return False
    if part.level == SPACING and following > gap:
        return True
    if heading := _HEADING.match(lines[following]):
        return len(heading[1]) <= part.level
    # A rule, an underlined heading or another tool's block that we once wrote in front of.
    ends = {next(filter(None, earlier.below), None) for earlier in changes if earlier.parts}
    ours = {fingerprint(line) for earlier in changes for line in earlier.added}
    return fingerprint(lines[following]) in ends - ours


def _as_before(lines: Sequence[str], gap: int, change: Change) -> bool:
    return not change.removed and surroundings(lines, gap, gap) == (change.above, change.below)


def _is_padding(lines: Sequence[str], gap: int, change: Change) -> bool:
    if len(change.added) - 1 not in change.scaffold or gap >= len(lines):
        return False
    above, below = surroundings(lines, gap, gap + 1)
    return is_blank(lines[gap]) and (above[:1], below[:1]) == (change.above[:1], change.below[:1])
