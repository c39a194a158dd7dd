"""Picks and draws from a list, and decks that remember what was drawn."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from .dice_values import DiceTerm, Die
from .errors import RuleError
from .rollers import Rng, roller

_T = TypeVar("_T")


def pick(items: Sequence[_T], rng: Rng = None) -> _T:
    """Return one item, by a die with a side for each."""
    check_pick(len(items))
    return items[_place_among(len(items), rng)]


def draw(items: Sequence[_T], count: int, rng: Rng = None) -> list[_T]:
    """Return so many of the items, each by a die with a side for each one that is left."""
    return Deck(items, rng).draw(count)


class Deck(Generic[_T]):
    """Cards that are dealt without replacement. `fill` rolls the dice on one that is drawn."""

    def __init__(
        self, cards: Sequence[_T], rng: Rng = None, fill: Callable[..., _T] | None = None
    ) -> None:
        self._full, self._left = cards, list(cards)
        self._rng, self._fill = rng, fill

    @property
    def left(self) -> int:
        return len(self._left)

    @property
    def cards(self) -> list[_T]:
        """Return the cards that are left, in written order."""
        return list(self._left)

    def draw(self, n: int = 1) -> list[_T]:
        """Return `n` cards, which stay out until the next shuffle. After an error, none is out."""
        check_draw(n, self.left)
        rng, left, hand = roller(self._rng), self.cards, []
        for _ in range(n):
            card = left.pop(_place_among(len(left), rng))
            hand.append(self._fill(card, rng=rng) if self._fill else card)
        self._left = left
        return hand

    def remove(self, card: _T) -> None:
        """Take one copy of a card out, as when a saved game is loaded."""
        if card not in self._left:
            raise RuleError(f"the deck has no `{card}` left")
        self._left.remove(card)

    def shuffle(self) -> None:
        """Put every card back."""
        self._left = list(self._full)


def check_pick(size: int) -> None:
    if not size:
        raise RuleError("cannot pick from an empty list")


def check_draw(count: int, size: int) -> None:
    if type(count) is not int or not 0 <= count <= size:
        raise RuleError(f"cannot draw {count!r} from {size}")


def _place_among(size: int, rng: Rng) -> int:
    return DiceTerm(1, Die.with_sides(size)).roll(rng) - 1
