"""Terminal output, and the conversion of exceptions to messages and exit codes."""

import io
import json
import os
import sys
from collections.abc import Callable, Iterable
from typing import Any, NoReturn

from engine.kernel.problems import Problem, Refused
from engine.kernel.text import replace_control_characters
from journal import api
from journal.cli.hints import HINT_TEXTS
from journal.formatting.messages import Message


def print_lines(*lines: object, to_stderr: bool = False) -> None:
    """Print `lines`, or a blank line if there are none, to standard output, or to standard error if `to_stderr` is
    true.

    Control characters other than newlines are replaced with spaces, so that players' text cannot inject terminal
    escapes.
    """
    for line in lines or ("",):
        sanitized_line = "\n".join(map(replace_control_characters, str(line).split("\n")))
        print(sanitized_line, file=sys.stderr if to_stderr else sys.stdout, flush=True)


def print_messages(messages: Iterable[Message]) -> None:
    """Print `messages`, indenting those of level `detail`, and appending the text from `HINT_TEXTS` to each that has a
    hint.
    """
    for message in messages:
        indent = "  " if message.level == "detail" else ""
        print_lines(f"{indent}{message.text} {HINT_TEXTS[message.hint]}" if message.hint else indent + message.text)


def print_json(value: Any) -> None:
    print(json.dumps(value, indent=2), flush=True)


def print_problems(problems: Iterable[Problem], *, as_warnings: bool = False) -> None:
    for problem in problems:
        line = str(problem).replace("\n", " ")
        print_lines(line.replace(": ", ": warning: ", 1) if as_warnings else line)


def run_and_exit(command: Callable[[], object]) -> NoReturn:
    """Run `command`, and exit with 0 for success, 1 for an error, 2 for a usage error or 130 for an interrupt.

    Errors are printed without a traceback, except that an unexpected one propagates if FASTI_DEBUG is set. Standard
    output and error are reconfigured to replace unencodable characters.
    """
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # A legacy Windows console cannot encode every character.
    try:
        command()
        sys.exit(0)
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:  # As with `| head`. Redirect stdout, or the flush at exit raises again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except Refused as validation_error:
        print_problems(validation_error.problems)
    except api.BadArgument as argument_error:
        option_suffix = f" for --{argument_error.parameter}" if argument_error.parameter else ""
        print_lines(f"Invalid value{option_suffix}: {argument_error}", to_stderr=True)
        sys.exit(2)
    except api.Trouble as operation_error:
        print_lines(operation_error, to_stderr=True)
    except OSError as error:
        print_lines(f"{error.filename}: {error.strerror}." if error.filename else error, to_stderr=True)
    except Exception as error:
        if os.environ.get("FASTI_DEBUG"):
            raise
        from engine.rulesets.plugins import describe_plugin_failure

        error_source = describe_plugin_failure(error) or "Fasti itself is at fault"
        print_lines(f"{error_source}: {error!r}. Please report it; FASTI_DEBUG=1 shows where.", to_stderr=True)
    sys.exit(1)
