"""A book's written form: what its author typed, less all that they hid. Hacks start from it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeAlias

from ...diagnostics import Span
from ...model import Book, Mark
from .shapes import AmendShape

# YAML as plain data, which `trees.py` makes and reads.
Tree: TypeAlias = str | tuple["Tree", ...]


@dataclass(frozen=True)
class FormPage:
    name: str  # its path in the book, less the ending
    settings: Mapping[str, Tree] = field(default_factory=dict)
    markdown: str | None = None
    cells: Mapping[str, Tree] = field(default_factory=dict)  # of an entry, by their keys
    text: Tree | None = None  # from its YAML file


@dataclass(frozen=True)
class FormDefinition:
    """A definition, a pattern or some units."""

    id: str
    section: str
    tree: Tree
    page: str | None = None  # None unless its file makes a page
    amendments: tuple[Tree, ...] = ()  # to a table, oldest first


@dataclass(frozen=True)
class WrittenForm:
    settings: Mapping[str, Tree]  # book.yaml
    pages: tuple[FormPage, ...] = ()
    definitions: tuple[FormDefinition, ...] = ()
    texts: Mapping[str, str] = field(default_factory=dict)  # cards, snippets and so on, by name
    files: Mapping[str, str] = field(default_factory=dict)  # each one's address, by its name
    kept: Mapping[str, Mark] = field(default_factory=dict)  # marks that cannot be worked out again


@dataclass(frozen=True)
class Parent:
    """The edition that a hack extends."""

    name: str  # such as `knave@1.0.0`
    book: Book
    files: Mapping[str, Path]  # by address
    form: WrittenForm

    @property
    def is_draft(self) -> bool:
        return "@" not in self.name


@dataclass
class Inheritance:
    """A hack's parent, and where the hack's own files change it."""

    parent: Parent
    pin: Span  # the value of `extends`
    definitions: dict[str, Span] = field(default_factory=dict)  # replaced, amended or dropped
    pages: dict[str, Span] = field(default_factory=dict)  # replaced or dropped, by address
    added: dict[str, Span] = field(default_factory=dict)  # new ids, and the addresses of new pages
    amendments: dict[str, tuple[AmendShape, ...]] = field(default_factory=dict)  # by table
    absent: set[Path] = field(default_factory=set)  # files that the parent names, but keeps back
