"""Recognises a dice table, and works out how it is rolled."""

import re
from dataclasses import dataclass, field, replace

from ...frontend.source.markdown import plain_text
from ...frontend.source.spellings import die_letters, usual_dice, usual_ranges
from ...model.display import slug
from ...runtime import RuleError
from ...runtime.notation import TERM, term
from ...runtime.ranges import Range, read_ranges
from ..imported_page import ImportedPage, as_value
from .columns import is_empty
from .grids import PipeTable

_DICE = re.compile(rf"(?<![^\W_]){TERM}(?![^\W_])(?: ?[-+] ?[0-9]+\b(?![dD]))?", re.IGNORECASE)
_FIRST_HEADER = re.compile(
    r"^[|* \t>]*([^\W\d])(\d+)[* ]*\|.*\n[-:| \t>]+\n[|* \t>]*0?1(?!\d)", re.MULTILINE
)
_MODIFIER = re.compile(r"\s*\+\s*([^\W\d][\w ]*)?")
_ROLL_WORDS = re.compile(
    r"\b(?:rolls?|dice|die|wurf|würfel|jet|dés?|tirada|dados?|tiro|rolagem|worp|rzut|hod|slag"
    r"|tärning|бросок|кубик|кидок|出目|ダイス|骰子|掷骰|주사위)\b",
    re.IGNORECASE,
)
_TOLD_TO_ROLL = re.compile(
    rf"\broll (?:an? |one |the )?({_DICE.pattern}(?: ?\+ ?[^\W\d]\w*)?)", re.IGNORECASE
)
USUAL_DICE = (
    *("d4", "d6", "d8", "d10", "d12", "d20", "d66", "d100"),
    *("2d4", "2d6", "2d8", "2d10", "3d6"),
)
_OPEN_ENDS = {r"(?:≤|<=) ?(.+)|(\d+) ?[-–−]": "or less", r"(?:≥|>=) ?(.+)": "or more"}


@dataclass(frozen=True)
class FoundRoll:
    keys: dict[str, object]  # what the table's YAML says of its dice
    ranges: list[str]  # one for each row
    results: PipeTable  # the other columns
    dice: str = ""  # if the roll is plain dice
    note: str = ""  # words of the header that the roll does not say
    is_certain: bool = True  # if not, ranges that do not fit are no fault of the original
    bands: list[str] = field(default_factory=list)


def names_dice(cell: str) -> bool:
    """Return whether a cell is dice and nothing more, as a table's header is."""
    return bool(_DICE.fullmatch(usual_dice(plain_text(cell))))


def die_letters_in(pages: list[ImportedPage]) -> str:
    """Return the letters that this book uses for a die: in `2W6`, or in `W6` above a 1."""
    texts = [page.text for page in pages]
    headers = (f"1{m[1]}{m[2]}" for text in texts for m in _FIRST_HEADER.finditer(text))
    return die_letters("\n".join([*texts, *headers]))


def is_range(cell: str) -> bool:
    return bool(ranges_in(cell))


def ranges_in(cell: str) -> tuple[Range, ...]:
    try:
        return read_ranges(usual_ranges(_range_text(cell)))
    except RuleError:
        return ()


def find_roll(grid: PipeTable, lead_in: str, letters: str) -> FoundRoll | None:
    """Return how a table is rolled, if it is. `lead_in`, the line above, may name the dice."""
    headers = [_header(grid, at, letters) for at in range(len(grid.header.cells))]
    rolled = [at for at, h in enumerate(headers) if _DICE.search(h) and _holds_ranges(grid, at)]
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
    return _implied(roll, headers[0], usual_dice(lead_in, letters))


def fitting_dice(ranges: list[str]) -> str | None:
    """Return the dice that show just the numbers from the first range to the last."""
    low, high = extent(ranges)
    usual = (dice for dice in USUAL_DICE if limits(dice) == (low, high))
    return next(usual, f"d{high}" if low == 1 else None)


def extent(ranges: list[str]) -> tuple[int, int]:
    spans = [span for cell in ranges for span in ranges_in(cell)]
    ends = [end for span in spans for end in (span.low, span.high) if end is not None]
    return min(ends, default=0), max(ends, default=0)


def limits(dice: str) -> tuple[int, int] | None:
    """Return the least and the most that one plain throw shows."""
    try:
        thrown = term(dice)
    except RuleError:
        return None
    if thrown.explodes:
        return None
    count = thrown.count
    if thrown.selection:
        kind, number = thrown.selection
        count = number if kind.startswith("k") else count - number
    return count * thrown.die.faces[0], count * thrown.die.faces[-1]


def _header(grid: PipeTable, at: int, letters: str) -> str:
    """Return a header with its dice spelt as usual. A later `T4` may be a code, unless it fits."""
    words = plain_text(grid.header.cells[at])
    usual = usual_dice(words)
    dice = _DICE.search(usual)
    is_die = dice and (at == 0 or limits(dice[0]) == extent(grid.column(at)))
    return usual if is_die else usual_dice(words, letters)


def _stated(roll: FoundRoll, header: str) -> FoundRoll:
    first, *more = _DICE.finditer(header)
    dice, rest = first[0], header[: first.start()] + header[first.end() :]
    bands = [_range_text(cell) for cell in roll.results.header.cells]
    if more and bands[1:] and all(map(is_range, bands)):
        across = {"by": more[0][0], "bands": bands}
        return replace(roll, keys={"roll": dice, "across": across}, bands=bands)
    if more:  # added up, or else a choice of dice that only the prose explains
        is_sum = not _DICE.sub("", header).strip("+- ")
        keys: dict[str, object] = {"roll": header if is_sum else dice}
        return replace(roll, keys=keys, note="" if is_sum else header, is_certain=is_sum)
    if modifier := _MODIFIER.match(header, first.end()):
        rest = header[: first.start()] + header[modifier.end() :]
        roll = replace(roll, keys=_modified(roll.ranges, dice, modifier[1] or "modifier"))
    else:
        roll = replace(roll, keys={"roll": dice}, dice=dice)
    return replace(roll, note=header if slug(_ROLL_WORDS.sub("", rest)) else "")


def _modified(ranges: list[str], dice: str, words: str) -> dict[str, object]:
    """Return the keys of a roll whose modifier may be whatever keeps it on the table."""
    name, (low, high) = slug(words).replace("-", "_"), extent(ranges)
    least, most = limits(dice) or (low, high)
    spans = [span for cell in ranges for span in ranges_in(cell)]
    start = "" if any(span.low is None for span in spans) else min(low - least, high - most)
    end = "" if any(span.high is None for span in spans) else max(low - least, high - most)
    bounds = "int" if start == end == "" else f"{start}..{end}"
    return {"inputs": {name: bounds}, "roll": f"{dice} + {name}", "chances": "false"}


def _implied(roll: FoundRoll, header: str, lead_in: str) -> FoundRoll | None:
    """Return the roll that the line above names, or that follows from the rows."""
    says_roll = bool(_ROLL_WORDS.search(header))
    told = [match[1] for match in _TOLD_TO_ROLL.finditer(plain_text(lead_in))]
    if not says_roll and header.lower() not in ("", "#", "result"):
        return None
    if len(told) == 1:
        roll = replace(_stated(roll, told[0]), is_certain=says_roll)
    elif (dice := fitting_dice(roll.ranges)) and (says_roll or (dice in USUAL_DICE and not header)):
        is_only_roll = says_roll and not slug(_ROLL_WORDS.sub("", header))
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
        ranges.append("" if is_label else _range_text(row.cells[at]))
    if ranges[1:] and re.fullmatch("([1-9][-–])?0", ranges[-1]) and extent(ranges[:-1])[0] == 1:
        ranges[-1] = f"{ranges[-1][:-1]}10"  # a ten-sided die shows its 10 as 0
    return ranges


def _several_rolls(
    grid: PipeTable, headers: list[str], rolled: list[int], results: PipeTable
) -> FoundRoll:
    rolls = {}
    for number, at in enumerate(rolled, 1):
        before, dice, after = headers[at].partition(next(_DICE.finditer(headers[at]))[0])
        rolls[f"{before} {after}".strip(" ():") or f"roll {number}"] = dice
    lanes = [[_range_text(row.cells[at]) for at in rolled] for row in grid.rows]
    ranges = [" / ".join("-" if is_empty(c) else c for c in row) * all(row) for row in lanes]
    return FoundRoll({"roll": rolls}, ranges, results, is_certain=False)


def _holds_ranges(grid: PipeTable, at: int) -> bool:
    """Return whether most of a column's cells are ranges."""
    cells = [cell for cell in grid.column(at) if not is_empty(cell)]
    are_numbered = all(re.match(r"\d+\W", f"{cell} ") for cell in cells)
    return bool(cells) and (are_numbered or 2 * sum(map(is_range, cells)) >= len(cells))


def _range_text(cell: str) -> str:
    words = re.sub(r"^(\d+)(?:[-–]\1|\.)$", r"\1", as_value(plain_text(cell)))
    for form, ending in _OPEN_ENDS.items():
        if match := re.fullmatch(form, words):
            return f"{match[match.lastindex or 0]} {ending}"
    return words
