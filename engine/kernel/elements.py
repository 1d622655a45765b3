"""DBA's element types, and their accepted spellings.

An element is identified by its entry in an army list: `Bd`, or `4Bd` with the number of figures on its base.
"""

from functools import cache
from string import digits
from typing import NamedTuple

from engine.kernel.resources import load_package_data
from engine.kernel.text import slugify

_ALIASES = {"horde": "hd", "spear": "sp", "hoplites": "sp"}


class ElementType(NamedTuple):
    letters: str
    name: str
    mounted: bool


@cache
def load_element_types() -> dict[str, ElementType]:
    """Return every element type by its id, which is its abbreviation in lower case."""
    return {
        letters.lower(): ElementType(letters, name, arm == "mounted")
        for arm, names in load_package_data(__package__, "elements.yaml").items()
        for letters, name in names.items()
    }


@cache
def get_element_spellings() -> dict[str, str]:
    """Return a mapping from each accepted spelling of an element type to its id."""
    return {
        slugify(spelling): type_id
        for type_id, element_type in load_element_types().items()
        for spelling in (element_type.letters, element_type.name)
    } | _ALIASES


def get_element_type_id(element: str) -> str:
    """Return the type id of `element`: `bd` for `4Bd`, `bd` or `Blades`. For an unknown type, return its slug without
    leading digits.
    """
    spelling = slugify(element).lstrip(digits)
    return get_element_spellings().get(spelling, spelling)


def type_of(element: str) -> ElementType:
    """Return the type of `element`. Raise `KeyError` if the type is unknown."""
    return load_element_types()[get_element_type_id(element)]
