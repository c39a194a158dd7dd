"""Odds as bars in a terminal, and as JSON."""

from fractions import Fraction
from itertools import accumulate
from typing import Any

from rich.cells import cell_len, set_cell_size

from .. import runtime
from ..evaluate import Odds
from ..language.types import Type, denominations_in
from ..model import Book, ValueFormat
from ..model.display import percent, show
from .values import as_json, brief, with_units

_BAR_WIDTH = 30
_LABEL_WIDTH = 50
_MOST_LINES = 80
_SHORT_FRACTION = 10**9


def odds_as_json(odds: Odds, type: Type, book: Book) -> dict[str, object]:
    return {
        "odds": [{"value": as_json(v, type, book), "p": str(p)} for v, p in odds.chances.items()],
        "mean": None if odds.mean is None else str(odds.mean),
        "cut_off": str(odds.cut_off),
    }


def bars(odds: Odds, type: Type) -> list[str]:
    values, chances = list(odds.chances), list(odds.chances.values())
    # What was cut off lies beyond every value that was counted.
    at_least = list(accumulate(chances, lambda left, chance: left - chance, initial=Fraction(1)))
    likeliest = max(chances)
    is_long = len(values) > _MOST_LINES
    shown = [at for at, chance in enumerate(chances) if not is_long or chance * 200 >= likeliest]
    columns = [
        ["value", *(shortened(label_of(values[at], type)) for at in shown)],
        ["chance", *(percent(chances[at]) for at in shown)],
    ]
    if all(chances[at].denominator < _SHORT_FRACTION for at in shown):
        columns.append(["exactly", *(str(chances[at]) for at in shown)])
    if odds.mean is not None:
        columns.append(["at least", *(percent(at_least[at]) for at in shown)])
    blocks = ["", *("█" * round(_BAR_WIDTH * chances[at] / likeliest) for at in shown)]
    rows = zip(*map(right_aligned, columns), blocks, strict=True)
    return ["  ".join(row).rstrip() for row in rows] + _notes(odds, type, len(values) - len(shown))


def _notes(odds: Odds, type: Type, hidden: int) -> list[str]:
    notes = [f"{hidden:,} rare values are not shown; --format json has them all."] if hidden else []
    if odds.mean is not None:
        is_worth_giving = 1 < odds.mean.denominator < _SHORT_FRACTION and not odds.cut_off
        exactly = f" ({odds.mean})" if is_worth_giving else ""
        notes.append(f"mean {mean_text(odds.mean, type)}{exactly}")
    if odds.cut_off:
        notes.append(f"cut off: {float(odds.cut_off):.1e} of the rolls go on too long to count")
    return notes


def mean_text(mean: Fraction, type: Type) -> str:
    return show(mean, ValueFormat(style="rounded", denominations=denominations_in(type)))


def shortened(text: str) -> str:
    """Return the text on one line that fits its column, with an ellipsis if it was cut."""
    line = " ".join(text.splitlines()).expandtabs(1)
    if cell_len(line) <= _LABEL_WIDTH:
        return line
    return set_cell_size(line, _LABEL_WIDTH - 1).rstrip() + "…"


def right_aligned(texts: list[str]) -> list[str]:
    """Return the texts padded to one width, of which a Chinese character takes two columns."""
    width = max(map(cell_len, texts))
    return [" " * (width - cell_len(text)) + text for text in texts]


def label_of(value: Any, type: Type) -> str:
    if isinstance(value, runtime.Record):
        pairs = zip(value.__record__[1:], runtime.field_values(value), strict=True)
        fields = (f"{name} {brief(each)}" for name, each in pairs)
        return ", ".join(fields).removeprefix("outcome ")
    return with_units(value, type)
