"""Writes files whole or not at all."""

import errno
import hashlib
import os
import shutil
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from .diagnostics import Code, Refusal

# Disks allow 255 bytes for a name, and macOS 1,024 for a path. The rest is for what a build adds.
MAX_NAME_BYTES = 200
MAX_ADDRESS_BYTES = 600


@contextmanager
def writing(target: Path) -> Iterator[None]:
    """Turns a failure of the disk into a diagnostic."""
    try:
        yield
    except OSError as error:
        raise Refusal.of(
            Code.CANNOT_WRITE,
            None,
            f"cannot write {target}: {error.strerror or error}",
            "check that the disk has room and that you may write there",
        ) from error


def replace_file(path: Path, content: bytes) -> None:
    """A reader sees the old content or the new. The file keeps its mode, and any link to it."""
    real = path.resolve()
    fresh = real.with_name(f".rulepress-{os.getpid()}")
    with writing(path):
        if not os.access(real, os.W_OK):  # a rename would get past its being read-only
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        try:
            with fresh.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            shutil.copymode(real, fresh)
            fresh.replace(real)
        finally:
            fresh.unlink(missing_ok=True)


def make_folders_for(folder: Path, names: Iterable[str]) -> None:
    for parent in {name.rpartition("/")[0] for name in names}:
        (folder / parent).mkdir(parents=True, exist_ok=True)


def write_files(folder: Path, files: Mapping[str, str | bytes]) -> None:
    make_folders_for(folder, files)
    for name, content in files.items():
        path = folder / name
        path.unlink(missing_ok=True)  # the live site may share it, by a hard link
        path.write_bytes(content.encode() if isinstance(content, str) else content)


def replace_files(files: Mapping[Path, str | bytes | None]) -> None:
    """Replaces no file until all are written, and leaves their neighbours alone. None removes."""
    fresh = {path: path.with_name(f".{path.name}.rulepress-new") for path in files}
    try:
        for path, content in files.items():
            if content is not None:
                with writing(path):
                    write_files(path.parent, {fresh[path].name: content})
        for path, content in files.items():
            with writing(path):
                if content is None:
                    path.unlink(missing_ok=True)
                else:
                    fresh[path].replace(path)
    finally:
        for leftover in filter(os.path.isfile, fresh.values()):
            leftover.unlink()


def fits_on_disk(address: str) -> bool:
    path = address.encode(errors="replace")
    return len(path) <= MAX_ADDRESS_BYTES and max(map(len, path.split(b"/"))) <= MAX_NAME_BYTES


def case_blind(name: str) -> str:
    """What a name comes to on the disks of macOS and Windows."""
    return unicodedata.normalize("NFD", name).casefold()


def starts_with(path: Path, text: str) -> bool:
    return path.is_file() and path.read_bytes().startswith(text.encode())


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
