"""Writes back a table: its rows, and what it takes to derive them."""

import json
import posixpath
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import product, takewhile

from ...evaluate import FAILURES, Calculator, from_runtime
from ...frontend.resolve.kept_parts import where_name
from ...frontend.resolve.tables.row_keys import key_text
from ...frontend.source.trees import LIST, mapping_tree, ranged_rows_tree
from ...frontend.source.written_form import Tree
from ...language import tree
from ...language.printer import formula_text
from ...language.types import IntType, required
from ...model import (
    DRAWN,
    Address,
    Book,
    Column,
    Embed,
    InlineValue,
    Mark,
    Prose,
    Row,
    Table,
    Value,
    as_printed,
    is_same,
)
from ...model.display import plain
from ...runtime import text
from .prose import ProseWriter
from .values import keys_tree, quoted


def declared_columns(table: Table) -> list[Column]:
    """Return the columns but those that `from` and `again` add."""
    added = {*table.derived_from, *([DRAWN] if any(row.again for row in table.rows) else [])}
    return [c for c in table.columns if not (c.name in added and c.hidden and not c.formula)]


def written_columns(table: Table) -> list[Column]:
    return [each for each in declared_columns(table) if not each.formula]


@dataclass(frozen=True)
class RowWriter:
    book: Book
    prose: ProseWriter
    calculator: Calculator
    table: Table

    def keys(self) -> dict[str, Tree | None]:
        """Return the keys that give the table its rows."""
        table = self.table
        overridden = ((row, self._overridden(row)) for row in table.rows)
        overrides = [
            (self._first_key(row), mapping_tree(cells)) for row, cells in overridden if cells
        ]
        again = {
            quoted(row.key): keys_tree(times=str(row.again.times), repeats=row.again.repeats)
            for row in table.rows
            if row.again
        }
        keys = {"overrides": mapping_tree(overrides) if overrides else None}
        keys["again"] = mapping_tree(again.items()) if again else None
        if weights := self._weights():
            keys |= {"roll": None, "weights": weights}
        if table.derived_from:
            sources = mapping_tree(table.derived_from.items())
            return keys | {"from": sources, "where": self._where()}
        return keys | (self._folder() if table.has_entries else {"rows": self._rows()})

    def default_of(self, column: Column) -> Tree | None:
        """Return what most rows of a derived table have in a column without a formula."""
        if not self.table.derived_from or column.formula or not self.table.rows:
            return None
        return self.prose.value(self._usual(column), column.type) or quoted("")

    def _usual(self, column: Column) -> Value:
        at = self.table.places[column.name]
        return Counter(row.cells[at] for row in self.table.rows).most_common(1)[0][0]

    def _weights(self) -> str | None:
        """Return the column whose numbers are the widths of the rows' ranges, unless all are 1."""
        table = self.table
        if not table.roll or table.across or {*table.copies} == {1}:
            return None
        if formula_text(table.roll) not in (f"d{sum(table.copies)}", f"d({sum(table.copies)})"):
            return None
        numbers = (c.name for c in table.columns if isinstance(required(c.type), IntType))
        cells = {name: [row.cells[table.places[name]] for row in table.rows] for name in numbers}
        return next((n for n in cells if tuple(e or 0 for e in cells[n]) == table.copies), None)

    def _rows(self) -> Tree:
        table = self.table
        cells = [mapping_tree(self._cells(row, written_columns(table))) for row in table.rows]
        if not table.by_range or self._weights():
            return (LIST, *cells)
        bands = len(table.across.bands) if table.across else 0
        return ranged_rows_tree([quoted(row.label or row.key) for row in table.rows], cells, bands)

    def _cells(self, row: Row, columns: list[Column]) -> Iterator[tuple[str, Tree]]:
        for each in columns:
            yield each.name, self._cell(row, each)
        if row.formerly and "formerly" not in self.table.places:
            yield "formerly", (LIST, *map(quoted, row.formerly))

    def _cell(self, row: Row, column: Column) -> Tree:
        prose = row.prose.get(column.name)
        if prose and column.name in row.rolled:
            prose = _with_rolls(prose, row.rolled[column.name])
        return self.prose.value(row.cells[self.table.places[column.name]], column.type, prose)

    def _overridden(self, row: Row) -> list[tuple[str, Tree]]:
        """Return the cells that differ from what their column would give."""
        cells, columns = self.table.cells(row), declared_columns(self.table)
        differing = (c for c in columns if not is_same(self._given(row, c), cells[c.name]))
        return [(each.name, self._cell(row, each)) for each in differing]

    def _first_key(self, row: Row) -> Tree:
        """Return the key that the row had before any override renamed it."""
        first = self._given(row, self.table.columns[0])
        return quoted(row.key if self.table.by_range else key_text(first))

    def _given(self, row: Row, column: Column) -> Value:
        """Return what a cell would be without `overrides`."""
        table, cells = self.table, self.table.cells(row)
        if not column.formula:
            return self._usuals[column.name] if table.derived_from else cells[column.name]
        known = cells | dict(zip(table.derived_from, table.sources_of(row), strict=True))
        read = {name: known[name] for name in tree.free_locals(column.formula)}
        with suppress(*FAILURES):
            return from_runtime(self.calculator.value(column.formula, self.calculator.env(read)))
        return ()

    @cached_property
    def _usuals(self) -> dict[str, Value]:
        return {each.name: self._usual(each) for each in written_columns(self.table)}

    def _where(self) -> Tree | None:
        """Return a condition that leaves out what the lost one did, and note that it is lost."""
        table = self.table
        sources = {name: self.book.table(id) for name, id in table.derived_from.items()}

        def named(rows: Iterable[Row]) -> str:
            return "|".join(text(as_printed(row.cells[0])) for row in rows)

        made = {
            named(self.book.table(each.table).by_key[each.key] for each in table.sources_of(row))
            for row in table.rows
        }
        every = map(named, product(*(each.rows for each in sources.values())))
        if not (left_out := [each for each in every if each not in made]):
            return None
        self.prose.kept[where_name(table.id)] = Embed(tuple(table.derived_from.values()))
        names = ' + "|" + '.join(f"text({n}.{t.columns[0].name})" for n, t in sources.items())
        return quoted(f"{names} not in {json.dumps(left_out, ensure_ascii=False)}")

    def _folder(self) -> dict[str, Tree | None]:
        paths = {row.page for row in self.table.rows if row.page}
        folders = [posixpath.dirname(each) for each in paths] or [self.table.id]
        start = f"{posixpath.commonpath(folders)}/".lstrip("/")
        others = (
            each for each in self.book.page_at if each.startswith(start) and each not in paths
        )
        # Leaving out a page that leads a folder would leave out that folder's entries too.
        alone = [e for e in others if e and not any(each.startswith(f"{e}/") for each in paths)]
        without = (quoted(path.removeprefix(start)) for path in alone)
        return {"source": f"/{start}", "without": (LIST, *without)}


def _with_rolls(prose: Prose, rolled: tree.Expr) -> Prose:
    """Return a cell's prose with a formula in place of each mark that stands for a roll."""
    terms, parts = _terms(rolled), list[str | Mark]()
    words = ""  # since the last roll
    for part in prose.parts:
        if isinstance(part, Address):  # which the roll's words have as it was typed
            parts.append(part)
            words = ""
            continue
        before = "".join(map(str, takewhile(lambda each: isinstance(each, str), terms)))
        shown = plain(Prose(("|", part, "|")))[1:-1]
        roll = next((each for each in terms if not isinstance(each, str)), None)
        if isinstance(part, str) or roll is None or (shown and words + shown in before):
            parts.append(part)
            words += shown
            continue
        parts.append(f"{{{{ {_formula_of(part, roll)} }}}}")
        terms, words = terms[terms.index(roll) + 1 :], ""
    return Prose(tuple(parts))


def _terms(joined: tree.Expr) -> list[str | tree.Expr]:
    match joined:
        case tree.Binary(_, "+", left, tree.Literal(_, str(words))):
            return [*_terms(left), words]
        case tree.Binary(_, "+", left, right):
            return [*_terms(left), right]
        case tree.Literal(_, str(words)):
            return [words]
    return [joined]


def _formula_of(mark: Mark, roll: tree.Expr) -> str:
    if isinstance(roll, tree.Function) and roll.name == "text":
        return formula_text(roll.arguments[0])
    match mark, roll:
        case InlineValue(format=format), tree.Index(
            _, tree.Comprehension(_, (tree.Loop(_, _, tree.List(_, (amount,))),))
        ) if format.denominations:
            return formula_text(amount)  # the rest only spells it in coins
    is_call = isinstance(roll.owner if isinstance(roll, tree.Field) else roll, tree.Call)
    # The mark prints the formula, to which `roll` may add a unit.
    return str(mark.value) if isinstance(mark, InlineValue) and not is_call else formula_text(roll)
