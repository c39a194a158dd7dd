"""Starts a new project from the files in `starter_files`."""

import re
from collections.abc import Iterator
from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import Path

from ..diagnostics import Code, Refusal, listed
from ..util.files import write_files, writing
from ..util.folders import atomic_folder
from .requirements import REQUIREMENTS, requirement_files
from .schema import editor_files

_BOOK = "my-game"
_TAKEN_BY_A_PROJECT = ("rules_src", "mkdocs.yml", "mkdocs.yaml")


def start_project(folder: Path, book: str | None) -> None:
    """Write a new project. The folder may exist already, but nothing in it is replaced."""
    if book is not None:
        check_book_id(book)
    files = dict(_files_in(resources.files(__package__) / "starter_files", ""))
    files = {name.replace(_BOOK, book or _BOOK): content for name, content in files.items()}
    if not (folder / REQUIREMENTS).exists():
        files |= requirement_files()
    files |= editor_files()
    if not folder.exists():
        with atomic_folder(folder, replace=False) as fresh:
            write_files(fresh, files)
        return
    if taken := [name for name in _TAKEN_BY_A_PROJECT if (folder / name).exists()]:
        message = f"{folder} already has {listed(taken)}"
        raise Refusal.of(Code.CANNOT_WRITE, None, message, "name a new or an empty folder")
    missing = {name: content for name, content in files.items() if not (folder / name).exists()}
    with writing(folder):
        write_files(folder, missing)


def check_book_id(book: str) -> None:
    if not re.fullmatch(r"[^\W_][\w-]*", book):
        message = f"`{book}` cannot be a book's id"
        raise Refusal.of(Code.BAD_ID, None, message, "use letters, digits, `-` and `_`")


def _files_in(folder: Traversable, prefix: str) -> Iterator[tuple[str, bytes]]:
    for entry in folder.iterdir():
        # Stored with `dot-`, so that git and packaging tools take them for plain files.
        name = prefix + re.sub("^dot-", ".", entry.name)
        if entry.is_dir():
            yield from _files_in(entry, f"{name}/")
        else:
            yield name, entry.read_bytes()
