"""Finds a table's rows in a spreadsheet: its header, its ranges and its decimal mark."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ...book import Column
from ...diagnostics import Code, Refusal, did_you_mean
from ...display import folded
from ...formula import types
from ...runtime.ranges import read_key
from ...source import nodes
from ...source.encodings import check_encoding
from ...source.nodes import Cell, Faulty, Node, Scalar
from ...source.shapes import TableShape
from ...source.spreadsheets import RANGE_HEADINGS, Grid, band_heading, padded, read_grid
from ..context import Context
from ..numbers import decimal_mark
from .columns import Columns
from .dice import bands_of
from .written_rows import WrittenRow, looks_like_range

_HEADER_WITHIN = 30


def sheet_rows(
    context: Context, shape: TableShape, folder: Path, columns: Columns
) -> list[WrittenRow]:
    assert shape.source is not None
    name = nodes.words(shape.source)
    path = context.file(name, folder)
    context.registry.files_read.add(path)
    sheet = None if shape.sheet is None else nodes.words(shape.sheet)
    sources = context.registry.book.sources
    grid = read_grid(sources, path, name.span, sheet, encoding_of(shape), context.report)
    if not grid:
        raise Refusal.of(Code.BAD_VALUE, name.span, f"`{name}` has no rows", "fill in the sheet")
    if shape.across:
        return _banded_rows(context, shape, grid, columns)
    header_at, places = _header(grid, columns, bool(shape.columns))
    body = grid[header_at + 1 :]
    header = grid[header_at] if header_at >= 0 else []
    range_at = _range_column(header, body, places, shape, columns)
    _settle_decimals(context, shape, body, columns, places)
    width = max(len(header), 1 + max([*places.values(), range_at or 0]))
    return list(_body_rows(context, body, columns, places, range_at, width, shape.roll is not None))


def encoding_of(shape: TableShape) -> str | None:
    """Return the encoding that a table names for its sheet, if it names one."""
    if shape.encoding is None or nodes.is_blank(shape.encoding):
        return None
    return check_encoding(nodes.words(shape.encoding), shape.encoding.span)


def _banded_rows(
    context: Context, shape: TableShape, grid: Grid, columns: Columns
) -> list[WrittenRow]:
    """The ranges go down the first column, and the bands lie side by side."""
    (header, *body), bands = grid, bands_of(shape)
    by_band = []
    for band in bands:
        places = {each.name: _band_place(header, each.name, band) for each in columns.written}
        _settle_decimals(context, shape, body, columns, places)
        rows = _body_rows(context, body, columns, places, 0, len(header), rolls=True)
        by_band.append([replace(row, band=band) for row in rows])
    return [row for line in zip(*by_band, strict=True) for row in line]


def _band_place(header: list[Cell], column: str, band: str) -> int:
    wanted = band_heading(column, band)
    if wanted not in header:
        message = f"the sheet has no column headed `{wanted}`"
        hint = "after the ranges, head each column with its name and its band"
        raise Refusal.of(Code.MISSING_KEY, header[0].span, message, hint)
    return list(map(str, header)).index(wanted)


def _body_rows(
    context: Context,
    body: Grid,
    columns: Columns,
    places: dict[str, int],
    range_at: int | None,
    width: int,
    rolls: bool,
) -> Iterator[WrittenRow]:
    for number, row in enumerate(body, 1):
        line = row[0].span.file.line_at(row[0].span.start)
        row = padded(row, width)
        cells: dict[str, Node] | None = {
            name: _as_meant(context, row[at], columns.all[name]) for name, at in places.items()
        }
        if extra := next((cell for cell in row[width:] if cell), None):
            message = f"{extra.place}: this cell has no header above it"
            hint = "if a cell holds a comma, put that cell in quotes"
            context.report.error(Code.ROW_LENGTH, extra.span, message, hint)
            cells = None
        numbered = Scalar(str(number), line) if rolls else None
        yield WrittenRow(line, cells, numbered if range_at is None else row[range_at])


def _as_meant(context: Context, cell: Cell, column: Column) -> Scalar:
    """A cell that shows 25% holds 0.25, which suits only a column of plain numbers."""
    if cell.is_formula:
        message = f"{cell.place}: the workbook holds no value for the formula `{cell}`"
        hint = "open it in a spreadsheet program and save it, which works its formulas out"
        context.report.error(Code.BAD_VALUE, cell.span, message, hint)
        return Faulty(cell, cell.span)
    if cell.shown and isinstance(types.required(column.type), types.TextType):
        return cell.reading(cell.shown)
    is_in_percent = cell.shown.endswith("%") and column.look.unit == "%"
    return cell.reading(cell.shown[:-1]) if is_in_percent else cell


def _header(grid: Grid, columns: Columns, are_declared: bool) -> tuple[int, dict[str, int]]:
    """The header's row, below any titles, and the place of each column in it."""

    def places_in(row: list[Cell]) -> dict[str, int]:
        headings = [folded(cell) for cell in row]
        bare = list(map(_bare, row))
        places: dict[str, int] = {}
        for among in (bare, headings):
            for column in columns.written:
                wanted = {folded(column.name), folded(column.title)}
                found = [at for at, heading in enumerate(among) if heading in wanted]
                places |= dict.fromkeys([column.name], found[0]) if found else {}
        # Its very name settles it, where two columns differ only in case or punctuation.
        names = {column.name for column in columns.written}
        return places | {str(c): at for at, c in reversed([*enumerate(row)]) if c in names}

    at = max(range(min(len(grid), _HEADER_WITHIN)), key=lambda at: len(places_in(grid[at])))
    places = places_in(grid[at])
    if not are_declared and not places:
        widest = max(sum(map(bool, row)) for row in grid)
        at = next(at for at, row in enumerate(grid) if sum(map(bool, row)) == widest)
        is_header = widest == 1 or not looks_like_range(next(filter(None, grid[at])))
        last = max(at for row in grid for at, cell in enumerate(row) if cell)
        return at if is_header else at - 1, {columns.first.name: last}
    _refuse_twins(grid[at], places, columns)
    for column in columns.written:
        if column.name not in places and column.name not in columns.defaults:
            free = [
                cell for index, cell in enumerate(grid[at]) if cell and index not in places.values()
            ]
            message = f"the sheet has no column headed `{column.name}`"
            hint = did_you_mean(column.name, free, "its other headers are {}")
            if not places:
                hint += "; if the table is on another sheet, name that as `sheet`"
            raise Refusal.of(Code.MISSING_KEY, grid[at][0].span, message, hint)
    return at, places


def _refuse_twins(header: list[Cell], places: dict[str, int], columns: Columns) -> None:
    """`cost` could be either of `Cost (gp)` and `Cost (sp)`."""
    for name, at in places.items():
        is_exact = folded(header[at]) in (folded(name), folded(columns.all[name].title))
        for index, twin in enumerate(header):
            is_alike = twin == header[at] or (not is_exact and _bare(twin) == _bare(header[at]))
            if is_alike and index not in places.values():
                message = f"{twin.place}: both `{header[at]}` and `{twin}` could be `{name}`"
                hint = "rename one, or give the column the `title` of the one that is meant"
                raise Refusal.of(Code.REPEATED_KEY, twin.span, message, hint)


def _bare(heading: str) -> str:
    """Without the note of `Cost (gp)`."""
    return folded(re.sub(r"\(.*\)\s*$", "", heading))


def _range_column(
    header: list[Cell], body: Grid, places: dict[str, int], shape: TableShape, columns: Columns
) -> int | None:
    """The first column that the table does not declare, if it holds the rows' ranges."""
    for at in range(max(map(len, body), default=0)):
        cells = [row[at] for row in body if at < len(row) and row[at]]
        heading = str(header[at]) if at < len(header) else ""
        if at in places.values() or heading in columns.all or not cells:
            continue
        is_headed = folded(heading) in map(folded, RANGE_HEADINGS)
        if shape.roll is not None or not shape.columns:
            ranges = sum(map(looks_like_range, cells))
            is_range = 2 * ranges >= len(cells) or (is_headed and any(map(read_key, cells)))
        else:
            is_range = is_headed
        if is_range:
            return at
    return None


def _settle_decimals(
    context: Context, shape: TableShape, body: Grid, columns: Columns, places: dict[str, int]
) -> None:
    def cells_of(*kinds: type) -> list[Cell]:
        wanted = [
            at for n, at in places.items() if isinstance(types.required(columns.all[n].type), kinds)
        ]
        return [row[at] for row in body for at in wanted if at < len(row)]

    numbers = cells_of(types.NumberType, types.IntType)
    mark = decimal_mark(numbers, cells_of(types.IntType))
    if shape.decimal is not None:
        mark = str(context.value(shape.decimal, types.TextType((".", ","))))
    for cell in numbers:
        cell.decimal = cell.decimal or mark
