"""Tables, their rows and how they are rolled."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Literal

from ..diagnostics import Span
from ..language import tree
from ..language.tree import Expr
from ..language.types import BOOL, INT, TEXT, UNKNOWN, ListType, RowType
from ..runtime.ranges import read_key
from .definitions import BaseDefinition, Input, Slot
from .prose import Prose
from .rules import Promise
from .values import RowRef, Value, as_printed

WHICH_DICE = "roll"  # the input that picks one of a table's several rolls
DRAWN = "drawn"  # the column that lists the rows behind a "roll twice"
MAX_CARDS = 10_000  # in a deck


@dataclass(frozen=True)
class Column(Slot):
    formula: Expr | None = None
    footnote: Prose = Prose()
    hidden: bool = False
    means: tuple[Fraction | None, ...] = ()  # of each row's dice, where the page shows them
    roll: Expr | None = None  # what a tap on a cell rolls, over the cells of its row
    group: str = ""  # a heading that it shares with its neighbours
    formerly: tuple[str, ...] = ()  # its earlier names

    def with_group(self, title: str) -> str:
        """Return its title for a place where no heading stands above it."""
        return f"{self.group}: {title}" if self.group else title


@dataclass(frozen=True)
class Again:
    """A row that says to roll the table again. `repeats` is keep, reroll or ignore."""

    times: int
    repeats: str


@dataclass(frozen=True)
class Row:
    key: str  # its first cell as text, or its ranges in their standard spelling
    cells: tuple[Value, ...]
    label: str = ""  # its ranges as they were typed
    prose: Mapping[str, Prose] = field(default_factory=dict)  # text cells that hold marks
    rolled: Mapping[str, Expr] = field(default_factory=dict)  # text cells that roll dice
    page: str | None = None
    again: Again | None = None
    formerly: tuple[str, ...] = ()  # what its first cell was
    card: Prose = Prose()  # the book's own card for it, if the table has one
    span: Span | None = field(default=None, compare=False, repr=False)

    def covers(self, number: int, second: int = 0) -> bool:
        return any(number in rolls and second in band for rolls, band in read_key(self.key))


@dataclass(frozen=True)
class Across:
    """A table's second axis. The table has a row for each range and each band."""

    title: str
    formula: Expr
    bands: tuple[str, ...]
    by_words: bool = False  # the bands are the words of a choice, and not ranges


@dataclass(frozen=True)
class RowChances:
    """Each row's chance with the inputs `given`.

    If other inputs are left open, `rows` holds each row's lowest chance and `most` its highest.
    """

    given: Mapping[str, Value]
    rows: tuple[Fraction, ...]
    most: tuple[Fraction, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Table(BaseDefinition):
    columns: tuple[Column, ...]
    rows: tuple[Row, ...]
    by_range: bool = False
    roll: Expr | None = None  # the number that picks a row; it chooses among any `rolls`
    inputs: tuple[Input, ...] = ()
    footnotes: tuple[Prose, ...] = ()
    rolls: Mapping[str, Expr] = field(default_factory=dict)  # by name; empty unless it has several
    across: Across | None = None
    chances: tuple[RowChances, ...] = ()
    derived_from: Mapping[str, str] = field(default_factory=dict)  # tables, by the column for each
    filters: tuple[str, ...] = ()  # the columns by which a reader can narrow it down
    layout: Literal["grid", "cards"] = "grid"
    has_entries: bool = False  # each row is written as a page, which is that row's home
    body: str = ""  # the column that holds each entry's prose
    promises: tuple[Promise, ...] = ()  # that each row keeps
    autolink: bool = False
    each_column: bool = False  # the page's button rolls once for each column
    deck: bool = False  # its rows are cards, which are dealt without replacement

    @cached_property
    def by_key(self) -> dict[str, Row]:
        return {row.key: row for row in self.rows}

    @cached_property
    def row_places(self) -> dict[str, int]:
        """Return each row's place among the rows, by its key."""
        return {row.key: at for at, row in enumerate(self.rows)}

    @cached_property
    def places(self) -> dict[str, int]:
        """Return each column's place among a row's cells, by its name."""
        return {column.name: at for at, column in enumerate(self.columns)}

    @cached_property
    def copies(self) -> tuple[int, ...]:
        """Return how many of each row a deck holds. Weights have become ranges that wide."""
        return tuple(_width(row.label) if self.by_range else 1 for row in self.rows)

    @property
    def shown_columns(self) -> list[Column]:
        return [column for column in self.columns if not column.hidden]

    @property
    def is_random(self) -> bool:
        """Return whether a reader can roll for a row, or draw one."""
        return bool(self.roll) or self.deck

    def row_for(self, key: str) -> Row:
        """Return the row with this key or first cell, or whose range holds this number."""
        row = self.by_key.get(key) or next((r for r in self.rows if r.cells[0] == key), None)
        return row or next(r for r in self.rows if r.covers(int(key)))

    def lookup(self) -> Expr:
        """Return the formula that rolls for a row: by its roll, and its other axis or its dice."""
        assert self.roll
        key = self.roll
        if self.across:
            item = UNKNOWN if self.across.by_words else INT
            key = tree.List(ListType(item), (key, self.across.formula))
        elif any(" / " in row.key for row in self.rows):
            which = by_dice({name: tree.Literal(INT, at) for at, name in enumerate(self.rolls)})
            key = tree.List(ListType(INT), (key, which))
        return tree.Lookup(RowType(self.id), self.id, key)

    def formulas(self) -> Iterator[Expr]:
        """Yield what is worked out when the table is rolled."""
        yield self.lookup()
        yield from (cell for row in self.rows for cell in row.rolled.values())

    def cells(self, row: Row) -> dict[str, Value]:
        return {column.name: cell for column, cell in zip(self.columns, row.cells, strict=True)}

    def name_of(self, row: Row) -> Value:
        """Return the row's first cell that is not hidden, by which a reader knows it."""
        shown = (cell for c, cell in zip(self.columns, row.cells, strict=True) if not c.hidden)
        return next(shown, "")

    def sources_of(self, row: Row) -> tuple[RowRef, ...]:
        """Return the rows that a derived row is made from."""
        cells = self.cells(row)
        named = ((table, cells[column]) for column, table in self.derived_from.items())
        return tuple(RowRef(table, str(getattr(cell, "key", cell))) for table, cell in named)


def first_column(value: Value, table: Callable[[str], Table]) -> Value:
    """Return the value as prose shows it, with each row as its first cell."""
    value = as_printed(value)
    if isinstance(value, tuple):
        return tuple(first_column(each, table) for each in value)
    if isinstance(value, RowRef) and (its := table(value.table)).by_range:
        return first_column(its.by_key[value.key].cells[0], table)
    return value.key if isinstance(value, RowRef) else value


def _width(ranges: str) -> int:
    ends = ((rolls.low, rolls.high) for rolls, _ in read_key(ranges))
    return sum(high - low + 1 for low, high in ends if low is not None and high is not None)


def by_dice(choices: Mapping[str, Expr]) -> Expr:
    """Return the formula that picks among `choices` by the name of a table's dice."""
    *earlier, (_, formula) = choices.items()
    for name, choice in reversed(earlier):
        asked = tree.Local(TEXT, WHICH_DICE), tree.Literal(TEXT, name)
        formula = tree.Conditional(INT, tree.Compare(BOOL, ("==",), asked), choice, formula)
    return formula
