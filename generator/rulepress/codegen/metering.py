"""Where compiled code measures its values. Both languages ask here, and so refuse alike.

Plain arithmetic is left as it is. Only what can multiply a value's size is measured, and what
takes time in proportion to a list or a text.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from ..formula import tree
from ..formula.precedence import Printed
from ..formula.printer import FormulaPrinter
from ..formula.tree import Expr
from ..formula.types import DICE, INT, NUMBER, TEXT, ListType, RecordType, required

_SHORT_TEXT = 100


@dataclass(frozen=True)
class Measured(Expr):
    value: Expr


class MeteringPrinter(FormulaPrinter):
    def print(self, expr: Expr) -> Printed:
        printed = super().print(_with_readings_measured(expr))
        return _measuring(printed.code) if _may_grow(expr) else printed

    def print_measured(self, expr: Measured) -> Printed:
        return _measuring(self.code(expr.value))


def _measuring(code: str) -> Printed:
    return Printed(f"rt.measured({code}, rng)")


def _may_grow(expr: Expr) -> bool:
    """Whether the node's value can be a multiple of the size of its parts."""
    match expr:
        case tree.Function(type, name, _):
            return name in ("text", "die", "range") or (type == DICE and name in ("min", "max"))
        case tree.Binary(type, operator, left, right) if not (_is_small(left) or _is_small(right)):
            if NUMBER in (left.type, right.type):
                return True
            return type in (TEXT, DICE) or (type == INT and operator == "*")
    return False


def _with_readings_measured(expr: Expr) -> Expr:
    """The node, measuring those of its parts that it goes through from end to end."""
    if isinstance(expr, tree.Comprehension):
        loops = (replace(loop, source=_read(loop.source)) for loop in expr.loops)
        return replace(expr, loops=tuple(loops))
    return tree.with_children(expr, _read) if _reads_its_parts(expr) else expr


def sums_fractions(expr: Expr) -> bool:
    return isinstance(expr, tree.Function) and expr.name == "sum" and expr.type == NUMBER


def does_work(formula: Expr) -> bool:
    """Whether its code needs a roller to keep count."""
    return any(
        _may_grow(node)
        or sums_fractions(node)
        or isinstance(node, tree.Call)
        or _with_readings_measured(node) != node
        for node in tree.walk(formula)
    )


def roller_function(formulas: Iterable[Expr]) -> str:
    """The runtime's function that gives a rule or a table its roller."""
    nodes = (node for formula in formulas for node in tree.walk(formula))
    return "metered" if any(isinstance(node, tree.Call) for node in nodes) else "roller"


def _reads_its_parts(expr: Expr) -> bool:
    if isinstance(expr, tree.Function):
        return expr.name != "len"
    return isinstance(expr, tree.Binary | tree.Compare | tree.Call | tree.Convert | tree.Roll)


def _read(part: Expr) -> Expr:
    if not isinstance(required(part.type), ListType | RecordType) or _is_paid_for(part):
        return part
    return Measured(part.type, part)


def _is_paid_for(items: Expr) -> bool:
    """Whether making the list took as long as reading it will."""
    match items:
        case tree.List(ListType(item)) | tree.Comprehension(ListType(item)):
            return not isinstance(required(item), ListType | RecordType) and item != TEXT
    return tree.throws_dice(items) or _may_grow(items) or isinstance(items, Measured)


def _is_small(expr: Expr) -> bool:
    match expr:
        case tree.Literal(_, value):
            return len(str(value)) <= _SHORT_TEXT
        case tree.Convert(_, value) | tree.Roll(_, value):
            return _is_small(value)
    return isinstance(expr, tree.Throw)
