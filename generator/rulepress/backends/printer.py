"""What the printers of Python and JavaScript share."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import assert_never

from ..ir import nodes as ir
from ..ir.operations import ROLL
from ..language.operations import Operation
from ..language.precedence import Precedence, Printed, infix
from ..language.types import BOOL


class CodePrinter(ABC):
    """Prints metered expressions. Each language fills in the nodes that it spells its own way."""

    AND: str
    OR: str

    def code(self, expr: ir.Expr) -> str:
        return self.print(expr).code

    def series(self, exprs: tuple[ir.Expr, ...]) -> str:
        return ", ".join(map(self.code, exprs))

    def print(self, expr: ir.Expr) -> Printed:
        match expr:
            case ir.Literal():
                return self.literal(expr)
            case ir.Local(_, name):
                return Printed(self.local(name))
            case ir.Apply():
                return self._applied(expr)
            case ir.Global(_, id):
                return Printed(self.definition(id))
            case ir.Throw(_, term, count, sides):
                sizes = {"count": count, "sides": sides}
                given = {name: size for name, size in sizes.items() if size}
                sized = f".sized({self.named_arguments(given, given.values())})" if given else ""
                return Printed(f'rt.term("{term}"){sized}')
            case ir.List(_, items):
                return Printed(f"[{self.series(items)}]")
            case ir.Tuple():
                return Printed(self.tuple_of(expr))
            case ir.Record():
                return Printed(self.record(expr))
            case ir.Field(_, owner, name):
                return Printed(f"{self.print(owner):ATOM}{self.member(name)}")
            case ir.Call():
                return Printed(self.call(expr))
            case ir.Let():
                return Printed(self.let(expr))
            case ir.If():
                return self._logic(expr) if is_logic(expr) else self.conditional(expr)
            case ir.Switch():
                return Printed(self.switch(expr))
            case ir.Until():
                return Printed(self.until(expr))
            case ir.Draw():
                return Printed(self.draw(expr))
            case ir.Comprehension():
                return Printed(self.comprehension(expr))
            case ir.Odds():
                return Printed(self.odds(expr))
        assert_never(expr)

    def _applied(self, expr: ir.Apply) -> Printed:
        operation, first = expr.operation, expr.arguments[0]
        if operation is ROLL and isinstance(first, ir.Throw) and not first.children:
            return Printed(f'rt.roll("{first.term}", rng)')
        template = self.spelling(operation)
        if isinstance(template, str):
            roller = ", rng" * (operation.throws_dice or operation.counts_work)
            template = Printed(template if "{" in template else f"{template}({{all}}{roller})")
        if operation.stops_early and isinstance(first, ir.Comprehension) and _can_stop(first):
            return template.filled(Printed(self.lazy_items(first)))
        return template.filled(*map(self.print, expr.arguments))

    def _logic(self, expr: ir.If) -> Printed:
        left = self.print(expr.condition)
        if _is(expr.otherwise, False):
            return infix(self.AND, Precedence.AND).filled(left, self.print(expr.then))
        # Brackets around each `and` spare the reader the precedence.
        first = left.code if left.precedence == Precedence.OR else f"{left:NOT}"
        return Printed(f"{first} {self.OR} {self.print(expr.otherwise):NOT}", Precedence.OR)

    # Only the Python that works out odds has these three inside an expression.
    def tuple_of(self, expr: ir.Tuple) -> str:
        raise NotImplementedError

    def switch(self, expr: ir.Switch) -> str:
        raise NotImplementedError

    def odds(self, expr: ir.Odds) -> str:
        raise ValueError(f"`{expr.measure}` cannot be part of a rule or a table's roll")

    @abstractmethod
    def spelling(self, operation: Operation) -> str | Printed: ...
    @abstractmethod
    def literal(self, expr: ir.Literal) -> Printed: ...
    @abstractmethod
    def local(self, name: str) -> str: ...
    @abstractmethod
    def definition(self, id: str) -> str: ...
    @abstractmethod
    def member(self, name: str) -> str: ...
    @abstractmethod
    def named_arguments(self, names: Iterable[str], values: Iterable[ir.Expr]) -> str: ...
    @abstractmethod
    def record(self, expr: ir.Record) -> str: ...
    @abstractmethod
    def call(self, expr: ir.Call) -> str: ...
    @abstractmethod
    def let(self, expr: ir.Let) -> str: ...
    @abstractmethod
    def conditional(self, expr: ir.If) -> Printed: ...
    @abstractmethod
    def until(self, expr: ir.Until) -> str: ...
    @abstractmethod
    def draw(self, expr: ir.Draw) -> str: ...
    @abstractmethod
    def comprehension(self, expr: ir.Comprehension) -> str: ...
    @abstractmethod
    def lazy_items(self, expr: ir.Comprehension) -> str:
        """Return the items as an iterator, which works each out only when it is asked for."""


def is_logic(expr: ir.If) -> bool:
    """Return whether the branches read best as `and` or `or`."""
    return expr.type == BOOL and (_is(expr.otherwise, False) or _is(expr.then, True))


def is_needed(let: ir.Let) -> bool:
    """Return whether its value must be worked out: it is read, or its dice have their turn."""
    return let.name in let.body.free_locals or ir.may_roll(let.value)


def _is(expr: ir.Expr, truth: bool) -> bool:
    return isinstance(expr, ir.Literal) and expr.value is truth


def _can_stop(items: ir.Comprehension) -> bool:
    """Return whether stopping early would leave no dice unrolled."""
    _, *repeated = items.children
    return not any(map(ir.may_roll, repeated))
