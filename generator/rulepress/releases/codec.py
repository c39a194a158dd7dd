"""A Book as JSON values and back, by the fields and annotations of its dataclasses."""

import json
from collections.abc import Mapping
from dataclasses import MISSING, Field, fields, is_dataclass
from fractions import Fraction
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from .. import model
from ..language import tree, types
from ..runtime import Dice, dice
from .tidying import may_be_untidy, tidied, without_raw_markdown

_TAG = "$"

# Every class that a release may hold, by the tag under which it is stored.
_CLASSES: dict[str, type] = {
    each.__name__: each
    for module in (types, tree, model)
    for each in vars(module).values()
    if isinstance(each, type) and is_dataclass(each) and each.__module__.startswith(module.__name__)
}


def encode(value: object) -> object:
    """Fields at their default are left out, so a new field with a default needs no migration."""
    if value is None or isinstance(value, bool | int | str):
        return value
    if isinstance(value, tuple):
        return [encode(item) for item in value]
    if isinstance(value, Mapping):  # as pairs, since order counts and a key may be the tag
        return [[key, encode(item)] for key, item in value.items()]
    if isinstance(value, Fraction | Dice):
        return {_TAG: "Fraction" if isinstance(value, Fraction) else "Dice", "text": str(value)}
    kind: type = type(value)
    stored = {_TAG: kind.__name__}
    given = ((name, getattr(value, name), default) for name, default in _defaults(kind).items())
    return stored | {name: encode(item) for name, item, default in given if item != default}


def decode(data: Any, wanted: Any, **unstored: object) -> Any:
    """Return the `wanted` that the data stands for, or raise ValueError. A book is made tidy."""
    origin, arguments = get_origin(wanted), get_args(wanted)
    if origin in (Union, UnionType):
        return decode(data, next((each for each in arguments if _may_be(data, each)), NoneType))
    if not _may_be(data, wanted):
        raise ValueError(f"{str(data)[:80]} is out of place")
    if origin is tuple:
        return tuple(decode(item, _resolved(arguments[0])) for item in data)
    if origin is Mapping:
        return {decode(key, arguments[0]): decode(item, arguments[1]) for key, item in data}
    if not isinstance(data, dict):
        return data
    if data[_TAG] in ("Fraction", "Dice"):
        return _fraction(data["text"]) if data[_TAG] == "Fraction" else dice(data["text"])
    made = _CLASSES[data[_TAG]]
    hints = _hints(made)
    value = made(
        **{name: decode(item, hints[name]) for name, item in data.items() if name != _TAG},
        **unstored,
    )
    if made is not model.Book:
        return value
    is_untidy = may_be_untidy(json.dumps(data, ensure_ascii=False))
    return without_raw_markdown(tidied(value) if is_untidy else value)


def _fraction(text: str) -> Fraction:
    """`Fraction(text)` would also work out `1e999999999`."""
    top, _, bottom = text.partition("/")
    return Fraction(int(top), int(bottom or 1))


def _may_be(data: object, wanted: Any) -> bool:
    origin = get_origin(wanted)
    if origin is Literal:
        return data in get_args(wanted)
    if origin is not None:
        return isinstance(data, list)
    if isinstance(data, dict):
        tag = data.get(_TAG)
        if tag in ("Fraction", "Dice"):
            return issubclass(wanted, Fraction if tag == "Fraction" else Dice)
        return tag in _CLASSES and issubclass(_CLASSES[tag], wanted)
    return type(data) is wanted


def _resolved(wanted: Any) -> Any:
    """The items of a list value are values again, which annotations leave as a bare name."""
    return (
        wanted if isinstance(wanted, type) or get_origin(wanted) else _hints(model.Shown)["value"]
    )


@cache
def _hints(kind: type) -> dict[str, Any]:
    return get_type_hints(kind)


@cache
def _defaults(kind: type) -> dict[str, object]:
    def default(field: Field[object]) -> object:
        return field.default if field.default_factory is MISSING else field.default_factory()

    return {field.name: default(field) for field in fields(kind) if field.compare}
