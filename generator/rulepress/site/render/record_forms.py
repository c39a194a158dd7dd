"""What a form asks for when an input is a record, and which of the book's records it offers."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from ...frontend.source.markdown import plain_text
from ...language import tree, types
from ...model import (
    Book,
    Constant,
    Input,
    Record,
    RecordValue,
    Rule,
    Table,
    Value,
    Visibility,
    items_in,
)
from ...model.display import show
from ...model.labels import Labels

_EVERY_FIELD = ""


class RecordChoice(NamedTuple):
    name: str
    value: RecordValue
    page: str | None  # of the row that holds it


class RecordForms:
    """The forms of one book, which is already cut down to its public part."""

    def __init__(self, book: Book, labels: Labels) -> None:
        self._book = book
        self._labels = labels
        self._playables: list[Rule | Table] = [*book.rules, *book.tables]
        inputs = (each for owner in self._playables for each in owner.inputs)
        direct = [types.innermost(each.type) for each in inputs]
        self._direct_ids = {each.id for each in direct if isinstance(each, types.RecordType)}
        self.input_types = self._with_held(direct)
        self.ids = {each.id for each in self.input_types if isinstance(each, types.RecordType)}

    def fields(self, id: str) -> list[Input]:
        """Return the fields that the compiled rules need in order to make this record."""
        record, fields = self._book.definitions[id], self._book.fields_of(id)
        written = {each.name: each for each in record.inputs} if isinstance(record, Record) else {}
        weighed = record.weighed if isinstance(record, Record) else ()
        given = (each for each in fields if not each.formula or each.name in weighed)
        return [written.get(f.name) or Input(f.name, f.title, f.type, f.format) for f in given]

    def asks_for(self, id: str, name: str) -> bool:
        """Return whether to show a field: it matters to some rule, or every record writes it."""
        record = self._book.definitions[id]
        if not isinstance(record, Record) or name == record.fields[0].name:
            return True
        is_required = any(each.name == name and each.required for each in record.inputs)
        is_printed = any(types.required(rule.type) == record.type for rule in self._book.rules)
        if (is_required or is_printed) and name not in record.hidden_fields:
            return True
        compiled = (each.formula for each in record.computed if each.name not in record.weighed)
        is_read = (id, name) in self._read_fields or (id, _EVERY_FIELD) in self._read_fields
        return is_read or any(name in tree.free_locals(each) for each in compiled if each)

    def choices(self, id: str) -> Iterator[RecordChoice]:
        """Yield each record of this kind that a page shows, named after what holds it."""
        if id not in self._direct_ids:
            return  # it is only a part of other records
        for each in self._book.definitions.values():
            if isinstance(each, Constant) and self._visibility.shows(each.id):
                yield from self._held(id, each.value, each.title, None)
            elif isinstance(each, Table):
                yield from self._in_table(id, each)

    def _in_table(self, id: str, table: Table) -> Iterator[RecordChoice]:
        places = [table.places[c.name] for c in table.shown_columns if types.record_in(c.type)]
        for row in table.rows if places else ():
            if self._visibility.shows(table.id, row.key):
                holder = table.name_of(row)
                name = "" if isinstance(holder, RecordValue) else show(holder, labels=self._labels)
                yield from self._held(id, tuple(row.cells[at] for at in places), name, row.page)

    def _held(self, id: str, value: Value, holder: str, page: str | None) -> Iterator[RecordChoice]:
        """Yield the records of this kind in a value, however deep. `holder` starts each name."""
        for record in (each for each in items_in(value) if isinstance(each, RecordValue)):
            name = ": ".join(filter(None, [holder, show(record, labels=self._labels)]))
            if record.type.id == id:
                yield RecordChoice(plain_text(name), record, page)
            for field in self._book.fields_of(record.type.id):
                if types.record_in(field.type) and not field.hidden:
                    yield from self._held(id, record.fields[field.name], name, page)

    def _with_held(self, outer: list[types.Type]) -> list[types.Type]:
        """Return the innermost of these types, with those of every field of a record in them."""
        found = list(dict.fromkeys(map(types.innermost, outer)))
        for each in found:
            fields = self.fields(each.id) if isinstance(each, types.RecordType) else ()
            found += {types.innermost(field.type) for field in fields} - {*found}
        return found

    @cached_property
    def _visibility(self) -> Visibility:
        return Visibility(self._book)

    @cached_property
    def _read_fields(self) -> set[tuple[str, str]]:
        """Return the id and the name of each field that a formula reads during a roll."""
        rolled = (each for each in self._playables if isinstance(each, Rule) or each.roll)
        formulas = [formula for each in rolled for formula in each.formulas()]
        formulas += (f.formula for each in self._book.records for f in each.fields if f.formula)
        nodes = [node for formula in formulas for node in tree.walk(formula)]
        read = [(node.owner.type, node.name) for node in nodes if isinstance(node, tree.Field)]
        compared = [node.operands[0].type for node in nodes if isinstance(node, tree.Compare)]
        read += ((type, _EVERY_FIELD) for type in self._with_held(compared))
        return {(record.id, name) for type, name in read if (record := types.record_in(type))}
