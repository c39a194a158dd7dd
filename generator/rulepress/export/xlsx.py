"""A book's tables as the sheets of a workbook."""

import datetime
import io
import re
import zipfile
from fractions import Fraction
from pathlib import Path

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet
from openpyxl.writer.excel import ExcelWriter

from ..model.notices import notices_of
from ..util.files import TEMPORARY, writing
from .archives import zipped
from .grids import Lines, cell_text, named_grids
from .job import Exporter, ExportJob, Files

_RESERVED = {"history"}  # no sheet may have this name
_LONGEST_SHEET_NAME = 31
_LONGEST_CELL = 32_767
_WIDEST_COLUMN = 60
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_LIKE_AN_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")
_NO_DATE = datetime.datetime(1980, 1, 1)


def _files(job: ExportJob, out: Path) -> Files:
    workbook = Workbook()
    if job.book.tables:  # or else the blank sheet stays, since a workbook needs one
        workbook.remove(workbook.worksheets[0])
    for name, grid in named_grids(job, _LONGEST_SHEET_NAME, _RESERVED):
        _fill(workbook.create_sheet(name), grid)
        if any(len(str(cell)) > _LONGEST_CELL for line in grid for cell in line):
            message = f"a cell of `{name}` is cut to the {_LONGEST_CELL:,} letters that Excel holds"
            job.warn(message, "export `csv`, which has no such limit")
    about = workbook.properties
    about.title, about.creator = _NOT_IN_XML.sub("", job.book.title), "Rulepress"
    about.description = _NOT_IN_XML.sub("", notices_of(job.book)) or None
    about.created = about.modified = _NO_DATE
    content = io.BytesIO()
    with writing(TEMPORARY), zipfile.ZipFile(content, "w") as archive:
        ExcelWriter(workbook, archive).save()  # `Workbook.save` adds the time
    with zipfile.ZipFile(content) as archive:
        undated = zipped({name: archive.read(name) for name in archive.namelist()})
    return {job.file_at(out, ".xlsx"): undated}


def _fill(sheet: Worksheet, grid: Lines) -> None:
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
        width = min(_WIDEST_COLUMN, 3 + max(len(cell_text(each)) for each in cells))
        sheet.column_dimensions[get_column_letter(column)].width = width
    sheet.freeze_panes = "A2"


EXPORTER = Exporter(_files, is_one_file=True)
