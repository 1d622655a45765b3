"""Generate docs/reference/commands.md from the `fasti` command's own help."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer

from journal.cli.app import app

REFERENCE_PATH = Path(__file__).parent.parent / "docs/reference/commands.md"
_INTRODUCTION = """# Command reference

Every command and option, as `--help` gives it. [Command output](../commands.md) has the exit codes and the JSON.
`scripts/make_command_reference.py` generates this page from the source.
"""


def render_reference() -> str:
    """Return the Markdown of the reference."""
    blocks = [_INTRODUCTION.strip(), *_iter_blocks(typer.main.get_command(app), "fasti")]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _iter_blocks(command: Any, command_path: str) -> Iterator[str]:
    """Yield the Markdown blocks of `command`, which is invoked as `command_path`, and of its visible subcommands."""
    context = command.context_class(command, info_name=command_path)
    yield f"## {command_path}"
    yield f"```text\n{' '.join([command_path, *command.collect_usage_pieces(context)])}\n```"
    yield command.help or ""
    if help_records := [record for parameter in command.params if (record := parameter.get_help_record(context))]:
        rows = [
            f"| `{usage.replace('DIR <dir>', 'DIR')}` | {' '.join(description.split())} |"
            for usage, description in help_records
        ]
        yield "\n".join(["| Argument or option | Meaning |", "|---|---|", *rows])
    for name, subcommand in getattr(command, "commands", {}).items():
        if not subcommand.hidden:
            yield from _iter_blocks(subcommand, f"{command_path} {name}")


if __name__ == "__main__":
    REFERENCE_PATH.write_text(render_reference(), encoding="utf-8", newline="\n")
