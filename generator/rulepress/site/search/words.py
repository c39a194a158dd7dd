"""Cuts text into the words that a search matches. assets/search/words.js does the same."""

import re
import unicodedata
from collections.abc import Iterator

_ACCENTS = re.compile("[\u0300-\u036f]")
_THOUSANDS = re.compile("(?<=[0-9])[,.'’\u00a0\u202f](?=[0-9]{3}(?![0-9]))")
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"  # Thai, Japanese, Chinese: a word per sign
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+")
_DICE = re.compile("([0-9]*)(d[0-9]+)")
_LONGEST = 40


def words_in(text: str) -> list[str]:
    """Return the words in lower case without accents. `1,125` is `1125`, and `1d8` is `d8`."""
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", _THOUSANDS.sub("", text))).lower()
    return [word[:_LONGEST] for word in _WORD.findall(re.sub(r"(?<![0-9])1(?=d[0-9])", "", plain))]


def indexed_words(text: str) -> Iterator[str]:
    """Yield the text's words, and the die of each throw, so that `d6` finds `4d6kh3`."""
    for word in words_in(text):
        yield word
        if (dice := _DICE.match(word)) and dice[2] != word:
            yield from {dice[2], dice[0]} - {word}
