"""What a pattern's blank takes: a number, a word or dice, as running text spells them."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from ....language import types
from ....language.denominations import AmountError, Denominations
from ....language.types import Type
from ....model import RowRef, Value
from ....model.labels import Labels
from ....runtime import RuleError, dice
from ....runtime.dice_values import Sum
from ....runtime.ranges import Range
from ...source.spellings import DIE_LETTERS, usual_dice
from ..numbers import number_with_mark

MINUS_SIGNS = "-−–‒‐‑－"
APOSTROPHES = "'’"
# Of Latin, Greek, Cyrillic and Armenian. Other scripts may join a number or a particle to a word.
WORD_CHARACTER = "[0-9A-Za-z_À-ÖØ-öø-ԯա-և]"
SPACE = r"\s{1,20}+"

# Every repeat below is bounded, so an attempt to match costs the same however long the text is.
_DIGIT = "[0-9０-９]"
_SEPARATOR = "[,.'’ \u00a0\u202f\u2009]"
_SIGN = rf"(?:[{MINUS_SIGNS}+＋]|(?<![0-9]\s)[+−]\s)?"
_WHOLE = rf"(?:{_DIGIT}{{1,3}}(?:{_SEPARATOR}{_DIGIT}{{3}}(?!{_DIGIT})){{1,9}}|{_DIGIT}{{1,30}}+)"
_FRACTION = rf"(?:{_DIGIT}{{1,9}}\s)?{_DIGIT}{{1,9}}/{_DIGIT}{{1,9}}+|(?:{_WHOLE}\s?)?[½⅓⅔¼¾⅛]"
_NUMBER = rf"(?:{_FRACTION}|{_WHOLE}(?:[.,]{_DIGIT}{{1,12}}+)?|\.{_DIGIT}{{1,12}}+)"
_STARTS_NUMBER = f"[{MINUS_SIGNS}+＋0-9０-９.½⅓⅔¼¾⅛]"
_LETTER = r"[^\W\d_]"
_MARK = r"(?=\W)[\u0300-\u036f\u0900-\u0dff]"  # an accent or a vowel sign, which is no letter
_JOINER = rf"(?:[-‑{APOSTROPHES}](?={_LETTER})|{_MARK})"
_WORD = rf"{_LETTER}{{1,40}}(?:{_JOINER}{_LETTER}{{0,40}}){{0,12}}"

# In "Roll d6! Then…" the mark only ends the sentence.
_MODIFIER = r"(?:r[0-9]{1,3}|[kd][hl][0-9]{0,3}|!(?!\s?$|\s[A-Z]))"
_DIE = f"[dDｄＤ{DIE_LETTERS}{DIE_LETTERS.upper()}]"
_THROW = rf"{_DIGIT}{{0,6}}+{_DIE}(?:{_DIGIT}{{1,6}}+|%|F){_MODIFIER}{{0,3}}"
_OPERATOR = rf"\s{{0,3}}+(?:[{MINUS_SIGNS}+＋*×xх]|//)\s{{0,3}}+"
# What stands in brackets is left to the reader of dice, which refuses what is none.
_BRACKETS = r"\([^()\0]{2,40}+\)"
_GROUP = rf"(?:min|max){_BRACKETS}|{_BRACKETS}(?=\s?(?:[*×x]|//))"
_REST = rf"(?:{_OPERATOR}(?:{_THROW}|(?:min|max)?{_BRACKETS}|{_WHOLE})){{0,7}}"
_DICE = rf"(?:{_WHOLE}{_OPERATOR}){{0,2}}(?:{_THROW}|{_GROUP}){_REST}"

_AS_HYPHEN = str.maketrans(dict.fromkeys(MINUS_SIGNS, "-"))
_BETWEEN_THOUSANDS = re.compile(rf"(?<=[0-9]){_SEPARATOR}(?=[0-9]{{3}}(?![0-9]))")


@dataclass(frozen=True)
class BlankReader:
    """What finds the text for one blank, and gives its value."""

    regex: str
    longest: int  # in characters
    read: Callable[[str], Value]  # gives None for a text that is no value of the type
    first: str = "(?s:.)"  # matches whatever it can start with


def reader_for(type: Type, labels: Labels, keys_of: Callable[[str], Iterable[str]]) -> BlankReader:
    """Return the reader of a blank of this type. `keys_of` gives the keys of a table's rows."""
    mark = "," if labels.words["decimal_separator"] == "," else "."
    match types.required(type):
        case types.IntType(denominations=Denominations() as denominations):
            names = _one_of(dict(denominations.worths))
            part = rf"{_NUMBER}\s?{names.regex}"
            read = partial(_amount, denominations, mark)
            longest = 4 * (58 + names.longest)
            return BlankReader(rf"{_SIGN}{part}(?:\s?{part}){{0,3}}", longest, read, _STARTS_NUMBER)
        case types.IntType(low, high):
            read = partial(_whole_number, Range(low, high), mark)
            return BlankReader(_SIGN + _WHOLE, 42, read, _STARTS_NUMBER)
        case types.NumberType():
            return BlankReader(_SIGN + _NUMBER, 56, partial(_number, mark), _STARTS_NUMBER)
        case types.DiceType():
            return BlankReader(_DICE, 100, _dice)
        case types.BoolType():
            truths = {"true": True, "false": False, "yes": True, "no": False}
            return _one_of({**truths, labels("yes"): True, labels("no"): False})
        case types.RowType(table):
            return _one_of({key: RowRef(table, key) for key in keys_of(table)})
        case types.TextType(choices) if choices:
            spaced = {word.replace("_", " "): word for word in choices}
            return _one_of({**spaced, **{word: word for word in choices}})
    return BlankReader(_WORD, 40, str)


def literal_regex(text: str) -> str:
    """Return what matches the text with any kind of space, dash or apostrophe for its own."""

    def alike(character: str) -> str:
        kinds = (each for each in (MINUS_SIGNS, APOSTROPHES) if character in each)
        return next((f"[{each}]" for each in kinds), re.escape(character))

    return SPACE.join("".join(map(alike, word)) for word in re.split(r"\s+", text))


def _number(mark: str, text: str) -> Fraction | None:
    """Return the number by the decimal mark of the book's language, or else by the other."""
    plain = text.translate(_AS_HYPHEN)
    number = number_with_mark(plain, mark)
    return number_with_mark(plain, ".") if number is None else number


def _whole_number(bounds: Range, mark: str, text: str) -> int | None:
    if text.isascii() and text.isdigit():  # most are, and it is quick
        return int(text) if int(text) in bounds else None
    number = _number(mark, text)
    if number is not None and number.denominator != 1:  # a German book may say `1,125`
        number = _number(".", text)
    is_whole = number is not None and number.denominator == 1
    return int(number) if number is not None and is_whole and int(number) in bounds else None


def _amount(denominations: Denominations, mark: str, text: str) -> int | None:
    try:
        return denominations.read_whole(text, partial(_number, mark))
    except AmountError:
        return None


def _dice(text: str) -> Value:
    try:
        thrown = dice(_BETWEEN_THOUSANDS.sub("", usual_dice(text.translate(_AS_HYPHEN))))
    except RuleError:
        return None
    return None if isinstance(thrown, Sum) and not thrown.parts else thrown


def _one_of(values: Mapping[str, Value]) -> BlankReader:
    """Return the reader of these words, in any case, since one may start a sentence."""
    by_words = {_folded(words): value for words, value in values.items()}
    longest_first = sorted(values, key=len, reverse=True)
    regex = f"(?i:{'|'.join(map(literal_regex, longest_first))})" if values else "(?!)"
    longest = max(map(len, values), default=0) + 20
    return BlankReader(regex, longest, lambda text: values.get(text, by_words.get(_folded(text))))


def _folded(words: str) -> str:
    return " ".join(words.casefold().translate(_AS_HYPHEN).replace("’", "'").split())
