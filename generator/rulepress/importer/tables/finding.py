"""Finds a page's tables as their author saw them, each with its title."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from ...diagnostics import Code, Report
from ...diagnostics.places import Edit
from ...frontend.source.markdown import plain_text
from ...model.display import folded
from ..imported_page import ImportedPage, PageHeading, as_value
from .grids import PipeTable, divider, find_grids
from .rolls import is_range, names_dice, ranges_in

_CAPTION = re.compile(
    r"(\*\*|__)[^*_\[<]{1,80}(?<![.!?])\1:?|[*_]*Table\b[^\[<.]{0,4}[-:.–—][^\[<]{1,80}"
)
_SAYS_NOTHING = re.compile(r"\W*|roll|results?|name", re.IGNORECASE)
_NEEDLESS_ESCAPE = re.compile(r"`[^`]*`|(?<!\])\\([-+.,:;=#%()/?'\"]|!(?!\[))|\\.")
_CAPTION_START = re.compile(r"^Table\b[\s\d.:–—-]*")


@dataclass(frozen=True, eq=False)
class FoundTable:
    page: ImportedPage
    grid: PipeTable
    title: str
    names: list[str]  # what its id may be made from, shortest first
    lead_in: str  # the last line above it
    start: int  # of the text that it replaces, with its caption
    end: int


def find_tables(page: ImportedPage, report: Report) -> list[FoundTable]:
    _split_side_by_side(page)
    _split_fused_tables(page, report)
    grids, tables = list(find_grids(page)), list[FoundTable]()
    headings = _without_subtitles(page.headings)[::-1] if grids else []
    above: list[PageHeading] = []  # the last one, and those that it comes under
    for grid, match in grids:
        previous = tables[-1].end if tables else 0
        while headings and headings[-1].end <= match.start():
            above = [*(each for each in above if each.level < headings[-1].level), headings.pop()]
        before = page.text[previous : match.start()].rstrip(" \t\n>")
        *earlier, lead_in = (line.strip(" \t>") for line in before.rsplit("\n", 2))
        if _CAPTION.fullmatch(lead_in) and not "".join(earlier[-1:]):
            start, title = previous + before.rfind("\n") + 1, plain_text(lead_in).rstrip(":")
        else:
            start, title = match.start(), _title(page, grid, above, previous)
        names = _names(page, _CAPTION_START.sub("", title) or title, above)
        tables.append(FoundTable(page, _tidied(grid), title, names, lead_in, start, match.end()))
    return tables


def _without_subtitles(headings: list[PageHeading]) -> list[PageHeading]:
    """Return the headings, less those like `Type: Undead` right below another."""
    ends = {heading.end for heading in headings}
    return [each for each in headings if not (each.start in ends and ": " in each.markdown)]


def _title(page: ImportedPage, grid: PipeTable, above: list[PageHeading], previous: int) -> str:
    """Return a table's title. The first under a heading takes that heading's words."""
    heading = (above[-1].words if above else "") or page.title
    if previous <= (above[-1].start if above else 0):
        return heading
    subjects = [plain_text(cell) for cell in grid.header.cells if not names_dice(cell)]
    return next((each for each in subjects if not _SAYS_NOTHING.fullmatch(each)), heading)


def _names(page: ImportedPage, title: str, above: list[PageHeading]) -> list[str]:
    *folders, _ = page.name.split("/")
    around = [*folders, page.title, *(each.words for each in above if each.level > 1)]
    nearest_first = [each for each in reversed(around) if folded(each) not in folded(title)]
    return [title, *(f"{each} {title}" for each in nearest_first)]


def _split_side_by_side(page: ImportedPage) -> None:
    """Split two tables that share a frame, as in `d6 | Name | d8 | Job`."""
    edits = []
    for grid, match in find_grids(page):
        headers = grid.header.cells
        starts = [at for at, header in enumerate(headers) if names_dice(header)]
        stretches = list(pairwise([*starts, len(headers)]))
        if starts[:1] != [0] or not starts[1:] or any(end - at < 2 for at, end in stretches):
            continue
        parts = [grid.with_columns(range(*stretch)) for stretch in stretches]
        first_ranges = [ranges_in("".join(part.column(0)[:1])) for part in parts]
        if all(first_ranges) and first_ranges[1][0].low in (1, first_ranges[0][0].low):
            gap = f"{grid.margin.rstrip()}\n"
            edits.append(Edit(*match.span(), gap.join(part.markdown() for part in parts)))
    page.edit(edits)


def _split_fused_tables(page: ImportedPage, report: Report) -> None:
    """Start a new table at each row of dice among rows of ranges."""
    edits = []
    for grid, _ in find_grids(page):
        if not names_dice(grid.header.cells[0]):
            continue
        dice = (pair for pair in pairwise(grid.rows) if names_dice(pair[0].cells[0]))
        headers = [row for row, below in dice if is_range(below.cells[0])]
        for row in headers:
            edits.append(Edit(row.start, row.start, f"{grid.margin.rstrip()}\n"))
            line = f"\n{grid.margin}{divider(len(row.cells))}"
            edits.append(Edit(row.end - 1, row.end - 1, line))
        if headers:
            message = f"{len(headers) + 1} tables are fused into one here, so they are taken apart"
            hint = "check that each has the title that it should"
            report.warning(Code.FUSED_TABLES, page.place(headers[0].start), message, hint)
    page.edit(edits)


def _tidied(grid: PipeTable) -> PipeTable:
    """Return the table without empty rows, and with its side-by-side halves stacked."""
    headers = grid.header.cells
    repeats = (n for n in range(2, len(headers)) if headers == headers[:n] * (len(headers) // n))
    width = next(repeats, len(headers)) if any(headers) else len(headers)
    parts = [grid.with_columns(range(at, at + width)) for at in range(0, len(headers), width)]
    header, *rows = (
        replace(row, cells=list(map(_unescaped, row.cells)))
        for row in (parts[0].header, *(row for part in parts for row in part.rows))
    )
    return PipeTable(header, [row for row in rows if any(row.cells)], grid.margin)


def _unescaped(cell: str) -> str:
    """Return a cell without the escapes and unseen characters that an exporter added."""
    plain = as_value(cell.replace("&nbsp;", "\u00a0")).strip()
    return _NEEDLESS_ESCAPE.sub(lambda match: match[1] or match[0], plain)
