"""Changes as values, which the terminal, Markdown, JSON and the site each print their own way."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Literal

from ..frontend.source.markdown import plain_text
from ..model import Definition, InlineValue, Row, Table, Value, ValueFormat, kind_of
from ..model.display import show

PERCENT, ROUNDED = ValueFormat(style="percent"), ValueFormat(style="rounded")

_LONGEST_RESULT = 30


class ChangeKind(StrEnum):
    ADDED = "added"
    REMOVED = "removed"
    CHANGED = "changed"
    RENAMED = "renamed"

    @classmethod
    def of(cls, old: object, new: object) -> ChangeKind:
        """Return the kind of a difference, in which None is the side that lacks the thing."""
        return cls.ADDED if old is None else cls.REMOVED if new is None else cls.CHANGED


@dataclass(frozen=True)
class Subject:
    """What a change is about, by its name in the newer book if it is still there."""

    sort: str  # book, page, file, constant, table, rule, record or term
    id: str  # a page's or a file's is its address
    title: str = field(compare=False)
    row: str | None = None
    row_title: str = field(default="", compare=False)
    is_gone: bool = False  # a removed row's range may be another's now

    @classmethod
    def of(cls, definition: Definition) -> Subject:
        return cls(kind_of(definition), definition.id, definition.title)

    def at_row(self, table: Table, row: Row) -> Subject:
        """Return a row's subject. In a roll table, it goes by its range and any short result."""
        title = plain_text(row_name(table, row)) or row.key
        if table.by_range:
            numbers = row.key.replace('"', "") if table.across else row.label or row.key
            title = f"{numbers} ({title})" if len(title) <= _LONGEST_RESULT else numbers
        return replace(self, row=row.key, row_title=title)

    def __str__(self) -> str:
        return f"{self.title}: {self.row_title}" if self.row_title else self.title


def row_name(table: Table, row: Row) -> str:
    return show(table.name_of(row)) if table.by_range or table.columns[0].hidden else row.key


@dataclass(frozen=True)
class RecordStep:
    """A field of the `record` with this id, or with no record, an item of a list."""

    name: str
    title: str = field(compare=False)
    record: str = ""
    facet: str = ""  # such as a text's links
    is_hidden: bool = False


@dataclass(frozen=True)
class FieldName:
    """Where in its subject a change lies, such as in the default of the input `level`."""

    facet: str = ""  # such as `default`; empty for the part's main value
    part: str = ""  # such as `input`; empty for a facet of the subject itself
    name: str = ""  # such as `level`
    title: str = field(default="", compare=False)
    within: tuple[RecordStep, ...] = ()  # the way on, into the records that it holds

    @property
    def path(self) -> str:
        part = "" if self.part == "cell" else self.part
        return ".".join(filter(None, [part, self.name, self.facet]))

    @property
    def full_path(self) -> str:
        """Return the path with the way into its records, such as `attacks.Bite.damage`."""
        steps = (name for step in self.within for name in (step.name, step.facet))
        return ".".join(filter(None, [self.path, *steps]))


ODDS, TEXT, TITLE = FieldName("odds"), FieldName("text"), FieldName("title")
TextStyle = Literal["value", "formula", "prose"]


@dataclass(frozen=True)
class Content:
    """What a field holds in one book. Two are equal if their `meaning` is."""

    text: str = field(compare=False)
    meaning: object
    style: TextStyle = field(default="value", compare=False)
    value: Value = field(default=None, compare=False)
    format: ValueFormat | None = field(default=None, compare=False)  # if `text` is that value
    inserts: tuple[InlineValue, ...] = field(default=(), compare=False)  # each `{{ }}`
    frame: str = field(default="", compare=False)  # the words around those
    is_translated: bool = field(default=False, compare=False)  # if it is prose, and all of it is

    @classmethod
    def of(cls, text: str, style: TextStyle = "value") -> Content:
        return cls(text, text, style, text)


def text_of(content: Content | None) -> str:
    return content.text if content else ""


@dataclass(frozen=True)
class OddsChange:
    """How the odds of one thing moved, with the inputs `given`."""

    measure: Literal["mean", "chance", "range", "result"]
    old: Value
    new: Value
    of: str = ""
    given: str = ""
    format: ValueFormat = field(default=ValueFormat(), compare=False)  # of the rule's values


@dataclass(frozen=True)
class Change:
    """One difference. With no `field`, the subject came, went, was renamed or uses `cause`."""

    kind: ChangeKind
    subject: Subject
    field: FieldName | None = None
    old: Content | None = None
    new: Content | None = None
    odds: tuple[OddsChange, ...] = ()
    cause: Subject | None = None


@dataclass(frozen=True)
class Erratum:
    """One item of the errata: a subject's changes, and those that follow from them."""

    subject: Subject
    changes: tuple[Change, ...]
    effects: tuple[Erratum, ...] = ()


def errata_of(changes: Iterable[Change]) -> tuple[Erratum, ...]:
    """Return the changes by subject, each under the subject that caused it."""
    by_cause: dict[Subject | None, dict[Subject, list[Change]]] = {}
    for change in changes:
        by_cause.setdefault(change.cause, {}).setdefault(change.subject, []).append(change)

    def effects(cause: Subject) -> tuple[Erratum, ...]:
        return tuple(Erratum(each, tuple(own)) for each, own in by_cause.get(cause, {}).items())

    roots = by_cause.get(None, {})
    return tuple(Erratum(subject, tuple(own), effects(subject)) for subject, own in roots.items())
