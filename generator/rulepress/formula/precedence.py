"""How tightly operators bind. Formulas and Python agree on this."""

from enum import IntEnum
from typing import NamedTuple


class Precedence(IntEnum):
    LOWEST = 0
    CONDITIONAL = 1
    OR = 2
    AND = 3
    NOT = 4
    COMPARE = 5
    SUM = 6
    PRODUCT = 7
    SIGN = 8
    ATOM = 9


BINARY = {
    "or": Precedence.OR,
    "and": Precedence.AND,
    "+": Precedence.SUM,
    "-": Precedence.SUM,
    "*": Precedence.PRODUCT,
    "/": Precedence.PRODUCT,
    "//": Precedence.PRODUCT,
    "%": Precedence.PRODUCT,
}


class Printed(NamedTuple):
    """Printed code, and how tightly its outermost operator binds."""

    code: str
    precedence: int = Precedence.ATOM

    def above(self, precedence: int) -> str:
        """The code, in brackets unless it binds more tightly than `precedence`."""
        return self.code if self.precedence > precedence else f"({self.code})"
