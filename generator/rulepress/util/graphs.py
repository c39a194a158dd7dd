"""Follows what leads to what, such as the definitions that a rule calls."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

T = TypeVar("T", bound=Hashable)


def reached(starts: Iterable[T], following: Callable[[T], Iterable[T]]) -> list[T]:
    """Return the starts and all that they lead to, each once, the nearest first."""
    found = list(dict.fromkeys(starts))
    seen = set(found)
    for each in found:
        new = [later for later in dict.fromkeys(following(each)) if later not in seen]
        found += new
        seen.update(new)
    return found
