"""The base model and field types for users' files, and functions that validate documents against them."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cache, partial
from typing import Annotated, Any, Self, TypeVar, cast, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    TypeAdapter,
    ValidationError,
    ValidationInfo,
    model_validator,
)
from pydantic_core import PydanticCustomError

from engine.kernel.documents import Document
from engine.kernel.name_registry import Immutable, NameRegistry
from engine.kernel.problems import IllegalAnswerError, KeyPath, Problem, Refused
from engine.kernel.text import slugify
from engine.kernel.validation_messages import MAX_VALIDATION_MESSAGES, UnknownKey, translate_validation_error

T = TypeVar("T")


class FileModel(Immutable, BaseModel):
    """A mapping in a user's file. An empty value is treated as absent.

    A field's docstring is its help text in the JSON Schema, in the comments that `init` writes, and on the rules page.
    Avoid unions, whose errors cannot be translated into plain messages. Validators raise `ValueError("A complete
    sentence.")`.
    """

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True, use_attribute_docstrings=True)

    @model_validator(mode="before")
    @classmethod
    def _normalize_input(cls, data: Any) -> Any:
        """Return `data` with its keys mapped to field names, empty values dropped, and the values of unknown keys
        wrapped in `UnknownKey`.

        None and `[]` become `{}`. Any other value that is not a dict is returned unchanged.
        """
        if not isinstance(data, dict):
            return {} if data in (None, []) else data
        if all(data.values()) and _get_slug_field_names(cls).issuperset(data):
            return data
        field_names, fields = _get_field_names_by_slug(cls), {}
        for key, value in data.items():
            if not (field_name := field_names.get(key) or field_names.get(slugify(key))):
                fields[key] = UnknownKey(tuple(field_names.values()), value)
            elif value or (value is not None and (value not in ([], {}) or not _is_empty_by_default(cls, field_name))):
                fields[field_name] = value
        return fields

    def merge_changes(self, changes: Self) -> Self:
        """Return a copy of this model with the fields that are set in `changes`, or this model if none is set.

        Nested models are merged recursively, dicts are merged by key, and other values are replaced.
        """
        if not changes.model_fields_set:
            return self
        updates = {}
        for key in changes.model_fields_set:
            old_value, new_value = getattr(self, key), getattr(changes, key)
            updates[key] = (
                old_value.merge_changes(new_value)
                if isinstance(old_value, FileModel)
                else old_value | new_value
                if isinstance(old_value, dict)
                else new_value
            )
        return self.model_copy(update=updates)


def find_model_class(annotation: Any) -> type[FileModel] | None:
    """Return the first `FileModel` subclass in `annotation`, searching its type arguments recursively, or None."""
    if isinstance(annotation, type) and issubclass(annotation, FileModel):
        return annotation
    return next(filter(None, map(find_model_class, get_args(annotation))), None)


def get_field_description(model: type[BaseModel], field_name: str) -> str:
    """Return the docstring of `field_name` in `model` on one line, or "". A field redeclared without one inherits its
    base class's.
    """
    for base in model.__mro__:
        if issubclass(base, BaseModel) and (field := base.model_fields.get(field_name)) and field.description:
            return " ".join(field.description.split())
    return ""


@cache
def _get_field_names_by_slug(model: type[FileModel]) -> dict[str, str]:
    return {slugify(field.alias or name): field.alias or name for name, field in model.model_fields.items()}


@cache
def _get_slug_field_names(model: type[FileModel]) -> set[str]:
    """Return the field names of `model` that are already slugs, and so need no normalization."""
    return {key for key, name in _get_field_names_by_slug(model).items() if key == name}


def create_empty_list() -> list[Any]:
    """Return `[]`, as a `default_factory`. Given `list` itself, pydantic parses its signature for every field."""
    return []


def _is_empty_by_default(model: type[FileModel], key: str) -> bool:
    field = model.model_fields.get(key)
    return field is not None and (field.default_factory in (dict, list, create_empty_list) or field.default == ())


def _slugify_if_string(value: Any) -> Any:
    return slugify(value) if isinstance(value, str) else value


def _drop_none_values(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: item for key, item in value.items() if item is not None}
    return [item for item in value if item is not None] if isinstance(value, list) else value


def _coerce_to_list(value: Any) -> Any:
    return [part for part in value.split(",") if part.strip()] if isinstance(value, str) else _drop_none_values(value)


@dataclass(frozen=True)
class KnownIdValidator:
    """The validator that `known` creates. Front ends read its `kind` to offer the valid ids."""

    kind: str

    def __call__(self, id: str, info: ValidationInfo) -> str:
        if isinstance(names := info.context, NameRegistry) and id not in names.kinds.get(self.kind, ()):
            # Computing a suggestion is slow, so it is deferred until the error is displayed.
            format_error = partial(names.validate_reference, id, self.kind)
            raise PydanticCustomError("unknown-name", "unknown name", {"explain": format_error})
        return id


def known(kind: str) -> AfterValidator:
    """Return a validator that requires an id of `kind` in the campaign's `NameRegistry`: `Annotated[Id,
    known("region")]`.

    Any other id is reported under the rule `unknown-name`.
    """
    return AfterValidator(KnownIdValidator(kind))


CaseInsensitive = Annotated[T, BeforeValidator(_slugify_if_string)]
"""A keyword in any letter case: `CaseInsensitive[Season]`, `CaseInsensitive[Literal["land", "sea"]]`."""
Id = Annotated[str, AfterValidator(slugify)]
CommaList = Annotated[list[T], BeforeValidator(_coerce_to_list)]
"""A list that may also be written as a comma-separated string, without brackets."""
SkipEmpty = Annotated[T, BeforeValidator(_drop_none_values)]
"""A dict or list whose None values are dropped."""
PlayerId = Annotated[Id, known("player")]
SideId = Annotated[Id, known("side")]
PlaceId = Annotated[Id, known("place")]


def parse_model[F: FileModel](document: Document, model: type[F], names: NameRegistry | None = None) -> F:
    """Validate `document` against `model`, with `names` as the validation context, and return the instance.

    Raise `Refused` if it is invalid.
    """
    if document.problems:
        raise Refused(document.problems)
    try:
        return model.model_validate(document.data, context=names)
    except ValidationError as error:
        raise Refused(problem for _, problem in _convert_to_problems(document, error)) from None


def parse_document_leniently[F: FileModel](
    document: Document, model: type[F], names: NameRegistry
) -> tuple[F, Document, list[Problem]]:
    """Validate `document` against `model`, with `names` as the validation context, and drop the invalid entries so that
    the rules can still check the others.

    Return the instance, the document without those entries, and the problems. All data is dropped once there are
    `MAX_VALIDATION_MESSAGES` problems, so every field of `model` must be optional.
    """
    problems = list(document.problems)
    while True:
        try:
            return model.model_validate(document.data, context=names), document, problems
        except ValidationError as error:
            new_problems = _convert_to_problems(document, error)
        problems += [problem for _, problem in new_problems]
        pruned_document = document.remove_key_paths({_get_entry_path(key_path) for key_path, _ in new_problems})
        document = (
            pruned_document
            if pruned_document.data != document.data and len(problems) < MAX_VALIDATION_MESSAGES
            else document.remove_key_paths({()})
        )


def parse_answer_as[T](answer_type: type[T], answer: Any, example: str, names: NameRegistry | None = None) -> T:
    """Return `answer` converted to `answer_type`, with `names` as the validation context.

    Raise `IllegalAnswerError` on failure, with `example` added to the message.
    """
    try:
        value: T = _get_type_validator(cast(Hashable, answer_type))(answer, context=names)
    except ValidationError as error:
        raise IllegalAnswerError(f"{translate_validation_error(error)[0].message} {example}") from None
    return value


@cache
def _get_type_validator(value_type: Any) -> Callable[..., Any]:
    return TypeAdapter(value_type).validate_python


def _convert_to_problems(document: Document, error: ValidationError) -> list[tuple[KeyPath, Problem]]:
    return [
        (
            message.key_path,
            document.create_problem(message.key_path, message.rule, message.message, at_key=message.at_key),
        )
        for message in translate_validation_error(error)
    ]


def _get_entry_path(key_path: KeyPath) -> KeyPath:
    """Return the path to drop for an error at `key_path`: one list item, or else the whole top-level key."""
    return key_path[:2] if len(key_path) > 1 and isinstance(key_path[1], int) else key_path[:1]
