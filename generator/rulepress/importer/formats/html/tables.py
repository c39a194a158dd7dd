"""Lays a table of HTML out as a plain grid, with one row of titles and no merged cells."""

import re
from dataclasses import dataclass
from itertools import takewhile

from ....frontend.source.sheets.workbooks import MAX_CELLS
from ....util.html import HEADINGS
from ...tables.notation import is_range, names_dice
from .inline import inline
from .tree import Element


class TooManyCells(Exception):
    """A table whose spans cover more cells than a sheet may have. The argument is its line."""


@dataclass(frozen=True)
class HtmlGrid:
    captions: list[Element]
    header: list[list[Element]]  # for each column, the cells above it
    rows: list[list[Element]]
    notes: list[Element]


def is_layout(table: Element) -> bool:
    """Return whether a table only frames or places what it holds."""
    rows = [_cells(row) for row in _rows(table)]
    if table["role"] == "presentation" or any(table.find("table", "pre")) or not any(rows):
        return True
    if len(rows) == 1:
        return len(rows[0]) == 1 or any(table.find(*HEADINGS, "ul", "ol", "br", "img"))
    cells = (cell for row in rows for cell in row)
    return any(any(cell.find(*HEADINGS)) and len(cell.words) > 100 for cell in cells)


def grid_of(table: Element) -> HtmlGrid:
    """Return a table's grid. A row of one cell is a caption at its top, and a note at its foot."""
    captions = [each for each in table.elements if each.tag == "caption"]
    rows, notes = [row for row in _spread(table) if any(map(_is_filled, row))], list[Element]()
    while rows[1:] and _is_one_cell(rows[0]):
        captions.append(rows.pop(0)[0])
    while rows[1:] and _is_one_cell(rows[-1]):
        notes.insert(0, rows.pop()[0])
    count = _count_header_rows(rows)
    width = len(rows[0]) if rows else 1
    header = [list(dict.fromkeys(row[at] for row in rows[:count])) for at in range(width)]
    body = [
        [
            Element("td", cell.line) if at and cell is row[at - 1] else cell
            for at, cell in enumerate(row)
        ]
        for row in rows[count:]
    ]
    return HtmlGrid(captions, header, body, notes)


def _rows(table: Element) -> list[Element]:
    parts = sorted(table.elements, key=lambda part: (part.tag != "thead", part.tag == "tfoot"))
    for part in parts:
        if part.tag == "thead":
            for cell in part.find("td"):
                cell.tag = "th"
    return [row for part in parts for row in (part, *part.elements) if row.tag == "tr"]


def _cells(row: Element) -> list[Element]:
    return [cell for cell in row.elements if cell.tag in ("td", "th")]


def _spread(table: Element) -> list[list[Element]]:
    """Return rows of one length, in which a merged cell stands in each place that it covers."""
    rows = _rows(table)
    places: list[dict[int, Element]] = [{} for _ in rows]
    width = 0
    for number, row in enumerate(rows):
        at, cells = 0, _cells(row)
        for cell in cells:
            while at in places[number]:
                at += 1
            # A lone cell often claims far more columns than there are, to be sure of them all.
            across = 1 if len(cells) == 1 and not places[number] else span_of(cell["colspan"])
            width = max(width, at + across)
            if width * len(rows) > MAX_CELLS:
                raise TooManyCells(table.line)
            for covered in places[number : number + span_of(cell["rowspan"])]:
                covered |= dict.fromkeys(range(at, at + across), cell)
        if row["id"] and cells:
            cells[0].children.insert(0, Element("a", row.line, {"id": row["id"]}))
    return [
        [own[0]] * width
        if len(own) == 1 and 0 in own and span_of(own[0]["colspan"]) > 1
        else [own.get(at) or Element("td", row.line) for at in range(width)]
        for row, own in zip(rows, places, strict=True)
    ]


def span_of(written: str) -> int:
    """Return how many columns or rows a `colspan` or a `rowspan` covers."""
    return max(1, int(written)) if re.fullmatch("[0-9]{1,9}", written) else 1


def _is_filled(cell: Element) -> bool:
    return bool(cell.words) or any(cell.find("img"))


def _is_one_cell(row: list[Element]) -> bool:
    return len(row) > 1 and row[0] is row[-1]


def _count_header_rows(rows: list[list[Element]]) -> int:
    """Return how many rows are titles. Few tables mark them, so the first may be taken for one."""
    are_marked = [all(c.tag == "th" or not _is_filled(c) for c in row) for row in rows[:-1]]
    if marked := len(list(takewhile(bool, are_marked))):
        return marked
    if not rows[1:] or is_range(rows[0][0].words) or rows[0][0].words.endswith(":"):
        return 0
    has_labels = all(_stands_out(row[0]) for row in rows) and not _stands_out(rows[0][-1])
    if has_labels and not names_dice(rows[0][0].words):
        return 0
    has_groups = len({*rows[0]}) < len(rows[0]) and not any(c.words[:1].isdigit() for c in rows[1])
    return 2 if has_groups and rows[2:] else 1


def _stands_out(cell: Element) -> bool:
    return cell.tag == "th" or inline([cell]) != inline([cell], without="strong")
