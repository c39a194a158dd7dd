"""Makes data of the tables and entries in pages that are already in a book."""

import posixpath
import re
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ..diagnostics import Code, Progress, Refusal, Report, SourceFile, did_you_mean
from ..diagnostics.places import Edit
from ..frontend.resolve.addresses import address_of, without_ending
from ..frontend.resolve.entries import entry_pages
from ..frontend.resolve.pages.outline import Outline
from ..frontend.source.folder import WrittenPage
from ..frontend.source.inherited import is_inherited
from ..frontend.source.markdown import HOLE
from ..frontend.source.markdown.comments import comment_spans
from ..model import Table
from ..model.display import folded
from .account import Account
from .data import make_data
from .imported_page import ImportedPage
from .tables.notation import die_letters_in
from .tables.targets import TableTarget

_LINKED_NAME = re.compile(r"\[\[([^\[\]|#\\]++)")
_STUB = re.compile(f"<!--{HOLE}([0-9]+)-->")  # which no author's text can be taken for
_TABLES = re.compile(r"(?m)^tables: *+(?:#.*)?\n(?:[ \t]*+(?:#.*)?\n)*+(?P<indent> *+)")


@dataclass(frozen=True)
class Conversion:
    files: dict[Path, str]  # the new text of each that changes
    account: Account


def convert_pages(outline: Outline, name: str, report: Report, progress: Progress) -> Conversion:
    """Return what becomes of a page, or of a folder's pages. Nothing is written."""
    book, comments = outline.book, list[str]()
    pages = {
        page.written: _imported(page.written, page.title, comments)
        for page in outline.pages.values()
        if page.written and not is_inherited(page.written.span)
    }
    for id in outline.context.registry.table_ids:
        for entry in entry_pages(outline.context, id) or ():
            if entry in pages:
                pages[entry].is_entry = True
    chosen = [pages[each] for each in _own(_chosen(outline, name), name) if each.front_matter]
    before = {page: page.front_matter + page.text for page in chosen}
    letters = die_letters_in(chosen)
    for page in chosen:
        page.die_letters = letters
    with tempfile.TemporaryDirectory() as scratch:
        names = {*_taken_names(outline)}
        everything, older = [*pages.values()], _older_tables(outline)
        new, account = make_data(chosen, everything, names, Path(scratch), report, progress, older)
    files = {book.folder / name: _with_tables(outline, name, text) for name, text in new.items()}
    folders = {page.folder for page in pages}
    paths = {book.sources.name_of(path): path for folder in folders for path in folder.iterdir()}
    for page in chosen:
        if (text := page.front_matter + page.text) != before[page]:
            files[paths[page.file.name]] = _STUB.sub(lambda stub: comments[int(stub[1])], text)
    return Conversion(files, account)


def _chosen(outline: Outline, name: str) -> list[WrittenPage]:
    """Return the shown pages at this path from the book's folder, or below it."""
    path = posixpath.normpath(name.replace("\\", "/")).strip("/")
    address = "" if path == "." else address_of(without_ending(path))
    is_file = without_ending(path) != path
    found = [
        page.written
        for page in outline.pages.values()
        if page.written
        if page.path == address
        or (not is_file and f"{page.path}/".startswith(f"{address}/".lstrip("/")))
    ]
    if found:
        return found
    if (named := outline.leads_to(name)) and named.written:
        return [named.written]
    hint = did_you_mean(name, outline.page_spellings, "give its path from the book's folder")
    raise Refusal.of(Code.MISSING_FILE, None, f"the book shows no page or folder `{name}`", hint)


def _own(pages: list[WrittenPage], name: str) -> list[WrittenPage]:
    """Return the pages that have files in the book, or refuse if a hack only inherits them."""
    if own := [each for each in pages if not is_inherited(each.span)]:
        return own
    message = f"this book inherits `{name}`, and has no file of it to convert"
    raise Refusal.of(Code.MISSING_FILE, None, message, "convert it in the book that has it")


def _imported(page: WrittenPage, title: str, comments: list[str]) -> ImportedPage:
    """Return the page as import holds one. A numbered stub stands for each of its comments."""
    file = page.prose[0].span.file if page.front_matter else SourceFile(page.span.file.name)
    whole = ImportedPage.of_file(page.name, page.name, file)
    end = page.front_matter.end if page.front_matter else 0
    imported = whole.part(end, len(whole.text))
    imported.front_matter, imported.settings = file.text[:end], {"title": title}
    spans = comment_spans(imported.text)
    stubs = [f"<!--{HOLE}{len(comments) + at}-->" for at in range(len(spans))]
    comments += [imported.text[start:stop] for start, stop in spans]
    imported.edit(Edit(*span, stub) for span, stub in zip(spans, stubs, strict=True))
    return imported


def _taken_names(outline: Outline) -> Iterator[str]:
    """Yield the folded names that a new table must leave alone: ids, snippets and links."""
    book = outline.book
    yield from (
        folded(id) for each in outline.definitions.values() for id in (each.id, *each.formerly)
    )
    snippets = (path for path in book.files.values() if path.suffix.lower() == ".md")
    files = {each.span.file for page in book.pages.values() for each in (page, *page.prose)}
    files |= {each.id.span.file for each in book.definitions}
    for path in snippets:
        yield folded(path.stem)
        if path.is_file():  # or else it is inherited
            files.add(book.sources.read_foreign_text(path, None, Report()))
    yield from (folded(name) for file in files for name in _LINKED_NAME.findall(file.text))


def _older_tables(outline: Outline) -> Iterator[TableTarget]:
    """Yield the tables that the book already shows."""
    for id, table in outline.definitions.items():
        if isinstance(table, Table) and id in outline.homes:
            is_rollable = bool(table.roll) and not any(each.required for each in table.inputs)
            yield TableTarget(id, table.title, is_rollable)


def _with_tables(outline: Outline, name: str, new: str) -> str:
    """Return a file's text with the new tables first under its `tables`, or else at its end."""
    path = outline.book.folder / name
    if not path.exists():
        return new
    old = outline.book.sources.read_text(path).text.rstrip("\n") + "\n"
    if not (section := _TABLES.search(old)):
        return f"{old}\n{new}"
    lines = re.sub("(?m)^  ", section["indent"] or "  ", new.removeprefix("tables:\n"))
    at = old.index("\n", section.start()) + 1
    return f"{old[:at]}{lines}\n{old[at:]}"
