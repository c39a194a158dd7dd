"""Lowers a definition of any kind, and a whole book."""

from typing import assert_never

from ...model import Book, Constant, Definition, Record, Rule, Table, Term
from ...model.display import plain
from ...model.notices import notices_of
from .. import nodes as ir
from .formulas import lower_value
from .records import lower_record
from .rules import lower_rule
from .tables import lower_table


def lower_book(book: Book) -> ir.Module:
    return ir.Module(
        book.id,
        book.title,
        tuple(book.definitions),
        tuple(lower_record(record, weighs=False) for record in book.records),
        tuple(map(lower_table, book.tables)),
        tuple(_lower_constant(d) for d in book.definitions.values() if isinstance(d, Constant)),
        tuple(map(lower_rule, book.rules)),
        book.former_ids,
        notices_of(book),
    )


def lower_definition(definition: Definition) -> ir.Definition | None:
    """Return the definition's lowered form. A term has none, being only words."""
    match definition:
        case Constant():
            return _lower_constant(definition)
        case Table():
            return lower_table(definition)
        case Rule():
            return lower_rule(definition)
        case Record():
            return lower_record(definition, weighs=True)
        case Term():
            return None
    assert_never(definition)


def _lower_constant(constant: Constant) -> ir.Constant:
    doc, value = plain(constant.text) or constant.title, lower_value(constant.value, constant.type)
    return ir.Constant(constant.id, doc, constant.type, value)
