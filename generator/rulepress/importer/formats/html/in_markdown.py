"""Finds the tables of HTML in a page of Markdown."""

import re
from collections.abc import Iterator

from ....diagnostics import Refusal, SourceFile
from ...imported_page import ImportedPage
from ...markdown_text import MARGIN, anchor
from ...tables.grids import PipeRow, PipeTable, WrittenTable
from ...tables.notation import is_range
from .blocks import blocks_in, cell_markdown, column_titles
from .tables import HtmlGrid, TooManyCells, grid_of, is_layout, span_of
from .tree import Element, parse

_TAG = re.compile(r"<(/?)table\b[^<>]*>", re.IGNORECASE)
_REST_OF_LINE = re.compile(r"[ \t]*\n")
# What a cell in YAML would lose, or would show though the page did not.
_OBSTACLES = {
    r"<!--": "it holds a comment",
    r"<(?!table)[^<>]*\s(?:id|name)=": "a link may lead to a place inside it",
    r"<[^<>]*(?:\shidden\b|display:\s*none|visibility:\s*hidden)": "a part of it is hidden",
    r"\[\[|\{\{|\n[ \t>]*\n[ \t>]*[^<\s>]": "its cells hold Markdown among the HTML",
    r"<(?:script|style|svg|math|iframe|video|audio|input|button|select|details|abbr)\b": (
        "its cells hold more than words, links and pictures"
    ),
}


def find_html_tables(page: ImportedPage) -> Iterator[WrittenTable]:
    """Yield each `<table>` that is neither in code nor inside another."""
    if not _TAG.search(page.text):
        return
    open_tags = []
    for tag in _TAG.finditer(page.masked):
        if not tag[1]:
            open_tags.append(tag)
        elif open_tags:
            opening = open_tags.pop()
            if not open_tags:
                yield _read(page, opening.start(), tag.end())


def _read(page: ImportedPage, tag_start: int, tag_end: int) -> WrittenTable:
    start = page.text.rfind("\n", 0, tag_start) + 1
    margin, rest = page.text[start:tag_start], _REST_OF_LINE.match(page.text, tag_end)
    html = page.text[tag_start:tag_end].replace(f"\n{margin}", "\n")

    def plain(obstacle: str) -> WrittenTable:
        grid = PipeTable(PipeRow([""], start, tag_end), [], "")
        return WrittenTable(grid, start, tag_end, obstacle=obstacle)

    if not rest or not re.fullmatch(MARGIN, margin):
        return plain("it shares a line with other text")
    if found := [why for sign, why in _OBSTACLES.items() if re.search(sign, html, re.IGNORECASE)]:
        return plain(found[0])
    try:
        root = parse(SourceFile("", html), lambda _: "")
        table = next(root.find("table"))
        grid = None if is_layout(table) else grid_of(table)
    except (Refusal, TooManyCells):
        return plain("it is too large, or nested too deeply")
    if grid is None or root.words != table.words:
        return plain("it only lays out what it holds")
    header = column_titles(grid)
    if (cells := _cells(grid, header)) is None:
        return plain("a merged cell may belong to more than one column")
    starts, first_line = page.line_starts, page.line_of(start)
    numbers = (first_line + max(cell.line for cell in row) for row in grid.rows)
    rows = [
        PipeRow(own, starts[line], starts[line + 1])
        for own, line in zip(cells, numbers, strict=True)
    ]
    caption = " ".join(each.words for each in grid.captions)
    if any(any(each.find("a", "img")) for each in grid.captions):
        return plain("its caption holds a link or a picture")
    notes = "".join(f"{margin}{line}".rstrip() + "\n" for line in _lines_below(table, grid))
    typed = PipeTable(PipeRow(header, start, rows[0].start if rows else tag_end), rows, margin)
    return WrittenTable(typed, start, rest.end(), caption=caption, notes=notes)


def _lines_below(table: Element, grid: HtmlGrid) -> Iterator[str]:
    """Yield the Markdown of the notes at a table's foot, and a place for links to its id."""
    yield from ("", anchor(table["id"])) if table["id"] else ()
    for note in grid.notes:
        yield from ("", *(line.text for line in blocks_in(note)))


def _cells(grid: HtmlGrid, header: list[str]) -> list[list[str]] | None:
    """Return each row's Markdown, unless a cell that covers several columns has two meanings.

    Under the ranges of a second die it is the result for each. Across all the results it is one.
    """
    has_bands = all(is_range(title.rpartition(" ")[2]) for title in header[1:])
    rows = []
    for row in grid.rows:
        cells = list(map(cell_markdown, row))
        for at, width in enumerate(span_of(cell["colspan"]) for cell in row):
            if width > 1 and at and has_bands:
                cells[at : at + width] = [cells[at]] * len(cells[at : at + width])
            elif width > 1 and not (at == 1 and at + width >= len(row)):
                return None
        rows.append(cells)
    return rows
