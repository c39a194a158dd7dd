"""Tables as grids of cells, which a book can read back as its sources."""

import json
import re
from collections.abc import Iterator
from fractions import Fraction

from ..frontend.source.sheets.grids import RANGE_HEADINGS, band_heading
from ..language.types import record_in
from ..model import DRAWN, Book, Column, RecordValue, Row, RowRef, Table, Value
from ..model.display import NONE_SIGN, folded
from ..runtime import text
from ..util.numbering import Numbering
from .job import ExportJob
from .markdown import SourceMarkdown
from .rolled_cells import with_rolls

CellValue = str | int | Fraction | bool
Lines = list[list[CellValue]]

_MOST_DIGITS = 15  # that a spreadsheet keeps of a number
_LIKE_THOUSANDS = re.compile(r"-?[1-9]\d?\d?\.\d{3}")
_PLAIN_ITEM = re.compile(r"[^,;\s\[](?:[^,;]*[^,;\s])?")


def named_grids(job: ExportJob, longest: int, reserved: set[str]) -> Iterator[tuple[str, Lines]]:
    """Yield each table's name and grid. An id that is too long, or taken, is cut or numbered."""
    if not job.book.tables:
        job.warn(f"`{job.book.id}` has no tables to export", "define some under `tables`")
    markdown, taken = SourceMarkdown(job.book), set(reserved)
    for table in job.book.tables:
        name = table.id[:longest]
        if name.casefold() in taken:
            name = name[: longest - 4]
            stem = name.casefold()
            name += Numbering({*taken, stem}).unclaimed(stem).removeprefix(stem)
        taken.add(name.casefold())
        yield name, _grid(table, job.book, markdown)


def _grid(table: Table, book: Book, markdown: SourceMarkdown) -> Lines:
    """Return the headings, then a line for each row. With two axes, bands lie side by side."""
    rolls_again = any(row.again for row in table.rows)
    columns = [each for each in table.columns if not (rolls_again and each.name == DRAWN)]
    bands = table.across.bands if table.across else ("",)
    headings: list[CellValue] = [band_heading(c.name, band) for band in bands for c in columns]
    grid = [[_range_heading(table), *headings] if table.by_range else headings]
    for start in range(0, len(table.rows), len(bands)):
        rows = table.rows[start : start + len(bands)]
        cells = [cell for row in rows for cell in _cells(row, columns, book, markdown)]
        grid.append([rows[0].label, *cells] if table.by_range else cells)
    return grid


def _range_heading(table: Table) -> str:
    taken = {folded(words) for each in table.columns for words in (each.name, each.title)}
    wanted = ("roll" if table.roll else "range", *RANGE_HEADINGS)
    return next((each for each in wanted if folded(each) not in taken), wanted[-1])


def _cells(
    row: Row, columns: list[Column], book: Book, markdown: SourceMarkdown
) -> Iterator[CellValue]:
    for column, value in zip(columns, row.cells, strict=False):
        if column.name in row.prose:
            yield markdown.of(with_rolls(row, column.name, book.lexicon))
        elif record_in(column.type) and value is not None:
            yield json.dumps(_as_written(value, book, markdown), ensure_ascii=False)
        else:
            yield _cell(_with_units(_shown(value, book), column))


def _as_written(value: Value, book: Book, markdown: SourceMarkdown) -> object:
    """Return a value with each record as an object, which lacks what its formulas work out."""
    if isinstance(value, tuple):
        return [_as_written(each, book, markdown) for each in value]
    if not isinstance(value, RecordValue):
        value = _shown(value, book)
        return value if type(value) is int and _cell(value) is value else cell_text(value)
    return {
        field.name: markdown.of(value.prose[field.name])
        if field.name in value.prose
        else _as_written(_with_units(value.fields[field.name], field), book, markdown)
        for field in book.fields_of(value.type.id)
        if not field.formula
    }


def _shown(value: Value, book: Book) -> Value:
    return book.lexicon.shown(value) if book.lexicon else value


def _with_units(value: Value, column: Column) -> Value:
    """Return each amount as it is typed, since a bare number would not say its unit."""
    if not (denominations := column.format.denominations):
        return value
    if isinstance(value, tuple):
        return tuple(_with_units(each, column) for each in value)
    return denominations.spell(value, cell_text) if isinstance(value, int | Fraction) else value


def _cell(value: Value) -> CellValue:
    """Return a number or a truth value if a spreadsheet can hold it exactly, or else text."""
    if isinstance(value, tuple):
        items = [_item(each) for each in value]
        plain = [each for each in items if isinstance(each, str) and _PLAIN_ITEM.fullmatch(each)]
        is_plain = items and plain == items and plain[0] not in ("-", "–", NONE_SIGN, "none")
        return ", ".join(plain) if is_plain else json.dumps(items, ensure_ascii=False)
    if isinstance(value, int | Fraction):
        digits = text(value).replace(".", "").lstrip("-")
        if isinstance(value, bool) or (digits.isdigit() and len(digits) <= _MOST_DIGITS):
            return value
    return cell_text(value)


def _item(value: Value) -> object:
    return [_item(each) for each in value] if isinstance(value, tuple) else cell_text(value)


def cell_text(value: Value) -> str:
    if value is None:
        return NONE_SIGN  # an empty cell would take the column's default
    if isinstance(value, RowRef):
        return value.key
    # `1.125` would be a thousand times as much in many countries, and so is refused.
    is_ambiguous = isinstance(value, Fraction) and _LIKE_THOUSANDS.fullmatch(text(value))
    return text(value) + ("0" if is_ambiguous else "")
