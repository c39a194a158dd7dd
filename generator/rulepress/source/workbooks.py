"""Reads the cells of an XLSX workbook as the person who saved it saw them."""

import datetime
import html
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from ..diagnostics import Code, Refusal, Span, closest, did_you_mean
from .nodes import Scalar

MAX_CELLS = 500_000
MAX_UNZIPPED_BYTES = 200_000_000

# openpyxl tells neither of these while it streams a sheet.
_MERGED = re.compile(rb'<mergeCell ref="([A-Z]+[0-9]+):[A-Z]+([0-9]+)"')
_UNSAVED = re.compile(
    rb'<c r="([A-Z]+[0-9]+)"(?: s="[0-9]+")?><f>([^<]*)</f>(?:<v ?/>|<v></v>)?</c>'
)
_UNIT = re.compile(r'[#0,.]+[\\ ]*"([^"]+)"')


class Saved(NamedTuple):
    text: str
    kind: Literal["text", "number", "date", "formula"] = "text"  # a formula with no value saved
    shown: str = ""  # a number with the per cent sign or the unit that its format adds


def too_large(place: Span) -> Refusal:
    message = f"a sheet may have at most {MAX_CELLS:,} cells and {MAX_UNZIPPED_BYTES:,} bytes"
    return Refusal.of(Code.LIMIT, place, message, "split it into several")


def visible_sheets(content: bytes, place: Span) -> dict[str, bool]:
    with _opened_sheets(content, place) as sheets:
        return {name: sheet.sheet_state == "visible" for name, sheet in sheets.items()}


def read_sheet(content: bytes, place: Span, name: Scalar | None) -> list[list[Saved]]:
    with _opened_sheets(content, place) as sheets:
        sheet = sheets[_sheet_name(sheets, name)]
        sheet.reset_dimensions()  # some programs write a wrong size
        rows, size = [], 0
        for row in sheet.iter_rows():
            if (size := size + max(1, len(row))) > MAX_CELLS:
                raise too_large(place)
            rows.append(list(map(_saved, row)))
        _complete(rows, zipfile.ZipFile(io.BytesIO(content)).read(sheet._worksheet_path))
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


def _complete(rows: list[list[Saved]], xml: bytes) -> None:
    """Adds formulas that have no value, and repeats a cell in each row that it is merged with."""
    from openpyxl.utils import coordinate_to_tuple

    def held(name: bytes) -> list[tuple[int, int]]:
        row, column = (number - 1 for number in coordinate_to_tuple(name.decode()))
        return [(row, column)] if row < len(rows) and column < len(rows[row]) else []

    for name, formula in _UNSAVED.findall(xml):
        for row, column in held(name):
            rows[row][column] = Saved(f"={html.unescape(formula.decode())}", "formula")
    is_filled, room = [any(each.text for each in row) for row in rows], MAX_CELLS
    for name, last in _MERGED.findall(xml):
        for row, column in held(name):
            for at in range(row + 1, min(int(last), len(rows), row + room)):
                added = max(0, column + 1 - len(rows[at]))
                room -= 1 + added
                if is_filled[at] and room > 0:
                    rows[at] += [Saved("")] * added
                    rows[at][column] = rows[row][column]


def _saved(cell: Any) -> Saved:
    match value := cell.value:
        case None:
            return Saved("")
        case bool():
            return Saved(str(value).lower())
        case int() | float():
            return _number(value, cell.number_format or "")
        case datetime.date():
            return Saved(str(value).removesuffix(" 00:00:00"), "date")
        case datetime.time(hour=hour, minute=minute, second=second):
            return Saved(_duration(3600 * hour + 60 * minute + second))
        case datetime.timedelta():
            return Saved(_duration(round(value.total_seconds())))
    return Saved(unicodedata.normalize("NFC", str(value)))  # as every text file is


def _number(value: float, pattern: str) -> Saved:
    """No digit is rounded away, whatever the `pattern` that formats it."""
    exact = Decimal(value if isinstance(value, int) else f"{value:.15g}")  # as many as are shown
    text = format(exact, "f")
    if re.fullmatch("00+", pattern) and text.isdigit():
        return Saved(text.zfill(len(pattern)), "number")
    if "?/" in pattern and abs((near := Fraction(value).limit_denominator(999)) - value) < 1e-12:
        return Saved(str(near), "number")
    if re.fullmatch(r"[#0,.]+ ?%", pattern):
        return Saved(text, "number", f"{(exact * 100).normalize():f}%")
    unit = _UNIT.fullmatch(pattern)
    return Saved(text, "number", f"{text} {unit[1].strip()}" if unit else "")


def _duration(seconds: int) -> str:
    return f"{seconds // 3600}:{seconds // 60 % 60:02}" + f":{seconds % 60:02}" * bool(seconds % 60)
