"""Rewrites a brew's tables, whose cells may be merged and whose headers may have several rows."""

import re
from itertools import groupby, pairwise

from markdown_it.rules_block.table import escapedSplit

from ...markdown_text import divider, pipe_row, without_outer_bars
from ..lines import PageLine

DIVIDER = re.compile(r"[\s|]*:?-(?:[-:|\s]|[0-9]+%)*")

_BREAK = re.compile(r" *<br ?/?> *", re.IGNORECASE)


def with_plain_tables(lines: list[PageLine]) -> list[PageLine]:
    rewritten: list[PageLine] = []
    for has_bars, group in groupby(
        lines, lambda line: "|" in line.text and line.text[0] not in ">#"
    ):
        rows = list(group)
        at = next((at for at, row in enumerate(rows) if DIVIDER.fullmatch(row.text)), 0)
        if has_bars and at:
            gaps = PageLine(rows[0].number, ""), PageLine(rows[-1].number, "")
            rows = [gaps[0], *_table(rows[:at], rows[at + 1 :]), gaps[1]]
        rewritten += rows
    return rewritten


def _table(header: list[PageLine], body: list[PageLine]) -> list[PageLine]:
    titles, rows = [_cells(line) for line in header], [_cells(line) for line in body]
    width = max(map(len, titles + rows))
    for row in titles + rows:
        row += [" "] * (width - len(row))
    for row in titles[:-1]:  # `||` stretches a title over the next column
        for at in range(1, width):
            row[at] = row[at] or row[at - 1]
    for above, row in pairwise(rows):
        for at, cell in enumerate(row):
            if _joins_above(cell):
                row[at] = cell[:-1].strip() or above[at]
    words = [
        (cell.removesuffix("^").strip() for cell in column) for column in zip(*titles, strict=True)
    ]
    grid = [[_BREAK.sub(" ", " ".join(filter(None, column))) for column in words], *rows]
    used = [at for at in range(width) if any(row[at].strip() for row in grid)]
    first, *others = (pipe_row(row[at].strip() for at in used) for row in grid)
    top = [PageLine(header[0].number, first), PageLine(header[-1].number, divider(len(used)))]
    return top + [PageLine(line.number, text) for line, text in zip(body, others, strict=True)]


def _joins_above(cell: str) -> bool:
    return cell.endswith("^") and cell.count("^") == 1


def _cells(line: PageLine) -> list[str]:
    return without_outer_bars(escapedSplit(line.text.strip()))
