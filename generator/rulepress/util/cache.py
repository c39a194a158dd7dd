"""Keeps what a build has worked out, for the next one. Anything doubtful counts as missing.

The cache may be moved to another checkout, so a key holds what files contain, and not their
paths or times.
"""

import hashlib
import json
import os
import sys
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import rulepress_theme

from ..diagnostics import Refusal
from .files import replace_files
from .hashing import digest, key_of

T = TypeVar("T")
_File = Path | os.DirEntry[str]

_DEEPEST = 30  # a link may lead back to its own folder


@dataclass(frozen=True)
class Cache:
    """JSON values, or bytes, by name. Without a folder or a dict to hold them, it keeps nothing."""

    folder: Path | None = None
    in_memory: dict[str, bytes] | None = field(default=None, compare=False, repr=False)

    @property
    def is_on(self) -> bool:
        return bool(self.folder) or self.in_memory is not None

    def get(self, name: str) -> Any:
        content = self.get_bytes(name)
        return None if content is None else json.loads(content)

    def put(self, name: str, value: object) -> None:
        if self.is_on:
            self.put_bytes(name, json.dumps(value, separators=(",", ":")).encode())

    def get_bytes(self, name: str) -> bytes | None:
        if self.folder:
            with suppress(OSError):
                seal, _, content = (self.folder / _file_name(name)).read_bytes().partition(b"\n")
                if seal == _seal(content):
                    return content
        return self.in_memory.get(name) if self.in_memory else None

    def put_bytes(self, name: str, content: bytes) -> None:
        if self.folder:
            with suppress(Refusal):  # the next build is only slower for it
                replace_files({self.folder / _file_name(name): _seal(content) + b"\n" + content})
        elif self.in_memory is not None:
            self.in_memory[name] = content

    def recall(self, name: str, key: object, work: Callable[[], T]) -> T:
        """Return what `work` gives, which is called again only for another `key`."""
        noted, wanted = self.get(name), key_of(key)
        if not noted or noted[0] != wanted:
            self.put(name, noted := [wanted, work()])
        return cast(T, noted[1])

    def contents_of(self, name: str, paths: Collection[Path]) -> str:
        """Return `contents_of(paths)` for use in a key, reading no file that is as it was."""
        if not self.is_on:
            return ""
        return self.recall(f"contents {name}", state_of(paths), lambda: contents_of(paths))


NO_CACHE = Cache()


def state_of(paths: Iterable[Path]) -> str:
    """Return a digest that changes whenever a file at or under these paths is written or moved."""
    states = [f"{os.fspath(file)} {_stamp(file)}" for path in paths for file in _files_at(path)]
    return digest("\0".join(sorted(states)).encode(errors="backslashreplace"))


def contents_of(paths: Iterable[Path]) -> str:
    """Return a digest of the files at or under these paths, which a copy of them shares."""
    return key_of(
        [
            sorted((os.fspath(each)[len(str(path)) :], _content(each)) for each in _files_at(path))
            for path in paths
        ]
    )


def _files_at(path: _File, depth: int = 0) -> Iterator[_File]:
    with suppress(OSError):
        if not path.is_dir():
            yield path
        elif depth < _DEEPEST and path.name not in ("__pycache__", ".git"):
            for entry in os.scandir(path):
                yield from _files_at(entry, depth + 1)


def _stamp(file: _File) -> str:
    try:
        its = file.stat()
    except OSError:
        return ""
    return f"{its.st_size} {its.st_mtime_ns} {its.st_ctime_ns}"


def _content(file: _File) -> str:
    """Return a file's digest, or its stamp if it is a link or cannot be read."""
    with suppress(OSError):
        if file.is_file() and not file.is_symlink():
            with Path(file).open("rb", buffering=0) as opened:
                return hashlib.file_digest(opened, "sha256").hexdigest()
    return _stamp(file)


def _file_name(name: str) -> str:
    return key_of(name)[:16]


@cache
def _installation() -> bytes:
    """Return a key of Rulepress's own code and of the versions of all that it runs on."""
    own = [Path(__file__).parents[1], Path(rulepress_theme.__file__).parent]
    libraries = {each.name for folder in sys.path for each in Path(folder).glob("*.dist-info")}
    system = sys.version_info[:2], sys.platform, zlib.ZLIB_RUNTIME_VERSION
    return key_of(contents_of(own), sorted(libraries), system).encode()


def _seal(content: bytes) -> bytes:
    return digest(_installation() + digest(content).encode()).encode()  # with no copy of it
