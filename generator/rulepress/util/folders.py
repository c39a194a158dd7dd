"""Replaces a folder whole or not at all, and keeps one folder the same as another."""

import os
import re
import shutil
import sys
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from operator import attrgetter
from pathlib import Path

from .files import (
    UNFINISHED,
    delete_file,
    lock_on,
    make_folders_for,
    make_writable,
    retry_while_open,
    writing,
)

Stamp = tuple[int, int, int]  # a file's size, its time of writing and its number on the disk

_REPLACED = ".rulepress-old"
_AT_FDCWD, _RENAME_EXCHANGE = -100, 2  # Linux's numbers for them
_LEFTOVER = re.compile(rf"(\..+)?{re.escape(UNFINISHED)}|\.rulepress-[0-9]+")


@contextmanager
def atomic_folder(target: Path, *, replace: bool) -> Iterator[Path]:
    """Yield an empty folder to fill, which becomes `target` if the block ends well."""
    target = target.resolve()
    with claimed(target) as fresh:
        fresh.mkdir()
        yield fresh
        if replace:
            swap(fresh, target)
        else:
            _rename(fresh, target)


@contextmanager
def claimed(target: Path) -> Iterator[Path]:
    """Keep other runs off `target`, and yield a free name beside it, which is cleared after."""
    fresh, old = _beside(target, UNFINISHED), _beside(target, _REPLACED)

    def tidy_up() -> None:
        if old.is_dir() and not target.exists():  # a swap stopped between two renames
            _rename(old, target)
        for leftover in (fresh, old):
            with suppress(OSError):  # it matters only if its name is needed again
                remove(leftover)

    with writing(target), lock_on(fresh):
        target.parent.mkdir(parents=True, exist_ok=True)
        tidy_up()  # after a run that was killed
        try:
            yield fresh
        finally:
            tidy_up()


def clear_leftovers(folder: Path) -> None:
    """Remove the unfinished files and folders that killed runs have left below `folder`."""
    for parent, folders, files in os.walk(folder.resolve()):
        for name in filter(_LEFTOVER.fullmatch, folders + files):
            # A run that is still at work holds the lock.
            with suppress(OSError), lock_on(path := Path(parent, name), wait=False):
                remove(path)


def swap(fresh: Path, target: Path) -> None:
    """Make the two change places. `target` is claimed, and may be missing."""
    if not target.exists():
        _rename(fresh, target)
    elif not _exchange(fresh, target):
        _rename(target, old := _beside(target, _REPLACED))
        _rename(fresh, target)
        with suppress(OSError):  # the new folder is in place, whatever becomes of the old
            _rename(old, fresh)


def stamps_in(folder: Path, apart_from: Container[str] = ()) -> dict[str, Stamp]:
    """Return the stamp of every file below it, by name. No symbolic link is followed."""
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


def sizes_and_times(folder: Path, names: Iterable[str]) -> list[tuple[int, int]]:
    """Return those of these files, which takes a quarter of the time of finding them first."""
    opened = os.open(folder, os.O_RDONLY)
    try:
        found = map(partial(os.lstat, dir_fd=opened), names)
        return list(map(attrgetter("st_size", "st_mtime_ns"), found))
    finally:
        os.close(opened)


def mirror(source: Path, target: Path) -> None:
    """Give `target` the very files of `source`, or copies on a disk without hard links."""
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
    """Remove these files, and the folders that this leaves empty."""
    for name in names:
        delete_file(folder / name)
        with suppress(OSError):
            for parent in Path(name).parents[:-1]:
                (folder / parent).rmdir()


def remove(path: Path) -> None:
    """Remove a file or a whole folder, even if some of it is read-only, as git's files are."""
    if not is_real_folder(path):
        delete_file(path)
        return
    try:
        shutil.rmtree(path)
    except PermissionError:
        for each in (path, *path.rglob("*")):
            make_writable(each)
        retry_while_open(shutil.rmtree, path)


def is_real_folder(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink()


def _rename(source: Path, target: Path) -> None:
    retry_while_open(Path.rename, source, target)


def _exchange(one: Path, other: Path) -> bool:
    """Swap two folders in one step where the system can, and return whether it could."""
    if sys.platform != "linux":
        return False
    import ctypes

    rename = getattr(ctypes.CDLL(None), "renameat2", lambda *_: -1)
    return not rename(_AT_FDCWD, bytes(one), _AT_FDCWD, bytes(other), _RENAME_EXCHANGE)


def _beside(target: Path, ending: str) -> Path:
    return target.with_name(f".{target.name}{ending}")
