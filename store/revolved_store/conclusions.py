"""The rules' latest findings, kept so that a scan with nothing new need not conclude again.

They quote their clues, so a trigger drops them with any clue that is deleted.
"""

import os
from typing import Any, NamedTuple

import orjson

from revolved_store.database import Store
from revolved_store.values.lessons import Evidence, Finding
from revolved_store.values.phrase import Phrase


class Conclusions(NamedTuple):
    findings: list[Finding]
    paths: dict[str, bool | None]  # that the rules asked about, and whether each was there


def expect(store: Store) -> str:
    """Get a ticket before reading the clues. It is void if they change, or another is given."""
    ticket = os.urandom(8).hex()
    with store.transaction():
        drop(store)
        store.execute("INSERT INTO conclusions (basis) VALUES (?)", [ticket])
    return ticket


def keep(store: Store, ticket: str, basis: str, conclusions: Conclusions) -> None:
    """Only lessons are kept: a finding with edits of its own rests on files too."""
    if not any(finding.edits or finding.graph for finding in conclusions.findings):
        store.execute(
            "UPDATE conclusions SET basis = ?, content = ? WHERE basis = ?",
            [basis, orjson.dumps(tuple(conclusions), default=list), ticket],
        )


def kept(store: Store, basis: str) -> Conclusions | None:
    content = store.value("SELECT content FROM conclusions WHERE basis = ?", [basis])
    if content is None:
        return None
    findings, paths = orjson.loads(content)
    return Conclusions(list(map(_finding, findings)), paths)


def drop(store: Store) -> None:
    store.execute("DELETE FROM conclusions")


def _finding(fields: dict[str, Any]) -> Finding:
    fields["reason"] = Phrase(*fields["reason"])
    fields["evidence"] = [Evidence(*evidence) for evidence in fields["evidence"]]
    fields |= {name: tuple(value) for name, value in fields.items() if isinstance(value, list)}
    return Finding(**fields)
