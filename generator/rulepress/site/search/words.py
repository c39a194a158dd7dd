"""Cuts text into the words that a search matches. assets/search/words.js cuts a query alike."""

import re
import unicodedata

from ...model.alphabets import UNSPACED

_ACCENTS = re.compile("[\u0300-\u036f]")
_THOUSANDS = re.compile("[,.'\u00a0\u202f](?<=[0-9].)(?=[0-9]{3}(?![0-9]))")
_ONE_DIE = re.compile("1(?<![0-9]1)(?=d[0-9])")
_LETTERS = rf"[^\W_{UNSPACED}]+"
_WORD = re.compile(rf"{_LETTERS}(?:'{_LETTERS})*|[{UNSPACED}]")
_APOSTROPHES = re.compile("[’‘ʼ`´]")
_DICE = re.compile("([0-9]*)(d[0-9]+)")
_PLAIN_LETTERS = str.maketrans(
    {"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i", "ς": "σ"}
)
_LONGEST = 40

# A name is indexed as one word that starts with this sign, which no word of a text holds.
NAME_SIGN = "#"


def words_in(text: str) -> list[str]:
    """Return the words in lower case. `1,125` is `1125`, and `1d8` is `d8`."""
    text = unicodedata.normalize("NFKC", _THOUSANDS.sub("", _APOSTROPHES.sub("'", text))).lower()
    return _WORD.findall(_ONE_DIE.sub("", _ACCENTS.sub("", text)))


def spellings_of(word: str) -> set[str]:
    """Return the indexed forms of a word: `hunter` and `hunters` for `hunter's`, `d6` for `4d6`."""
    if "'" in word:
        parts = {part for part in word.split("'") if len(part) > 1}
        return {each[:_LONGEST] for each in (word.replace("'", ""), *parts)}
    dice = _DICE.match(word)
    return {word[:_LONGEST], dice[0], dice[2]} if dice else {word[:_LONGEST]}


def unaccented(word: str) -> str:
    """Return a word as any keyboard can type it."""
    if word.isascii():
        return word
    return _ACCENTS.sub("", unicodedata.normalize("NFD", word)).translate(_PLAIN_LETTERS)


def name_key(words: list[str]) -> str | None:
    """Return `#08firebolt` for "Fire Bolt". Names of one length then stand together in the index.

    A title that is too long to be a name has no key.
    """
    letters = unaccented("".join(words).replace("'", ""))
    return f"{NAME_SIGN}{len(letters):02}{letters}" if 0 < len(letters) <= 2 * _LONGEST else None
