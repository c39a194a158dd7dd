"""A release on disk: the resolved Book as JSON, its files, and a manifest that seals both."""

import datetime
import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Any

from ..diagnostics import Code, Refusal, Report, SourceFile
from ..frontend.source.attachments import danger_in_file
from ..frontend.source.files import Sources
from ..model import Book, Look
from ..util.cache import NO_CACHE, Cache, state_of
from ..util.files import write_files
from ..util.folders import whole_folder
from ..util.hashing import digest
from .codec import decode, encode
from .versions import Version
from .vetting import is_sound

FORMAT = 1
DRAFT = "draft"
LATEST = "latest"

RELEASES = "_releases"
_MANIFEST = "release.json"
_BOOK = "book.json"


@dataclass(frozen=True)
class Edition:
    """A book as released, or, with no version, as its sources stand."""

    content: Book | Callable[[], Book]  # a release may be read only once it is needed
    files: Mapping[str, Path]
    version: Version | None = None
    linked_versions: Mapping[str, str] = field(default_factory=dict)  # other books' newest, then
    follows: Version | None = None  # the release that its changes are told against
    date: datetime.date | None = None
    notes: str = ""  # Markdown
    seal: str = ""  # of a release, which covers all of the above

    @cached_property
    def book(self) -> Book:
        return self.content if isinstance(self.content, Book) else self.content()

    @property
    def digest(self) -> str:
        return self.seal or self.book.digest

    @property
    def name(self) -> str:
        return str(self.version or DRAFT)

    def book_beside(self, other: "Edition") -> Book:
        """Return its book, with the digest in `other` of each file that differs only in line ends.

        Git changes those on checkout, so they are no edit.
        """
        own, theirs = self.book.files, other.book.files
        alike = {
            address: theirs[address]
            for address in own.keys() & theirs.keys()
            if own[address] != theirs[address]
            and _with_lf(self.files[address].read_bytes())
            == _with_lf(other.files[address].read_bytes())
        }
        return replace(self.book, files={**own, **alike}) if alike else self.book


def release_versions(folder: Path) -> list[Version]:
    """The versions of the book in `folder`, oldest first."""
    names = (each.name for each in (folder / RELEASES).glob("*") if each.is_dir())
    return sorted(filter(None, map(Version.find, names)))


def same_book(one: Book, other: Book) -> bool:
    # Equality alone would miss a change of order.
    return one == other and encode(one) == encode(other)


def write_release(edition: Edition, folder: Path) -> Path:
    """Writes a release of the book in `folder`, and gives its place."""
    assert edition.version
    target = folder / RELEASES / edition.name
    content = _as_json(encode(edition.book)).encode()
    manifest = {
        "format": FORMAT,
        "version": edition.name,
        "follows": edition.follows and edition.follows.name,
        "date": edition.date and edition.date.isoformat(),
        "notes": edition.notes,
        "linked_versions": dict(edition.linked_versions),
        "book": digest(content),
    }
    with whole_folder(target, replace=False) as fresh:
        refuse_if_released(folder, edition.version)
        files = {f"files/{address}": path.read_bytes() for address, path in edition.files.items()}
        write_files(fresh, files)
        write_files(
            fresh, {_BOOK: content, _MANIFEST: _as_json({**manifest, "seal": _seal(manifest)})}
        )
        # Git would otherwise change line ends on Windows, which looks like an edit.
        write_files(fresh, {".gitattributes": "* -text linguist-generated\n"})
    return target


def warn_of_gaps(
    sources: Sources, folder: Path, editions: Iterable[Edition], report: Report
) -> None:
    """Warn of each release of the book in `folder` that follows one that is no longer there."""
    versions = release_versions(folder)
    for each in editions:
        if each.follows and each.follows not in versions:
            report.warning(
                Code.UNKNOWN_RELEASE,
                SourceFile(sources.name_of(folder / RELEASES / each.name / _MANIFEST)).top,
                f"release {each.name} follows {each.follows}, which is missing, "
                "so its errata are not those that it was released with",
                f"restore {RELEASES}/{each.follows} from version control, unless you withdrew it",
            )


def refuse_if_released(folder: Path, version: Version) -> None:
    if same := [each for each in release_versions(folder) if each == version]:
        message = f"`{folder.name}` already has a release {same[0]}, and a release never changes"
        raise Refusal.of(Code.RELEASE_EXISTS, None, message, "choose a higher version")


def read_release(
    sources: Sources, folder: Path, version: Version, id: str, cache: Cache = NO_CACHE
) -> Edition:
    """A release that `cache` knows to be sound is not read until its book is asked for."""
    release = folder / RELEASES / version.name
    with _as_frozen(sources, release / _MANIFEST, version):
        manifest = json.loads(_read(sources, release / _MANIFEST))
        if manifest["format"] > FORMAT:
            message = f"release {version} has format {manifest['format']}, newer than {FORMAT}"
            place = SourceFile(sources.name_of(release / _MANIFEST)).top
            raise Refusal.of(Code.RELEASE_TOO_NEW, place, message, "install a newer Rulepress")
        seal = manifest.pop("seal")
        _confirm(seal == _seal(manifest) and manifest["version"] == version.name)
        day = manifest["date"] and datetime.date.fromisoformat(manifest["date"])
        follows = Version.find(manifest["follows"] or "")
        linked = dict(manifest["linked_versions"])
        _confirm(all(map(Version.find, linked.values())))
        notes, state = str(manifest["notes"]), state_of([release])
        read = partial(_book_in, sources, release, version, manifest["book"], id, state)
    files: dict[str, Path] = {}
    edition = Edition(read, files, version, linked, follows, day, notes, seal)
    # Vetted through the edition, which then keeps the book and does not read it a second time.
    addresses = cache.recall(
        f"vetted {release}", (seal, state), lambda: _vetted(sources, release, version, edition.book)
    )
    files |= {address: release / "files" / address for address in addresses}
    return edition


@lru_cache(maxsize=4)
def _book_in(
    sources: Sources, release: Path, version: Version, wanted: str, id: str, state: str
) -> Book:
    """`state` is that of its files, so that an edit is not hidden by an earlier answer."""
    with _as_frozen(sources, release / _BOOK, version):
        content = _read(sources, release / _BOOK).replace(b"\r\n", b"\n")
        _confirm(digest(content) == wanted)
        book: Book = decode(_parsed(content), Book, id=id)
        return book


def _parsed(content: bytes) -> object:
    """Return a book's JSON, with its language put into each look, where it is not stored."""
    looks: list[dict[str, object]] = []

    def noted(stored: dict[str, object]) -> dict[str, object]:
        if stored.get("$") == Look.__name__ and "unit" in stored:
            looks.append(stored)
        return stored

    book = json.loads(content, object_hook=noted)
    for look in looks if "language" in book else ():
        look["language"] = book["language"]
    return book


def _vetted(sources: Sources, release: Path, version: Version, book: Book) -> list[str]:
    """The addresses of its files."""
    with _as_frozen(sources, release / _BOOK, version):
        _confirm(is_sound(book))
    for address, wanted in book.files.items():
        with _as_frozen(sources, release / "files" / address, version):
            content = _read(sources, release / "files" / address)
            _confirm(wanted in map(digest, _checkouts(content)))
            _confirm(not danger_in_file(address, content))
    return list(book.files)


def _with_lf(content: bytes) -> bytes:
    """Return a text with Unix line ends. As for Git, what holds a zero byte is no text."""
    return content if b"\0" in content else content.replace(b"\r\n", b"\n")


def _checkouts(content: bytes) -> Iterator[bytes]:
    """Yield the file as it is, and a text also with each kind of line end."""
    yield content
    if b"\0" not in content:
        yield _with_lf(content)
        yield _with_lf(content).replace(b"\n", b"\r\n")


@contextmanager
def _as_frozen(sources: Sources, path: Path, version: Version) -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except Exception:  # whatever it raises, this is not what `write_release` wrote
        raise Refusal.of(
            Code.RELEASE_EDITED,
            SourceFile(sources.name_of(path)).top,
            f"release {version} was changed after it was frozen: this file is edited or missing",
            "restore it from version control; to correct the book, release a new version",
        ) from None


def _read(sources: Sources, path: Path) -> bytes:
    sources.confine(path)
    _confirm(path.is_file())
    return sources.read_bytes(path, is_source=False)


def _confirm(holds: bool) -> None:
    if not holds:
        raise ValueError


def _seal(manifest: Mapping[str, Any]) -> str:
    return digest(json.dumps(manifest, sort_keys=True).encode())


def _as_json(value: object, depth: int = 4) -> str:
    """JSON with a line for each row or so, which keeps it small and its diffs short."""
    flat = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    if len(flat) <= 100 or depth < 0 or not isinstance(value, list | dict):
        return flat
    if isinstance(value, list):
        return "[\n" + ",\n".join(_as_json(item, depth - 1) for item in value) + "\n]"
    pairs = (f"{json.dumps(key)}:{_as_json(item, depth - 1)}" for key, item in value.items())
    return "{\n" + ",\n".join(pairs) + "\n}"
