"""Arguments, options and error handling shared by the commands."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, NoReturn

import typer

from engine.kernel.problems import Refused
from engine.kernel.ruleset import RuleSet
from journal import api
from journal.cli.output import print_json

CampaignDirectoryArgument = Annotated[
    Path,
    typer.Argument(
        metavar="DIR", help="The folder that holds turns/.", exists=True, file_okay=False, show_default=False
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]
CURRENT_DIRECTORY = Path()


@contextmanager
def convert_usage_errors() -> Iterator[None]:
    """Raise `typer.BadParameter` for a `BadArgument` in the block, so that typer formats it as a usage error."""
    try:
        yield
    except api.BadArgument as error:
        raise typer.BadParameter(str(error), param_hint=error.parameter and f"--{error.parameter}") from None


@convert_usage_errors()
def parse_rules_option(name: str | None) -> RuleSet[Any, Any]:
    """Return the rule set that `--rules` selects by `name`, or the default one if `name` is None. Raise
    `typer.BadParameter` if it cannot be loaded.
    """
    return api.resolve_rule_set(name)


def exit_with_json[R: api.Report](
    operation: Callable[[], R], is_failure: Callable[[R], object] = lambda report: False
) -> NoReturn:
    """Run `operation`, print its report or its `Refused` or `Trouble` error as JSON, and raise `typer.Exit`. A
    `BadArgument` propagates.

    The exit code is 1 after such an error or if `is_failure` is true for the report, and 0 otherwise.
    """
    try:
        report = operation()
    except api.BadArgument:
        raise
    except Refused as validation_error:
        print_json({"problems": [problem.to_json() for problem in validation_error.problems]})
    except api.Trouble as operation_error:
        print_json({"problems": [], "trouble": str(operation_error)})
    else:
        print_json({"problems": []} | report.to_json())
        raise typer.Exit(1 if is_failure(report) else 0)
    raise typer.Exit(1)
