"""The type rules of the built-in functions."""

from collections.abc import Callable
from dataclasses import dataclass

from ..diagnostics import Code, Refusal
from . import tree
from .conversions import Checked, fit, unify
from .operators import numeric, stay_dice
from .scope import Scope
from .types import (
    BOOL,
    DICE,
    INT,
    NUMBER,
    TEXT,
    UNKNOWN,
    IntType,
    ListType,
    RecordType,
    TextType,
    Type,
    innermost,
)

Rule = Callable[[str, list[Checked], Scope], tree.Expr]


@dataclass(frozen=True)
class Builtin:
    usage: str
    rule: Rule
    fewest: int = 1
    most: int | None = 1


def _numbers(name: str, value: Checked, scope: Scope) -> tuple[Type, tree.Expr]:
    """The item type of a list of numbers, and the list."""
    expr = fit(value, ListType(UNKNOWN), scope, f"what `{name}` takes")
    if expr.type == ListType(BOOL):
        message = f"`{name}` needs numbers, but these are true or false"
        raise Refusal.of(Code.WRONG_TYPE, value.span, message, "use `count(…)` to count them")
    item = INT if isinstance(innermost(expr.type), IntType) or _is_empty(expr) else NUMBER
    return item, fit(Checked(expr, value.span), ListType(item), scope, f"what `{name}` takes")


def _is_empty(expr: tree.Expr) -> bool:
    return innermost(expr.type) == UNKNOWN


def _alike(name: str, values: list[Checked], scope: Scope) -> tree.Expr:
    common, exprs = unify([numeric(value, f"`{name}`") for value in values], "the arguments")
    return tree.Function(INT if isinstance(common, IntType) else common, name, tuple(exprs))


def _extreme(name: str, values: list[Checked], scope: Scope) -> tree.Expr:
    if len(values) == 1:
        return _total(name, values, scope)
    if stay_dice(values):
        return tree.Function(DICE, name, tuple(value.expr for value in values))
    return _alike(name, values, scope)


def _total(name: str, values: list[Checked], scope: Scope) -> tree.Expr:
    item, numbers = _numbers(name, values[0], scope)
    return tree.Function(item, name, (numbers,))


def _selection(name: str, values: list[Checked], scope: Scope) -> tree.Expr:
    item, numbers = _numbers(name, values[0], scope)
    return tree.Function(ListType(item), name, (numbers, fit(values[1], INT, scope, "how many")))


def _whole(name: str, values: list[Checked], scope: Scope) -> tree.Expr:
    return tree.Function(INT, name, (numeric(values[0], f"`{name}`").expr,))


def _length(name: str, values: list[Checked], scope: Scope) -> tree.Expr:
    if not isinstance(values[0].type, TextType):
        fit(values[0], ListType(UNKNOWN), scope, "what `len` takes")
    return tree.Function(INT, name, (values[0].expr,))


def _as_text(name: str, values: list[Checked], scope: Scope) -> tree.Expr:
    if isinstance(innermost(values[0].type), RecordType):
        fit(values[0], TEXT, scope, "what `text` takes")
    return tree.Function(TEXT, name, (values[0].expr,))


def _plain(takes: Type, gives: Type) -> Rule:
    def rule(name: str, values: list[Checked], scope: Scope) -> tree.Expr:
        exprs = (fit(value, takes, scope, f"what `{name}` takes") for value in values)
        return tree.Function(gives, name, tuple(exprs))

    return rule


def _pool(name: str, values: list[Checked], scope: Scope) -> tree.Expr:
    dice = values[0]
    if isinstance(dice.type, IntType) or isinstance(dice.expr, tree.Binary | tree.Unary):
        message = "a pool is one throw of like dice, such as `4d6`"
        hint = "join two pools with `+`, as in `pool(2d6) + pool(d8)`"
        raise Refusal.of(Code.WRONG_TYPE, dice.span, message, hint)
    return _plain(DICE, ListType(INT))(name, values, scope)


def _odds(name: str, values: list[Checked], scope: Scope) -> tree.Expr:
    if not scope.allows_odds:
        message = f"`{name}` is worked out when the book is built, so it cannot be part of a roll"
        hint = "move it into prose, a column's formula or a constant's formula"
        raise Refusal.of(Code.ODDS_IN_RULE, values[0].span, message, hint)
    if name == "mean":
        return tree.Odds(NUMBER, name, numeric(values[0], "`mean`").expr)
    return tree.Odds(NUMBER, name, fit(values[0], BOOL, scope, "what `chance` takes"))


BUILTINS = {
    "min": Builtin("min(a, b)", _extreme, most=None),
    "max": Builtin("max(a, b)", _extreme, most=None),
    "abs": Builtin("abs(number)", _alike),
    "floor": Builtin("floor(number)", _whole),
    "ceil": Builtin("ceil(number)", _whole),
    "round": Builtin("round(number)", _whole),
    "clamp": Builtin("clamp(number, low, high)", _alike, fewest=3, most=3),
    "sum": Builtin("sum([1, 2, 3])", _total),
    "len": Builtin("len(list)", _length),
    "count": Builtin("count(f == 6 for f in faces)", _plain(ListType(BOOL), INT)),
    "any": Builtin("any(f == 6 for f in faces)", _plain(ListType(BOOL), BOOL)),
    "all": Builtin("all(f == 6 for f in faces)", _plain(ListType(BOOL), BOOL)),
    "highest": Builtin("highest(list, n)", _selection, fewest=2, most=2),
    "lowest": Builtin("lowest(list, n)", _selection, fewest=2, most=2),
    "range": Builtin("range(n)", _plain(INT, ListType(INT)), most=2),
    "text": Builtin("text(value)", _as_text),
    "die": Builtin("die([0, 0, 1])", _plain(ListType(INT), DICE)),
    "pool": Builtin("pool(4d6)", _pool),
    "mean": Builtin("mean(2d6)", _odds),
    "chance": Builtin("chance(2d6 > 7)", _odds),
}
