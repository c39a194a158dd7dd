"""A project's books, and what can be done with them. Each step refuses after an error."""

from __future__ import annotations

import sys
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from ..backends.python.names import package_name
from ..diagnostics import Code, Refusal, Report, Severity, Span, did_you_mean, listed
from ..frontend.resolve.draft_only import draft_only_pages
from ..frontend.resolve.library import BookResolver, Resolved
from ..frontend.resolve.pins import Pin, pins_used_by
from ..frontend.resolve.translations.files import WrittenTranslation
from ..frontend.source.folder import BOOK_FILES, is_private
from ..frontend.source.provider import FileProvider
from ..model import Book
from ..model.display import slug
from ..releases import (
    DRAFT,
    LATEST,
    Edition,
    Version,
    latest_of,
    read_release,
    release_versions,
    same_book,
    standing_versions,
    warn_of_missing_releases,
)
from ..site.downloads import chosen_downloads
from ..util.cache import NO_CACHE, Cache
from ..util.choices import DOWNLOADABLE, ExportKind
from ..util.memo import NO_MEMO, Memo
from .charts import same_but_for_bars, with_bars
from .extensions import check_extensions
from .folder import SOURCES, ProjectFolder
from .hacks import Hacks, with_original
from .pins import PinnedReleases, has_new_pin
from .run import Run
from .translations import same_translations, with_translations, written_translations

if TYPE_CHECKING:  # slow to load, and checking a sound book needs none
    from ..editing.links import BrokenLink
    from ..errata import Subject
    from ..frontend.resolve.pages.outline import Outline
    from ..frontend.resolve.translations.books import Translatable

Editions = tuple[Edition, ...]

# Room for the deepest formulas and chains of rules that the stated limits allow.
_RECURSION_LIMIT = 20_000
_RELEASES_SEARCHED = 5  # for where a lost link once led


class Project(ProjectFolder):
    """A project's books. It reads each file once, so ask a `Workspace` for one after an edit."""

    def __init__(
        self,
        root: Path,
        run: Run,
        settings_file: Path | None = None,
        cache: Cache = NO_CACHE,
        provider: FileProvider | None = None,
        memo: Memo = NO_MEMO,
    ) -> None:
        super().__init__(root, run, settings_file, provider, memo)
        sys.setrecursionlimit(max(sys.getrecursionlimit(), _RECURSION_LIMIT))
        self.cache = cache
        self._drafts: dict[str, Edition] = {}
        self._charted: dict[str, Edition] = {}
        self._faulty: set[str] = set()
        self._translations: dict[str, list[WrittenTranslation]] = {}
        self.pins = PinnedReleases(self.sources, cache, run.report)
        self.hacks = Hacks(self.pins, run.report)

    @cached_property
    def folders(self) -> dict[str, Path]:
        """Return each book's folder, by its id."""
        root = self.sources.root
        folders = sorted(self.sources.list_folder(root)) if self.sources.is_folder(root) else []
        return {unicodedata.normalize("NFC", f.name): f for f in folders if self._is_book(f)}

    @cached_property
    def downloads(self) -> list[ExportKind]:
        """Return the exports that mkdocs.yml asks for on each edition's downloads page."""
        chosen = chosen_downloads(self.settings, list(DOWNLOADABLE), self.run.report)
        return list(map(ExportKind, chosen))

    def book_holding(self, path: Path) -> str | None:
        path, folders = path.resolve(), self.folders.items()
        return next((id for id, folder in folders if path.is_relative_to(folder.resolve())), None)

    def chosen(self, book: str | None) -> list[str]:
        """Return the id of that book, or of every book."""
        if not self.folders:
            hint = f"make {SOURCES}/my-game/book.yaml, with one line: `title: My Game`"
            raise Refusal.of(Code.NO_BOOK, None, f"{SOURCES} holds no book", hint)
        if book is not None and book not in self.folders:
            hint = did_you_mean(book, self.folders)
            raise Refusal.of(Code.NO_BOOK, None, f"there is no book `{book}`", hint)
        return list(self.folders) if book is None else [book]

    def only(self, book: str | None) -> str:
        """Return the id of that book, or of the only one."""
        first, *others = self.chosen(book)
        if others:
            hint = f"choose one with `--book`: {listed(self.folders, 'or')}"
            raise Refusal.of(Code.NO_BOOK, None, "this project has several books", hint)
        return first

    def edition(self, id: str, at: str | None = None) -> Edition:
        """Return a release, or else the sources as they stand, which must have no error.

        A book that has no sources gives its newest release.
        """
        return self._edition(id, at, self._draft_with_bars)

    def rules(self, id: str, at: str | None = None) -> Book:
        """Return an edition's book, to be rolled or weighed. A draft's charts have no bars."""
        return self._edition(id, at, self._draft).book

    def _edition(self, id: str, at: str | None, draft: Callable[[str], Edition]) -> Edition:
        versions = release_versions(self.folders[id])
        if at == LATEST:
            at = str(latest_of(standing_versions(self.sources, self.folders[id])) or DRAFT)
        if at is None or at == DRAFT:
            with self.run.report.all_or_nothing():
                return draft(id)
        if (wanted := Version.read(at)) not in versions:
            hint = f"its releases are {listed(versions)}" if versions else "it has no release yet"
            raise Refusal.of(Code.UNKNOWN_RELEASE, None, f"`{id}` has no release {at}", hint)
        return self._release(id, versions[versions.index(wanted)])

    def check(self, book: str | None = None, *, has_bars: bool = False) -> dict[str, Editions]:
        """Check the sources, the releases and the settings, and return each book's editions.

        The charts of a draft are worked out only with `has_bars`.
        """
        with self.run.report.catching():
            _ = self.settings, self.downloads
        self._check_book_names()
        editions = {id: self.editions(id, has_bars=has_bars) for id in self.chosen(book)}
        with self.run.report.catching():
            check_extensions(self, editions, is_whole=book is None)
        self.run.stop_unless_ok()
        return editions

    def test(self, book: str | None = None) -> dict[str, Editions]:
        editions = self.check(book, has_bars=True)
        for id in editions:
            self._run_tests(self._draft(id).book)
        self.run.stop_unless_ok()
        return editions

    def releasable(self, id: str) -> Edition:
        """Return the draft as a release would hold it, which is without its draft-only pages."""
        draft, outline = self.with_translations(self.edition(id)), self._library.outline(id)
        if not outline:
            return draft
        builds_on_others = outline.book.inheritance or DRAFT in draft.book.uses.values()
        if not builds_on_others and not draft_only_pages(outline.book, Report()):
            return replace(draft, written_form=partial(self._library.written_form, id, draft.files))
        library = self._resolver(id)
        resolved = library.resolve(id, faults := Report())
        hint = (
            "a release leaves out each page that says `draft_only: true`, and all that it defines"
        )
        errors = (each for each in faults if each.severity is Severity.ERROR)
        if faults.failures:
            raise Refusal(replace(each, hints=(hint,)) for each in errors)
        edition = self._as_edition(resolved)
        # The draft has had its warnings.
        edition = self.hacks.finished(edition, library.outline(id), self.releasable, Report())
        form = partial(library.written_form, id, resolved.files)
        book = with_bars(edition.book, self.cache, Report())
        edition = replace(edition, content=book, written_form=form)
        return self.with_translations(edition, library)

    def with_translations(self, edition: Edition, library: BookResolver | None = None) -> Edition:
        """Return the edition with its translations. A draft's faulty ones go to the report."""
        if edition.version:
            return edition
        book, folder = edition.book, self.folders[edition.book.id]
        if book.id not in self._translations:
            found = written_translations(self.sources, folder, book.language, self.run.report)
            self._translations[book.id] = found
        translatable = partial(self._translatable, library or self._library, book)
        return with_translations(edition, self._translations[book.id], translatable)

    def translatable(self, id: str) -> Translatable:
        """Return the draft, which must have no error, ready to be translated."""
        self.outline(id)
        return self._translatable(self._library, self.rules(id))

    def _translatable(self, library: BookResolver, book: Book) -> Translatable:
        from ..frontend.resolve.translations.books import Translatable

        outline = library.outline(book.id)
        assert outline
        return Translatable(book, outline, library.resolve_anew, partial(self._used_in, book))

    def _used_in(self, book: Book, language: str) -> dict[str, Book]:
        """Return the translation of each book that this one uses, if it has that language."""
        used = {pin.book: self.pinned(pin) for pin in pins_used_by(book)}
        found = {id: each for id, each in used.items() if language in each.translations}
        return {id: each.in_language(language).book for id, each in found.items()}

    def pinned(self, pin: Pin) -> Edition:
        """Return the release or the draft that a book extends or uses, with its translations."""
        if pin.version:
            return self.pins.release(pin)
        return self.with_translations(self.edition(pin.book))

    def outline(self, id: str) -> Outline:
        """Return all that the sources of a book name, which must have no error."""
        self.rules(id)
        if not (outline := self._library.outline(id)):
            raise Refusal.of(Code.NO_BOOK, None, f"`{id}` has only releases", "restore its sources")
        return outline

    def outline_so_far(self, id: str) -> Outline | None:
        """Return all that the sources of a book name, whatever faults they have."""
        return self._library.outline(id)

    def book_so_far(self, id: str) -> Book:
        """Return the draft, which is sound only if no error has gone to the run's report."""
        return self._draft(id).book

    def place_of(self, id: str, subject: Subject) -> Span | None:
        """Return where the sources of the book `id` define a change's subject."""
        outline = self._library.outline(id)
        if outline is None:
            return None
        if subject.sort == "page":
            written = outline.pages[subject.id].written
            return written.span if written else None
        return outline.context.registry.written[subject.id].id.span

    def editions(self, id: str, *, has_bars: bool = True) -> Editions:
        """Return the book's releases, and its draft if that is new or has to be `latest`."""
        editions = []
        for version in release_versions(self.folders[id]):
            with self.run.report.catching():
                editions.append(self._release(id, version))
        warn_of_missing_releases(self.sources, self.folders[id], editions, self.run.report)
        with self.run.report.catching():
            draft = self._draft_with_bars(id) if has_bars else self._draft(id)
            draft, is_exact = (
                self.with_translations(draft),
                has_bars and not self.run.report.failures,
            )
            self.hacks.warn_of_errata(draft, editions)
            is_same = same_book if has_bars else same_but_for_bars
            if draft.version is None and (
                all(each.withdrawal for each in editions)
                or not is_same(draft.book, editions[-1].book_with_line_ends_of(draft))
                or not same_translations(draft, editions[-1], is_exact=is_exact)
                or has_new_pin(draft, editions[-1])
            ):
                editions.append(draft)
        return tuple(editions)

    def drafts(self, ids: list[str]) -> Iterator[Book]:
        return (self._draft(id).book for id in ids)

    def broken_links(self, id: str) -> list[BrokenLink]:
        """Return the book's broken links. Its other faults go to the report, and stop nothing."""
        from ..editing.links import broken_links

        if not self._has_sources(self.folders[id]):
            return []
        book = self._library.resolve(id, self.run.report).book
        return broken_links(self._library, book, self.run.report, partial(self._releases, id))

    def _release(self, id: str, version: Version) -> Edition:
        edition = read_release(self.sources, self.folders[id], version, id, self.cache)
        return replace(edition, project_extensions=self.markdown_extensions)

    def _releases(self, id: str) -> list[Edition]:
        """Return the newest few releases that can be read, newest first."""
        editions = []
        for version in release_versions(self.folders[id])[::-1][:_RELEASES_SEARCHED]:
            with suppress(Refusal):
                editions.append(self._release(id, version))
        return editions

    @cached_property
    def _library(self) -> BookResolver:
        return self._resolver()

    def _resolver(self, released: str | None = None) -> BookResolver:
        folders = [each for each in self.folders.values() if self._has_sources(each)]
        # A release is another book than the draft, so it shares no work with that.
        sources = replace(self.sources, memo=NO_MEMO) if released else self.sources
        return BookResolver(
            sources,
            folders,
            lambda: self.markdown_extensions,
            released,
            self.pins.as_parent,
            self.pins.as_used,
        )

    def _as_edition(self, resolved: Resolved) -> Edition:
        pinned = {id: version for id, version in resolved.book.uses.items() if version != DRAFT}
        return Edition(
            resolved.book,
            resolved.files,
            linked_versions=pinned,
            aliases=resolved.aliases,
            project_extensions=self.markdown_extensions,
        )

    def _draft(self, id: str) -> Edition:
        folder = self.folders[id]
        if id not in self._drafts and self._has_sources(folder):
            failures = self.run.report.failures
            resolved = self._library.resolve(id, self.run.report)
            self._faulty |= {id} if self.run.report.failures > failures else set()
            self._drafts[id] = self._as_edition(resolved)
            if id not in self._faulty:
                outline, draft = self._library.outline(id), self._drafts[id]
                self._drafts[id] = self.hacks.finished(draft, outline, self._draft, self.run.report)
            if self.run.surveys_links and any(self.run.report):
                self._add_link_hints(resolved.book)
        elif id not in self._drafts:
            versions = standing_versions(self.sources, folder) or release_versions(folder)
            self._drafts[id] = self._release(id, versions[-1])
        return self._drafts[id]

    def _draft_with_bars(self, id: str) -> Edition:
        draft = self._draft(id)
        if id not in self._charted and id not in self._faulty:
            with self.hacks.blaming(id) as report:
                book = with_bars(draft.book, self.cache, report)
            draft = draft if book is draft.book else replace(draft, content=book)
            self._charted[id] = with_original(draft, self._draft_with_bars)
        return self._charted.get(id, draft)

    def _add_link_hints(self, book: Book) -> None:
        from ..editing.links import add_hints

        add_hints(self._library, book, self.run.report, partial(self._releases, book.id))

    def _run_tests(self, book: Book) -> None:
        from ..verify import tests_of

        for test in tests_of(book):
            try:
                self.run.proofs += filter(None, [test.run()])
                self.run.passed += 1
            except Refusal as refusal:
                with self.hacks.blaming(book.id) as report:
                    report.extend(refusal.diagnostics)
                self.run.failed += 1

    def _check_book_names(self) -> None:
        seen: dict[str, str] = {}
        for id, folder in self.folders.items():
            for name in (slug(id), package_name(id)):
                if (first := seen.setdefault(name, id)) != id:
                    place = self.sources.top_of(folder / BOOK_FILES[0])
                    message = f"the books `{first}` and `{id}` would both be published as `{name}`"
                    self.run.report.error(Code.ADDRESS_CLASH, place, message, "rename one folder")

    def _has_sources(self, folder: Path) -> bool:
        if any(self.sources.is_file(folder / name) for name in BOOK_FILES):
            return True
        files = (path.relative_to(folder) for path in self.sources.provider.files_under(folder))
        written = (file for file in files if file.suffix.lower() in (".md", ".yaml", ".yml"))
        return any(not is_private(file.as_posix()) for file in written)

    def _is_book(self, folder: Path) -> bool:
        is_public = self.sources.is_folder(folder) and not is_private(folder.name)
        return is_public and (self._has_sources(folder) or bool(release_versions(folder)))
