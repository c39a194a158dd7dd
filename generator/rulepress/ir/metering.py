"""Decides where compiled code measures its values, so that every language refuses alike.

Plain arithmetic is left as it is. Only what can multiply a value's size is measured, and what
takes time in proportion to a list.
"""

from dataclasses import replace

from ..language.operations import Growth
from ..language.types import TEXT, ListType, RecordType, required
from . import nodes as ir
from .operations import MEASURE

_SHORT_TEXT = 100


def metered(expr: ir.Expr) -> ir.Expr:
    """Return the expression with its measuring written out."""
    if not expr.children or isinstance(expr, ir.Odds):
        return expr
    grows = isinstance(expr, ir.Apply) and _may_grow(expr)
    if isinstance(expr, ir.Call) or (isinstance(expr, ir.Apply) and expr.operation.reads_lists):
        expr = expr.with_children(lambda argument: _read(metered(argument)))
    else:
        expr = expr.with_children(metered)
    if isinstance(expr, ir.Comprehension):
        loops = (replace(loop, source=_read(loop.source)) for loop in expr.loops)
        return replace(expr, loops=tuple(loops))
    return ir.Apply(expr.type, MEASURE, (expr,)) if grows else expr


def does_work(expr: ir.Expr) -> bool:
    """Return whether a metered expression needs a roller to keep count."""
    return any(
        isinstance(node, ir.Call) or (isinstance(node, ir.Apply) and node.operation.counts_work)
        for node in ir.walk(expr)
    )


def roller_function(body: ir.Expr) -> str:
    """Return the name of the runtime's function that gives a rule or a table its roller."""
    return "metered" if any(isinstance(node, ir.Call) for node in ir.walk(body)) else "roller"


def _may_grow(expr: ir.Apply) -> bool:
    if expr.operation.grows is Growth.UNLESS_ONE_IS_SMALL:
        return not any(map(_is_small, expr.arguments))
    return expr.operation.grows is Growth.ALWAYS


def _is_small(expr: ir.Expr) -> bool:
    match expr:
        case ir.Literal(_, value):
            return len(str(value)) <= _SHORT_TEXT
        case ir.Apply(_, operation, (only,)) if operation.grows is Growth.NEVER:
            return _is_small(only)
    return isinstance(expr, ir.Throw)


def _read(part: ir.Expr) -> ir.Expr:
    """Return a part that is gone through from end to end, measured if that is new work."""
    if not isinstance(required(part.type), ListType | RecordType) or _is_paid_for(part):
        return part
    return ir.Apply(part.type, MEASURE, (part,))


def _is_paid_for(items: ir.Expr) -> bool:
    """Return whether making the list took as long as reading it will."""
    match items:
        case ir.List(ListType(item)) | ir.Comprehension(ListType(item)):
            return not isinstance(required(item), ListType | RecordType) and item != TEXT
        case ir.Apply(_, operation):
            return operation.throws_dice or operation is MEASURE
    return False
