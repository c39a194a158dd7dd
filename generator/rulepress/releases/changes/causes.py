"""Traces a change back to the edit that it follows from."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ...book import Constant, Definition, Row, RowRef, Rule, Table
from ...formula import tree
from .model import Change, Kind, Subject
from .pairing import Pairing
from .words import printed

# What can change a result, as opposed to how it is told.
_WORKING_PARTS = {"cell", "let", "gives", "outcome", "roll", "across", "input", "fact"}
_WORKING_FACETS = {"value", "result", "formula", "default", "range", "again", "max_depth"}


def is_working(change: Change) -> bool:
    """Whether the change can alter what a formula gives."""
    if change.field is None:
        return change.kind is not Kind.RENAMED and change.subject.row is not None
    facet = change.field.facet
    is_main = not facet and change.field.part in _WORKING_PARTS
    return is_main or facet in _WORKING_FACETS or facet == "outcome_order"


class Causes:
    def __init__(self, pairing: Pairing, changes: Sequence[Change]) -> None:
        self._pairing = pairing
        self._book = pairing.new
        self._by_id: dict[str, list[Change]] = {}
        self._by_row: dict[RowRef, list[Change]] = {}
        self._by_reading: dict[tuple[str, str], Change] = {}
        self._old_ids = {id: was for was, id in pairing.ids.items()}
        for change in changes:
            subject = change.subject
            if is_working(change) and subject.sort in ("constant", "table", "rule"):
                self._by_id.setdefault(subject.id, []).append(change)
            if subject.row is not None:
                self._by_row.setdefault(RowRef(subject.id, subject.row), []).append(change)
            if change.old and change.new and not change.old.inserts:
                self._by_reading.setdefault((change.old.text, change.new.text), change)

    def traced(self, change: Change) -> Change:
        """The change with its first cause, unless that is an edit to its own subject."""
        root, seen = change, {id(change)}
        while (cause := next(self._direct(root), None)) and id(cause) not in seen:
            root = cause
            seen.add(id(cause))
        is_own = cause is not None or root.subject == change.subject
        return change if is_own else replace(change, cause=root.subject)

    def behind(self, definition: Definition) -> list[Subject]:
        """The edited subjects on which a rule's or a roll table's results depend."""
        changes = self._read_by(_formulas(definition))
        causes = (self.traced(change).cause or change.subject for change in changes)
        return [each for each in dict.fromkeys(causes) if each.id != definition.id]

    def _direct(self, change: Change) -> Iterator[Change]:
        subject = change.subject
        yield from self._of_inserts(change)
        if subject.sort not in ("constant", "table") or subject.id not in self._old_ids:
            return
        definition = self._book.definitions[subject.id]
        if isinstance(definition, Constant):
            if definition.formula and change.field and change.field.facet == "value":
                yield from self._read_by([definition.formula])
        elif isinstance(definition, Table) and subject.row is not None:
            if change.field is None:
                yield from self._of_whole_row(definition, change)
            elif change.field.part == "cell":
                yield from self._of_cell(definition, definition.by_key[subject.row], change)

    def _of_inserts(self, change: Change) -> Iterator[Change]:
        """Prose that differs only in a `{{ }}` or a link's title follows what that shows."""
        old, new = change.old, change.new
        if old and new and old.frame == new.frame:
            for before, after in zip(old.inserts, new.inserts, strict=False):
                if (pair := (printed(before), printed(after))) in self._by_reading:
                    yield self._by_reading[pair]
                elif pair[0] != pair[1]:
                    yield from self._read_by([], after.uses)

    def _of_whole_row(self, table: Table, change: Change) -> Iterator[Change]:
        """A derived row comes, goes or is renamed with a row that it is made from."""
        key = str(change.subject.row)
        if change.subject.is_gone:
            was = self._pairing.old.table(self._old_ids[table.id])
            sources = self._pairing.translated(was.sources_of(was.by_key[key]))
        else:
            sources = table.sources_of(table.by_key[key])
        found = [each for source in sources for each in self._by_row.get(source, [])]
        yield from sorted(found, key=lambda each: each.kind is not change.kind)

    def _of_cell(self, table: Table, row: Row, change: Change) -> Iterator[Change]:
        name = change.field.name if change.field else ""
        own = (c for c in self._by_id.get(table.id, []) if c.field and c.field.part == "column")
        formula = next(column.formula for column in table.columns if column.name == name)
        if formula is None:
            return
        read = {
            each.name for each in tree.walk(formula) if isinstance(each, tree.Field | tree.Local)
        }
        for near in self._rows_near(RowRef(table.id, row.key)):
            for other in self._by_row.get(near, []):
                is_read = other.field.name in read if other.field else other.kind is Kind.RENAMED
                yield from [other] * (is_read and other is not change)
        yield from (each for each in own if each.field and each.field.name == name)
        yield from self._read_by([formula])

    def _rows_near(self, start: RowRef) -> list[RowRef]:
        """The row, and those that its cells lead to."""
        found = [start]
        for each in found:
            row = self._book.table(each.table).by_key.get(each.key)
            cells = row.cells if row else ()
            found += [cell for cell in cells if isinstance(cell, RowRef) and cell not in found]
        return found

    def _read_by(self, formulas: Iterable[tree.Expr], ids: Iterable[str] = ()) -> Iterator[Change]:
        """The changes to what the formulas name, and to what that names in turn."""
        formulas = list(formulas)
        reached = [*tree.named_ids(formulas), *ids]
        for id in reached:
            further = list(_formulas(self._book.definitions[id]))
            formulas += further
            reached += [each for each in tree.named_ids(further) if each not in reached]
        for id in (id for id in reached if id in self._by_id):
            keys = _keys_read(self._book.definitions[id], formulas)
            for change in self._by_id[id]:
                if not keys or change.subject.row is None or change.subject.row in keys:
                    yield change


def _formulas(definition: Definition) -> Iterable[tree.Expr]:
    """Those that are worked out at the table. A computed value has a change of its own."""
    if isinstance(definition, Rule) or (isinstance(definition, Table) and definition.roll):
        return definition.formulas()
    return ()


def _keys_read(table: Definition, formulas: Iterable[tree.Expr]) -> set[str]:
    """The rows that the formulas name outright. Empty if they may read any."""
    keys = set()
    for node in (node for formula in formulas for node in tree.walk(formula)):
        match node:
            case tree.Lookup(_, table.id, tree.Literal(_, str(key))) if (
                isinstance(table, Table) and not table.by_range
            ):
                keys.add(key)
            case tree.Lookup(_, table.id) | tree.AllRows(_, table.id):
                return set()
    return keys
