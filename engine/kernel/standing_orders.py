"""Menu options and descriptions for standing orders. A player either sets any number of them, or clears them all."""

from collections.abc import Iterable
from typing import Any

from engine.kernel.menus import Constraint, Option
from engine.kernel.text import capitalize_first_letter

_STANDING_LIMIT = 1000
"""The constraint's maximum. The clear option consumes all of it, which excludes setting any standing order."""

STANDING_CAPS = {"standing": Constraint(_STANDING_LIMIT, "You cannot both clear your standing orders and set them.")}
CLEAR_STANDING = Option(
    label="Clear the standing orders", path=("standing",), value={}, uses={"standing": _STANDING_LIMIT}
)


def standing_option(label: str, key: str, value: str, **option_fields: Any) -> Option:
    """Return an option with `label` that sets `key` under `standing` to `value`. `option_fields` are passed to
    `Option`.
    """
    return Option(
        label=capitalize_first_letter(label), path=("standing", key), value=value, uses={"standing": 1}, **option_fields
    )


def format_standing_orders(descriptions: Iterable[str]) -> str:
    """Return the `descriptions` of new standing orders as one sentence or, if there are none, the label for clearing
    them.
    """
    text = "; ".join(descriptions)
    return f"From now on: {text}" if text else CLEAR_STANDING.label
