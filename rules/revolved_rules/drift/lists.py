"""The lists of routes, variables, commands or tables that a document keeps."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from revolved_rules.drift.commands import invocations
from revolved_rules.drift.document import Document, Spot
from revolved_rules.drift.facts import command_name, route_shape
from revolved_rules.drift.fault import Insert
from revolved_rules.drift.routes import METHOD, routes_named
from revolved_rules.markdown import Block
from revolved_store.values.phrase import Phrase

_WORD = re.compile(r"[A-Za-z_]\w*", re.A)
# What may come before the name in an entry: markers, a method or a program.
_OPENING = re.compile(
    rf"[\W\d]*(?:(?:{METHOD.pattern}|export|(?:npm|pnpm|yarn|bun)(?: run)?|make|just)\W*)?"
)
_SEPARATOR = re.compile(r" ?[:：] ?| {1,40}[-–—#]{1,3} ")
_SEE = Phrase("see `{path}`", "见 `{path}`")
_DEFINED = Phrase("Defined in `{path}`.", "定义在 `{path}`。")
_PLAIN_PATH = re.compile(r"[\w./@()\[\]+-]+")


class Entry(NamedTuple):
    spot: Spot
    name: str  # of the fact


def named_in(document: Document, kind: str, facts: Mapping[str, object]) -> Iterator[Entry]:
    if kind == "route":
        by_end = defaultdict(list)
        for name in facts:
            by_end[route_shape(name).rpartition("/")[2]].append(name)
        for mention in routes_named(document):
            alike = by_end.get(mention.shape.rpartition("/")[2], ())
            yield from (Entry(mention.spot, name) for name in alike if mention.is_of(name))
    elif kind == "command":
        calls = (
            Entry(c.script, command_name(c.runner, c.script.text)) for c in invocations(document)
        )
        yield from (entry for entry in calls if entry.name in facts)
    else:
        for word in _WORD.finditer(document.text):
            if word[0] in facts and (spot := document.spot(*word.span())):
                yield Entry(spot, spot.text)


def lists_of(document: Document, entries: Sequence[Entry]) -> list[list[Entry]]:
    """The entries that open their line, by the list, table or run of headings that holds them."""
    lists: defaultdict[object, list[Entry]] = defaultdict(list)
    for entry in entries:
        line = entry.spot.line
        opens = _OPENING.fullmatch(document.line(line)[: entry.spot.start])
        block = _block(document, line) if opens else None
        if not block or document.is_unread(line):
            continue
        if block.kind == "heading":
            lists[block.level].append(entry)
        elif block.kind == "fence" or block.start == line - 1:
            lists[document.block_at(line, "list", "table", "fence")].append(entry)
    return list(lists.values())


def _block(document: Document, line: int) -> Block | None:
    return document.block_at(line, "item", "row", "fence", "heading")


def entry_like(document: Document, model: Spot, name: str, method: str, path: str) -> Insert | None:
    """A new entry after `model`, in the same form. All it says is where to look."""
    line, block = document.line(model.line), _block(document, model.line)
    assert block is not None  # `lists_of` chose it
    before, after = line[: model.start], line[model.end :]
    if METHOD.search(line) and not method:
        return None
    before = METHOD.sub(method, before)
    before = re.sub(r"^(\s*)(\d+)", lambda n: f"{n[1]}{int(n[2]) + 1}", before)
    before = re.sub(r"\b(npm|bun) $", r"\1 run ", before)
    closing = "".join(reversed(_marks_open(before)))
    see = _SEE.fill(path=path).to(document.language) if _PLAIN_PATH.fullmatch(path) else ""
    if block.kind == "row":
        cells = re.split(r"(?<!\\)\|", after)[1:]
        return Insert(
            document, model.line, (f"{before}{name}{closing} {_row(cells, method, see)}",)
        )
    if block.kind == "fence":
        if after.rstrip().endswith(("\\", "{", ",")) or "HTTP/" in after:
            return None
        # An empty value, copied into real settings, would override the default.
        opening = before if "#" in before else f"# {before}"
        new = f"{opening}{name}=" if after.startswith("=") else before + name
        return Insert(document, model.line, (new,))
    if block.kind == "heading":
        end = document.structure.section_at(block.start).end
        while not document.line(end).strip():
            end -= 1
        text = ("", _DEFINED.fill(path=path).to(document.language)) if see else ()
        return Insert(document, end, ("", f"{before}{name}{closing}", *text))
    separator = _SEPARATOR.search(after)
    remark = f"{separator[0]}{see}" if separator and see else ""
    return Insert(document, block.end, (f"{before}{name}{closing}{remark}",))


def _marks_open(text: str) -> list[str]:
    body = text.lstrip().removeprefix("* ")
    return [mark for mark in ("**", "`") if body.count(mark) % 2]


def _row(cells: list[str], method: str, see: str) -> str:
    filled = [
        cell if not cell.strip() and n == len(cells) - 1 else " " for n, cell in enumerate(cells)
    ]
    for n, cell in enumerate(cells):
        if METHOD.fullmatch(cell.strip(" `*")):
            filled[n] = METHOD.sub(method, cell)
    prose = [n for n, cell in enumerate(cells) if cell.strip() and filled[n] == " "]
    if prose and see:
        filled[max(prose, key=lambda n: len(cells[n].strip().encode()))] = f" {see} "
    return "|".join(["", *filled])
