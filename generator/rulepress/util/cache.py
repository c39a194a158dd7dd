"""Keeps what a build has worked out, for the next one. Anything doubtful counts as missing."""

import json
import os
import sysconfig
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import rulepress_theme

from ..diagnostics import Refusal
from .files import replace_files
from .hashing import digest, key_of

T = TypeVar("T")

_DEEPEST = 30  # a link may lead back to its own folder


@dataclass(frozen=True)
class Cache:
    """JSON values by name. Without a folder it keeps nothing."""

    folder: Path | None = None

    def get(self, name: str) -> Any:
        if self.folder:
            with suppress(OSError):
                seal, _, content = (self.folder / _file_name(name)).read_bytes().partition(b"\n")
                if seal == _seal(content):
                    return json.loads(content)
        return None

    def put(self, name: str, value: object) -> None:
        if self.folder:
            content = json.dumps(value, separators=(",", ":")).encode()
            with suppress(Refusal):  # the next build is only slower for it
                replace_files({self.folder / _file_name(name): _seal(content) + b"\n" + content})

    def recall(self, name: str, key: object, work: Callable[[], T]) -> T:
        """Return what `work` gives, which is called again only for another `key`."""
        noted, wanted = self.get(name), key_of(key)
        if not noted or noted[0] != wanted:
            self.put(name, noted := [wanted, work()])
        return cast(T, noted[1])


NO_CACHE = Cache()


def state_of(paths: Iterable[Path]) -> str:
    """Return a digest that changes whenever a file at or under these paths does."""
    states: list[str] = []

    def visit(path: Path | os.DirEntry[str], depth: int) -> None:
        try:
            if not path.is_dir():
                its = path.stat()
                states.append(
                    f"{os.fspath(path)} {its.st_size} {its.st_mtime_ns} {its.st_ctime_ns}"
                )
            elif depth < _DEEPEST and path.name not in ("__pycache__", ".git"):
                for entry in os.scandir(path):
                    visit(entry, depth + 1)
        except OSError:
            pass

    for path in paths:
        visit(path, 0)
    return digest("\0".join(sorted(states)).encode(errors="backslashreplace"))


def _file_name(name: str) -> str:
    return key_of(name)[:16]


@cache
def _installation() -> bytes:
    """Return a key of this very installation, so that no upgrade or pull request reuses a cache."""
    own = [Path(__file__).parents[1], Path(rulepress_theme.__file__).parent]
    libraries = Path(sysconfig.get_path("purelib"))
    return key_of(state_of(own), libraries.exists() and libraries.stat().st_mtime_ns).encode()


def _seal(content: bytes) -> bytes:
    return digest(_installation() + content).encode()
