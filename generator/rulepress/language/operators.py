"""The type rules of arithmetic and comparison."""

from fractions import Fraction
from itertools import pairwise

from ..diagnostics import Code, Refusal, Span
from . import tree, types
from .conversions import Checked, as_keys, check_literal, fit, type_hint, unify
from .scope import Scope
from .types import BOOL, DICE, INT, NONE, NUMBER, TEXT, UNKNOWN, ListType, Type

_DICE_OPERATORS = ("+", "-", "*", "//")


def numeric(value: Checked, subject: str) -> Checked:
    """Return the value, rolled if it is dice. Refuse anything that is no number."""
    value = value.rolled()
    if not types.is_numeric(value.type):
        message = f"{subject} needs a number, but this is {types.describe(value.type)}"
        raise Refusal.of(Code.WRONG_TYPE, value.span, message, type_hint(value, NUMBER))
    return value


def stay_dice(values: list[Checked]) -> bool:
    """Return whether the values can be joined into dice without rolling any."""
    given = [value.type for value in values]
    return DICE in given and all(isinstance(type, types.DiceType | types.IntType) for type in given)


def signed(operator: str, operand: Checked) -> tree.Expr:
    expr = operand.expr if operand.type == DICE else numeric(operand, f"`{operator}`").expr
    if operator == "+":
        return expr
    if isinstance(expr, tree.Literal) and isinstance(expr.value, int | Fraction):
        return tree.Literal(expr.type, -expr.value)
    return tree.Unary(INT if isinstance(expr.type, types.IntType) else expr.type, "-", expr)


def arithmetic(operator: str, left: Checked, right: Checked, scope: Scope) -> tree.Expr:
    if operator in _DICE_OPERATORS and stay_dice([left, right]):
        return tree.Binary(DICE, operator, left.expr, right.expr)
    sides = [left, right]
    if operator == "+" and any(isinstance(side.type, types.TextType) for side in sides):
        words = (fit(side, TEXT, scope, "what is added to text") for side in sides)
        return tree.Binary(TEXT, operator, *words)
    if operator == "+" and all(
        isinstance(side.type, ListType | types.UnknownType) for side in sides
    ):
        common, lists = unify(sides, "lists that are joined")
        return tree.Binary(common, operator, *lists)
    left, right = numeric(left, f"`{operator}`"), numeric(right, f"`{operator}`")
    whole = operator == "//" or (operator != "/" and NUMBER not in (left.type, right.type))
    return tree.Binary(INT if whole else NUMBER, operator, left.expr, right.expr)


def comparison(
    operators: tuple[str, ...], operands: list[Checked], span: Span, scope: Scope
) -> tree.Expr:
    if operators in (("==",), ("!=",)) and operands[1].type == NONE:
        test = "is none" if operators == ("==",) else "is not none"
        return tree.Unary(BOOL, test, operands[0].expr)
    sides = [operand.rolled() for operand in operands]
    for operator, (left, right) in zip(operators, pairwise(range(len(sides))), strict=True):
        if operator in ("==", "!="):
            sides[left] = _matched(sides[left], sides[right].type, scope)
            sides[right] = _matched(sides[right], sides[left].type, scope)
            _check_comparable(sides[left].type, sides[right].type, span)
        elif operator in ("in", "not in"):
            sides[left], sides[right] = _membership(sides[left], sides[right], span, scope)
        else:
            for side in (left, right):
                numeric(sides[side], f"`{operator}`")
    return tree.Compare(BOOL, operators, tuple(as_keys(side.expr) for side in sides))


def _membership(item: Checked, among: Checked, span: Span, scope: Scope) -> tuple[Checked, Checked]:
    if isinstance(among.type, types.TextType):
        return Checked(fit(item, TEXT, scope, "what is looked for in text"), item.span), among
    fit(among, ListType(UNKNOWN), scope, "what follows `in`")
    each = among.type.item if isinstance(among.type, ListType) else UNKNOWN
    if isinstance(each, types.RowType) and _asks_for_key(item, among):
        return item, among
    if isinstance(among.expr, tree.List):
        items = [_matched(Checked(e, among.span), item.type, scope) for e in among.expr.items]
        each, exprs = unify(items, "the items of a list")
        among = Checked(tree.List(ListType(each), tuple(exprs)), among.span)
    item = _matched(item, each, scope)
    _check_comparable(item.type, each, span)
    return item, among


def _asks_for_key(item: Checked, among: Checked) -> bool:
    """Return whether this is like `"Rope" in gear`, which is fair to ask even of no such row."""
    may_lack_it = isinstance(among.expr, tree.AllRows) or not isinstance(item.expr, tree.Literal)
    return may_lack_it and isinstance(item.type, types.TextType)


def _matched(value: Checked, other: Type, scope: Scope) -> Checked:
    """Return the value, once a literal is checked against the choices or keys of `other`."""
    other = types.required(other)
    if isinstance(other, types.TextType):
        check_literal(value, other)
    is_key = isinstance(value.expr, tree.Literal) and value.type != NONE
    if is_key and isinstance(other, types.RowType):
        return Checked(fit(value, other, scope), value.span)
    return value


def _check_comparable(left: Type, right: Type, span: Span) -> None:
    if types.join(left, right) is None:
        message = f"{types.describe(left)} can never equal {types.describe(right)}"
        has_row = any(isinstance(types.innermost(side), types.RowType) for side in (left, right))
        hint = "compare one of the row's columns" if has_row else "compare values of one kind"
        raise Refusal.of(Code.WRONG_TYPE, span, message, hint)
