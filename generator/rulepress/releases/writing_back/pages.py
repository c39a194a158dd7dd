"""Writes back a book's pages, without what the front end adds to each."""

from collections.abc import Iterator
from dataclasses import replace

from ...frontend.resolve.kept_parts import is_all_on_card
from ...frontend.source.trees import LIST
from ...frontend.source.written_form import FormPage, Tree
from ...model import (
    Anchor,
    Book,
    Card,
    Contents,
    Embed,
    InlineValue,
    Link,
    Mark,
    Page,
    Prose,
    Row,
    RowRef,
    Table,
)
from .prose import ProseWriter
from .tables import written_columns
from .values import quoted


def file_of(path: str) -> str:
    return f"{path or 'index'}.md"


class PageWriter:
    def __init__(self, book: Book, prose: ProseWriter) -> None:
        self._book, self._prose = book, prose
        self._rows = {row.page: (t, row) for t in book.tables for row in t.rows if row.page}
        self._written = {p.path: p for p in book.pages if Contents() not in p.prose.parts}
        # A signpost links to what its file defines, and may name several under one heading.
        links = ((p, e) for p in book.pages if p.is_signpost for e in p.prose.parts)
        self._signposts = {(e.target, e.label): p.path for p, e in links if isinstance(e, Link)}

    def page_of(self, id: str) -> str | None:
        """Return the name of the page whose file defined this, or else of the one that shows it."""
        if (home := self._book.homes.get(id)) is None:
            return None
        title = Prose((InlineValue(self._book.definitions[id].title),))
        return self._signposts.get((home, title), home.path) or "index"

    def pages(self) -> Iterator[FormPage]:
        for page in self._written.values():
            settings = {"title": quoted(page.title)}
            if page.formerly:
                settings["formerly"] = (LIST, *(quoted(f"/{file_of(e)}") for e in page.formerly))
            form = FormPage(page.path or "index", settings)
            if page.path in self._rows:
                yield self._of_row(form, page, *self._rows[page.path])
            elif page.is_signpost:
                yield form
            else:
                yield replace(form, markdown=self._prose.markdown(_as_typed(page)))

    def _of_row(self, form: FormPage, page: Page, table: Table, row: Row) -> FormPage:
        about, card = RowRef(table.id, row.key), Card(table.id, row.key)
        writer = replace(self._prose, about=about, has_row=table.has_entries)
        parts = list(_as_typed(page).parts)
        if not table.has_entries:
            return replace(form, markdown=writer.markdown(Prose(tuple(parts))))
        if card in parts:
            parts = _without_card(parts, parts.index(card), f"![[{table.id}#{row.key}]]")
        cells = table.cells(row)
        if is_all_on_card(self._book, table, row):
            parts += ["\n", *row.prose.get(table.body, Prose((str(cells[table.body]),))).parts]
        values: dict[str, Tree] = {
            each.name: writer.value(cells[each.name], each.type, row.prose.get(each.name))
            for each in written_columns(table)
            if each.name != table.body
        }
        values |= {"roll": quoted(row.label)} if table.roll and "roll" not in values else {}
        former = form.settings.get("formerly", (LIST,))
        settings = {**form.settings, "formerly": (*former, *map(quoted, row.formerly))}
        markdown = writer.markdown(Prose(tuple(parts)))
        return replace(form, settings=settings, markdown=markdown, cells=values)


def _as_typed(page: Page) -> Prose:
    """Return the prose without a heading that only its title gave it, and without its appendix."""
    parts = list(page.prose.parts)
    while parts and isinstance(last := parts[-1], Embed) and last.appended:
        parts.pop()
        if parts and isinstance(before := parts[-1], str):
            parts[-1:] = filter(None, [before.removesuffix("\n\n")])
    match parts:
        case ["# ", Anchor(), InlineValue(page.title), str(first), *rest] if first[:2] == "\n\n":
            return Prose((first[2:], *rest))
    return Prose(tuple(parts))


def _without_card(parts: list[str | Mark], at: int, embed: str) -> list[str | Mark]:
    """Return an entry's prose without a card that stands under the heading, as all do unasked."""
    before, after = parts[:at], parts[at + 1 :]
    words = "".join(each for each in before if isinstance(each, str))
    is_placed = "\n" in words.strip() or any(isinstance(e, Embed | Card) for e in before)
    if is_placed or not (after and isinstance(after[0], str) and after[0].startswith("\n\n")):
        return [*before, embed, *after]
    if before and isinstance(last := before[-1], str):
        before[-1] = last.removesuffix("\n\n")
    return [*before, after[0][2:], *after[1:]]
