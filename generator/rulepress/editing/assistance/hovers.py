"""Says what stands under the pointer: a formula's value or odds, a name's meaning, or a key's."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from ...diagnostics import Kind, Refusal, Span, Symbol, Use
from ...frontend.resolve.locals import NO_LOCALS
from ...language import syntax, types
from ...language.builtins import BUILTINS
from ...language.parser import parse
from ...runtime.notation import TERM
from .books import OpenBook
from .cells import expected_at
from .completion_items import type_words
from .cursor import Cursor
from .descriptions import describe, describe_page, describe_slot
from .evaluation import as_code, as_text, odds_in_words, printed_value
from .formulas import Formula, formula_at
from .keys import schema_at
from .links import destination, link_at

_DICE = re.compile(rf"(?<!\w){TERM}(?: ?[-+−*×] ?(?:{TERM}|[0-9]+))*(?!\w)", re.IGNORECASE)


class Hover(NamedTuple):
    span: Span
    paragraphs: list[str]  # of Markdown


def hover_at(book: OpenBook, cursor: Cursor, use: Use | None) -> Hover | None:
    """Return what there is to say. `use` is the name that the index has at the cursor."""
    for span, paragraphs in _hovers(book, cursor, use):
        if any(paragraphs):
            return Hover(span, list(dict.fromkeys(filter(None, paragraphs))))
    return None


def _hovers(book: OpenBook, cursor: Cursor, use: Use | None) -> Iterator[Hover]:
    """Yield what could be said, the most telling first."""
    owner = book.books.get(use.symbol.book) if use else None
    if formula := formula_at(book, cursor):
        yield from _in_formula(formula, cursor.offset, use.symbol if use else None)
    if not cursor.is_key:
        yield from _on_dice(book, cursor)
    if use and owner:
        yield Hover(use.span, describe(owner, use.symbol))
    link = link_at(cursor)
    if link and link.start < link.end and (found := destination(book, link, link.end)):
        yield Hover(cursor.place(link.start, link.end), describe_page(*found))
    if cursor.is_key:
        meant = schema_at(cursor).get("properties", {}).get(cursor.text.strip(), {})
        yield Hover(cursor.text.span, [meant.get("description", "")])
    elif (expected := expected_at(book, cursor)) and expected.slot and cursor.text:
        noun = as_text(expected.slot.title or "value")
        yield Hover(cursor.text.span, [describe_slot(expected.slot, noun)])


def _in_formula(formula: Formula, offset: int, symbol: Symbol | None) -> Iterator[Hover]:
    if not (node := _part_at(formula, offset, is_named=bool(symbol))):
        return
    meaning = describe(formula.book, symbol) if symbol else []
    if isinstance(node, syntax.Call):
        builtin = None if symbol else BUILTINS.get(node.callee.name)
        meaning = [f"{as_code(builtin.usage)}: {as_text(builtin.gives)}"] if builtin else meaning
        meaning = [each for each in meaning if not each.endswith("```")]  # odds of another call
    elif symbol and symbol.kind in (Kind.DEFINITION, Kind.ROW):
        yield Hover(node.span, meaning)
    value = _value(formula, node)
    if not (value or meaning) and (typed := formula.checked(node, keep_dice=True)):
        value = [f"{as_code(node.span.text)}: {as_text(type_words(typed.type))}"]
    yield Hover(node.span, [*value, *meaning])


def _part_at(formula: Formula, offset: int, is_named: bool) -> syntax.Expr | None:
    """Return the part of the formula that the pointer means."""
    try:
        nodes = (node for level in syntax.levels(parse(formula.text)) for node in level)
    except Refusal:
        return None
    held = (node for node in nodes if node.span.start <= offset <= node.span.end)
    around = [node for node in held if isinstance(node, syntax.Expr)]
    match around[-2:]:
        case []:
            return None
        case [syntax.Call() as call, name] if name is call.callee:
            return call
        case [syntax.Attribute() as used, syntax.Name() as name] if not formula.checked(name):
            return used  # as in `srd.spells`
        case [syntax.Subscript() as row, syntax.Literal()] if is_named:
            return row
    node = around.pop()
    # A number or a throw means little without the sum or the comparison that it is part of.
    while isinstance(node, syntax.Literal | syntax.Throw | syntax.Binary) and around:
        outer = around.pop()
        if is_named or not isinstance(outer, syntax.Binary | syntax.Compare):
            break
        typed = formula.checked(outer)
        if not typed or not formula.book.can_work_out(typed, formula.locals):
            break
        node = outer
    return node


def _value(formula: Formula, node: syntax.Expr) -> list[str]:
    """Return the value and the odds of a part of the formula, as far as they can be known."""
    book, locals, typed = formula.book, formula.locals, node.span.text
    kept, rolled = formula.checked(node, keep_dice=True), formula.checked(node)
    value = kept and printed_value(book, kept, locals)
    may_roll = value is None or (kept and kept.type == types.DICE)
    odds = odds_in_words(book, rolled, locals) if rolled and may_roll else ""
    if value and value != "".join(typed.split()):
        return [f"{as_code(typed)} = **{as_text(value)}**", odds]
    return [as_code(typed), odds] if odds else []


def _on_dice(book: OpenBook, cursor: Cursor) -> Iterator[Hover]:
    """Yield the odds of dice that are typed in a cell or in plain prose."""
    for dice in _DICE.finditer(cursor.text):
        with suppress(Refusal):
            if dice.start() <= cursor.at <= dice.end():
                text = cursor.text.part(*dice.span())
                yield Hover(text.span, _value(Formula(book, text, 0, NO_LOCALS), parse(text)))
