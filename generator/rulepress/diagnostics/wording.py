"""Phrases that many messages share."""

from collections.abc import Iterable
from difflib import get_close_matches

_MOST_LISTED = 12


def closest(word: str, known: Iterable[str], cutoff: float = 0.6) -> list[str]:
    """The known words that `word` is most likely a slip for, best first."""
    by_folded = {name.casefold(): name for name in known}
    folded = word.casefold()
    if folded in by_folded:
        return [by_folded[folded]]
    return [by_folded[match] for match in get_close_matches(folded[:100], by_folded, 3, cutoff)]


def did_you_mean(word: str, known: Iterable[str], otherwise: str = "choose from {}") -> str:
    """A hint with the closest known word; failing that, `otherwise` filled with all of them."""
    names = list(known)
    if close := closest(word, names):
        return f"did you mean `{close[0]}`?"
    return otherwise.format(listed(names, "or") or "nothing: there are none")


def listed(words: Iterable[object], joiner: str = "and", quote: str = "`") -> str:
    """`a`, `b` and `c`."""
    shown = [f"{quote}{word}{quote}" for word in words]
    if len(shown) > _MOST_LISTED:
        shown[_MOST_LISTED - 1 :] = [f"{len(shown) - _MOST_LISTED + 1} more"]
    return f" {joiner} ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
