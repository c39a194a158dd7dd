"""How tightly operators bind. Formulas, Python and JavaScript agree on this."""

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
        """Return the code, in brackets unless it binds more tightly than `precedence`."""
        return self.code if self.precedence > precedence else f"({self.code})"

    def __format__(self, precedence: str) -> str:
        """Return the code for a template's blank. `{0:SUM}` brackets what is looser than a sum."""
        return self.above(Precedence[precedence] - 1) if precedence else self.code

    def filled(self, *arguments: "Printed") -> "Printed":
        """Return this template with its blanks filled. `{all}` takes every argument."""
        listed = ", ".join(argument.code for argument in arguments)
        return Printed(self.code.format(*arguments, all=listed), self.precedence)


def infix(operator: str, precedence: Precedence) -> Printed:
    """Return the template of an operator that groups from the left. Comparisons do not group."""
    right = Precedence(precedence + 1)
    left = right if precedence == Precedence.COMPARE else precedence
    return Printed(f"{{0:{left.name}}} {operator} {{1:{right.name}}}", precedence)
