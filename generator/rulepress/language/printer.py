"""Prints a typed tree as a formula for readers, in one standard spelling."""

import json
from fractions import Fraction
from typing import assert_never

from ..runtime import text
from . import tree, types
from .precedence import BINARY, Precedence, Printed, infix


def formula_text(expr: tree.Expr) -> str:
    """Return the formula as a reader sees it."""
    return _printed(expr).code


def _printed(expr: tree.Expr) -> Printed:
    match expr:
        case tree.Literal(type, int() | Fraction() as amount) if of := types.denominations_in(type):
            return Printed(f"{of.id}({_literal(of.spell(amount)).code})")
        case tree.Literal(_, value):
            return _literal(value)
        case tree.Local(_, name) | tree.ConstantValue(_, name) | tree.AllRows(_, name):
            return Printed(name)
        case tree.Throw(_, term, count, sides):
            number = f"({formula_text(count)})" if count else str(term.count)
            die = f"d({formula_text(sides)})" if sides else term.die.name
            return Printed(("" if number == "1" else number) + die + term.modifiers)
        case tree.Roll(_, inner) | tree.Convert(_, inner):
            return _printed(inner)
        case tree.List(_, items):
            return Printed(f"[{', '.join(map(formula_text, items))}]")
        case tree.Unary(_, operator, operand):
            return _unary(operator, _printed(operand))
        case tree.Binary(_, operator, left, right):
            return infix(operator, BINARY[operator]).filled(_printed(left), _printed(right))
        case tree.Compare(_, operators, operands):
            first, *rest = operands
            steps = (f" {op} {_printed(e):SUM}" for op, e in zip(operators, rest, strict=True))
            return Printed(f"{_printed(first):SUM}{''.join(steps)}", Precedence.COMPARE)
        case tree.Conditional(_, condition, then, otherwise):
            code = f"{_printed(then):OR} if {_printed(condition):OR} else {_printed(otherwise)}"
            return Printed(code, Precedence.CONDITIONAL)
        case tree.Field(_, owner, name):
            return Printed(f"{_printed(owner):ATOM}.{name}")
        case tree.Index(_, items, index) | tree.ChosenField(_, items, index):
            return Printed(f"{_printed(items):ATOM}[{_printed(index)}]")
        case tree.Lookup(_, table, key):
            return Printed(f"{table}[{_printed(key)}]")
        case tree.Call(_, id, names, arguments):
            return _call(id, names, arguments)
        case tree.Record(type, names, values):
            return _call(type.id, names, values)
        case tree.Function(_, "draw", (tree.Call(types.RowType(), id, ()), count)):
            return Printed(f"draw({id}, {_printed(count)})")
        case tree.Function(_, name, arguments):
            listed = ", ".join(map(formula_text, arguments))
            is_bare = len(arguments) == 1 and isinstance(arguments[0], tree.Comprehension)
            return Printed(f"{name}({listed[1:-1] if is_bare else listed})")
        case tree.Comprehension(_, loops, element):
            return Printed(f"[{_printed(element)} {' '.join(map(_loop, loops))}]")
        case tree.Odds(_, measure, subject):
            return Printed(f"{measure}({_printed(subject)})")
    assert_never(expr)


def _call(id: str, names: tuple[str, ...], arguments: tuple[tree.Expr, ...]) -> Printed:
    given = (f"{name}={_printed(e)}" for name, e in zip(names, arguments, strict=True))
    return Printed(f"{id}({', '.join(given)})")


def _literal(value: object) -> Printed:
    if isinstance(value, str):
        return Printed(json.dumps(value, ensure_ascii=False))
    code = text(value)
    if code.replace(".", "").isalnum():
        return Printed(code)
    return Printed(code, Precedence.SIGN if code[1:].isdigit() else Precedence.SUM)


def _unary(operator: str, operand: Printed) -> Printed:
    if operator == "not":
        return Printed(f"not {operand:COMPARE}", Precedence.NOT)
    if operator == "-":
        return Printed(f"-{operand:ATOM}", Precedence.SIGN)
    return Printed(f"{operand:SUM} {operator}", Precedence.COMPARE)


def _loop(loop: tree.Loop) -> str:
    condition = f" if {_printed(loop.condition):OR}" if loop.condition else ""
    return f"for {loop.name} in {_printed(loop.source):OR}{condition}"
