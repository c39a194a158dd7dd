"""The type rules of the built-in functions. Each checks the arguments, and returns the call."""

from collections.abc import Callable

from ..diagnostics import Code, Refusal, listed
from . import tree, types
from .conversions import Checked, fit, unify
from .operators import numeric, stay_dice
from .scope import Scope
from .types import BOOL, DICE, INT, NUMBER, TEXT, UNKNOWN, ListType, Type

# Takes the function's name and its arguments.
TypeRule = Callable[[str, list[Checked], Scope], tree.Expr]

WHERE_ODDS_GO = "move it into prose, a column's formula or a constant's formula"
_HAS_AN_ORDER = (
    types.IntType | types.NumberType | types.TextType | types.BoolType | types.UnknownType
)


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
    """Return a call that takes numbers, and gives a whole one if they are all whole."""
    common, exprs = unify([numeric(value, f"`{name}`") for value in values], "the arguments")
    return tree.Function(INT if isinstance(common, types.IntType) else common, name, tuple(exprs))


def extreme(name: str, values: list[Checked], scope: Scope) -> tree.Expr:
    """Return a call that takes one list, several numbers, or dice to leave unrolled."""
    if len(values) == 1:
        return total(name, values, scope)
    if stay_dice(values):
        return tree.Function(DICE, name, tuple(value.expr for value in values))
    return like_numbers(name, values, scope)


def total(name: str, values: list[Checked], scope: Scope) -> tree.Expr:
    """Return a call that takes a list of numbers, and gives one of their type."""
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


def plain(takes: Type, gives: Type) -> TypeRule:
    """Return the type rule of a function whose arguments all have one type."""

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


def pick(name: str, values: list[Checked], scope: Scope) -> tree.Expr:
    items = _items(values[0], scope, f"what `{name}` takes")
    return tree.Function(types.as_list(items.type).item, name, (items,))


def draw(name: str, values: list[Checked], scope: Scope) -> tree.Expr:
    """Return a call of `draw`. Its first argument is a list, or the roll of a table."""
    source, count = values[0], fit(values[1], INT, scope, "how many")
    if isinstance(source.expr, tree.AllRows):
        source = _rolled_if_it_rolls(source, source.expr.table, scope)
    if _is_table_roll(source.expr):
        return tree.Function(ListType(source.type), name, (source.expr, count))
    items = _items(source, scope, f"what `{name}` takes")
    return tree.Function(types.as_list(items.type), name, (items, count))


def in_order(name: str, values: list[Checked], scope: Scope) -> tree.Expr:
    lists = tuple(_items(value, scope, f"what `{name}` takes") for value in values)
    key = types.as_list(lists[-1].type).item
    if not isinstance(key, _HAS_AN_ORDER):
        message = f"`{name}` goes by numbers or text, but each of these is {types.describe(key)}"
        raise Refusal.of(Code.WRONG_TYPE, values[-1].span, message, _order_hint(key, values[0]))
    return tree.Function(types.as_list(lists[0].type), name, lists)


def joined(name: str, values: list[Checked], scope: Scope) -> tree.Expr:
    items = _items(values[0], scope, f"what `{name}` takes")
    record = types.record_in(items.type)
    has_gaps = isinstance(types.as_list(items.type).item, types.OptionalType)
    if has_gaps or (record and record.is_result):
        fit(Checked(tree.Local(items.type, ""), values[0].span), ListType(TEXT), scope, "this")
    between = (fit(value, TEXT, scope, "what stands between the items") for value in values[1:])
    return tree.Function(TEXT, name, (items, *between))


def _is_table_roll(expr: tree.Expr) -> bool:
    return isinstance(expr, tree.Call) and expr.type == types.RowType(expr.id)


def _items(value: Checked, scope: Scope, subject: str) -> tree.Expr:
    """Return a list as it is, with any dice in it unrolled, and refuse anything else."""
    if _is_table_roll(value.expr) and isinstance(value.type, types.RowType):
        message = f"{subject} must be a list, but this is one rolled row"
        hint = f"for all the rows, drop the brackets: `{value.type.table}`"
        raise Refusal.of(Code.WRONG_TYPE, value.span, message, hint)
    if not isinstance(value.type, ListType):
        fit(value, ListType(UNKNOWN), scope, subject)
    return value.expr


def _rolled_if_it_rolls(rows: Checked, table: str, scope: Scope) -> Checked:
    """Return a roll table's roll in place of its rows. Any other table keeps its rows."""
    signature = scope.table(table, rows.span)
    if signature.parameters is None:
        return rows
    if needed := [each.name for each in signature.parameters if each.required]:
        hint = f"write `draw({table}({', '.join(f'{name}=…' for name in needed)}), …)`"
        message = f"`{table}` needs {listed(needed)} in order to be rolled"
        raise Refusal.of(Code.BAD_CALL, rows.span, message, hint)
    return Checked(tree.Call(types.RowType(table), table, (), ()), rows.span)


def _order_hint(key: Type, items: Checked) -> str:
    if isinstance(key, types.OptionalType):
        return "say where an empty one goes: `… if … is not none else 0`"
    written = items.written
    return f"give a key for each item, as in `sorted({written}, [x.name for x in {written}])`"
