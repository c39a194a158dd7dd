"""Recognises a table on which one die picks a group or a row, and a second picks within it."""

import re
from collections import Counter
from itertools import groupby
from typing import NamedTuple

from ...model.display import slug
from .columns import is_empty
from .grids import PipeTable
from .instructions import Instructions
from .notation import DICE, ROLL_WORDS, extent, fitting_dice, is_range, range_text, ranges_in

_DIE = re.compile(r"(?:(?<![^\W_])|(?<=[0-9]x))([12]?)d([0-9]{1,3})(?=x|[\W_]|$)", re.IGNORECASE)
_TWICE = re.compile(r"\b(?:twice|two|again|each|both)\b", re.IGNORECASE)


class Crossed(NamedTuple):
    down: str
    across: str
    bands: list[str]
    note: str  # words of the header that the dice do not say


class Nested(NamedTuple):
    roll: str
    ranges: list[str]
    note: str


def crossed_dice(
    headers: list[str], ranges: list[str], instructions: Instructions
) -> Crossed | None:
    """Return the dice of a grid, if its corner, its lead-in or its title names both."""
    corner, *titles = headers
    prefixes = {title.rpartition(" ")[0] for title in titles}  # from a merged cell above them
    shared = "" if len(prefixes) != 1 else prefixes.pop()
    bands = [range_text(title.removeprefix(shared).strip()) for title in titles]
    if not bands[1:] or not all(map(is_range, [*bands, *ranges])):
        return None
    down, across = fitting_dice(ranges), fitting_dice(bands)
    corner = " / ".join(filter(None, [corner, shared.strip(" :")]))
    texts = (corner, instructions.lead, *instructions.headings)
    if not down or not across or not any(_dice_in(t) >= Counter([down, across]) for t in texts):
        return None
    says_more = slug(ROLL_WORDS.sub("", _DIE.sub("", corner))).strip("x-")
    is_paired = any(_is_paired(die[2]) for die in _DIE.finditer(corner))
    return Crossed(down, across, bands, corner if says_more or is_paired else "")


def nested_dice(headers: list[str], grid: PipeTable) -> Nested | None:
    """Return the roll of two columns of dice, where the second starts afresh for each first.

    As on a d66, the first die gives the tens, or the hundreds beside a die with ten sides or more.
    """
    named = [list(DICE.finditer(header)) for header in headers[:3]]
    if list(map(len, named)) != [1, 1, 0]:
        return None
    first, second = (re.fullmatch("1?d([0-9]{1,2})", each[0][0].lower()) for each in named[:2])
    groups = _groups(grid)
    if not first or not second or not 0 < len(groups) < len(grid.rows):
        return None
    step, ranges = 10 if int(second[1]) < 10 else 100, list[str]()
    for outer, inners in groups:
        if len(inners) == 1 and is_empty(inners[0]):
            inners = [f"1-{second[1]}"]
        are_known = _is_on(outer, int(first[1])) and all(_is_on(i, int(second[1])) for i in inners)
        if not are_known or extent(inners)[0] != 1:
            return None
        ranges += [_combined(outer, inner, step) for inner in inners]
    roll = f"d{first[1]} * {step} + d{second[1]}".replace("d6 * 10 + d6", "d66")
    says_more = any(slug(ROLL_WORDS.sub("", DICE.sub("", header))) for header in headers[:2])
    return Nested(roll, ranges, ", ".join(headers[:2]) if says_more else "")


def _dice_in(text: str) -> Counter[str]:
    """Count the single dice that a text names. `2d6`, `d66` and "d6 twice" each name two."""
    dice = Counter[str]()
    for count, sides in _DIE.findall(text):
        is_two = count == "2" or _is_paired(sides) or _TWICE.search(text)
        dice[f"d{sides[0] if _is_paired(sides) else sides}"] += 2 if is_two else 1
    return dice


def _is_paired(sides: str) -> bool:
    return sides in ("44", "66", "88")


def _groups(grid: PipeTable) -> list[tuple[str, list[str]]]:
    """Return each range of the first die with those of the second. A blank repeats the last."""
    pairs, outer = [], ""
    for row in grid.rows:
        outer = row.cells[0] or outer
        pairs.append((outer, row.cells[1]))
    return [(key, [inner for _, inner in own]) for key, own in groupby(pairs, lambda p: p[0])]


def _is_on(cell: str, sides: int) -> bool:
    ends = [end for span in ranges_in(cell) for end in (span.low, span.high)]
    return bool(ends) and all(end is not None and 1 <= end <= sides for end in ends)


def _combined(outer: str, inner: str, step: int) -> str:
    faces = (
        face for span in ranges_in(outer) for face in range(span.low or 0, (span.high or 0) + 1)
    )
    return ", ".join(
        "-".join(str(face * step + (end or 0)) for end in dict.fromkeys([span.low, span.high]))
        for face in faces
        for span in ranges_in(inner)
    )
