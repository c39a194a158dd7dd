"""Reads a release: verifies its bytes, migrates an older format, builds the book and vets it."""

import datetime
import json
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from ..diagnostics import Code, Refusal
from ..frontend.resolve.pages.aliases import Aliases
from ..frontend.source.attachments import danger_in_file
from ..frontend.source.files import Sources
from ..frontend.source.written_form import WrittenForm
from ..model import Book
from ..util.cache import NO_CACHE, Cache, state_of
from ..util.hashing import digest
from .edition import Edition, Original, Translation, with_lf
from .form_vetting import is_sound_form
from .status import read_status
from .store import (
    BOOK,
    FORMAT,
    MANIFEST,
    MESSAGES,
    ORIGINAL,
    RELEASES,
    TRANSLATION,
    WRITTEN,
    file_of,
    seal_of,
)
from .tidying import tidied, tidy_notes
from .versions import Version
from .vetting import is_sound

_LANGUAGE = re.compile(r"[a-z]{2,3}(-[a-zA-Z0-9]{2,8})*")

# What is said of a release that is refused, and the hint.
_FAULTS = {
    Code.RELEASE_EDITED: (
        "was changed after it was frozen: this file is edited or missing",
        "restore it from version control; to correct the book, release a new version",
    ),
    Code.RELEASE_UNREADABLE: (
        "cannot be read: this file matches its seal, but is not what Rulepress writes",
        "restore it from version control; if Rulepress did write it, report this as a bug",
    ),
    Code.RELEASE_TOO_NEW: ("{}", "install a newer Rulepress"),
}


def read_release(
    sources: Sources, folder: Path, version: Version, id: str, cache: Cache = NO_CACHE
) -> Edition:
    """Return a verified release. If `cache` has verified it before, its book loads on first use."""
    path = folder / RELEASES / version.name
    reader = _Reader(sources, path, state_of([path]))
    manifest = reader.manifest()
    files: dict[str, Path] = {}  # which are known only once the book is vetted
    edition = reader.edition(manifest, id, version, files)
    name = f"{id} {version}"
    key = edition.seal, cache.contents_of(name, [path])
    if edition.written_form or edition.original:
        vet = partial(reader.vet_for_hacks, manifest, edition.original)
        cache.recall(f"vetted for hacks {name}", key, vet)
    # Vetted through the edition, which then keeps the book and does not read it a second time.
    digests = cache.recall(f"vetted {name}", key, lambda: reader.vet_book(edition.book))
    files |= {address: file_of(path, address, expected) for address, expected in digests.items()}
    if files:
        key = edition.seal, cache.contents_of(f"files {name}", files.values())
        cache.recall(f"vetted files {name}", key, partial(reader.vet_files, digests))
    return edition


@dataclass(frozen=True)
class _Reader:
    """A reader of one release's files. Each file must have the digest that is `expected`."""

    sources: Sources
    path: Path  # of the release's folder
    state: str  # of its files. It keys the cached book, so that an edited file is read again

    def manifest(self) -> dict[str, Any]:
        """Return the manifest, if it matches its seal.

        Its format is checked first, since a newer one may compute its seal differently.
        """
        with self._refusing(Code.RELEASE_EDITED, MANIFEST):
            manifest: dict[str, Any] = json.loads(self._read(self.path / MANIFEST))
            if manifest["format"] > FORMAT:
                reason = f"has format {manifest['format']}, newer than {FORMAT}"
                raise self._refusal(Code.RELEASE_TOO_NEW, MANIFEST, reason)
            _confirm(manifest["seal"] == seal_of(manifest))
            _confirm(manifest["version"] == self.path.name)
        return manifest

    def edition(
        self, manifest: dict[str, Any], id: str, version: Version, files: Mapping[str, Path]
    ) -> Edition:
        """Return the edition that the manifest describes. Its books are read on first use."""
        status = read_status(self.sources, self.path)
        with self._refusing(Code.RELEASE_UNREADABLE, MANIFEST):
            format, linked = manifest["format"], manifest["linked_versions"]
            _confirm(format in (1, FORMAT) and all(map(Version.find, linked.values())))
            book = partial(self.book, id, BOOK, str(manifest["book"]), int(format))
            form = partial(self._form, str(manifest.get("written")), book)
            translations = (manifest.get("translations") or {}).items()
            return Edition(
                book,
                files,
                version,
                linked_versions=linked,
                follows=Version.find(manifest["follows"] or ""),
                date=datetime.date.fromisoformat(manifest["date"]) if manifest["date"] else None,
                notes=tidy_notes(str(manifest["notes"])) if status.notes is None else status.notes,
                seal=manifest["seal"],
                withdrawal=status.withdrawal,
                translations={code: self._translation(id, code, e) for code, e in translations},
                original=self._original(manifest.get("original")),
                is_format_1=format == 1,
                aliases=_aliases_in(manifest),
                written_form=form if "written" in manifest else None,
            )

    @lru_cache(maxsize=4)  # noqa: B019 (it keeps only a few)
    def book(self, id: str, name: str, expected: str, format: int = FORMAT) -> Book:
        """Return the book in the file `name`, which is not vetted yet."""
        from .migrate import v1_to_v2
        from .schema.encoding import decode_book  # slow to load
        from .schema.reading_formulas import UnknownWordError

        content = self._verified(name, expected)
        with self._refusing(Code.RELEASE_UNREADABLE, name):
            if format == 1:
                migrated = json.dumps(v1_to_v2(json.loads(content)), ensure_ascii=False)
                return tidied(decode_book(migrated, id), migrated)
            try:
                return decode_book(content, id)
            except UnknownWordError as word:
                reason = f"uses `{word}`, which this Rulepress does not know"
                raise self._refusal(Code.RELEASE_TOO_NEW, name, reason) from None

    def vet_book(self, book: Book, name: str = BOOK) -> dict[str, str]:
        """Refuse a book that could do harm, and return the digests of its files by address."""
        with self._refusing(Code.RELEASE_UNREADABLE, name):
            _confirm(is_sound(book))
        return dict(book.files)

    def vet_files(self, digests: Mapping[str, str]) -> None:
        """Refuse a file that was edited, or that could do harm."""
        for address, expected in digests.items():
            path = file_of(self.path, address, expected)
            with self._refusing(Code.RELEASE_EDITED, path):
                content = self._read(path)
                _confirm(expected in map(digest, _with_any_line_ends(content)))
            if danger_in_file(address, content):
                raise self._refusal(Code.RELEASE_UNREADABLE, path)

    def vet_for_hacks(self, manifest: dict[str, Any], original: Original | None) -> None:
        """Refuse an edited written form or a harmful original. The form is vetted as it is read."""
        if "written" in manifest:
            self._verified(WRITTEN, str(manifest["written"]))
        if original:
            self.vet_book(original.book, ORIGINAL)

    def _original(self, listed: dict[str, Any] | None) -> Original | None:
        if listed is None:
            return None
        id, expected = str(listed["id"]), str(listed["book"])
        version = Version.find(listed["version"] or "")
        return Original(id, version, expected, partial(self.book, id, ORIGINAL, expected))

    def _form(self, expected: str, read_book: Callable[[], Book]) -> WrittenForm:
        from .schema.written import decode_form  # slow to load

        book = read_book()
        with self._refusing(Code.RELEASE_UNREADABLE, WRITTEN):
            form = decode_form(self._verified(WRITTEN, expected), book.language)
            _confirm(is_sound_form(form, book))
        return form

    def _translation(self, id: str, language: str, listed: dict[str, Any]) -> Translation:
        """Return a translation whose files are verified. Its book is vetted as it is read."""
        _confirm(bool(_LANGUAGE.fullmatch(language)))
        self._verified(TRANSLATION.format(language), listed["book"])
        messages = partial(self._verified, MESSAGES.format(language), listed["messages"])
        messages()
        book = partial(self._translated_book, id, language, listed["book"])
        return Translation(book, messages, str(listed["source"]))

    def _translated_book(self, id: str, language: str, expected: str) -> Book:
        name = TRANSLATION.format(language)
        book = self.book(id, name, expected)
        with self._refusing(Code.RELEASE_UNREADABLE, name):
            _confirm(book.language == language and bool(book.lexicon) and is_sound(book))
        return book

    def _verified(self, name: str, expected: str) -> bytes:
        """Return one of the release's texts, if it has this digest."""
        with self._refusing(Code.RELEASE_EDITED, name):
            content = self._read(self.path / name).replace(b"\r\n", b"\n")
            _confirm(digest(content) == expected)
        return content

    def _read(self, path: Path) -> bytes:
        self.sources.confine(path)
        _confirm(path.is_file())
        return self.sources.read_bytes(path, is_source=False)

    @contextmanager
    def _refusing(self, code: Code, name: str | Path) -> Iterator[None]:
        """Turn any error into a refusal of this file of the release, since it may hold anything."""
        try:
            yield
        except Refusal:
            raise
        except Exception as error:
            raise self._refusal(code, name) from error

    def _refusal(self, code: Code, name: str | Path, reason: str = "") -> Refusal:
        message, hint = _FAULTS[code]
        place = self.sources.top_of(self.path / name)
        return Refusal.of(code, place, f"release {self.path.name} {message.format(reason)}", hint)


def _aliases_in(manifest: Mapping[str, Any]) -> Aliases:
    return {
        path: {anchor: list(map(str, names)) for anchor, names in on_page.items()}
        for path, on_page in manifest.get("aliases", {}).items()
    }


def _with_any_line_ends(content: bytes) -> Iterator[bytes]:
    """Yield the file as it is, and a text also with each kind of line end that Git may give it."""
    yield content
    if b"\0" not in content:
        yield with_lf(content)
        yield with_lf(content).replace(b"\n", b"\r\n")


def _confirm(holds: bool) -> None:
    if not holds:
        raise ValueError
