"""Gathers a table's rows from the spreadsheet that it names."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path

from ....diagnostics import Code, Refusal
from ....language import types
from ....model.display import folded
from ...source import nodes
from ...source.files import check_encoding
from ...source.nodes import Node, Scalar
from ...source.shapes import TableShape
from ...source.sheets.grids import Grid, padded, read_grid
from ..context import Context
from ..values import items_of
from .columns import Columns
from .dice import bands_of
from .sheet_cells import as_meant, report_doubtful_cells, settle_decimals
from .sheet_layout import Layout, band_layout, bare, find_layout
from .total_rows import report_total_rows
from .unused_columns import report_unused_columns
from .written_rows import WrittenRow

_DECIMAL_MARK = types.TextType((".", ","))


def sheet_rows(
    context: Context, shape: TableShape, folder: Path, columns: Columns
) -> list[WrittenRow]:
    """Return the rows of the table's `source`, and warn of what may be misread there."""
    grid, report = _grid(context, shape, folder), context.report
    unused = [] if shape.unused is None else list(map(nodes.words, items_of(shape.unused)))
    excused = set(map(folded, unused))
    mark = None if shape.decimal is None else str(context.value(shape.decimal, _DECIMAL_MARK))
    if not (bands := bands_of(shape)) and shape.across:
        raise Refusal  # that it has no bands is reported
    layouts = [band_layout(grid, band, columns) for band in bands]
    layouts = layouts or [find_layout(grid, shape, columns, excused)]
    report_unused_columns(report, layouts, shape, columns, unused)
    if not layouts[0].body and shape.columns and shape.roll is None:  # or else it is an error
        message, hint = "the sheet has no rows below its header", "fill it in"
        report.warning(Code.EMPTY_ROW, grid[-1][0].span, message, hint)
    for layout in layouts:
        settle_decimals(report, layout, columns, mark)
        report_doubtful_cells(report, layout, columns)
    report_total_rows(report, layouts[0])
    by_band = [_rows(context, each, columns, shape.roll is not None, excused) for each in layouts]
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
    name, sources = nodes.words(shape.source), context.registry.book.sources
    path = context.file(name, folder)
    sheet = None if shape.sheet is None else nodes.words(shape.sheet)
    grid = read_grid(sources, path, name.span, sheet, encoding_of(shape), context.report)
    if not grid:
        raise Refusal.of(Code.BAD_VALUE, name.span, f"`{name}` has no rows", "fill in the sheet")
    return grid


def _rows(
    context: Context, layout: Layout, columns: Columns, rolls: bool, excused: set[str]
) -> Iterator[WrittenRow]:
    compared = {
        name: at
        for name, at in layout.computed.items()
        if not {folded(layout.header[at]), bare(layout.header[at])} & excused
    }
    for number, row in enumerate(layout.body, 1):
        line = row[0].span.file.line_at(row[0].span.start)
        row = padded(row, layout.width)
        cells: dict[str, Node] | None = {
            name: as_meant(context.report, row[at], columns.all[name])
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
