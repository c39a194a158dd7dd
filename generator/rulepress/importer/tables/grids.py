"""Finds a page's pipe tables, and mends those that would not show as they were meant."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from markdown_it.rules_block.table import escapedSplit

from ...diagnostics.places import Edit
from ..imported_page import ImportedPage
from ..markdown_text import MARGIN, divider, empty_line, line_above, pipe_row, without_outer_bars

_TABLE = re.compile(
    rf"^(?P<margin>{MARGIN})(?![-*+] |#+ (?!\|))(?=.*\|).*\n"
    rf"(?P<divider>{MARGIN}(?=.*\|)(?=.*-)[-:| \t]+\n)(?:(?!{MARGIN}#+ )(?=.*\|).*\n)*",
    re.MULTILINE,
)
# Notion writes a cell's line breaks as they are, so that its row ends some lines further on.
_BROKEN_ROW = re.compile(r"(?<=\|\n)\|.*[^|\s] *\n(?:(?!\|).*\n){0,20}?(?!\|).*\| *$", re.MULTILINE)
_HOLDS_BARS = re.compile(r"\[\[[^\[\]\n]*\]\]|`[^`\n]*`")


@dataclass(frozen=True)
class PipeRow:
    cells: list[str]
    start: int  # where its line is in the page
    end: int


@dataclass(frozen=True)
class PipeTable:
    """A table in Markdown. Every row has as many cells as the header."""

    header: PipeRow
    rows: list[PipeRow]
    margin: str

    def column(self, at: int) -> list[str]:
        return [row.cells[at] for row in self.rows]

    def markdown(self) -> str:
        rows = [pipe_row(row.cells) for row in self.rows if any(row.cells)]
        lines = [pipe_row(self.header.cells), divider(len(self.header.cells)), *rows]
        return "".join(f"{self.margin}{line}\n" for line in lines)

    def with_columns(self, places: Iterable[int]) -> PipeTable:
        order = list(places)
        header, *rows = (
            replace(row, cells=[row.cells[at] for at in order]) for row in (self.header, *self.rows)
        )
        return replace(self, header=header, rows=rows)


@dataclass(frozen=True)
class WrittenTable:
    """A stretch of a page that holds a table, in whatever form its author typed it."""

    grid: PipeTable
    start: int
    end: int
    is_list: bool = False  # and so a table only if the prose says to roll on it
    caption: str = ""
    notes: str = ""  # Markdown from its foot, which is to stay on the page
    obstacle: str = ""  # why it cannot become data, if its form is the reason


def find_grids(page: ImportedPage) -> Iterator[tuple[PipeTable, re.Match[str]]]:
    """Yield each pipe table outside code, with the match that covers its lines."""
    if "|" not in page.text:
        return
    for match in _TABLE.finditer(page.masked):
        lines = re.compile(".*\n").finditer(page.text, *match.span())
        header, _, *body = (
            PipeRow(_cells(line[0], match["margin"]), *line.span()) for line in lines
        )
        used = (at + 1 for row in body for at, cell in enumerate(row.cells) if cell)
        width = max(len(header.cells), max(used, default=0))
        header, *body = (
            replace(r, cells=(r.cells + [""] * width)[:width]) for r in (header, *body)
        )
        yield PipeTable(header, body, match["margin"]), match


def repair_tables(page: ImportedPage) -> None:
    """Fit each header to its widest row, and end each table with an empty line."""
    page.substitute(_BROKEN_ROW, _on_one_line)
    edits = []
    for grid, match in find_grids(page):
        margin, width = grid.margin, len(grid.header.cells)
        for row in (grid.header, *grid.rows):
            if _split(page.text[row.start : row.end], margin) != row.cells:
                edits.append(Edit(row.start, row.end, f"{margin}{pipe_row(row.cells)}\n"))
        if len(_split(match["divider"], margin)) != width or "" in _split(match["divider"], margin):
            edits.append(Edit(*match.span("divider"), f"{margin}{divider(width)}\n"))
        if re.compile(rf"{MARGIN}[^\s>]").match(page.text, match.end()):
            edits.append(Edit(match.end(), match.end(), empty_line(margin)))
    page.edit(edits)


def _on_one_line(row: re.Match[str]) -> str:
    """Return the row joined, if it then has as many cells as the row above."""
    above = line_above(row.string, row.start())
    joined = re.sub(r" *\n\s*", "<br>", row[0])
    return joined if len(_cells(joined, "")) == len(_cells(above, "")) else row[0]


def _cells(line: str, margin: str) -> list[str]:
    """Return a line's cells. A bar in a wiki link or in code ends none."""
    return _split(_HOLDS_BARS.sub(lambda m: re.sub(r"(?<!\\)\|", r"\\|", m[0]), line), margin)


def _split(line: str, margin: str) -> list[str]:
    own = (line.lstrip(" \t>") if ">" in margin else line).strip()
    cells = escapedSplit(own) if "\\" in own else own.split("|")
    return without_outer_bars([cell.strip() for cell in cells])
