"""Turns written rows into a table's rows: cells typed, formulas worked out, overrides applied."""

from __future__ import annotations

from dataclasses import dataclass, field

from ....diagnostics import Code, Refusal, Span, did_you_mean
from ....evaluate import from_runtime
from ....language import tree, types
from ....model import Column, Prose, Row, Value
from ....model.display import spell
from ....runtime import text
from ....runtime.inputs import describe_bounds
from ....runtime.ranges import Range, read_key
from ...source.nodes import Node, Scalar
from ..context import Context
from ..former_names import FORMERLY, former_names
from ..prose import Locals, cell_behind, draft_cell, printed, rolled_formula
from .columns import Columns
from .row_keys import range_key
from .unused_columns import is_same_value, report_overruled
from .written_rows import WrittenRow, named_cells


@dataclass(frozen=True)
class PlacedRow:
    row: Row
    span: Span
    formerly: tuple[Scalar, ...] = ()


@dataclass
class _Cells:
    values: dict[str, Value] = field(default_factory=dict)
    prose: dict[str, Prose] = field(default_factory=dict)
    rolled: dict[str, tree.Expr] = field(default_factory=dict)
    formerly: list[Scalar] = field(default_factory=list)


class RowMaker:
    def __init__(
        self,
        context: Context,
        columns: Columns,
        overrides: dict[Scalar, dict[Scalar, Node]],
        inputs: Locals,
        rolls: bool,
    ) -> None:
        self._context = context
        self._columns = columns
        self._overrides = {str(key): cells for key, cells in overrides.items()}
        self._override_keys = list(overrides)
        self._inputs = inputs
        self._rolls = rolls
        self._computed_keys: list[str] = []

    def make(self, written: WrittenRow) -> PlacedRow:
        """Refuses only if the row has no key. Another faulty cell is reported and left empty."""
        key = None if written.range is None else range_key(written.range, written.band)
        cells = _Cells()
        self._read(written.cells or {}, cells, fill_in=written.cells is not None)
        if self._overrides:
            computed = key or self._key(self._computed(written, cells, only_key=True), written)
            self._computed_keys.append(computed)
            if changes := self._overrides.get(computed):
                self._read(named_cells(self._context, changes, list(self._columns.all)), cells)
        cells = self._computed(written, cells)
        self._compare(written, cells)
        row = Row(
            key=key or self._own_key(cells, written),
            cells=(*map(cells.values.get, self._columns.all), *self._extra_sources(written)),
            label=" ".join(written.range.split()) if written.range else "",
            prose=cells.prose,
            rolled=cells.rolled,
            formerly=tuple(map(str, cells.formerly)),
        )
        return PlacedRow(row, written.span, tuple(cells.formerly))

    def report_unused_overrides(self) -> None:
        for key in self._override_keys:
            if key not in self._computed_keys:
                hint = did_you_mean(key, self._computed_keys, "the rows are {}")
                self._context.report.error(
                    Code.UNKNOWN_ROW, key.span, f"no row has the key `{key}`", hint
                )

    def _compare(self, written: WrittenRow, cells: _Cells) -> None:
        """Warn where a sheet's own cell differs from what its column's formula gives."""
        for name, (heading, cell) in written.overruled.items():
            if name in cells.values and name not in cells.prose:
                value = cells.values[name]
                if not is_same_value(cell, self._columns.all[name], value):
                    report_overruled(self._context.report, heading, cell, key_text(value))

    def _extra_sources(self, written: WrittenRow) -> list[Value]:
        return [row for name, row in written.sources.items() if name not in self._columns.all]

    def _read(self, given: dict[str, Node], cells: _Cells, fill_in: bool = False) -> None:
        if FORMERLY not in self._columns.all:
            cells.formerly += former_names(self._context, given.get(FORMERLY))
        for name, column in self._columns.all.items():
            node = given.get(name)
            is_written = fill_in and name not in self._columns.formula_spans
            if is_written and (node is None or node == ""):
                node = self._columns.defaults.get(name, node)
            with self._context.report.catching():
                if node is not None:
                    self._read_cell(node, column, cells)
                elif is_written:
                    cells.values[name] = None

    def _read_cell(self, node: Node, column: Column, cells: _Cells) -> None:
        name = column.name
        cells.prose.pop(name, None)
        cells.rolled.pop(name, None)
        value = cells.values[name] = self._context.value(node, column.type, column.look.unit)
        if isinstance(node, Scalar) and value and types.required(column.type) == types.TEXT:
            prose = draft_cell(self._context, node, self._inputs, self._rolls)
            if not all(isinstance(part, str) for part in prose.parts):
                cells.values[name], cells.prose[name] = printed(self._context, prose), prose
            if rolled := rolled_formula(self._context, prose):
                cells.rolled[name] = rolled

    def _computed(self, written: WrittenRow, given: _Cells, only_key: bool = False) -> _Cells:
        cells = _Cells(dict(given.values), dict(given.prose), given.rolled, given.formerly)
        for name, span in self._columns.formula_spans.items():
            if only_key and self._columns.first.name in cells.values:
                break
            if name not in cells.values:
                with self._context.report.catching():
                    self._compute(self._columns.all[name], span, written, cells)
        return cells

    def _compute(self, column: Column, span: Span, written: WrittenRow, cells: _Cells) -> None:
        assert column.formula
        known = cells.values | written.sources
        about = [*written.sources.values()] or [
            written.range or known.get(self._columns.first.name)
        ]
        case = f" for {', '.join(map(spell, about))}" if about != [None] else ""
        value = from_runtime(self._context.certain(column.formula, known, span, case))
        match types.required(column.type), value:
            case types.IntType(low, high), int(number) if number not in Range(low, high):
                message = f"this must be {describe_bounds(low, high)}, but is {number}{case}"
                raise Refusal.of(Code.BAD_VALUE, span, message, "keep it in range with `clamp`")
            case types.TextType(choices), str(word) if choices and word not in choices:
                message = f"`{word}`{case} is not one of the choices"
                raise Refusal.of(Code.UNKNOWN_CHOICE, span, message, did_you_mean(word, choices))
        cells.values[column.name] = value
        prose = cell_behind(self._context, column.formula, known, span)
        if prose and prose.parts != (value,):
            cells.prose[column.name] = prose

    def _own_key(self, cells: _Cells, written: WrittenRow) -> str:
        """A row with no range goes by its first cell, which a roll table must not take for one."""
        key = self._key(cells, written)
        return f"never {key}" if written.range is not None and read_key(key) else key

    def _key(self, cells: _Cells, written: WrittenRow) -> str:
        name = self._columns.first.name
        if name not in cells.values:
            raise Refusal
        if cells.values[name] in (None, "", ()):
            message = f"this row has no `{name}`, which is what it is found by"
            raise Refusal.of(Code.BAD_VALUE, written.span, message, "fill in the first column")
        return key_text(cells.values[name])


def key_text(value: Value) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(key_text, value))
    return text(getattr(value, "key", value))
