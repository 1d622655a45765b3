"""A rule set's house rules, flattened for display, and sentences about changes to them."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from engine.kernel.files import REPLACE_KEY
from engine.kernel.forms import FileModel, get_field_description
from engine.kernel.input_schema import Schema, build_input_schema, get_child_schema, get_options
from engine.kernel.name_registry import NameRegistry
from engine.kernel.text import capitalize_first_letter, slugify

_UNKNOWN = object()
"""The previous value of a setting, if it is not known."""
_MAX_QUOTED_CHARS = 120


class HouseRuleView(NamedTuple):
    key: str
    """The dotted key, such as `prestige.camp`."""
    meaning: str
    value: Any
    default: Any

    @property
    def is_changed(self) -> bool:
        return bool(self.value != self.default)


def iter_house_rules(
    house_rules: FileModel, default_rules: FileModel | None = None, key_prefix: str = ""
) -> Iterator[HouseRuleView]:
    """Yield every value of `house_rules` with its default from `default_rules`. Keys start with `key_prefix`, and
    nested models get dotted keys.
    """
    default_rules = default_rules or type(house_rules)()
    for key, field in type(house_rules).model_fields.items():
        value, default = getattr(house_rules, key), getattr(default_rules, key)
        if isinstance(value, FileModel):
            yield from iter_house_rules(value, default, f"{key_prefix}{key}.")
        else:
            dotted_key = key_prefix + (field.alias or key)
            description = get_field_description(type(house_rules), key) or capitalize_first_letter(
                f"{dotted_key.replace('.', ': ').replace('_', ' ')}."
            )
            yield HouseRuleView(dotted_key, description, value, default)


def list_changed_house_rules(house_rules: FileModel, changes: Mapping[str, Any]) -> list[HouseRuleView]:
    """Return the house rules that `changes` names, with their values in `house_rules`."""

    def is_in_changes(key: str) -> bool:
        node: Any = changes
        for key_part in key.split("."):
            node = next((item for name, item in node.items() if slugify(name) == slugify(key_part)), ...)
            if not isinstance(node, Mapping):
                break
        return node is not ...

    return [rule_view for rule_view in iter_house_rules(house_rules) if is_in_changes(rule_view.key)]


def list_change_sentences(
    house_rules: FileModel,
    changes: Mapping[str, Any],
    names: NameRegistry,
    old_values: Mapping[str, Any] | None = None,
) -> list[str]:
    """Return a sentence for each value in the nested `changes` to `house_rules`, in which None is a removal.

    `names` supplies display names for ids. With `old_values`, the sentences also give the previous values.
    """
    schema = build_input_schema(type(house_rules))
    sentences = []
    for key, value in changes.items():
        if key == REPLACE_KEY:
            continue
        child_schema = get_child_schema(schema, key)
        if key in changes.get(REPLACE_KEY, ()) and isinstance(value, dict):
            remainder = "only what follows, and the defaults" if value else "nothing but the defaults"
            sentences.append(f"“{child_schema['title']}” is rewritten, and has {remainder}.")
            if not value:
                continue
        old_value = _UNKNOWN if old_values is None else old_values.get(key)
        sentences += _iter_change_sentences(child_schema, [], value, old_value, names)
    return sentences


def _iter_change_sentences(
    schema: Schema, parent_titles: list[str], value: Any, old_value: Any, names: NameRegistry
) -> Iterator[str]:
    subject = f"“{schema['title']}”" + (f" ({', '.join(parent_titles)})" if parent_titles else "")
    is_model = "properties" in schema
    if is_model and value is None:
        yield f"{subject} is no longer in use."
    elif isinstance(value, dict) and (is_model or "properties" in schema.get("additionalProperties", ())):
        if is_model and (old_value is None or not value):
            yield f"{subject} is now in use."
        for key, item in value.items():
            child_schema = get_child_schema(schema, key)
            old_item = old_value if old_value is _UNKNOWN else (old_value or {}).get(key)
            if old_value is not None or not is_model or item != child_schema.get("default"):
                yield from _iter_change_sentences(
                    child_schema, [*parent_titles, schema["title"]], item, old_item, names
                )
    elif isinstance(value, dict) and old_value is not _UNKNOWN and old_value:
        new_value = {key: item for key, item in (old_value | value).items() if item is not None}
        yield _format_change(subject, schema, new_value, old_value, names)
    else:
        yield _format_change(subject, schema, value, old_value, names)


def _format_change(subject: str, schema: Schema, value: Any, old_value: Any, names: NameRegistry) -> str:
    if isinstance(value, bool):
        return f"{subject} is switched {'on' if value else 'off'}."
    if value and "properties" in schema.get("additionalProperties", schema).get("items", ()):
        return f"{subject} is rewritten, as the rules page shows."
    if isinstance(value, str) and (len(value) > _MAX_QUOTED_CHARS or "\n" in value):
        return f"{subject} has new text."
    if old_value is _UNKNOWN or old_value is None or len(str(old_value)) > _MAX_QUOTED_CHARS:
        return f"{subject} is now {_format_value(schema, value, names)}."
    return f"{subject} changes from {_format_value(schema, old_value, names)} to {_format_value(schema, value, names)}."


def _format_value(schema: Schema, value: Any, names: NameRegistry) -> str:
    if value in (None, "", [], {}):
        return "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(_format_value(schema.get("items", {}), item, names) for item in value)
    if isinstance(value, dict):
        return ", ".join(
            f"{child_schema['title']} {_format_value(child_schema, item, names)}".strip()
            for key, item in value.items()
            if item != (child_schema := get_child_schema(schema, key)).get("default")
        )
    option_title = (get_options(schema, names) or {}).get(str(value))
    return f"“{option_title}”" if option_title and "enum" in schema else option_title or str(value)
