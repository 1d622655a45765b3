"""Translation of YAML parser errors into messages for non-programmers."""

import json
import re

from ruamel.yaml.error import MarkedYAMLError

_INDENT_MESSAGE = (
    "This line does not line up with the ones above it. Entries of one list or one set of keys start in one column."
)
_MESSAGES_BY_CAUSE = {
    "unexpected ':'": "A colon needs a space after it. If it is part of some text, put that text in quotes.",
    "unknown escape": "A backslash in double quotes has a special meaning. Use single quotes instead.",
    "cannot start any token": "Text that starts with this character must be put in quotes.",
    "invalid Unicode": "A backslash in double quotes has a special meaning. Use single quotes instead.",
    "alphabetic or numeric": "Text that starts with * or & must be put in quotes.",
    "sequence entries are not allowed": "A list starts on the line below its key, with one `- ` to a line.",
    "block scalar": "Text that starts with > or | must be put in quotes. If this is quoted mail, take out each `>`.",
    "quoted scalar": "The quotation mark that opens here is never closed.",
    "flow mapping": "The { that opens here needs a comma between its entries, and a } to close it.",
    "flow sequence": "The [ that opens here needs a comma between its entries, and a ] to close it.",
    "simple key": "This is not a `key: value` line. A colon needs a space after it, and a remark a # before it.",
}
_CAUSES_REPORTED_AT_START = ("quoted scalar", "flow mapping", "flow sequence", "simple key")
_MAX_SCANNED_LINE_LENGTH = 200
_PLAIN_CHARACTER = r"(?:[^][{},:\s]|:(?![][{},\s]|$))"
_FLOW_TOKEN = re.compile(
    rf"""(?P<comment>\#.*) | "(?:[^"\\]|\\.)*+"? | '[^']*+'?
    | (?!-\s)(?P<plain>{_PLAIN_CHARACTER}++(?:[ ]++(?!\#){_PLAIN_CHARACTER}++)*+)""",
    re.VERBOSE,
)
_BRACKETED_LABEL = re.compile(r"""(?<!["'])\[[\w ]+\]/[^][{},#]+""")
"""An unquoted IMAP mailbox name such as `[Gmail]/Spam`."""
_FOREIGN_LINE_MESSAGES = {
    r"<{7} ": "Git has marked a conflict here. Keep one version, and take out the lines of <<<, === and >>>.",
    r"\s*(```|~~~)": "This line is Markdown's fence round the text, and no part of it. Take it out.",
    r"\s*>": _MESSAGES_BY_CAUSE["block scalar"],
    r"\s*([–—−•·*]\s|[–—−•·]\S)": "A list's entry starts with a plain hyphen and a space. This is a dash or a bullet.",
    r"\s*-[^\s\d-]": "A list's hyphen needs a space after it.",
    r"[^#]*=(20|0D|C2=A0)": "This has codes like =20 from a mail's source. Copy the text from the mail as it is shown.",
    r"[^#:]*：": "This colon is a wide one, from another keyboard. Type a plain colon and a space.",
    r"(--\s*|[^\W\d][^:#{}\[\]]*)$": (
        "This is not a `key: value` line. If it is a greeting, a signature or a remark, take it out or put # before it."
    ),
}
"""Messages by the pattern of a line pasted from a mail, a word processor or a merge conflict. The parser fails some way
after such a line.
"""


def describe_yaml_error(error: MarkedYAMLError, lines: list[str]) -> tuple[tuple[int, int], str]:
    """Return the line and column of `error` within `lines`, and a message that explains its cause."""
    error_text = f"{error.problem} {error.context}"
    cause = next((cause for cause in _MESSAGES_BY_CAUSE if cause in error_text), None)
    problem_row = min(error.problem_mark.line, len(lines) - 1)
    if tab_match := re.match(r"[ -]*\t", lines[problem_row]):
        return (problem_row + 1, tab_match.end()), "This line is indented with a tab. Use spaces instead."
    if label_match := _BRACKETED_LABEL.search(lines[problem_row][:_MAX_SCANNED_LINE_LENGTH]):
        message = f'A name that starts with a bracket must be put in quotes: `"{label_match[0].rstrip()}"`.'
        return (problem_row + 1, label_match.start() + 1), message
    column = error.problem_mark.column
    is_question = cause in ("flow mapping", "flow sequence") and lines[problem_row][column:].startswith("?")
    if (is_question or cause == "unexpected ':'") and (corrected := _quote_flow_scalars(lines[problem_row], column)):
        message = f"Inside brackets, text with a colon or a question mark must be put in quotes: `{corrected}`."
        return (problem_row + 1, column + 1), message
    mark = error.context_mark if cause in _CAUSES_REPORTED_AT_START else error.problem_mark
    row = min(mark.line, len(lines) - 1)
    position, line = (row + 1, mark.column + 1), lines[row]
    if foreign_line_error := _find_non_yaml_line(lines, row):
        return foreign_line_error
    if cause:
        return position, _MESSAGES_BY_CAUSE[cause]
    if "mapping values" in error_text and ": " in line[: mark.column]:
        return position, 'Text with a colon in it must be put in straight quotes, like "Rome: the last years".'
    if "mapping values" in error_text:
        return position, "This line is indented too far, or the one above it lacks a colon and a space after its key."
    if "block" in error_text and not line[: mark.column].strip():
        return position, _INDENT_MESSAGE
    return position, "This is not YAML from here on. Check the commas, quotes and brackets on this line."


def _quote_flow_scalars(line: str, column: int) -> str | None:
    """Return `line`, without its comment, with each plain scalar that contains `:` or `?` quoted.

    Return None if the token at index `column` is not a plain scalar or looks like a `key:value` pair. For a line over
    `_MAX_SCANNED_LINE_LENGTH`, return only that scalar.
    """
    tokens = list(_FLOW_TOKEN.finditer(line))
    rejected = next((token for token in tokens if token.end() > column), None)
    if not rejected or not rejected["plain"]:
        return None
    if re.match(r"[^\W\d][\w-]*:(?!//)", rejected[0]) and not line[: rejected.start()].rstrip().endswith(":"):
        return None
    if len(line) > _MAX_SCANNED_LINE_LENGTH:
        return json.dumps(rejected[0][:_MAX_SCANNED_LINE_LENGTH], ensure_ascii=False)
    for token in reversed(tokens):
        if token["comment"]:
            line = line[: token.start()]
        elif token["plain"] and re.search("[:?]", token[0]):
            line = line[: token.start()] + json.dumps(token[0], ensure_ascii=False) + line[token.end() :]
    return line.strip()


def _find_non_yaml_line(lines: list[str], row: int) -> tuple[tuple[int, int], str] | None:
    """Return the position and message of the first line that matches `_FOREIGN_LINE_MESSAGES`, or None.

    Only `lines[row]` and the last non-blank, non-comment line before it are tested.
    """
    previous_row = next(
        (index for index in reversed(range(row)) if lines[index].strip() and not lines[index].lstrip().startswith("#")),
        row,
    )
    for candidate_row in (previous_row, row):
        line = lines[candidate_row][:_MAX_SCANNED_LINE_LENGTH]
        for pattern, message in _FOREIGN_LINE_MESSAGES.items():
            if re.match(pattern, line):
                return (candidate_row + 1, len(line) - len(line.lstrip()) + 1), message
    return None
