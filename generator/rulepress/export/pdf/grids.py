"""Gives each cell of an HTML table its place, so that a template can cut the table up."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from heapq import nlargest
from itertools import count, takewhile

from .elements import PrintElement

_WIDEST_SPAN = 100
_SAMPLES = 3  # of a column's longest words and lines, since the longest is not always the widest
# A longer word may be broken, and so may the scripts that are written without spaces.
_WORD = re.compile(r"[^ \n\u0e00-\u0eff\u2e80-\u9fff]{1,24}")


@dataclass(frozen=True)
class PlacedCell:
    element: PrintElement
    row: PrintElement
    x: int
    colspan: int
    rowspan: int


@dataclass(frozen=True)
class TableLayout:
    rows: list[list[PlacedCell]]
    heading_rows: int

    @classmethod
    def of(cls, table: PrintElement) -> "TableLayout":
        groups = [*table.parts("thead"), table, *table.parts("tbody"), *table.parts("tfoot")]
        rows = list(_placed([row for group in groups for row in group.parts("tr")]))
        declared = sum(len(head.parts("tr")) for head in table.parts("thead"))
        heading_rows = declared or len(list(takewhile(_is_all_headings, rows[:-1])))
        reach = (y + cell.rowspan for y, row in enumerate(rows[:heading_rows]) for cell in row)
        # A heading that reaches down into the body cannot be repeated without it.
        return cls(rows, heading_rows if max(reach, default=0) <= heading_rows else 0)

    def columns(self) -> list[dict[str, list[str]]]:
        """Return what to measure for each column: its longest words, lines and headings."""
        width = max((cell.x + cell.colspan for row in self.rows for cell in row), default=0)
        heads = _lines_by_column(self.rows[: self.heading_rows], width)
        bodies = _lines_by_column(self.rows[self.heading_rows :], width)
        return [
            {
                "words": _longest(_WORD.findall(" ".join(head + body))),
                "lines": _longest(body),
                "headings": _longest(head),
            }
            for head, body in zip(heads, bodies, strict=True)
        ]

    @property
    def is_plain(self) -> bool:
        """Return whether each cell fills one place and holds only a run of text."""
        body = [cell for row in self.rows[self.heading_rows :] for cell in row]
        inner = (each for cell in body for each in list(cell.element.walk())[1:])
        has_blocks = any(each.breaks_line or each.tag == "img" for each in inner)
        return not has_blocks and all(cell.colspan == cell.rowspan == 1 for cell in body)


def _placed(rows: list[PrintElement]) -> Iterator[list[PlacedCell]]:
    taken: set[tuple[int, int]] = set()
    for y, row in enumerate(rows):
        cells, x = [], 0
        for element in row.parts("td", "th"):
            x = next(free for free in count(x) if (free, y) not in taken)
            end = x + min(element.number("colspan", 1) or 1, _WIDEST_SPAN)
            across = range(x, next((at for at in range(x, end) if (at, y) in taken), end))
            down = range(y, len(rows))[: element.number("rowspan", 1) or None]
            taken |= {(column, line) for column in across for line in down}
            cells.append(PlacedCell(element, row, x, len(across), len(down)))
        yield cells


def _is_all_headings(row: list[PlacedCell]) -> bool:
    return bool(row) and all(cell.element.tag == "th" or not cell.element.children for cell in row)


def _longest(texts: list[str]) -> list[str]:
    return nlargest(_SAMPLES, dict.fromkeys(texts), key=len)


def _lines_by_column(rows: list[list[PlacedCell]], width: int) -> list[list[str]]:
    lines: list[list[str]] = [[] for _ in range(width)]
    for cell in (cell for row in rows for cell in row if cell.colspan == 1):
        lines[cell.x] += _lines_of(cell.element)
    return lines


def _lines_of(cell: PrintElement) -> list[str]:
    """Return a cell's lines, with room for each link's page reference and each image."""
    extras = {"a": " (p. 000)", "img": " 00000000"}
    room = "".join(extras.get(each.tag, "") for each in cell.walk())
    return [line[:200] + room for line in cell.text.split("\n")]
