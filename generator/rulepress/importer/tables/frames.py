"""Mends the frames of a page's pipe tables, so that each has one header and one set of dice."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ...diagnostics import Code, Report
from ...diagnostics.places import Edit
from ...frontend.source.markdown import plain_text
from ..imported_page import ImportedPage
from ..markdown_text import divider, empty_line, pipe_row
from .grids import PipeTable, WrittenTable, find_grids
from .notation import DICE, ROLL_WORDS, is_range, names_dice, ranges_in

_Grids = list[tuple[PipeTable, re.Match[str]]]


def find_pipe_tables(page: ImportedPage, report: Report) -> list[WrittenTable]:
    """Mend the page's pipe tables, and return them."""
    grids = list(find_grids(page))
    for mend in (_raise_headers, _split_side_by_side, lambda g: _split_fused(g, page, report)):
        if edits := list(mend(grids)):
            page.edit(edits)
            grids = list(find_grids(page))
    return [WrittenTable(grid, *match.span()) for grid, match in grids]


def _raise_headers(grids: _Grids) -> Iterator[Edit]:
    """Make a header of a first row that names the dice, under one that is empty or a title."""
    for grid, _ in grids:
        filled = list(filter(None, grid.header.cells))
        if filled[1:] or not grid.rows[1:] or not grid.header.cells[1:]:
            continue
        first, second = grid.rows[:2]
        title, words = plain_text("".join(filled)), plain_text(first.cells[0])
        says_dice = names_dice(words) or DICE.search(words) or ROLL_WORDS.fullmatch(words)
        heads_ranges = is_range(second.cells[0]) or all(map(is_range, first.cells[1:]))
        is_title = title == "".join(filled).strip("*_") and not names_dice(title)
        is_only_titles = (
            not filled and not words and all(first.cells[1:]) and is_range(second.cells[0])
        )
        if is_only_titles or (says_dice and heads_ranges and is_title):
            margin, gap = grid.margin, empty_line(grid.margin)
            caption = f"{gap}{margin}**{title}**\n{gap}" if title else ""
            yield Edit(grid.header.start, first.start, caption)
            header = f"{margin}{pipe_row(first.cells)}\n{margin}{divider(len(first.cells))}"
            yield Edit(first.start, first.end - 1, header)


def _split_side_by_side(grids: _Grids) -> Iterator[Edit]:
    """Split two tables that share a frame, as in `d6 | Name | d8 | Job`."""
    for grid, match in grids:
        headers = grid.header.cells
        starts = [at for at, header in enumerate(headers) if names_dice(header)]
        stretches = list(pairwise([*starts, len(headers)]))
        if starts[:1] != [0] or not starts[1:] or any(end - at < 2 for at, end in stretches):
            continue
        parts = [grid.with_columns(range(*stretch)) for stretch in stretches]
        first_ranges = [ranges_in("".join(part.column(0)[:1])) for part in parts]
        if all(first_ranges) and first_ranges[1][0].low in (1, first_ranges[0][0].low):
            yield Edit(*match.span(), empty_line(grid.margin).join(p.markdown() for p in parts))


def _split_fused(grids: _Grids, page: ImportedPage, report: Report) -> Iterator[Edit]:
    """Start a new table at each row of dice among rows of ranges."""
    for grid, _ in grids:
        if not names_dice(grid.header.cells[0]):
            continue
        dice = (pair for pair in pairwise(grid.rows) if names_dice(pair[0].cells[0]))
        headers = [row for row, below in dice if is_range(below.cells[0])]
        for row in headers:
            yield Edit(row.start, row.start, empty_line(grid.margin))
            yield Edit(row.end - 1, row.end - 1, f"\n{grid.margin}{divider(len(row.cells))}")
        if headers:
            message = f"{len(headers) + 1} tables are fused into one here, so they are taken apart"
            hint = "check that each has the title that it should"
            report.warning(Code.FUSED_TABLES, page.place(headers[0].start), message, hint)
