"""Formatting of a review as GitHub Actions annotations and a step summary."""

import html
import re
from collections.abc import Iterator

from engine.kernel.problems import Problem
from engine.kernel.text import format_count, replace_control_characters
from journal import api

_MAX_LIST_ITEMS = 100
"""The maximum number of items in a section. GitHub discards a summary over 1 MB."""


def format_verdict(review: api.Review) -> str:
    if review.problems:
        problem_count_text = format_count(len(review.problems), "problem")
        return f"This request cannot be merged: it has {problem_count_text}. {review.remark}".strip()
    return f"No problems. {review.remark}".strip()


def iter_log_lines(review: api.Review, *, should_annotate: bool) -> Iterator[str]:
    """Yield the log lines for `review`: its problems, warnings, orders and verdict. If `should_annotate` is true,
    problems and warnings are formatted as workflow commands.
    """
    for level, problems in (("error", review.problems), ("warning", review.warnings)):
        for problem in problems:
            plain_line = str(problem) if level == "error" else str(problem).replace(": ", ": warning: ", 1)
            yield _format_annotation(level, problem) if should_annotate else _escape_workflow_commands(plain_line)
    for heading, lines in review.orders.items():
        yield _escape_workflow_commands(f"{heading}:")
        yield from (_escape_workflow_commands(f"  - {line}") for line in lines)
    yield format_verdict(review)


def format_summary(review: api.Review) -> str:
    """Return `review` as Markdown for the step summary."""
    sections = {
        "Problems": [str(problem) for problem in review.problems],
        **review.orders,
        "Warnings": [warning.message for warning in review.warnings],
    }
    parts = [f"**{format_verdict(review)}**"]
    for heading, lines in sections.items():
        list_items = "\n".join(f"- {_escape_markdown(line)}" for line in lines[:_MAX_LIST_ITEMS])
        overflow_item = f"\n- and {len(lines) - _MAX_LIST_ITEMS} more" if lines[_MAX_LIST_ITEMS:] else ""
        parts += [f"### {_escape_markdown(heading)}", list_items + overflow_item] if lines else []
    return "\n\n".join(parts) + "\n"


def _format_annotation(level: str, problem: Problem) -> str:
    file = _escape_command_data(problem.file).replace(":", "%3A").replace(",", "%2C")
    properties = f"file={file},line={problem.line},col={problem.column},title={problem.rule}"
    return _escape_workflow_commands(f"{level} {properties}", "::") + _escape_workflow_commands(
        f"{_escape_command_data(problem.message)} [{problem.rule}]", "::"
    )


def _escape_command_data(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def _escape_workflow_commands(text: str, prefix: str = "") -> str:
    """Return `prefix` plus `text` on one line, with a space inserted into each `::` and `##[`, so that GitHub Actions
    does not read it as a workflow command.
    """
    return prefix + re.sub(r"[\r\n]", " ", text).replace("##[", "## [").replace("::", ": :")


def _escape_markdown(line: str) -> str:
    printable_text = replace_control_characters(line[:1000])
    return html.escape(re.sub(r"[\\`*_\[\]|~$@#]|:(?=//)|(?<=www)\.", r"\\\g<0>", printable_text), quote=False)
