"""Turns written rows into a table's rows: cells typed, formulas worked out, overrides applied."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from ....diagnostics import Code, Diagnostic, Refusal, Report, Span, did_you_mean
from ....diagnostics.uses import Form, Kind, Symbol
from ....language import tree, types
from ....model import Column, Prose, Row, RowRef, Value, as_printed
from ....model.display import as_yaml
from ....runtime.ranges import read_key
from ...source.nodes import Node, Scalar
from ..context import Context
from ..draft_marks import printed, rolled_formula
from ..drafted import TypedRow
from ..former_names import FORMERLY, former_names
from ..locals import Locals
from ..prose import draft_body
from .cells import compute_cell, read_cell
from .columns import Columns
from .row_keys import key_text, range_key, weight_in
from .sheet_warnings import report_overruled
from .written_rows import WrittenRow, named_cells


@dataclass(frozen=True)
class PlacedRow:
    """A row with the places of itself and of its former names, for messages."""

    row: Row
    span: Span
    formerly: tuple[Scalar, ...] = ()


@dataclass
class _Cells:
    values: dict[str, Value] = field(default_factory=dict)
    prose: dict[str, Prose] = field(default_factory=dict)
    rolled: dict[str, tree.Expr] = field(default_factory=dict)
    formerly: list[Scalar] = field(default_factory=list)


class _ComputedKey(NamedTuple):
    """A note of the key that a row has before any override."""

    key: str


@dataclass
class RowMaker:
    """The maker of one table's rows. Text cells may read its `inputs`."""

    context: Context
    table: str
    columns: Columns
    overrides: dict[Scalar, dict[Scalar, Node]]
    inputs: Locals
    is_rolled: bool
    body: str = ""  # the column that holds an entry's prose
    has_word_bands: bool = False

    def make_all(self, written: list[WrittenRow]) -> list[PlacedRow]:
        """Return the rows, less each that has no key."""
        context, own = self.context, {**vars(self), "context": None}
        shared = context.stable(("row maker", self.table), own)

        def made(numbered: tuple[int, WrittenRow]) -> PlacedRow:
            number, row = numbered
            key = "row", self.table, row.page or number
            return context.recall(
                key, (shared, row), partial(self._make, row), is_small=not row.page
            )

        return context.map(made, enumerate(written))

    def _make(self, written: WrittenRow) -> PlacedRow:
        """Return the row, or refuse if it has no key. Another faulty cell is left empty."""
        key, cells = self._range_key(written), _Cells()
        typed = (written.cells or {}) | written.amended
        self._read(typed, cells, fill_in=written.cells is not None)
        if self.overrides:
            computed = key or self._key(self._computed(written, cells, only_key=True), written)
            self.context.report.note(_ComputedKey(computed))
            if changes := self.overrides.get(Scalar(computed, written.span)):
                changed = named_cells(self.context, self.columns, changes, list(self.columns.all))
                changed = {n: cell for n, cell in changed.items() if n not in written.amended}
                self._read(changed, cells)
                typed = typed | changed
        cells = self._computed(written, cells)
        for name, (heading, cell) in written.overruled.items():
            if name in cells.values and name not in cells.prose:
                column, value = self.columns.all[name], cells.values[name]
                report_overruled(self.context, heading, cell, column, value)
        sources = (row for name, row in written.sources.items() if name not in self.columns.all)
        row = Row(
            key=key or self._own_key(cells, written),
            cells=(*map(cells.values.get, self.columns.all), *sources),
            label=" ".join(written.range.split()) if written.range else "",
            prose=cells.prose,
            rolled=cells.rolled,
            page=written.page,
            formerly=tuple(map(str, cells.formerly)),
            span=written.span,
        )
        if self.context.registry.proofreads:
            self.context.report.note(TypedRow(RowRef(self.table, row.key), typed))
        if isinstance(first := typed.get(self.columns.first.name), Scalar):
            symbol = Symbol(Kind.ROW, str(first) if weight_in(key) else row.key, self.table)
            self.context.report.use(symbol, first.span, Form.DECLARATION)
        return PlacedRow(row, written.span, tuple(cells.formerly))

    def names_of(self, written: WrittenRow) -> tuple[str, str]:
        """Return the row's key and its first cell as text, with no more work than those need."""
        first, cells = self.columns.first, _Cells()
        typed = (written.cells or {}) | written.amended
        needed = typed if first.formula else {n: c for n, c in typed.items() if n == first.name}
        self._read(needed, cells, fill_in=bool(first.formula))
        values = self._computed(written, cells, only_key=True).values
        name = key_text(values[first.name]) if values.get(first.name) is not None else ""
        key = self._range_key(written) or name
        # So that a row which is removed may keep its override.
        self.context.report.note(_ComputedKey(key))
        return key, name

    def _range_key(self, written: WrittenRow) -> str | None:
        if written.range is None:
            return None
        return range_key(written.range, written.band, self.has_word_bands)

    def report_unused_overrides(self) -> None:
        notes = self.context.report.notes(_ComputedKey) if self.overrides else ()
        computed = dict.fromkeys(each.key for each in notes)
        for key in self.overrides:
            self.context.report.use(Symbol(Kind.ROW, str(key), self.table), key.span, Form.OVERRIDE)
            if key not in computed:
                hint = did_you_mean(key, computed, "the rows are {}")
                message = f"no row has the key `{key}`"
                self.context.report.error(Code.UNKNOWN_ROW, key.span, message, hint)

    def _read(self, given: dict[str, Node], cells: _Cells, fill_in: bool = False) -> None:
        """Add the given cells. With `fill_in`, one that is left out gets its default, or none."""
        if FORMERLY not in self.columns.all:
            cells.formerly += former_names(self.context, given.get(FORMERLY))
        for name, column in self.columns.all.items():
            node = given.get(name)
            is_written = fill_in and name != self.body and name not in self.columns.formula_spans
            if is_written and (node is None or node == ""):
                node = self.columns.defaults.get(name, node)
            if node is not None:
                try:  # far quicker than `catching`
                    self._read_cell(node, column, cells)
                except Refusal as refusal:
                    self.context.report.record(refusal)
            elif is_written:
                cells.values[name] = None

    def _read_cell(self, node: Node, column: Column, cells: _Cells) -> None:
        name = column.name
        cells.prose.pop(name, None)
        cells.rolled.pop(name, None)
        cells.values[name], prose = read_cell(
            self.context, node, column, self.inputs, self.is_rolled
        )
        if prose:
            cells.prose[name] = prose
            if rolled := rolled_formula(self.context, prose):
                cells.rolled[name] = rolled

    def _computed(self, written: WrittenRow, given: _Cells, only_key: bool = False) -> _Cells:
        """Return the cells with those that formulas fill, or with as many as the key needs."""
        cells = _Cells(dict(given.values), dict(given.prose), given.rolled, given.formerly)
        for name, span in self.columns.formula_spans.items():
            if only_key and self.columns.first.name in cells.values:
                break
            if name not in cells.values:
                column = self.columns.all[name]
                if self.body and column.formula and self.body in tree.free_locals(column.formula):
                    self._read_body(written, cells)
                with self.context.report.catching():
                    self._compute(column, span, written, cells)
        if not only_key:
            self._read_body(written, cells)
        return cells

    def _read_body(self, written: WrittenRow, cells: _Cells) -> None:
        """Fill in the cell that holds an entry's prose, which may print the cells so far."""
        if written.body is None or self.body in cells.values:
            return
        pending = {self.body, *self.columns.formula_spans} - {*cells.values}
        known = (each for each in self.columns.all.values() if each.name not in pending)
        # Only these, since a bare name must mean what it does on the entry's page.
        slots = tuple(each for each in known if f"row.{each.name}" in written.body)
        first = cells.values.get(self.columns.first.name)
        row = None if first is None else RowRef(self.table, key_text(first))
        locals = Locals(slots, cells.values, row_is_implied=True, implied_row=row)
        found = Report()
        prose = draft_body(Context(self.context.registry, found), written.body, locals)
        if found.failures:
            self.context.report.record(Refusal())
        self.context.report.extend(self._faults_of_body(found, pending))
        self.context.report.take_notes(found)
        text = printed(self.context, prose)
        is_optional = isinstance(self.columns.all[self.body].type, types.OptionalType)
        cells.values[self.body] = None if is_optional and not text else text
        if not all(isinstance(part, str) for part in prose.parts):
            cells.prose[self.body] = prose

    def _faults_of_body(self, found: Report, pending: set[str]) -> Iterator[Diagnostic]:
        """Yield what is wrong because a column holds the prose. Its page explains other names."""
        hint = (
            f"the column `{self.body}` holds this prose, which can read only the row's other cells"
        )
        for fault in found:
            name = fault.span.text if fault.span else ""
            if fault.code is not Code.UNKNOWN_NAME:
                yield replace(fault, hints=(hint,)) if fault.code is Code.CYCLE else fault
            elif name == "row" or name in pending:
                yield replace(fault, message=f"`{name}` is not known yet here", hints=(hint,))

    def _compute(self, column: Column, span: Span, written: WrittenRow, cells: _Cells) -> None:
        known = cells.values | written.sources
        own = written.range or known.get(self.columns.first.name)  # by which messages name it
        about = [*written.sources.values()] or [own]
        names = (as_yaml(as_printed(each)) for each in about)
        case = "" if about == [None] else f" for {', '.join(names)}"
        cells.values[column.name], prose = compute_cell(self.context, column, known, span, case)
        if prose:
            cells.prose[column.name] = prose

    def _own_key(self, cells: _Cells, written: WrittenRow) -> str:
        """Return the key of a row with no range: its first cell, marked if it looks like one."""
        key = self._key(cells, written)
        return f"never {key}" if written.range is not None and read_key(key) else key

    def _key(self, cells: _Cells, written: WrittenRow) -> str:
        name = self.columns.first.name
        if name not in cells.values:
            raise Refusal
        if cells.values[name] in (None, "", ()):
            message = f"this row has no `{name}`, which is what it is found by"
            raise Refusal.of(Code.BAD_VALUE, written.span, message, "fill in the first column")
        return key_text(cells.values[name])
