"""The files that make up one release, so that it can be copied to another project."""

import re
from pathlib import Path

from ..frontend.source.files import Sources
from ..util.files import replace_files, write_files
from ..util.folders import atomic_folder
from ..util.hashing import digest
from .edition import Edition, with_lf
from .status import status_file
from .store import FOR_GIT, MANIFEST, RELEASES

_SEALED = re.compile(r"([\w-]+/)?[\w-]+\.(json|po)")


def files_of_release(sources: Sources, folder: Path, release: Edition) -> dict[str, bytes]:
    """Return a verified release of the book in `folder`, by each file's path from `_releases`.

    It has its status, but no other file that its seal does not cover.
    """
    top, own = folder / RELEASES, folder / RELEASES / release.name

    def read(path: Path) -> bytes:
        return sources.read_bytes(path, is_source=False)

    texts = {own / MANIFEST: with_lf(read(own / MANIFEST))}
    for path in sorted(own.rglob("*")):
        if _SEALED.fullmatch(path.relative_to(own).as_posix()) and path.is_file():
            content = with_lf(read(path))
            texts |= {path: content} if digest(content).encode() in texts[own / MANIFEST] else {}
    others = (*release.files.values(), *filter(Path.is_file, [status_file(own)]))
    files = texts | {path: read(path) for path in others}
    return {path.relative_to(top).as_posix(): content for path, content in files.items()}


def write_copy(files: dict[str, bytes], name: str, folder: Path) -> Path:
    """Write the files of the release `name` for the book in `folder`, and return its own folder.

    A release that is there already only gets its new status.
    """
    top, start = folder / RELEASES, f"{name}/"
    own = {path.removeprefix(start): data for path, data in files.items() if path.startswith(start)}
    shared = {top / path: data for path, data in files.items() if not path.startswith(start)}
    replace_files({**shared, **{top / file: text for file, text in FOR_GIT.items()}})
    if not (top / name).exists():
        with atomic_folder(top / name, replace=False) as fresh:
            write_files(fresh, {**own, **FOR_GIT})
    return top / name
