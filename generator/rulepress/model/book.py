"""A whole book: its definitions, pages and navigation."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, TypeAlias, TypeVar, assert_never

from ..language.denominations import Denominations
from ..util.hashing import key_of
from .definitions import Constant, Input, Term, title_of
from .lexicon import Lexicon
from .patterns import Pattern
from .prose import Anchor, Prose, Target
from .records import Record
from .rules import Chance, Chart, ChartQuestion, Example, Expectation, Fact, Outcome, Rule
from .tables import Column, Row, RowChances, Table
from .values import RecordValue

Definition: TypeAlias = Constant | Table | Rule | Record | Term
T = TypeVar("T")
K = TypeVar("K", Prose, RecordValue)
GLOSSARY = "glossary"  # the generated page of a book's terms


@dataclass(frozen=True)
class Page:
    path: str
    title: str
    prose: Prose
    anchors: Mapping[str, str] = field(default_factory=dict)  # of the definitions on it, by id
    formerly: tuple[str, ...] = ()  # its earlier addresses
    is_signpost: bool = False  # it only points to where its definitions are shown
    redirect_from: tuple[str, ...] = ()  # its addresses on an earlier site, from the site's root

    @cached_property
    def digest(self) -> str:
        return key_of(self)

    @cached_property
    def named_anchors(self) -> set[str]:
        """Return the anchors of its top, its headings and its definitions."""
        headings = (part.name for part in self.prose.walk() if isinstance(part, Anchor))
        return {"", *headings, *self.anchors.values()}


@dataclass(frozen=True)
class NavEntry:
    title: str
    page: str | None = None
    children: tuple[NavEntry, ...] = ()
    url: str = ""  # of a link to another site, which has no page and no children


@dataclass(frozen=True)
class MarkdownExtension:
    """An extension of Python-Markdown, as mkdocs.yml lists it."""

    name: str
    settings_json: str = "{}"

    @property
    def settings(self) -> dict[str, Any]:
        return dict(json.loads(self.settings_json))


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
    extensions: tuple[MarkdownExtension, ...] | None = None  # None if its prose is CommonMark
    patterns: Mapping[str, Pattern] = field(default_factory=dict)
    units: tuple[Denominations, ...] = ()
    lexicon: Lexicon = Lexicon()
    uses: Mapping[str, str] = field(default_factory=dict)  # the edition of each book, by its id

    @property
    def rules(self) -> list[Rule]:
        return [each for each in self.definitions.values() if isinstance(each, Rule)]

    @property
    def tables(self) -> list[Table]:
        return [each for each in self.definitions.values() if isinstance(each, Table)]

    @property
    def records(self) -> list[Record]:
        return [each for each in self.definitions.values() if isinstance(each, Record)]

    @property
    def former_ids(self) -> dict[str, str]:
        """Return the id of each definition but the terms, by each id that it once had."""
        compiled = (each for each in self.definitions.values() if not isinstance(each, Term))
        return {old: each.id for each in compiled for old in each.formerly}

    @cached_property
    def digest(self) -> str:
        """Return a digest that differs between any two books that do."""
        parts = [each.digest for each in (*self.pages, *self.definitions.values())]
        return key_of(parts, replace(self, pages=(), definitions={}))

    @cached_property
    def page_at(self) -> dict[str, Page]:
        return {page.path: page for page in self.pages}

    @cached_property
    def entry_at(self) -> dict[str, tuple[Table, Row]]:
        """Return each entry's table and row, by the address of its page."""
        tables = (table for table in self.tables if table.has_entries)
        return {row.page: (table, row) for table in tables for row in table.rows if row.page}

    def has(self, target: Target) -> bool:
        """Return whether the target's page is here, with the heading or table that it names."""
        if (page := self.page_at.get(target.path)) is None:
            return False
        anchor = target.anchor.partition("--")[0]
        typed = (part for part in page.prose.walk() if isinstance(part, str))
        return anchor in page.named_anchors or f'"{anchor}"' in "".join(typed)

    def rule(self, id: str) -> Rule:
        rule = self.definitions[id]
        assert isinstance(rule, Rule)
        return rule

    def table(self, id: str) -> Table:
        table = self.definitions[id]
        assert isinstance(table, Table)
        return table

    def fields_of(self, id: str) -> tuple[Column, ...]:
        """Return the fields of a record, or of the result of a rule."""
        return fields_of(self.definitions[id])


def kind_of(definition: Definition) -> str:
    """Return what messages and errata call a definition of its kind."""
    match definition:
        case Constant():
            return "constant"
        case Table():
            return "table"
        case Rule():
            return "rule"
        case Record():
            return "record"
        case Term():
            return "term"
    assert_never(definition)


def renamable_parts(definition: Definition) -> list[tuple[str, Sequence[Column | Input | Outcome]]]:
    """Return the parts that may have former names, with what each sort of them is called."""
    match definition:
        case Table():
            return [("column", definition.columns), ("input", definition.inputs)]
        case Record():
            return [("field", definition.fields)]
        case Rule():
            return [("input", definition.inputs), ("outcome", definition.outcomes)]
        case Constant() | Term():
            return []
    assert_never(definition)


def fields_of(definition: Definition) -> tuple[Column, ...]:
    """Return the fields of a record, or of the result of a rule."""
    if isinstance(definition, Record):
        return definition.fields
    assert isinstance(definition, Rule)
    return tuple(Column(name, title_of(name), t) for name, t in definition.result_types().items())


_MAY_HOLD_PROSE = (Book | Definition | Page | Column | Outcome | Example | RecordValue) | (
    Input | Fact | Expectation | Chance | Chart | ChartQuestion | RowChances
)


def name_in_formulas(book_id: str) -> str:
    """Return what a supplement's formulas call a book that it uses."""
    return re.sub(r"\W", "_", book_id)


def listed_pages(entries: tuple[NavEntry, ...]) -> Iterator[tuple[str, str]]:
    """Yield each page's address and title, in reading order."""
    for entry in entries:
        if entry.page is not None:
            yield entry.page, entry.title
        yield from listed_pages(entry.children)


def without_outside_links(entries: tuple[NavEntry, ...]) -> tuple[NavEntry, ...]:
    """Return the entries without links to other sites, and without groups of nothing else."""
    kept = (replace(e, children=without_outside_links(e.children)) for e in entries if not e.url)
    return tuple(entry for entry in kept if entry.page is not None or entry.children)


def parts_of(root: object) -> list[object]:
    """Return every text and every object within any part of a book."""
    found, waiting = list[object](), [root]
    for value in waiting:
        if isinstance(value, tuple):
            waiting += value
        elif isinstance(value, dict):
            waiting += value.values()
        elif isinstance(value, str):
            found.append(value)
        elif names := getattr(value, "__dataclass_fields__", None):
            found.append(value)
            waiting += [getattr(value, name) for name in names if name != "span"]
    return found


def with_prose(root: T, change: Callable[[Prose], Prose]) -> T:
    """Return a copy of any part of a book, with `change` applied to all the prose in it."""
    return _with_changed(root, Prose, change)


def with_records(root: T, change: Callable[[RecordValue], RecordValue]) -> T:
    """Return a copy of any part of a book, with `change` applied to each record, however deep."""

    def changed(value: RecordValue) -> RecordValue:
        value = change(value)
        return replace(value, fields=with_records(value.fields, change))

    return _with_changed(root, RecordValue, changed)


def _with_changed(root: T, kind: type[K], change: Callable[[K], K]) -> T:
    def changed(value: Any) -> Any:
        if isinstance(value, kind):
            return change(value) if value else value
        if isinstance(value, tuple):
            return tuple(map(changed, value))
        if isinstance(value, dict):
            return {key: changed(item) for key, item in value.items()}
        if isinstance(value, Row):  # by far the most common, and mostly without prose
            cells = value.cells
            if any(isinstance(cell, tuple | RecordValue) for cell in cells):
                cells = changed(cells)
            elif not value.prose and not value.card:
                return value
            return replace(value, cells=cells, prose=changed(value.prose), card=changed(value.card))
        if isinstance(value, _MAY_HOLD_PROSE):
            parts = {each.name: changed(getattr(value, each.name)) for each in fields(value)}
            return replace(value, **parts)
        return value

    result: T = changed(root)
    return result
