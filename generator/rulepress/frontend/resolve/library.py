"""Resolves a project's books: first the definitions, then the pages, then the links."""

import unicodedata
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from ...diagnostics import Refusal, Report, Severity
from ...language.types import Type
from ...model import Book, Definition, MarkdownExtension, Pattern, Term, Value
from ...model.display import folded
from ...model.used_books import DRAFT, UsedBook
from ...util.memo import recorded
from ..source.files import Sources
from ..source.folder import WrittenDefinition, read_book
from ..source.markdown.extensions import as_frozen
from ..source.nodes import Node
from ..source.shapes import ConstantShape, RecordShape, RuleShape, TableShape, TermShape
from ..source.written_form import Parent, WrittenForm
from .accepted_warnings import accepted_warnings
from .context import Context
from .descriptions import describe
from .draft_only import draft_only_pages, leave_out
from .former_names import check_former_ids
from .hacks.blame import move_inherited_faults
from .hacks.links import HackLinker
from .hacks.parents import with_parent
from .mkdocs_prose import read_extensions
from .pages.aliases import Aliases, published_aliases
from .pages.copies import with_copies
from .pages.drafts import draft_pages
from .pages.finishing import Finisher
from .pages.layout import lay_out
from .pages.links import Linker
from .pages.old_addresses import old_addresses
from .pages.outline import Outline
from .pages.published import check_addresses, published_files, safe_digests
from .pages.snippets import with_repeats_marked
from .pins import DraftChain, Pin, no_release
from .record_values import read_records
from .records import resolve_record
from .registry import Registry, Resolution, RowToConfirm
from .rules import resolve_rule
from .settings import with_settings
from .slots import resolve_constant
from .supplements import read_uses, used_files, with_used_parts
from .tables.table import resolve_table


@dataclass(frozen=True)
class Resolved:
    book: Book
    files: dict[str, Path]  # where each of the book's files is, by address
    aliases: Aliases


class BookResolver:
    """The books of a project. One that another links to is outlined on demand."""

    def __init__(
        self,
        sources: Sources,
        folders: list[Path],
        extensions: Callable[[], Sequence[MarkdownExtension]] = tuple,
        released: str | None = None,
        pinned: Callable[[Pin], Parent] = no_release,
        used: Callable[[Pin], UsedBook] = no_release,
    ) -> None:
        """Start with no book read. `extensions` gives those of mkdocs.yml, if a book needs them.

        The book that is to be `released` is read without its draft-only pages. `pinned` gives
        the release that a hack extends, and `used` one that a supplement uses.
        """
        self._released = {released} if released else set()
        self._sources = sources
        self.memo, self.subject_name = sources.memo, "books"
        self.memo.consult(self)
        self._extensions = extensions
        self._folders = {unicodedata.normalize("NFC", folder.name): folder for folder in folders}
        self._outlines: dict[str, Outline] = {}
        self._chain = DraftChain(self._folders)
        self._release_as_parent, self._used_release = pinned, used
        self._used_drafts: dict[str, UsedBook] = {}
        self._waiting: dict[str, Outline] = {}  # made without the drafts that they build on

    def resolve(self, id: str, report: Report) -> Resolved:
        """Return the book, which is sound only if no error has gone to `report`."""
        outline = self.outline(id)
        assert outline
        context, shape = outline.context, outline.book.shape
        kind = HackLinker if outline.book.inheritance else Linker
        linker = kind(outline, self._linked_book)
        finisher = Finisher(outline, partial(kind, outline, self._linked_book))
        earlier = filter(None, (self.outline(each) for each in self._folders if each < id))
        forwarded = old_addresses(outline, self._folders, earlier)
        extensions = outline.book.extensions
        book = Book(
            id=id,
            title=context.words(shape.title if shape else None, id),
            definitions={id: finisher.definition(id) for id in outline.definitions},
            homes=outline.homes,
            pages=tuple(
                finisher.page(page, forwarded.get(path, ())) for path, page in outline.pages.items()
            ),
            nav=finisher.nav(),
            extensions=extensions and tuple(map(as_frozen, extensions)),
        )
        book = with_repeats_marked(outline, book)
        book = with_copies(outline, _with_autolinks(outline, book))
        book = with_settings(context, linker, book, shape) if shape else book
        units = tuple(each for _, each in sorted(context.registry.units.items()) if each)
        book = replace(book, patterns=_patterns(context), units=units)
        book = with_used_parts(context, book)
        if context.registry.proofreads:
            from .patterns.proofreading import proofread

            proofread(context, book)
        others = filter(None, map(self.outline, self._folders))
        linked = finisher.linked_assets | linker.linked_assets
        files = published_files(outline, book, linked, others)
        files |= used_files(context.registry.used_books, book)
        digests = safe_digests(self._sources, files, context.report)
        files = {address: files[address] for address in digests}
        check_addresses(outline, files)
        move_inherited_faults(outline.book, context.report)
        report.accept(accepted_warnings(outline.book, report))
        report.extend(context.report)
        if context.report.failures and not context.report.count(Severity.ERROR):
            # A link failed because of a fault in the book that it leads to.
            for other in self._outlines.values():
                report.extend(other.report)
        book = _with_stable_parts(context, replace(book, files=digests))
        return Resolved(book, files, published_aliases(outline))

    def resolve_anew(self, outline: Outline, report: Report) -> Book:
        """Return a book from another outline than its own, such as that of a translation."""
        other = copy(self)
        other._outlines = {**self._outlines, outline.book.id: outline}
        return other.resolve(outline.book.id, report).book

    def outline(self, name: str) -> Outline | None:
        matches = [id for id in self._folders if folded(id) == folded(name)]
        id = name if name in self._folders else next(iter(matches), None)
        if id is None:
            return None
        must_wait = self._chain.must_wait(id)
        if known := self._outlines.get(id) or (self._waiting.get(id) if must_wait else None):
            return known
        outline = self._outline(self._folders[id])
        lacks_a_book = outline.book.is_lost or outline.context.registry.used_books.lost
        kept = self._waiting if must_wait and lacks_a_book else self._outlines
        kept[id] = outline
        return outline

    def _linked_book(self, name: str) -> Outline | None:
        """Return the book that a link names, and record that the link depends on its names."""
        if self.memo.running:
            self._names_in(name)
        return self.outline(name)

    @recorded
    def _names_in(self, name: str) -> str | None:
        outline = self.outline(name)
        return f"{outline.book.id} {outline.digest}" if outline else None

    def written_form(self, id: str, files: Mapping[str, Path]) -> WrittenForm:
        """Return what a hack would start from, of a sound book that publishes these files."""
        from .hacks.writing import written_form  # which only releases and hacks need

        return written_form(self._outlines[id], files, self.outline)

    def _sound_draft(self, id: str) -> Resolved:
        self._released |= {id} if self._released else set()
        resolved = self.resolve(id, faults := Report())
        if faults.failures:
            raise Refusal  # they are in its outline's report
        return resolved

    def _draft_as_parent(self, id: str) -> Parent:
        resolved = self._sound_draft(id)
        parent = Parent(id, resolved.book, resolved.files, self.written_form(id, resolved.files))
        return self.memo.stable(("parent", id), parent)

    def _used_draft(self, id: str) -> UsedBook:
        if id not in self._used_drafts:
            resolved = self._sound_draft(id)
            self._used_drafts[id] = UsedBook(resolved.book, DRAFT, resolved.files)
        return self._used_drafts[id]

    def _parent(self, id: str, pin: Pin) -> Parent:
        return self._chain.find(id, "extends", pin, self._release_as_parent, self._draft_as_parent)

    def _used_book(self, id: str, pin: Pin) -> UsedBook:
        return self._chain.find(id, "uses", pin, self._used_release, self._used_draft)

    def _outline(self, folder: Path) -> Outline:
        report = Report()
        book = read_book(self._sources, folder, report)
        draft_only = draft_only_pages(book, report)
        leave_out(book, draft_only if book.id in self._released else [])
        book = with_parent(book, partial(self._parent, book.id), report)
        book.extensions = read_extensions(book, self._extensions, report)
        used_books = read_uses(book, partial(self._used_book, book.id), report)
        registry = Registry(book, used_books, _resolve_definition, _read_records, report)
        context = Context(registry, report)
        for state in [registry.resolve(id) for id in registry.written]:
            report.extend(state.report)
        context.map(lambda e: context.confirm_row(e.table, e.key), report.notes(RowToConfirm))
        check_former_ids(context)
        definitions = {
            id: context.recall(("described", id), each, partial(describe, context, each))
            for id, each in registry.written.items()
        }
        outline = Outline(context, definitions, draft_pages(context, definitions))
        lay_out(outline)
        move_inherited_faults(book, report)
        return outline


def _with_autolinks(outline: Outline, book: Book) -> Book:
    if not any(getattr(each, "autolink", False) for each in book.definitions.values()):
        return book
    from .autolinks.linking import with_autolinks  # slow to load, as are patterns

    return with_autolinks(outline, book)


def _patterns(context: Context) -> dict[str, Pattern]:
    if not context.book.patterns:
        return {}
    from .patterns.reading import read_patterns

    return read_patterns(context)


def _with_stable_parts(context: Context, book: Book) -> Book:
    """Return the book with the very pages and definitions of the last check that are the same."""
    pages = tuple(context.stable(("final page", each.path), each) for each in book.pages)
    definitions = {id: context.stable(("final", id), d) for id, d in book.definitions.items()}
    return replace(book, pages=pages, definitions=definitions)


def _read_records(registry: Registry, report: Report, node: Node, type: Type) -> Value:
    return read_records(Context(registry, report), node, type)


def _resolve_definition(
    registry: Registry, written: WrittenDefinition, state: Resolution
) -> Definition:
    context = Context(registry, state.report)
    match shape := written.shape:
        case None:
            raise Refusal
        case ConstantShape():
            return resolve_constant(context, written.id, shape, state)
        case TableShape():
            return resolve_table(context, written.id, shape, state)
        case RecordShape():
            return resolve_record(context, written.id, shape, state)
        case RuleShape():
            return resolve_rule(context, written.id, shape, state)
    assert isinstance(shape, TermShape)
    return Term(id=str(written.id), title="")
