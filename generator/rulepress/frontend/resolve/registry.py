"""Resolves each definition when it is first needed, and notices when one needs itself."""

import os
from collections.abc import Callable, Hashable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from ...diagnostics import Code, Refusal, Report, Span
from ...evaluate import Calculator
from ...language.scope import BookSignature, RuleSignature, Signature
from ...language.types import RecordType, Type
from ...model import Definition, Prose, RowRef, Table, Value
from ...model.used_books import UsedBooks
from ...util.files import case_blind
from ...util.grouping import grouped
from ...util.memo import once, recorded
from ..source.folder import WrittenBook, WrittenDefinition
from ..source.nodes import Node, Scalar
from ..source.shapes import ColumnShape, RecordShape, RuleShape, TableShape
from .formula_needs import Needs
from .names import definitions_by_id, units_by_id
from .translator import Translator

MAX_CHAIN = 100
_MAX_PASSES = 5


@dataclass(eq=False)
class Resolution:
    """What is known of a definition. A faulty one may keep its signature, to check its users."""

    report: Report = field(default_factory=Report)
    signature: Signature | None = None
    definition: Definition | None = None
    is_recursive: bool = False
    guesses: tuple[Signature | None, ...] = (None,)  # at its own signature, one for each pass
    depth: int = 1  # how many definitions, from this one on, each use the next


class FileRead(NamedTuple):
    """A note of a file that is a source, and so is not published."""

    path: Path


class RowToConfirm(NamedTuple):
    """A note of a row that is named before its table is known."""

    table: str
    key: Scalar
    is_in_progress: bool


class RowCells(NamedTuple):
    """What a formula sees of one row. Unlike the row, it stays the same if that only moves."""

    values: tuple[Value, ...]
    places: Mapping[str, int]
    with_prose: tuple[str, ...]  # the names of the cells that hold marks


class _Postponed(Exception):
    """Unwinds Python's stack, so that the far end of a long chain is resolved first."""


Resolver = Callable[["Registry", WrittenDefinition, Resolution], Definition]
# Reads a value that holds records, whose fields may hold formulas and prose.
RecordReader = Callable[["Registry", Report, Node, Type], Value]


class Registry:
    """The definitions of one book, by id."""

    def __init__(
        self,
        book: WrittenBook,
        used_books: UsedBooks,
        resolver: Resolver,
        read_records: RecordReader,
        report: Report,
    ) -> None:
        self.book, self.memo, self.subject_name = book, book.memo, (book.id, "registry")
        self.memo.consult(self)
        self.memo.consult(book)
        self.used_books, self.read_records = used_books, read_records
        written = definitions_by_id(book, report)
        tables = {id: True for id, each in written.items() if each.section == "tables"}
        self.written = self.memo.watched((book.id, "definitions"), written)
        self.table_ids = self.memo.watched((book.id, "tables"), tables).keys()
        self.record_types = self.memo.watched((book.id, "records"), _record_types(written))
        self.units = units_by_id(book, written, report)
        self.calculator = Calculator([*written, *used_books.ids()], self.runnable)
        self.needs: dict[int, Needs] = {}  # by the identity of their formula
        self.computed_fields: dict[Hashable, tuple[Value, Prose | None]] = {}  # by what they read
        self.proofreads = any(shape and shape.always is not None for _, shape in book.patterns)
        self.translator: Translator | None = None  # in a copy that drafts a translation's prose
        # What any work may read without asking, so all of it is done again when this changes.
        settings = book.shape, book.extensions, self.units, self.proofreads
        used = used_books.by_name, used_books.lost
        parent = book.inheritance and book.inheritance.parent
        self.settings = self.memo.stable((book.id, "settings"), (*settings, parent, *used))
        self._report = report
        self._resolver = resolver
        self._states: dict[str, Resolution] = {}
        self.in_progress: dict[str, None] = {}  # in order, each waiting for the next
        self._nesting = 0  # how many of those are on Python's stack
        self._unrecalled = dict(written) if self.memo.is_on else {}
        self._recalling = 0  # how many definitions wait to hear whether the next one has changed

    @property
    def files_read(self) -> set[Path]:
        """Return the files that its definitions and its prose have taken something from."""
        return {each.path for each in self._report.notes(FileRead)}

    @cached_property
    def files_by_real_path(self) -> dict[str, list[Path]]:
        """Return the book's files by their case-blind real path, which symbolic links share."""
        return grouped((case_blind(os.path.realpath(p)), p) for p in self.book.files.values())

    def ids(self) -> Iterable[str]:
        yield from (id for id, written in self.written.items() if written.section != "terms")
        yield from self.units
        yield from self.used_books.ids()

    def signature(self, id: str, used_at: Span) -> Signature | None:
        if id in self.units:
            if denominations := self.units[id]:
                return denominations
            raise Refusal
        if id not in self.written and self.book.may_have_lost(id):
            raise Refusal
        if id not in self.written or self.written[id].section == "terms":
            return self._borrowed_signature(id)
        state = self.resolve(id)
        if id in self.in_progress:
            self._allow_cycle(id, used_at)
        if state.signature:
            return state.signature
        raise Refusal

    def field_shapes(self, id: str) -> Mapping[Scalar, ColumnShape]:
        """Return a table's columns or a record's fields as written. A used book's have none."""
        match shape := self.written[id].shape if id in self.written else None:
            case TableShape():
                return shape.columns
            case RecordShape():
                return shape.fields
        return {}

    def _borrowed_signature(self, id: str) -> Signature | None:
        used = self.used_books
        if id.partition(".")[0] in used.lost:
            raise Refusal
        return BookSignature() if id in used.by_name else used.signature(id)

    def runnable(self, id: str) -> Definition:
        """Return a definition that is fit to compile, or else refuse."""
        state = self.resolve(id)
        if id in self.in_progress:
            raise self._cycle(id, self.written[self._latest].id.span)
        if state.definition is None or state.report.failures:
            raise Refusal
        return state.definition

    @recorded
    @once
    def cells(self, row: RowRef) -> RowCells | None:
        """Return the cells of a row, if there is such a row. Refuse if its table has a fault."""
        table = self._table_of(row)
        found = table and table.by_key[row.key]
        return RowCells(found.cells, table.places, tuple(found.prose)) if table and found else None

    @recorded
    def cell_prose(self, row: RowRef, column: str) -> Prose | None:
        table = self._table_of(row)
        return table.by_key[row.key].prose.get(column) if table else None

    def _table_of(self, row: RowRef) -> Table | None:
        is_own = row.table in self.table_ids
        table = self.runnable(row.table) if is_own else self.used_books.definition(row.table)
        return table if isinstance(table, Table) and row.key in table.by_key else None

    def resolve(self, id: str) -> Resolution:
        """Return what is known of a definition, which is resolved at its first use."""
        if state := self.known(id):
            return state
        if id not in self.written:
            used = self.used_books
            return Resolution(Report(), used.signature(id), used.definition(id))
        self._states[id] = Resolution()
        self.in_progress[id] = None
        if self._nesting == MAX_CHAIN:
            raise _Postponed
        if self._nesting:
            self._resolve_latest()
        while self.in_progress and not self._nesting:
            with suppress(_Postponed):
                self._resolve_latest()
        return self.resolve(id)

    @recorded
    def known(self, id: str) -> Resolution | None:
        """Return a definition's state, if it has one already or that of an earlier check holds.

        A state holds only while those that it read do, so it stands for all that it leads to.
        """
        if id in self._unrecalled and self._recalling < MAX_CHAIN:
            del self._unrecalled[id]
            self._recalling += 1
            if earlier := self.memo.find(*self._memo_entry(id)):
                self._states[id] = earlier.value
            self._recalling -= 1
        state = self._states.get(id)
        if state and self.in_progress and id not in self.in_progress:
            user = self._states[self._latest]
            user.depth = max(user.depth, state.depth + 1)
        return state

    def _memo_entry(self, id: str) -> tuple[Hashable, object]:
        """Return the key and the inputs under which a definition's state is remembered."""
        amendments = self.book.inheritance and self.book.inheritance.amendments.get(id)
        return (self.book.id, "definition", id), (self.settings, self.written[id], amendments)

    def is_in_progress(self, table: str) -> bool:
        return (bool(self.in_progress) and table == self._latest) or self._is_waiting(table)

    @recorded
    def _is_waiting(self, id: str) -> bool:
        return id in self.in_progress

    def rows_awaited(self, table: str) -> list[Scalar]:
        """Return the keys by which a table's rows have been named since it has been in progress."""
        later = takewhile(lambda id: id != table, reversed(self._states))
        notes = (n for id in (table, *later) for n in self._states[id].report.notes(RowToConfirm))
        return [each.key for each in notes if each.table == table and each.is_in_progress]

    @property
    def is_resolving_record(self) -> bool:
        return bool(self.in_progress) and self.written[self._latest].section == "records"

    @property
    def _latest(self) -> str:
        return next(reversed(self.in_progress))

    def _resolve_latest(self) -> None:
        """Resolve the last definition in progress. If it is postponed, it stays in progress."""
        id = self._latest
        self._nesting += 1
        try:
            with self.memo.recording(*self._memo_entry(id)) as result:
                state = result.value = self._resolve_until_stable(id)
        finally:
            self._nesting -= 1
        del self.in_progress[id]
        written = self.written[id]
        if written.shape and not written.shape.is_complete:
            state.signature = state.definition = None
        if state.depth == MAX_CHAIN + 1:
            message = f"`{id}` starts a chain of over {MAX_CHAIN} definitions, each using the next"
            hint = "join some of them, or rules may call each other too deeply to be worked out"
            state.report.warning(Code.LIMIT, written.id.span, message, hint)

    def _resolve_until_stable(self, id: str) -> Resolution:
        """Return its state. A rule that calls itself is checked until its type stops changing."""
        earlier = self._states[id]
        state = self._states[id] = Resolution(is_recursive=earlier.is_recursive)
        state.signature, state.guesses = earlier.guesses[-1], earlier.guesses
        with state.report.catching():
            state.definition = self._resolver(self, self.written[id], state)
        is_stable = not state.is_recursive or state.signature == state.guesses[-1]
        if is_stable or len(state.guesses) == _MAX_PASSES:
            return state
        ids = list(self._states)
        for later in ids[ids.index(id) + 1 :]:
            if isinstance(self.written[later].shape, RuleShape):
                del self._states[later]
        self._states[id] = Resolution(guesses=(*state.guesses, state.signature))
        return self._resolve_until_stable(id)

    def _allow_cycle(self, id: str, used_at: Span) -> None:
        shapes = [self.written[each].shape for each in self._cycle_from(id)]
        rules = [shape for shape in shapes if isinstance(shape, RuleShape)]
        is_bounded = len(rules) == len(shapes) and any(r.max_depth is not None for r in rules)
        if not is_bounded or not isinstance(self._states[id].signature, RuleSignature):
            raise self._cycle(id, used_at)
        self._states[id].is_recursive = True

    def _cycle_from(self, id: str) -> list[str]:
        ids = list(self.in_progress)
        return ids[ids.index(id) :]

    def _cycle(self, id: str, used_at: Span) -> Refusal:
        cycle = self._cycle_from(id)
        names = [f"`{each}`" for each in [*cycle, id]]
        path = " → ".join(names if len(names) < 12 else [*names[:5], "…", *names[-5:]])
        if all(self.written[each].section == "rules" for each in cycle):
            hint = f"if it is meant to repeat, say how often: give `{id}` a `max_depth: 10`"
        elif all(self.written[each].section == "records" for each in cycle):
            hint = "a record cannot hold its own kind: make it a table, whose rows may name others"
        elif cycle == [id] and self.written[id].section == "tables":
            hint = "for a row that says to roll twice, name it under `again`: `again: {6: reroll}`"
        else:
            hint = "break the circle: move what they share into a constant or a table of its own"
        return Refusal.of(Code.CYCLE, used_at, f"`{id}` depends on itself: {path}", hint)


def _record_types(definitions: Mapping[str, WrittenDefinition]) -> dict[str, RecordType]:
    """Return the type that each record, and each rule without a `result`, makes."""
    return {
        id: RecordType(id, is_result=written.section == "rules")
        for id, written in definitions.items()
        if written.section == "records"
        or (written.section == "rules" and getattr(written.shape, "result", None) is None)
    }
