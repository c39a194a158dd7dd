"""What is to change in each file, and the writing of all of it or none."""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from ...diagnostics import SourceFile
from ...diagnostics.places import Edit
from ...frontend.source.files import Sources
from ...util.files import replace_file, retry_while_open, writing
from ...util.grouping import grouped
from .splicing import spliced


@dataclass(frozen=True)
class FileChange:
    """Edits that count in `file.text`, in order, after which the file may move."""

    path: Path
    file: SourceFile
    edits: Sequence[Edit] = ()
    moved_to: Path | None = None


def joined(changes: Iterable[FileChange]) -> list[FileChange]:
    """Return one change for each file. Those to one file must be in order, and not overlap."""
    by_path = grouped((each.path, each) for each in changes)
    return [
        replace(own[0], edits=[edit for each in own for edit in each.edits])
        for own in by_path.values()
    ]


def path_of(sources: Sources, name: str) -> Path:
    """Return the file that messages call `name`. Its accents may be spelt otherwise on the disk."""
    path = sources.root.parent
    if name.isascii():
        return path / name
    for part in name.split("/"):
        alike = (
            p for p in sources.list_folder(path) if unicodedata.normalize("NFC", p.name) == part
        )
        path = next(alike, path / part)
    return path


def contents_after(sources: Sources, changes: Sequence[FileChange]) -> dict[Path, bytes | None]:
    """Return the bytes at each path that changes, with None where a file has moved away."""
    contents: dict[Path, bytes | None] = {each.path: None for each in changes}
    for each in changes:
        content = sources.read_bytes(each.path)
        contents[each.moved_to or each.path] = spliced(content, each.file, each.edits)
    return contents


def write_changes(changes: Sequence[FileChange]) -> None:
    """Make all the changes in order. After a failure or an interruption, undo those made."""
    before, after = dict[Path, bytes](), dict[Path, bytes]()
    for change in changes:
        if (path := change.path) not in before:
            with writing(path):
                before[path] = after[path] = path.read_bytes()
        after[path] = spliced(after[path], change.file, change.edits)
    undoing: list[Callable[[], None]] = []
    try:
        for path, content in after.items():
            if content != before[path]:
                replace_file(path, content)
                undoing.append(partial(replace_file, path, before[path]))
        for change in changes:
            if change.moved_to:
                _move(change.path, change.moved_to)
                undoing.append(partial(_move, change.moved_to, change.path))
    except BaseException:
        for undo in reversed(undoing):
            undo()
        raise


def _move(path: Path, to: Path) -> None:
    try:
        with writing(to):
            to.parent.mkdir(parents=True, exist_ok=True)
            retry_while_open(Path.rename, path, to)
    finally:
        for file in (path, to):
            with suppress(OSError):  # which the first folder that holds anything raises
                for folder in file.parents:
                    folder.rmdir()
