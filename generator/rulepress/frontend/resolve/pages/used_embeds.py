"""Resolves `![[srd:spells#Light]]`, which shows part of a book that this one `uses`."""

import re
from collections.abc import Iterator
from contextlib import suppress

from ....diagnostics import Code, Form, Kind, Refusal, Report, Span, Symbol, Text, listed
from ....model import Card, Definition, Embed, Excerpt, Mark, Page, Prose, Table, parts_of
from ....model.book import name_in_formulas
from ....model.display import folded
from ....model.used_books import UsedBook, UsedBooks
from ....util.graphs import reached
from ....util.memo import once
from ...source.markdown.extensions import names_of
from ...source.markdown.foreign import lost_marks
from ..context import Context
from ..draft_marks import DraftEmbed
from .finished_books import BookIndex, anchor_in
from .link_uses import record_name, record_section
from .picking import rows_where
from .sections import Sections


@once
def index_of(used_books: UsedBooks, name: str) -> BookIndex:
    """Return the index of one of the used books, which all of a supplement's links share."""
    return BookIndex(used_books.by_name[name].book)


def used_book_in(context: Context, name: Text) -> tuple[UsedBook, Text] | None:
    """Return the used book that stands before the name's colon, and what follows that."""
    used, (book, colon, _) = context.registry.used_books, name.partition(":")
    if not (used and colon):
        return None
    if name_in_formulas(book.strip()) in used.lost:
        raise Refusal
    found = (each for each in used.by_name.values() if folded(each.book.id) == folded(book))
    return next(((each, name.part(len(book) + 1, len(name))) for each in found), None)


def used_spelling(context: Context, name: str, span: Span) -> str | None:
    """Return `core:moods` for `moods`, `core.moods` or `core@1.0:moods`, if `core` shows that."""
    own = re.split(r"[:.]", name.removesuffix(".md"))[-1]
    for used in context.registry.used_books.by_name.values():
        with suppress(Refusal):
            index_of(context.registry.used_books, used.name).named(own, span)
            return f"{used.book.id}:{own}"
    return None


def used_embed(context: Context, used: UsedBook, target: Text, draft: DraftEmbed) -> Mark:
    """Return a definition, some of its rows, a card, a page or a section of the used book."""
    mark = _embedded(context, used, target, draft)
    _warn_of_lost_marks(context, used, mark, draft.target)
    return mark


def _embedded(context: Context, used: UsedBook, target: Text, draft: DraftEmbed) -> Mark:
    borrow, span = context.registry.used_books.borrow, draft.target.span
    split = re.search(r"\swhere\s", target)
    link = target.part(0, split.start() if split else len(target))
    name, _, section = (each.strip() for each in link.partition("#"))
    index = index_of(context.registry.used_books, used.name)
    named = index.named(name, span)
    record_uses(context.report, used, named, link)
    if split:
        if not isinstance(named, Table):
            hint = "`where` picks the rows of a table"
            raise Refusal.of(Code.BAD_EMBED, span, f"`{name}` is not a table", hint)
        table, condition = f"{used.name}.{named.id}", target.part(split.end(), len(target))
        rows = rows_where(context, context.table(table), condition, draft.locals)
        return Embed((table,), rows, picked=True, span=span)
    if isinstance(named, Table) and section and (row := index.rows_of(named.id).find(section)):
        if not named.has_entries:
            return borrow(used, Card(named.id, row.key))
        named, section = used.book.page_at[row.page or ""], ""
    if not isinstance(named, Page) and not section:
        return borrow(used, Embed((named.id,), span=span))
    page = named if isinstance(named, Page) else used.book.page_at[used.book.homes[named.id].path]
    anchor = anchor_in(page, section, span, named) if section else ""
    page = used.translation.page_at[page.path] if used.translation else page
    return borrow(used, Excerpt(_part_of(page, anchor, page.path in used.book.entry_at)))


def _warn_of_lost_marks(context: Context, used: UsedBook, embed: Mark, target: Text) -> None:
    """Warn if the embed shows marks that the used book's Markdown reads, but not this book's."""
    theirs, ours = (
        None if each is None else names_of(each)
        for each in (used.book.extensions, context.book.extensions)
    )
    if theirs == ours:
        return
    texts = _texts_shown(embed, context.registry.used_books)
    if lost := dict(mark for text in texts for mark in lost_marks(text, theirs, ours)):
        message = f"`{target}` has {listed(lost, quote='')}, which this book's Markdown cannot read"
        context.report.warning(Code.FOREIGN_MARK, target.span, message, *lost.values())


def _texts_shown(embed: Mark, used_books: UsedBooks) -> Iterator[str]:
    """Yield the texts that a borrowed embed shows, and those of the embeds inside it."""

    def parts_shown(mark: Mark) -> list[object]:
        match mark:
            case Embed(ids, None):
                return parts_of(tuple(map(used_books.definition, ids)))
            case Embed((id,), tuple(keys)) if isinstance(table := used_books.definition(id), Table):
                return parts_of(tuple(map(table.by_key.get, keys)))
            case Card(id, key):
                return parts_shown(Embed((id,), (key,)))
        return parts_of(mark)

    def inner(mark: Mark) -> Iterator[Mark]:
        return (each for each in parts_shown(mark) if isinstance(each, Embed | Card))

    for mark in reached([embed], inner):
        yield from (each for each in parts_shown(mark) if isinstance(each, str))


def record_uses(report: Report, used: UsedBook, named: Definition | Page, target: Text) -> None:
    """Record what a link or an embed names in a used book.

    A draft's page goes by its address, and a release's definition by an id such as `srd.spells`.
    """
    if isinstance(named, Page):
        if not used.is_release:
            record_name(report, Symbol(Kind.PAGE, named.path, book=used.book.id), target, Form.LINK)
        return
    id, book = (f"{used.name}.{named.id}", "") if used.is_release else (named.id, used.book.id)
    record_name(report, Symbol(Kind.DEFINITION, id, book=book), target, Form.LINK)
    if isinstance(named, Table):
        record_section(report, Symbol(Kind.ROW, target.partition("#")[2].strip(), id, book), target)


def _part_of(page: Page, anchor: str, is_entry: bool) -> Prose:
    """Return what an anchor names, or with none, the whole page. An entry's card names it."""
    sections = Sections(page.prose)
    if section := sections.by_anchor.get(anchor):
        return sections.cut(section, with_heading=True)
    if anchor:
        return Prose((Embed(tuple(id for id, at in page.anchors.items() if at == anchor)),))
    title = next(iter(sections.by_anchor.values()), None)
    return sections.without_heading(title) if is_entry and title else page.prose
