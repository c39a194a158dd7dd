"""Writes files whole or not at all."""

import errno
import os
import re
import shutil
import stat
import tempfile
import time
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from ..diagnostics import Code, Refusal
from .hashing import digest

# Disks allow 255 bytes for a name, and macOS 1,024 for a path. The rest is for what a build adds.
MAX_NAME_BYTES = 200
MAX_ADDRESS_BYTES = 600

UNFINISHED = ".rulepress-new"  # ends the name of a file or folder that is still being written
TEMPORARY = "a temporary file"

# Windows keeps these names for its devices, with any suffix.
DEVICES = {"con", "prn", "aux", "nul", *(p + n for p in ("com", "lpt") for n in "0123456789¹²³")}

_NOT_ON_WINDOWS = re.compile(r'[<>:"\\|?*\x00-\x1f]|[. ]$')
_PAUSES = (0.01, 0.05, 0.2, 0.5, 1.0)  # in seconds


@contextmanager
def writing(target: Path | str) -> Iterator[None]:
    """Turn a failure of the disk into a diagnostic."""
    try:
        yield
    except OSError as error:
        match error:
            case PermissionError():
                hint = "close any program that has it open, and check that you may write there"
            case IsADirectoryError() | NotADirectoryError() | FileExistsError():
                hint = "move the file or folder that is in the way, or choose another place"
            case _:
                hint = "check that the disk has room and that you may write there"
        message = f"cannot write {target}: {error.strerror or error}"
        raise Refusal.of(Code.CANNOT_WRITE, None, message, hint) from error


def retry_while_open(change: Callable[..., object], *paths: Path) -> None:
    """Make a change that Windows refuses while a file is open, as in a virus scanner."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            change(*paths)
            return
        time.sleep(pause)
    change(*paths)


@contextmanager
def lock_on(path: Path, *, wait: bool = True) -> Iterator[None]:
    """Keep other runs off `path`. If one is using it, wait, or else raise `TimeoutError`."""
    from filelock import FileLock  # slow to load

    # It is kept out of the project, where it would be one more file to ignore.
    file = Path(tempfile.gettempdir(), f"rulepress-{digest(bytes(path))[:16]}.lock")
    with FileLock(file, blocking=wait):
        try:
            yield
        finally:
            # Removed while it is held, so a waiting run makes a new one. Windows refuses that,
            # and there the library removes it.
            with suppress(OSError):
                file.unlink()


def replace_file(path: Path, content: bytes) -> None:
    """Replace a file in one step. It keeps its mode, and any link to it."""
    real = path.resolve()
    fresh = real.with_name(UNFINISHED)
    with writing(path), lock_on(fresh):
        if not os.access(real, os.W_OK):  # a rename would get past its being read-only
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        try:
            delete_file(fresh)  # after a run that was killed
            with fresh.open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            shutil.copymode(real, fresh)
            retry_while_open(Path.replace, fresh, real)
        finally:
            delete_file(fresh)


def delete_file(path: Path) -> None:
    """Delete a file if it is there, even a read-only one, which Windows protects."""
    try:
        path.unlink(missing_ok=True)
    except PermissionError:
        make_writable(path)
        retry_while_open(Path.unlink, path)


def make_writable(path: Path) -> None:
    """Let the owner write a file or folder. What a link leads to is left alone."""
    if not path.is_symlink():
        path.chmod(path.stat().st_mode | stat.S_IWUSR)


def make_folders_for(folder: Path, names: Iterable[str]) -> None:
    for parent in {name.rpartition("/")[0] for name in names}:
        (folder / parent).mkdir(parents=True, exist_ok=True)


def write_files(folder: Path, files: Mapping[str, str | bytes]) -> None:
    make_folders_for(folder, files)
    for name, content in files.items():
        path = folder / name
        delete_file(path)  # the live site may share it, by a hard link
        path.write_bytes(content.encode() if isinstance(content, str) else content)


def replace_files(files: Mapping[Path, str | bytes | None]) -> None:
    """Replace no file until all are written, and leave their neighbours alone. None removes."""
    fresh = {path: path.with_name(f".{path.name}{UNFINISHED}") for path in files}
    try:
        for path, content in files.items():
            with writing(path):
                if path.is_dir():
                    raise IsADirectoryError(errno.EISDIR, "a folder has that name")
                if content is not None:
                    write_files(path.parent, {fresh[path].name: content})
        for path, content in files.items():
            with writing(path):
                if content is None:
                    delete_file(path)
                else:
                    retry_while_open(Path.replace, fresh[path], path)
    finally:
        for leftover in filter(os.path.isfile, fresh.values()):
            leftover.unlink(missing_ok=True)  # another worker may be writing the same file


def fits_on_disk(address: str) -> bool:
    path = address.encode(errors="replace")
    return len(path) <= MAX_ADDRESS_BYTES and max(map(len, path.split(b"/"))) <= MAX_NAME_BYTES


def is_refused_by_windows(name: str) -> bool:
    """Return whether Windows allows no file or folder of this name."""
    return name.partition(".")[0].rstrip().lower() in DEVICES or bool(_NOT_ON_WINDOWS.search(name))


def case_blind(name: str) -> str:
    """Return the name as the disks of macOS and Windows compare it."""
    return unicodedata.normalize("NFD", name).casefold()


def starts_with(path: Path, text: str) -> bool:
    return path.is_file() and path.read_bytes().startswith(text.encode())
