"""Finds the projects that an editor's folders and files belong to, and watches their files."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread

import watchfiles

from ..project.folder import SOURCES

_DEEPEST = 3  # how far below an editor's folder a project is found before one of its files is open
_QUIET = 50  # milliseconds without a change, after which a file is taken to be saved


def project_holding(path: Path) -> Path | None:
    """Return the root of the project among whose sources this file or folder is."""
    return next((each.parent for each in (path, *path.parents) if each.name == SOURCES), None)


def projects_around(folder: Path) -> list[Path]:
    """Return the roots of the project that holds a folder, and of those a little below it."""
    if root := project_holding(folder):
        return [root]
    above = (each for each in folder.parents if _is_folder(each / SOURCES))
    return [*_projects_in(folder, _DEEPEST)] or [*above][:1]


def watch(root: Path, changed: Callable[[], object]) -> Event:
    """Call `changed` after each change to a project's files, until the returned event is set."""
    stop = Event()

    def follow(path: Path, recursive: bool) -> None:
        polls = None
        while not stop.is_set():
            try:
                for changes in watchfiles.watch(
                    path,
                    watch_filter=lambda _, name: _matters(root, Path(name)),
                    step=_QUIET,
                    stop_event=stop,
                    recursive=recursive,
                    force_polling=polls,
                    ignore_permission_denied=True,
                ):
                    changed()
                    if any(Path(name) == path for _, name in changes):
                        break  # another folder may have taken its place
            except (OSError, RuntimeError):
                polls = _is_folder(path) or None  # the system has no watch to spare
                if not stop.wait(1) and _is_folder(path):
                    changed()

    for arguments in ((root / SOURCES, True), (root, False)):
        Thread(target=follow, args=arguments, daemon=True).start()
    return stop


def _projects_in(folder: Path, depth: int) -> Iterator[Path]:
    with suppress(OSError):
        names = sorted(each.name for each in os.scandir(folder) if each.is_dir())
        if SOURCES in names:
            yield folder
        elif depth:
            for name in names:
                if not name.startswith(".") and name != "node_modules":
                    yield from _projects_in(folder / name, depth - 1)


def _matters(root: Path, path: Path) -> bool:
    """Return whether a check may read the file. It reads no editor's backup and no built site."""
    if path.parent == root:
        return path.name == SOURCES or path.stem == "mkdocs"
    return not path.name.startswith(".") and not path.name.endswith("~")


def _is_folder(path: Path) -> bool:
    with suppress(OSError):
        return path.is_dir()
    return False
