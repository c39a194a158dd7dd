"""Completes a formula: names, a row's columns, a table's keys and a choice's words."""

import re
from collections.abc import Iterator
from contextlib import suppress

from ...diagnostics import Refusal
from ...language import tree, types
from ...language.builtins import BUILTINS
from ...language.lexer import KEYWORDS
from ...language.scope import Parameter, field_types
from ...model import Term
from ..changes.values import text_literal
from .books import OpenBook
from .completion_items import (
    DEFINITION_KINDS,
    Completion,
    CompletionList,
    NameKind,
    choices_of,
    slot_completion,
    type_words,
)
from .cursor import Cursor
from .formulas import Bracket, Formula
from .signatures import parameters_of

_JOINING = ("and", "or", "if", "else", "for", "in", "not", "is")  # which follow a value


def complete_formula(formula: Formula, cursor: Cursor) -> CompletionList | None:
    typing = formula.typing
    start, end = (typing.start, typing.end) if typing else (formula.at, formula.at)
    if typing and typing.is_text:
        quote = typing.text[0]
        is_closed = len(typing.text) > 1 and typing.text.endswith(quote)
        is_closed &= not re.search(r"[\[\]]", formula.text[formula.at : end])
        start, end = start + 1, end - 1 if is_closed else formula.at
        items = [
            each._replace(typed=text_literal(each.label, quote)[1 : -1 if is_closed else None])
            for each in _texts(formula)
        ]
    elif typing and typing.text[0].isdigit():
        return None
    elif _last_token(formula) == ".":
        items = list(_fields(formula, len(formula.before) - 1))
    elif formula.before and formula.before[-1].ends_value:
        items = [Completion(word, NameKind.KEYWORD) for word in _JOINING if typing]
    else:
        quote = "'" if cursor.quote.startswith('"') else '"'
        texts = (each._replace(typed=text_literal(each.label, quote)) for each in _texts(formula))
        items = [*texts, *_keywords(formula), *_names(formula)]
    shift = cursor.at - formula.at
    escaped = [each._replace(typed=cursor.escaped(each.typed)) for each in items]
    return CompletionList(cursor.place(start + shift, end + shift), escaped)


def _last_token(formula: Formula) -> str:
    """Return the word or the sign before what is being typed, if there is one."""
    return formula.before[-1].text if formula.before else ""


def _names(formula: Formula) -> Iterator[Completion]:
    book, slots = formula.book, {each.name: each for each in formula.locals.slots}
    yield from (slot_completion(each, NameKind.LOCAL) for each in slots.values())
    yield from (each for each in _ids(book, "") if each.label not in slots)
    for name in book.context.registry.used_books.by_name:
        yield Completion(name, NameKind.BOOK)
    for name, builtin in BUILTINS.items():
        if name not in book.definitions:
            yield Completion(name, NameKind.FUNCTION, f"{builtin.usage}: {builtin.gives}")
    for word in sorted(KEYWORDS - {*_JOINING} | {"not"}):
        yield Completion(word, NameKind.KEYWORD)


def _ids(book: OpenBook, used: str) -> Iterator[Completion]:
    """Yield the book's own ids, or those of the `used` book of that name."""
    definitions = book.with_used()
    for id in book.ids():
        owner, _, own = id.rpartition(".")
        if owner == used and not isinstance(known := definitions.get(id), Term):
            kind = DEFINITION_KINDS[type(known)] if known else NameKind.FUNCTION
            yield Completion(own, kind, known.title if known else "")


def _fields(formula: Formula, sign: int) -> Iterator[Completion]:
    """Yield the columns or fields of what stands before a `.` or a `[`."""
    locals = formula.locals
    name = "".join(each.text for each in formula.tokens[:sign][-1:])
    if name == "row" and locals.row_is_implied and "row" not in locals.types:
        yield from (slot_completion(each, NameKind.COLUMN) for each in locals.slots)
        return
    owner = formula.value_before(sign)
    match types.required(owner.type) if owner else None:
        case None if name and formula.tokens[sign].text == ".":
            yield from _ids(formula.book, name)
        case types.RowType(id) | types.RecordType(id):
            with suppress(Refusal):
                for name, type in field_types(formula.book, id, formula.text.span).items():
                    yield Completion(name, NameKind.COLUMN, type_words(type))


def _texts(formula: Formula) -> Iterator[Completion]:
    """Yield the words that may stand in quotes at the cursor."""
    book, count = formula.book, len(formula.before)
    last, bracket = _last_token(formula), next(reversed(formula.brackets), None)
    if last in ("==", "!="):
        yield from _words_for(formula, count - 1)
    elif not bracket or last not in ("(", "[", ",", "="):
        return
    elif parameter := _parameter_at(formula, bracket):
        yield from choices_of(book, parameter.type)
    elif formula.tokens[bracket.at].text != "[":
        return
    elif bracket.at and formula.tokens[bracket.at - 1].text == "in":
        is_negated = bracket.at > 1 and formula.tokens[bracket.at - 2].text == "not"
        yield from _words_for(formula, bracket.at - 1 - is_negated)
    elif not isinstance(owner := formula.value_before(bracket.at), tree.AllRows):
        yield from _fields(formula, bracket.at)
    elif not bracket.commas:
        yield from choices_of(book, owner.type)
    elif (table := book.table(owner.table)) and table.across and table.across.by_words:
        yield from choices_of(book, types.TextType(table.across.bands))


def _words_for(formula: Formula, sign: int) -> Iterator[Completion]:
    """Yield what the value before a comparison can be. A first column can be any row's key."""
    match formula.value_before(sign):
        case tree.Field(types.TextType(()), tree.Node(types.RowType(id) as row), column):
            if (table := formula.book.table(id)) and table.columns[0].name == column:
                yield from choices_of(formula.book, row)
        case tree.Node(type):
            yield from choices_of(formula.book, type)


def _parameter_at(formula: Formula, bracket: Bracket) -> Parameter | None:
    parameters = parameters_of(formula.book, formula.callee_of(bracket)) or ()
    if keyword := formula.keyword_in(bracket):
        return next((each for each in parameters if each.name == keyword), None)
    return next(iter(parameters[len(bracket.commas) :]), None)


def _keywords(formula: Formula) -> Iterator[Completion]:
    """Yield `name=` for each input of the call that is not given yet."""
    if _last_token(formula) in ("(", ",") and formula.brackets:
        bracket = formula.brackets[-1]
        starts = [at + 1 for at in (bracket.at, *bracket.commas)][:-1]
        named = {formula.tokens[at].text for at in starts if formula.tokens[at + 1].text == "="}
        parameters = parameters_of(formula.book, formula.callee_of(bracket)) or ()
        for each in parameters[len(starts) - len(named) :]:
            if each.name not in named:
                yield Completion(f"{each.name}=", NameKind.KEY, type_words(each.type))
