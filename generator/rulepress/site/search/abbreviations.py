"""Finds the abbreviations that a book explains, as in "Armor Class (AC)" or "AC (Armor Class)"."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from .words import unaccented, words_in

_SHORT = r"([^\W\d_]{2,6})"
_LONG = r"((?:[^\W\d_]|[ '’-]){4,60})"
_IN_BRACKETS = re.compile(rf"\((?:{_LONG}|{_SHORT})\)")
_SHORT_BEFORE = re.compile(rf"\b{_SHORT} $")
_LONG_BEFORE = re.compile(rf"{_LONG} $")
_SMALL_WORDS = range(4)  # the lengths of words such as "of", which need not give a letter


def abbreviations_in(text: str) -> dict[str, str]:
    """Return the words that each abbreviation most often stands for, all in lower case."""
    meanings = defaultdict[str, Counter[str]](Counter)
    for short, long in _pairs_in(text):
        letters = unaccented(short.removesuffix("s").lower())  # as in "NPCs"
        if words := _spelled_out(letters, words_in(long)):
            meanings[letters][" ".join(words)] += 1
    return {short: meanings[short].most_common(1)[0][0] for short in sorted(meanings)}


def _pairs_in(text: str) -> Iterator[tuple[str, str]]:
    for found in _IN_BRACKETS.finditer(text):
        inside, end = found[0][1:-1], found.start()
        if _is_short(inside):
            if long := _LONG_BEFORE.search(text[max(0, end - 61) : end]):
                yield inside, long[1]
        elif (short := _SHORT_BEFORE.search(text, max(0, end - 7), end)) and _is_short(short[1]):
            yield short[1], inside


def _is_short(word: str) -> bool:
    """Return whether a word looks like an abbreviation: "AC", "NPCs" or "LeP"."""
    return len(word) <= 6 and word.isalpha() and sum(map(str.isupper, word)) >= 2


def _spelled_out(letters: str, words: list[str]) -> list[str]:
    """Return the last few of these words, if they spell out the letters."""
    endings = [words[-count:] for count in range(1, min(len(words), len(letters) + 2) + 1)]
    for spells in (_has_initials, _has_letters_in_order, _has_a_letter_each):
        for ending in endings:
            plain = [unaccented(max(word.split("'"), key=len)) for word in ending]
            if plain != [letters] and spells(plain, letters):
                return ending
    return []


def _has_initials(words: list[str], letters: str) -> bool:
    """Match "Table of Contents" to TOC or to TC."""
    initials = ("".join(w[0] for w in words if len(w) > small) for small in _SMALL_WORDS)
    return letters in initials


def _has_letters_in_order(words: list[str], letters: str) -> bool:
    """Match "Strength" to STR, and "nonplayer character" to NPC: each word's initial is used."""
    rest = iter("".join(words))
    initials = iter(letters)
    return (
        words[0][0] == letters[0]
        and all(letter in rest for letter in letters)
        and all(word[0] in initials for word in words)
    )


def _has_a_letter_each(words: list[str], letters: str) -> bool:
    """Match "experience points" to XP."""
    if len(words) != len(letters):
        return False
    return all(letter in word[:2] for letter, word in zip(letters, words, strict=True))
