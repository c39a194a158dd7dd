"""A book cut down for the site's scripts and downloads."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from ..language import tree, types
from .book import Book, Definition, parts_of, with_records
from .definitions import Constant
from .prose import Prose
from .public_records import CutRecord, result_alone
from .records import Record
from .rules import Rule
from .tables import DRAWN, Column, Row, Table
from .templates import filling_of
from .values import RecordValue, RowRef
from .visibility import Visibility, full_lines


def public_part(book: Book, called: Iterable[str] = ()) -> Book:
    """Return the book with only what its pages show, and what that needs in order to be rolled.

    The rules that are `called` are kept as well, though no page shows them.
    """
    kept = _Cutter(book, called).cut()
    definitions = {id: kept[id] for id in book.definitions if id in kept}
    return replace(book, definitions=definitions, patterns={})


@dataclass
class _Need:
    """How much of a definition is needed."""

    rows: set[str] = field(default_factory=set)
    columns: set[str] = field(default_factory=set)  # or a record's fields, that formulas read
    given: set[str] = field(default_factory=set)  # the fields from which formulas make a record
    is_called: bool = False
    is_result: bool = False  # its row or its outcome is printed as the result of a rule

    @property
    def extent(self) -> tuple[int, ...]:
        return len(self.rows), len(self.columns), len(self.given), self.is_called, self.is_result


class _Cutter:
    """Starts from what is shown, and cuts a definition anew whenever more of it is needed."""

    def __init__(self, book: Book, called: Iterable[str]) -> None:
        self._book = book
        self._seen = seen = Visibility(book)
        is_called = seen.in_full - {each.id for each in book.records}
        self._needs = {
            id: _Need({*seen.rows.get(id, ())}, is_called=id in is_called, is_result=True)
            for id in filter(seen.shows, book.definitions)
        }
        self._offered = {*called}
        self._needs |= {id: _Need(is_called=True, is_result=True) for id in self._offered}
        self._offered |= seen.in_full
        self._waiting = {*self._needs}
        self._with_hidden_fields = [each for each in book.records if each.hidden_fields]
        self._records: dict[str, CutRecord] = {}

    def cut(self) -> dict[str, Definition]:
        """Return what is kept of each definition that is needed at all, by its id."""
        kept = {}
        while self._waiting:
            batch, self._waiting = self._waiting, set()
            records = {each.id: self._cut_record(each) for each in self._with_hidden_fields}
            if records != self._records:  # their values may be anywhere
                batch, self._records = {*self._needs}, records
            for id in batch:
                kept[id] = self._cut(self._book.definitions[id])
                if records:
                    kept[id] = with_records(kept[id], self._cut_value)
                for part in parts_of(_working_parts(kept[id])):
                    self._provide_for(part)
                if isinstance(caller := kept[id], Rule | Table):
                    self._provide_for_form(caller)
        return kept

    def _need(
        self,
        id: str,
        rows: Iterable[str] = (),
        columns: Iterable[str] = (),
        given: Iterable[str] = (),
        *,
        is_called: bool = False,
        is_result: bool = False,
    ) -> None:
        is_new, need = id not in self._needs, self._needs.setdefault(id, _Need())
        before = need.extent
        need.rows.update(rows)
        need.columns.update(columns)
        need.given.update(given)
        need.is_called |= is_called
        need.is_result |= is_result
        if is_new or before != need.extent:
            self._waiting.add(id)

    def _need_every_row(self, id: str) -> None:
        keys = self._book.table(id).by_key
        if id not in self._needs or len(self._needs[id].rows) < len(keys):
            self._need(id, rows=keys)

    def _need_every_field(self, type: types.Type) -> None:
        """Keep the records of this type whole, since two are equal only if all their fields are."""
        if record := types.record_in(type):
            fields = self._book.fields_of(record.id)
            if not self._needs.get(record.id, _Need()).columns.issuperset(f.name for f in fields):
                self._need(record.id, columns=[each.name for each in fields])
                for each in fields:
                    self._need_every_field(each.type)

    def _provide_for(self, part: object) -> None:
        """Note what one node, type or value of a kept definition needs of the others."""
        match part:
            case tree.ConstantValue(_, id) | types.RowType(id) | types.RecordType(id):
                self._need(id)
            case tree.Call(_, id, names):
                self._need(id, given=names, is_called=True)
            case tree.Field(_, tree.Node(types.RecordType(id)), name):
                self._need(id, columns=[name])
            case tree.ChosenField():
                for each in part.fields():
                    self._provide_for(each)
            case tree.Compare(_, _, operands):
                self._need_every_field(operands[0].type)
            case RowRef(id, key) | tree.Lookup(_, id, tree.Literal(_, str(key))) if (
                key in self._book.table(id).by_key
            ):
                self._need(id, rows=[key])
            case RowRef(id) | tree.Lookup(_, id) | tree.AllRows(_, id):
                self._need_every_row(id)
            case tree.Field(_, of, name) if isinstance(
                row := types.innermost(of.type), types.RowType
            ):
                self._need(row.table, columns=[name])

    def _provide_for_form(self, caller: Rule | Table) -> None:
        """Note the rows that its form on the page offers, and the result that the form prints."""
        if caller.id not in self._offered:
            return
        taken = [types.innermost(each.type) for each in caller.inputs]
        for type in taken:
            if isinstance(type, types.RowType):
                self._need_every_row(type.table)
            elif isinstance(type, types.RecordType):
                shown = (each for each in self._book.fields_of(type.id) if not each.hidden)
                taken += {types.innermost(each.type) for each in shown} - {*taken}
        match types.required(caller.type) if isinstance(caller, Rule) else None:
            case types.RowType(id) | types.RecordType(id):
                self._need(id, is_result=True)

    def _cut(self, definition: Definition) -> Definition:
        if definition.id not in self._seen.in_full:
            definition = replace(definition, text=Prose())
        match definition:
            case Constant(formula=formula) if formula:
                return replace(definition, formula=self._if_public(formula, definition))
            case Rule() if definition.id not in self._seen.in_full:
                return self._bare_rule(definition)
            case Table():
                return self._cut_table(definition)
            case Record():
                return self._cut_record(definition).record
        return definition

    def _cut_record(self, record: Record) -> CutRecord:
        need = self._needs.get(record.id, _Need())
        given = {*need.given} if need.is_called else None
        return CutRecord.of(record, self._seen, {*need.columns}, given)

    def _cut_value(self, value: RecordValue) -> RecordValue:
        cut = self._records.get(value.type.id)
        return cut.value(value) if cut else value

    def _if_public(self, formula: tree.Expr | None, owner: Definition) -> tree.Expr | None:
        """Return the formula behind a stored value, unless it would give something away."""
        table = self._book.table(owner.id) if isinstance(owner, Table) else None
        is_private = formula and self._seen.is_given_away_by(formula, table)
        return None if is_private or not self._seen.shows(owner.id) else formula

    def _bare_rule(self, rule: Rule) -> Rule:
        """Return a hidden rule with no more than it takes to call it."""
        if not self._needs[rule.id].is_called:
            return result_alone(rule)
        used = {step.name for step in rule.steps()}
        facts = tuple(each for each in rule.facts if each.name in used)
        if not self._needs[rule.id].is_result:
            outcomes = tuple(replace(each, text=Prose(), choose=0) for each in rule.outcomes)
            rule = replace(rule, outcomes=outcomes, options=())
        return replace(rule, facts=facts, examples=(), promises=(), charts=(), card=Prose())

    def _cut_table(self, table: Table) -> Table:
        need = self._needs[table.id]
        is_rolled = bool(table.roll) and need.is_called
        keys = full_lines(table, need.rows)
        # A cell that rolls stays, since it takes its turn at the dice.
        rolling = {name for row in table.rows for name in row.rolled} if is_rolled else set()
        names = {table.columns[0].name, *need.columns, *rolling}
        names |= {DRAWN} if any(row.again for row in table.rows) else set()
        if need.is_result:
            names |= {c.name for c in table.columns if not self._seen.hides_column(table, c)}
        kept = {at: each for at, each in enumerate(table.columns) if each.name in names}
        rows = tuple(row for row in table.rows if row.key in keys)
        if table.roll and not is_rolled:
            table = replace(table, roll=None, rolls={}, inputs=(), chances=())
            rows = tuple(replace(row, rolled={}) for row in rows)
        shown = self._seen.rows.get(table.id, ())
        rows = tuple(r if r.key in shown or not r.card else replace(r, card=Prose()) for r in rows)
        if len(kept) < len(table.columns):
            rows = tuple(_with_cells(row, kept) for row in rows)
        promises = table.promises if table.id in self._seen.in_full else ()
        return replace(
            table,
            columns=tuple(self._cut_column(table, each) for each in kept.values()),
            rows=rows,
            deck=table.deck and len(rows) == len(table.rows),
            footnotes=table.footnotes if self._seen.shows(table.id) else (),
            promises=tuple(p for p in promises if self._if_public(p.condition, table)),
            derived_from={name: id for name, id in table.derived_from.items() if name in names},
            body=table.body if table.body in names else "",
            filters=tuple(name for name in table.filters if name in names),
        )

    def _cut_column(self, table: Table, column: Column) -> Column:
        column = replace(column, roll=None)  # a page holds what each of its taps needs
        if column.hidden or not self._seen.shows(table.id):
            return replace(column, formula=None, footnote=Prose(), means=(), group="", formerly=())
        return replace(column, formula=self._if_public(column.formula, table), means=())


def _with_cells(row: Row, columns: dict[int, Column]) -> Row:
    """Return the row with only these columns, which are given by their places."""
    prose = {c.name: row.prose[c.name] for c in columns.values() if c.name in row.prose}
    return replace(row, cells=tuple(row.cells[at] for at in columns), prose=prose)


def _working_parts(definition: Definition) -> tuple[object, ...]:
    """Return the types, values and formulas that its compiled code is printed from."""
    match definition:
        case Constant():
            return definition.type, definition.value
        case Record():
            compiled = (f.formula for f in definition.fields if f.name not in definition.weighed)
            return *(each.type for each in definition.fields), definition.defaults, *compiled
        case Rule():
            slots = (*definition.inputs, *definition.facts)
            return definition.type, *slots, *definition.formulas(), filling_of(definition.card)
        case Table(columns=columns, rows=rows):
            slots_types = [each.type for each in columns]
            held = enumerate(map(types.innermost, slots_types))
            linking = [at for at, t in held if isinstance(t, types.RowType | types.RecordType)]
            formulas = definition.formulas() if definition.roll else ()
            cells = (row.cells[at] for at in linking for row in rows)
            return *slots_types, *definition.inputs, *formulas, *cells
    return ()
