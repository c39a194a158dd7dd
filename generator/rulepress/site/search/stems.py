"""Stems a book's words with Snowball, so that the browser needs no stemmer of its own."""

from collections import Counter
from collections.abc import Mapping, Sequence

import Stemmer

from .words import unaccented

_MOST_ENDINGS = 40
_SNOWBALL_NAMES = {"nb": "no", "nn": "no"}


def stems_of(words: Sequence[str], language: str) -> dict[str, str]:
    """Return the stem of each word that is not its own. A language unknown to Snowball has none."""
    code = language.lower().replace("_", "-").partition("-")[0]
    try:
        stemmer = Stemmer.Stemmer(_SNOWBALL_NAMES.get(code, code), 0)
    except (KeyError, UnicodeError):
        return {}
    stems = zip(words, stemmer.stemWords(words), strict=True)
    return {word: stem for word, stem in stems if stem and stem != word}


def usual_endings(stems: Mapping[str, str]) -> list[tuple[str, str]]:
    """Return what stemming most often takes off a word, each with what it puts in its place.

    With these, the browser stems a word that the book does not have.
    """
    changes = Counter[tuple[str, str]]()
    for written, written_stem in stems.items():
        word, stem = unaccented(written), unaccented(written_stem)
        kept = len(stem)
        while not word.startswith(stem[:kept]):
            kept -= 1
        if word != stem:
            changes[word[kept:], stem[kept:]] += 1
    return sorted(changes, key=lambda change: (-changes[change], change))[:_MOST_ENDINGS]
