"""The report as one page that needs no script and no network."""

import base64
import hashlib
import os
import re
from collections import Counter
from importlib import resources
from pathlib import Path
from typing import Any

from revolved import files
from revolved.errors import UserError
from revolved.messages import report as messages
from revolved.messages import review
from revolved.places import Places
from revolved.report import wording
from revolved.report.document import Report
from revolved.terminal.text import printable
from revolved_store.values.edits import CATEGORY_NAMES
from revolved_store.values.phrase import Language, Phrase

SIGNATURE = '<meta name="generator" content="revolved">'


def page_of(report: Report, language: Language, places: Places) -> str:
    import jinja2

    def words(value: object) -> object:
        text = value.to(language) if isinstance(value, Phrase) else value
        return printable(text) if type(text) is str else text  # a macro's markup is a subclass

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "."),
        autoescape=True,
        finalize=words,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(words=words, percent="{:.2%}".format)
    style = resources.files(__package__).joinpath("page.css").read_text("utf-8")
    return environment.get_template("page.html.j2").render(
        report=report,
        language=language,
        places=places,
        messages=messages,
        tokens=review.TOKENS,
        held=review.HELD,
        categories=CATEGORY_NAMES,
        wording=wording,
        sightings=_sightings,
        split_at_code=re.compile(r"`([^`\n]+)`").split,
        signature=SIGNATURE,
        style=style,
        style_digest=base64.b64encode(hashlib.sha256(style.encode()).digest()).decode(),
    )


def _sightings(evidence: list[dict[str, Any]]) -> list[tuple[tuple[str, str], int]]:
    """Each day and quote, newest first, with how often it occurs."""
    latest = sorted(evidence, key=lambda each: each["time"], reverse=True)
    return list(Counter((wording.day(e["time"]), e["quote"][:600]) for e in latest).items())


def save_page(path: Path, page: str) -> None:
    """It replaces an earlier report or an empty file, and nothing else."""
    if not Path(os.path.realpath(path)).parent.is_dir():
        raise UserError(messages.NO_FOLDER.fill(folder=path.parent))
    if path.exists() and not _is_replaceable(path):
        raise UserError(messages.NOT_A_REPORT.fill(path=path))
    files.write_private(path, page)


def _is_replaceable(path: Path) -> bool:
    if not path.is_file():
        return False
    with open(path, "rb") as file:
        opening = file.read(500)
    return not opening or SIGNATURE.encode() in opening
