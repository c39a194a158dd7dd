"""Tells apart things that ask for the same name, by numbering the later ones."""

from collections.abc import Container


class Numbering:
    """Free names beside those in `taken`, to which the caller adds each name that it uses."""

    def __init__(self, taken: Container[str]) -> None:
        self._taken = taken
        self._last_number: dict[str, int] = {}

    def unclaimed(self, name: str) -> str:
        """Return `name`, or else the first of `name-1`, `name-2`… that is free."""
        candidate = name
        while candidate in self._taken:
            self._last_number[name] = number = self._last_number.get(name, 0) + 1
            candidate = f"{name}-{number}"
        return candidate
