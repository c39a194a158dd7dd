"""The signatures that built-in functions share: each checks the arguments and types the call."""

from collections.abc import Callable

from ..diagnostics import Code, Refusal
from . import tree, types
from .conversions import Checked, fit, unify
from .operators import numeric, stay_dice
from .scope import Scope
from .types import BOOL, DICE, INT, NUMBER, TEXT, UNKNOWN, ListType, Type

Signature = Callable[[str, list[Checked], Scope], tree.Expr]

WHERE_ODDS_GO = "move it into prose, a column's formula or a constant's formula"


def _numbers(name: str, value: Checked, scope: Scope) -> tuple[Type, tree.Expr]:
    """Return the item type of a list of numbers, and the list."""
    expr = fit(value, ListType(UNKNOWN), scope, f"what `{name}` takes")
    if expr.type == ListType(BOOL):
        message = f"`{name}` needs numbers, but these are true or false"
        raise Refusal.of(Code.WRONG_TYPE, value.span, message, "use `count(…)` to count them")
    is_whole = isinstance(types.innermost(expr.type), types.IntType | types.UnknownType)
    item = INT if is_whole else NUMBER
    return item, fit(Checked(expr, value.span), ListType(item), scope, f"what `{name}` takes")


def like_numbers(name: str, values: list[Checked], scope: Scope) -> tree.Expr:
    common, exprs = unify([numeric(value, f"`{name}`") for value in values], "the arguments")
    return tree.Function(INT if isinstance(common, types.IntType) else common, name, tuple(exprs))


def extreme(name: str, values: list[Checked], scope: Scope) -> tree.Expr:
    if len(values) == 1:
        return total(name, values, scope)
    if stay_dice(values):
        return tree.Function(DICE, name, tuple(value.expr for value in values))
    return like_numbers(name, values, scope)


def total(name: str, values: list[Checked], scope: Scope) -> tree.Expr:
    item, numbers = _numbers(name, values[0], scope)
    return tree.Function(item, name, (numbers,))


def selection(name: str, values: list[Checked], scope: Scope) -> tree.Expr:
    item, numbers = _numbers(name, values[0], scope)
    return tree.Function(ListType(item), name, (numbers, fit(values[1], INT, scope, "how many")))


def whole_number(name: str, values: list[Checked], scope: Scope) -> tree.Expr:
    return tree.Function(INT, name, (numeric(values[0], f"`{name}`").expr,))


def length(name: str, values: list[Checked], scope: Scope) -> tree.Expr:
    if not isinstance(values[0].type, types.TextType):
        fit(values[0], ListType(UNKNOWN), scope, "what `len` takes")
    return tree.Function(INT, name, (values[0].expr,))


def as_text(name: str, values: list[Checked], scope: Scope) -> tree.Expr:
    if (record := types.record_in(values[0].type)) and record.is_result:
        fit(values[0], TEXT, scope, "what `text` takes")
    return tree.Function(TEXT, name, (values[0].expr,))


def plain(takes: Type, gives: Type) -> Signature:
    """Return the signature of a function whose arguments all have one type."""

    def rule(name: str, values: list[Checked], scope: Scope) -> tree.Expr:
        exprs = (fit(value, takes, scope, f"what `{name}` takes") for value in values)
        return tree.Function(gives, name, tuple(exprs))

    return rule


def pool(name: str, values: list[Checked], scope: Scope) -> tree.Expr:
    dice = values[0]
    if isinstance(dice.type, types.IntType) or isinstance(dice.expr, tree.Binary | tree.Unary):
        message = "a pool is one throw of like dice, such as `4d6`"
        hint = "join two pools with `+`, as in `pool(2d6) + pool(d8)`"
        raise Refusal.of(Code.WRONG_TYPE, dice.span, message, hint)
    return plain(DICE, ListType(INT))(name, values, scope)


def odds(name: str, values: list[Checked], scope: Scope) -> tree.Expr:
    if not scope.allows_odds:
        message = f"`{name}` is worked out when the book is built, so it cannot be part of a roll"
        raise Refusal.of(Code.ODDS_IN_RULE, values[0].span, message, WHERE_ODDS_GO)
    if name == "mean":
        return tree.Odds(NUMBER, "mean", numeric(values[0], "`mean`").expr)
    return tree.Odds(NUMBER, "chance", fit(values[0], BOOL, scope, "what `chance` takes"))
