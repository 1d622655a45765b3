"""Lists of forces that share one order, as in `Guard and Levy to Cedar`."""

import re
from collections.abc import Iterable

_UNMATCHABLE_REGEX = "(?!)"


class ForceListMatcher:
    """A matcher for lists of the forces whose names are `force_names`."""

    def __init__(self, force_names: Iterable[str]) -> None:
        names = sorted((name.removeprefix("The ") for name in force_names), key=len, reverse=True)
        name_regex = rf"\b(?:{'|'.join(map(re.escape, names)) or _UNMATCHABLE_REGEX})\b"
        item_regex = rf"(?:the |my )?{name_regex}"
        self._name_pattern = re.compile(name_regex, re.IGNORECASE)
        self._ending_pattern = re.compile(rf"{name_regex}\W*$", re.IGNORECASE)
        self._list_pattern = re.compile(
            rf"\b(?:both )?{item_regex}(?:, {item_regex})*,? (?:and|&|\+) {item_regex}", re.IGNORECASE
        )

    def expand_list(self, text: str) -> list[str]:
        """Return a copy of `text` for each force in its first list, with that force in place of the list. Return `[]`
        if it has no list.
        """
        if not (match := self._list_pattern.search(text)):
            return []
        return [text[: match.start()] + name + text[match.end() :] for name in self._name_pattern.findall(match[0])]

    def ends_with_force(self, text: str) -> bool:
        return self._ending_pattern.search(text) is not None
