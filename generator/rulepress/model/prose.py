"""Markdown, with the marks that stand in it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from ..diagnostics import Span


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

    def has(self, *kinds: type[Mark]) -> bool:
        """Return whether a part is exactly of one of these classes. Excerpts are not entered."""
        return not self._kinds.isdisjoint(kinds)

    @cached_property
    def _kinds(self) -> frozenset[type]:
        return frozenset(map(type, self.parts))

    def walk(self) -> Iterator[str | Mark]:
        """Yield its parts, and after each excerpt the parts of that."""
        for part in self.parts:
            yield part
            if isinstance(part, Excerpt):
                yield from part.prose.walk()


@dataclass(frozen=True)
class Link(Mark):
    target: Target
    label: Prose
    is_automatic: bool = False  # made by `autolink`, and not by the author


@dataclass(frozen=True)
class Address(Mark):
    """The destination of an ordinary Markdown link or image."""

    target: Target


@dataclass(frozen=True)
class Anchor(Mark):
    """The name by which links reach a heading. It stands at the start of the heading's text."""

    name: str


@dataclass(frozen=True)
class Embed(Mark):
    """Definitions shown in place. With `rows`, a table is cut down to those keys."""

    ids: tuple[str, ...]
    rows: tuple[str, ...] | None = None
    picked: bool = False  # by a `where`
    appended: bool = False  # to the end of the page of the file that defines them
    span: Span | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Excerpt(Mark):
    """Prose that is written elsewhere and shown in place: a snippet, or a copy of `source`.

    A copy has its own `anchors` for the definitions in it. An empty one means that a heading
    outside the copy names that definition.
    """

    prose: Prose
    source: Target | None = None
    anchors: Mapping[str, str] = field(default_factory=dict, hash=False)
    is_repeat: bool = False  # it is a snippet that an earlier page shows too
    span: Span | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Card(Mark):
    """One row of a table, laid out as a card."""

    table: str
    key: str


@dataclass(frozen=True)
class Contents(Mark):
    """The book's table of contents."""
