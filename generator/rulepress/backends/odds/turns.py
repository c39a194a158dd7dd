"""Cuts a rule that repeats into one turn, and what is left to do when the next turn returns."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from ...ir import nodes as ir
from ...language.types import INT, UNKNOWN

RETURNED = "the next turn's result"

_MOST_CUTS = 64
_NOTHING = ir.Literal(UNKNOWN, None)

# Puts a part back into the expression from which it was taken.
_Around = Callable[[ir.Expr], ir.Expr]


class NotInTurnsError(ValueError):
    """The rule cannot be weighed turn by turn, as when one run of it calls itself twice."""


@dataclass(frozen=True)
class NextTurn:
    """A call that repeats. `rest` makes the result from `RETURNED` and the locals in `kept`."""

    call: ir.Call
    field: str | None  # if only one field of the call's result is read
    rest: ir.Expr | None  # None if the call's result is the rule's
    kept: tuple[str, ...]


@dataclass(frozen=True)
class NextStage:
    """What follows a roll, such as the blow that is struck back, which many states share."""

    rest: ir.Expr
    kept: tuple[str, ...]


@dataclass
class TurnCutter:
    """`repeats` tells the calls that lead back to the rule. Where it cuts goes to `cuts`."""

    repeats: Callable[[ir.Call], bool]
    rolls: Callable[[ir.Expr], bool]
    inputs: int  # a stage that keeps more locals than this would only multiply the states
    cuts: list[NextTurn | NextStage] = field(default_factory=list)

    def cut(self, expr: ir.Expr, has_rolled: bool = False) -> ir.Expr:
        """Return an expression that stops at the first call which repeats, or at a later stage.

        It gives `(None, result)`, or `(number of a cut, *a call's arguments, *the kept locals)`.
        """
        if not self._holds_call(expr):
            return ir.Tuple(UNKNOWN, (ir.Literal(INT, None), expr))
        part, around = self._first_part(expr)
        rolls = isinstance(part, ir.If | ir.Let) and self.rolls(part.children[0])
        if rolls and has_rolled and len(expr.free_locals) <= self.inputs:
            return self._move(NextStage(expr, tuple(sorted(expr.free_locals))), (), expr)
        cut = partial(self.cut, has_rolled=has_rolled or rolls)
        match part:
            case ir.If(_, condition, then, otherwise):
                return ir.If(UNKNOWN, condition, cut(around(then)), cut(around(otherwise)))
            case ir.Let(_, name, value, body) if name not in around(_NOTHING).free_locals:
                return ir.Let(UNKNOWN, name, value, cut(around(body)), quote=part.quote)
            case ir.Field(_, ir.Call() as call, name):
                return self._next_turn(call, name, around(ir.Local(part.type, RETURNED)))
            case ir.Call():
                return self._next_turn(part, None, around(ir.Local(part.type, RETURNED)))
        raise NotInTurnsError

    def _next_turn(self, call: ir.Call, field: str | None, rest: ir.Expr) -> ir.Expr:
        if self._holds_call(rest):
            raise NotInTurnsError
        kept = tuple(sorted(rest.free_locals - {RETURNED}))
        turn = NextTurn(call, field, None if isinstance(rest, ir.Local) else rest, kept)
        return self._move(turn, call.arguments, rest)

    def _move(
        self, cut: NextTurn | NextStage, arguments: tuple[ir.Expr, ...], rest: ir.Expr
    ) -> ir.Expr:
        if len(self.cuts) == _MOST_CUTS:
            raise NotInTurnsError
        self.cuts.append(cut)
        read = ir.locals_in(rest)
        number = ir.Literal(INT, len(self.cuts) - 1)
        return ir.Tuple(UNKNOWN, (number, *arguments, *(read[name] for name in cut.kept)))

    def _first_part(self, expr: ir.Expr) -> tuple[ir.Expr, _Around]:
        """Return the innermost part that is always worked out and holds a call which repeats."""
        at = next((at for at, e in enumerate(_always_run(expr)) if self._holds_call(e)), None)
        if at is None:
            return expr, lambda part: part
        part, around = self._first_part(expr.children[at])
        if isinstance(expr, ir.Field) and part is expr.owner and isinstance(part, ir.Call):
            return expr, lambda part: part
        return part, lambda new: expr.with_child(at, around(new))

    def _holds_call(self, expr: ir.Expr) -> bool:
        return any(isinstance(node, ir.Call) and self.repeats(node) for node in ir.walk(expr))


def _always_run(expr: ir.Expr) -> tuple[ir.Expr, ...]:
    """Return the node's first parts, as far as every run of it works out each of them once."""
    if isinstance(expr, ir.Let | ir.If | ir.Switch):
        return expr.children[:1]
    is_plain = isinstance(expr, ir.Apply | ir.Call | ir.Field | ir.List | ir.Record | ir.Throw)
    return expr.children if is_plain else ()
