"""Warns of the columns of a sheet that its table leaves out."""

import json
from collections.abc import Iterable
from contextlib import suppress

from ....diagnostics import Code, Refusal, Report, closest, did_you_mean, listed
from ....model import Column, RowRef, Value
from ....model.display import folded
from ...source.nodes import Cell, Scalar
from ...source.shapes import TableShape
from ...source.sheets.grids import column_letters
from ..values import read_value
from .columns import Columns
from .sheet_layout import Layout, bare


def report_unused_columns(
    report: Report, layouts: list[Layout], shape: TableShape, columns: Columns, unused: list[Scalar]
) -> None:
    """Warn of filled columns that nothing reads, and of names in `unused` that excuse none."""
    sheet, excused = layouts[0], set(map(folded, unused))
    read = {sheet.range_at, *(at for each in layouts for at in each.places.values())}
    computed = {at for each in layouts for at in each.computed.values()}
    names = {at: _name_of(sheet, at) for at in range(sheet.width) if at not in read}
    _report_idle_excuses(report, unused, list(names.values()), sheet.header)
    lost = {
        at: name
        for at, name in names.items()
        if at not in computed and not {folded(name), bare(name)} & excused and sheet.filled(at)
    }
    if lost and not shape.columns and sheet.range_at is None:  # so it is no list of results
        assert shape.source is not None
        kept = _name_of(sheet, *sheet.places.values())
        message = f"with no `columns`, only `{kept}` is read, and not {listed(lost.values())}"
        hint = "name each column and its type, as in `columns: {name: text, cost: int}`"
        report.warning(Code.UNUSED_COLUMN, shape.source.span, message, hint)
        return
    defaulted = [name for name in columns.defaults if name not in sheet.places]
    for at, name in lost.items():
        if sheet.heading(at):
            cell, hint = sheet.header[at], "add it to the table's `columns`"
        else:
            cell, hint = (
                sheet.filled(at)[0],
                "give it a header, and add it to the table's `columns`",
            )
        if meant := closest(name, defaulted):
            hint = f"if it is meant as `{meant[0]}`, which now has its default, head it so"
        message = f"the table does not read the column `{name}`"
        report.warning(Code.UNUSED_COLUMN, cell.span, message, hint, _excuse(name))


def is_same_value(cell: Scalar, column: Column, value: Value) -> bool:
    """Tell whether a sheet's cell says what the column's formula gives, as an export's does."""
    with suppress(Refusal):
        return read_value(cell, column.type, lambda table, key: RowRef(table, str(key))) == value
    return False


def report_overruled(report: Report, heading: Cell, cell: Scalar, computed: str) -> None:
    """Warn that a formula stands in for a column of the sheet that says something else."""
    message = (
        f"the column `{heading}` is not read, since it has a `formula`: "
        f"on line {cell.span.line} that gives `{computed}`, not `{cell}`"
    )
    hint = "remove the `formula` to read the sheet's cells"
    report.warning(Code.UNUSED_COLUMN, heading.span, message, hint, _excuse(heading))


def _report_idle_excuses(
    report: Report, unused: list[Scalar], unread: list[str], header: list[Cell]
) -> None:
    def is_among(name: str, headings: Iterable[str]) -> bool:
        return any(folded(name) in (folded(each), bare(each)) for each in headings)

    for name in unused:
        if not is_among(name, unread):
            message = "the table does read" if is_among(name, header) else "the sheet has no column"
            hint = did_you_mean(name, unread, "remove it from `unused`")
            report.warning(Code.UNUSED_COLUMN, name.span, f"{message} `{name}`", hint)


def _name_of(sheet: Layout, at: int) -> str:
    return sheet.heading(at) or column_letters(at)


def _excuse(name: str) -> str:
    is_plain = name.replace(" ", "").isalnum()
    spelt = name if is_plain else json.dumps(name, ensure_ascii=False)
    return f"or leave it out on purpose: `unused: [{spelt}]`"
