"""Finds the heading or the row that a link names after its `#`."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Mapping
from functools import cached_property
from math import inf

from ....model import Definition, Row, Table
from ....model.display import folded, row_anchors
from ....runtime.ranges import read_key
from .drafts import DraftPage

_NUMBER = re.compile("-?[0-9]{1,15}")


def anchor_on(page: DraftPage, section: str) -> str | None:
    """Return the anchor of the heading or definition of this name on a page that is laid out."""
    if not section or section in page.sections:
        return section
    found = page.anchors_by_name.get(folded(section), page.anchors.get(section))
    # Obsidian names a heading by those above it too: `Camp#Food`.
    _, is_nested, inner = section.partition("#")
    return anchor_on(page, inner) if found is None and is_nested and inner else found


class RowIndex:
    """The rows of a table that is shown under `anchor`, by all that a link may call them."""

    def __init__(self, table: Table, anchor: str) -> None:
        self.table = table
        self.anchors = row_anchors(table, anchor)
        self.by_name = {
            folded(name): row
            for row in reversed(table.rows)
            for name in (row.key, row.label, str(row.cells[0]), *row.formerly)
        }

    def find(self, name: str) -> Row | None:
        """Return the row with this key, or else the first with this number or name."""
        row = self.table.by_key.get(name)
        if not row and self.table.by_range and _NUMBER.fullmatch(name):
            starts, rows = self._by_number
            row = rows[bisect_right(starts, int(name)) - 1]
        return row or self.by_name.get(folded(name))

    @cached_property
    def _by_number(self) -> tuple[list[float], list[Row | None]]:
        """Return where each stretch of numbers starts, and the first row that covers each."""
        ranges = [
            (-inf if each.low is None else each.low, inf if each.high is None else each.high, row)
            for row in self.table.rows
            for each, band in read_key(row.key)
            if 0 in band
        ]
        starts = sorted({-inf, *(edge for low, high, _ in ranges for edge in (low, high + 1))})
        rows: list[Row | None] = [None] * len(starts)
        for low, high, row in reversed(ranges):
            first, end = bisect_right(starts, low) - 1, bisect_right(starts, high)
            rows[first:end] = [row] * (end - first)
        return starts, rows


class PageIndex:
    """What a link can name on a page besides its headings: rows, and former ids."""

    def __init__(self, page: DraftPage, definitions: Mapping[str, Definition]) -> None:
        self._shown = [(definitions[id], anchor) for id, anchor in page.anchors.items()]
        self._tables = [RowIndex(each, at) for each, at in self._shown if isinstance(each, Table)]
        self._by_name = {name: rows for rows in reversed(self._tables) for name in rows.by_name}
        self.row_anchors = {anchor for rows in self._tables for anchor in rows.anchors.values()}
        self.former_anchors = {
            folded(name): anchor for each, anchor in reversed(self._shown) for name in each.formerly
        }

    def anchor_of_row(self, name: str) -> str | None:
        """Return the anchor of the row of this name in the first table that has one."""
        tables: Iterable[RowIndex] = self._tables
        if not _NUMBER.fullmatch(name):
            tables = filter(None, [self._by_name.get(folded(name))])
        return next((rows.anchors[row.key] for rows in tables if (row := rows.find(name))), None)
