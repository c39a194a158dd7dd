"""Compares what two books hold besides definitions: their settings, pages and files."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ..model import NavEntry, Page, Table, listed_pages
from .model import Change, Field, Kind, Reading, Subject
from .pairing import written_pages
from .readings import Reader, Readings, differences, reordering
from .words import body_of, word_runs, words_in

_TEXT = Field("text")


def book_changes(old: Reader, new: Reader) -> Iterator[Change]:
    subject = Subject("book", new.book.id, new.book.title)
    yield from differences(subject, _settings(old), _settings(new))
    moved = (old.pairing.pages.get(path, path) for path, _ in listed_pages(old.book.nav))
    # A file's name decides its place in a generated order, so a moved page is left out.
    stayed = {was for was, path in old.pairing.pages.items() if was == path}
    titles = {path: title for path, title in listed_pages(new.book.nav) if path in stayed}
    yield from reordering(subject, "page", moved, titles)


def page_changes(old: Reader, new: Reader) -> Iterator[Change]:
    """A page with no words of its own comes and goes with the definitions on it."""
    paths = old.pairing.pages
    earlier = {path: old.book.page_at[was] for was, path in paths.items()}
    for page in written_pages(new.book):
        subject, was = _subject(page), earlier.get(page.path)
        if was is None:
            yield from [Change(Kind.ADDED, subject)] * bool(body_of(page))
            continue
        if was.path in page.formerly or page.path in was.formerly:
            before, after = (
                Reading(each.title, each.path, value=each.path) for each in (was, page)
            )
            yield Change(Kind.RENAMED, subject, None, before, after)
        if was != page:
            titled = was.path == page.path or was.path not in page.formerly
            yield from differences(subject, _read(was, old, titled), _read(page, new, titled))
    for page in written_pages(old.book):
        if page.path not in paths and body_of(page):
            yield Change(Kind.REMOVED, replace(_subject(page), is_gone=True))


def row_page_changes(
    was: Table, table: Table, old: Reader, new: Reader, of_rows: Sequence[Change]
) -> Iterator[Change]:
    """Edits to a table's page template, each told once, and not the cells that it repeats."""
    told: set[object] = set()
    cells: dict[str | None, list[Change]] = {}
    for change in of_rows:
        cells.setdefault(change.subject.row, []).append(change)
    for old_key, key in old.pairing.rows(was.id).items():
        old_path, path = was.by_key[old_key].page, table.by_key[key].page
        if not (old_path and path) or old.book.page_at[old_path] == new.book.page_at[path]:
            continue
        before, after = old.book.page_at[old_path], new.book.page_at[path]
        for change in differences(Subject.of(table), _read(before, old), _read(after, new)):
            removed, added = _edited_words(change)
            own = cells.get(key, [])
            repeats = (
                own
                and removed <= _words(c.old for c in own)
                and added <= _words(c.new for c in own)
            )
            if not repeats and (change.field, removed, added) not in told:
                told.add((change.field, removed, added))
                yield replace(change, field=Field((change.field or _TEXT).facet, "row_page"))


def file_changes(old: Reader, new: Reader) -> Iterator[Change]:
    before, after = old.book.files, new.book.files
    for address in {**after, **before}:
        if before.get(address) != after.get(address):
            is_kept = address in before and address in after
            kind = Kind.CHANGED if is_kept else Kind.ADDED if address in after else Kind.REMOVED
            yield Change(kind, Subject("file", address, address, is_gone=address not in after))


def _subject(page: Page) -> Subject:
    return Subject("page", page.path or "index", page.title)


def _settings(reader: Reader) -> Readings:
    book = reader.book
    return {
        Field("title"): Reading.of(book.title),
        Field("description"): Reading.of(book.description, "prose"),
        Field("language"): Reading.of(book.language),
        Field("labels"): Reading.of(", ".join(sorted(book.labels.values())), "prose"),
        Field("appearance"): Reading("", book.appearance),
        Field("contents"): Reading.of(", ".join(_own_titles(book.nav, reader)), "prose"),
        **reader.prose(Field("credit"), book.credit),
        **reader.prose(Field("license"), book.license),
    }


def _read(page: Page, reader: Reader, with_title: bool = True) -> Readings:
    """The first heading is left out of the text where it only repeats the title."""
    readings = {} if page.is_signpost else reader.prose(_TEXT, page.prose)
    if words := readings.pop(_TEXT, None):
        heading, _, body = words.text.partition("\n")
        if heading == page.title:
            frame = words.frame.partition("\n")[2]
            words = replace(words, text=body, value=body, meaning=body.split(), frame=frame)
        readings |= {_TEXT: words} if words.text else {}
    if _TEXT not in readings:
        readings.pop(Field("formatting"), None)
    return ({Field("title"): Reading.of(page.title)} if with_title else {}) | readings


def _own_titles(entries: Iterable[NavEntry], reader: Reader) -> Iterator[str]:
    """The titles that `nav` gives, over pages that both books have at the same address."""
    for entry in entries:
        pages = {path for path, _ in listed_pages((entry,))}
        has_stayed = any(reader.pairing.pages.get(path) == path for path in pages)
        if has_stayed and all(reader.book.page_at[path].title != entry.title for path in pages):
            yield entry.title
        yield from _own_titles(entry.children, reader)


def _edited_words(change: Change) -> tuple[frozenset[str], frozenset[str]]:
    runs = word_runs(*(each.text if each else "" for each in (change.old, change.new)))
    removed, added = (
        _words(Reading.of(run.text) for run in runs if run.kind == kind)
        for kind in ("removed", "added")
    )
    return removed, added


def _words(readings: Iterable[Reading | None]) -> frozenset[str]:
    return frozenset(word for each in readings if each for word in words_in(each.text))
