"""A rulebook, resolved and frozen: no printer ever meets a name that leads nowhere.

A release stores these classes by name and field, except for fields that do not count for equality.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal, TypeAlias, TypeVar

from .diagnostics import Span
from .formula import tree
from .formula.tree import Expr
from .formula.types import BOOL, INT, TEXT, ListType, RowType, Type, required
from .runtime import Dice
from .runtime.ranges import read_key

T = TypeVar("T")

WHICH_DICE = "roll"  # the input that picks one of a table's several rolls
DRAWN = "drawn"  # the column that lists the rows behind a "roll twice"
GLOSSARY = "glossary"  # the generated page of a book's terms


@dataclass(frozen=True)
class RowRef:
    table: str
    key: str


Value: TypeAlias = "bool | int | Fraction | str | Dice | RowRef | tuple[Value, ...] | None"


@dataclass(frozen=True)
class Look:
    """How a value is printed."""

    unit: str = ""
    plural: str = ""
    style: Literal["plain", "signed", "percent", "rounded"] = "plain"


@dataclass(frozen=True)
class Target:
    """A page or a file, by its address inside an edition. The index page's is empty."""

    path: str
    anchor: str = ""
    book: str = ""
    is_file: bool = False


@dataclass(frozen=True)
class Mark:
    """Whatever stands in prose and is not plain Markdown."""


@dataclass(frozen=True)
class Prose:
    parts: tuple[str | Mark, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.parts)


@dataclass(frozen=True)
class Link(Mark):
    target: Target
    label: Prose


@dataclass(frozen=True)
class Address(Mark):
    """The destination of an ordinary Markdown link or image."""

    target: Target


@dataclass(frozen=True)
class Shown(Mark):
    value: Value
    look: Look = Look()
    uses: tuple[str, ...] = ()  # the definitions that its formula names


@dataclass(frozen=True)
class Anchor(Mark):
    """Stands at the start of a heading's text."""

    name: str


@dataclass(frozen=True)
class Embed(Mark):
    """Definitions shown in place. With `rows`, a table is cut down to those keys."""

    ids: tuple[str, ...]
    rows: tuple[str, ...] | None = None
    picked: bool = False  # by a `where`
    appended: bool = False  # to the end of the page of the file that defines them
    span: Span | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Contents(Mark):
    """The book's table of contents."""


@dataclass(frozen=True)
class Slot:
    """A named, typed value: a column, an input or a fact."""

    name: str
    title: str
    type: Type
    look: Look = Look()


@dataclass(frozen=True)
class Input(Slot):
    required: bool = True
    default: Value = None


@dataclass(frozen=True)
class Column(Slot):
    formula: Expr | None = None
    footnote: Prose = Prose()
    hidden: bool = False
    means: tuple[Fraction | None, ...] = ()  # of each row's dice, where the page shows them


@dataclass(frozen=True)
class Fact(Slot):
    value: Value = None


@dataclass(frozen=True, kw_only=True)
class Definition:
    id: str
    title: str
    text: Prose = Prose()
    formerly: tuple[str, ...] = ()  # its earlier ids


@dataclass(frozen=True, kw_only=True)
class Term(Definition):
    pass


@dataclass(frozen=True, kw_only=True)
class Constant(Definition):
    type: Type
    value: Value
    look: Look = Look()
    formula: Expr | None = None  # that the value was worked out from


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

    def covers(self, number: int, second: int = 0) -> bool:
        return any(number in rolls and second in band for rolls, band in read_key(self.key))


@dataclass(frozen=True)
class Across:
    """A table's second axis. The table has a row for each range and each band."""

    title: str
    formula: Expr
    bands: tuple[str, ...]


@dataclass(frozen=True)
class RowChances:
    """Each row's chance with the inputs `given`. With `most`, its least and most over others."""

    given: Mapping[str, Value]
    rows: tuple[Fraction, ...]
    most: tuple[Fraction, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Table(Definition):
    columns: tuple[Column, ...]
    rows: tuple[Row, ...]
    by_range: bool = False
    roll: Expr | None = None
    inputs: tuple[Input, ...] = ()
    footnotes: tuple[Prose, ...] = ()
    rolls: Mapping[str, Expr] = field(
        default_factory=dict
    )  # by name, if `roll` picks among several
    across: Across | None = None
    chances: tuple[RowChances, ...] = ()
    derived_from: Mapping[str, str] = field(default_factory=dict)  # tables, by the column for each

    @cached_property
    def by_key(self) -> dict[str, Row]:
        return {row.key: row for row in self.rows}

    def row_for(self, key: str) -> Row:
        """A roll table's row may also be named by its first cell, or by a number in its range."""
        row = self.by_key.get(key) or next((r for r in self.rows if r.cells[0] == key), None)
        return row or next(r for r in self.rows if r.covers(int(key)))

    def draw(self) -> Expr:
        """The formula that rolls a row, as it is printed."""
        assert self.roll
        key = self.roll
        if self.across or any(" / " in row.key for row in self.rows):
            lanes = {name: tree.Literal(INT, at) for at, name in enumerate(self.rolls)}
            key = tree.List(
                ListType(INT), (key, self.across.formula if self.across else by_dice(lanes))
            )
        return tree.Lookup(RowType(self.id), self.id, key)

    @property
    def joined_columns(self) -> list[str]:
        """The cells in which a row that rolls again gathers the text of the rows that came up."""
        return [column.name for column in self.columns if required(column.type) == TEXT]

    def formulas(self) -> Iterator[Expr]:
        """What is worked out when the table is rolled."""
        yield self.draw()
        yield from (cell for row in self.rows for cell in row.rolled.values())

    def cells(self, row: Row) -> dict[str, Value]:
        return {column.name: cell for column, cell in zip(self.columns, row.cells, strict=True)}

    def sources_of(self, row: Row) -> tuple[RowRef, ...]:
        """The rows that a derived row is made from."""
        cells = self.cells(row)
        named = ((table, cells[column]) for column, table in self.derived_from.items())
        return tuple(RowRef(table, str(getattr(cell, "key", cell))) for table, cell in named)


@dataclass(frozen=True)
class Outcome:
    name: str
    title: str
    when: Expr | None = None
    text: Prose = Prose()
    gives: Mapping[str, Expr] = field(default_factory=dict)


@dataclass(frozen=True)
class Step:
    """A name under `let`, or a field under `gives` with its default."""

    name: str
    type: Type
    formula: Expr


@dataclass(frozen=True)
class Expectation:
    """The value of one field of the result, or of the whole result if `path` is empty."""

    path: tuple[str, ...]
    value: Value
    span: Span | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Chance:
    value: Value
    chance: Fraction
    span: Span | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Example:
    given: Mapping[str, Value] = field(default_factory=dict)
    rolls: tuple[int, ...] = ()
    dice: tuple[str, ...] = ()  # the die that shows each roll
    expect: tuple[Expectation, ...] = ()
    odds: tuple[Chance, ...] = ()
    text: Prose = Prose()
    span: Span | None = field(default=None, compare=False)
    rolls_span: Span | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Promise:
    """A condition under `always`. It reads the rule's inputs and steps, and `result`."""

    condition: Expr
    span: Span | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Chart:
    """For each value of one input, the chance of each series; with no series, the mean."""

    title: str
    over: str
    given: Mapping[str, Value]
    values: tuple[Value, ...]
    series: tuple[Value, ...]
    bars: tuple[tuple[Fraction, ...], ...]


@dataclass(frozen=True, kw_only=True)
class Rule(Definition):
    """It has `result`, or else `gives` and `outcomes`, which make a record."""

    type: Type
    inputs: tuple[Input, ...] = ()
    facts: tuple[Fact, ...] = ()
    lets: tuple[Step, ...] = ()
    result: Expr | None = None
    gives: tuple[Step, ...] = ()
    outcomes: tuple[Outcome, ...] = ()
    max_depth: int | None = None
    examples: tuple[Example, ...] = ()
    promises: tuple[Promise, ...] = ()
    charts: tuple[Chart, ...] = ()

    def formulas(self) -> Iterator[Expr]:
        yield from (step.formula for step in self.lets + self.gives)
        for outcome in self.outcomes:
            yield from filter(None, [outcome.when, *outcome.gives.values()])
        if self.result:
            yield self.result

    def call(self, given: Mapping[str, Value]) -> Expr:
        declared = {each.name: each.type for each in self.inputs}
        arguments = (as_formula(value, declared[name]) for name, value in given.items())
        return tree.Call(self.type, self.id, tuple(given), tuple(arguments))

    def local_types(self) -> dict[str, Type]:
        """The names that the rule brings in: its facts, inputs and `let`."""
        slots = {each.name: each.type for each in (*self.facts, *self.inputs)}
        return slots | {step.name: step.type for step in self.lets}

    def steps(self) -> tuple[Step, ...]:
        """What is worked out before the result: the facts that formulas use, then `let`."""
        used = {name for formula in self.formulas() for name in tree.free_locals(formula)}
        facts = (fact for fact in self.facts if fact.name in used)
        return (*(Step(f.name, f.type, as_formula(f.value, f.type)) for f in facts), *self.lets)

    def fields(self, outcome: Outcome | None) -> list[Step]:
        """The formula of each field when `outcome` applies."""
        own = outcome.gives if outcome else {}
        return [Step(s.name, s.type, own.get(s.name, s.formula)) for s in self.gives]


@dataclass(frozen=True)
class Page:
    path: str
    title: str
    prose: Prose
    anchors: Mapping[str, str] = field(default_factory=dict)  # of the definitions on it, by id
    formerly: tuple[str, ...] = ()  # its earlier addresses
    is_signpost: bool = False  # it only points to where its definitions are shown


@dataclass(frozen=True)
class NavEntry:
    title: str
    page: str | None = None
    children: tuple[NavEntry, ...] = ()


@dataclass(frozen=True)
class Fonts:
    """The families of the printed book. Each character takes the first that has it."""

    text: tuple[str, ...] = ()
    headings: tuple[str, ...] = ()
    fallback: tuple[str, ...] = ()

    @property
    def families(self) -> list[str]:
        return list(dict.fromkeys((*self.text, *self.headings, *self.fallback)))


@dataclass(frozen=True)
class Appearance:
    """Colours as `#rrggbb`, and images by address. What is empty is left to the theme."""

    primary: str = ""
    accent: str = ""
    logo: str = ""
    cover: str = ""
    fonts: Fonts = Fonts()


@dataclass(frozen=True)
class Book:
    id: str = field(compare=False)  # its folder's name, so that a book can be renamed
    title: str
    description: str = ""
    language: str = "en"
    labels: Mapping[str, str] = field(default_factory=dict)  # in place of the generated words
    appearance: Appearance = Appearance()
    license: Prose = Prose()
    credit: Prose = Prose()
    definitions: Mapping[str, Definition] = field(default_factory=dict)
    homes: Mapping[str, Target] = field(default_factory=dict)
    pages: tuple[Page, ...] = ()
    nav: tuple[NavEntry, ...] = ()
    files: Mapping[str, str] = field(default_factory=dict)  # SHA-256 by address

    @property
    def rules(self) -> list[Rule]:
        return [each for each in self.definitions.values() if isinstance(each, Rule)]

    @property
    def tables(self) -> list[Table]:
        return [each for each in self.definitions.values() if isinstance(each, Table)]

    @property
    def former_ids(self) -> dict[str, str]:
        """The id of each constant, table and rule, by each id that it once had."""
        compiled = (each for each in self.definitions.values() if not isinstance(each, Term))
        return {old: each.id for each in compiled for old in each.formerly}

    @cached_property
    def page_at(self) -> dict[str, Page]:
        return {page.path: page for page in self.pages}

    def has(self, target: Target) -> bool:
        """Whether the target's page is here, with the heading or table that it names."""
        if (page := self.page_at.get(target.path)) is None:
            return False
        headings = (part.name for part in page.prose.parts if isinstance(part, Anchor))
        typed = "".join(part for part in page.prose.parts if isinstance(part, str))
        anchor = target.anchor.partition("--")[0]
        return anchor in {"", *headings, *page.anchors.values()} or f'"{anchor}"' in typed

    def rule(self, id: str) -> Rule:
        rule = self.definitions[id]
        assert isinstance(rule, Rule)
        return rule

    def table(self, id: str) -> Table:
        table = self.definitions[id]
        assert isinstance(table, Table)
        return table


def listed_pages(entries: tuple[NavEntry, ...]) -> Iterator[tuple[str, str]]:
    """Each page's address and title, in reading order."""
    for entry in entries:
        if entry.page is not None:
            yield entry.page, entry.title
        yield from listed_pages(entry.children)


def as_formula(value: Value, type: Type) -> Expr:
    """A formula that gives `value`."""
    if isinstance(value, RowRef):
        key = tree.Literal(type, value.key)
        return tree.Lookup(RowType(value.table), value.table, key)
    if isinstance(value, tuple):
        items = required(type)
        assert isinstance(items, ListType)
        return tree.List(items, tuple(as_formula(item, items.item) for item in value))
    return tree.Literal(type, value)


def by_dice(choices: Mapping[str, Expr]) -> Expr:
    """The formula that picks among `choices` by the name of a table's dice."""
    *earlier, (_, formula) = choices.items()
    for name, choice in reversed(earlier):
        asked = tree.Local(TEXT, WHICH_DICE), tree.Literal(TEXT, name)
        formula = tree.Conditional(INT, tree.Compare(BOOL, ("==",), asked), choice, formula)
    return formula


def with_prose(whole: T, change: Callable[[Prose], Prose]) -> T:
    """A copy of any part of a book, with `change` applied to all the prose in it."""

    def changed(value: Any) -> Any:
        if isinstance(value, Prose):
            return change(value) if value else value
        if isinstance(value, tuple):
            return tuple(map(changed, value))
        if isinstance(value, dict):
            return {key: changed(item) for key, item in value.items()}
        if isinstance(value, Row):  # by far the most common, and mostly without prose
            return replace(value, prose=changed(value.prose)) if value.prose else value
        if isinstance(value, Book | Definition | Page | Column | Outcome | Example):
            return replace(
                value, **{f.name: changed(getattr(value, f.name)) for f in fields(value)}
            )
        return value

    result: T = changed(whole)
    return result
