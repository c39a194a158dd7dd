"""Rolls a generator, and writes its card as the theme's play/generator/filling.js does."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from .. import runtime
from ..ir import nodes as ir
from ..ir.lowering import lower_formula, lower_generator
from ..language import tree
from ..model import Address, Blank, Book, InlineValue, Link, Mark, Value, pieces_of
from ..model.display import show
from ..model.labels import Labels
from ..runtime.errors import LimitError
from .calculator import Calculator
from .values import from_runtime

MAX_CARD_LENGTH = 100_000

_SIGN = re.compile(
    r"""\\. | `[^`]*` | </?(?:br|[biu]|em|strong|small|su[bp])\ ?/?>  # these stay as they are
      | (?P<sign><(?=[a-zA-Z/!?]) | (?<=[0-9)])\*(?=[dD]?[0-9]))
    """,
    re.VERBOSE,
)
_NOTHING_YET = re.compile(r"[\s>]*(?:(?:[-+*]|[0-9]+[.)])\s+)*")
_OPENS_BLOCK = re.compile(r"^([0-9]+(?=[.)](?: |$))|(?=#+ |[-+*] |>|---|```|~~~))")


class CardRoller:
    """Rolls one call of a generator, as often as it is asked."""

    def __init__(self, book: Book, call: tree.Call) -> None:
        rule = book.rule(call.id)
        function, lowered = lower_generator(rule), lower_formula(call)
        assert isinstance(lowered, ir.Call)
        self._call = replace(lowered, type=function.type, id=function.id)
        self._calculator = Calculator.of(book, functions=[function])
        self._pieces = list(pieces_of(rule.card))
        self._labels = Labels.of(book.language, book.labels)

    def roll(self, rng: runtime.Roller) -> tuple[Any, str]:
        """Return the rule's result, and its card as Markdown."""
        result, filling = self._calculator.value(self._call, {}, rng)
        written, line, length = [], "", 0
        for piece, value in self._printed(filling):
            written.append(words := self._words(piece, value, line))
            line = words.rpartition("\n")[2] if "\n" in words else line + words
            if (length := length + len(words)) > MAX_CARD_LENGTH:
                raise LimitError(f"a card may have at most {MAX_CARD_LENGTH:,} characters")
        return result, re.sub(r"\n{3,}", "\n\n", "".join(written)).strip()

    def _printed(self, filling: list[Any]) -> Iterator[tuple[str | Mark, Any]]:
        """Yield each piece that is printed, with its value. A link is only its label here."""
        for item in filling:
            number, held = item if isinstance(item, list) else (item, [])
            if number is None:
                for repeat in held:
                    yield from self._printed(repeat)
            elif isinstance(piece := self._pieces[number], Link):
                yield from self._printed(held)
            else:
                yield piece, held

    def _words(self, piece: str | Mark, value: Any, line: str) -> str:
        match piece:
            case Address(target):
                return target.path or "."
            case InlineValue(certain, format):
                return _as_text(show(certain, format, self._labels), line)
            case Blank(_, format):
                return _as_text(show(printable(value), format, self._labels), line)
        return str(piece)


def printable(value: Any) -> Value:
    """Return a computed value with each row as its first cell, which may have been rolled."""
    if isinstance(value, list):
        return tuple(map(printable, value))
    if isinstance(value, runtime.Row):
        return printable(getattr(value, value._first_column))
    if isinstance(value, runtime.Record):
        fields = runtime.field_values(value)
        is_named = not isinstance(value, runtime.Result) or value.__record__[1] == "outcome"
        return printable(fields[0] if is_named else fields)
    return from_runtime(value)


def _as_text(shown: str, line: str) -> str:
    """Return a value that follows `line`, so that it keeps its emphasis but breaks no layout."""
    words = re.sub(r"\s*\n\s*", " ", shown)
    words = _SIGN.sub(lambda found: "\\" * bool(found["sign"]) + found[0], words)
    if "|" in line:
        words = re.sub(r"\\?\|", r"\\|", words)
    return _OPENS_BLOCK.sub(r"\1\\", words) if _NOTHING_YET.fullmatch(line) else words
