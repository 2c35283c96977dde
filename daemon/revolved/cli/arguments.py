"""Arguments that several commands share."""

import os
from typing import Any

import click

from revolved.cli.kit import option
from revolved.messages import cli as messages


class _ProposalId(click.ParamType[int]):
    name = "ID"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        from revolved.errors import UserError
        from revolved.messages.queue import NO_SUCH_PROPOSAL

        digits = str(value).strip("#,，")
        if not digits.isdecimal() or len(digits) > 15:
            raise UserError(NO_SUCH_PROPOSAL.fill(id=value))
        return int(digits)


def _tier_or_file(_context: click.Context, _option: click.Parameter, to: str | None) -> str | None:
    if to is None:
        return None
    is_tier = to.lower() in ("project", "user", "memory")
    return to.lower() if is_tier else os.path.abspath(os.path.expanduser(to))


PROPOSAL_ID = _ProposalId()
to_option = option("--to", metavar="TIER|FILE", callback=_tier_or_file, help=messages.TO)
