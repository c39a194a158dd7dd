"""A book's tables as CSV files, or as the sheets of a workbook."""

from __future__ import annotations

import csv
import datetime
import io
import re
import zipfile
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING

from ..frontend.source.sheets.guards import guarded
from ..util.files import DEVICES, TEMPORARY, writing
from ..util.numbering import Numbering
from .archives import without_dates
from .grids import Cell, grid_of, spelt
from .job import Files, Job
from .markdown import SourceMarkdown

if TYPE_CHECKING:
    from openpyxl.worksheet.worksheet import Worksheet

_EXCELS_OWN = {"history"}  # no sheet may have this name
_LONGEST_FILE_NAME = 55  # of four-byte letters
_LONGEST_SHEET_NAME = 31
_LONGEST_CELL = 32_767
_WIDEST_COLUMN = 60
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_LIKE_AN_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")
_NO_DATE = datetime.datetime(1980, 1, 1)


def as_csv(job: Job, out: Path) -> Files:
    """A folder with a file for each table."""
    grids = _named_grids(job, _LONGEST_FILE_NAME, DEVICES)
    return {out / f"{name}.csv": _csv_text(grid) for name, grid in grids}


def as_xlsx(job: Job, out: Path) -> Files:
    from openpyxl import Workbook  # slow to import
    from openpyxl.writer.excel import ExcelWriter

    workbook = Workbook()
    if job.book.tables:  # or else the blank sheet stays, since a workbook needs one
        workbook.remove(workbook.worksheets[0])
    for name, grid in _named_grids(job, _LONGEST_SHEET_NAME, _EXCELS_OWN):
        _fill(workbook.create_sheet(name), grid)
        if any(len(str(cell)) > _LONGEST_CELL for line in grid for cell in line):
            message = f"a cell of `{name}` is cut to the {_LONGEST_CELL:,} letters that Excel holds"
            job.warn(message, "export `csv`, which has no such limit")
    about = workbook.properties
    about.title, about.creator = _NOT_IN_XML.sub("", job.book.title), "Rulepress"
    about.created = about.modified = _NO_DATE
    content = io.BytesIO()
    with writing(TEMPORARY), zipfile.ZipFile(content, "w") as archive:
        ExcelWriter(workbook, archive).save()  # `Workbook.save` adds the time
    return {job.file_at(out, ".xlsx"): without_dates(content.getvalue())}


def _named_grids(
    job: Job, longest: int, reserved: set[str]
) -> Iterator[tuple[str, list[list[Cell]]]]:
    """Each table goes by its id, unless that is too long or differs from another only in case."""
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
        yield name, grid_of(table, markdown)


def _csv_text(grid: list[list[Cell]]) -> bytes:
    content = io.StringIO()
    csv.writer(content, quoting=csv.QUOTE_ALL).writerows(
        [guarded(cell) if isinstance(cell, str) else spelt(cell) for cell in line] for line in grid
    )
    return content.getvalue().encode(
        "utf-8-sig"
    )  # without the mark, Excel guesses another encoding


def _fill(sheet: Worksheet, grid: list[list[Cell]]) -> None:
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    wrapped, bold = Alignment(wrap_text=True, vertical="top"), Font(bold=True)
    for row, line in enumerate(grid, 1):
        for column, value in enumerate(line, 1):
            cell = sheet.cell(row, column)
            cell.alignment = wrapped
            if isinstance(value, str):
                cell.value = _LIKE_AN_ESCAPE.sub("_x005F_", _NOT_IN_XML.sub("", value))
                # Text now, and still text after someone edits it.
                cell.data_type, cell.number_format = "s", "@"
            else:
                cell.value = float(value) if isinstance(value, Fraction) else value
    for column, cells in enumerate(zip(*grid, strict=True), 1):
        sheet.cell(1, column).font = bold
        width = min(_WIDEST_COLUMN, 3 + max(len(spelt(each)) for each in cells))
        sheet.column_dimensions[get_column_letter(column)].width = width
    sheet.freeze_panes = "A2"
