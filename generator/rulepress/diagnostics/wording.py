"""Phrases that many messages share."""

import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import lru_cache

from .fixes import Hint, Respelling
from .similarity import LONGEST_SPELLING, Spellings

_MOST_LISTED = 12
_JOINT = re.compile(r"(?<=[^\W\d_])[-_ ](?=[^\W\d_])")  # between letters, so never a minus
_spellings_of = lru_cache(maxsize=32)(Spellings)  # many slips are looked for among the same names


def closest(word: str, known: Iterable[str] | Spellings, cutoff: float = 0.6) -> list[str]:
    """Return the known words that `word` is most likely a slip for, best first."""
    spellings = known if isinstance(known, Spellings) else _spellings_of(tuple(known))
    by_folded = {name.casefold(): name for name in spellings.near(word)}
    folded = word.casefold()
    if folded in by_folded:
        return [by_folded[folded]]
    close = get_close_matches(folded[:LONGEST_SPELLING], by_folded, 3, cutoff)
    return [by_folded[match] for match in close]


def did_you_mean(
    word: str, known: Iterable[str] | Spellings, otherwise: str = "choose from {}"
) -> str:
    """Return a hint with the closest known word, or else `otherwise` filled with all of them.

    Its fix is certain if no other word differs only in case, spaces, hyphens and underscores.
    """
    spellings = known if isinstance(known, Spellings) else _spellings_of(tuple(known))
    if close := closest(word, spellings):
        alike = {name for name in spellings.near(word) if _loosely(name) == _loosely(word)}
        return suggesting(word, close[0], is_certain=alike == {close[0]})
    return otherwise.replace("{}", listed(spellings.names, "or") or "nothing: there are none")


def suggesting(typed: str, meant: str, *, is_certain: bool = False) -> Hint:
    """Return the hint that offers `meant` in place of `typed`."""
    return Hint(f"did you mean `{meant}`?", Respelling(str(typed), str(meant), is_certain))


def _loosely(name: str) -> str:
    """Return a name without its case, and without what joins its words."""
    return _JOINT.sub("", name).casefold()


def listed(words: Iterable[object], joiner: str = "and", quote: str = "`") -> str:
    """Return the words as a phrase: `a`, `b` and `c`."""
    words = words if isinstance(words, Sequence) else list(words)
    shown = [f"{quote}{word}{quote}" for word in words[:_MOST_LISTED]]
    if len(words) > _MOST_LISTED:
        shown[-1] = f"{len(words) - _MOST_LISTED + 1} more"
    return f" {joiner} ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
