"""Applies a hack's `amend` to the rows that a table inherits, before they are checked."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from math import inf

from ....diagnostics import Code, Refusal, Report, did_you_mean
from ....model import Row, Table
from ....runtime.ranges import read_key
from ....util.grouping import grouped
from ...source import nodes
from ...source.inherited import is_inherited
from ...source.nodes import Mapping, Node, Scalar
from ...source.shapes import AmendShape, TableShape
from ..context import Context
from ..values import items_of
from .axes import bands_of
from .row_keys import range_key, weight_in
from .rows import RowMaker
from .written_rows import WrittenRow, named_cells, yaml_rows


def amended(
    context: Context, table: Table, shape: TableShape, maker: RowMaker, rows: list[WrittenRow]
) -> list[WrittenRow]:
    """Return the rows after each amendment that the table has had, the oldest first."""
    inheritance = context.book.inheritance
    for amendment in inheritance.amendments.get(table.id, ()) if inheritance else ():
        rows = _Amender(context, table, shape, maker).amend(rows, amendment)
    return rows


def row_finder(table: Table) -> Callable[[Node], list[Row]]:
    """Return what gives the checked rows that a name under `remove` or `change` means."""
    names = _RowNames(table.id, [(row.key, str(row.cells[0])) for row in table.rows])
    return lambda node: [table.rows[at] for at in names.find(nodes.words(node))]


class _RowNames:
    """Finds rows by their keys, or else by their first cells."""

    def __init__(self, table: str, names: list[tuple[str, str]]) -> None:
        self._table = table
        self._by_key = grouped((key.partition(" × ")[0], at) for at, (key, _) in enumerate(names))
        self._by_cell = grouped((cell, at) for at, (_, cell) in enumerate(names))

    def find(self, name: Scalar) -> list[int]:
        """Return the places of the rows with this name, or refuse if there are none."""
        found = self._by_key.get(name) or self._by_cell.get(name)
        with suppress(Refusal):
            found = found or self._by_key.get(range_key(name) or "")
        if not found:
            known = [each for each in {**self._by_key, **self._by_cell} if each]
            hint = did_you_mean(name, known, "its rows are {}")
            message = f"`{self._table}` has no row `{name}`"
            raise Refusal.of(Code.UNKNOWN_ROW, name.span, message, hint)
        return found


@dataclass
class _Amender:
    context: Context
    table: Table
    shape: TableShape
    maker: RowMaker

    def amend(self, rows: list[WrittenRow], amendment: AmendShape) -> list[WrittenRow]:
        rows, removed = list(rows), set[int]()
        names = _RowNames(self.table.id, [self._name_of(row) for row in rows])
        is_numbered = self._is_numbered(rows) and not isinstance(amendment.add, Mapping)
        with self.context.report.all_or_nothing():
            # An entry is removed with its page, before the table is read.
            for node in () if self.table.has_entries else items_of(amendment.remove):
                removed.update(self._find(names, node))
            for name, cells in amendment.change.items():
                with self.context.report.catching():
                    for at, change in self._changes(self._find(names, name), cells):
                        self._refuse_if(at in removed, name)
                        rows[at] = replace(rows[at], amended=rows[at].amended | change)
            kept = [row for at, row in enumerate(rows) if at not in removed]
            added = self._added(amendment.add, is_numbered, rows)
        if is_numbered:
            return self._renumbered([*kept, *added])
        is_sorted = added and all(row.range and _lowest(row) != inf for row in kept)
        in_order = is_sorted and kept == sorted(kept, key=_lowest)
        return sorted([*kept, *added], key=_lowest) if in_order else [*kept, *added]

    def _find(self, names: _RowNames, node: Node) -> list[int]:
        """Return the rows' places. A row that an earlier hack amended may be gone since."""
        report = Report() if is_inherited(node.span) else self.context.report
        with report.catching():
            return names.find(nodes.words(node))
        return []

    def _name_of(self, row: WrittenRow) -> tuple[str, str]:
        """Return a row's key and first cell. Its faults count only if it stays as it is."""
        first = self.maker.columns.first
        quiet = replace(self.maker, context=Context(self.context.registry, Report()))
        typed = {**(row.cells or {}), **row.amended}.get(first.name, "")
        with suppress(Refusal):
            return quiet.names_of(row)
        return (str(typed), str(typed)) if isinstance(typed, str) else ("", "")

    def _changes(self, places: list[int], node: Node) -> Iterator[tuple[int, dict[str, Node]]]:
        """Yield each row's new cells. With two axes, a list has a result for each band."""
        bands = bands_of(self.shape)
        if len(places) == len(bands) > 1 and isinstance(node, nodes.Sequence):
            if len(node) != len(bands):
                message = f"this should list a result for each of the {len(bands)} bands"
                raise Refusal.of(Code.ROW_LENGTH, node.span, message, "give the whole line")
            yield from zip(places, map(self._cells, node), strict=True)
        else:
            yield from ((at, self._cells(node)) for at in places)

    def _cells(self, node: Node) -> dict[str, Node]:
        columns = self.maker.columns
        if isinstance(node, Mapping):
            return named_cells(self.context, columns, node, list(columns.all))
        if len(columns.written) == 1:
            return {columns.written[0].name: node}
        hint = f"name each cell that changes, as in `{{{list(columns.all)[-1]}: …}}`"
        raise Refusal.of(Code.WRONG_SHAPE, node.span, "this does not say which cell it is", hint)

    def _refuse_if(self, is_removed: bool, name: Scalar) -> None:
        if is_removed:
            message = f"`{name}` is both changed and removed"
            raise Refusal.of(Code.CONFLICTING_KEYS, name.span, message, "keep one of the two")

    def _added(
        self, node: Node | None, is_numbered: bool, rows: list[WrittenRow]
    ) -> list[WrittenRow]:
        if node is None or nodes.is_blank(node):
            return []

        def refuse(message: str, hint: str) -> Refusal:
            return Refusal.of(Code.WRONG_SHAPE, node.span, message.format(self.table.id), hint)

        columns = self.maker.columns
        has_ranges = any(row.range is not None for row in rows)
        if self.table.has_entries:
            hint = "add a Markdown page to a folder of the same name in this book"
            raise refuse("each row of `{}` is a page, so `add` cannot make one", hint)
        if self.table.derived_from:
            hint = "add a row to one of the tables that it is derived from"
            raise refuse("the rows of `{}` are derived, so `add` cannot make one", hint)
        if isinstance(node, Scalar) or (rows and not has_ranges and isinstance(node, Mapping)):
            raise refuse("`add` should be a list of rows for `{}`", "put each row in `[ ]`")
        is_flat = isinstance(node, nodes.Sequence) and all(isinstance(e, Scalar) for e in node)
        if is_flat and node and not all(map(columns.may_omit, columns.written[1:])):
            hint = f"for one row, write `[{node.span.text}]`"
            raise refuse("`add` takes a list of rows for `{}`", hint)
        if has_ranges and not is_numbered and not isinstance(node, Mapping):
            hint = "give each its range, as in `add: {7-8: Hail}`"
            raise refuse("the rows of `{}` have ranges, and these have none", hint)
        return yaml_rows(self.context, node, columns, has_ranges, bands_of(self.shape))

    def _is_numbered(self, rows: list[WrittenRow]) -> bool:
        """Return whether the ranges only count the rows, as when those are a list."""
        width = len(bands_of(self.shape)) or 1
        return bool(rows) and all(row.range == str(at // width + 1) for at, row in enumerate(rows))

    def _renumbered(self, rows: list[WrittenRow]) -> list[WrittenRow]:
        width = len(bands_of(self.shape)) or 1
        numbers = (Scalar(str(at // width + 1), row.span) for at, row in enumerate(rows))
        return [replace(row, range=number) for row, number in zip(rows, numbers, strict=True)]


def _lowest(row: WrittenRow) -> float:
    """Return the first number that picks the row, or infinity if its range has none."""
    with suppress(Refusal):
        key = row.range and not weight_in(row.range) and range_key(row.range)
        for rolls, _ in read_key(key or ""):
            return -inf if rolls.low is None else rolls.low
    return inf
