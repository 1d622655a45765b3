"""Interactive terminal prompts. Each prompt repeats until its answer is valid."""

from collections.abc import Callable, Sequence
from typing import Any

from engine.kernel.documents import Document
from engine.kernel.input_schema import Schema, get_options
from engine.kernel.menus import Menu, Option, Selection, build_answer
from engine.kernel.problems import FastiError, IllegalAnswerError
from engine.kernel.questions import parse_choice
from engine.kernel.text import capitalize_first_letter, join_with_conjunction, slugify
from journal import api
from journal.cli.output import print_lines
from journal.formatting.questions import format_default_answer, format_menu

_MAX_INTEGER = 999_999


class UserQuitError(FastiError):
    """The user chose to quit, or the input ended."""


def prompt_until_valid[T](prompt: str | Callable[[], str], parse_input: Callable[[str], T]) -> T:
    """Show `prompt`, a string or a function that returns one, until `parse_input` accepts the input, and return its
    result.

    Print each `IllegalAnswerError` that `parse_input` raises. Raise `UserQuitError` on `q`, `quit` or end of input.
    """
    while True:
        try:
            user_input = input(f"{prompt() if callable(prompt) else prompt} > ").strip()
        except EOFError:
            raise UserQuitError from None
        if user_input.lower() in ("q", "quit"):
            raise UserQuitError
        try:
            return parse_input(user_input)
        except IllegalAnswerError as error:
            print_lines(capitalize_first_letter(str(error)))


def prompt_with_schema(schema: Schema, indent: str = "") -> Any:
    """Prompt for and return the value that `schema` describes, property by property if it is an object. Raise
    `UserQuitError` if the user quits.

    Empty input selects the schema's `default`. A value that is not a choice, boolean, integer or string is parsed as
    YAML. `indent` is the prefix of each prompt.
    """
    if "properties" in schema:
        return {key: prompt_with_schema(child, f"{indent}  ") for key, child in schema["properties"].items()}
    default, is_boolean = schema.get("default"), schema.get("type") == "boolean"
    choices = ["yes", "no"] if is_boolean else list(get_options(schema, None) or ())

    def parse_input(user_input: str) -> Any:
        if not user_input:
            return default
        if choices:
            choice = parse_choice(user_input, choices)
            return choice == "yes" if is_boolean else choice
        if schema.get("type") == "integer":
            return _parse_integer(user_input, schema.get("minimum", 0), schema.get("maximum", _MAX_INTEGER))
        return user_input if schema.get("type") == "string" else _parse_yaml_input(user_input)

    text = (schema.get("description") or schema["title"]).split(". ")[0].rstrip(".")
    choices_text = f"{join_with_conjunction(choices, 'or')}; " if choices else ""
    default_text = ("yes" if default else "no") if is_boolean else api.format_inline_yaml(default) or "nothing"
    return prompt_until_valid(f"{indent}{text} ({choices_text}Enter: {default_text})", parse_input)


def prompt_for_choice(labels: Sequence[str]) -> int:
    """Print `labels` as a numbered list, prompt for a number, and return the zero-based index of the chosen label.
    Raise `UserQuitError` if the user quits.
    """
    print_lines(*(f"  {number}. {text}" for number, text in enumerate(labels, 1)))
    return prompt_until_valid("Which", lambda user_input: _parse_integer(user_input, 1, len(labels)) - 1)


def prompt_with_menu(menu: Menu, validate: Callable[[Document], object], default: Any) -> Any:
    """Print `menu`, and prompt for and return an answer or order sheet that `validate` accepts, selected by number or
    label, or typed as YAML.

    Empty input ends the selection, or selects `default` if nothing is selected. Raise `UserQuitError` if the user
    quits.
    """
    for line in format_menu(menu):
        print_lines(line)
    options, selections = menu.options, list[Selection]()

    def parse_menu_input(user_input: str) -> Any:
        """Add the option that `user_input` names to the selections, prompting for its amount if needed. If more can be
        selected, print the selections and return None. Otherwise clear them and return the validated answer.

        Raise `IllegalAnswerError` if the input or the answer is invalid, and `UserQuitError` if the user quits.
        """
        if option := _find_option(user_input, options):
            if _add_selection(_prompt_for_selection(option), selections, menu):
                print_lines(f"So far: {'; '.join(selection.label for selection in selections)}.")
                return None
            user_input = ""
        answer = _parse_yaml_input(user_input) if user_input else build_answer(selections) if selections else default
        selections.clear()
        validate(Document.from_data("", answer))
        return answer

    def format_prompt() -> str:
        return (
            "Another, or Enter when that is all"
            if selections
            else f"Which (Enter: {format_default_answer(default, options)})"
        )

    while True:
        if (answer := prompt_until_valid(format_prompt, parse_menu_input)) is not None:
            return answer


def _find_option(user_input: str, options: Sequence[Option]) -> Option | None:
    if user_input.isdecimal():
        return options[_parse_integer(user_input, 1, len(options)) - 1]
    return next((option for option in options if slugify(option.label) == slugify(user_input)), None)


def _prompt_for_selection(option: Option) -> Selection:
    minimum, maximum = option.amount or (0, 0)
    if minimum == maximum:
        return Selection(option, maximum)
    return Selection(
        option,
        prompt_until_valid(
            f"How many, {minimum} to {maximum}", lambda user_input: _parse_integer(user_input, minimum, maximum)
        ),
    )


def _add_selection(selection: Selection, selections: list[Selection], menu: Menu) -> bool:
    """Add `selection` to `selections`, replacing any that conflict with it. Return whether more can be selected.

    Raise `IllegalAnswerError` if the result would violate a non-advisory constraint of `menu` that has no minimum.
    """
    option = selection.option
    if not option.path and not option.listed:
        selections[:] = [selection]
        return False
    retained_selections = [
        existing_selection
        for existing_selection in selections
        if existing_selection.option != option and (option.listed or existing_selection.option.path != option.path)
    ]
    for constraint in menu.find_violated_constraints([*retained_selections, selection]):
        if constraint.least is None and not constraint.advice:
            raise IllegalAnswerError(constraint.message)
    selections[:] = [*retained_selections, selection]
    return True


def _parse_integer(user_input: str, minimum: int, maximum: int) -> int:
    if user_input.removeprefix("-").isdecimal() and len(user_input) < 9 and minimum <= int(user_input) <= maximum:
        return int(user_input)
    raise IllegalAnswerError(f"Type a number from {minimum} to {maximum}, or q to stop.")


def _parse_yaml_input(user_input: str) -> Any:
    document = api.parse_document(user_input.encode(errors="replace"), "")
    if document.problems or document.data is None:
        raise IllegalAnswerError(document.problems[0].message if document.problems else "That is no answer.")
    return document.data
