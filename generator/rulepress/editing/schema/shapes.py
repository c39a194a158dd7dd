"""Prints the written shapes as JSON Schema.

Pydantic's own schema knows nothing of short forms, or of the shapes that are read one by one.
An editor's parser also types `010` and `No` by their look, so any scalar must do for any other.
"""

from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin

from ...frontend.source import shapes
from ...frontend.source.validation import Shape
from ...language import types
from ...model.plurals import CATEGORIES
from .descriptions import description_of

Schema = dict[str, Any]

_SCALAR = ["string", "number", "boolean", "null"]
_TEXTS = {"title", "text", "description", "unit", "footnote", "license", "credit"}
_FLAGS = {
    "hidden",
    "signed",
    "draft_only",
    "fractions",
    "average",
    "chances",
    "autolink",
    "each_column",
    "deck",
}
_OFFERED = {
    "type": [*types.BY_WORD, "optional text", "list of text"],
    "repeats": ["reroll", "keep", "ignore"],
    "markdown": ["mkdocs", "commonmark"],
    "decimal": [",", "."],
    "encoding": ["windows-1252", "windows-1250", "windows-1251", "gbk", "shift-jis"],
}


def schema_of(shape: type[Shape]) -> Schema:
    """Return a shape's schema in draft 7, which editors support best."""
    draft = "http://json-schema.org/draft-07/schema#"
    return {"$schema": draft, "title": f"Rulepress: {shape.noun}", **_shape(shape)}


def _shape(shape: type[Shape]) -> Schema:
    fields = {field.alias or name: field for name, field in shape.model_fields.items()}
    properties = {
        key: {"description": description_of(shape, key), **_key(shape, key, field.annotation)}
        for key, field in fields.items()
    }
    schema: Schema = {
        # `properties` and `required` bind only a set of keys, so a short form passes them.
        "type": ["object", "array", *_SCALAR] if shape.short_form else ["object", "null"],
        "properties": properties,
        "patternProperties": {"^<<$": {}},  # YAML's merge key
        "additionalProperties": False,
    }
    if required := [key for key, field in fields.items() if field.is_required()]:
        schema["required"] = required
    if shape.short_form:
        schema["description"] = f"A lone value stands for `{shape.short_form}`."
        schema |= {"examples": _OFFERED[shape.short_form]} if shape.short_form in _OFFERED else {}
    return schema


def _key(shape: type[Shape], key: str, annotation: Any) -> Schema:
    if shape is shapes.DataFileShape and key in shapes.SECTIONS:
        return _by_name(_shape(shapes.SECTIONS[key]))
    if shape is shapes.DataFileShape and key == "patterns":
        return _by_name(_shape(shapes.PatternShape))
    if shape is shapes.DataFileShape and key == "units":
        worth = {"description": "How many of the smallest unit it is worth.", "type": _SCALAR}
        return _by_name(_by_name(worth))
    if shape is shapes.RuleShape and key == "examples":
        return _list_of(_shape(shapes.ExampleShape))
    if shape is shapes.RuleShape and key == "chart":
        return {**_shape(shapes.ChartShape), "items": _shape(shapes.ChartShape)}
    if shape is shapes.RuleShape and key == "requires":
        return {**_shape(shapes.RequirementShape), "items": _shape(shapes.RequirementShape)}
    if key == "plural":
        forms = {
            category: {"description": f"The form for CLDR's `{category}`.", "type": _SCALAR}
            for category in CATEGORIES
        }
        return {"type": ["object", *_SCALAR], "properties": forms, "additionalProperties": False}
    if key in _TEXTS:
        return {"type": _SCALAR}
    if key in _FLAGS:
        return {"type": ["boolean", "string", "null"]}
    return {"examples": _OFFERED[key]} if key in _OFFERED else _annotated(annotation)


def _annotated(annotation: Any) -> Schema:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is dict:
        return _by_name(_annotated(arguments[1]))
    if origin is list:
        return _list_of(_annotated(arguments[0]))
    if origin in (Union, UnionType) and arguments[1:] == (NoneType,):
        return _annotated(arguments[0])
    is_shape = isinstance(annotation, type) and issubclass(annotation, Shape)
    return _shape(annotation) if is_shape else {}


def _by_name(each: Schema) -> Schema:
    return {"type": ["object", "null"], "additionalProperties": each}


def _list_of(each: Schema) -> Schema:
    return {"type": ["array", "null"], "items": each}
