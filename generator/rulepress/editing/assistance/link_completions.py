"""Completes a link or an embed: pages, definitions and files, and then headings and rows."""

import posixpath
from collections.abc import Iterator
from urllib.parse import unquote

from ...frontend.resolve.pages.drafts import DraftPage
from ...frontend.resolve.pages.links import IMAGE
from ...frontend.source.files import path_in_book
from ...frontend.source.folder import is_private
from ...model import Table
from ...model.display import folded
from ..links.places import relative
from .books import OpenBook
from .completion_items import DEFINITION_KINDS, Completion, CompletionList, NameKind, rows_of
from .links import TypedLink, destination

_SIGNS = set("[]|#")  # which mean something else in a link


def complete_link(book: OpenBook, link: TypedLink) -> CompletionList:
    cursor, (name, has_section, _) = link.cursor, link.typed.partition("#")
    start, there = link.start, book
    if not link.is_ordinary and ":" in name:
        id = folded(name.partition(":")[0])
        there = next((each for own, each in book.books.items() if folded(own) == id), book)
        start += name.index(":") + 1 if folded(there.id) == id else 0
    if has_section:
        table = _table_named(there, cursor.text[start : link.start + len(name)], link)
        start, end = link.start + len(name) + 1, link.end
        items = [*(rows_of(table) if table else ()), *_headings(book, link, start, table)]
    else:
        end = cursor.at + len(cursor.text[cursor.at : link.end].partition("#")[0])
        items = list(_paths(book, link) if link.is_ordinary else _names(there, link.embeds))
        if start == link.start and not link.is_ordinary:
            items += [Completion(f"{id}:", NameKind.BOOK) for id in book.books if id != book.id]
    usable = (each for each in items if link.is_ordinary or not _SIGNS & {*each.label})
    escaped = [each._replace(typed=cursor.escaped(each.typed or each.label)) for each in usable]
    return CompletionList(cursor.place(start, end), escaped)


def page_name(book: OpenBook, page: DraftPage) -> str:
    """Return the name that finds a page, spelt as its title is if that is the same."""
    name = book.outline.link_name(page)
    is_title = folded(name) == folded(page.title) and book.outline.leads_to(page.title) is page
    return page.title if is_title and not _SIGNS & {*page.title} else name


def _names(book: OpenBook, embeds: bool) -> Iterator[Completion]:
    outline = book.outline
    for id, each in book.definitions.items():
        is_remembered = outline.definitions.get(id) is not each
        if is_remembered or id in outline.homes or (embeds and outline.has_words(id)):
            yield Completion(id, DEFINITION_KINDS[type(each)], each.title, also=each.title)
    for page in outline.pages.values():
        also = " ".join([page.title, *page.aliases])
        yield Completion(page_name(book, page), NameKind.PAGE, page.title, also=also)
    for name in outline.assets if embeds else ():
        short = posixpath.basename(name)
        if name.lower().endswith(".md") and is_private(name):
            yield Completion(name[: -len(".md")], NameKind.FILE)
        elif IMAGE.search(name):
            is_unique = len(outline.find_assets(short)) == 1
            yield Completion(short if is_unique else name, NameKind.FILE, name)


def _paths(book: OpenBook, link: TypedLink) -> Iterator[Completion]:
    """Yield the way from the link's own file to each page and each other file."""
    here = path_in_book(link.cursor.file.name)
    written = ((page.written, page.title) for page in book.outline.pages.values())
    pages = (
        (path_in_book(own.span.file.name), NameKind.PAGE, title) for own, title in written if own
    )
    files = ((name, NameKind.FILE, "") for name in book.outline.assets if not name.endswith(".md"))
    for name, kind, title in (*pages, *files):
        address = relative(name, here)
        yield Completion(unquote(address), kind, title, address, also=title)


def _table_named(book: OpenBook, name: str, link: TypedLink) -> Table | None:
    found = [] if link.is_ordinary else book.outline.find_definitions(name.strip())
    return book.table(found[0].id if len(found) == 1 else name.strip())


def _headings(
    book: OpenBook, link: TypedLink, start: int, table: Table | None
) -> Iterator[Completion]:
    if table and link.embeds:
        return
    if start == link.start + 1:
        page = book.page_in(link.cursor.file.name)
    else:
        page = found[0] if (found := destination(book, link, start - 1)) else None
    seen, own = set(), page.anchors.get(table.id) if page and table else None
    for anchor, words in page.sections.items() if page else ():
        is_fit = not link.is_ordinary and not _SIGNS & {*words} and folded(words) not in seen
        seen.add(folded(words))
        if anchor != own:
            yield Completion(words if is_fit and words else anchor, NameKind.HEADING, also=words)
