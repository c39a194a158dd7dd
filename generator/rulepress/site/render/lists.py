"""What a page's scripts need in order to filter and sort a table. assets/reader/lists/ reads it."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Literal

from markupsafe import Markup

from ...language import types
from ...model import Column, Row, Table, Value, ValueFormat, items_in
from ...model.definitions import by_former_name
from ...model.labels import Labels
from ...runtime import text
from .formats import Json, worths_of
from .sorting import sort_number

_FEWEST_KEY_COLUMNS = 3
_LONGEST_KEY_CELL = 40  # letters

# Returns one value, or one item of a list, as the page shows it.
ShowValue = Callable[[Value, ValueFormat], Markup]


def list_data(
    table: Table, rows: Sequence[Row], is_long: bool, labels: Labels, show: ShowValue
) -> Json:
    """Return the values of the columns that these rows are filtered, summed up or sorted by."""
    shown = {column.name: column for column in table.shown_columns}
    keys = [column.name for column in key_columns(table)] if table.has_entries else []
    # A grid is sorted by its cells, which cards do not have.
    has_figures = table.layout == "cards" and not (is_long and table.has_entries)
    figures = [name for name in shown if has_figures and _kind_of(shown[name]) == "numbers"]
    columns = [
        {
            "name": name,
            "title": shown[name].with_group(labels.title(name, shown[name].title)),
            "kind": _kind_of(shown[name]),
            "filter": _filter_of(shown[name]) if name in table.filters else "",
            "isKey": name in keys,
            "unit": shown[name].format.plural or shown[name].format.unit,
            **worths_of(shown[name].format),
            **_values_of(table, shown[name], rows, show),
        }
        for name in dict.fromkeys([*table.filters, *keys, *figures])
    ]
    first, former = table.columns[0], by_former_name(shown.values())
    names = {"name": first.name, "title": labels.title(first.name, first.title)}
    return {
        "id": table.id,
        "isLong": is_long,
        "hasEntries": table.has_entries,
        "names": None if table.by_range or first.hidden else names,
        "columns": columns,
    } | ({"formerly": former} if former else {})


def is_numeric(column: Column) -> bool:
    """Return whether each of its cells is one number, or is empty."""
    return types.is_numeric(types.required(column.type))


def key_columns(table: Table) -> list[Column]:
    """Return the few columns that sum a row up: its filters, and then the first short ones."""
    by_name = {column.name: column for column in table.shown_columns}
    name = next(iter(by_name), "")
    keys = [by_name[each] for each in table.filters if each != name]
    for column in by_name.values():
        is_free = column.name not in (name, table.body, *table.filters)
        if len(keys) < _FEWEST_KEY_COLUMNS and is_free and _is_short(table, column):
            keys.append(column)
    return keys


def _is_short(table: Table, column: Column) -> bool:
    if isinstance(types.required(column.type), types.ListType):
        return False
    at = table.places[column.name]
    cells = (row.cells[at] for row in table.rows)
    return all(len(cell) <= _LONGEST_KEY_CELL for cell in cells if isinstance(cell, str))


def _kind_of(column: Column) -> Literal["words", "numbers", "flags"]:
    type = types.innermost(column.type)
    if type == types.BOOL:
        return "flags"
    return "numbers" if types.is_numeric(type) or type == types.DICE else "words"


def _filter_of(column: Column) -> Literal["choices", "range"]:
    return "range" if is_numeric(column) else "choices"


def _values_of(table: Table, column: Column, rows: Sequence[Row], show: ShowValue) -> Json:
    """Return the column's different values, and for each row the places of its own among them."""
    at = table.places[column.name]
    items = [[each for each in items_in(row.cells[at]) if each not in (None, "")] for row in rows]
    places: dict[str, int] = {}  # by spelling, since two records may print alike
    place_of: dict[Value, int] = {}
    labels: list[str] = []
    numbers: list[float | None] = []
    for value in dict.fromkeys(item for each in items for item in each):
        label = show(value, column.format).striptags()
        spelling = _spelled(value, column.format) if isinstance(value, int | Fraction) else label
        if spelling not in places:
            places[spelling] = len(places)
            labels.append(label)
            numbers.append(sort_number(value, column.type))
        place_of[value] = places[spelling]
    cells = [[*dict.fromkeys(place_of[item] for item in each)] for each in items]
    return {
        "values": [*places],
        "labels": labels,
        "numbers": numbers,
        "cells": [each[0] if len(each) == 1 else each for each in cells],
    }


def _spelled(value: int | Fraction, format: ValueFormat) -> str:
    """Return a number or a flag for the address: `1/4` where the page prints that, or `0.25`."""
    return str(value) if isinstance(value, Fraction) and format.style == "fraction" else text(value)
