"""Cuts a formula's text into tokens."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Literal, NamedTuple, cast

from ..diagnostics import Code, Hint, Refusal, Respelling, Span, Text
from ..diagnostics.places import Edit
from ..runtime.notation import MODIFIER, TERM
from .spaces import value_edits

KEYWORDS = frozenset({"and", "or", "not", "if", "else", "for", "in", "is", "true", "false", "none"})

_VALUE_KEYWORDS = ("not", "true", "false", "none")  # which may stand where a value does

TokenKind = Literal["number", "text", "dice", "open_dice", "modifiers", "name", "symbol", "end"]

_PATTERNS: dict[TokenKind, str] = {
    "dice": rf"(?i:{TERM})(?:(?<![\w])|(?!\w))",
    "open_dice": r"[0-9]{0,12}[dD](?=\()",
    "number": r"(?:[0-9]*\.)?[0-9]+(?!\w)",
    "text": r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'""",
    "symbol": r"//|[=!<>]=|\*(?!\*)|[-+/%<>=()\[\],.−×÷≤≥≠]",
    "name": r"[A-Za-z0-9_]++(?![^\x00-\x7f])",  # any other is read a character at a time
}
_TOKEN = re.compile("|".join(f"(?P<{k}>{pattern})" for k, pattern in _PATTERNS.items()), re.DOTALL)
_NAMES_ARGUMENT = re.compile(r"\s*=(?!=)")
_FOLLOWS_VALUE = re.compile(r"\s*(?:[-+*/%<>=!.,)\]]|$)")
_MODIFIERS = re.compile(rf"(?:{MODIFIER})+(?!\w)", re.IGNORECASE)
_SYNONYMS = {"−": "-", "×": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!="}
_STRAY_HINTS = {
    "\"'": "close the text with the same quote that opens it",
    "“”‘’„«»": 'type straight quotes: "like this"',
    "&": "write `and`",
    "|": "write `or`",
    "!": "write `not`; to make dice explode, put the `!` straight after them: `d6!`",
    "*^": "there is no power operator: multiply instead",
    "?:": "write a choice as `a if condition else b`",
    "{}": "a formula needs no braces; `{{ }}` is only for formulas inside prose",
    "–—": "type a plain `-`",
}
_FOREIGN_SIGNS = {
    r"[“„«]([^\"\\“”„«»]*)[”“»]": r'"\1"',
    r"‘([^\"\\‘’]*)’(?!\w)": r'"\1"',
    "&&": "and",
    r"\|\|": "or",
    "(?<![0-9])[–—]|[–—](?![0-9])": "-",  # between digits, it may be meant as a range
}


class Token(NamedTuple):
    kind: TokenKind
    text: str
    span: Span


def tokens(source: Text) -> Iterator[Token]:
    at = previous_end = 0
    while at < len(source):
        if source[at].isspace() or _is_invisible(source[at]):
            at += 1
            continue
        kind, end = _next_token(source, at)
        text = source[at:end]
        if kind == "name" and text in KEYWORDS and not _is_used_as_name(source, at, end):
            kind = "symbol"
        if kind == "text":
            text = Edit.applied(text, value_edits(text))
        yield Token(kind, _SYNONYMS.get(text, text), source.locate(at, end))
        at = previous_end = end
    yield Token("end", "", source.locate(previous_end, previous_end))


def _is_invisible(character: str) -> bool:
    return not character.isascii() and unicodedata.category(character) == "Cf"


def _is_used_as_name(source: str, start: int, end: int) -> bool:
    """Return whether `for` or `in` stands where it can only name a column or an input."""
    before, word = source[:start].rstrip(), source[start:end]
    if before.endswith(".") or _NAMES_ARGUMENT.match(source, end):
        return True
    wants_value = not before or before[-1] in "+-*/%<>=([,"
    return word not in _VALUE_KEYWORDS and wants_value and bool(_FOLLOWS_VALUE.match(source, end))


def is_word_character(character: str) -> bool:
    """Return whether it is a letter of any script, an accent, a digit or `_`."""
    return character.isalnum() or character == "_" or unicodedata.category(character)[0] == "M"


def _next_token(source: Text, at: int) -> tuple[TokenKind, int]:
    if source[at - 1 : at] == ")" and (match := _MODIFIERS.match(source, at)):
        return "modifiers", match.end()
    if match := _TOKEN.match(source, at):
        return cast(TokenKind, match.lastgroup), match.end()
    end = at
    while end < len(source) and is_word_character(source[end]):
        end += 1
    if end > at:
        return "name", end
    stray = source[at]
    hint = next((hint for among, hint in _STRAY_HINTS.items() if stray in among), "remove it")
    if dotted := stray == ":" and re.search(r"\w+:[^\W\d]\w*", source):
        hint = f"to name a part of another book, use a dot: `{dotted[0].replace(':', '.')}`"
    message = "this text never ends" if stray in "\"'" else f"`{stray}` has no meaning here"
    hint = Hint(hint, _respelling(source, at))
    raise Refusal.of(Code.FORMULA_SYNTAX, source.locate(at, at + 1), message, hint)


def _respelling(source: Text, at: int) -> Respelling | None:
    """Return the fix for a sign that a word processor or another language has put there."""
    for pattern, template in _FOREIGN_SIGNS.items():
        if typed := re.compile(pattern).match(source, at):
            meant = typed.expand(template)
            if meant.isalpha():
                before, after = source[at - 1 : at], source[typed.end() : typed.end() + 1]
                meant = " " * bool(before.strip()) + meant + " " * bool(after.strip())
            return Respelling(typed[0], meant, True, source.locate(*typed.span()))
    return None
