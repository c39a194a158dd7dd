"""Gathers a table's rows as written, in YAML or a spreadsheet, each cell under its column."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ..book import Column, Value
from ..diagnostics import Code, Refusal, Span, closest, did_you_mean, listed, plural
from ..display import folded
from ..formula import types
from ..source import nodes
from ..source.nodes import Cell, Faulty, Mapping, Node, Scalar, Sequence
from ..source.shapes import TableShape
from ..source.spreadsheets import Grid, read_grid
from .columns import Columns
from .context import Context
from .former_names import FORMERLY
from .numbers import decimal_mark

_HEADER_WITHIN = 30


@dataclass
class WrittenRow:
    span: Span
    cells: dict[str, Node] | None  # None if they could not be told apart
    range: Scalar | None = None
    band: Scalar | None = None  # on a table's second axis
    sources: dict[str, Value] = field(default_factory=dict)  # the rows it is derived from


def yaml_rows(
    context: Context, node: Node, columns: Columns, numbered: bool, bands: list[Scalar]
) -> list[WrittenRow]:
    if isinstance(node, Faulty):
        raise Refusal
    if isinstance(node, Scalar):
        hint = "list them, each after `- `, or key them by range: `1-3: Rain`"
        raise Refusal.of(Code.WRONG_SHAPE, node.span, "`rows` should be a list of rows", hint)
    if numbered and isinstance(node, Sequence) and node and all(map(_is_keyed_by_range, node)):
        message = "rows that have their own ranges are not a list"
        hint = "remove the `- ` before each of them"
        raise Refusal.of(Code.WRONG_SHAPE, node.span, message, hint)
    if isinstance(node, Mapping):
        keyed: list[tuple[Scalar | None, Node]] = list(node.pairs)
    else:
        keyed = [
            (Scalar(str(n), row.span) if numbered else None, row) for n, row in enumerate(node, 1)
        ]
        if numbered and any(isinstance(row, Faulty) for row in node):  # it may have been several
            keyed = [(Faulty("", row.span), row) for row in node]
    rows = []
    for range, row in keyed:
        for band, cells in _by_band(context, row, bands) if bands else [(None, row)]:
            written = WrittenRow((row if range is None else range).span, None, range, band)
            with context.report.catching():
                written.cells = _cells(context, cells, columns)
            rows.append(written)
    return rows


def _is_keyed_by_range(row: Node) -> bool:
    return isinstance(row, Mapping) and len(row) == 1 and all(map(_looks_like_range, row))


def _by_band(context: Context, row: Node, bands: list[Scalar]) -> list[tuple[Scalar | None, Node]]:
    entries: list[Node] = list(row) if isinstance(row, Sequence) else [row]
    if len(entries) != len(bands):
        if not any(isinstance(entry, Faulty) for entry in entries):
            message = (
                f"this row has {plural(len(entries), 'result')} for {plural(len(bands), 'band')}"
            )
            hint = f"list one for each of {listed(bands)}; put one with a comma in quotes"
            context.report.error(Code.ROW_LENGTH, row.span, message, hint)
        entries = [Faulty("", row.span)] * len(bands)
    return list(zip(bands, entries, strict=True))


def named_cells(context: Context, row: dict[Scalar, Node], known: list[str]) -> dict[str, Node]:
    """A misspelt column is reported, then read as the one that was meant."""
    cells: dict[str, Node] = {}
    lost = False
    for name, cell in row.items():
        meant = (
            [str(name)]
            if name in (*known, FORMERLY)
            else closest(name, [n for n in known if n not in row])
        )
        if name not in (*known, FORMERLY):
            hint = f"did you mean `{meant[0]}`?" if meant else f"a row gives {listed(known)}"
            context.report.error(Code.UNKNOWN_KEY, name.span, f"a row has no cell `{name}`", hint)
        cells |= dict.fromkeys(meant[:1], cell)
        lost |= not meant
    if lost:
        raise Refusal
    return cells


def _cells(context: Context, row: Node, columns: Columns) -> dict[str, Node]:
    written = columns.written
    names = [column.name for column in written]
    if isinstance(row, Faulty):
        raise Refusal
    if isinstance(row, Mapping) and (
        len(names) > 1 or names[:1] == list(row) or row.span.text[0] == "{"
    ):
        cells = named_cells(context, row, names)
    elif isinstance(row, Sequence) and not _is_one_cell(row, written):
        if len(row) > len(names) and not any(isinstance(cell, Faulty) for cell in row):
            message = (
                f"this row has {plural(len(row), 'cell')}, but the table takes {listed(names)}"
            )
            hint = "if a cell holds a comma, put that cell in quotes"
            raise Refusal.of(Code.ROW_LENGTH, row.span, message, hint)
        cells = dict(zip(names, row, strict=False))
    else:
        cells = dict.fromkeys(names[:1], row)
    missing = [c.name for c in written if c.name not in cells and not columns.may_omit(c)]
    if missing and any(isinstance(cell, Faulty) for cell in cells.values()):
        raise Refusal
    if missing:
        hint = f"a row is `[{', '.join(names)}]`; a cell may be left out if its type is `optional`"
        raise Refusal.of(Code.ROW_LENGTH, row.span, f"this row lacks {listed(missing)}", hint)
    return cells


def _is_one_cell(row: Sequence, written: list[Column]) -> bool:
    if len(written) != 1:
        return False
    if row.span.text.strip() == "-":  # a lone dash, which YAML took for a list
        return True
    holds_list = isinstance(types.required(written[0].type), types.ListType)
    return holds_list != row.span.text.startswith("[[")


def sheet_rows(
    context: Context, shape: TableShape, folder: Path, columns: Columns
) -> list[WrittenRow]:
    assert shape.source is not None
    name = nodes.words(shape.source)
    path = context.file(name, folder)
    context.registry.files_read.add(path)
    sheet = None if shape.sheet is None else nodes.words(shape.sheet)
    grid = read_grid(context.registry.book.sources, path, name.span, sheet)
    if not grid:
        raise Refusal.of(Code.BAD_VALUE, name.span, f"`{name}` has no rows", "fill in the sheet")
    header_at, places = _header(grid, columns, bool(shape.columns))
    body = grid[header_at + 1 :]
    header = grid[header_at] if header_at >= 0 else []
    range_at = _range_column(header, body, places, shape)
    _settle_decimals(context, shape, body, columns, places)
    width = max(len(header), 1 + max([*places.values(), range_at or 0]))
    return list(_body_rows(context, body, places, range_at, width, shape.roll is not None))


def _body_rows(
    context: Context,
    body: Grid,
    places: dict[str, int],
    range_at: int | None,
    width: int,
    rolls: bool,
) -> Iterator[WrittenRow]:
    for number, row in enumerate(body, 1):
        line = row[0].span.file.line_at(row[0].span.start)
        padded = [*row, *[Cell("", line)] * width]
        cells: dict[str, Node] | None = {name: padded[at] for name, at in places.items()}
        if extra := next((cell for cell in row[width:] if cell), None):
            message = f"{extra.place}: this cell has no header above it"
            hint = "if a cell holds a comma, put that cell in quotes"
            context.report.error(Code.ROW_LENGTH, extra.span, message, hint)
            cells = None
        numbered = Scalar(str(number), line) if rolls else None
        yield WrittenRow(line, cells, numbered if range_at is None else padded[range_at])


def _header(grid: Grid, columns: Columns, are_declared: bool) -> tuple[int, dict[str, int]]:
    """The header's row, below any titles, and the place of each column in it."""

    def places_in(row: list[Cell]) -> dict[str, int]:
        headings = [folded(cell) for cell in row]
        bare = [folded(re.sub(r"\(.*\)\s*$", "", cell)) for cell in row]  # "Cost (gp)"
        places: dict[str, int] = {}
        for among in (bare, headings):
            for column in columns.written:
                wanted = {folded(column.name), folded(column.title)}
                found = [at for at, heading in enumerate(among) if heading in wanted]
                places |= dict.fromkeys([column.name], found[0]) if found else {}
        return places

    at = max(range(min(len(grid), _HEADER_WITHIN)), key=lambda at: len(places_in(grid[at])))
    places = places_in(grid[at])
    if not are_declared and not places:
        widest = max(sum(map(bool, row)) for row in grid)
        at = next(at for at, row in enumerate(grid) if sum(map(bool, row)) == widest)
        is_header = widest == 1 or not _looks_like_range(next(filter(None, grid[at])))
        last = max(at for row in grid for at, cell in enumerate(row) if cell)
        return at if is_header else at - 1, {columns.first.name: last}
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


def _range_column(
    header: list[Cell], body: Grid, places: dict[str, int], shape: TableShape
) -> int | None:
    """The first column that the table does not declare, if it holds the rows' ranges."""
    for at in range(max(map(len, body), default=0)):
        cells = [row[at] for row in body if at < len(row) and row[at]]
        if at in places.values() or not cells:
            continue
        if shape.roll is not None or not shape.columns:
            is_range = 2 * sum(map(_looks_like_range, cells)) >= len(cells)
        else:
            is_range = at < len(header) and folded(header[at]) in ("range", "roll")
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


def _looks_like_range(cell: str) -> bool:
    return bool(re.match(r"[-+−]?[0-9]+(?![0-9]*[dD][0-9%F])", cell))
