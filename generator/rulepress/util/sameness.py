"""Tells whether one value could stand for another, which asks more than that they are equal."""

from collections.abc import Callable, Iterable
from functools import cache, cached_property
from operator import attrgetter, is_
from typing import Any

from ..diagnostics import Span, Text


def same(one: Any, other: Any) -> bool:
    """Return whether both have the same types, order and places, however deep.

    `==` would take `1` for `True`, and a text for the same words in another place. An object
    that is equal only to itself, such as a file that was read, is the same only as itself.
    """
    if one is other:
        return True
    if (kind := type(one)) is not type(other):
        return False
    if kind is tuple:  # as most inputs are
        return len(one) == len(other) and _all_same(one, other)
    if kind in (str, int, Span):
        return bool(one == other)
    if isinstance(one, Text):
        return one == other and same(_place_of(one), _place_of(other))
    if isinstance(one, tuple | list | dict):
        if len(one) != len(other) or getattr(one, "span", None) != getattr(other, "span", None):
            return False
        if isinstance(one, dict):
            one, other = [*one, *one.values()], [*other, *other.values()]
        return _all_same(one, other)
    if (dataclass := getattr(kind, "__dataclass_params__", None)) and dataclass.eq:
        fields = _fields_of(one.__class__)
        return _all_same(fields(one), fields(other))
    return bool(one == other)


def _all_same(ones: Iterable[object], others: Iterable[object]) -> bool:
    return all(map(is_, ones, others)) or all(map(same, ones, others))


@cache
def _fields_of(kind: Any) -> Callable[[object], tuple[object, ...]]:
    return attrgetter("__class__", "__class__", *kind.__dataclass_fields__)  # always a tuple


def _place_of(text: Text) -> dict[str, object]:
    """Return all that a text knows besides its words, less what it has worked out from that."""
    known = vars(text).items()
    return {n: v for n, v in known if not isinstance(getattr(type(text), n, None), cached_property)}
