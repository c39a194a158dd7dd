"""Defines the table for a list of JSON objects: its key or its ranges, its layout and filters."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

from ....model.display import folded
from ...names import claim
from ...tables.columns import is_empty
from ...tables.notation import extent, fitting_dice, names_dice, ranges_in
from ..losses import Loss
from .columns import NAMES, JsonColumn, TypeInference, declared, rows_of
from .files import Json

_RENAMED = Loss(
    "each row needs a name of its own, so one was made up where `{}` is repeated or missing",
    "rename it in the book",
)
_WIDEST_GRID = 8
_LONGEST_CELL = 160
_FEWEST_TO_FILTER = 8
_MOST_CHOICES = 30
_BEST_CHOICES = 12
_MOST_FILTERS = 6


def table_of(
    objects: list[dict[str, Json]], title: str, inference: TypeInference
) -> dict[str, object]:
    if rolled := _roll(objects):
        dice, ranges, objects = rolled
        columns = inference.columns(objects, [title])
        rows = dict(zip(ranges, rows_of(columns), strict=True))
        return {"title": title, "roll": dice, "columns": declared(columns), "rows": rows}
    columns = _with_key_first(inference.columns(objects, [title]), len(objects), inference)
    table: dict[str, object] = {"title": title, "columns": declared(columns)}
    if len(columns) > _WIDEST_GRID or any(map(_needs_room, columns.values())):
        table["layout"] = "cards"
    choices = {id: _count_choices(column) for id, column in list(columns.items())[1:]}
    # A dozen choices narrow a list down well, and are still quick to look through.
    best = sorted(filter(choices.get, choices), key=lambda id: abs(choices[id] - _BEST_CHOICES))
    if best:
        table["filters"] = [id for id in columns if id in best[:_MOST_FILTERS]]
    return table | {"rows": rows_of(columns)}


def _roll(objects: list[dict[str, Json]]) -> tuple[str, list[str], list[dict[str, Json]]] | None:
    """Return the dice, the ranges and the rest of each object, if ranges cover some dice."""
    lone = [[key] for key in objects[0] if key.lower() in ("roll", "range") or names_dice(key)]
    for keys in [*lone, ["min", "max"]]:
        ends = ([each.get(key) for key in keys] for each in objects)
        ends = (own[0] if isinstance(own[0], list) else own for own in ends)
        ranges = ["-".join(dict.fromkeys(map(str, own))) for own in ends]
        spans = sorted((s.low or 0, s.high or 0) for each in ranges for s in ranges_in(each))
        follow = all(a[1] + 1 == b[0] for a, b in pairwise(spans))
        dice = fitting_dice(ranges) if all(map(ranges_in, ranges)) and follow else None
        rest = [{key: v for key, v in each.items() if key not in keys} for each in objects]
        is_stated = not names_dice(keys[0]) or keys[0].lower().removeprefix("1") == dice
        if dice and is_stated and objects[1:] and extent(ranges)[1] <= 1000 and _have_words(rest):
            return dice, ranges, rest
    return None


def _have_words(objects: list[dict[str, Json]]) -> bool:
    return all(any(v and k[:1].isalpha() for k, v in each.items()) for each in objects)


def _with_key_first(
    columns: dict[str, JsonColumn], count: int, inference: TypeInference
) -> dict[str, JsonColumn]:
    """Return the columns behind one that tells the rows apart, which is added if none does."""
    columns = dict(sorted(columns.items(), key=lambda pair: _holds_prose(pair[1])))
    short = {id: each for id, each in columns.items() if not (_needs_room(each) or each.is_hidden)}
    named = (id for id in NAMES if id in short and short[id].type in ("text", "optional text"))
    unique = (id for id in ["key", "id", *short] if id in short and _is_unique(short[id]))
    if key := next(named, None) or next(unique, None):
        first = _made_unique(columns.pop(key), inference)
        return {key: first} | columns
    id = claim("row", dict.fromkeys(columns, 1), str, "_")
    return {id: JsonColumn("Row", "int", [str(n + 1) for n in range(count)])} | columns


def _is_unique(column: JsonColumn) -> bool:
    names = {folded(str(cell)) for cell in column.cells if _is_name(cell)}
    return column.type in ("text", "int") and len(names) == len(column.cells)


def _is_name(cell: object) -> bool:
    return bool(cell) and not is_empty(str(cell)) and "<!--" not in str(cell)


def _made_unique(column: JsonColumn, inference: TypeInference) -> JsonColumn:
    if column.type == "int":
        return column
    taken: dict[str, int] = {}
    cells: list[object] = []
    for cell in column.cells:
        cells.append(claim(str(cell) if _is_name(cell) else "Unnamed", taken, str, " "))
        if cells[-1] != cell:
            inference.lose(_RENAMED, str(cell or column.title))
    return replace(column, type="text", cells=cells)


def _needs_room(column: JsonColumn) -> bool:
    return column.fields > 1 or _holds_prose(column)


def _holds_prose(column: JsonColumn) -> bool:
    texts = (cell for cell in column.cells if isinstance(cell, str))
    return any(len(text) > _LONGEST_CELL or "\n" in text for text in texts)


def _count_choices(column: JsonColumn) -> int:
    """Return how many short values a column's rows share, or 0 if it would make a poor filter."""
    lists = (cell if isinstance(cell, list) else [cell] for cell in column.cells if cell)
    items = (item for own in lists for item in own)
    counts = Counter(str(next(iter(i.values()), "") if isinstance(i, dict) else i) for i in items)
    is_plain = column.type.rpartition(" ")[2] in ("text", "int", "number", "bool")
    is_fit = (is_plain or column.fields == 1) and not column.is_hidden
    are_shared = 1 < len(counts) <= min(_MOST_CHOICES, counts.total() / 2)
    are_words = all(re.fullmatch(r"[^\[<*\n]{1,30}", value) for value in counts)
    is_long = len(column.cells) >= _FEWEST_TO_FILTER
    return len(counts) if is_fit and is_long and are_shared and are_words else 0
