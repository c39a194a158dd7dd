"""The alphabetical order of a glossary or an index, and the scripts that have no spaces."""

import unicodedata
from functools import cache

from .display import slug

# Thai, Japanese and Chinese, in which each sign is taken for a word. It fits in a regex's `[ ]`.
UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"

# Each run starts with a common letter. The rest are letters of their own, which follow it.
_OWN_LETTERS = {
    **dict.fromkeys(("da", "nb", "nn", "no"), "zæøå"),
    **dict.fromkeys(("fi", "sv"), "zåäö"),
    "cs": "cč rř sš zž",
    "es": "nñ",
    "hr": "cčć dđ sš zž",
    "hu": "oö uü",
    "pl": "aą cć eę lł nń oó sś zźż",
    "ro": "aăâ iî sș tț",
    "ru": "ий",
    "sl": "cčć sš zž",
    "tr": "cç gğ hı oö sş uü",
    "uk": "гґ еє иіїй",
}
_SPELT_OUT = {"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ő": "ö", "ű": "ü"}

Letter = tuple[str, int, str]  # the common letter, its place after that, and itself


def sort_key(title: str, language: str) -> list[Letter]:
    """Return a key that puts `Élan` with the other words in E, but the Swedish `Älg` after Z."""
    language = language.lower().split("-")[0]
    own = _letters_of(language)
    title = title.replace("I", "ı").replace("İ", "i") if language == "tr" else title
    letters = unicodedata.normalize("NFC", slug(title) or title)
    spelt = "".join(each if each in own else _SPELT_OUT.get(each, each) for each in letters)
    return [own.get(each) or (bare, 0, bare) for each in spelt if (bare := _unaccented(each))]


def initial_of(title: str, language: str) -> str:
    """Return the capital under which a title is filed."""
    first = "".join(letter for _, _, letter in sort_key(title, language)[:1])
    return "İ" if first == "i" and language.lower().split("-")[0] == "tr" else first.upper()


@cache
def _letters_of(language: str) -> dict[str, Letter]:
    runs = _OWN_LETTERS.get(language, "").split()
    return {letter: (run[0], at, letter) for run in runs for at, letter in enumerate(run)}


@cache
def _unaccented(letter: str) -> str:
    parts = unicodedata.normalize("NFD", letter)
    return unicodedata.normalize("NFC", "".join(e for e in parts if not unicodedata.combining(e)))
