"""Lowers a generator to one function, which rolls its rule and says what its card then prints."""

from collections.abc import Mapping

from ...language import tree, types
from ...model import RESULT, Rule, filling_of
from ...model.generators import generator_id
from .. import nodes as ir
from ..operations import ENTER_PART, LOOK_UP, NOTE_ROW, ROLL
from .formulas import lower_input
from .rules import RuleLowerer, result_from

_PAIR = types.ListType(types.UNKNOWN)


def lower_generator(rule: Rule) -> ir.Function:
    """Return a function that takes the rule's inputs, and gives its result and the card's filling.

    It throws the same dice as the rule, and tells a page's roller which part each is for.
    """
    filling = filling_of(rule.card)
    lowerer = _GeneratorLowerer(rule, filling)
    both = ir.List(_PAIR, (ir.Local(rule.type, RESULT), lowerer.lower(filling)))

    def ending(fields: Mapping[str, ir.Expr]) -> ir.Expr:
        # As an argument, `result` has a scope of its own, and so may hide a step of that name.
        return _entering("", ir.Let(_PAIR, RESULT, result_from(rule, fields), both))

    inputs = tuple(map(lower_input, rule.inputs))
    return ir.Function(
        generator_id(rule.id), "rule", rule.title, inputs, _PAIR, lowerer.body(ending)
    )


def _entering(key: str, value: ir.Expr) -> ir.Expr:
    return ir.Apply(value.type, ENTER_PART, (ir.Literal(types.TEXT, key), value))


class _GeneratorLowerer(RuleLowerer):
    def part(self, key: str, formula: tree.Expr) -> ir.Expr:
        return _entering(key, _with_rows_noted(self.lower(formula)))


def _with_rows_noted(expr: ir.Expr) -> ir.Expr:
    """Return the expression with `names[d20]` as a row that came up, which a reader can choose."""
    expr = expr.with_children(_with_rows_noted)
    match expr:
        case ir.Apply(types.RowType(), operation, (_, key)) if operation is LOOK_UP:
            if any(isinstance(n, ir.Apply) and n.operation is ROLL for n in ir.walk(key)):
                return ir.Apply(expr.type, NOTE_ROW, (expr,))
    return expr
