"""The type rules of the functions that pick, draw, sort and join the items of a list."""

from ..diagnostics import Code, Refusal, listed
from . import tree, types
from .conversions import Checked, fit
from .scope import Scope, TableSignature
from .types import INT, TEXT, UNKNOWN, ListType, Type

_HAS_AN_ORDER = (
    types.IntType | types.NumberType | types.TextType | types.BoolType | types.UnknownType
)


def pick(name: str, values: list[Checked], scope: Scope) -> tree.Expr:
    items = _items(values[0], scope, f"what `{name}` takes")
    return tree.Function(types.as_list(items.type).item, name, (items,))


def draw(name: str, values: list[Checked], scope: Scope) -> tree.Expr:
    """Return a call of `draw`. Its first argument is a list, or the roll of a table."""
    source, count = values[0], fit(values[1], INT, scope, "how many")
    if isinstance(source.expr, tree.AllRows):
        source = _rolled_if_it_rolls(source, source.expr.table, scope)
    if is_table_roll(source.expr):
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


def is_table_roll(expr: tree.Expr) -> bool:
    return isinstance(expr, tree.Call) and expr.type == types.RowType(expr.id)


def _items(value: Checked, scope: Scope, subject: str) -> tree.Expr:
    """Return a list as it is, with any dice in it unrolled, and refuse anything else."""
    if is_table_roll(value.expr) and isinstance(value.type, types.RowType):
        message = f"{subject} must be a list, but this is one rolled row"
        hint = f"for all the rows, drop the brackets: `{value.type.table}`"
        raise Refusal.of(Code.WRONG_TYPE, value.span, message, hint)
    if not isinstance(value.type, ListType):
        fit(value, ListType(UNKNOWN), scope, subject)
    return value.expr


def _rolled_if_it_rolls(rows: Checked, table: str, scope: Scope) -> Checked:
    """Return a roll table's roll in place of its rows. Any other table keeps its rows."""
    signature = scope.definitions.signature(table, rows.span)
    assert isinstance(signature, TableSignature)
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
    written = " ".join(items.span.text.split())
    return f"give a key for each item, as in `sorted({written}, [x.name for x in {written}])`"
