"""From the language's types, plain values and formulas to format 2."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TypeAlias, assert_never

from ...language import tree, types
from ...language.denominations import Denominations
from ...runtime import Dice

Json: TypeAlias = dict[str, object]


def type_to_json(type: types.Type) -> Json:
    match type:
        case types.IntType():
            return {
                "kind": "int",
                "low": type.low,
                "high": type.high,
                "denominations": denominations_to_json(type.denominations),
            }
        case types.TextType():
            return {"kind": "text", "choices": type.choices}
        case types.NumberType():
            return {"kind": "number", "denominations": denominations_to_json(type.denominations)}
        case types.BoolType():
            return {"kind": "bool"}
        case types.DiceType():
            return {"kind": "dice"}
        case types.UnknownType():
            return {"kind": "unknown"}
        case types.RowType():
            return {"kind": "row", "table": type.table}
        case types.RecordType():
            is_result, id = type.is_result, type.id
            return {"kind": "result", "rule": id} if is_result else {"kind": "record", "record": id}
        case types.ListType():
            return {"kind": "list", "item": type_to_json(type.item)}
        case types.OptionalType():
            return {"kind": "optional", "item": type_to_json(type.item)}
    assert_never(type)


def scalar_to_json(value: str | int | Fraction | Dice | None) -> object:
    if isinstance(value, Fraction | Dice):
        return {"kind": "dice" if isinstance(value, Dice) else "fraction", "text": str(value)}
    return value


def formulas_to_json(formulas: Mapping[str, tree.Expr]) -> Json:
    return {name: formula_to_json(formula) for name, formula in formulas.items()}


def formula_to_json(formula: tree.Expr) -> list[Json]:
    """Return the formula's nodes, each before its operands."""
    nodes: list[Json] = []
    waiting: list[tree.Expr | None] = [formula]
    while waiting:
        if expr := waiting.pop():
            node, operands = _node(expr)
            nodes.append({**node, "type": type_to_json(expr.type)})
            waiting += reversed(operands)
    return nodes


def _node(expr: tree.Expr) -> tuple[Json, Sequence[tree.Expr | None]]:  # noqa: C901
    """Return a node's own keys, and its operands in their stored order."""
    match expr:
        case tree.Literal():
            return {"kind": "literal", "value": scalar_to_json(expr.value)}, []
        case tree.Local():
            return {"kind": "local", "name": expr.name}, []
        case tree.ConstantValue():
            return {"kind": "constant", "id": expr.id}, []
        case tree.AllRows():
            return {"kind": "rows", "table": expr.table}, []
        case tree.Throw():
            given = {"has_count": bool(expr.count), "has_sides": bool(expr.sides)}
            return {"kind": "throw", "term": str(expr.term), **given}, [expr.count, expr.sides]
        case tree.Roll():
            return {"kind": "roll"}, [expr.dice]
        case tree.Convert():
            return {"kind": "convert"}, [expr.value]
        case tree.List():
            return {"kind": "list", "count": len(expr.items)}, expr.items
        case tree.Unary():
            return {"kind": "unary", "operator": expr.operator}, [expr.operand]
        case tree.Binary():
            return {"kind": "binary", "operator": expr.operator}, [expr.left, expr.right]
        case tree.Compare():
            return {"kind": "compare", "operators": expr.operators}, expr.operands
        case tree.Conditional():
            return {"kind": "if"}, [expr.condition, expr.then, expr.otherwise]
        case tree.Field():
            return {"kind": "field", "name": expr.name}, [expr.owner]
        case tree.ChosenField():
            return {"kind": "chosen_field", "names": expr.names}, [expr.owner, expr.word]
        case tree.Index():
            return {"kind": "index"}, [expr.items, expr.index]
        case tree.Lookup():
            return {"kind": "lookup", "table": expr.table}, [expr.key]
        case tree.Call():
            return {"kind": "call", "id": expr.id, "names": expr.names}, expr.arguments
        case tree.Function():
            count = len(expr.arguments)
            return {"kind": "function", "name": expr.name, "count": count}, expr.arguments
        case tree.Comprehension():
            loops = [_loop(loop) for loop in expr.loops]
            clauses = (each for loop in expr.loops for each in (loop.source, loop.condition))
            return {"kind": "comprehension", "loops": loops}, [*clauses, expr.element]
        case tree.Odds():
            return {"kind": "odds", "measure": expr.measure}, [expr.subject]
        case tree.Record():
            raise TypeError("no formula of a book holds a stored record")
    assert_never(expr)


def _loop(loop: tree.Loop) -> Json:
    return {
        "type": type_to_json(loop.type),
        "name": loop.name,
        "has_condition": bool(loop.condition),
    }


def denominations_to_json(of: Denominations | None) -> Json | None:
    return {"id": of.id, "worths": of.worths} if of else None
