"""A release on disk: the book as JSON, its files, and a manifest that seals both.

A book's releases share one folder of files, each named by its digest, so that a picture is
stored once. A release that has a folder of files of its own uses that one. This module lists and
writes releases, and `reader.py` reads them.
"""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path, PurePosixPath

from ..diagnostics import Code, Refusal, Report
from ..frontend.source.files import Sources
from ..util.files import replace_files, write_files
from ..util.folders import atomic_folder
from ..util.hashing import digest
from .edition import Edition
from .status import read_status
from .versions import Version

FORMAT = 2
RELEASES = "_releases"
MANIFEST = "release.json"
BOOK = "book.json"
TRANSLATION = "translations/{}.json"
MESSAGES = "translations/{}.po"
WRITTEN = "written.json"
ORIGINAL = "original.json"
_FILES = "files"
# Git would otherwise change line ends on Windows, which looks like an edit.
FOR_GIT = {".gitattributes": "* -text linguist-generated\n"}


def release_versions(folder: Path) -> list[Version]:
    """Return the versions of the book in `folder`, oldest first."""
    names = (each.name for each in (folder / RELEASES).glob("*") if each.is_dir())
    return sorted(filter(None, map(Version.find, names)))


def standing_versions(sources: Sources, folder: Path) -> list[Version]:
    """Return the versions of the book in `folder` that are not withdrawn, oldest first."""
    versions, top = release_versions(folder), folder / RELEASES
    return [each for each in versions if not read_status(sources, top / each.name).withdrawal]


def write_release(edition: Edition, folder: Path) -> Path:
    """Write a release of the book in `folder`, and return the release's own folder."""
    assert edition.version
    target, files = folder / RELEASES / edition.name, _sealed_files(edition)
    manifest = _manifest(edition, {name: digest(content) for name, content in files.items()})
    text = json.dumps(manifest, ensure_ascii=False, indent=0, separators=(",", ":"))
    with atomic_folder(target, replace=False) as fresh:
        refuse_if_released(folder, edition.version)
        _share_files(edition, target)
        write_files(fresh, {**files, MANIFEST: text, **FOR_GIT})
    return target


def _sealed_files(edition: Edition) -> dict[str, bytes]:
    """Return the files whose digests the manifest holds, by name."""
    from .schema.encoding import encode_book  # slow to load
    from .schema.written import encode_form

    files = {BOOK: encode_book(edition.book)}
    for language, each in edition.translations.items():
        assert each.content and each.messages
        files[TRANSLATION.format(language)] = encode_book(each.content())
        files[MESSAGES.format(language)] = each.messages()
    if edition.written_form:
        files[WRITTEN] = encode_form(edition.written_form())
    if edition.original:
        files[ORIGINAL] = encode_book(edition.original.book)
    return files


def _manifest(edition: Edition, digests: Mapping[str, str]) -> dict[str, object]:
    """Return the sealed manifest of a release whose files have these digests."""
    manifest: dict[str, object] = {
        "format": FORMAT,
        "version": edition.name,
        "follows": edition.follows and edition.follows.name,
        "date": edition.date and edition.date.isoformat(),
        "notes": edition.notes,
        "linked_versions": dict(edition.linked_versions),
        "book": digests[BOOK],
    }
    if edition.aliases:
        manifest["aliases"] = edition.aliases
    if edition.translations:
        manifest["translations"] = {
            language: {
                "book": digests[TRANSLATION.format(language)],
                "messages": digests[MESSAGES.format(language)],
                "source": each.source,
            }
            for language, each in edition.translations.items()
        }
    if edition.written_form:
        manifest["written"] = digests[WRITTEN]
    if original := edition.original:
        version = original.version and original.version.name
        manifest["original"] = {"id": original.id, "version": version, "book": digests[ORIGINAL]}
    return {**manifest, "seal": seal_of(manifest)}


def seal_of(manifest: Mapping[str, object]) -> str:
    """Return the digest of all that the manifest holds but the seal itself."""
    sealed = {key: value for key, value in manifest.items() if key != "seal"}
    return digest(json.dumps(sealed, sort_keys=True).encode())


def _share_files(edition: Edition, release: Path) -> None:
    """Add those of the edition's files that the book's releases do not have yet."""
    for address, path in edition.files.items():
        shared = _shared_file(release, address, edition.book.files[address])
        content = path.read_bytes()
        if not shared.is_file() or shared.read_bytes() != content:
            replace_files({shared: content})
    if edition.files:
        replace_files({release.with_name(_FILES) / name: text for name, text in FOR_GIT.items()})


def _shared_file(release: Path, address: str, wanted: str) -> Path:
    return release.with_name(_FILES) / f"{wanted}{PurePosixPath(address).suffix.lower()}"


def file_of(release: Path, address: str, wanted: str) -> Path:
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
