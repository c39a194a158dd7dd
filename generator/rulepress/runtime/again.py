"""Rows that say "roll twice"."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from .errors import RuleError
from .tables import R, key

_MOST_TRIES = 10_000


def draw_again(
    draw: Callable[[], R], fill: Callable[[R], R], times: int, repeats: str, skipped: Sequence[str]
) -> list[R]:
    """The rows that `times` more rolls give. One that would itself roll again is rerolled."""
    drawn: list[R] = []
    for _ in range(times):
        so_far = [key(row) for row in drawn]
        tries = (draw() for _ in range(_MOST_TRIES))
        row = next((each for each in tries if stands(key(each), so_far, repeats, skipped)), None)
        if row is None:
            raise RuleError("it would roll again for ever: no other row can come up")
        if counts(key(row), so_far, repeats):
            drawn.append(fill(row))
    return drawn


def stands(rolled: str, so_far: Sequence[str], repeats: str, skipped: Sequence[str]) -> bool:
    """Whether a roll stands, or is rerolled."""
    return rolled not in skipped and not (repeats == "reroll" and rolled in so_far)


def counts(rolled: str, so_far: Sequence[str], repeats: str) -> bool:
    """Whether a roll that stands adds its row."""
    return not (repeats == "ignore" and rolled in so_far)


def joined(row: R, drawn: Sequence[R], text_columns: Sequence[str]) -> R:
    """The "roll twice" row, with the text of the rows that came up in place of its own."""
    cells: dict[str, Any] = {"_drawn_key": [key(each) for each in drawn]}
    for column in text_columns:
        texts = [text for each in drawn if (text := getattr(each, column))]
        cells[column] = "; ".join(texts) or getattr(row, column)
    return replace(row, **cells)
