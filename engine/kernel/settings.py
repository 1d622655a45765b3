"""What front ends need to present a settings model: labels, applicability, and values as plain data.

A package describes its models in a `labels.yaml` beside them, by class name and then field name. An entry is a label,
or a mapping with these keys:

- `label`, and `options`, which has a label for each choice.
- `when` maps dotted attributes of the house rules to the values for which the field applies, or to `set` for any true
  value.
- `suggests` maps a choice to the values, by dotted key, that a form fills in with it where the user has entered none.

The top-level key `questions` lists the dotted keys that answer each set-up question.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from operator import attrgetter
from typing import Any

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from engine.kernel.resources import load_package_data

type SettingPath = tuple[str, ...]
_LABELS_FILE = "labels.yaml"


@dataclass(frozen=True)
class FieldLabel:
    label: str
    options: Mapping[str, str] = field(default_factory=dict)
    when: Mapping[str, Sequence[str] | str] = field(default_factory=dict)
    suggests: Mapping[str, Mapping[str, str]] = field(default_factory=dict)

    def is_applicable(self, house_rules: BaseModel) -> bool:
        return all(
            bool(value) if accepted == "set" else value in accepted
            for name, accepted in self.when.items()
            for value in [attrgetter(name)(house_rules)]
        )


@cache
def _load_labels(model: type[BaseModel]) -> Mapping[str, Any]:
    """Return the labels file of the nearest package that contains `model`, or an empty mapping."""
    package = model.__module__  # A module's resources are those in its directory.
    while package:
        with suppress(FileNotFoundError):
            return dict(load_package_data(package, _LABELS_FILE))
        package = package.rpartition(".")[0]
    return {}


def find_field_label(model: type[BaseModel], field_name: str) -> FieldLabel | None:
    """Return the label of `field_name` in `model` or its bases: from labels.yaml, or else the field's `title`. Return
    None if it has neither.
    """
    for base in (base for base in model.__mro__ if issubclass(base, BaseModel)):
        if entry := _load_labels(base).get(base.__name__, {}).get(field_name):
            return FieldLabel(entry) if isinstance(entry, str) else FieldLabel(**entry)
    return FieldLabel(title) if (title := model.model_fields[field_name].title) else None


def get_setup_questions(model: type[BaseModel]) -> Mapping[str, Sequence[str]]:
    """Return the dotted keys of the house rules `model` that answer each set-up question, by question, or `{}` if its
    labels file lists none.
    """
    questions: Mapping[str, Sequence[str]] = _load_labels(model).get("questions", {})
    return questions


def list_inapplicable_paths(house_rules: BaseModel) -> list[SettingPath]:
    """Return the key path of each setting that has no effect under `house_rules`."""

    def iter_paths(value: Any, path: SettingPath) -> Iterator[SettingPath]:
        if isinstance(value, BaseModel):
            for name, field_info in type(value).model_fields.items():
                field_path, label = (*path, field_info.alias or name), find_field_label(type(value), name)
                if label and not label.is_applicable(house_rules):
                    yield field_path
                else:
                    yield from iter_paths(getattr(value, name), field_path)
        elif isinstance(value, Mapping):
            for key, item in value.items():
                yield from iter_paths(item, (*path, str(key)))

    return list(iter_paths(house_rules, ()))


def dump_settings(value: Any, *, omit_defaults: bool = False) -> Any:
    """Return `value` as plain data that validates back to it, without the fields at their default if `omit_defaults`.

    Unlike `model_dump`, this uses the `source_text` of a string that has one, such as a noun with its plural.
    """
    if isinstance(value, BaseModel):
        return {
            field_info.alias or name: dump_settings(getattr(value, name), omit_defaults=omit_defaults)
            for name, field_info in type(value).model_fields.items()
            if not omit_defaults
            or field_info.is_required()
            or repr(dump_settings(getattr(value, name)))
            != repr(dump_settings(field_info.get_default(call_default_factory=True)))
        }
    if isinstance(value, Mapping):
        items = {str(key): dump_settings(item, omit_defaults=omit_defaults) for key, item in value.items()}
        return items[""] if omit_defaults and list(items) == [""] else items
    if isinstance(value, list | tuple):
        return [dump_settings(item, omit_defaults=omit_defaults) for item in value]
    return to_jsonable_python(getattr(value, "source_text", value))


def diff_settings(old: Any, new: Any, path: SettingPath = ()) -> dict[SettingPath, Any]:
    """Return the values of `new` that differ from `old`, by key path, with each path prefixed by `path`. A removed key
    maps to None.
    """
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return {} if old == new else {path: new}
    return {
        changed_path: value
        for key in new | old
        for changed_path, value in diff_settings(old.get(key), new.get(key), (*path, key)).items()
    }


def get_setting(data: Any, path: SettingPath) -> Any:
    """Return the value at `path` in the nested dicts `data`, or None."""
    for key in path:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def build_nested_dict(values: Mapping[SettingPath, Any]) -> dict[str, Any]:
    result: dict[str, Any] = {}
    for (*parent_path, key), value in values.items():
        parent = result
        for parent_key in parent_path:
            parent = parent.setdefault(parent_key, {})
        parent[key] = value
    return result
