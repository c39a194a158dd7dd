"""Reads and spells amounts such as `1 gp 5 sp`, which formulas see as one number."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from ..diagnostics import listed
from ..runtime import text

_DIGITS = "0-9０-９½⅓⅔¼¾⅛"
# A name has no digit or mark of a number, so that `1gp5sp` has only one reading.
NAME = re.compile(rf"[^{_DIGITS}\s.,;+/&\-−–][^{_DIGITS},;+/&]*")
_PART = re.compile(
    rf"(\.?[{_DIGITS}](?:[{_DIGITS}.,/'’ ]*[{_DIGITS}])?) ?({NAME.pattern})[,;+& ]*(?:and )?"
)
_NUMBER = re.compile(r"(?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.\d+)?|\d+/[1-9]\d*")
_LONGEST = 200  # letters of an amount


class AmountError(ValueError):
    """Text that is no amount. It holds a message and a hint."""


def _plain_number(digits: str) -> Fraction | None:
    return Fraction(digits.replace(",", "")) if _NUMBER.fullmatch(digits) else None


@dataclass(frozen=True)
class Denominations:
    """One id under `units`. `worths` runs from the largest unit down to the one worth 1."""

    id: str
    worths: tuple[tuple[str, int], ...]

    @property
    def smallest(self) -> str:
        return next(name for name, worth in self.worths if worth == 1)

    @property
    def example(self) -> str:
        return self.spell(2 * self.worths[0][1] + (len(self.worths) > 1))

    def spell(self, amount: int | Fraction, number: Callable[[Fraction], str] = text) -> str:
        """Return the amount from the largest unit down. Any fraction stays with the smallest."""
        left, parts = abs(Fraction(amount)), []
        for name, worth in self.worths:
            count = left if worth == 1 else Fraction(left // worth)
            left -= count * worth
            parts += [f"{number(count)} {name}"] if count else []
        return "-" * (amount < 0) + (" ".join(parts) or f"0 {self.smallest}")

    def read(
        self, typed: str, number: Callable[[str], Fraction | None] = _plain_number
    ) -> Fraction:
        """Return how many of the smallest unit the text makes. A sign counts for all its parts."""
        signed = " ".join(unicodedata.normalize("NFC", typed).split())
        sign = -1 if signed.startswith(("-", "−", "–")) else 1
        rest = signed[signed.startswith(("-", "−", "–", "+")) :].lstrip()
        unreadable = AmountError(
            f"`{typed}` is not an amount of `{self.id}`",
            f"type each number before its unit, as in `{self.example}`",
        )
        if not rest or len(rest) > _LONGEST:
            raise unreadable
        if (bare := number(rest)) is not None:
            return sign * self._without_unit(signed, bare)
        amounts: dict[int, Fraction] = {}
        while rest:
            if not (part := _PART.match(rest)) or (count := number(part[1])) is None:
                raise unreadable
            name = part[2].strip().removesuffix(" and")
            if (worth := self._worth_of(name)) in amounts:
                raise AmountError(f"`{typed}` has `{name}` twice", "name each unit once")
            amounts[worth], rest = count * worth, rest[part.end() :]
        return sign * sum(amounts.values(), Fraction(0))

    def read_whole(
        self, typed: str, number: Callable[[str], Fraction | None] = _plain_number
    ) -> int:
        """Return what `read` does, but refuse a part of the smallest unit."""
        if (amount := self.read(typed, number)).denominator != 1:
            message = f"`{typed}` is not a whole number of `{self.smallest}`"
            raise AmountError(message, f"round it, or give `{self.id}` a smaller unit")
        return int(amount)

    def _without_unit(self, typed: str, count: Fraction) -> Fraction:
        if count and self.worths[0][1] > 1:
            choices = " or ".join(
                f"`{typed} {name}`" for name in (self.worths[0][0], self.smallest)
            )
            raise AmountError(f"`{typed}` lacks its unit", f"say which it is, as in {choices}")
        return count

    def _worth_of(self, typed: str) -> int:
        """Return a unit's worth. Its case, a full stop and a plural's `s` count only to choose."""
        folded = typed.casefold().rstrip(".")
        bare = [(name.casefold().rstrip("."), worth) for name, worth in self.worths]
        for found in (
            {worth for name, worth in self.worths if name == typed},
            {worth for name, worth in bare if name == folded},
            {worth for name, worth in bare if f"{name}s" == folded or name == f"{folded}s"},
        ):
            if len(found) == 1:
                return found.pop()
        names = listed([name for name, _ in self.worths])
        hint = f"its units are {names}; to add one, give its worth under `units`"
        raise AmountError(f"`{self.id}` has no unit `{typed}`", hint)
