"""Settles what a sheet's cells mean in their columns, and warns where that is in doubt."""

import re
from functools import lru_cache

from ....diagnostics import Code, Report, SourceFile
from ....language import types
from ....model import Column
from ...source.nodes import Cell, Faulty, Scalar
from ...source.sheets.grids import CALCULATE, SheetCell, delimiter_of, report_doubts
from ..numbers import SET_DECIMAL, decimal_mark, readings
from .columns import Columns
from .sheet_layout import Layout

_UNIT_IN_HEADING = re.compile(r"\((?:in )?([^\W\d]{1,2}|[€£$¥])\.?\)\s*$")
_UNIT_IN_CELL = re.compile(r"(?<=[0-9]) ?([^\W\d]{1,2}|[€£$¥])\.?$")


def as_meant(report: Report, cell: Cell, column: Column) -> Scalar:
    """Return the cell as its column reads it: 25% is 0.25 only in a column of plain numbers."""
    type = types.required(column.type)
    if cell.is_formula:
        message = f"{cell.place}: the workbook holds no value for the formula `{cell}`"
        report.error(Code.BAD_VALUE, cell.span, message, CALCULATE)
        return Faulty(cell, cell.span)
    if isinstance(cell, SheetCell) and cell.is_error and not _takes_words(column):
        message = f"{cell.place}: this cell holds the spreadsheet's error `{cell}`"
        report.error(Code.BAD_VALUE, cell.span, message, "repair the cell's formula")
        return Faulty(cell, cell.span)
    if cell.shown and isinstance(type, types.TextType):
        return cell.reading(cell.shown)
    if isinstance(type, types.DiceType) and re.search("[dD][0-9]", cell.shown):
        return cell.reading(cell.shown.replace(" ", ""))
    is_in_percent = cell.shown.endswith("%") and column.look.unit == "%"
    return cell.reading(cell.shown[:-1]) if is_in_percent else cell


def report_doubtful_cells(report: Report, layout: Layout, columns: Columns) -> None:
    """Warn, once for each column that is read, of each kind of cell that may be misread."""
    if layout.range_at is not None:
        report_doubts(_cells_at(layout, layout.range_at), report)
    for name, at in layout.places.items():
        column, cells = columns.all[name], _cells_at(layout, at)
        if not _takes_words(column):  # an error in a cell is a fault of its own there
            cells = [each for each in cells if not (isinstance(each, SheetCell) and each.is_error)]
        report_doubts(cells, report)
        _report_other_unit(report, layout.header[at : at + 1], cells, column)
        _report_split_numbers(report, cells, column)
    _report_hidden(report, layout, columns)


def settle_decimals(report: Report, layout: Layout, columns: Columns, mark: str | None) -> None:
    """Give each number its decimal mark: `mark`, or else the one that the cells suggest."""

    def cells_of(kind: type) -> list[Cell]:
        typed = ((types.required(columns.all[name].type), at) for name, at in layout.places.items())
        return [cell for of, at in typed if isinstance(of, kind) for cell in _cells_at(layout, at)]

    whole, fractional = cells_of(types.IntType), cells_of(types.NumberType)
    if mark is None:
        mark = decimal_mark([*whole, *fractional], whole)
        is_shown = decimal_mark([*whole, *fractional], []) is not None
        guessed = [cell for cell in fractional if mark and not is_shown and readings(cell)]
        guessed += [cell for cell in whole if _may_be_other_whole(cell, mark, is_shown)]
        for cell in guessed[:1]:
            other = readings(cell)
            read = other.pop(mark or ".")
            message = (
                f"{cell.place}: `{cell}` is read as {float(read):g}, "
                f"but may mean {float(*other.values()):g}"
            )
            report.warning(Code.DOUBTFUL_VALUE, cell.span, message, SET_DECIMAL)
    computed = (cell for at in layout.computed.values() for cell in _cells_at(layout, at))
    for cell in (*whole, *fractional, *computed):
        cell.decimal = cell.decimal or mark


def _may_be_other_whole(cell: Cell, mark: str | None, is_shown: bool) -> bool:
    """Tell whether `5,000` is taken for 5, or for 5000 in a file from where commas are decimal."""
    if not cell.endswith((",000", ".000")) or not readings(cell):
        return False
    if mark and mark in cell:
        return True
    return "," in cell and not is_shown and _has_semicolons(cell.span.file)


@lru_cache(maxsize=1)
def _has_semicolons(file: SourceFile) -> bool:
    return delimiter_of(file) == ";"


def _cells_at(layout: Layout, at: int) -> list[Cell]:
    return [row[at] for row in layout.body if at < len(row)]


def _takes_words(column: Column) -> bool:
    return isinstance(types.innermost(column.type), types.TextType)


def _report_other_unit(
    report: Report, heading: list[Cell], cells: list[Cell], column: Column
) -> None:
    """Warn of `Cost (gp)` over a column of `cp`. Only symbols are sure to be different units."""
    own = column.look.unit.rstrip(".").casefold()
    if not 0 < len(own) <= 2 or _takes_words(column):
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


def _report_hidden(report: Report, layout: Layout, columns: Columns) -> None:
    shown = [at for name, at in layout.places.items() if not columns.all[name].hidden]
    hidden: dict[str, list[Cell]] = {}
    for cell in (row[at] for row in layout.body for at in shown if at < len(row)):
        if isinstance(cell, SheetCell) and cell.hidden_with and cell:
            hidden.setdefault(cell.hidden_with, []).append(cell)
    for part, (first, *others) in hidden.items():
        message = f"{first.place}: this {part} is hidden in the workbook, but is read and published"
        hint = "show it again, or move what is private to another sheet"
        more = f", as are other {part}s" * any(_is_apart(each, first, part) for each in others)
        report.warning(Code.DOUBTFUL_VALUE, first.span, message + more, hint)


def _is_apart(cell: Cell, other: Cell, part: str) -> bool:
    """Tell whether two cells are in different rows, or columns, as `part` says."""
    place = re.compile(rf"{part} \w+")
    return part == "cell" or place.findall(cell.place) != place.findall(other.place)
