"""Earlier versions of a map, so that an edit during play leaves closed turns as they were.

A map file describes the latest map. Its `until_turn` key holds, by the last turn that used them, the entries that were
different before each edit. `absent` marks an entry that did not exist.
"""

from dataclasses import replace
from typing import Any

from engine.kernel.documents import Document
from engine.kernel.map_plans import RawMapping
from engine.kernel.problems import Refused

HISTORY_KEY, ABSENT = "until-turn", "absent"


def parse_map_history(document: Document | None) -> dict[int, RawMapping]:
    """Return the patches in the map `document`, by last turn, or `{}` if it is None or has no history. Raise `Refused`
    if they are malformed.
    """
    if not document or not isinstance(document.data, dict):
        return {}
    history = document.data.get(HISTORY_KEY) or {}
    if not isinstance(history, dict) or not all(
        key.isdecimal() and len(key) < 6 and isinstance(patch, dict) for key, patch in history.items()
    ):
        message = "Under `until_turn`, write a turn's number, and under that what was different until then."
        raise Refused([document.create_problem((HISTORY_KEY,), "schema", message, at_key=True)])
    return {int(key): patch for key, patch in history.items()}


def select_map_version(document: Document | None, turn_number: int | None = None) -> Document | None:
    """Return the map `document` without its history, as it is in `turn_number`, or in its latest version if that is
    None.

    Return `document` itself if it is None or has no history. Raise `Refused` if the history is malformed.
    """
    if not document or not isinstance(document.data, dict) or HISTORY_KEY not in document.data:
        return document
    data = {key: value for key, value in document.data.items() if key != HISTORY_KEY}
    history = parse_map_history(document)
    for last_turn in sorted(history, reverse=True):
        if turn_number and turn_number <= last_turn:
            data = _apply_patch(data, history[last_turn])
    return replace(document, data=data)


def compute_patch(new_data: RawMapping, old_data: RawMapping, depth: int = 2) -> RawMapping:
    """Return the patch that converts `new_data` to `old_data`. A key that `old_data` lacks maps to `ABSENT`, and values
    nested `depth` levels deep are replaced whole.
    """
    patch: RawMapping = {key: ABSENT for key in new_data if key not in old_data}
    for key, old_value in old_data.items():
        new_value = new_data.get(key, ABSENT)
        if (new_value or None) != (old_value or None):
            is_nested = depth > 1 and isinstance(new_value, dict) and isinstance(old_value, dict)
            patch[key] = compute_patch(new_value, old_value, depth - 1) if is_nested else old_value or {}
    return patch


def _apply_patch(data: Any, patch: Any, depth: int = 2) -> Any:
    if not (depth and patch and isinstance(data, dict) and isinstance(patch, dict)):
        return patch
    patched_data = data | {key: _apply_patch(data.get(key), value, depth - 1) for key, value in patch.items()}
    return {key: value for key, value in patched_data.items() if patch.get(key) != ABSENT}
