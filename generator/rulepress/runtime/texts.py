"""The formula functions that order, join and respell. Text goes by code point."""

from collections.abc import Sequence
from typing import Any, TypeVar

from .errors import MAX_TEXT, LimitError, RuleError
from .functions import text

_T = TypeVar("_T")


def in_order(items: Sequence[_T], keys: Sequence[Any] | None = None) -> list[_T]:
    """Return the items in rising order, of themselves or of their keys. Ties keep their order."""
    ranks: Sequence[Any] = items if keys is None else keys
    if len(ranks) != len(items):
        raise RuleError(f"sorted needs a key for each of {len(items)} items, not {len(ranks)}")
    return [items[at] for at in sorted(range(len(items)), key=ranks.__getitem__)]


def join(items: Sequence[object], between: str, last: str | None = None) -> str:
    """Return the items as one text, with `last` in place of `between` before the last of them."""
    pieces, length = [], 0
    for at, each in enumerate(items):
        before = last if last is not None and at == len(items) - 1 else between
        pieces.append((before if at else "") + text(each))
        if (length := length + len(pieces[-1])) > MAX_TEXT:
            raise LimitError(f"a text or dice may have at most {MAX_TEXT:,} characters")
    return "".join(pieces)


def capitalize(words: str) -> str:
    """Return the text with its first letter as a capital. A ligature gives two, as in `Fi`."""
    if "\u10d0" <= words[:1] <= "\u10ff":  # Georgian has capitals, but starts no word with one
        return words
    capital = words[:1].upper()
    return capital[:1] + capital[1:].lower() + words[1:]
