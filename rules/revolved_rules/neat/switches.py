"""What the person said has changed, and the lines that have not caught up."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from revolved_rules.neat import drafts
from revolved_rules.neat.checks.dead_anchor import would_break_a_link
from revolved_rules.neat.fault import Fault
from revolved_rules.neat.project import Project
from revolved_rules.neat.tone import is_in_past_passage
from revolved_rules.safety.gate import why_unsafe
from revolved_rules.text.words import units
from revolved_store.values.lessons import Evidence
from revolved_store.values.phrase import Phrase

_REPLACED = Phrase("You said that {new} has replaced {old}", "你说过“{old}”已换成“{new}”")
_ADDRESS = re.compile(r"\]\([^)]*\)|\[\[[^\]]*\]\]|\w+://[!-~]+", re.A)
_ARTICLES = ("a", "an", "the")


class Switch(NamedTuple):
    old: str
    new: str
    said: tuple[Evidence, ...]  # more than one if the new thing has been replaced in its turn
    back_end: str | None  # the one that may read those words


def naming(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z0-9_]){re.escape(name)}(?!(?!s\b)[a-z0-9_])", re.I | re.A)


def after(earlier: Sequence[Switch], latest: Switch) -> list[Switch]:
    """Those that stand once the latest has been said."""
    old, new, standing = latest.old.casefold(), latest.new.casefold(), []
    for switch in earlier:
        if switch.old.casefold() == new or (switch.old, switch.new) == (latest.old, latest.new):
            continue
        if switch.new.casefold() != old:
            standing.append(switch)
        elif switch.back_end == latest.back_end:
            standing.append(switch._replace(new=latest.new, said=switch.said + latest.said))
    return [*standing, latest]


def suspects(project: Project, switch: Switch) -> Iterator[Fault]:
    """One for each line of prose that has only the old name. A reader must judge it."""
    reason = _REPLACED.fill(old=switch.old, new=switch.new)
    for document in project.reviewed():
        spots = {spot.line: spot for spot, _ in document.find(naming(switch.old))}
        for number, spot in spots.items() if not document.frozen else ():
            is_passed_over = (
                document.is_unread(number)
                or naming(switch.new).search(document.line(number))
                or document.code_block(number)
                or document.is_exempt(number)
                or is_in_past_passage(document, number)
            )
            if not is_passed_over:
                fault = Fault(document, number, spot.text, reason, switch.said)
                yield replace(fault, cause=switch.old.casefold(), kind="said_changed")


def _wording(line: str) -> list[str]:
    return [unit for unit in units(line.casefold()) if unit not in _ARTICLES]


def with_line(project: Project, switch: Switch, fault: Fault, draft: str) -> Fault:
    """An edit if the draft changes only the name and its article; otherwise advice."""
    line = fault.document.line(fault.line)
    renamed = naming(switch.old).sub(lambda _: switch.new, line)
    is_exact = (
        _wording(draft) == _wording(renamed)
        and _ADDRESS.findall(draft) == _ADDRESS.findall(line)
        and not why_unsafe(draft, [*switch.said, switch.said[0]._replace(quote=line)])
    )
    [mended] = drafts.with_draft(project, [fault], draft) if is_exact else [fault]
    return fault if would_break_a_link(project, mended) else mended
