"""Where the parts of a book hold the ids of its definitions."""

from collections.abc import Iterator
from functools import cache

from ..language import tree, types
from ..language.denominations import Denominations
from .book import parts_of
from .definitions import BaseDefinition
from .prose import Card, Embed
from .tables import Table
from .values import InlineValue, RowRef

_ID_FIELDS: dict[type, tuple[str, ...]] = {
    BaseDefinition: ("id", "formerly"),
    Table: ("derived_from",),
    Denominations: ("id",),
    Embed: ("ids",),
    InlineValue: ("uses",),
    **dict.fromkeys([tree.ConstantValue, tree.Call, types.RecordType], ("id",)),
    **dict.fromkeys([tree.AllRows, tree.Lookup, types.RowType, RowRef, Card], ("table",)),
}


@cache
def id_fields(kind: type) -> tuple[str, ...]:
    """Return the names of a class's fields that hold an id, or several."""
    return tuple(name for base in kind.__mro__ for name in _ID_FIELDS.get(base, ()))


def ids_in(root: object) -> Iterator[str]:
    """Yield each id within any part of a book. A definition's own is among them."""
    for part in parts_of(root):
        kind: type = type(part)
        for name in id_fields(kind):
            yield from map(str, parts_of(getattr(part, name)))
