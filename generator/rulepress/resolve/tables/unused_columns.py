"""Warns of the columns of a sheet that its table leaves out."""

import json
from contextlib import suppress

from ...book import Column, RowRef, Value
from ...diagnostics import Code, Refusal, Report, closest, did_you_mean
from ...display import folded
from ...source.nodes import Cell, Scalar
from ...source.spreadsheets import column_letters
from ..values import read_value
from .columns import Columns
from .sheet_layout import Layout, bare


def report_unused_columns(
    report: Report, layouts: list[Layout], columns: Columns, unused: list[Scalar], has_columns: bool
) -> None:
    """Warn of filled columns that nothing reads, and of names in `unused` that excuse none."""
    sheet = layouts[0]
    read = {sheet.range_at, *(at for each in layouts for at in each.places.values())}
    computed = {at for each in layouts for at in each.computed.values()}
    names = {
        at: sheet.heading(at) or column_letters(at) for at in range(sheet.width) if at not in read
    }
    excused = set(map(folded, unused))
    defaulted = [name for name in columns.defaults if name not in sheet.places]
    for at, name in names.items():
        filled = (row[at] for row in sheet.body if at < len(row) and row[at])
        first = next(filled, None)
        if first is None or at in computed or {folded(name), bare(name)} & excused:
            continue
        if has_columns:
            message = f"the table does not read the column `{name}`"
            hint = "add it to the table's `columns`" + ", and give it a header" * (
                not sheet.heading(at)
            )
        else:
            (result,) = sheet.places.values()
            kept = sheet.heading(result) or column_letters(result)
            message = f"a table without `columns` reads only `{kept}`, so `{name}` is left out"
            hint = "name each column and its type under `columns`"
        if meant := closest(name, defaulted):
            hint = f"if it is meant as `{meant[0]}`, which now has its default, head it so"
        place = (sheet.header[at] if sheet.heading(at) else first).span
        report.warning(Code.UNUSED_COLUMN, place, message, hint, _excuse(name))
    known = {each for name in names.values() for each in (folded(name), bare(name))}
    for name in unused:
        if folded(name) not in known:
            is_read = any(folded(name) in (folded(each), bare(each)) for each in sheet.header)
            message = "the table does read" if is_read else "the sheet has no column"
            hint = did_you_mean(name, names.values(), "remove it from `unused`")
            report.warning(Code.UNUSED_COLUMN, name.span, f"{message} `{name}`", hint)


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


def _excuse(name: str) -> str:
    is_plain = name.replace(" ", "").isalnum()
    spelt = name if is_plain else json.dumps(name, ensure_ascii=False)
    return f"or leave it out on purpose: `unused: [{spelt}]`"
