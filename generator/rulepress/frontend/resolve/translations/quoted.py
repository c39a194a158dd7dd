"""Finds the quoted texts that a book's formulas may give a reader, and translates them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ....diagnostics import Span
from ....language import tree, types
from ....language.printer import formula_text
from ....model import (
    AMOUNT,
    Blank,
    BlockTag,
    Book,
    Constant,
    Definition,
    Record,
    Rule,
    Table,
    items_in,
)
from ....model.lexicon import Sentence, has_words
from ..translator import Message, Translator
from .marks import value_key

_VALUE = re.compile(r"\{\{(.*?)\}\}")

Joined = list[str | tree.Expr]  # the pieces of a text that a formula puts together with `+`


@dataclass(frozen=True)
class Quotes:
    """The texts in the formulas of a book's public part. A key or a compared word is not one."""

    book: Book

    def in_definition(self, definition: Definition) -> Iterator[str | Joined]:
        formulas: list[tree.Expr | None] = []
        match definition:
            case Rule():
                formulas += definition.formulas()
                formulas += (
                    p.formula for p in definition.card.parts if isinstance(p, Blank | BlockTag)
                )
            case Table():
                formulas += (each.formula for each in definition.columns if not each.hidden)
                shown = {each.name for each in definition.columns if not each.hidden}
                cells = (f for r in definition.rows for n, f in r.rolled.items() if n in shown)
                # A cell's own words are translated with the cell.
                formulas += (p for cell in cells for p in _pieces(cell) if not isinstance(p, str))
            case Record():
                formulas += (each.formula for each in definition.fields if not each.hidden)
        for formula in filter(None, formulas):
            yield from self._in(formula)

    def _in(self, expr: tree.Expr) -> Iterator[str | Joined]:
        parts: list[tree.Expr] = []
        match expr:
            case tree.Literal(_, str(text)):
                yield text
            case tree.ConstantValue(_, id):
                constant = self.book.definitions.get(id)
                held = items_in(constant.value) if isinstance(constant, Constant) else ()
                yield from (each for each in held if isinstance(each, str))
            case tree.Binary(types.TextType(), "+"):
                pieces = _pieces(expr)
                parts = [each for each in pieces if not isinstance(each, str)]
                if any(isinstance(each, str) and has_words(each) for each in pieces):
                    yield pieces if parts else "".join(map(str, pieces))
            case tree.Conditional(_, _, then, otherwise):
                parts = [then, otherwise]
            case tree.Comprehension(_, loops) if loops[0].name == AMOUNT:
                pass  # it spells a number's unit
            case tree.Compare() | tree.Lookup() | tree.ChosenField() | tree.Odds():
                pass
            case _:
                parts = tree.children(expr)
        for part in parts:
            yield from self._in(part)


def translated_sentence(translator: Translator, pieces: Joined, span: Span | None) -> Sentence:
    """Return the sentence, whose message has each value as `{{ formula }}`."""
    formulas = [_as_typed(each) for each in pieces if not isinstance(each, str)]
    written = "".join(p if isinstance(p, str) else f"{{{{ {_as_typed(p)} }}}}" for p in pieces)
    note = "Text that a formula puts together. Move the values as the language needs"
    found = translator.words(Message(written.strip(), note, span))
    waiting = dict(enumerate(map(value_key, formulas)))
    translated: list[str | int] = []
    for at, part in enumerate(_VALUE.split(written.replace(written.strip(), found, 1))):
        is_value = at % 2 == 1
        if is_value and (numbers := [n for n, key in waiting.items() if key == value_key(part)]):
            del waiting[numbers[0]]
            translated.append(numbers[0])
        else:
            translated.append(part)
    return Sentence(words_around(pieces), tuple(each for each in translated if each != ""))


def words_around(pieces: Iterable[object]) -> tuple[str, ...]:
    """Return the words before, between and after the pieces that are no words."""
    words = [""]
    for piece in pieces:
        if isinstance(piece, str):
            words[-1] += piece
        else:
            words.append("")
    return tuple(words)


def _pieces(expr: tree.Expr) -> Joined:
    match expr:
        case tree.Binary(types.TextType(), "+", left, right):
            return [*_pieces(left), *_pieces(right)]
        case tree.Literal(_, str(text)):
            return [text]
    return [expr]


def _as_typed(expr: tree.Expr) -> str:
    """Return a value's formula, without the `text()` that only lets it be joined to words."""
    match expr:
        case tree.Function(_, "text", (inner,)):
            return formula_text(inner)
    return formula_text(expr)
