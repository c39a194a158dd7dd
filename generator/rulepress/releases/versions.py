"""Version numbers, ordered so that 1.10 follows 1.9 and 2.0.0-beta.1 precedes 2.0.0."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from ..diagnostics import Code, Refusal

_VERSION = re.compile(
    r"([0-9]{1,9}(?:\.[0-9]{1,9}){0,3})(?:-([0-9a-z]{1,20}(?:[.-][0-9a-z]{1,20}){0,3}))?"
)
_PARTS = ("major", "minor", "patch")


@dataclass(frozen=True, order=True)
class Version:
    """A version number. Two ways to write one, such as 1.0 and 1.0.0, are equal."""

    numbers: tuple[int, ...]
    is_final: bool
    label: tuple[str, ...]
    name: str = field(compare=False)

    @classmethod
    def find(cls, name: str) -> Version | None:
        """Return the version with this name, or None if it is no version."""
        if not (match := _VERSION.fullmatch(name)):
            return None
        numbers = (*map(int, match[1].split(".")), 0, 0, 0)[:4]
        label = (part.zfill(20) if part.isdigit() else part for part in (match[2] or "").split("."))
        return cls(numbers, match[2] is None, tuple(label), name)

    @classmethod
    def read(cls, name: str) -> Version:
        """Return the version with this name, or refuse it with a hint."""
        if version := cls.find(name):
            return version
        bare = name.lower().removeprefix("v")
        examples = "a version looks like `1.3.1` or `2.0.0-beta.1`"
        hint = f"write `{bare}`" if cls.find(bare) else examples
        raise Refusal.of(Code.BAD_VERSION, None, f"`{name}` is not a version", hint)

    def __str__(self) -> str:
        return self.name


def next_version(wanted: str, versions: Iterable[Version]) -> Version:
    """Return the version named, or else the latest with its `major`, `minor` or `patch` raised."""
    if wanted not in _PARTS:
        return Version.read(wanted)
    latest, part = latest_of(versions), _PARTS.index(wanted)
    numbers = list(latest.numbers[:3] if latest else (0, 0, 0))
    if latest is None or latest.is_final:  # else the pre-release's own number is still to come
        numbers[part:] = [numbers[part] + 1, 0, 0][: 3 - part]
    return Version.read(".".join(map(str, numbers)))


def latest_of(versions: Iterable[Version]) -> Version | None:
    """Return the newest version. A pre-release counts only until the first final release."""
    return max(versions, key=lambda version: (version.is_final, version), default=None)
