"""Rearranges a roll table that was laid out to save space, so that each result has one row."""

import re
from dataclasses import replace
from itertools import pairwise

from ...frontend.source.markdown import plain_text
from .grids import PipeRow, PipeTable
from .instructions import Instructions
from .notation import (
    DICE,
    ROLL_WORDS,
    extent,
    follows,
    has_spans,
    is_range,
    names_dice,
    ranges_in,
    usual_dice_for,
)

_TENS = re.compile(r"([0-9])(?:0s?|[x_-]|)", re.IGNORECASE)


def rearranged(grid: PipeTable, instructions: Instructions) -> tuple[PipeTable, str]:
    """Return the table with its ranges down the first column, and any title that its header held.

    A table whose dice cannot be told comes back as it is.
    """
    if not grid.rows or not grid.header.cells[1:]:
        return grid, ""
    title, bare = _without_title(grid)
    upright = _from_tens_and_units(bare, instructions) or _turned(bare) or _with_header(bare)
    stacked = _stacked(upright)
    shaped = stacked or upright
    ranges, (first, *others) = shaped.column(0), shaped.header.cells
    if shaped is grid or not all(map(is_range, ranges)):
        return grid, ""
    if _heads_ranges(first):
        return shaped, title
    if title:
        instructions = replace(instructions, titles=[title, *instructions.titles])
    dice = instructions.dice_for(ranges)
    if stacked and not (dice or instructions.named_dice or has_spans(ranges)):
        dice = usual_dice_for(ranges)
    if not dice or first.strip("*# "):
        return grid, ""
    return replace(shaped, header=replace(shaped.header, cells=[dice, *others])), title


def _heads_ranges(header: str) -> bool:
    words = plain_text(header)
    return names_dice(words) or bool(DICE.search(words) or ROLL_WORDS.match(words))


def _blank_header(grid: PipeTable) -> PipeRow:
    return replace(grid.header, cells=[""] * len(grid.header.cells))


def _without_title(grid: PipeTable) -> tuple[str, PipeTable]:
    """Take away a header that is only a title, in its first cell."""
    first, *others = grid.header.cells
    is_title = first and not any(others) and not _heads_ranges(first) and not is_range(first)
    if not is_title or re.search(r"\[|<|^\W*$", first):
        return "", grid
    return plain_text(first), replace(grid, header=_blank_header(grid))


def _with_header(grid: PipeTable) -> PipeTable:
    """Put an empty header over a table whose first result stands where the header should."""
    if not is_range(grid.header.cells[0]):
        return grid
    return replace(grid, header=_blank_header(grid), rows=[grid.header, *grid.rows])


def _turned(grid: PipeTable) -> PipeTable | None:
    """Return the table upright, if its ranges run along the top and its results below them."""
    top, *below = [grid.header, *grid.rows] if any(grid.header.cells) else grid.rows
    if not below or not top.cells[1:] or not all(map(is_range, top.cells[1:])):
        return None
    if any(is_range(row.cells[0]) for row in below) and below[1:]:
        return None
    columns = zip(top.cells, *(row.cells for row in below), strict=True)
    rows = [replace(top, cells=list(column)) for column in columns]
    if is_range(top.cells[0]):
        return replace(grid, header=replace(top, cells=[""] * (len(below) + 1)), rows=rows)
    return replace(grid, header=rows[0], rows=rows[1:]) if rows[2:] else None


def _stacked(grid: PipeTable) -> PipeTable | None:
    """Return the parts that stand side by side as one, if their ranges carry on from each other."""
    headers = grid.header.cells
    for width in range(2, len(headers) // 2 + 1):
        if len(headers) % width or not is_range(grid.rows[0].cells[width]):
            continue
        if any(each not in ("", headers[at % width]) for at, each in enumerate(headers)):
            continue
        parts = [grid.with_columns(range(at, at + width)) for at in range(0, len(headers), width)]
        rows = [row for part in parts for row in part.rows if any(row.cells)]
        if not all(is_range(row.cells[0]) for row in rows):
            continue
        rows.sort(key=lambda row: extent(row.cells[:1]))
        ends = pairwise(extent(row.cells[:1]) for row in rows)
        if all(follows(low, high) for (_, high), (low, _) in ends):
            return replace(parts[0], rows=rows)
    return None


def _from_tens_and_units(grid: PipeTable, instructions: Instructions) -> PipeTable | None:
    """Return a row for each cell of a d66 or d100 grid whose rows are tens."""
    corner, *units = grid.header.cells
    if len(units) not in (6, 10) or len(grid.rows) != len(units) or not all(map(is_range, units)):
        return None
    written = list(map(plain_text, grid.column(0)))
    tens = "".join(found[1] for each in written if (found := _TENS.fullmatch(each)))
    digits = [ranges_in(each)[0].low or 0 for each in units]
    dice = {"123456": "d66", "0123456789": "d100"}.get(tens)
    named = [corner] if corner else instructions.named_dice
    is_named = dice and any(plain_text(n).lower().replace("%", "100").endswith(dice) for n in named)
    if not dice or not is_named or (corner and not names_dice(corner)):
        return None
    if written[0] == "1":  # a die down and a die across, which can stay a grid
        return None
    rows = [
        replace(row, cells=[str(10 * int(ten) + digit or 100), cell])
        for ten, row in zip(tens, grid.rows, strict=True)
        for digit, cell in zip(digits, row.cells[1:], strict=True)
    ]
    rows.sort(key=lambda row: int(row.cells[0]))
    return replace(grid, header=replace(grid.header, cells=[dice, ""]), rows=rows)
