"""JSON Schemas for the campaign, orders and results files, which give text editors completion and validation."""

from typing import Any, Literal

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from engine.kernel.files import REPLACE_KEY, HouseRules
from engine.kernel.forms import get_field_description
from engine.kernel.ruleset import RuleSet

type SchemaKind = Literal["campaign", "orders", "results"]

_DIRECTORY_DEPTHS = {"campaign": 1, "results": 2, "orders": 3}
_NULL_SCHEMA = {"type": "null"}
_REPLACE_SCHEMA = {
    "type": ["array", "string", "null"],
    "description": "In a change to the house rules: the settings to replace whole, instead of merging into them.",
}


def get_schema_path(kind: str) -> str:
    """Return the path in the site of the schema for files of `kind`."""
    return f"schemas/{kind}.schema.json"


def format_schema_comment(kind: SchemaKind, site_url: str | None) -> str:
    """Return the YAML comment that links a file of `kind` to its schema: under `site_url`, or else in the locally built
    site.
    """
    base_url = site_url or f"{'../' * _DIRECTORY_DEPTHS[kind]}site/"
    return f"# yaml-language-server: $schema={base_url}{get_schema_path(kind)}\n"


def build_schemas(rules: RuleSet[Any, Any]) -> dict[str, dict[str, Any]]:
    """Return the schemas for `rules`, keyed by path in the site."""
    models = {"campaign": rules.campaign_form, "orders": rules.orders_form, "results": rules.results_form}
    return {
        get_schema_path(kind): {"$schema": _LenientSchemaGenerator.schema_dialect}
        | model.model_json_schema(schema_generator=_LenientSchemaGenerator)
        | {"title": f"Fasti {kind} file for {rules.title}", "type": ["object", "null"]}
        for kind, model in models.items()
    }


class _LenientSchemaGenerator(GenerateJsonSchema):
    """A generator that also accepts the types a text editor infers for valid input. For example, an editor reads
    `title: 1066` as a number.
    """

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        model, json_schema = schema["cls"], super().model_schema(schema)
        for key, field in model.model_fields.items():
            if description := get_field_description(model, key):
                json_schema["properties"][field.alias or key]["description"] = description
        if issubclass(model, HouseRules):
            json_schema["properties"].setdefault(REPLACE_KEY, _REPLACE_SCHEMA)
        return json_schema

    def str_schema(self, schema: core_schema.StringSchema) -> JsonSchemaValue:
        return super().str_schema(schema) | {"type": ["string", "number", "boolean"]}

    def bool_schema(self, schema: core_schema.BoolSchema) -> JsonSchemaValue:
        return {"enum": [True, False, "yes", "no"]}

    def list_schema(self, schema: core_schema.ListSchema) -> JsonSchemaValue:
        array_schema = super().list_schema(schema)
        return array_schema if "$ref" in array_schema.get("items", {}) else array_schema | {"type": ["array", "string"]}

    def dict_schema(self, schema: core_schema.DictSchema) -> JsonSchemaValue:
        object_schema = super().dict_schema(schema)
        object_schema.pop("propertyNames", None)
        if isinstance(value_schema := object_schema.get("additionalProperties"), dict):
            object_schema["additionalProperties"] = {"anyOf": [value_schema, _NULL_SCHEMA]}
        return object_schema

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        """Return the JSON Schema for `schema`, a field with a default, extended to accept null."""
        inner_schema = super().default_schema(schema)
        default = {"default": inner_schema.pop("default")} if "default" in inner_schema else {}
        return (
            inner_schema if _NULL_SCHEMA in inner_schema.get("anyOf", ()) else {"anyOf": [inner_schema, _NULL_SCHEMA]}
        ) | default

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False
