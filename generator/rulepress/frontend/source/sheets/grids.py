"""The rows of cells in a CSV, TSV or XLSX file."""

import csv
import re
from contextlib import suppress
from itertools import accumulate
from pathlib import Path

from ....diagnostics import Code, Refusal, Report, SourceFile, Span, plural
from ..files import CONTROLS, Sources
from ..nodes import Cell, Scalar
from .guards import unguarded
from .workbooks import MAX_CELLS, read_sheet, too_large, visible_sheets

# Above the ranges of a table that has no `roll` to say that it has any.
RANGE_HEADINGS = ("range", "roll", "row range")
CALCULATE_HINT = "open it in a spreadsheet program and save it, which works its formulas out"

DELIMITED_ENDINGS = (".csv", ".tsv", ".tab", ".txt")
_WORKBOOKS = (".xlsx", ".xlsm")
SHEET_ENDINGS = (*DELIMITED_ENDINGS, *_WORKBOOKS)
_DECLARED_DELIMITER = re.compile(r'"?sep=(.)"?')  # Excel's own way to name it
_FENCE = re.compile(r"\s*(?:```+|~~~+) ?\w*\s*")  # around a sheet that is copied from Markdown
_QUOTED_HEADER = re.compile(r'"[^"]*"(?:([\t;,|])"[^"]*")+\r?')
# What a spreadsheet shows for a formula that failed, in English or another language.
_ERROR = re.compile(r"#(?:N/[ABD]|NV|Н/Д|[¡¿]?[A-ZА-Я]{3,}(?:/0)?[!?])|Err:5[0-9]{2}")

Grid = list[list[Cell]]


def read_grid(
    sources: Sources,
    path: Path,
    named_at: Span,
    sheet: Scalar | None,
    encoding: str | None,
    report: Report,
) -> Grid:
    """Return the rows that are not empty."""
    if path.suffix.lower() in _WORKBOOKS:
        grid = _read_workbook(sources.read_bytes(path), sources.name_of(path), sheet)
    elif path.suffix.lower() in DELIMITED_ENDINGS:
        grid = _read_delimited(sources.read_foreign_text(path, encoding, report))
    else:
        message = f"`{path.name}` is not a CSV, TSV or XLSX file"
        raise Refusal.of(Code.UNREADABLE_FILE, named_at, message, "save it as one of these")
    return [row for row in grid if any(row)]


def report_doubts(cells: list[Cell], report: Report) -> None:
    """Warn of the first formula that may be uncalculated, and of the first that failed."""
    if found := [cell for cell in cells if cell.is_uncalculated]:
        message = f"this formula may never have been calculated, and is read as `{found[0]}`"
        _warn_of(found, message, CALCULATE_HINT, report)
    if found := [cell for cell in cells if cell.is_error]:
        message = f"this cell holds the spreadsheet's error `{found[0]}`, which is read as text"
        _warn_of(found, message, "repair the cell's formula", report)


def _warn_of(cells: list[Cell], message: str, hint: str, report: Report) -> None:
    first, *others = cells
    more = f"; {plural(len(others), 'later cell')} too" if others else ""
    report.warning(Code.DOUBTFUL_VALUE, first.span, f"{first.place}: {message}{more}", hint)


def sheets_in(sources: Sources, path: Path) -> dict[str, bool]:
    """Return whether each of a workbook's sheets is visible, by name. Other files have none."""
    if path.suffix.lower() not in _WORKBOOKS:
        return {}
    return visible_sheets(sources.read_bytes(path), sources.top_of(path))


def padded(row: list[Cell], width: int) -> list[Cell]:
    """Return the row with the empty cells that a file may leave off its end."""
    line = row[0].span.file.line_at(row[0].span.start)
    added = [Cell("", line) for _ in range(width - len(row))]
    for index, cell in enumerate(added, len(row)):
        cell.place = f"{row[0].place.rpartition(' ')[0]} {column_letters(index)}"
    return row + added


def band_heading(column: str, band: str) -> str:
    """Return a column's heading in one band of a table with two axes: `result 4-5`."""
    return " ".join([column, *band.split()])


def delimiter_of(file: SourceFile) -> str:
    lines = file.text.split("\n", 100)
    declared = _DECLARED_DELIMITER.fullmatch(lines[0]) or _QUOTED_HEADER.fullmatch(lines[0])
    return declared[1] if declared else max("\t;,|", key=lambda mark: _evenness(lines, mark))


def _read_delimited(file: SourceFile) -> Grid:
    delimiter = delimiter_of(file)
    lines = _with_quotations_kept(file.text, delimiter).split("\n")
    if _DECLARED_DELIMITER.fullmatch(lines[0]):
        lines[0] = ""
    filled = [at for at, line in enumerate(lines) if line.strip()]
    if filled[1:] and _FENCE.fullmatch(lines[filled[0]]) and _FENCE.fullmatch(lines[filled[-1]]):
        lines[filled[0]] = lines[filled[-1]] = ""
    if len(lines) + file.text.count(delimiter) > MAX_CELLS:  # before any is made
        with suppress(csv.Error):  # which is reported below, at its row
            rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
            if any(size > MAX_CELLS for size in accumulate(max(1, len(row)) for row in rows)):
                raise too_large(file.top)
    reader = csv.reader((line + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    grid: Grid = []
    first_line = 0
    try:
        for values in reader:
            at = file.line_starts[first_line]
            end = file.line_at(file.line_starts[reader.line_num - 1]).end
            if file.text.count('"', at, end) % 2 and reader.line_num > first_line + 1:
                raise csv.Error("a quote is never closed")
            cells = _cells(list(map(unguarded, values)), len(grid) + 1, Span(file, at, end))
            for cell, value in zip(cells, values, strict=True):
                cell.is_error = bool(_ERROR.fullmatch(value))
            grid.append(cells)
            first_line = reader.line_num
    except csv.Error as error:
        line = file.line_at(file.line_starts[first_line])
        message = f"cannot read this row: {error}"
        hint = "save the file again from a spreadsheet program"
        raise Refusal.of(Code.UNREADABLE_FILE, line, message, hint) from None
    return grid


def _with_quotations_kept(text: str, delimiter: str) -> str:
    """Return the text with typed quotes escaped, as CSV would drop those of `"The Old" Inn`."""

    def kept(field: re.Match[str]) -> str:
        is_quotation = field[1] and not field[1].count('"') % 2
        return '"{}"'.format(field[1].replace('"', '""')) if is_quotation else field[0]

    ends = re.escape(delimiter) + "\n"
    return re.sub(
        rf'(?<![^{ends}]) *+(?:"(?:[^"]|"")*+" *+(?![^{ends}])|("[^{ends}]*+))', kept, text
    )


def _evenness(lines: list[str], delimiter: str) -> int:
    """Return how many of the first rows this delimiter cuts into equally many cells, above one."""
    try:
        widths = [len(row) for row in csv.reader(lines[:100], delimiter=delimiter) if len(row) > 1]
    except csv.Error:
        return 0
    return max(map(widths.count, widths), default=0)


def _cells(values: list[str], number: int, line: Span) -> list[Cell]:
    cells, at = [], line.start
    for index, value in enumerate(CONTROLS.sub("", value).strip() for value in values):
        found = line.file.text.find(value, at, line.end)
        span = line if found < 0 else Span(line.file, found, found + len(value))
        quoting = _quoting_cell(value, at, line) if '"' in value else None
        cell = quoting or Cell(value, span)
        at = at if cell.span is line else cell.span.end
        cell.place = f"row {number}, column {column_letters(index)}"
        cells.append(cell)
    return cells


def _quoting_cell(value: str, at: int, line: Span) -> Cell | None:
    """Return the cell if its quotes are doubled in the file, with each character's exact place."""
    doubled = value.replace('"', '""')
    found = line.file.text.find(doubled, at, line.end)
    if found < 0 or 0 <= line.file.text.find(value, at, line.end) < found:
        return None
    return QuotingCell(value, Span(line.file, found, found + len(doubled)))


class QuotingCell(Cell):
    """A cell whose quotes are doubled in its file."""

    def _place(self, start: int, end: int) -> Span:
        start, end = (self.span.start + at + self.count('"', 0, at) for at in (start, end))
        return Span(self.span.file, start, end)


def column_letters(index: int) -> str:
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _read_workbook(content: bytes, name: str, sheet: Scalar | None) -> Grid:
    rows = read_sheet(content, SourceFile(name).top, sheet)
    # Messages quote a sheet as lines of text, one to a row.
    shown = (" | ".join(each.text for each in row).replace("\n", " ") for row in rows)
    file = SourceFile(name, "\n".join(shown))
    grid: Grid = []
    for index, row in enumerate(rows):
        line = file.line_at(file.line_starts[index])
        cells = _cells([each.text for each in row], index + 1, line)
        for cell, saved in zip(cells, row, strict=True):
            cell.is_date, cell.is_formula = saved.kind == "date", saved.kind == "formula"
            cell.decimal, cell.shown = "." if saved.kind == "number" else None, saved.shown
            cell.formula, cell.is_uncalculated = saved.formula, saved.is_uncalculated
            cell.is_error, cell.hidden_with = saved.kind == "error", saved.hidden_with
        grid.append(cells)
    return grid
