"""The cells of an XLSX workbook, as the person who saved it saw them."""

import datetime
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import IO, Any, Literal, NamedTuple
from xml.etree.ElementTree import Element, iterparse

from ....diagnostics import Code, Refusal, Span, closest, did_you_mean
from ..nodes import Scalar
from .number_formats import formatted

MAX_CELLS = 500_000
MAX_UNZIPPED_BYTES = 200_000_000

_ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")  # how a workbook writes what XML cannot hold
# openpyxl gives this setting as true when the file does not have it.
_CALCULATE_ON_LOAD = re.compile(rb'<(?:\w+:)?calcPr [^>]*\bfullCalcOnLoad="(?:1|true)"')
_TRUE = ("1", "true")

Position = tuple[int, int]  # a row and a column, counted from 0


class SavedCell(NamedTuple):
    text: str
    # A "formula" has no value saved.
    kind: Literal["text", "number", "date", "formula", "error"] = "text"
    shown: str = ""  # a number with the sign, the per cent sign or the unit that its format adds
    formula: str = ""
    is_uncalculated: bool = False  # its value may only stand in for the formula's
    hidden_with: str = ""  # "row", "column" or "cell", whichever of them is hidden


class SavedFormula(NamedTuple):
    text: str  # without its `=`; empty if it is a copy of a neighbour's
    value: str | None  # None if none was saved
    is_plain: bool  # neither shared with other cells nor an array


@dataclass
class SheetMarkup:
    """What a worksheet's XML says that openpyxl leaves out while it streams the cells' values."""

    formulas: dict[Position, SavedFormula] = field(default_factory=dict)
    merged: list[tuple[Position, int]] = field(default_factory=list)  # a first cell, a last row
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: list[range] = field(default_factory=list)


def too_large(place: Span) -> Refusal:
    message = f"a sheet may have at most {MAX_CELLS:,} cells and {MAX_UNZIPPED_BYTES:,} bytes"
    return Refusal.of(Code.LIMIT, place, message, "split it into several")


def visible_sheets(content: bytes, place: Span) -> dict[str, bool]:
    with _opened_sheets(content, place) as sheets:
        return {name: sheet.sheet_state == "visible" for name, sheet in sheets.items()}


def read_sheet(content: bytes, place: Span, name: Scalar | None) -> list[list[SavedCell]]:
    with _opened_sheets(content, place) as sheets:
        sheet = sheets[_sheet_name(sheets, name)]
        sheet.reset_dimensions()  # some programs write a wrong size
        rows, size = [], 0
        for row in sheet.iter_rows():
            if (size := size + max(1, len(row))) > MAX_CELLS:
                raise too_large(place)
            rows.append(list(map(_saved, row)))
        archive = zipfile.ZipFile(io.BytesIO(content))
        markup = _read_markup(archive.open(sheet._worksheet_path))
        _add_formulas(rows, markup, _awaits_calculation(archive))
        _repeat_merged(rows, markup)
        _mark_hidden(rows, markup)
        return rows


@contextmanager
def _opened_sheets(content: bytes, place: Span) -> Iterator[dict[str, Any]]:
    import openpyxl  # slow to import, and most books have no workbook

    try:
        entries = zipfile.ZipFile(io.BytesIO(content)).infolist()
        if sum(entry.file_size for entry in entries) > MAX_UNZIPPED_BYTES:
            raise too_large(place)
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


def _awaits_calculation(archive: zipfile.ZipFile) -> bool:
    """Return whether the workbook asks to be calculated when opened, as a script's does."""
    parts = (name for name in archive.namelist() if name.endswith("workbook.xml"))
    return any(_CALCULATE_ON_LOAD.search(archive.read(name)) for name in parts)


def _read_markup(xml: IO[bytes]) -> SheetMarkup:
    """Return a worksheet's formulas, and which of its cells are merged or hidden."""
    markup, row = SheetMarkup(), -1
    for _, element in iterparse(xml):
        is_hidden = element.get("hidden") in _TRUE
        match element.tag.rpartition("}")[2]:
            case "row":
                row = int(float(element.get("r", row + 2))) - 1
                if is_hidden:
                    markup.hidden_rows.add(row)
                markup.formulas |= _formulas_in(element, row)
                element.clear()
            case "col" if is_hidden:
                first, last = (int(element.attrib[end]) for end in ("min", "max"))
                markup.hidden_columns.append(range(first - 1, last))
            case "mergeCell" if ":" in element.attrib["ref"]:
                start, end = map(_position, element.attrib["ref"].split(":"))
                markup.merged.append((start, end[0]))
    return markup


def _formulas_in(cells: Element, row: int) -> dict[Position, SavedFormula]:
    formulas = {}
    for index, cell in enumerate(cells):
        if len(cell) and cell[0].tag.endswith("}f"):
            value = cell.findtext("{*}v") or ("" if cell.get("t") == "str" else None)
            position = _position(cell.attrib["r"]) if "r" in cell.attrib else (row, index)
            is_plain = not cell[0].attrib and "t" not in cell.attrib
            formulas[position] = SavedFormula(cell[0].text or "", value, is_plain)
    return formulas


def _position(name: str) -> Position:
    from openpyxl.utils import coordinate_to_tuple

    row, column = coordinate_to_tuple(name)
    return row - 1, column - 1


def _add_formulas(rows: list[list[SavedCell]], markup: SheetMarkup, is_stale: bool) -> None:
    for (row, column), formula in markup.formulas.items():
        if row >= len(rows) or column >= len(rows[row]):
            continue
        saved = rows[row][column]
        if formula.value is None and formula.is_plain:
            saved = SavedCell(f"={formula.text}", "formula")
        elif formula.value is None or (is_stale and formula.value in ("0", "")):
            saved = saved._replace(is_uncalculated=True)
        rows[row][column] = saved._replace(formula=formula.text)


def _repeat_merged(rows: list[list[SavedCell]], markup: SheetMarkup) -> None:
    """Repeat a cell in each filled row that it is merged with."""
    is_filled, room = [any(each.text for each in row) for row in rows], MAX_CELLS
    for (row, column), last in markup.merged:
        if row >= len(rows) or column >= len(rows[row]):
            continue
        for at in range(row + 1, min(last + 1, len(rows), row + room)):
            added = max(0, column + 1 - len(rows[at]))
            room -= 1 + added
            if is_filled[at] and room > 0:
                rows[at] += [SavedCell("")] * added
                rows[at][column] = rows[row][column]


def _mark_hidden(rows: list[list[SavedCell]], markup: SheetMarkup) -> None:
    width = max(map(len, rows), default=0)
    columns = {at for each in markup.hidden_columns for at in each[:width]}
    for number, row in enumerate(rows):
        for at, saved in enumerate(row):
            if at in columns or number in markup.hidden_rows:
                row[at] = saved._replace(hidden_with="column" if at in columns else "row")


def _saved(cell: Any) -> SavedCell:
    saved = _value(cell)
    return saved._replace(hidden_with="cell") if cell.number_format == ";;;" else saved


def _value(cell: Any) -> SavedCell:
    match value := cell.value:
        case None:
            return SavedCell("")
        case bool():
            return SavedCell(str(value).lower())
        case int() | float():
            return _number(value, cell.number_format or "")
        case datetime.date():
            return SavedCell(str(value).removesuffix(" 00:00:00"), "date")
        case datetime.time(hour=hour, minute=minute, second=second):
            return SavedCell(_duration(3600 * hour + 60 * minute + second))
        case datetime.timedelta():
            return SavedCell(_duration(round(value.total_seconds())))
    return SavedCell(_text(str(value)), "error" if cell.data_type == "e" else "text")


def _text(saved: str) -> str:
    """Return the text without escapes, and with its line ends and accents as a text file's are."""
    text = _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), saved)
    paired = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return unicodedata.normalize("NFC", re.sub(r"\r+\n?", "\n", paired))


def _number(value: float, pattern: str) -> SavedCell:
    """Return a number's cell. No digit is rounded away, whatever the `pattern` that formats it."""
    exact = Decimal(value if isinstance(value, int) else f"{value:.15g}")  # as many as are shown
    text = format(exact, "f")
    if re.fullmatch("00+", pattern) and text.isdigit():
        return SavedCell(text.zfill(len(pattern)), "number")
    if "?/" in pattern and abs((near := Fraction(value).limit_denominator(999)) - value) < 1e-12:
        return SavedCell(str(near), "number")
    return SavedCell(text, "number", "" if pattern == "General" else formatted(exact, pattern))


def _duration(seconds: int) -> str:
    return f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}".removesuffix(":00")
