"""The values that can be reached from a root object, each with its route and its fingerprint."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import Any

from ..cache import contents_of
from ..hashing import digest

# The steps of a route. Each is followed by a name, a key or a number, or stands alone.
ATTRIBUTE, ITEM, HAS, INDEX, KEYS, WHOLE = ".[?#*="
BETWEEN_STEPS = "\0"

UNKNOWN = ""  # the fingerprint of a value whose `repr` does not tell all. It matches none


class ValueKind(Enum):
    OBJECT = auto()  # whose attributes are recorded one by one
    DICT = auto()
    SET = auto()
    OBJECTS = auto()  # a tuple or a list that holds an OBJECT
    FIXED = auto()  # whoever records sees to it that this does not change
    PLAIN = auto()  # which counts as a whole


class Fingerprints:
    """Short digests of values. That of a frozen object is worked out only once."""

    def __init__(self) -> None:
        self._known: dict[int, tuple[object, str]] = {}  # holding a value keeps its id its own
        self._earlier = self._known

    def __reduce__(self) -> tuple[object, ...]:
        return Fingerprints, ()  # another process has other objects

    def forget_unused(self) -> None:
        """Let go of the objects that were not asked for since the last call."""
        self._earlier, self._known = self._known, {}

    def of(self, value: object) -> str:
        if not _is_frozen(value):
            return self._work_out(value)
        known = self._known.get(id(value)) or self._earlier.get(id(value))
        self._known[id(value)] = known = known or (value, self._work_out(value))
        return known[1]

    def _work_out(self, value: object) -> str:
        if isinstance(value, Path):
            return contents_of([value])[:16]
        if isinstance(value, tuple) and value and hasattr(value[0], "__dataclass_params__"):
            parts = list(map(self.of, value))
            return UNKNOWN if UNKNOWN in parts else _short("".join(parts))
        text = repr(sorted(map(repr, value)) if isinstance(value, set | frozenset) else value)
        return UNKNOWN if " at 0x" in text or "re.compile(" in text else _short(text)


@dataclass(frozen=True)
class Policy:
    opened: tuple[type, ...]  # the classes of kind OBJECT
    fixed: tuple[type, ...]
    fingerprints: Fingerprints

    def kind_of(self, value: Any) -> ValueKind:
        if type(value) is dict:
            return ValueKind.DICT
        if type(value) in (set, frozenset):
            return ValueKind.SET
        if type(value) in (tuple, list) and any(isinstance(each, self.opened) for each in value):
            return ValueKind.OBJECTS
        if isinstance(value, self.opened):
            return ValueKind.OBJECT
        return ValueKind.FIXED if isinstance(value, self.fixed) else ValueKind.PLAIN


MISSING = Ellipsis  # what a failed look-up finds


class Reached:
    """A value as it was when its route was first followed."""

    __slots__ = ("_fingerprint", "_next", "_policy", "kind", "route", "value")

    def __init__(
        self, value: Any, route: str, policy: Policy, kind: ValueKind | None = None
    ) -> None:
        self.kind = kind = kind or policy.kind_of(value)
        # An object may go on adding to a dict of its own, which must not change what was recorded.
        self.value = value.copy() if kind is ValueKind.DICT or kind is ValueKind.SET else value
        self.route = route
        self._policy = policy
        self._next: dict[str, Reached] = {}
        self._fingerprint: str | None = None

    def after(self, step: str) -> Reached:
        """Return the value that is one step further."""
        if step not in self._next:
            value, policy = self._take(step[0], step[1:]), self._policy
            kind = ValueKind.PLAIN if step == WHOLE else None
            if step[0] == ATTRIBUTE and _is_index(value) and not isinstance(value, policy.fixed):
                kind = ValueKind.OBJECT
            self._next[step] = Reached(value, self.route + BETWEEN_STEPS + step, policy, kind)
        return self._next[step]

    @property
    def fingerprint(self) -> str:
        """Return what stands for the value, apart from all that takes a further step to read."""
        if self._fingerprint is None:
            self._fingerprint = self._work_out_fingerprint()
        return self._fingerprint

    def _work_out_fingerprint(self) -> str:
        value, of = self.value, self._policy.fingerprints.of
        if self.kind is ValueKind.PLAIN:
            return of(value)
        if self.kind is ValueKind.OBJECT:  # with its name, as work may ask if two are the same
            return of((type(value).__name__, getattr(value, "name", ""), getattr(value, "id", "")))
        return str(len(value)) if self.kind is ValueKind.OBJECTS else self.kind.name

    def _take(self, step: str, name: str) -> object:
        if step == ATTRIBUTE:
            return getattr(self.value, name)
        if step == ITEM:
            return self.value.get(name, MISSING)
        if step == HAS:
            return name in self.value
        if step == INDEX:
            return self.value[int(name)]
        return list(self.value) if step == KEYS else self.value


def _is_frozen(value: object) -> bool:
    return hasattr(value, "__dataclass_params__") and value.__dataclass_params__.frozen


def _is_index(value: Any) -> bool:
    """Return whether this is a frozen object with a dict, of which work may read only a little."""
    if not _is_frozen(value) or not hasattr(value, "__dict__") or isinstance(value, type):
        return False
    return any(type(getattr(value, name)) is dict for name in value.__dataclass_fields__)


def _short(text: str) -> str:
    return digest(text.encode(errors="backslashreplace"))[:16]
