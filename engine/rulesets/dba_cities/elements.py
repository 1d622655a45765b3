"""Operations on lists of elements, including lookup by the names that players write."""

from collections import Counter
from collections.abc import Iterable, Sequence
from string import digits

from engine.kernel.armies import format_elements
from engine.kernel.elements import get_element_type_id, type_of
from engine.kernel.problems import IllegalAnswerError
from engine.kernel.text import quote_value

HORDES = "Hordes"
"""The filler element that pads an army to full size. Hordes in an army's own list are `Hd`, and count as real elements.
"""


def normalize_element(element: str) -> str:
    """Return `element` in the spelling of the army lists, such as `4Bd` for `4bd`."""
    return element.removesuffix(element.lstrip(digits)) + type_of(element).letters


def exclude_hordes(elements: Iterable[str]) -> list[str]:
    return [element for element in elements if element != HORDES]


def subtract_elements(elements: Iterable[str], removed_elements: Iterable[str]) -> list[str]:
    return list((Counter(elements) - Counter(removed_elements)).elements())


def is_element_match(element: str, name: str) -> bool:
    """Return whether `name` matches `element`. For example, `bd` matches any Blades, and `4bd` matches only `4Bd`."""
    return name.lower() == element.lower() or (
        not name[:1].isdigit() and get_element_type_id(name) == get_element_type_id(element)
    )


def resolve_elements(names: Iterable[str], candidates: Sequence[str], source_name: str) -> list[str]:
    """Return one element of `candidates` for each of `names`.

    Raise `IllegalAnswerError` if a name is unknown, ambiguous or used too often. `source_name`, such as `Ann's army`,
    names `candidates` in the message.
    """
    elements: list[str] = []
    for name in names:
        matches = [element for element in dict.fromkeys(candidates) if is_element_match(element, name)]
        matches = [element for element in matches if element.lower() == name.lower()] or matches
        contents_text = f"{source_name} has {format_elements(candidates) or 'no elements'}."
        if not matches:
            spacing_hint = (
                f" For several, put a space after the number: 2 {candidates[0]}."
                if candidates and name[0].isdigit()
                else ""
            )
            raise IllegalAnswerError(f"There is no {quote_value(name)} to take: {contents_text}{spacing_hint}")
        if len(matches) > 1:
            raise IllegalAnswerError(f"{quote_value(name)} could be {' or '.join(matches)}. Say which: {contents_text}")
        elements += matches
        if elements.count(matches[0]) > candidates.count(matches[0]):
            raise IllegalAnswerError(f"That is too many {matches[0]}: {contents_text}")
    return elements
