"""Compares what two books hold besides definitions: their settings, pages and files."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ..model import Book, NavEntry, Page, Table, listed_pages
from ..util.grouping import grouped
from .fields import Fields, Side, differences, reordering
from .model import TEXT, TITLE, Change, ChangeKind, Content, FieldName, Subject, text_of
from .pairing import written_pages
from .patterns import pattern_fields
from .words import body_of, word_runs, words_in


def book_changes(old: Side, new: Side) -> Iterator[Change]:
    subject = Subject("book", new.book.id, new.book.title)
    yield from differences(subject, _settings(old), _settings(new))
    moved = (old.pairing.pages.get(path, path) for path, _ in listed_pages(old.book.nav))
    # A file's name decides its place in a generated order, so a moved page is left out.
    stayed = {was for was, path in old.pairing.pages.items() if was == path}
    titles = {path: title for path, title in listed_pages(new.book.nav) if path in stayed}
    yield from reordering(subject, "page", moved, titles)


def page_changes(old: Side, new: Side) -> Iterator[Change]:
    """Yield the changes to pages. One with no words of its own never counts as added."""
    paths = old.pairing.pages
    earlier = {path: old.book.page_at[was] for was, path in paths.items()}
    for page in written_pages(new.book).values():
        subject, was = _subject(page), earlier.get(page.path)
        if was is None:
            if body_of(page) and not _goes_with_row(page, new):
                yield Change(ChangeKind.ADDED, subject)
            continue
        if was.path in page.formerly or page.path in was.formerly:
            before, after = (Content(p.title, p.path, value=p.path) for p in (was, page))
            yield Change(ChangeKind.RENAMED, subject, None, before, after)
        if was != page:
            titled = was.path == page.path or was.path not in page.formerly
            titled &= not (_is_named_by_row(was, old) and _is_named_by_row(page, new))
            yield from differences(subject, _fields(was, old, titled), _fields(page, new, titled))
    for page in written_pages(old.book).values():
        if page.path not in paths and body_of(page) and not _goes_with_row(page, old):
            yield Change(ChangeKind.REMOVED, replace(_subject(page), is_gone=True))


def row_page_changes(
    was: Table, table: Table, old: Side, new: Side, of_rows: Sequence[Change]
) -> Iterator[Change]:
    """Yield each edit to a table's page template once, but not the cells that it repeats."""
    if was.has_entries or table.has_entries:
        return
    seen: set[object] = set()
    cells = grouped((change.subject.row, change) for change in of_rows)
    for old_key, key in old.pairing.rows(was.id).items():
        old_path, path = was.by_key[old_key].page, table.by_key[key].page
        if not (old_path and path) or old.book.page_at[old_path] == new.book.page_at[path]:
            continue
        before, after = old.book.page_at[old_path], new.book.page_at[path]
        for change in differences(Subject.of(table), _fields(before, old), _fields(after, new)):
            runs = word_runs(text_of(change.old), text_of(change.new))
            removed = _words(run.text for run in runs if run.kind == "removed")
            added = _words(run.text for run in runs if run.kind == "added")
            own = cells.get(key, [])
            was_in_cells = removed <= _words(text_of(each.old) for each in own)
            is_in_cells = added <= _words(text_of(each.new) for each in own)
            edit = (change.field, removed, added)
            if not (own and was_in_cells and is_in_cells) and edit not in seen:
                seen.add(edit)
                yield replace(change, field=FieldName((change.field or TEXT).facet, "row_page"))


def file_changes(old: Side, new: Side) -> Iterator[Change]:
    before, after = old.book.files, new.book.files
    for address in {**after, **before}:
        was, now = before.get(address), after.get(address)
        if was != now:
            subject = Subject("file", address, address, is_gone=now is None)
            yield Change(ChangeKind.of(was, now), subject)


def _goes_with_row(page: Page, side: Side) -> bool:
    """Return whether the page is an entry whose coming or going its table's changes tell of."""
    kept = side.pairing.ids if side.is_old else side.pairing.old_ids
    return page.path in side.book.entry_at and side.book.entry_at[page.path][0].id in kept


def _is_named_by_row(page: Page, side: Side) -> bool:
    return _goes_with_row(page, side) and side.book.entry_at[page.path][1].key == page.title


def _subject(page: Page) -> Subject:
    return Subject("page", page.path or "index", page.title)


def _settings(side: Side) -> Fields:
    book = side.book
    return {
        TITLE: Content.of(book.title),
        FieldName("description"): Content.of(book.description, "prose"),
        FieldName("language"): Content.of(book.language),
        FieldName("labels"): Content.of(", ".join(sorted(book.labels.values())), "prose"),
        FieldName("appearance"): Content("", book.appearance),
        FieldName("contents"): Content.of(", ".join(_own_titles(book.nav, side)), "prose"),
        FieldName("links"): Content.of(", ".join(_outside_links(book.nav)), "prose"),
        FieldName("markdown"): _markdown(book),
        **side.prose(FieldName("credit"), book.credit),
        **side.prose(FieldName("license"), book.license),
        **pattern_fields(side),
    }


def _fields(page: Page, side: Side, with_title: bool = True) -> Fields:
    """Return a page's fields, without a first heading that only repeats the title."""
    fields = {} if page.is_signpost else side.prose(TEXT, page.prose)
    if words := fields.pop(TEXT, None):
        heading, _, body = words.text.partition("\n")
        if heading == page.title:
            frame = words.frame.partition("\n")[2]
            words = replace(words, text=body, value=body, meaning=body.split(), frame=frame)
        fields |= {TEXT: words} if words.text else {}
    if TEXT not in fields:
        fields.pop(FieldName("formatting"), None)
    if page.redirect_from:
        fields[FieldName("redirect_from")] = Content.of(", ".join(sorted(page.redirect_from)))
    return ({TITLE: Content.of(page.title)} if with_title else {}) | fields


def _markdown(book: Book) -> Content:
    """Return the kind of Markdown. A change to an extension's settings counts too."""
    if book.extensions is None:
        return Content.of("CommonMark")
    names = ", ".join(["Python-Markdown", *sorted(each.name for each in book.extensions)])
    return replace(Content.of(names), meaning={*book.extensions, None})


def _outside_links(entries: Iterable[NavEntry]) -> Iterator[str]:
    for entry in entries:
        yield from [f"{entry.title} ({entry.url})"] if entry.url else _outside_links(entry.children)


def _own_titles(entries: Iterable[NavEntry], side: Side) -> Iterator[str]:
    """Yield the titles that `nav` gives to pages that both books have at one address."""
    for entry in entries:
        pages = {path for path, _ in listed_pages((entry,))}
        has_stayed = any(side.pairing.pages.get(path) == path for path in pages)
        if has_stayed and all(side.book.page_at[path].title != entry.title for path in pages):
            yield entry.title
        yield from _own_titles(entry.children, side)


def _words(texts: Iterable[str]) -> frozenset[str]:
    return frozenset(word for text in texts for word in words_in(text))
