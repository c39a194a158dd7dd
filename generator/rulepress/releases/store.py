"""A release on disk: the book as JSON, its files, and a manifest that seals both.

A book's releases share one folder of files, each named by its digest, so that a picture is
stored once. A release that has a folder of files of its own uses that one.
"""

import datetime
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path, PurePosixPath
from typing import Any

from ..diagnostics import Code, Refusal, Report
from ..frontend.source.attachments import danger_in_file
from ..frontend.source.files import Sources
from ..frontend.source.written_form import WrittenForm
from ..model import Book
from ..util.cache import NO_CACHE, Cache, state_of
from ..util.files import replace_files, write_files
from ..util.folders import atomic_folder
from ..util.hashing import digest
from .edition import Edition, Original, Translation, with_lf
from .form_vetting import is_sound_form
from .status import read_status
from .tidying import tidied, tidy_notes
from .versions import Version
from .vetting import is_sound

FORMAT = 2
RELEASES = "_releases"
MANIFEST = "release.json"
_BOOK = "book.json"
_FILES = "files"
_TRANSLATION = "translations/{}.json"
_MESSAGES = "translations/{}.po"
_LANGUAGE = re.compile(r"[a-z]{2,3}(-[a-zA-Z0-9]{2,8})*")
_WRITTEN = "written.json"
_ORIGINAL = "original.json"
# Git would otherwise change line ends on Windows, which looks like an edit.
FOR_GIT = {".gitattributes": "* -text linguist-generated\n"}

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


def release_versions(folder: Path) -> list[Version]:
    """Return the versions of the book in `folder`, oldest first."""
    names = (each.name for each in (folder / RELEASES).glob("*") if each.is_dir())
    return sorted(filter(None, map(Version.find, names)))


def standing_versions(sources: Sources, folder: Path) -> list[Version]:
    """Return the versions of the book in `folder` that are not withdrawn, oldest first."""
    statuses = (
        (v, read_status(sources, folder / RELEASES / v.name)) for v in release_versions(folder)
    )
    return [version for version, status in statuses if not status.withdrawal]


def write_release(edition: Edition, folder: Path) -> Path:
    """Write a release of the book in `folder`, and return the release's own folder."""
    from .schema.encoding import encode_book  # slow to load

    assert edition.version
    target, content = folder / RELEASES / edition.name, encode_book(edition.book)
    manifest: dict[str, object] = {
        "format": FORMAT,
        "version": edition.name,
        "follows": edition.follows and edition.follows.name,
        "date": edition.date and edition.date.isoformat(),
        "notes": edition.notes,
        "linked_versions": dict(edition.linked_versions),
        "book": digest(content),
    }
    translated, listed = _translation_files(edition)
    manifest |= {"translations": listed} if listed else {}
    for_hacks = _for_hacks(edition, manifest)
    sealed = {**manifest, "seal": _seal(manifest)}
    text = json.dumps(sealed, ensure_ascii=False, indent=0, separators=(",", ":"))
    with atomic_folder(target, replace=False) as fresh:
        refuse_if_released(folder, edition.version)
        _share_files(edition, target)
        write_files(fresh, translated | for_hacks)
        write_files(fresh, {_BOOK: content, MANIFEST: text, **FOR_GIT})
    return target


def _translation_files(edition: Edition) -> tuple[dict[str, bytes], dict[str, dict[str, str]]]:
    """Return the files of the edition's translations by name, and what the manifest lists."""
    from .schema.encoding import encode_book  # slow to load

    files, listed = dict[str, bytes](), dict[str, dict[str, str]]()
    for language, each in edition.translations.items():
        assert each.content and each.messages
        book, messages = encode_book(each.content()), each.messages()
        files |= {_TRANSLATION.format(language): book, _MESSAGES.format(language): messages}
        listed[language] = {
            "book": digest(book),
            "messages": digest(messages),
            "source": each.source,
        }
    return files, listed


def _for_hacks(edition: Edition, manifest: dict[str, Any]) -> dict[str, bytes]:
    """Return the written form and a hack's original by file, and enter them in the manifest."""
    from .schema.encoding import encode_book
    from .schema.written import encode_form

    files = {}
    if edition.written_form:
        files[_WRITTEN] = encode_form(edition.written_form())
        manifest["written"] = digest(files[_WRITTEN])
    if original := edition.original:
        files[_ORIGINAL] = encode_book(original.book)
        manifest["original"] = {
            "id": original.id,
            "version": original.version and original.version.name,
            "book": digest(files[_ORIGINAL]),
        }
    return files


def _share_files(edition: Edition, release: Path) -> None:
    """Add those of the edition's files that the book's releases do not have yet."""
    for address, path in edition.files.items():
        shared, content = (
            _shared_file(release, address, edition.book.files[address]),
            path.read_bytes(),
        )
        if not shared.is_file() or shared.read_bytes() != content:
            replace_files({shared: content})
    if edition.files:
        replace_files({release.with_name(_FILES) / name: text for name, text in FOR_GIT.items()})


def _shared_file(release: Path, address: str, wanted: str) -> Path:
    return release.with_name(_FILES) / f"{wanted}{PurePosixPath(address).suffix.lower()}"


def _file_of(release: Path, address: str, wanted: str) -> Path:
    """Return where the release's file at this address is, or belongs."""
    own = release / _FILES
    return own / address if own.is_dir() else _shared_file(release, address, wanted)


def warn_of_missing_releases(
    sources: Sources, folder: Path, editions: Iterable[Edition], report: Report
) -> None:
    """Warn of each release of the book in `folder` that follows one that is no longer there."""
    versions = release_versions(folder)
    for each in editions:
        if each.follows and each.follows not in versions:
            report.warning(
                Code.UNKNOWN_RELEASE,
                sources.top_of(folder / RELEASES / each.name / MANIFEST),
                f"release {each.name} follows {each.follows}, which is missing, "
                "so its errata are not those that it was released with",
                f"restore {RELEASES}/{each.follows} from version control; "
                "`rulepress withdraw` takes a release back without deleting it",
            )


def refuse_if_released(folder: Path, version: Version) -> None:
    """Refuse a version that the book in `folder` already has."""
    if same := [each for each in release_versions(folder) if each == version]:
        message = f"`{folder.name}` already has a release {same[0]}, and a release never changes"
        raise Refusal.of(Code.RELEASE_EXISTS, None, message, "choose a higher version")


def read_release(
    sources: Sources, folder: Path, version: Version, id: str, cache: Cache = NO_CACHE
) -> Edition:
    """Return a verified release. If `cache` has verified it before, its book loads on first use."""
    release = folder / RELEASES / version.name
    manifest, state = _read_manifest(sources, release), state_of([release])
    status = read_status(sources, release)
    files: dict[str, Path] = {}
    with _refusing(Code.RELEASE_UNREADABLE, sources, release, MANIFEST):
        format, seal, linked = manifest["format"], manifest["seal"], manifest["linked_versions"]
        _confirm(format in (1, FORMAT) and all(map(Version.find, linked.values())))
        read = partial(_book_in, sources, id, release, int(format), str(manifest["book"]), state)
        follows = Version.find(manifest["follows"] or "")
        day = datetime.date.fromisoformat(manifest["date"]) if manifest["date"] else None
        notes = tidy_notes(str(manifest["notes"])) if status.notes is None else status.notes
        edition = Edition(
            read, files, version, linked, follows, day, notes, seal, status.withdrawal
        )
        edition = replace(edition, is_format_1=format == 1)
        if listed := manifest.get("translations"):
            translations = _translations(sources, id, release, listed, state)
            edition = replace(edition, translations=translations)
        edition = _with_what_hacks_need(sources, release, manifest, state, edition)
    name = f"{id} {version}"
    key = seal, cache.contents_of(name, [release])
    if "written" in manifest or "original" in manifest:
        vet = partial(_vet_for_hacks, sources, release, manifest, edition)
        cache.recall(f"vetted for hacks {name}", key, vet)
    # Vetted through the edition, which then keeps the book and does not read it a second time.
    digests = cache.recall(f"vetted {name}", key, lambda: _vet_book(sources, release, edition.book))
    files |= {address: _file_of(release, address, wanted) for address, wanted in digests.items()}
    if files:
        key = seal, cache.contents_of(f"files {name}", files.values())
        cache.recall(f"vetted files {name}", key, partial(_vet_files, sources, release, digests))
    return edition


def _with_what_hacks_need(
    sources: Sources, release: Path, manifest: dict[str, Any], state: str, edition: Edition
) -> Edition:
    """Return the edition with the ways to its written form and its original, if it has them."""
    if "written" in manifest:
        read = partial(_form_in, sources, release, str(manifest["written"]), edition.content)
        edition = replace(edition, written_form=read)
    if (stored := manifest.get("original")) is not None:
        id, wanted = str(stored["id"]), str(stored["book"])
        content = partial(_book_in, sources, id, release, FORMAT, wanted, state, _ORIGINAL)
        original = Original(id, Version.find(stored["version"] or ""), wanted, content)
        edition = replace(edition, original=original)
    return edition


def _vet_for_hacks(
    sources: Sources, release: Path, manifest: dict[str, Any], edition: Edition
) -> bool:
    """Refuse an edited written form or a harmful original. The form is vetted when it is read."""
    if "written" in manifest:
        _verified(sources, release, _WRITTEN, str(manifest["written"]))
    if edition.original:
        with _refusing(Code.RELEASE_UNREADABLE, sources, release, _ORIGINAL):
            _confirm(is_sound(edition.original.book))
    return True


def _form_in(
    sources: Sources, release: Path, wanted: str, content: Book | Callable[[], Book]
) -> WrittenForm:
    from .schema.written import decode_form  # slow to load

    book = content if isinstance(content, Book) else content()
    with _refusing(Code.RELEASE_UNREADABLE, sources, release, _WRITTEN):
        form = decode_form(_verified(sources, release, _WRITTEN, wanted), book.language)
        _confirm(is_sound_form(form, book))
    return form


def _translations(
    sources: Sources, id: str, release: Path, listed: Mapping[str, Any], state: str
) -> dict[str, Translation]:
    """Return the translations that a manifest lists. Each is vetted when it is first read."""
    translations = {}
    for language, each in listed.items():
        _confirm(bool(_LANGUAGE.fullmatch(language)))
        _verified(sources, release, _TRANSLATION.format(language), each["book"])
        read = partial(_translated_book, sources, id, release, language, each["book"], state)
        messages = partial(
            _verified, sources, release, _MESSAGES.format(language), each["messages"]
        )
        messages()
        translations[language] = Translation(read, messages, str(each["source"]))
    return translations


def _translated_book(
    sources: Sources, id: str, release: Path, language: str, wanted: str, state: str
) -> Book:
    name = _TRANSLATION.format(language)
    book = _book_in(sources, id, release, FORMAT, wanted, state, name)
    with _refusing(Code.RELEASE_UNREADABLE, sources, release, name):
        _confirm(book.language == language and bool(book.lexicon) and is_sound(book))
    return book


def _verified(sources: Sources, release: Path, name: str, wanted: str) -> bytes:
    """Return one of a release's texts, if it has this digest."""
    with _refusing(Code.RELEASE_EDITED, sources, release, name):
        content = _read(sources, release / name).replace(b"\r\n", b"\n")
        _confirm(digest(content) == wanted)
    return content


def _read_manifest(sources: Sources, release: Path) -> dict[str, Any]:
    """Return the manifest, if it matches its seal. A later format may be sealed in another way."""
    with _refusing(Code.RELEASE_EDITED, sources, release, MANIFEST):
        manifest: dict[str, Any] = json.loads(_read(sources, release / MANIFEST))
        if manifest["format"] > FORMAT:
            reason = f"has format {manifest['format']}, newer than {FORMAT}"
            raise _refusal(Code.RELEASE_TOO_NEW, sources, release, MANIFEST, reason)
        _confirm(manifest["seal"] == _seal(manifest) and manifest["version"] == release.name)
    return manifest


@lru_cache(maxsize=4)
def _book_in(
    sources: Sources,
    id: str,
    release: Path,
    format: int,
    wanted: str,
    state: str,
    name: str = _BOOK,
) -> Book:
    """Return a release's book. `state`, that of its files, keeps the cache from hiding an edit."""
    from .migrate import v1_to_v2
    from .schema.encoding import decode_book  # slow to load
    from .schema.reading_formulas import UnknownWordError

    content = _verified(sources, release, name, wanted)
    with _refusing(Code.RELEASE_UNREADABLE, sources, release, name):
        if format == 1:
            migrated = json.dumps(v1_to_v2(json.loads(content)), ensure_ascii=False)
            return tidied(decode_book(migrated, id), migrated)
        try:
            return decode_book(content, id)
        except UnknownWordError as word:
            reason = f"uses `{word}`, which this Rulepress does not know"
            raise _refusal(Code.RELEASE_TOO_NEW, sources, release, name, reason) from None


def _vet_book(sources: Sources, release: Path, book: Book) -> dict[str, str]:
    """Refuse a book that could do harm, and return the digests of its files by address."""
    with _refusing(Code.RELEASE_UNREADABLE, sources, release, _BOOK):
        _confirm(is_sound(book))
    return dict(book.files)


def _vet_files(sources: Sources, release: Path, digests: Mapping[str, str]) -> None:
    """Refuse a file that was edited, or that could do harm."""
    for address, wanted in digests.items():
        path = _file_of(release, address, wanted)
        with _refusing(Code.RELEASE_EDITED, sources, release, path):
            content = _read(sources, path)
            _confirm(wanted in map(digest, _checkouts(content)))
        if danger_in_file(address, content):
            raise _refusal(Code.RELEASE_UNREADABLE, sources, release, path)


def _checkouts(content: bytes) -> Iterator[bytes]:
    """Yield the file as it is, and a text also with each kind of line end."""
    yield content
    if b"\0" not in content:
        yield with_lf(content)
        yield with_lf(content).replace(b"\n", b"\r\n")


@contextmanager
def _refusing(code: Code, sources: Sources, release: Path, name: str | Path) -> Iterator[None]:
    """Turn any error into a refusal of this file of the release, since it may hold anything."""
    try:
        yield
    except Refusal:
        raise
    except Exception as error:
        raise _refusal(code, sources, release, name) from error


def _refusal(
    code: Code, sources: Sources, release: Path, name: str | Path, reason: str = ""
) -> Refusal:
    message, hint = _FAULTS[code]
    place = sources.top_of(release / name)
    return Refusal.of(code, place, f"release {release.name} {message.format(reason)}", hint)


def _read(sources: Sources, path: Path) -> bytes:
    sources.confine(path)
    _confirm(path.is_file())
    return sources.read_bytes(path, is_source=False)


def _confirm(holds: bool) -> None:
    if not holds:
        raise ValueError


def _seal(manifest: Mapping[str, Any]) -> str:
    """Return the digest of all that the manifest holds but the seal itself."""
    sealed = {key: value for key, value in manifest.items() if key != "seal"}
    return digest(json.dumps(sealed, sort_keys=True).encode())
