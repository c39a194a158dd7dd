"""Makes a checked value fit the place where it is used, or says why it cannot."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from ..diagnostics import Code, Refusal, Span, did_you_mean
from ..runtime import text
from ..runtime.inputs import describe_bounds
from ..runtime.ranges import Range
from . import tree, types
from .scope import Scope
from .types import DICE, INT, NONE, NUMBER, TEXT, UNKNOWN, ListType, Type


@dataclass(frozen=True)
class Checked:
    """A typed value, and where it was written."""

    expr: tree.Expr
    span: Span

    @property
    def type(self) -> Type:
        return self.expr.type

    @property
    def written(self) -> str:
        """Return its text on one line, for a hint."""
        return " ".join(self.span.text.split())

    def rolled(self) -> Checked:
        """Return the value with any dice in it rolled."""
        rolled = _rolled(self.expr)
        return self if rolled is self.expr else Checked(rolled, self.span)


def fit(value: Checked, wanted: Type, scope: Scope, subject: str = "this") -> tree.Expr:
    """Return `value` as a `wanted`. Dice are rolled unless wanted, and a key becomes its row."""
    expr = value.expr if types.innermost(wanted) == DICE else _rolled(value.expr)
    inner = types.required(wanted)
    if isinstance(expr, tree.List) and isinstance(inner, ListType) and inner.item != UNKNOWN:
        items = (fit(Checked(item, value.span), inner.item, scope, subject) for item in expr.items)
        return tree.List(inner, tuple(items))
    if isinstance(inner, types.RowType) and isinstance(expr.type, types.TextType | types.IntType):
        return look_up(inner.table, Checked(expr, value.span), scope)
    if not _fits(expr.type, wanted):
        message = (
            f"{subject} must be {types.describe(wanted)}, but it is {types.describe(expr.type)}"
        )
        raise Refusal.of(Code.WRONG_TYPE, value.span, message, type_hint(value, wanted))
    check_literal(Checked(expr, value.span), inner, subject)
    return widened(expr, wanted)


def unify(values: list[Checked], subject: str) -> tuple[Type, list[tree.Expr]]:
    """Return the one type that holds all the values, and each of them converted to it."""
    common: Type = UNKNOWN
    for value in values:
        joined = types.join(common, value.type)
        if joined is None:
            message = (
                f"{subject} must be of one kind, but this is {types.describe(value.type)} "
                f"and an earlier one is {types.describe(common)}"
            )
            raise Refusal.of(Code.WRONG_TYPE, value.span, message, type_hint(value, common))
        common = joined
    found = {types.denominations_in(value.type) for value in values} - {None}
    common = types.with_denominations(common, found.pop() if len(found) == 1 else None)
    return common, [widened(value.expr, common) for value in values]


def widened(expr: tree.Expr, wanted: Type) -> tree.Expr:
    """Return `expr` with its whole numbers turned into the numbers or dice of `wanted`."""
    inner = types.innermost(wanted)
    if not (isinstance(types.innermost(expr.type), types.IntType) and inner in (NUMBER, DICE)):
        return expr
    if isinstance(expr, tree.Literal) and isinstance(expr.value, int) and inner == NUMBER:
        number = types.NumberType(types.denominations_in(expr.type))
        return tree.Literal(number, Fraction(expr.value))
    return tree.Convert(types.with_innermost(expr.type, inner), expr)


def as_keys(expr: tree.Expr) -> tree.Expr:
    """Return rows as their keys, since a rolled row's text may differ from the printed one's."""
    is_row = isinstance(types.innermost(expr.type), types.RowType)
    return tree.Convert(types.with_innermost(expr.type, TEXT), expr) if is_row else expr


def look_up(table: str, key: Checked, scope: Scope) -> tree.Expr:
    """Return `table[key]`. A key that is written out must be that of a row."""
    signature = scope.table(table, key.span)
    accepted = [_loose(type) for type in signature.key_types]
    wanted = next((type for type in accepted if _fits(key.type, type)), accepted[0])
    expr = fit(key, wanted, scope, f"the key of `{table}`")
    if isinstance(expr, tree.Literal) and signature.find(expr.value) is None:
        message = f"`{table}` has no row for `{text(expr.value)}`"
        hint = did_you_mean(text(expr.value), signature.keys, "its rows are {}")
        raise Refusal.of(Code.UNKNOWN_ROW, key.span, message, hint)
    return tree.Lookup(types.RowType(table), table, as_keys(expr))


def check_literal(value: Checked, wanted: Type, subject: str = "this") -> None:
    """Refuse a word outside the choices, or a number outside the bounds."""
    match value.expr, wanted:
        case tree.Literal(_, str(word)), types.TextType(choices) if choices and word not in choices:
            message = f"`{word}` is not one of the choices"
            raise Refusal.of(Code.UNKNOWN_CHOICE, value.span, message, did_you_mean(word, choices))
        case tree.Literal(_, int(n)), types.IntType(low, high) if n not in Range(low, high):
            message = f"{subject} must be {describe_bounds(low, high)}, not {n}"
            hint = "change the number, or widen the range of the input"
            raise Refusal.of(Code.BAD_VALUE, value.span, message, hint)


def optional_hint(value: Checked) -> str:
    """Return the hint for an optional value that is used without a test."""
    return f"say what happens without it: `… if {value.written} is not none else …`"


def type_hint(value: Checked, wanted: Type) -> str:
    """Return how the author can turn the value into a `wanted`."""
    written, is_needed = value.written, not isinstance(wanted, types.OptionalType)
    match value.type, types.required(wanted):
        case types.OptionalType(), _ if is_needed and value.type != NONE:
            return optional_hint(value)
        case ListType(types.OptionalType()), ListType():
            return "leave out the empty ones: `… for row in table if row.column is not none`"
        case types.NumberType(), types.IntType() | types.DiceType():
            return "say how to round it: `round(…)`, `floor(…)` or `ceil(…)`, or divide with `//`"
        case types.IntType() | types.NumberType(), types.BoolType():
            return f"compare it with something, as in `{written} > 0`"
        case types.BoolType(), types.IntType() | types.NumberType():
            return f"turn it into a number: `1 if {written} else 0`"
        case _, types.RecordType(id) if value.type != NONE:
            return f"make one with a call: `{id}(…)`"
        case types.RowType() | types.RecordType(), ListType(types.RecordType() | types.RowType()):
            return f"put it in a list: `[{written}]`"
        case types.RowType() | types.RecordType(), types.TextType():
            return f"pick one of its values with a dot, or take its first: `text({written})`"
        case types.RowType() | types.RecordType(), _:
            return f"pick one of its values with a dot: `{written}.…`"
        case ListType(), types.TextType() if isinstance(value.expr, tree.AllRows):
            return f"`{written}` is the whole table; if you meant a field, give that another name"
        case ListType(), types.TextType():
            return f'make one text of the list: `join({written}, ", ")`'
        case ListType(), types.IntType() | types.NumberType():
            return "take one number from the list, with `sum(…)`, `max(…)` or `[0]`"
        case types.IntType() | types.DiceType(), ListType():
            return "a list looks like `[1, 2]`; the faces of dice are `pool(4d6)`"
        case types.IntType() | types.NumberType() | types.DiceType(), types.TextType():
            return f"turn it into text: `text({written})`"
    return f"put {types.describe(wanted)} here"


def _fits(given: Type, wanted: Type) -> bool:
    if UNKNOWN in (given, wanted) or type(given) is type(wanted) is types.IntType:
        return True
    if isinstance(wanted, types.OptionalType):
        return _fits(types.required(given), wanted.item)
    if isinstance(given, ListType) and isinstance(wanted, ListType):
        return _fits(given.item, wanted.item)
    return types.join(_loose(given), _loose(wanted)) == _loose(wanted)


def _rolled(expr: tree.Expr) -> tree.Expr:
    if types.innermost(expr.type) != DICE:
        return expr
    return tree.Roll(types.with_innermost(expr.type, INT), expr)


def _loose(type: Type) -> Type:
    """Return the type without bounds or choices, which are checked on the value."""
    return type.__class__() if isinstance(type, types.IntType | types.TextType) else type
