"""Reads the dice and the ranges that head a table and its rows."""

import re
from functools import lru_cache

from ...frontend.source.markdown import plain_text
from ...frontend.source.spellings import die_letters, usual_dice, usual_ranges
from ...runtime import RuleError
from ...runtime.notation import TERM, term
from ...runtime.ranges import Range, read_ranges
from ..imported_page import ImportedPage, as_value

DICE = re.compile(rf"(?<![^\W_]){TERM}(?![^\W_])(?: ?[-+] ?[0-9]+\b(?![dD]))?", re.IGNORECASE)
_FIRST_HEADER = re.compile(
    r"^[|* \t>]*([^\W\d])(\d+)[* ]*\|.*\n[-:| \t>]+\n[|* \t>]*0?1(?!\d)", re.MULTILINE
)
ROLL_WORDS = re.compile(
    r"\b(?:rolls?|dice|die|wurf|würfel|jet|dés?|tirada|dados?|tiro|rolagem|worp|rzut|hod|slag"
    r"|tärning|бросок|кубик|кидок|出目|ダイス|骰子|掷骰|주사위)\b",
    re.IGNORECASE,
)
USUAL_DICE = (
    *("d4", "d6", "d8", "d10", "d12", "d20", "d66", "d100"),
    *("2d4", "2d6", "2d8", "2d10", "3d6"),
)
_OPEN_ENDS = {r"(?:≤|<=) ?(.+)|(\d+) ?[-–−]": "or less", r"(?:≥|>=) ?(.+)": "or more"}


def names_dice(cell: str) -> bool:
    """Return whether a cell is dice and nothing more, as a table's header is."""
    return bool(DICE.fullmatch(usual_dice(plain_text(cell))))


def die_letters_in(pages: list[ImportedPage]) -> str:
    """Return the letters that this book uses for a die: in `2W6`, or in `W6` above a 1."""
    texts = [page.text for page in pages]
    headers = (f"1{m[1]}{m[2]}" for text in texts for m in _FIRST_HEADER.finditer(text))
    return die_letters("\n".join([*texts, *headers]))


def is_range(cell: str) -> bool:
    return bool(ranges_in(cell))


@lru_cache(maxsize=4096)
def ranges_in(cell: str) -> tuple[Range, ...]:
    try:
        return read_ranges(usual_ranges(range_text(cell)))
    except RuleError:
        return ()


def has_spans(ranges: list[str]) -> bool:
    """Return whether some range covers more than one number."""
    return any(span.low != span.high for cell in ranges for span in ranges_in(cell))


def fits(dice: str, ranges: list[str]) -> bool:
    """Return whether the ranges start and end where the dice do, or are open there."""
    spans, shown = [span for cell in ranges for span in ranges_in(cell)], limits(dice)
    if not shown or not spans:
        return False
    low, high = extent(ranges)
    starts = low == shown[0] or (low > shown[0] and any(span.low is None for span in spans))
    ends = high == shown[1] or (high < shown[1] and any(span.high is None for span in spans))
    return starts and ends


def follows(number: int, last: int) -> bool:
    """Return whether a row may start at `number` after one that ends at `last`, as on a d66."""
    return number == last + 1 or (last > 10 and last % 10 == 6 and number == last + 5)


def with_ten(ranges: list[str]) -> list[str]:
    """Return the ranges with 10 for a last 0, which is how a ten-sided die shows it."""
    if ranges[1:] and re.fullmatch("([1-9][-–])?0", ranges[-1]) and extent(ranges[:-1])[0] == 1:
        return [*ranges[:-1], f"{ranges[-1][:-1]}10"]
    return ranges


def fitting_dice(ranges: list[str]) -> str | None:
    """Return the dice that show just the numbers from the first range to the last."""
    low, high = extent(ranges)
    return usual_dice_for(ranges) or (f"d{high}" if low == 1 else None)


def usual_dice_for(ranges: list[str]) -> str:
    """Return the dice that fit the ranges if players own such dice, or else nothing."""
    ends = extent(ranges)
    return next((dice for dice in USUAL_DICE if limits(dice) == ends), "")


def extent(ranges: list[str]) -> tuple[int, int]:
    """Return the lowest and the highest number that the ranges name."""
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


def range_text(cell: str) -> str:
    """Return a cell's range as a book spells it, such as `3 or less` for `**≤3**`."""
    words = re.sub(r"^(\d+)(?:[-–]\1|\.)$", r"\1", as_value(plain_text(cell)))
    for form, ending in _OPEN_ENDS.items():
        if match := re.fullmatch(form, words):
            return f"{match[match.lastindex or 0]} {ending}"
    return words
