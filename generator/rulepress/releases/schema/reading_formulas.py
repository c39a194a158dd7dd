"""From the types, plain values and formulas of format 2 to those of the language."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import assert_never

from ...language import tree, types
from ...language.builtins import BUILTINS
from ...language.denominations import Denominations
from ...runtime import Dice, dice
from ...runtime.notation import single_term
from . import formulas

_PLAIN_TYPES: dict[str, types.Type] = {
    "bool": types.BOOL,
    "dice": types.DICE,
    "unknown": types.UNKNOWN,
}


class UnknownWordError(ValueError):
    """A key, a kind or a function that a later Rulepress may have added. It holds that word."""


def read_type(type: formulas.StoredType) -> types.Type:
    match type.kind:
        case "int":
            return types.IntType(
                low=type.low, high=type.high, denominations=read_denominations(type.denominations)
            )
        case "number":
            return types.NumberType(denominations=read_denominations(type.denominations))
        case "text":
            return types.TextType(choices=type.choices)
        case "bool" | "dice" | "unknown":
            return _PLAIN_TYPES[type.kind]
        case "row":
            return types.RowType(table=type.table)
        case "record" | "result":
            return read_record_type(type)
        case "list":
            return types.ListType(read_type(type.item))
        case "optional":
            return types.OptionalType(read_type(type.item))
    assert_never(type)


def read_denominations(of: formulas.StoredDenominations | None) -> Denominations | None:
    if of is None:
        return None
    worths = [worth for _, worth in of.worths]
    if worths[-1:] != [1] or worths != sorted(worths, reverse=True):
        raise ValueError("units must run from the largest down to the one worth 1")
    return Denominations(id=of.id, worths=of.worths)


def read_scalar(
    value: str | int | formulas.StoredFraction | formulas.StoredDice | None,
) -> str | int | Fraction | Dice | None:
    if value is None or isinstance(value, str | int):
        return value
    return read_fraction(value.text) if value.kind == "fraction" else dice(value.text)


def read_record_type(
    type: formulas.StoredRecordType | formulas.StoredResultType,
) -> types.RecordType:
    if type.kind == "result":
        return types.RecordType(id=type.rule, is_result=True)
    return types.RecordType(id=type.record, is_result=False)


def read_fraction(text: str) -> Fraction:
    top, _, bottom = text.partition("/")
    return Fraction(int(top), int(bottom or 1))


def read_formulas(named: Mapping[str, formulas.StoredFormula]) -> dict[str, tree.Expr]:
    return {name: read_formula(nodes) for name, nodes in named.items()}


def read_optional_formula(nodes: formulas.StoredFormula | None) -> tree.Expr | None:
    return read_formula(nodes) if nodes else None


def read_formula(nodes: formulas.StoredFormula) -> tree.Expr:
    remaining = iter(nodes)
    formula = _take(remaining)
    if next(remaining, None):
        raise ValueError("a formula has nodes after its end")
    return formula


def _take(nodes: Iterator[formulas.AnyNode]) -> tree.Expr:  # noqa: C901
    """Take the next node and its operands from `nodes`, and return them as a tree."""
    if (node := next(nodes, None)) is None:
        raise ValueError("a formula ends too soon")
    type = read_type(node.type)
    match node.kind:
        case "literal":
            return tree.Literal(type, read_scalar(node.value))
        case "local":
            return tree.Local(type, node.name)
        case "constant":
            return tree.ConstantValue(type, node.id)
        case "rows":
            return tree.AllRows(type, node.table)
        case "throw":
            count = _take(nodes) if node.has_count else None
            sides = _take(nodes) if node.has_sides else None
            return tree.Throw(type, single_term(dice(node.term)), count, sides)
        case "roll":
            return tree.Roll(type, _take(nodes))
        case "convert":
            return tree.Convert(type, _take(nodes))
        case "list":
            return tree.List(type, _take_several(nodes, node.count))
        case "unary":
            return tree.Unary(type, node.operator, _take(nodes))
        case "binary":
            return tree.Binary(type, node.operator, _take(nodes), _take(nodes))
        case "compare":
            return tree.Compare(type, node.operators, _take_several(nodes, len(node.operators) + 1))
        case "if":
            return tree.Conditional(type, _take(nodes), _take(nodes), _take(nodes))
        case "field":
            return tree.Field(type, _take(nodes), node.name)
        case "chosen_field":
            return tree.ChosenField(type, _take(nodes), _take(nodes), node.names)
        case "index":
            return tree.Index(type, _take(nodes), _take(nodes))
        case "lookup":
            return tree.Lookup(type, node.table, _take(nodes))
        case "call":
            return tree.Call(type, node.id, node.names, _take_several(nodes, len(node.names)))
        case "function":
            if node.name not in BUILTINS:
                raise UnknownWordError(node.name)
            return tree.Function(type, node.name, _take_several(nodes, node.count))
        case "comprehension":
            loops = tuple([_take_loop(nodes, loop) for loop in node.loops])
            return tree.Comprehension(type, loops, _take(nodes))
        case "odds":
            return tree.Odds(type, node.measure, _take(nodes))
    assert_never(node)


def _take_several(nodes: Iterator[formulas.AnyNode], count: int) -> tuple[tree.Expr, ...]:
    return tuple([_take(nodes) for _ in range(count)])


def _take_loop(nodes: Iterator[formulas.AnyNode], loop: formulas.StoredLoop) -> tree.Loop:
    source = _take(nodes)
    condition = _take(nodes) if loop.has_condition else None
    return tree.Loop(read_type(loop.type), loop.name, source, condition)
