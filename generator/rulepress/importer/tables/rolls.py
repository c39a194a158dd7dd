"""Recognises a dice table, and works out how it is rolled."""

import re
from dataclasses import dataclass, field, replace

from ...frontend.source.markdown import plain_text
from ...frontend.source.spellings import usual_dice
from ...model.display import slug
from .columns import is_empty
from .grids import PipeTable
from .instructions import Instructions
from .notation import (
    DICE,
    ROLL_WORDS,
    USUAL_DICE,
    extent,
    fitting_dice,
    is_range,
    limits,
    range_text,
    ranges_in,
    with_ten,
)
from .two_dice import crossed_dice, nested_dice

_MODIFIER = re.compile(r"\s*\+\s*([^\W\d][\w ]*)?")
_ONLY_COUNTS = re.compile(r"|#|№|n[or]\.?|number|result", re.IGNORECASE)


@dataclass(frozen=True)
class FoundRoll:
    keys: dict[str, object]  # what the table's YAML says of its dice
    ranges: list[str]  # one for each row
    results: PipeTable  # the other columns
    dice: str = ""  # if the roll is plain dice
    note: str = ""  # words of the header that the roll does not say
    is_certain: bool = True  # if not, ranges that do not fit are no fault of the original
    bands: list[str] = field(default_factory=list)


def find_roll(grid: PipeTable, instructions: Instructions) -> FoundRoll | None:
    """Return how a table is rolled, if it is."""
    headers = [_header(grid, at, instructions.letters) for at in range(len(grid.header.cells))]
    roll = _two_dice(grid, headers, instructions) or _one_throw(grid, headers, instructions)
    return _as_told(roll, headers[0], instructions) if roll and any(roll.ranges) else None


def _two_dice(grid: PipeTable, headers: list[str], instructions: Instructions) -> FoundRoll | None:
    if crossed := crossed_dice(headers, grid.column(0), instructions):
        keys = {"roll": crossed.down, "across": {"by": crossed.across, "bands": crossed.bands}}
        results = grid.with_columns(range(1, len(headers)))
        return FoundRoll(
            {**keys}, _ranges(grid, 0), results, note=crossed.note, bands=crossed.bands
        )
    if nested := nested_dice(headers, grid):
        results = grid.with_columns(range(2, len(headers)))
        return FoundRoll(
            {"roll": nested.roll}, nested.ranges, results, note=nested.note, is_certain=False
        )
    return None


def _as_told(roll: FoundRoll, header: str, instructions: Instructions) -> FoundRoll:
    """Return the roll with what the prose adds: other dice, or a roll for each column."""
    keys, dice = dict(roll.keys), roll.dice
    if dice and (kept := instructions.kept_dice(dice, roll.ranges, header)):
        keys["roll"] = dice = kept
    elif dice and instructions.changes_chances(dice, header):
        keys["chances"] = "false"
    if roll.results.header.cells[1:] and not roll.bands and instructions.is_for_each_column(header):
        keys["each_column"] = "true"
    return replace(roll, keys=keys, dice=dice)


def _one_throw(grid: PipeTable, headers: list[str], instructions: Instructions) -> FoundRoll | None:
    rolled = [at for at, h in enumerate(headers) if DICE.search(h) and _holds_ranges(grid, at)]
    others = [at for at in range(len(headers)) if at not in (rolled or [0])]
    if not others or not (rolled or _holds_ranges(grid, 0)):
        return None
    results = grid.with_columns(others)
    if rolled[1:]:
        are_together = rolled[-1] - rolled[0] < len(rolled)
        return _several_rolls(grid, headers, rolled, results) if are_together else None
    at = rolled[0] if rolled else 0
    roll = FoundRoll({}, _ranges(grid, at), results, is_certain=at == 0)
    if rolled:
        return _stated(roll, headers[at])
    return _implied(roll, headers[0], instructions)


def _header(grid: PipeTable, at: int, letters: str) -> str:
    """Return a header with its dice spelt as usual. A later `T4` may be a code, unless it fits."""
    words = plain_text(grid.header.cells[at])
    usual = usual_dice(words)
    dice = DICE.search(usual)
    is_die = dice and (at == 0 or limits(dice[0]) == extent(grid.column(at)))
    return usual if is_die else usual_dice(words, letters)


def _stated(roll: FoundRoll, header: str) -> FoundRoll:
    """Return the roll with the dice that a header names, such as `2d6 + Luck`."""
    first, *more = DICE.finditer(header)
    dice, rest = first[0], header[: first.start()] + header[first.end() :]
    bands = [range_text(cell) for cell in roll.results.header.cells]
    if more and bands[1:] and all(map(is_range, bands)):
        across = {"by": more[0][0], "bands": bands}
        return replace(roll, keys={"roll": dice, "across": across}, bands=bands)
    if more:  # added up, or else a choice of dice that only the prose explains
        is_sum = not DICE.sub("", header).strip("+- ")
        keys: dict[str, object] = {"roll": header if is_sum else dice}
        return replace(roll, keys=keys, note="" if is_sum else header, is_certain=is_sum)
    if modifier := _MODIFIER.match(header, first.end()):
        rest = header[: first.start()] + header[modifier.end() :]
        roll = replace(roll, keys=_modified(roll.ranges, dice, modifier[1] or "modifier"))
    else:
        roll = replace(roll, keys={"roll": dice}, dice=dice)
    return replace(roll, note=header if slug(ROLL_WORDS.sub("", rest)) else "")


def _modified(ranges: list[str], dice: str, words: str) -> dict[str, object]:
    """Return the keys of a roll whose modifier may be whatever keeps it on the table."""
    name, (low, high) = slug(words).replace("-", "_"), extent(ranges)
    least, most = limits(dice) or (low, high)
    spans = [span for cell in ranges for span in ranges_in(cell)]
    start = "" if any(span.low is None for span in spans) else min(low - least, high - most)
    end = "" if any(span.high is None for span in spans) else max(low - least, high - most)
    bounds = "int" if start == end == "" else f"{start}..{end}"
    return {"inputs": {name: bounds}, "roll": f"{dice} + {name}", "chances": "false"}


def _implied(roll: FoundRoll, header: str, instructions: Instructions) -> FoundRoll | None:
    """Return the roll that the prose names, or that follows from the rows."""
    says_roll = bool(ROLL_WORDS.search(header))
    if not says_roll and not _ONLY_COUNTS.fullmatch(header):
        return None
    if named := instructions.dice_for(roll.ranges) or instructions.only_dice:
        roll = replace(_stated(roll, named), is_certain=says_roll)
    elif (dice := fitting_dice(roll.ranges)) and (says_roll or (dice in USUAL_DICE and not header)):
        is_only_roll = says_roll and not slug(ROLL_WORDS.sub("", header))
        roll = replace(_stated(roll, dice), is_certain=is_only_roll)
    else:
        return None
    # On the page, the dice take the header's place.
    return replace(roll, note=f"{header}: {roll.keys['roll']}" if slug(header) else "")


def _ranges(grid: PipeTable, at: int) -> list[str]:
    """Return each row's range. A row that only labels those below it has none."""
    ranges = []
    for row in grid.rows:
        is_label = sum(map(bool, row.cells)) == 1 and not re.search(r"\d", row.cells[at])
        ranges.append("" if is_label else range_text(row.cells[at]))
    return with_ten(ranges)


def _several_rolls(
    grid: PipeTable, headers: list[str], rolled: list[int], results: PipeTable
) -> FoundRoll:
    """Return the roll of a table that has a column of ranges for each of several dice."""
    rolls = {}
    for number, at in enumerate(rolled, 1):
        before, dice, after = headers[at].partition(next(DICE.finditer(headers[at]))[0])
        rolls[f"{before} {after}".strip(" ():") or f"roll {number}"] = dice
    rows = ([range_text(row.cells[at]) for at in rolled] for row in grid.rows)
    ranges = [" / ".join("-" if is_empty(c) else c for c in r) if all(r) else "" for r in rows]
    return FoundRoll({"roll": rolls}, ranges, results, is_certain=False)


def _holds_ranges(grid: PipeTable, at: int) -> bool:
    """Return whether most of a column's cells are ranges."""
    cells = [cell for cell in grid.column(at) if not is_empty(cell)]
    are_numbered = all(re.match(r"\d+\W", f"{cell} ") for cell in cells)
    return bool(cells) and (are_numbered or 2 * sum(map(is_range, cells)) >= len(cells))
