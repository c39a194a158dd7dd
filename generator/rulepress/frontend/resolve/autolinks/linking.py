"""Gathers the names that link themselves, and links their first mentions in a book's prose."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from heapq import merge
from typing import TypeVar

from ....diagnostics import Code
from ....model import (
    Address,
    Anchor,
    Book,
    Definition,
    Excerpt,
    Link,
    Mark,
    Page,
    Prose,
    Row,
    Table,
    Target,
    Term,
    with_prose,
)
from ....model.display import folded, title_of
from ...source.markdown import plain_text
from ..pages.drafts import aliases_of
from ..pages.holes import HOLES, HoledText
from ..pages.outline import Outline
from .names import FoundName, NameFinder, is_plain
from .running_text import RunningText

T = TypeVar("T")

_LINE_BREAK = re.compile(r" ?\n[ \t>]*")
_TIMES_SIGN = re.compile(r"\*[\w(]")  # after a mark, this `*` would no longer end an emphasis


def with_autolinks(outline: Outline, book: Book) -> Book:
    """Return the book with a link at the first mention of each name in each section."""
    named = [d for d in book.definitions.values() if isinstance(d, Term | Table) and d.autolink]
    linker = _AutoLinker(outline, NameFinder(book.language))
    for definition in named:
        linker.learn(definition)
    linker.names = outline.context.stable(("names that link themselves",), linker.names)
    definitions = {id: linker.in_definition(each) for id, each in book.definitions.items()}
    return replace(book, definitions=definitions, pages=tuple(map(linker.on_page, book.pages)))


@dataclass
class _Reading:
    """How far the reading of a text, with the snippets in it, has come."""

    itself: set[Target | None]  # what the whole text is about
    path: str | None = None  # of its page
    linked: set[Target | None] = field(default_factory=set)  # in the section so far


@dataclass
class _AutoLinker:
    outline: Outline
    finder: NameFinder
    names: list[tuple[str, Target]] = field(default_factory=list)  # all that it has learnt
    _row_at: dict[str | None, Target] = field(default_factory=dict)  # by the row's own page

    def learn(self, definition: Term | Table) -> None:
        written = self.outline.context.registry.written[definition.id]
        names = list(self._row_names(definition)) if isinstance(definition, Table) else []
        if home := self.outline.homes.get(definition.id):
            shape = written.shape
            aliases = aliases_of(self.outline.context, shape.aliases if shape else None)
            is_title = folded(definition.id) == folded(definition.title)
            key = [title_of(definition.id)] if isinstance(definition, Term) and not is_title else []
            names += [(name, home) for name in (*key, definition.title, *aliases)]
        elif not names:
            message = f"`{definition.id}` is hidden, so `autolink` has nowhere to link to"
            hint = "remove its `hidden: true`, or embed it"
            self.outline.report.warning(Code.DEAD_LINK, written.id.span, message, hint)
        if translator := self.outline.context.translator:
            found = ((translator.headings.get(n) or translator.find(n), t) for n, t in names)
            names += [(name, target) for name, target in found if name]
        self.names += names
        for name, target in names:
            self.finder.add(name, target)

    def on_page(self, page: Page) -> Page:
        row = self._row_at.get(page.path)

        def linked() -> Page:
            title = next((part.name for part in page.prose.parts if isinstance(part, Anchor)), "")
            itself = {Target(page.path), Target(page.path, title), row}
            return replace(page, prose=self._linked(page.prose, _Reading(itself, page.path)))

        return self._recall(("page", page.path), (page, row), linked)

    def in_definition(self, definition: Definition) -> Definition:
        """Return the definition with links in its texts and cards. Its cells stay as they are."""
        id, home = definition.id, self.outline.homes.get(definition.id)
        texts = replace(definition, rows=()) if isinstance(definition, Table) else definition
        link = partial(with_prose, texts, partial(self._linked_alone, itself=home))
        linked = self._recall(("definition", id), (texts, home), link)
        if not isinstance(definition, Table) or not isinstance(linked, Table):
            return linked
        return replace(linked, rows=tuple(self._in_card(definition, r) for r in definition.rows))

    def _in_card(self, table: Table, row: Row) -> Row:
        if not row.card:
            return row
        itself = self.outline.row_target(table, row)
        link = partial(self._linked_alone, row.card, itself)
        card = self._recall(("card", table.id, row.key), (row.card, itself), link)
        return replace(row, card=card)

    def _recall(self, key: tuple[str, ...], inputs: object, work: Callable[[], T]) -> T:
        return self.outline.context.recall(("autolinked", *key), (self.names, inputs), work)

    def _row_names(self, table: Table) -> Iterator[tuple[str, Target]]:
        for row in table.rows:
            if target := self.outline.row_target(table, row):
                if row.page:
                    self._row_at[row.page] = target
                page = self.outline.pages.get(row.page) if row.page and table.has_entries else None
                names = [page.title, *page.aliases] if page else []
                if isinstance(row.cells[0], str) and not table.columns[0].hidden:
                    names.append(plain_text(row.cells[0]))
                yield from ((name, target) for name in names)

    def _linked_alone(self, prose: Prose, itself: Target | None) -> Prose:
        return self._linked(prose, _Reading({itself}))

    def _linked(self, prose: Prose, reading: _Reading) -> Prose:
        holed = HoledText(prose)
        text, mentions = holed.text, list(self.finder.mentions(holed.text))
        if not mentions and not any(isinstance(mark, Excerpt) for mark in holed.marks):
            if any(isinstance(mark, Anchor) for mark in holed.marks):
                reading.linked = set()
            return prose
        running, pieces, done = RunningText(text), [], 0
        by_section = {0: reading.linked}
        holes = (FoundName(*hole.span(), None) for hole in HOLES.finditer(text))
        for start, end, target in merge(mentions, holes, key=lambda each: each.start):
            reading.linked = by_section.setdefault(running.section_at(start), set())
            if hole := HOLES.fullmatch(text, start, end):
                holed.marks[int(hole[1])] = self._passed(holed.marks[int(hole[1])], reading)
            elif target and target not in reading.linked and target not in reading.itself:
                words = _LINE_BREAK.sub(" ", text[start:end])
                may_be_link = is_plain(words) and not _TIMES_SIGN.match(text, end)
                if may_be_link and running.holds(start, end):
                    reading.linked.add(target)
                    link = Link(target, Prose((words,)), is_automatic=True)
                    pieces += [text[done:start], holed.hole_for(link)]
                    done = end
        reading.linked = by_section.setdefault(running.section_at(len(text)), set())
        return holed.prose_of("".join([*pieces, text[done:]]))

    def _passed(self, mark: Mark, reading: _Reading) -> Mark:
        """Note what a mark links to already, and return it with links if it is a snippet."""
        match mark:
            case Link(target) | Address(target):
                reading.linked.add(target)
            case Anchor(name) if reading.path is not None:  # the section may be a term's own
                reading.linked.add(Target(reading.path, name))
            case Excerpt(prose):
                return replace(mark, prose=self._linked(prose, reading))
        return mark
