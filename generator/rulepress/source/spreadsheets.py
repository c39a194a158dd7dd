"""Reads CSV, TSV and XLSX files as rows of cells."""

import csv
import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sized
from contextlib import contextmanager, suppress
from decimal import Decimal
from itertools import accumulate
from pathlib import Path
from typing import Any

from ..diagnostics import Code, Refusal, SourceFile, Span, closest, did_you_mean
from .guards import unguarded
from .nodes import Cell, Scalar
from .texts import Sources

MAX_CELLS = 500_000
MAX_UNZIPPED_BYTES = 200_000_000

# Above the ranges of a table that has no `roll` to say that it has any.
RANGE_HEADINGS = ("range", "roll", "row range")

_TOO_LARGE = f"a sheet may have at most {MAX_CELLS:,} cells and {MAX_UNZIPPED_BYTES:,} bytes"
_WORKBOOKS = (".xlsx", ".xlsm")
_CONTROLS = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f]")  # left by some exporters
_DECLARED_DELIMITER = re.compile(r'"?sep=(.)"?')  # Excel's own way to name it
_QUOTED_HEADER = re.compile(r'"[^"]*"(?:([\t;,|])"[^"]*")+\r?')

Grid = list[list[Cell]]


def read_grid(sources: Sources, path: Path, named_at: Span, sheet: Scalar | None) -> Grid:
    """The rows that are not empty."""
    if path.suffix.lower() in _WORKBOOKS:
        grid = _read_workbook(sources.read_bytes(path), sources.name_of(path), sheet)
    elif path.suffix.lower() in (".csv", ".tsv", ".tab", ".txt"):
        grid = _read_delimited(sources.read_text(path, fallback="cp1252"))
    else:
        message = f"`{path.name}` is not a CSV, TSV or XLSX file"
        raise Refusal.of(Code.UNREADABLE_FILE, named_at, message, "save it as one of these")
    return [row for row in grid if any(row)]


def sheet_names(sources: Sources, path: Path) -> list[str]:
    """A workbook's sheets, hidden ones too. Any other file has none."""
    if path.suffix.lower() not in _WORKBOOKS:
        return []
    with _opened_sheets(sources.read_bytes(path), SourceFile(sources.name_of(path)).top) as sheets:
        return list(sheets)


def band_heading(column: str, band: str) -> str:
    """On a table with two axes, each column is repeated for each band: `result 4-5`."""
    return " ".join([column, *band.split()])


def delimiter_of(file: SourceFile) -> str:
    lines = file.text.split("\n", 100)
    declared = _DECLARED_DELIMITER.fullmatch(lines[0]) or _QUOTED_HEADER.fullmatch(lines[0])
    return declared[1] if declared else max("\t;,|", key=lambda mark: _evenness(lines, mark))


def _read_delimited(file: SourceFile) -> Grid:
    lines, delimiter = file.text.split("\n"), delimiter_of(file)
    if _DECLARED_DELIMITER.fullmatch(lines[0]):
        lines[0] = ""
    if len(lines) + file.text.count(delimiter) > MAX_CELLS:  # before any is made
        with suppress(csv.Error):  # which is reported below, at its row
            _count_cells(csv.reader(lines, delimiter=delimiter, skipinitialspace=True), file.top)
    reader = csv.reader((line + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    grid: Grid = []
    first_line = 0
    try:
        for values in reader:
            at = file.line_starts[first_line]
            end = file.line_at(file.line_starts[reader.line_num - 1]).end
            if file.text.count('"', at, end) % 2 and reader.line_num > first_line + 1:
                raise csv.Error("a quote is never closed")
            grid.append(_cells(list(map(unguarded, values)), len(grid) + 1, Span(file, at, end)))
            first_line = reader.line_num
    except csv.Error as error:
        line = file.line_at(file.line_starts[first_line])
        hint = "save the file again from a spreadsheet program"
        raise Refusal.of(
            Code.UNREADABLE_FILE, line, f"cannot read this row: {error}", hint
        ) from None
    return grid


def _count_cells(rows: Iterable[Sized], place: Span) -> None:
    if any(size > MAX_CELLS for size in accumulate(max(1, len(row)) for row in rows)):
        raise Refusal.of(Code.LIMIT, place, _TOO_LARGE, "split it into several")


def _evenness(lines: list[str], delimiter: str) -> int:
    """How many of the first rows this delimiter cuts into the same number of cells, above one."""
    try:
        widths = [len(row) for row in csv.reader(lines[:100], delimiter=delimiter) if len(row) > 1]
    except csv.Error:
        return 0
    return max(map(widths.count, widths), default=0)


def _cells(values: list[str], number: int, line: Span) -> list[Cell]:
    cells, at = [], line.start
    for index, value in enumerate(_CONTROLS.sub("", value).strip() for value in values):
        found = line.file.text.find(value, at, line.end)
        span = line if found < 0 else Span(line.file, found, found + len(value))
        at = at if found < 0 else span.end
        cell = Cell(value, span)
        cell.place = f"row {number}, column {_column_letters(index)}"
        cells.append(cell)
    return cells


def _column_letters(index: int) -> str:
    return (_column_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _read_workbook(content: bytes, name: str, sheet: Scalar | None) -> Grid:
    rows = _sheet_values(content, SourceFile(name).top, sheet)
    texts = [[_cell_text(value) for value in row] for row in rows]
    # Messages quote a sheet as lines of text, one to a row.
    shown = (" | ".join(row).replace("\n", " ") for row in texts)
    file = SourceFile(name, "\n".join(shown))
    grid = []
    for index, (row, values) in enumerate(zip(texts, rows, strict=True)):
        cells = _cells(row, index + 1, file.line_at(file.line_starts[index]))
        for cell, value in zip(cells, values, strict=True):
            cell.is_date = isinstance(value, datetime.date)
            cell.decimal = "." if isinstance(value, int | float) else None
        grid.append(cells)
    return grid


def _sheet_values(content: bytes, place: Span, sheet: Scalar | None) -> list[list[Any]]:
    with _opened_sheets(content, place) as sheets:
        chosen = sheets[_sheet_name(sheets, sheet)]
        chosen.reset_dimensions()  # some programs write a wrong size
        rows, size = [], 0
        for row in chosen.iter_rows(values_only=True):
            rows.append(list(row))
            if (size := size + max(1, len(row))) > MAX_CELLS:
                raise Refusal.of(Code.LIMIT, place, _TOO_LARGE, "split it into several")
        return rows


@contextmanager
def _opened_sheets(content: bytes, place: Span) -> Iterator[dict[str, Any]]:
    import openpyxl  # slow to import, and most books have no workbook

    try:
        entries = zipfile.ZipFile(io.BytesIO(content)).infolist()
        if sum(entry.file_size for entry in entries) > MAX_UNZIPPED_BYTES:
            raise Refusal.of(Code.LIMIT, place, _TOO_LARGE, "split it into several")
        with warnings.catch_warnings(action="ignore"):
            workbook = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            yield {each.title: each for each in workbook.worksheets}
    except Refusal:
        raise
    except Exception as error:  # openpyxl lets through whatever its XML and zip readers raise
        message, hint = f"cannot read this workbook: {error}", "save it again as XLSX, or as CSV"
        raise Refusal.of(Code.UNREADABLE_FILE, place, message, hint) from None


def _sheet_name(sheets: dict[str, Any], wanted: Scalar | None) -> str:
    if wanted is None:
        return next(name for name, sheet in sheets.items() if sheet.sheet_state == "visible")
    if wanted in sheets:
        return str(wanted)
    if found := closest(wanted, sheets, cutoff=1):
        return found[0]
    message = f"the workbook has no sheet `{wanted}`"
    raise Refusal.of(Code.BAD_VALUE, wanted.span, message, did_you_mean(wanted, sheets))


def _cell_text(value: object) -> str:
    if isinstance(value, float):  # 15 digits are what a spreadsheet shows
        return format(Decimal(f"{value:.15g}"), "f")
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
