"""Runs work on stand-ins, and compares what earlier work read with the objects as they are now."""

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from .stand_ins import Helpers, Reader
from .values import BETWEEN_STEPS, UNKNOWN, Fingerprints, Policy, Reached

Root = TypeVar("Root")
T = TypeVar("T")

Reads = dict[str, str]  # the fingerprint of each value that was read, by its route from the root


def route_of(*steps: str) -> str:
    """Return the route of these steps from the root, such as `.books` and `[knave`."""
    return "".join(BETWEEN_STEPS + step for step in steps)


class Recorder(Generic[Root]):
    """Records reads from `root`, which must not change meanwhile.

    An object of an `opened` class is recorded attribute by attribute, and so is an attribute that
    is a frozen dataclass with a dict. A dict is recorded key by key, and anything else by its
    `repr`. Where that does not tell all of a cached property, the reads that made it count instead.
    """

    def __init__(
        self,
        root: Root,
        opened: tuple[type, ...],
        fixed: tuple[type, ...] = (),
        fingerprints: Fingerprints | None = None,
    ) -> None:
        self._root = Reached(root, "", Policy(opened, fixed, fingerprints or Fingerprints()))
        self._reached = {"": self._root}  # by route
        self._helpers: Helpers = {}

    def run(self, work: Callable[[Root], T]) -> tuple[T, Reads]:
        """Return what `work` gives, with what it has read. A failed look-up is a read too."""
        reader = Reader(self._helpers)
        result = work(reader.read(self._root))
        return result, {each.route: each.fingerprint for each in reader.all_read()}

    def changed(self, reads: Mapping[str, str]) -> set[str]:
        """Return the routes that no longer lead to what they did."""
        return {route for route, was in reads.items() if was == UNKNOWN or was != self._now(route)}

    def _now(self, route: str) -> str:
        try:
            return self._at(route).fingerprint
        except Exception:  # it leads nowhere now. Any real fault comes up again in the work
            return UNKNOWN

    def _at(self, route: str) -> Reached:
        if route not in self._reached:
            before, _, step = route.rpartition(BETWEEN_STEPS)
            self._reached[route] = self._at(before).after(step)
        return self._reached[route]
