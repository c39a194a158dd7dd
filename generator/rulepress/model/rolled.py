"""The formula of a text cell that rolls dice."""

from functools import reduce

from ..language import tree
from ..language.types import TEXT

AMOUNT = "rolled_amount"  # names a rolled number while the form of its unit is chosen


def without_counting(cell: tree.Expr) -> tree.Expr:
    """Return the cell's formula with each rolled number followed by its unit's plain plural."""
    pieces: list[tree.Expr] = []
    for piece in _pieces(cell):
        match pieces[-1:], piece:
            case [tree.Literal(_, str(before))], tree.Literal(_, str(words)):
                pieces[-1] = tree.Literal(TEXT, before + words)
            case _:
                pieces.append(piece)
    return reduce(lambda left, right: tree.Binary(TEXT, "+", left, right), pieces)


def _pieces(cell: tree.Expr) -> list[tree.Expr]:
    match cell:
        case tree.Binary(_, "+", left, right):
            return _pieces(left) + ([right] if isinstance(right, tree.Binary) else _pieces(right))
        case tree.Index(
            _,
            tree.Comprehension(
                _, (tree.Loop(_, name, tree.List(_, rolled)),), tree.Binary() as words
            ),
        ) if name == AMOUNT:
            unit = words.right
            while isinstance(unit, tree.Conditional):
                unit = unit.otherwise
            return [tree.Function(TEXT, "text", rolled), unit]
    return [cell]
