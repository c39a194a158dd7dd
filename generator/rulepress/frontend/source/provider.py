"""The one way to a project's files: from an editor's unsaved buffer, or else from the disk."""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

_CLOCK_TICK = 2 * 10**9  # in nanoseconds, on the coarsest disks


@dataclass(frozen=True)
class FileProvider:
    """The disk, with buffers in place of some files. A buffer of None stands for no file."""

    buffers: dict[Path, bytes | None] = field(default_factory=dict)

    def size(self, path: Path) -> int:
        return len(self.read(path)) if path in self.buffers else path.stat().st_size

    def stamp(self, path: Path) -> object:
        """Return what changes whenever the file does, and is quicker to get than its content."""
        if path in self.buffers:
            return self.buffers[path]
        with suppress(OSError):
            its = path.stat()
            # One that was written just now could change again within the same tick.
            if time.time_ns() - max(its.st_mtime_ns, its.st_ctime_ns) > _CLOCK_TICK:
                return f"{its.st_ino} {its.st_size} {its.st_mtime_ns} {its.st_ctime_ns}"
        return object()

    def read(self, path: Path) -> bytes:
        """Return a file's content, or raise OSError."""
        if path not in self.buffers:
            return path.read_bytes()
        if (content := self.buffers[path]) is None:
            raise FileNotFoundError(2, "No such file or directory")
        return content

    def is_file(self, path: Path) -> bool:
        """Return whether there is such a file, even for a name that no file could have."""
        if self.buffers and (plain := Path(os.path.normpath(path))) in self.buffers:
            return self.buffers[plain] is not None
        with suppress(OSError):
            return path.is_file()
        return False

    def is_folder(self, path: Path) -> bool:
        with suppress(OSError):
            return any(self._buffers_under(path)) or path.is_dir()
        return False

    def names_in(self, folder: Path) -> dict[str, bool]:
        """Return each name in a folder, and whether it is surely a plain file. Or raise OSError."""
        held = {path.parts[len(folder.parts)]: False for path in self._buffers_under(folder)}
        entries = os.scandir(folder) if not held or folder.is_dir() else ()
        names = held | {each.name: each.is_file(follow_symlinks=False) for each in entries}
        for path, content in self.buffers.items():
            if content is None and path.parent == folder:
                names.pop(path.name, None)
        return names

    def files_under(self, folder: Path) -> Iterator[Path]:
        """Yield the files below a folder, in no order, and without following links to folders."""
        with suppress(OSError):
            for path in map(folder.joinpath, self.names_in(folder)):
                if not self.is_folder(path):
                    yield path
                elif not path.is_symlink():
                    yield from self.files_under(path)

    def _buffers_under(self, folder: Path) -> Iterator[Path]:
        held = (path for path, content in self.buffers.items() if content is not None)
        return (path for path in held if path != folder and path.is_relative_to(folder))
