"""Finds where the formulas of a rolled cell stand among its words and links."""

from dataclasses import dataclass

from ..frontend.resolve.pages.holes import HOLES
from ..frontend.resolve.translator import without_marking
from ..frontend.resolve.unrolled import source_of
from ..frontend.source.markdown import HOLE, HOLE_END
from ..language import tree
from ..model import InlineValue, Link, Mark, Prose, Row, ValueFormat, without_counting
from ..model.display import plain, show
from ..model.lexicon import Lexicon


@dataclass(frozen=True)
class Rolled(Mark):
    formula: tree.Expr
    printed: Link | InlineValue  # what the page shows in its place

    @property
    def format(self) -> ValueFormat:
        return self.printed.format if isinstance(self.printed, InlineValue) else ValueFormat()


def with_rolls(row: Row, column: str, lexicon: Lexicon) -> Prose:
    """Return the cell's prose, in which each roll is a `Rolled`.

    A book keeps the printed and the rolled form apart, so they are read side by side.
    """
    if column not in row.rolled:
        return row.prose[column]
    steps = _steps(without_counting(row.rolled[column]), lexicon)
    parts: list[str | Mark] = []
    passed = ""
    for part in without_marking(row.prose[column]).parts:
        words = part if isinstance(part, str) else plain(Prose((part,)))
        is_due = steps and _without_spaces(passed + words) not in _without_spaces(steps[0][0])
        if is_due and isinstance(part, Link | InlineValue) and _may_print(part, steps[0][1]):
            rolled = Rolled(steps.pop(0)[1], part)
            parts.append(rolled)
            passed = show("", rolled.format)
        else:
            parts.append(part)
            passed += words
    return Prose(tuple(parts))


def called(formula: tree.Expr) -> str | None:
    """Return the table or rule that the formula does no more than call."""
    match formula:
        case tree.Call(_, id) | tree.Field(_, tree.Call(_, id)):
            return id
    return None


def _may_print(part: Link | InlineValue, formula: tree.Expr) -> bool:
    return isinstance(part, InlineValue) or source_of(formula, str) is not None


def _steps(joined: tree.Expr, lexicon: Lexicon) -> list[tuple[str, tree.Expr]]:
    """Return each formula of a cell, with the words between it and the one before."""
    pieces: list[tree.Expr] = []
    while isinstance(joined, tree.Binary) and joined.operator == "+":
        pieces.insert(0, joined.right)
        joined = joined.left
    steps, before = [], ""
    for piece in (joined, *pieces):
        match piece:
            case tree.Literal(_, str(words)):
                before += words
                continue
            case tree.Function(_, "text", (inner,)):
                piece = inner
        steps.append((before, piece))
        before = ""
    if not lexicon:
        return steps
    # A translation has other words between them, and may have them in another order.
    numbered = "".join(f"{words}{HOLE}{at}{HOLE_END}" for at, (words, _) in enumerate(steps))
    parts = HOLES.split(lexicon.text(numbered + before))
    return [(words, steps[int(at)][1]) for words, at in zip(parts[::2], parts[1::2], strict=False)]


def _without_spaces(words: str) -> str:
    return "".join(words.split())
