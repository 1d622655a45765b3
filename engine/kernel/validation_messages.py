"""Translation of pydantic's validation errors into messages for non-programmers."""

from typing import Any, NamedTuple

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from engine.kernel.problems import KeyPath
from engine.kernel.text import find_closest_match, format_suggestion, quote_value

MAX_VALIDATION_MESSAGES = 200
"""The maximum number of reported errors. A file with more is the wrong kind of file, which the first errors already
show.
"""

_LIST_DESCRIPTION = "a list, with `- ` before each entry or [brackets] round them all"
_EXPECTED_TYPE_DESCRIPTIONS = {
    "int": "a whole number",
    "float": "a number",
    "finite": "a number",
    "bool": "yes or no",
    "string": "a word or some text",
    "list": _LIST_DESCRIPTION,
    "sequence": _LIST_DESCRIPTION,
    "is": _LIST_DESCRIPTION,
    "tuple": "a list in [brackets]",
    "dict": "a set of `key: value` entries",
    "mapping": "a set of `key: value` entries",
    "model": "a set of `key: value` entries",
}
_BOUND_MESSAGES = {
    "greater_than_equal": "must be at least {ge}",
    "less_than_equal": "must be at most {le}",
    "greater_than": "must be more than {gt}",
    "less_than": "must be less than {lt}",
    "too_short": "needs at least {min_length} entries",
    "too_long": "takes at most {max_length} entries",
    "string_too_short": "must not be empty",
    "string_too_long": "takes at most {max_length} letters",
}


class UnknownKey(NamedTuple):
    """A wrapper for the value of an unknown key, which passes the valid keys on to the error message."""

    valid_keys: tuple[str, ...]
    value: Any


class ValidationMessage(NamedTuple):
    key_path: KeyPath
    rule: str
    message: str
    at_key: bool


def translate_validation_error(error: ValidationError) -> list[ValidationMessage]:
    """Return a message for each of the first `MAX_VALIDATION_MESSAGES` failures in `error`. A missing key is omitted if
    an unknown key may be a typo of it.
    """
    errors = error.errors(include_url=False)[:MAX_VALIDATION_MESSAGES]
    misspelled_paths = {
        (*details["loc"][:-1], find_closest_match(str(details["loc"][-1]), details["input"].valid_keys))
        for details in errors
        if isinstance(details["input"], UnknownKey)
    }
    return [
        _translate_error_details(details)
        for details in errors
        if details["type"] != "missing" or details["loc"] not in misspelled_paths
    ]


def _translate_error_details(error: ErrorDetails) -> ValidationMessage:
    key_path = tuple(key for key in error["loc"] if key != "[key]")
    if error["type"] == "unknown-name":
        return ValidationMessage(key_path, "unknown-name", error["ctx"]["explain"](), "[key]" in error["loc"])
    if isinstance(error["input"], UnknownKey):
        return ValidationMessage(key_path, "schema", _format_unknown_key_error(str(key_path[-1]), error["input"]), True)
    return ValidationMessage(
        key_path, "schema", _format_schema_error(_describe_key_path(key_path), error), "[key]" in error["loc"]
    )


def _format_unknown_key_error(key: str, unknown_key: UnknownKey) -> str:
    if ":" in key:
        return f"{quote_value(key)} needs a space after its colon."
    hint = (
        format_suggestion(key, unknown_key.valid_keys)
        or f" The keys here are: {', '.join(unknown_key.valid_keys) or 'none'}."
    )
    if unknown_key.value is None and not find_closest_match(key, unknown_key.valid_keys):
        hint += " If it is the end of some text with a comma in it, put that text in quotes."
    return f"There is no key {quote_value(key)} here.{hint}"


def _describe_key_path(key_path: KeyPath) -> str:
    """Return the subject of an error message about the value at `key_path`."""
    if not key_path:
        return "This"
    key = next((path_key for path_key in reversed(key_path) if isinstance(path_key, str)), None)
    if isinstance(key_path[-1], int):
        return f"This entry of `{key}`" if key else "This entry"
    return f"`{quote_value(key)[1:-1]}`"


def _format_schema_error(subject: str, error: ErrorDetails) -> str:
    error_type, context, value = error["type"], error.get("ctx", {}), error["input"]
    if error_type == "missing":
        return f"{subject} is missing."
    if error_type == "value_error":
        return str(context["error"])
    if error_type in _BOUND_MESSAGES:
        return f"{subject} {_BOUND_MESSAGES[error_type].format(**context)}."
    expected = (
        context["expected"].replace("'", "")
        if "expected" in context
        else _EXPECTED_TYPE_DESCRIPTIONS.get(error_type.split("_")[0])
    )
    if not expected:
        return f"{subject} cannot be {quote_value(value)}."
    if value is None:
        return f"{subject} is empty. It must be {expected}."
    hint = " A colon needs a space after it." if isinstance(value, str) and ":" in value.replace(": ", "") else ""
    return f"{subject} must be {expected}, not {quote_value(value)}.{hint}"
