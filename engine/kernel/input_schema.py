"""JSON Schemas from which the desk and the terminal render settings, rulings and battle reports.

The schemas for text editors accept every shorthand. These describe one canonical form, and have no `$ref`. Each
property has a `title`, a `description` and, unless it is required, a `default`. The extension keywords are:

- `x-nullable`: null is valid too.
- `x-id-kind`: the value is an id of this kind in the campaign's `NameRegistry`.
- `x-option-titles`: the label of each `enum` value.
- `x-condition-id`: the identifier of a setting that applies only under some house rules.
- `x-suggests`: the `suggests` of the setting's label.
- `x-shorthand`: the value may also be written as one string or, if it is a mapping, as one of its values.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from engine.kernel.battles import Battle
from engine.kernel.forms import KnownIdValidator, get_field_description
from engine.kernel.name_registry import NameRegistry
from engine.kernel.order_validation import format_key
from engine.kernel.ruleset import RuleSet
from engine.kernel.settings import dump_settings, find_field_label
from engine.kernel.text import capitalize_first_letter, slugify

type Schema = dict[str, Any]


@cache
def build_input_schema(model: type[BaseModel]) -> Schema:
    """Return the schema of `model`, which callers must not modify."""
    schema = model.model_json_schema(schema_generator=_InputSchemaGenerator)
    return _inline_references(schema, schema.pop("$defs", {}), ())


def build_side_report_schema(rules: RuleSet[Any, Any], battle: Battle[Any], role: str) -> Schema:
    """Return the schema, under `rules`, of the entry for the side in `role` (`winner` or `loser`) in a report of
    `battle`.
    """
    report_schema = build_input_schema(rules.results_form)["properties"]["battles"]["items"]
    declared_properties = report_schema["properties"][role]["properties"]
    return {
        "type": "object",
        "properties": {
            # A key that the model does not declare is one of the campaign's feats: a flag or a count.
            key: declared_properties.get(
                key, {"title": format_title(key), "type": "boolean" if isinstance(default, bool) else "integer"}
            )
            | {"default": default}
            for key, default in battle.blank.items()
        },
    }


def format_title(key: object) -> str:
    """Return the label of a `key` that has no other: `storm_losses` becomes `Storm losses`."""
    return capitalize_first_letter(format_key(key))


def get_child_schema(schema: Schema, key: str | int) -> Schema:
    """Return the schema of the property, entry or item `key` of `schema`, with a title. For a `key` that `schema` does
    not allow, it has only a title.
    """
    properties = {slugify(name): child for name, child in schema.get("properties", {}).items()}
    if isinstance(key, int):
        return {**schema.get("items", {}), "title": f"Number {key + 1}"}
    entry_schema = schema["additionalProperties"] if "propertyNames" in schema else {}
    return properties.get(slugify(key)) or {**entry_schema, "title": format_title(key)}


def list_titles(schema: Schema, key_path: Sequence[str | int]) -> list[str]:
    """Return the title of each key of `key_path` in `schema`, outermost first. Empty titles are omitted."""
    return [title for key in key_path if (title := (schema := get_child_schema(schema, key))["title"])]


def get_options(schema: Schema, names: NameRegistry | None) -> dict[str, str] | None:
    """Return the label of each value that `schema` allows, by value, or None if the values are not enumerable.

    If `schema` has an `x-id-kind` and `names` is not None, the values are the ids of that kind in `names`, sorted by
    label.
    """
    if names and "x-id-kind" in schema:
        ids = names.kinds.get(schema["x-id-kind"], {})
        return dict(sorted(((id, name or format_title(id)) for id, name in ids.items()), key=lambda pair: pair[1]))
    if values := schema.get("enum") or ([schema["const"]] if "const" in schema else None):
        return {str(value): schema.get("x-option-titles", {}).get(value) or format_title(value) for value in values}
    return None


def _inline_references(schema: Schema, definitions: Schema, ancestors: tuple[str, ...]) -> Schema:
    """Return a copy of `schema` with each `$ref` replaced by its entry in `definitions`, and null alternatives by
    `x-nullable`.

    A reference to one of `ancestors` is recursive, and becomes a schema that accepts any value.
    """
    schema = dict(schema)
    if reference := schema.pop("$ref", None):
        name = reference.rpartition("/")[2]
        if name in ancestors:
            return schema
        return _inline_references(definitions[name] | schema, definitions, (*ancestors, name))
    if alternatives := schema.pop("anyOf", None) or schema.pop("oneOf", None):
        variants = [variant for variant in alternatives if variant != {"type": "null"}]
        schema |= {"x-nullable": True} if variants != alternatives else {}
        if len(variants) == 1:
            return _inline_references(variants[0] | schema, definitions, ancestors)
        schema["anyOf"] = [_inline_references(variant, definitions, ancestors) for variant in variants]
    for keyword in ("items", "propertyNames", "additionalProperties"):
        if isinstance(schema.get(keyword), dict):
            schema[keyword] = _inline_references(schema[keyword], definitions, ancestors)
    if "properties" in schema:
        schema["properties"] = {
            key: _inline_references(child, definitions, ancestors) for key, child in schema["properties"].items()
        }
    for keyword in ("items", "additionalProperties"):
        if "x-option-titles" in schema and isinstance(schema.get(keyword), dict):
            schema[keyword]["x-option-titles"] = schema["x-option-titles"]
    return schema


class _InputSchemaGenerator(GenerateJsonSchema):
    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        model: type[BaseModel] = schema["cls"]
        json_schema = super().model_schema(schema)
        for name, field in model.model_fields.items():
            if (property_schema := json_schema["properties"].get(field.alias or name)) is None:
                continue
            label = find_field_label(model, name)
            property_schema["title"] = label.label if label else format_title(field.alias or name)
            property_schema["description"] = get_field_description(model, name)
            if label and label.options:
                property_schema["x-option-titles"] = dict(label.options)
            if label and label.when:
                property_schema["x-condition-id"] = f"{model.__name__}.{name}"
            if label and label.suggests:
                property_schema["x-suggests"] = label.suggests
            if not field.is_required():
                property_schema["default"] = dump_settings(field.get_default(call_default_factory=True))
        return json_schema

    def function_before_schema(self, schema: core_schema.BeforeValidatorFunctionSchema) -> JsonSchemaValue:
        input_schema = self.generate_inner(schema.get("json_schema_input_schema", core_schema.any_schema()))
        json_schema, variants = self.generate_inner(schema["schema"]), input_schema.get("anyOf", ())
        has_shorthand = {"type": "string"} in variants or json_schema.get("additionalProperties") in variants
        return json_schema | ({"x-shorthand": True} if has_shorthand else {})

    def function_after_schema(self, schema: core_schema.AfterValidatorFunctionSchema) -> JsonSchemaValue:
        validator = schema["function"]["function"]
        id_kind = {"x-id-kind": validator.kind} if isinstance(validator, KnownIdValidator) else {}
        return super().function_after_schema(schema) | id_kind

    def dict_schema(self, schema: core_schema.DictSchema) -> JsonSchemaValue:
        return {
            "type": "object",
            "propertyNames": self.generate_inner(schema.get("keys_schema", core_schema.any_schema())),
            "additionalProperties": self.generate_inner(schema.get("values_schema", core_schema.any_schema())),
        }
