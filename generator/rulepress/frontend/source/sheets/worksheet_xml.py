"""What a worksheet's XML says that openpyxl leaves out while it streams the cells' values."""

import re
from dataclasses import dataclass, field
from typing import IO, NamedTuple
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

# openpyxl gives this setting as true when the file does not have it.
_CALCULATE_ON_LOAD = re.compile(rb'<(?:\w+:)?calcPr [^>]*\bfullCalcOnLoad="(?:1|true)"')
_TRUE = ("1", "true")

Position = tuple[int, int]  # a row and a column, counted from 0


class Formula(NamedTuple):
    text: str  # without its `=`; empty if it is a copy of a neighbour's
    value: str | None  # None if none was saved
    is_plain: bool  # neither shared with other cells nor an array


@dataclass
class Markup:
    formulas: dict[Position, Formula] = field(default_factory=dict)
    merged: list[tuple[Position, int]] = field(default_factory=list)  # a first cell, a last row
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: list[range] = field(default_factory=list)


def awaits_calculation(archive: ZipFile) -> bool:
    """Tell whether the workbook asks to be calculated when opened, as one made by a script does."""
    parts = (name for name in archive.namelist() if name.endswith("workbook.xml"))
    return any(_CALCULATE_ON_LOAD.search(archive.read(name)) for name in parts)


def read_markup(xml: IO[bytes]) -> Markup:
    """Return a worksheet's formulas, and which of its cells are merged or hidden."""
    markup, row = Markup(), -1
    for _, element in iterparse(xml):
        is_hidden = element.get("hidden") in _TRUE
        match element.tag.rpartition("}")[2]:
            case "row":
                row = int(float(element.get("r", row + 2))) - 1
                markup.hidden_rows.update([row] * is_hidden)
                markup.formulas |= _formulas_in(element, row)
                element.clear()
            case "col" if is_hidden:
                first, last = (int(element.attrib[end]) for end in ("min", "max"))
                markup.hidden_columns.append(range(first - 1, last))
            case "mergeCell" if ":" in element.attrib["ref"]:
                start, end = map(_position, element.attrib["ref"].split(":"))
                markup.merged.append((start, end[0]))
    return markup


def _formulas_in(cells: Element, row: int) -> dict[Position, Formula]:
    formulas = {}
    for index, cell in enumerate(cells):
        if len(cell) and cell[0].tag.endswith("}f"):
            value = cell.findtext("{*}v") or ("" if cell.get("t") == "str" else None)
            position = _position(cell.attrib["r"]) if "r" in cell.attrib else (row, index)
            is_plain = not cell[0].attrib and "t" not in cell.attrib
            formulas[position] = Formula(cell[0].text or "", value, is_plain)
    return formulas


def _position(name: str) -> Position:
    from openpyxl.utils import coordinate_to_tuple

    row, column = coordinate_to_tuple(name)
    return row - 1, column - 1
