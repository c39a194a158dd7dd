"""A book's definitions as formulas see them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from ..diagnostics import Span
from ..language.scope import (
    BookSignature,
    ConstantSignature,
    FoundRow,
    Parameter,
    RecordSignature,
    RuleSignature,
    Signature,
    TableSignature,
)
from ..language.types import INT, TEXT, ListType, Type, record_in
from ..runtime import text
from . import Book, Constant, Definition, Input, Record, Rule, Table, Term
from .book import name_in_formulas


def parameters(inputs: Iterable[Input]) -> tuple[Parameter, ...]:
    return tuple(Parameter(each.name, each.type, each.required) for each in inputs)


def rule_signature(rule: Rule) -> RuleSignature:
    return RuleSignature(parameters(rule.inputs), rule.type, rule.result_types())


def record_signature(record: Record) -> RecordSignature:
    fields = {each.name: each.type for each in record.fields}
    return RecordSignature(parameters(record.inputs), fields, record.weighed)


def table_signature(table: Table, has_all_rows: bool = True) -> TableSignature:
    """Return its signature. A table that has lost a row to a fault is taken to have any key."""
    return TableSignature(
        fields={column.name: column.type for column in table.columns},
        key_types=_key_types(table),
        keys=table.by_key,
        find=partial(_found_row, table, has_all_rows),
        parameters=parameters(table.inputs) if table.roll else None,
        band_words=table.across.bands if table.across and table.across.by_words else (),
    )


def signature_of(definition: Definition | None) -> Signature | None:
    """Return the signature of a finished definition. A term has none."""
    match definition:
        case Constant():
            return ConstantSignature(definition.type)
        case Table():
            return table_signature(definition)
        case Rule():
            return rule_signature(definition)
        case Record():
            return record_signature(definition)
    return None


def _found_row(table: Table, has_all_rows: bool, key: object) -> FoundRow | None:
    row = table.by_key.get(text(key))
    if row is None and table.by_range and isinstance(key, int):
        row = next((r for r in table.rows if r.covers(key)), None)
    elif row is None and table.by_range:
        row = next((r for r in table.rows if r.cells[0] == key), None)
    if row is None or not has_all_rows:
        return None if has_all_rows else FoundRow(text(key))
    return FoundRow(row.key, frozenset(n for n, cell in table.cells(row).items() if cell is None))


def _key_types(table: Table) -> tuple[Type, ...]:
    if not table.by_range:
        first = table.columns[0].type
        return (TEXT,) if record_in(first) else (first,)
    numbers: list[Type] = [ListType(INT)] if table.across else [INT]
    return (*numbers, *[ListType(INT)] * bool(table.rolls), TEXT)


@dataclass(frozen=True)
class BookDefinitions:
    """The definitions of a finished book, for checking a new formula against it."""

    book: Book

    def signature(self, id: str, used_at: Span) -> Signature | None:
        units = next((each for each in self.book.units if each.id == id), None)
        used = BookSignature() if id in map(name_in_formulas, self.book.uses) else None
        return signature_of(self.book.definitions.get(id)) or units or used

    def ids(self) -> Iterable[str]:
        yield from (id for id, each in self.book.definitions.items() if not isinstance(each, Term))
        yield from (each.id for each in self.book.units)
