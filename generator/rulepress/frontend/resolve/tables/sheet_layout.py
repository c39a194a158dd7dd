"""Finds what stands where in a sheet: its header, its ranges and the table's columns."""

import re
from dataclasses import dataclass
from itertools import product

from ....diagnostics import Code, Refusal, did_you_mean
from ....model import Column
from ....model.display import folded
from ....runtime.ranges import read_key
from ...source.nodes import Cell
from ...source.shapes import TableShape
from ...source.sheets.grids import RANGE_HEADINGS, Grid, band_heading, column_letters
from .columns import Columns
from .written_rows import looks_like_range

_HEADER_WITHIN = 30
_ABOVE_RANGES = re.compile(rf"(?i)\d*d[\d%]+|{'|'.join(RANGE_HEADINGS)}")
# Above a column that belongs with the ranges, such as their upper ends or another die's.
_ABOUT_THE_ROLL = re.compile(r"(?i)(?:max(?:imum)?|to|high|chance|odds|probability|\d*d[\d%]+)?")


@dataclass(frozen=True)
class SheetLayout:
    """Where a sheet holds a table's cells. Columns are counted from 0."""

    header: list[Cell]  # empty if the sheet has none
    body: Grid
    width: int
    places: dict[str, int]  # by the name of a column whose cells are read
    computed: dict[str, int]  # by the name of a column that has a `formula`
    range_at: int | None

    def heading(self, at: int) -> str:
        return _heading(self.header, at)

    def name_of(self, at: int) -> str:
        return self.heading(at) or column_letters(at)

    def cells(self, at: int) -> list[Cell]:
        return [row[at] for row in self.body if at < len(row)]

    def filled(self, at: int) -> list[Cell]:
        return _filled(self.body, at)


def find_layout(grid: Grid, shape: TableShape, columns: Columns, unused: set[str]) -> SheetLayout:
    """Return the layout of a table with one axis. `unused` holds folded headings to pass over."""
    written = {column.name: column for column in columns.written}
    rows = range(min(len(grid), _HEADER_WITHIN))
    at = max(rows, key=lambda at: len(_places_in(grid[at], written, unused)))
    header, body = grid[at], grid[at + 1 :]
    places = _places_in(header, written, unused)
    if not shape.columns and not places:
        return _lone_result(grid, columns.first.name, unused)
    _refuse_ambiguous(header, places, columns, unused)
    _refuse_missing(header, places, columns)
    taken = {*places.values(), *(at for at, cell in enumerate(header) if cell in columns.all)}
    needs_heading = shape.roll is None and bool(shape.columns)
    range_at = _range_column(header, body, taken | _listed(header, unused), needs_heading)
    read, found = {range_at, *places.values()}, _places_in(header, columns.all, unused)
    computed = {name: at for name, at in found.items() if name not in written and at not in read}
    width = max(len(header), 1 + (range_at or 0))
    return SheetLayout(header, body, width, places, computed, range_at)


def band_layout(grid: Grid, band: str, columns: Columns) -> SheetLayout:
    """Return the layout of one band: the ranges come first, and the bands lie side by side."""
    wanted = {name: band_heading(name, band) for name in columns.all}
    first = wanted[columns.first.name]
    at = next((at for at, row in enumerate(grid[:_HEADER_WITHIN]) if first in row), 0)
    header, headings = grid[at], list(map(str, grid[at]))
    for column in columns.written:
        if wanted[column.name] not in headings:
            message = f"the sheet has no column headed `{wanted[column.name]}`"
            hint = "after the ranges, head each column with its name and its band"
            raise Refusal.of(Code.MISSING_KEY, header[0].span, message, hint)
    places = {name: headings.index(each) for name, each in wanted.items() if each in headings}
    computed = {name: places.pop(name) for name in columns.formula_spans if name in places}
    return SheetLayout(header, grid[at + 1 :], len(header), places, computed, 0)


def bare(heading: str) -> str:
    """Return the folded heading, without the note of `Cost (gp)`."""
    return folded(re.sub(r"\(.*\)\s*$", "", heading))


def is_among(heading: str, names: set[str]) -> bool:
    """Return whether the folded `names` hold the heading, with or without its note."""
    return folded(heading) in names or bare(heading) in names


def _places_in(row: list[Cell], columns: dict[str, Column], unused: set[str]) -> dict[str, int]:
    """Return the place of each column that `row` would head. A former name is the last resort."""
    headings: list[str | None] = [folded(cell) for cell in row]
    without_notes = [None if folded(cell) in unused else bare(cell) for cell in row]
    places: dict[str, int] = {}
    for is_former, among in product((True, False), (without_notes, headings)):
        for name, column in columns.items():
            wanted = set(map(folded, column.formerly if is_former else (name, column.title)))
            wanted -= unused if is_former else set()
            found = [at for at, heading in enumerate(among) if heading in wanted]
            places |= {name: found[0]} if found else {}
    # Its very name settles it, where two columns differ only in case or punctuation.
    return places | {str(cell): at for at, cell in reversed([*enumerate(row)]) if cell in columns}


def _lone_result(grid: Grid, name: str, unused: set[str]) -> SheetLayout:
    """Return the layout of a table without `columns`, whose result follows its ranges."""
    widest = max(sum(map(bool, row)) for row in grid)
    filled = ([cell for cell in row if cell] for row in grid)
    at, first = next(
        (at, cells[0])
        for at, cells in enumerate(filled)
        if len(cells) == widest or (cells[1:] and read_key(cells[0]))
    )
    start = at + (widest == 1 or not looks_like_range(first))
    header, body = grid[start - 1] if start else [], grid[start:]
    used = {at for row in grid for at, cell in enumerate(row) if cell}
    listed = _listed(header, unused)
    last = max(used - listed or used)
    range_at = _range_column(header, body, listed | {last}, needs_heading=False)
    others = used - listed - {last}
    if range_at is None and others and _ABOVE_RANGES.fullmatch(_heading(header, last)):
        range_at, last = last, min(others)  # the ranges come after the results
    following = range(last if range_at is None else range_at + 1, last)
    results = (at for at in following if at not in listed and _holds_results(header, body, at))
    width = max(len(header), 1 + max(used))
    return SheetLayout(header, body, width, {name: next(results, last)}, {}, range_at)


def _holds_results(header: list[Cell], body: Grid, at: int) -> bool:
    cells, heading = _filled(body, at), _heading(header, at)
    has_words = any(character.isalpha() for cell in cells for character in cell)
    return has_words or not (_ABOUT_THE_ROLL.fullmatch(heading) or all("%" in c for c in cells))


def _range_column(
    header: list[Cell], body: Grid, taken: set[int], needs_heading: bool
) -> int | None:
    """Return the first column that is not `taken` and holds the rows' ranges, if any does."""
    for at in range(max(map(len, body), default=0)):
        if at in taken or not (cells := _filled(body, at)):
            continue
        is_headed = folded(_heading(header, at)) in map(folded, RANGE_HEADINGS)
        if needs_heading:
            is_range = is_headed
        else:
            ranges = sum(map(looks_like_range, cells))
            is_range = 2 * ranges >= len(cells) or (is_headed and any(map(read_key, cells)))
        if is_range:
            return at
    return None


def _heading(header: list[Cell], at: int) -> str:
    return str(header[at]) if at < len(header) else ""


def _filled(body: Grid, at: int) -> list[Cell]:
    return [row[at] for row in body if at < len(row) and row[at]]


def _listed(header: list[Cell], unused: set[str]) -> set[int]:
    return {at for at, cell in enumerate(header) if is_among(cell, unused)}


def _refuse_missing(header: list[Cell], places: dict[str, int], columns: Columns) -> None:
    for column in columns.written:
        if column.name not in places and column.name not in columns.defaults:
            free = [cell for at, cell in enumerate(header) if cell and at not in places.values()]
            message = f"the sheet has no column headed `{column.name}`"
            hint = did_you_mean(column.name, free, "its other headers are {}")
            if not places:
                hint += "; if the table is on another sheet, name that as `sheet`"
            raise Refusal.of(Code.MISSING_KEY, header[0].span, message, hint)


def _refuse_ambiguous(
    header: list[Cell], places: dict[str, int], columns: Columns, unused: set[str]
) -> None:
    """Refuse a header in which `cost` could be either of `Cost (gp)` and `Cost (sp)`."""
    for name, at in places.items():
        is_exact = folded(header[at]) in (folded(name), folded(columns.all[name].title))
        for index, other in enumerate(header):
            is_rival = not is_exact and folded(other) not in unused
            is_alike = other == header[at] or (is_rival and bare(other) == bare(header[at]))
            if is_alike and index not in places.values():
                message = f"{other.place}: both `{header[at]}` and `{other}` could be `{name}`"
                hint = "rename one, or give the column the `title` of the one that is meant"
                raise Refusal.of(Code.REPEATED_KEY, other.span, message, hint)
