"""Warns of what may be misread in a sheet: doubtful cells, and columns that are left out."""

import json
import re
from contextlib import suppress
from dataclasses import replace

from ....diagnostics import Code, Refusal, Report, closest, did_you_mean, listed
from ....language import types
from ....language.types import record_in
from ....model import Column, RowRef, Value, is_same
from ....model.display import folded
from ....util.grouping import grouped
from ...source.nodes import Cell, Scalar
from ...source.shapes import TableShape
from ...source.sheets.grids import report_doubts
from ..context import Context
from ..values import read_value
from .columns import Columns, takes_words
from .row_keys import key_text
from .sheet_layout import SheetLayout, is_among

_UNIT_IN_HEADING = re.compile(r"\((?:in )?([^\W\d]{1,2}|[€£$¥])\.?\)\s*$")
_UNIT_IN_CELL = re.compile(r"(?<=[0-9]) ?([^\W\d]{1,2}|[€£$¥])\.?$")


def report_doubtful_cells(report: Report, layout: SheetLayout, columns: Columns) -> None:
    """Warn, once for each column that is read, of each kind of cell that may be misread."""
    if layout.range_at is not None:
        report_doubts(layout.cells(layout.range_at), report)
    for name, at in layout.places.items():
        column, cells = columns.all[name], layout.cells(at)
        if not takes_words(column):  # an error in a cell is a fault of its own there
            cells = [each for each in cells if not each.is_error]
        report_doubts(cells, report)
        _report_other_unit(report, layout.header[at : at + 1], cells, column)
        _report_split_numbers(report, cells, column)
    _report_hidden(report, layout, columns)


def report_unused_columns(
    report: Report,
    layouts: list[SheetLayout],
    shape: TableShape,
    columns: Columns,
    unused: list[Scalar],
) -> None:
    """Warn of filled columns that nothing reads, and of names in `unused` that match none."""
    sheet, ignored = layouts[0], set(map(folded, unused))
    read = {sheet.range_at, *(at for each in layouts for at in each.places.values())}
    computed = {at for each in layouts for at in each.computed.values()}
    names = {at: sheet.name_of(at) for at in range(sheet.width) if at not in read}
    _report_stale_unused(report, unused, list(names.values()), sheet.header)
    lost = {
        at: name
        for at, name in names.items()
        if at not in computed and not is_among(name, ignored) and sheet.filled(at)
    }
    if lost and not shape.columns and sheet.range_at is None:  # so it is no list of results
        assert shape.source is not None
        kept = sheet.name_of(*sheet.places.values())
        message = f"with no `columns`, only `{kept}` is read, and not {listed(lost.values())}"
        hint = "name each column and its type, as in `columns: {name: text, cost: int}`"
        report.warning(Code.UNUSED_COLUMN, shape.source.span, message, hint)
        return
    defaulted = [name for name in columns.defaults if name not in sheet.places]
    for at, name in lost.items():
        cell, hint = sheet.filled(at)[0], "give it a header, and add it to the table's `columns`"
        if sheet.heading(at):
            cell, hint = sheet.header[at], "add it to the table's `columns`"
        if meant := closest(name, defaulted):
            hint = f"if it is meant as `{meant[0]}`, which now has its default, head it so"
        message = f"the table does not read the column `{name}`"
        report.warning(Code.UNUSED_COLUMN, cell.span, message, hint, _unused_hint(name))


def report_overruled(
    context: Context, heading: Cell, cell: Scalar, column: Column, computed: Value
) -> None:
    """Warn if a cell differs from what its column's formula gives. An export's does not."""
    with suppress(Refusal):
        if record_in(column.type):
            written = replace(context, report=Report()).value(cell, column.type)
        else:
            written = read_value(cell, column.type, lambda table, key: RowRef(table, str(key)))
        if is_same(written, computed):
            return
    message = (
        f"the column `{heading}` is not read, since it has a `formula`: "
        f"on line {cell.span.line} that gives `{key_text(computed)}`, not `{cell}`"
    )
    hint = "remove the `formula` to read the sheet's cells"
    context.report.warning(Code.UNUSED_COLUMN, heading.span, message, hint, _unused_hint(heading))


def _report_stale_unused(
    report: Report, unused: list[Scalar], unread: list[str], header: list[Cell]
) -> None:
    for name in unused:
        if not any(is_among(heading, {folded(name)}) for heading in unread):
            is_read = any(is_among(heading, {folded(name)}) for heading in header)
            message = "the table does read" if is_read else "the sheet has no column"
            hint = did_you_mean(name, unread, "remove it from `unused`")
            report.warning(Code.UNUSED_COLUMN, name.span, f"{message} `{name}`", hint)


def _unused_hint(name: str) -> str:
    is_plain = name.replace(" ", "").isalnum()
    quoted = name if is_plain else json.dumps(name, ensure_ascii=False)
    return f"or leave it out on purpose: `unused: [{quoted}]`"


def _report_other_unit(
    report: Report, heading: list[Cell], cells: list[Cell], column: Column
) -> None:
    """Warn of `Cost (gp)` over a column of `cp`. Only symbols are sure to be different units."""
    own = column.format.unit.rstrip(".").casefold()
    if not 0 < len(own) <= 2 or takes_words(column) or column.format.denominations:
        return
    named = [(cell, _UNIT_IN_HEADING.search(cell)) for cell in heading if cell != column.title]
    named += [(cell, _UNIT_IN_CELL.search(cell.shown)) for cell in cells if cell.shown]
    for cell, unit in named:
        if unit and unit[1].casefold() != own:
            message = f"{cell.place}: the sheet says `{unit[1]}`, but is read as `{own}`"
            hint = "convert the numbers, or change the column's `unit`"
            report.warning(Code.DOUBTFUL_VALUE, cell.span, message, hint)
            return


def _report_split_numbers(report: Report, cells: list[Cell], column: Column) -> None:
    """Warn of `0,5; 1,5` in a list of numbers, where every comma parts two items."""
    is_list = isinstance(types.required(column.type), types.ListType)
    if is_list and isinstance(types.innermost(column.type), types.NumberType | types.IntType):
        split = (cell for cell in cells if re.search(r"\d,\d", cell) and re.search(";|, ", cell))
        if cell := next(split, None):
            message = f"{cell.place}: each comma in `{cell}` is read as the end of a number"
            hint = "in a list, write decimals with a point and thousands with no separator"
            report.warning(Code.DOUBTFUL_VALUE, cell.span, message, hint)


def _report_hidden(report: Report, layout: SheetLayout, columns: Columns) -> None:
    shown = [at for name, at in layout.places.items() if not columns.all[name].hidden]
    cells = (row[at] for row in layout.body for at in shown if at < len(row))
    hidden = grouped((cell.hidden_with, cell) for cell in cells if cell.hidden_with and cell)
    for part, (first, *others) in hidden.items():
        message = f"{first.place}: this {part} is hidden in the workbook, but is read and published"
        hint = "show it again, or move what is private to another sheet"
        if any(_is_apart(each, first, part) for each in others):
            message += f", as are other {part}s"
        report.warning(Code.DOUBTFUL_VALUE, first.span, message, hint)


def _is_apart(cell: Cell, other: Cell, part: str) -> bool:
    """Return whether two cells are in different rows, or columns, as `part` says."""
    place = re.compile(rf"{part} \w+")
    return part == "cell" or place.findall(cell.place) != place.findall(other.place)
