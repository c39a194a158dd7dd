"""Keeps what a build has worked out, for the next one. Anything doubtful counts as missing."""

import json
import os
import sysconfig
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import rulepress_theme

from .diagnostics import Refusal
from .files import digest, replace_files

_DEEPEST = 30  # a link may lead back to its own folder


class Cache:
    """JSON values by name, in `folder`, or only in memory if there is none."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._held: dict[str, Any] = {}

    def get(self, name: str) -> Any:
        if self._folder is None:
            return self._held.get(name)
        with suppress(OSError):
            seal, _, content = self._path(name).read_bytes().partition(b"\n")
            if seal == _seal(content):
                return json.loads(content)
        return None

    def put(self, name: str, value: object) -> None:
        if self._folder is None:
            self._held[name] = value
            return
        content = json.dumps(value, separators=(",", ":")).encode()
        with suppress(Refusal):  # the next build is only slower for it
            replace_files({self._path(name): _seal(content) + b"\n" + content})

    def _path(self, name: str) -> Path:
        assert self._folder
        return self._folder / digest(name.encode())[:16]


def key_of(*parts: object) -> str:
    return digest(repr(parts).encode(errors="backslashreplace"))


def state_of(paths: Iterable[Path]) -> str:
    """Changes whenever a file at or under these paths does."""
    return key_of([sorted(_states(path)) for path in paths])


def _states(path: Path | os.DirEntry[str], depth: int = 0) -> Iterator[tuple[object, ...]]:
    with suppress(OSError):
        if not path.is_dir():
            state = path.stat()
            yield os.fspath(path), state.st_size, state.st_mtime_ns, state.st_ctime_ns
        elif depth < _DEEPEST and path.name not in ("__pycache__", ".git"):
            for entry in os.scandir(path):
                yield from _states(entry, depth + 1)


@cache
def _installation() -> bytes:
    """Differs after any upgrade, and on every machine, so a cache cannot come in a pull request."""
    own = [Path(__file__).parent, Path(rulepress_theme.__file__).parent]
    libraries = Path(sysconfig.get_path("purelib"))
    return key_of(state_of(own), libraries.exists() and libraries.stat().st_mtime_ns).encode()


def _seal(content: bytes) -> bytes:
    return digest(_installation() + content).encode()
