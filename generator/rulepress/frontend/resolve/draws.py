"""Warns of a `draw` that asks for more than there is, and so fails whenever it is rolled."""

from ...diagnostics import Code, Report, Span
from ...language import tree, types
from ...language.printer import formula_text
from ...model import Constant, Table
from ...runtime.ranges import read_key
from .registry import Registry


def warn_of_overdrawing(formula: tree.Expr, registry: Registry, span: Span, report: Report) -> None:
    """Warn if the formula has a `draw` whose count is surely above the size of its source."""
    for node in tree.walk(formula):
        if isinstance(node, tree.Function) and node.name == "draw":
            source, count = node.arguments
            size, least = _size(source, registry), _least(count, registry)
            if size is not None and least > size:
                message = f"`{formula_text(node)}` always fails: it draws {least} from only {size}"
                report.warning(Code.BAD_CALL, span, message, "draw fewer, or add more to draw from")


def _size(source: tree.Expr, registry: Registry) -> int | None:
    """Return how many can be drawn from it, if that is known before any roll."""
    match source:
        case tree.List(_, items):
            return len(items)
        case tree.ConstantValue(_, id) | tree.AllRows(_, id) | tree.Call(_, id):
            match registry.resolve(id).definition:
                case Constant(value=tuple(values)):
                    return len(values)
                case Table(deck=True) as deck:
                    return sum(deck.copies)
                case Table(roll=None, rows=rows):
                    return len(rows)
                case Table(rows=rows):
                    return sum(bool(read_key(row.key)) for row in rows)
    return None


def _least(count: tree.Expr, registry: Registry) -> int:
    """Return the lowest that the count can be, or 0 if that is not known."""
    match count:
        case tree.Literal(_, int(number)) | tree.Local(types.IntType(low=int(number))):
            return number
        case tree.ConstantValue(_, id):
            constant = registry.resolve(id).definition
            if isinstance(constant, Constant) and isinstance(constant.value, int):
                return constant.value
    return 0
