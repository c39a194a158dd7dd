"""Reads dice notation, such as `2d6+1` or `(d6+1)*10`, into dice values."""

import re
from functools import lru_cache
from itertools import product

from .dice_values import Dice, DiceTerm, Die, as_dice, combine, die
from .errors import LimitError, RuleError
from .rollers import Rng, Roller

# A `!` before a single `=` belongs to the comparison: `d6!=3`.
MODIFIER = r"r[0-9]{1,12}|!(?!=(?!=))|[kd][hl][0-9]{0,12}"
TERM = rf"([0-9]{{0,12}})d([0-9]{{1,12}}|%|f|\([0-9]{{1,12}}\))((?:{MODIFIER})*)"
MAX_LENGTH = 10_000
MAX_NESTING = 50

_TOKEN = re.compile(rf"{TERM}|[0-9]{{1,30}}|min|max|die|//|\S")
_SYMBOLS = str.maketrans({"−": "-", "–": "-", "×": "*"})


def _digit_die(digits: int) -> Die:
    faces = tuple(int("".join(face)) for face in product("123456", repeat=digits))
    return Die("d" + "6" * digits, faces, digits)


_SPECIAL_DICE = {
    "%": Die("d%", range(1, 101)),
    "f": Die("dF", range(-1, 2)),
    "66": _digit_die(2),
    "666": _digit_die(3),
}


@lru_cache(maxsize=4096)
def term(notation: str) -> DiceTerm:
    """Return the one throw of like dice that `notation` spells, such as `4d6kh3`."""
    match = re.fullmatch(TERM, notation.lower())
    if not match:
        raise RuleError(f"`{notation}` is not dice")
    count, sides, modifiers = match.groups()
    given: dict[str, str] = {}
    for modifier in re.findall(MODIFIER, modifiers):
        kind = modifier[0].replace("d", "k")  # dropping is a way of keeping
        if kind in given and kind != "!":
            raise RuleError(f"`{notation}` may reroll once, and keep or drop once")
        given[kind] = modifier
    return DiceTerm(
        int(count or 1),
        _SPECIAL_DICE.get(sides) or Die.with_sides(int(sides.strip("()"))),
        reroll=int(given["r"][1:]) if "r" in given else None,
        explodes="!" in given,
        selection=(given["k"][:2], int(given["k"][2:] or 1)) if "k" in given else None,
    )


@lru_cache(maxsize=4096)
def dice(notation: str) -> Dice:
    """Return the dice that `notation` spells."""
    if len(notation) > MAX_LENGTH or sum(map(notation.count, "(*/×xX")) > MAX_NESTING:
        raise LimitError(f"dice may have {MAX_LENGTH:,} characters and {MAX_NESTING} operations")
    try:
        return _Reader(notation).read()
    except ZeroDivisionError:
        raise RuleError(f"`{notation}` divides by zero") from None


def roll(notation: str, rng: Rng = None) -> int:
    """Roll the dice that `notation` spells, and return their total."""
    thrown = dice(notation)
    if type(rng) is Roller and type(thrown) is DiceTerm and thrown.is_one_plain_die:
        return rng.face(notation, thrown.die.faces)  # the commonest roll, and nobody is listening
    return thrown.roll(rng)


def pool(thrown: Dice, rng: Rng = None) -> list[int]:
    """Roll one throw, and return its kept faces from low to high."""
    return single_term(thrown).pool(rng)


def single_term(thrown: Dice) -> DiceTerm:
    if not isinstance(thrown, DiceTerm):
        raise RuleError(f"a pool is one throw of like dice, such as 4d6, and {thrown} is not")
    return thrown


class _Reader:
    def __init__(self, notation: str) -> None:
        self._notation = notation
        text = re.sub(r"(?<![a-z])x", "*", notation.lower().translate(_SYMBOLS))
        self._tokens = ["", *reversed([match[0] for match in _TOKEN.finditer(text)])]

    def read(self) -> Dice:
        result = self._sum()
        self._expect("")
        return result

    def _sum(self) -> Dice:
        total = as_dice(0) if self._tokens[-1] in ("+", "-") else self._product()
        while sign := self._take("+", "-"):
            total = total + self._product() if sign == "+" else total - self._product()
        return total

    def _product(self) -> Dice:
        result = self._operand()
        while operation := self._take("*", "//"):
            result = combine(operation, result, self._operand())
        return result

    def _operand(self) -> Dice:
        if function := self._take("min", "max"):
            return combine(function, *self._series("(", ")"))
        if self._take("die"):
            self._expect("(")
            faces = [str(face) for face in self._series("[", "]")]
            self._expect(")")
            if not all(face.removeprefix("-").isdigit() for face in faces):
                raise self._not_dice()
            return die([int(face) for face in faces])
        if self._take("("):
            inner = self._sum()
            self._expect(")")
            return inner
        if re.fullmatch("[0-9]+", self._tokens[-1]):
            return as_dice(int(self._tokens.pop()))
        if re.fullmatch(TERM, self._tokens[-1]):
            return term(self._tokens.pop())
        raise self._not_dice()

    def _series(self, opener: str, closer: str) -> list[Dice]:
        self._expect(opener)
        items = [self._sum()]
        while self._take(","):
            items.append(self._sum())
        self._expect(closer)
        return items

    def _take(self, *wanted: str) -> str | None:
        return self._tokens.pop() if self._tokens[-1] in wanted else None

    def _expect(self, wanted: str) -> None:
        if self._take(wanted) is None:
            raise self._not_dice()

    def _not_dice(self) -> RuleError:
        return RuleError(f"`{self._notation}` is not dice")
