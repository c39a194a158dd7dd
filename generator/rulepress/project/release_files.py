"""A release as one file, in which it goes to another project to be extended or used there."""

import json
import shutil
import unicodedata
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from ..diagnostics import Code, Refusal
from ..editing.starter import check_book_id
from ..export.archives import zipped
from ..frontend.source.files import Sources
from ..releases import Edition, Version, read_release, release_versions
from ..releases.copying import files_of_release, write_copy
from ..releases.pins import IMPORTED
from ..releases.store import RELEASES
from ..util.files import TEMPORARY, writing
from .driver import Project

ENDING = ".rulepress"
MAX_BYTES = 1_000_000_000  # once it is unpacked
MAX_FILES = 50_000

_LABEL = "rulepress-release.json"  # the first file in the zip, which names the book and version
_NAME_IN_ZIP = 30  # the place of the first file's name
_ASK_AGAIN = "ask for the file again; `rulepress export release` writes it"


def packed_release(project: Project, release: Edition) -> bytes:
    """Return the file's content, which is a zip."""
    id = release.book.id
    if not release.version:
        versions = release_versions(project.folders[id])
        hint = f"name one: `--at {versions[-1]}`" if versions else "run `rulepress release 1.0.0`"
        message = f"only a release can go to another project, and this is the draft of `{id}`"
        raise Refusal.of(Code.UNKNOWN_RELEASE, None, message, hint)
    files = files_of_release(project.sources, project.folders[id], release)
    _refuse_if_too_large(f"release {release.name}", [len(each) for each in files.values()])
    label = json.dumps({"book": id, "version": release.name})
    return zipped({_LABEL: label, **{f"{RELEASES}/{name}": data for name, data in files.items()}})


def is_release_file(path: Path) -> bool:
    """Return whether it is meant as one, even if it is renamed, cut short or unpacked."""
    try:
        with path.open("rb") as file:
            start = file.read(_NAME_IN_ZIP + len(_LABEL))
    except OSError:
        return (path / _LABEL).is_file()
    return path.suffix.lower() == ENDING or start[_NAME_IN_ZIP:] == _LABEL.encode()


def import_release(project: Project, path: Path, book: str | None) -> tuple[str, Path]:
    """Verify the release in a file and put it among the imported. Return its pin and folder."""
    with writing(TEMPORARY), TemporaryDirectory(prefix="rulepress-") as scratch:
        sources = Sources(Path(scratch).resolve())
        with _refusing(path):
            _unpack(path, folder := sources.root / "book")
            label = json.loads(sources.read_bytes(folder / _LABEL))
            id, version = book or label["book"], Version.read(label["version"])
            release = _vetted(read_release(sources, folder, version, id))
            files = files_of_release(sources, folder, release)
            id = unicodedata.normalize("NFC", id)
    try:
        check_book_id(id)
    except Refusal as refusal:
        message = refusal.diagnostics[0].message
        raise Refusal.of(Code.BAD_ID, None, message, "choose another with `--book`") from None
    home = project.sources.root / IMPORTED / id
    project.sources.confine(home / RELEASES)
    _refuse_namesake(project, id, release, [home, *filter(None, [project.folders.get(id)])])
    return f"{id}@{version}", write_copy(files, release.name, home)


def _unpack(path: Path, folder: Path) -> None:
    if path.is_dir():
        shutil.copytree(path, folder, symlinks=True)  # which are never followed out of it
        return
    with zipfile.ZipFile(path) as archive:
        _refuse_if_too_large(f"`{path.name}`", [each.file_size for each in archive.infolist()])
        archive.extractall(folder)  # which keeps every name inside, and makes no link


def _vetted(release: Edition) -> Edition:
    """Return the release, having read those of its parts that are vetted only on first use."""
    if release.written_form:
        release.written_form()
    for language in release.translations:
        _ = release.in_language(language).book
    return release


def _refuse_if_too_large(what: str, sizes: list[int]) -> None:
    if len(sizes) > MAX_FILES or sum(sizes) > MAX_BYTES:
        message = f"{what} holds more than {MAX_FILES:,} files or {MAX_BYTES:,} bytes"
        hint = f"copy the book's {RELEASES} folder to rules_src/{IMPORTED}/<book>/ instead"
        raise Refusal.of(Code.LIMIT, None, message, hint)


def _refuse_namesake(project: Project, id: str, release: Edition, folders: list[Path]) -> None:
    for folder in folders:
        for version in (each for each in release_versions(folder) if each == release.version):
            if read_release(project.sources, folder, version, id).seal != release.seal:
                where = project.sources.name_of(folder)
                message = f"{where} has another release {version}, and a release never changes"
                hint = "import this one under another id, with `--book`"
                raise Refusal.of(Code.RELEASE_EXISTS, None, message, hint)


@contextmanager
def _refusing(path: Path) -> Iterator[None]:
    """Turn any error into a refusal of the file, since it may hold anything."""
    try:
        yield
    except Refusal as refusal:
        fault = refusal.diagnostics[0]
        if fault.code in (Code.LIMIT, Code.RELEASE_TOO_NEW):
            raise Refusal.of(fault.code, None, fault.message, *fault.hints) from None
        part = f"`{fault.span.file.name.rpartition('/')[2]}`" if fault.span else "its label"
        is_edited = fault.code is Code.RELEASE_EDITED
        reason = "is missing or does not match the seal" if is_edited else "is not safe to read"
        code = fault.code if is_edited else Code.RELEASE_UNREADABLE
        message = f"`{path.name}` is not a release as Rulepress writes it: {part} {reason}"
        raise Refusal.of(code, None, message, _ASK_AGAIN) from None
    except Exception as error:
        message = f"`{path.name}` is damaged, or is not a release as Rulepress writes it"
        raise Refusal.of(Code.RELEASE_UNREADABLE, None, message, _ASK_AGAIN) from error
