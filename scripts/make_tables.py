"""Generate the manual's tables of house rules and settings from the field docstrings of the file models.

Each table is written between `<!-- keys of MODULE.CLASS -->` and `<!-- end -->`. With `own keys of`, it omits the keys
inherited from the kernel and those of nested models, and lists each key's literal values.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from engine.kernel.forms import get_field_description
from engine.kernel.text import join_with_conjunction
from journal.storage.yaml.emitter import format_inline_yaml

DOCS_DIRECTORY = Path(__file__).parent.parent / "docs"
_TABLE_PATTERN = re.compile(r"(<!-- (?:own )?keys of (\S+) -->\n).*?(<!-- end -->)", re.DOTALL)


def update_tables(markdown: str) -> str:
    """Return `markdown` with every marked table regenerated."""
    return _TABLE_PATTERN.sub(
        lambda match: f"{match[1]}\n{_format_table(resolve_name(match[2]), 'own keys' in match[1])}\n{match[3]}",
        markdown,
    )


def _format_table(model: type[BaseModel], declared_only: bool) -> str:
    rows = [
        ("Key", "Default", "Meaning"),
        ("---",) * 3,
        *(_iter_declared_rows(model) if declared_only else _iter_rows(model)),
    ]
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def _iter_rows(
    model: type[BaseModel], parent_default: Any = None, key_prefix: str = ""
) -> Iterator[tuple[str, str, str]]:
    for name, field in model.model_fields.items():
        key, description = key_prefix + (field.alias or name), get_field_description(model, name).replace("|", "\\|")
        default = (
            getattr(parent_default, name)
            if parent_default
            else field.get_default(call_default_factory=True, validated_data={})
        )
        candidate_types = [type(default), *get_args(field.annotation)[: 2 * (default is None)]]
        nested_model = next(
            (
                candidate_type
                for candidate_type in candidate_types
                if isinstance(candidate_type, type) and issubclass(candidate_type, BaseModel)
            ),
            None,
        )
        if description or not nested_model:
            yield (
                f"`{key}`",
                "required"
                if field.is_required() and not parent_default
                else ""
                if nested_model
                else _format_default(default),
                description,
            )
        if nested_model:
            yield from _iter_rows(nested_model, default, f"{key}.")


def _iter_declared_rows(model: type[BaseModel]) -> Iterator[tuple[str, str, str]]:
    kernel_base = next(base for base in model.__mro__ if base.__module__.startswith("engine.kernel."))
    declared_names = (
        name for name in model.model_fields if name not in kernel_base.model_fields or name in model.__annotations__
    )
    annotations_by_key = {
        f"`{model.model_fields[name].alias or name}`": model.model_fields[name].annotation for name in declared_names
    }
    for key, default_text, description in _iter_rows(model):
        if key in annotations_by_key:
            choices_text = join_with_conjunction(
                (f"`{literal}`" for literal in _list_literal_values(annotations_by_key[key])), "or"
            )
            yield (
                key,
                "" if len(default_text) > 40 else default_text,
                f"{description} Write {choices_text}." if choices_text not in description else description,
            )


def _list_literal_values(annotation: Any) -> list[str]:
    if get_origin(annotation) is Literal:
        return list(get_args(annotation))
    return [literal for type_argument in get_args(annotation) for literal in _list_literal_values(type_argument)]


def _format_default(default: Any) -> str:
    return "" if default in (None, "", [], (), {}) else f"`{format_inline_yaml(to_jsonable_python(default))}`"


if __name__ == "__main__":
    for path in DOCS_DIRECTORY.rglob("*.md"):
        path.write_text(update_tables(path.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")
