"""Printing of one player's knowledge, for `fasti status --player`."""

from collections.abc import Iterator

import typer

from journal import api
from journal.cli.output import print_json, print_lines, print_messages, print_problems
from journal.formatting.pending import format_pending_inputs


def print_player_status(status: api.PlayerStatus, *, as_json: bool) -> None:
    """Print `status`, as JSON if `as_json` is true. Raise `typer.Exit` with code 1 if it has problems."""
    if as_json:
        fields = status.to_json()
        print_json({**status.position, **{key: fields[key] for key in ("player", "report", "owed", "problems")}})
    else:
        print_lines(*_format_report(status))
        print_messages(format_pending_inputs(status.owed))
        print_problems(status.problems)
    if status.problems:
        raise typer.Exit(1)


def _format_report(status: api.PlayerStatus) -> Iterator[str]:
    progress = f"after turn {status.complete}" if status.complete else "at the start"
    yield from (f"{status.title}, {progress}, as {status.owed.names[status.player]} knows it", "")
    for section in status.report:
        yield section.title
        yield from ("  " + line.replace("\n", "\n    ") for line in section.lines)
        yield ""
