"""What can be tapped. A `roll` that does more than throw dice is compiled as a rule of its own."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from ..language import tree, types
from .book import Book, Definition, parts_of
from .definitions import Constant, Input, Slot
from .records import Record
from .rules import Rule
from .tables import Column, Table
from .values import CellRef, RecordValue, RowRef, Value, as_printed, items_in
from .visibility import Visibility


class FoundCell(NamedTuple):
    owner: str  # the id of its table or record
    column: Column
    cells: Mapping[str, Value]
    name: Value  # by which a reader knows the row or record


def is_plain_dice(roll: tree.Expr) -> bool:
    """Return whether a tap's formula only says which dice to throw."""
    return types.required(roll.type) == types.DICE


def tap_rule_id(owner: str, column: str = "") -> str:
    """Return the id of a tap's rule. No id in a book starts with two underscores."""
    return f"__{len(owner)}_{owner}_{column}"


def find_cell(book: Book, cell: CellRef) -> FoundCell | None:
    """Return the cell with the others of its row or record, if the book has it."""
    match cell.owner:
        case RowRef(id, key) if isinstance(table := book.definitions.get(id), Table):
            if (row := table.by_key.get(key)) is None:
                return None
            cells, name = table.cells(row), table.name_of(row)
        case RecordValue(types.RecordType(id), fields) as record if id in book.definitions:
            cells, name = dict(fields), as_printed(record)
        case _:
            return None
    column = next((c for c in _columns(book.definitions[id]) if c.name == cell.column), None)
    return FoundCell(id, column, cells, name) if column else None


def shown_records(book: Book, seen: Visibility) -> list[RecordValue]:
    """Return the records in all the cells, constants and facts that are not hidden, in order."""
    waiting: list[Value] = []
    for each in (each for id, each in book.definitions.items() if seen.shows(id)):
        if isinstance(each, Table):
            places = [at for at, column in enumerate(each.columns) if not column.hidden]
            rows = (row for row in each.rows if seen.shows(each.id, row.key))
            waiting += (row.cells[at] for row in rows for at in places)
        waiting += [each.value] if isinstance(each, Constant) else []
        waiting += (fact.value for fact in each.facts) if isinstance(each, Rule) else ()
    found = []
    for record in (item for value in waiting for item in items_in(value)):
        if isinstance(record, RecordValue):
            found.append(record)
            fields = book.fields_of(record.type.id)
            waiting += (record.fields[each.name] for each in fields if not each.hidden)
    return found


def tap_rules(book: Book) -> Iterator[Rule]:
    """Yield a rule for each roll that some page may offer, and that is not plain dice."""
    for pattern in book.patterns.values():
        if pattern.roll and not is_plain_dice(pattern.roll):
            yield _rule(tap_rule_id(pattern.id), pattern.title, pattern.roll, pattern.inputs)
    rules = [
        _rule(tap_rule_id(id, column.name), column.title, column.roll, _columns(owner))
        for id, owner in book.definitions.items()
        for column in _columns(owner)
        if column.roll and not is_plain_dice(column.roll)
    ]
    offered = _offered(book) if rules else set()
    yield from (rule for rule in rules if rule.id in offered)


def column_table_id(table: str, column: str) -> str:
    return tap_rule_id(table, f"__{column}")


def column_tables(book: Book) -> Iterator[Table]:
    """Yield what `each_column` rolls for a column: its table, with no dice in the other cells."""
    tables = [t for t in book.tables if t.each_column and any(row.rolled for row in t.rows)]
    in_full = Visibility(book).in_full if tables else set()
    for table in (each for each in tables if each.id in in_full):
        for name in (column.name for column in table.shown_columns):
            rows = tuple(
                replace(row, rolled={name: row.rolled[name]} if name in row.rolled else {})
                for row in table.rows
            )
            yield replace(table, id=column_table_id(table.id, name), rows=rows, formerly=())


def _offered(book: Book) -> set[str]:
    """Return the rule's id for each column or field that is shown, or that prose prints."""
    seen = Visibility(book)
    shown = {id: each for id, each in book.definitions.items() if seen.shows(id)}
    parts = parts_of((book.pages, shown))
    printed = filter(None, (find_cell(book, p) for p in parts if isinstance(p, CellRef)))
    owners = {*shown, *(each.type.id for each in parts if isinstance(each, RecordValue))}
    columns = ((id, each) for id in owners for each in _columns(book.definitions[id]))
    return {
        *(tap_rule_id(each.owner, each.column.name) for each in printed),
        *(tap_rule_id(id, column.name) for id, column in columns if not column.hidden),
    }


def _columns(definition: Definition) -> tuple[Column, ...]:
    if isinstance(definition, Table):
        return definition.columns
    return definition.fields if isinstance(definition, Record) else ()


def _rule(id: str, title: str, roll: tree.Expr, slots: Iterable[Slot]) -> Rule:
    read = tree.free_locals(roll)
    inputs = (Input(s.name, s.title, s.type, s.format) for s in slots if s.name in read)
    return Rule(id=id, title=title, type=roll.type, inputs=tuple(inputs), result=roll)
