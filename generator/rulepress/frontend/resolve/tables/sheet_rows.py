"""Gathers a table's rows from the spreadsheet that it names."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import zip_longest
from pathlib import Path

from ....diagnostics import Code, Form, Refusal, Report, SourceFile
from ....language import types
from ....model import Column
from ....model.display import folded
from ...source import nodes
from ...source.files import check_encoding
from ...source.nodes import Cell, Faulty, Node, Scalar
from ...source.shapes import TableShape
from ...source.sheets.grids import CALCULATE_HINT, Grid, delimiter_of, padded, read_grid
from ..context import Context
from ..numbers import SET_DECIMAL, decimal_mark, readings
from ..values import items_of
from .axes import bands_of
from .columns import Columns, takes_words
from .sheet_layout import SheetLayout, band_layout, find_layout, is_among
from .sheet_warnings import report_doubtful_cells, report_unused_columns
from .total_rows import report_total_rows
from .written_rows import WrittenRow

_DECIMAL_MARK = types.TextType((".", ","))


def sheet_rows(
    context: Context, shape: TableShape, folder: Path, columns: Columns
) -> list[WrittenRow]:
    """Return the rows of the table's `source`, and warn of what may be misread there."""
    grid, report = _grid(context, shape, folder), context.report
    unused = list(map(nodes.words, items_of(shape.unused)))
    ignored = set(map(folded, unused))
    mark = None if shape.decimal is None else str(context.value(shape.decimal, _DECIMAL_MARK))
    if not (bands := bands_of(shape)) and shape.across:
        raise Refusal  # that it has no bands is reported
    layouts = [band_layout(grid, band, columns) for band in bands]
    layouts = layouts or [find_layout(grid, shape, columns, ignored)]
    report_unused_columns(report, layouts, shape, columns, unused)
    if not layouts[0].body and shape.columns and shape.roll is None:  # or else it is an error
        message, hint = "the sheet has no rows below its header", "fill it in"
        report.warning(Code.EMPTY_ROW, grid[-1][0].span, message, hint)
    for layout in layouts:
        for name, at in (layout.places | layout.computed).items() if shape.columns else ():
            report.use(columns.symbol(name), layout.header[at].span, Form.HEADER)
        _set_decimal_marks(report, layout, columns, mark)
        report_doubtful_cells(report, layout, columns)
    report_total_rows(report, layouts[0])
    by_band = [_rows(context, each, columns, shape.roll is not None, ignored) for each in layouts]
    return [
        replace(row, band=band)
        for line in zip(*by_band, strict=True)
        for row, band in zip_longest(line, bands)
    ]


def encoding_of(shape: TableShape) -> str | None:
    """Return the encoding that a table names for its sheet, if it names one."""
    if shape.encoding is None or nodes.is_blank(shape.encoding):
        return None
    return check_encoding(nodes.words(shape.encoding), shape.encoding.span)


def _grid(context: Context, shape: TableShape, folder: Path) -> Grid:
    assert shape.source is not None
    name, sources = nodes.words(shape.source), context.book.sources
    path = context.file(name, folder)
    sheet = None if shape.sheet is None else nodes.words(shape.sheet)
    grid = read_grid(sources, path, name.span, sheet, encoding_of(shape), context.report)
    if not grid:
        raise Refusal.of(Code.BAD_VALUE, name.span, f"`{name}` has no rows", "fill in the sheet")
    return grid


def _rows(
    context: Context, layout: SheetLayout, columns: Columns, rolls: bool, ignored: set[str]
) -> Iterator[WrittenRow]:
    compared = {
        name: at for name, at in layout.computed.items() if not is_among(layout.header[at], ignored)
    }
    for number, row in enumerate(layout.body, 1):
        line = row[0].span.file.line_at(row[0].span.start)
        row = padded(row, layout.width)
        cells: dict[str, Node] | None = {
            name: _cell_for_column(context.report, row[at], columns.all[name])
            for name, at in layout.places.items()
        }
        if extra := next((cell for cell in row[layout.width :] if cell), None):
            message = f"{extra.place}: this cell has no header above it"
            hint = "if a cell holds a comma, put that cell in quotes"
            context.report.error(Code.ROW_LENGTH, extra.span, message, hint)
            cells = None
        numbered = Scalar(str(number), line) if rolls else None
        range = numbered if layout.range_at is None else row[layout.range_at]
        overruled = {name: (layout.header[at], row[at]) for name, at in compared.items() if row[at]}
        yield WrittenRow(line, cells, range, overruled=overruled)


def _cell_for_column(report: Report, cell: Cell, column: Column) -> Scalar:
    """Return the cell as its column reads it: 25% is 0.25 only in a column of plain numbers."""
    type = types.required(column.type)
    if cell.is_formula:
        message = f"{cell.place}: the workbook holds no value for the formula `{cell}`"
        report.error(Code.BAD_VALUE, cell.span, message, CALCULATE_HINT)
        return Faulty(cell, cell.span)
    if cell.is_error and not takes_words(column):
        message = f"{cell.place}: this cell holds the spreadsheet's error `{cell}`"
        report.error(Code.BAD_VALUE, cell.span, message, "repair the cell's formula")
        return Faulty(cell, cell.span)
    if cell.shown and (isinstance(type, types.TextType) or types.denominations_in(type)):
        return cell.with_text(cell.shown)
    if isinstance(type, types.DiceType) and re.search("[dD][0-9]", cell.shown):
        return cell.with_text(cell.shown.replace(" ", ""))
    is_in_percent = cell.shown.endswith("%") and column.format.unit == "%"
    return cell.with_text(cell.shown[:-1]) if is_in_percent else cell


def _set_decimal_marks(
    report: Report, layout: SheetLayout, columns: Columns, mark: str | None
) -> None:
    """Give each number its decimal mark: `mark`, or else the one that the cells suggest."""

    def cells_of(kind: type) -> list[Cell]:
        typed = ((types.required(columns.all[name].type), at) for name, at in layout.places.items())
        return [cell for of, at in typed if isinstance(of, kind) for cell in layout.cells(at)]

    whole, fractional = cells_of(types.IntType), cells_of(types.NumberType)
    if mark is None:
        numbers = [*whole, *fractional, *_numbers_in_amounts(layout, columns)]
        mark, is_shown = decimal_mark(numbers, whole), decimal_mark(numbers, []) is not None
        guessed = [cell for cell in fractional if mark and not is_shown and readings(cell)]
        guessed += [cell for cell in whole if _is_doubtful_thousand(cell, mark, is_shown)]
        for cell in guessed[:1]:
            meanings = readings(cell)
            read, other = float(meanings.pop(mark or ".")), float(*meanings.values())
            message = f"{cell.place}: `{cell}` is read as {read:g}, but may mean {other:g}"
            report.warning(Code.DOUBTFUL_VALUE, cell.span, message, SET_DECIMAL)
    computed = (cell for at in layout.computed.values() for cell in layout.cells(at))
    for cell in (*whole, *fractional, *computed):
        cell.decimal = cell.decimal or mark


def _numbers_in_amounts(layout: SheetLayout, columns: Columns) -> Iterator[Cell]:
    """Yield the `2,5` of `2,5 gp`, which shows the decimal mark as a bare number would."""
    for name, at in layout.places.items():
        type = types.required(columns.all[name].type)
        if isinstance(type, types.IntType) and type.denominations:
            for cell in layout.cells(at):
                yield from map(cell.with_text, re.findall("[0-9]+(?:[.,][0-9]+)+", cell))


def _is_doubtful_thousand(cell: Cell, mark: str | None, is_shown: bool) -> bool:
    """Return whether `5,000` is taken for 5, or for 5000 in a file that may use decimal commas."""
    if not cell.endswith((",000", ".000")) or not readings(cell):
        return False
    if mark and mark in cell:
        return True
    return "," in cell and not is_shown and _has_semicolons(cell.span.file)


@lru_cache(maxsize=1)
def _has_semicolons(file: SourceFile) -> bool:
    return delimiter_of(file) == ";"
