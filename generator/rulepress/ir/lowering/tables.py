"""Lowers a table: its rows, its roll, the dice in its cells and its rows that roll again."""

from collections.abc import Mapping
from dataclasses import replace

from ...language.types import BOOL, TEXT, ListType, RowType, required
from ...model import Again, Table
from ...model.definitions import by_former_name
from ...model.display import plain
from .. import nodes as ir
from .. import operations
from .formulas import Lowerer, lower_input, lower_value

# These lists are too short to count as work.
_KEYS = ListType(TEXT)
_IS_NOT_AMONG = replace(operations.comparison("not in", TEXT, _KEYS), reads_lists=False)
_JOIN_LISTS = replace(operations.arithmetic("+", _KEYS, _KEYS, _KEYS), reads_lists=False)


def lower_table(table: Table) -> ir.Table:
    types = [column.type for column in table.columns]
    rows = (
        ir.Row(row.key, tuple(map(lower_value, row.cells, types)), row.formerly)
        for row in table.rows
    )
    texts = (column.name for column in table.columns if required(column.type) == TEXT)
    return ir.Table(
        table.id,
        table.title,
        plain(table.text) or table.title,
        {column.name: column.type for column in table.columns},
        tuple(rows),
        table.by_range,
        _RollLowerer(table).functions() if table.roll else {},
        tuple(texts) if any(row.again for row in table.rows) else (),
        table.copies if table.deck else None,
        former_columns=by_former_name(table.columns),
    )


class _RollLowerer(Lowerer):
    def __init__(self, table: Table) -> None:
        super().__init__(table.formulas(), [each.name for each in table.inputs])
        self._table = table
        self._type = RowType(table.id)
        self._row = self.new_local("row", self._type)
        self._draw = self.lower(table.lookup())
        rolled = {
            row.key: ir.Record(
                self._type, self._row, (*row.rolled,), (*map(self.lower, row.rolled.values()),)
            )
            for row in table.rows
            if row.rolled
        }
        self._filling = self._by_row(rolled, self._row)

    def functions(self) -> dict[ir.Role, ir.Function]:
        """Return the table's roll. If that is more than a look-up, its halves are functions too."""
        table, row = self._table, self._row
        again = {each.key: self._rolled_again(each.again) for each in table.rows if each.again}
        result = self._by_row(again, self._filled(row)) if again else self._filling
        body = _noted(self._draw)
        roll = ir.Function(
            table.id,
            "roll",
            plain(table.text) or f"Rolls {table.title}.",
            tuple(map(lower_input, table.inputs)),
            self._type,
            body if result is row else ir.Let(self._type, row.name, body, result),
        )
        halves = [] if result is row else [self._lookup(roll)]
        if self._filling is not row:
            given = (ir.Parameter(row.name, row.type), *roll.parameters)
            doc = "Rolls the dice in a row's cells."
            halves.append(ir.Function(table.id, "fill", doc, given, self._type, self._filling))
        return {each.role: each for each in (roll, *halves)}

    def _lookup(self, roll: ir.Function) -> ir.Function:
        found = self._draw
        if skipped := self._keys_that_roll_again():
            tried = self.new_local("tried", self._type)
            found = ir.Until(self._type, tried.name, found, _is_not_among(tried, skipped))
        doc = "Rolls for a row that does not roll again, and leaves its cells unrolled."
        return replace(roll, role="lookup", doc=doc, body=_noted(found))

    def _keys_that_roll_again(self) -> list[ir.Expr]:
        return [ir.Literal(TEXT, row.key) for row in self._table.rows if row.again]

    def _by_row(self, branches: Mapping[str, ir.Expr], otherwise: ir.Expr) -> ir.Expr:
        if not branches:
            return otherwise
        return ir.Switch(
            self._type, _key(self._row), (*branches,), (*branches.values(),), otherwise
        )

    def _filled(self, row: ir.Expr) -> ir.Expr:
        if self._filling is self._row:
            return row
        inputs = [ir.Local(each.type, each.name) for each in self._table.inputs]
        names = (self._row.name, *(each.name for each in inputs))
        return ir.Call(self._type, self._table.id, "fill", names, (row, *inputs))

    def _rolled_again(self, again: Again) -> ir.Expr:
        """Return a "roll twice" row. A roll that would itself roll again is rerolled."""
        skipped = self._keys_that_roll_again()
        rows, tried = ListType(self._type), self.new_local("tried", self._type)
        steps: list[tuple[ir.Local, ir.Expr]] = []
        earlier: list[ir.Expr] = []
        drawn: ir.Expr | None = None
        for _ in range(again.times):
            row, so_far = self.new_local("row", self._type), self.new_local("drawn", rows)
            stands = _is_not_among(tried, [*skipped, *earlier * (again.repeats == "reroll")])
            added: ir.Expr = ir.List(rows, (self._filled(_noted(row)),))
            if earlier and again.repeats == "ignore":
                added = ir.If(rows, _is_not_among(row, earlier), added, ir.List(rows, ()))
            if drawn:
                added = ir.Apply(rows, _JOIN_LISTS, (drawn, added))
            steps += [(row, ir.Until(self._type, tried.name, self._draw, stands)), (so_far, added)]
            earlier, drawn = [*earlier, _key(row)], so_far
        assert drawn
        body: ir.Expr = ir.Apply(self._type, operations.JOIN_ROWS, (self._row, drawn))
        for local, value in reversed(steps):
            body = ir.Let(self._type, local.name, value, body)
        return body


def _key(row: ir.Expr) -> ir.Expr:
    return ir.Apply(TEXT, operations.KEY, (row,))


def _noted(row: ir.Expr) -> ir.Expr:
    return ir.Apply(row.type, operations.NOTE_ROW, (row,))


def _is_not_among(row: ir.Expr, keys: list[ir.Expr]) -> ir.Expr:
    return ir.Apply(BOOL, _IS_NOT_AMONG, (_key(row), ir.List(_KEYS, tuple(keys))))
