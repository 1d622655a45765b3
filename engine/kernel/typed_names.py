"""Display names from the spelling of a file's keys, which the parser reduces to ids."""

from typing import Any

from pydantic import BaseModel

from engine.kernel.documents import SourcePosition
from engine.kernel.text import format_title, slugify


def apply_typed_names(value: Any, source_position: SourcePosition) -> None:
    """Set, in place and recursively, the `name` of each unnamed entry in `value` to its key as typed, which
    `source_position` holds.

    This applies only to a key with capitals that title case would lose, such as `USS Enterprise` or `McCoy`.
    """
    if not isinstance(children := source_position.children, dict) or not isinstance(value, BaseModel | dict):
        return
    for key, item in (vars(value) if isinstance(value, BaseModel) else value).items():
        if not isinstance(item, BaseModel | dict) or not (child := children.get(slugify(str(key)))):
            continue
        typed_name = " ".join(child.key_text.replace("_", " ").split())
        is_unnamed = isinstance(value, dict) and isinstance(item, BaseModel) and vars(item).get("name", "") is None
        if is_unnamed and typed_name != typed_name.lower() and typed_name != format_title(str(key)):
            vars(item)["name"] = typed_name  # The model is frozen, but nothing else refers to it yet.
        apply_typed_names(item, child)
