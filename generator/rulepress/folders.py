"""Replaces a folder whole or not at all, and keeps one folder the same as another."""

import os
import shutil
import sys
import tempfile
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from .files import digest, make_folders_for, writing

Stamp = tuple[int, int, int]  # a file's size, its time of writing and its number on the disk

_AT_FDCWD, _RENAME_EXCHANGE = -100, 2  # Linux's numbers for them


@contextmanager
def whole_folder(target: Path, *, replace: bool) -> Iterator[Path]:
    """Gives an empty folder to fill, which becomes `target` if the block ends well."""
    target = target.resolve()
    with claimed(target) as fresh:
        fresh.mkdir()
        yield fresh
        if replace:
            swap(fresh, target)
        else:
            fresh.rename(target)


@contextmanager
def claimed(target: Path) -> Iterator[Path]:
    """Keeps other runs off `target`. Gives a free name beside it, which is cleared afterwards."""
    from filelock import FileLock  # slow to load

    fresh, old = _beside(target, "new"), _beside(target, "old")

    def tidy_up() -> None:
        if old.is_dir() and not target.exists():  # a swap stopped between two renames
            old.rename(target)
        for leftover in (fresh, old):
            shutil.rmtree(leftover, ignore_errors=True)

    # The lock is kept out of the project, where it would be one more file to ignore.
    lock = FileLock(Path(tempfile.gettempdir(), f"rulepress-{digest(bytes(target))[:16]}.lock"))
    with writing(target), lock:
        target.parent.mkdir(parents=True, exist_ok=True)
        tidy_up()  # after a run that was killed
        try:
            yield fresh
        finally:
            tidy_up()


def swap(fresh: Path, target: Path) -> None:
    """The two change places. `target` is claimed, and may be missing."""
    if not target.exists():
        fresh.rename(target)
    elif not _exchange(fresh, target):
        old = target.rename(_beside(target, "old"))
        fresh.rename(target)
        old.rename(fresh)


def stamps_in(folder: Path, apart_from: Container[str] = ()) -> dict[str, Stamp]:
    """Of every file below it, by name. No symbolic link is followed."""
    stamps: dict[str, Stamp] = {}
    waiting = [(os.fspath(folder), "")] if is_real_folder(folder) else []
    for path, prefix in waiting:
        for entry in os.scandir(path):
            if entry.is_dir(follow_symlinks=False):
                if (name := prefix + entry.name) not in apart_from:
                    waiting.append((entry.path, f"{name}/"))
            else:
                its = entry.stat(follow_symlinks=False)
                stamps[prefix + entry.name] = its.st_size, its.st_mtime_ns, entry.inode()
    return stamps


def mirror(source: Path, target: Path) -> None:
    """Gives `target` the very files of `source`, or copies on a disk without hard links."""
    wanted, held = stamps_in(source), stamps_in(target)
    remove_files(target, (name for name in held if held[name] != wanted.get(name)))
    missing = [name for name in wanted if wanted[name] != held.get(name)]
    make_folders_for(target, missing)
    for name in missing:
        try:
            os.link(f"{source}/{name}", f"{target}/{name}")
        except OSError:
            shutil.copy2(source / name, target / name, follow_symlinks=False)


def remove_files(folder: Path, names: Iterable[str]) -> None:
    """The folders that this empties go too."""
    for name in names:
        (folder / name).unlink(missing_ok=True)
        with suppress(OSError):
            for parent in Path(name).parents[:-1]:
                (folder / parent).rmdir()


def remove(path: Path) -> None:
    if is_real_folder(path):
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def is_real_folder(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink()


def _exchange(one: Path, other: Path) -> bool:
    """In one step, where the system can, so that neither is ever missing."""
    if sys.platform != "linux":
        return False
    import ctypes

    rename = getattr(ctypes.CDLL(None), "renameat2", lambda *_: -1)
    return not rename(_AT_FDCWD, bytes(one), _AT_FDCWD, bytes(other), _RENAME_EXCHANGE)


def _beside(target: Path, ending: str) -> Path:
    return target.with_name(f".{target.name}.rulepress-{ending}")
