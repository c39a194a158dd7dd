"""Patterns, which say what a book's own phrases mean."""

import re
from dataclasses import dataclass

from ..language import types
from ..language.tree import Expr
from ..language.types import Type
from .definitions import Input
from .rules import Promise

BLANK = re.compile(r"\{ *(\w+) *\}")
MAX_BLANKS = 10
MAX_WORDING = 300  # characters


@dataclass(frozen=True, kw_only=True)
class Pattern:
    """A kind of phrase. The phrase's blanks give the inputs that `roll` and the promises read."""

    id: str
    title: str
    wordings: tuple[str, ...]  # each text under `match`, such as `{bonus} to hit`
    inputs: tuple[Input, ...] = ()
    roll: Expr | None = None
    promises: tuple[Promise, ...] = ()


def fits_in_blank(type: Type) -> bool:
    """Return whether a value of this type is one number, one word or some dice."""
    simple = types.IntType, types.NumberType, types.TextType, types.BoolType, types.DiceType
    return isinstance(types.required(type), (*simple, types.RowType))
