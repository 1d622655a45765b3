"""The desk's renderer for JSON Schema: it builds a tree of form fields, which parse the submitted values.

`templates/fields.html` has the markup. A control that is absent from a submission, or unchanged, keeps its value.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal

from werkzeug.datastructures import MultiDict

from engine.kernel.input_schema import Schema, format_title, get_options
from engine.kernel.name_registry import NameRegistry
from engine.kernel.settings import SettingPath, build_nested_dict
from engine.kernel.text import slugify
from journal import api

type FormData = MultiDict[str, str]
_BOOLEAN_OPTIONS = {"yes": "Yes", "no": "No"}
_TEXTAREA_MIN_LENGTH = 2000
_SCALAR_TYPES = ("string", "integer", "number", "boolean")


@dataclass(frozen=True)
class InputControl:
    """One HTML control. `numbers` is a comma-separated list, and `yaml` any value that no other control can hold.

    The `options` of a `text` control are suggestions.
    """

    kind: Literal["choice", "flag", "number", "text", "lines", "numbers", "yaml"]
    options: Mapping[str, str] = field(default_factory=dict)
    hint: str = ""
    attributes: Mapping[str, Any] = field(default_factory=dict)

    def format_value(self, value: Any) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, list | dict):
            return ", ".join(map(str, value)) if self.kind == "numbers" else api.format_inline_yaml(value)
        return "" if value is None else _normalize_text(str(value))

    def parse_text(self, text: str, label: str) -> Any:
        """Return the value of `text`. If it is blank, return None, or an empty list for a `numbers` control.

        Raise `BadArgument`, naming `label`, for invalid YAML.
        """
        if self.kind == "numbers":
            return [convert_integer_strings(part) for part in text.replace(",", " ").split()]
        if not text:
            return None
        if self.kind == "yaml":
            document = api.parse_document(text.encode(), "")
            if document.problems:
                raise api.BadArgument(f"{label}: {document.problems[0].message}")
            return convert_integer_strings(document.data)
        if self.kind == "flag":
            return {"yes": True, "no": False}.get(text, text)
        return convert_integer_strings(text)


@dataclass(frozen=True)
class FormField:
    """The part of a form that edits `value`, which `schema` describes."""

    template: ClassVar[str]
    """The name of the macro that renders the field."""
    path: SettingPath
    schema: Schema
    value: Any
    names: NameRegistry | None
    is_blank_form: bool
    """Whether the form starts empty. It then shows defaults only as placeholders."""

    @property
    def name(self) -> str:
        return "field:" + ".".join(self.path)

    @property
    def label(self) -> str:
        return str(self.schema.get("title", ""))

    @property
    def description(self) -> str:
        return str(self.schema.get("description", ""))

    @property
    def children(self) -> Sequence[FormField]:
        return ()

    def parse_value(self, form_data: FormData) -> Any:
        """Return the field's value in `form_data` as plain data, or its current value if it is absent or unchanged.

        Raise `BadArgument` if the input is incomplete, has a duplicate key, or is invalid YAML.
        """
        raise NotImplementedError

    def _build_child(self, key: str, schema: Schema, value: Any) -> FormField:
        return _select_field_class(schema)((*self.path, key), schema, value, self.names, self.is_blank_form)


class ScalarField(FormField):
    template = "scalar"

    @property
    def control(self) -> InputControl:
        return _build_control(self.schema, self.names)

    @property
    def text(self) -> str:
        return self.control.format_value(self.value)

    @property
    def default_text(self) -> str:
        text = self.control.format_value(self.schema.get("default"))
        return self.control.options.get(text, text)

    def parse_value(self, form_data: FormData) -> Any:
        text = _normalize_text(form_data.get(self.name, self.text))
        return self.value if text == self.text else self.control.parse_text(text, self.label)


class GroupField(FormField):
    """A field for a model, with a child for each property. An optional model also has an on/off switch."""

    template = "group"

    @property
    def has_switch(self) -> bool:
        return "x-nullable" in self.schema and not self.is_blank_form

    @property
    def children(self) -> Sequence[FormField]:
        values = self.value or {}
        return [
            self._build_child(key, schema, values.get(key, None if self.is_blank_form else schema.get("default")))
            for key, schema in self.schema["properties"].items()
        ]

    def parse_value(self, form_data: FormData) -> Any:
        switch, children = form_data.get(self.name), self.children
        if switch == "no" and self.value is not None:
            return None
        values = {child.path[-1]: child.parse_value(form_data) for child in children}
        is_edited = any(values[child.path[-1]] != child.value for child in children)
        if not is_edited and (self.value is not None or switch != "yes"):
            return self.value
        return {key: value for key, value in values.items() if value is not None}


class RowsField(FormField):
    """A field for a list of scalars, or a mapping of any depth to scalars. Each row has the keys and then a value."""

    template = "rows"

    @property
    def controls(self) -> list[InputControl]:
        if "items" in self.schema:
            return [_build_control(self.schema["items"], self.names)]
        return [_build_control(schema, self.names) for schema in _list_column_schemas(self.schema)]

    @property
    def rows(self) -> list[SettingPath]:
        *key_controls, value_control = self.controls
        if not key_controls:
            return [(value_control.format_value(item),) for item in self.value or ()]
        return [(*keys, value_control.format_value(item)) for keys, item in _iter_leaves(self.value, len(key_controls))]

    def parse_value(self, form_data: FormData) -> Any:
        controls = self.controls
        columns = [[*map(_normalize_text, form_data.getlist(f"{self.name}:{index}"))] for index in range(len(controls))]
        rows = [row for row in zip(*columns, strict=False) if any(row)]
        if not columns[0] or rows == self.rows:
            return self.value
        if len(controls) == 1:
            return [controls[0].parse_text(text, self.label) for (text,) in rows]
        if "x-shorthand" in self.schema and len(rows) == 1 and rows[0][:-1] == ("",):
            return controls[-1].parse_text(rows[0][-1], self.label)
        values_by_path, seen_keys = {}, set[SettingPath]()
        for row in rows:
            if not all(row):
                raise api.BadArgument(f"{self.label}: a line is only half filled in.")
            _add_unique_key(row[:-1], seen_keys, self.label)
            values_by_path[row[:-1]] = controls[-1].parse_text(row[-1], self.label)
        return build_nested_dict(values_by_path)


class CollectionField(FormField):
    """A field for a list or mapping of compound values. Each entry has a token in its path: its key, its index, or `+N`
    if new.
    """

    template = "collection"

    @property
    def key_control(self) -> InputControl | None:
        return None if "items" in self.schema else _build_control(self.schema["propertyNames"], self.names)

    @property
    def children(self) -> Sequence[FormField]:
        if "items" in self.schema:
            return [
                self.build_entry(str(index), item, f"Number {index + 1}") for index, item in enumerate(self.value or ())
            ]
        return [self.build_entry(key, item, format_title(key)) for key, item in (self.value or {}).items()]

    def build_entry(self, token: str, value: Any = None, title: str = "New") -> FormField:
        schema = self.schema["items" if "items" in self.schema else "additionalProperties"]
        schema = {keyword: item for keyword, item in schema.items() if keyword != "x-nullable"}
        return self._build_child(token, schema | {"title": title, "description": ""}, value)

    def parse_value(self, form_data: FormData) -> Any:
        if not (tokens := form_data.getlist(f"{self.name}:entries")):
            tokens = [child.path[-1] for child in self.children]
        existing_entries, is_list = {child.path[-1]: child for child in self.children}, "items" in self.schema
        values, seen_keys = {}, set[SettingPath]()
        for token in filter(None, tokens):
            entry = existing_entries.get(token) or self.build_entry(token, title=self.label)
            value = entry.parse_value(form_data)
            key = token if is_list else form_data.get(f"{entry.name}:key", token * (token in existing_entries)).strip()
            if value is None and (is_list or not key):
                continue
            if not key:
                raise api.BadArgument(f"{self.label}: give each one a name.")
            if not is_list:
                _add_unique_key((key,), seen_keys, self.label)
            values[key] = {} if value is None else value
        return ([*values.values()] if is_list else values) if values or self.value else self.value


class UnionField(FormField):
    """A field for a value of one of several types, of which the user chooses one."""

    template = "union"

    @property
    def selected_index(self) -> int | None:
        variants = self.schema["anyOf"]
        return next((index for index, variant in enumerate(variants) if _is_variant_match(self.value, variant)), None)

    @property
    def children(self) -> Sequence[FormField]:
        return [
            self._build_child(
                f"~{index}",
                variant | {"title": _get_variant_title(variant)},
                self.value if index == self.selected_index else None,
            )
            for index, variant in enumerate(self.schema["anyOf"])
        ]

    def parse_value(self, form_data: FormData) -> Any:
        if self.name not in form_data or (not form_data[self.name] and self.selected_index is None):
            return self.value
        variant = next((child for child in self.children if child.path[-1] == form_data[self.name]), None)
        if not isinstance(variant, GroupField):
            return variant and variant.parse_value(form_data)
        return _get_constants(variant.schema) | (variant.parse_value(form_data) or {})


def build_form(
    schema: Schema,
    names: NameRegistry | None,
    value: Mapping[str, Any] | None = None,
    *,
    keys: Collection[str] | None = None,
) -> GroupField:
    """Return the form for the properties `keys` (default: all) of `schema`, showing `value`, or blank if it is None.

    Ids are chosen from `names`, or typed if it is None.
    """
    properties = {key: child for key, child in schema["properties"].items() if keys is None or key in keys}
    values = {key: item for key, item in (value or {}).items() if key in properties}
    return GroupField((), {"properties": properties}, values, names, value is None)


def parse_changed_keys(form: GroupField, form_data: FormData) -> dict[SettingPath, Any]:
    """Return the whole new value of each top-level key of `form` that `form_data` changes, by key path, or None if it
    is emptied.

    Raise `BadArgument` if a field's input is invalid.
    """
    values = form.parse_value(form_data)
    return {
        (key,): _drop_none_values(value) if value not in ([], {}) else None
        for key in form.schema["properties"]
        if (value := values.get(key)) != form.value.get(key)
    }


def walk_fields(form_field: FormField) -> Iterator[FormField]:
    for child in form_field.children:
        yield child
        yield from walk_fields(child)


def convert_integer_strings(data: Any) -> Any:
    """Return `data` with canonical integer strings of up to 9 digits converted to integers, recursively.

    The file then contains 3 and not "3".
    """
    if isinstance(data, dict):
        return {key: convert_integer_strings(item) for key, item in data.items()}
    if isinstance(data, list):
        return [convert_integer_strings(item) for item in data]
    digits = str(data).removeprefix("-")
    is_integer = digits.isascii() and digits.isdecimal() and len(digits) < 10 and str(int(data)) == data
    return int(data) if is_integer else data


def _select_field_class(schema: Schema) -> type[FormField]:
    if "properties" in schema:
        return GroupField
    if "anyOf" in schema and not _is_scalar(schema):
        return UnionField
    if "items" in schema and schema["items"].get("type") != "integer":
        return CollectionField if _is_compound(schema["items"]) else RowsField
    if "propertyNames" in schema:
        return CollectionField if _is_compound(_list_column_schemas(schema)[-1]) else RowsField
    return ScalarField


def _is_scalar(schema: Schema) -> bool:
    return all(variant.get("type") in _SCALAR_TYPES for variant in schema.get("anyOf", [schema]))


def _is_compound(schema: Schema) -> bool:
    return _select_field_class(schema) is not ScalarField


def _list_column_schemas(schema: Schema) -> list[Schema]:
    """Return the schema of each level of keys in the nested mapping `schema`, and then that of its values."""
    if "propertyNames" not in schema:
        return [schema]
    return [schema["propertyNames"], *_list_column_schemas(schema["additionalProperties"])]


def _build_control(schema: Schema, names: NameRegistry | None) -> InputControl:
    if (options := get_options(schema, names)) is not None:
        return InputControl("choice", options, schema.get("x-id-kind", ""))
    match schema.get("type"):
        case "boolean":
            return InputControl("flag", _BOOLEAN_OPTIONS)
        case "integer" | "number" as number_type:
            step = "any" if number_type == "number" else None
            return InputControl(
                "number", attributes={"min": schema.get("minimum"), "max": schema.get("maximum"), "step": step}
            )
        case "array" if schema.get("items", {}).get("type") == "integer":
            return InputControl("numbers", hint="with commas between")
    if not _is_scalar(schema):
        return InputControl("yaml", hint="{name: value, name: value}")
    if examples := schema.get("examples"):
        return InputControl("text", {example: example for example in examples})
    return InputControl("lines" if schema.get("maxLength", 0) >= _TEXTAREA_MIN_LENGTH else "text")


def _get_constants(schema: Schema) -> dict[str, Any]:
    return {key: child["const"] for key, child in schema.get("properties", {}).items() if "const" in child}


def _get_variant_title(schema: Schema) -> str:
    if constants := _get_constants(schema):
        return format_title(next(iter(constants.values())))
    titles = {"string": "Words", "integer": "A number", "number": "A number", "boolean": "Yes or no", "array": "A list"}
    return str(schema.get("title") or titles.get(schema.get("type", ""), "A table"))


def _is_variant_match(value: Any, schema: Schema) -> bool:
    """Return whether `value` has the shape of the union variant `schema`."""
    if "properties" in schema:
        return (
            isinstance(value, dict)
            and value.keys() <= schema["properties"].keys()
            and all(value.get(key) == constant for key, constant in _get_constants(schema).items())
        )
    types = {"string": str, "integer": int, "number": float, "boolean": bool, "array": list, "object": dict}
    return type(value) is types.get(schema.get("type", "")) and value in schema.get("enum", [value])


def _iter_leaves(value: Any, depth: int) -> Iterator[tuple[SettingPath, Any]]:
    if not depth:
        yield (), value
        return
    for key, item in (value or {}).items():
        yield from (((key, *keys), leaf) for keys, leaf in _iter_leaves(item, depth - 1))


def _add_unique_key(keys: SettingPath, seen_keys: set[SettingPath], label: str) -> None:
    """Add the slugs of `keys` to `seen_keys`. Raise `BadArgument`, naming `label`, if they are already there."""
    if (slugs := tuple(map(slugify, keys))) in seen_keys:
        raise api.BadArgument(f"{label}: {format_title(', '.join(keys))} is there twice.")
    seen_keys.add(slugs)


def _drop_none_values(data: Any) -> Any:
    if not isinstance(data, dict):
        return data
    return {key: _drop_none_values(item) for key, item in data.items() if item is not None}


def _normalize_text(text: str) -> str:
    return text.replace("\r\n", "\n").strip()
