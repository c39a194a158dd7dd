"""Follows a unit, and the style of a chance or a mean, through a formula."""

from collections.abc import Mapping
from dataclasses import replace

from ...language import tree
from ...language.builtins import BUILTINS
from ...language.types import NUMBER, RowType
from ...model import Constant, Look, Table
from .registry import Registry

_PLAIN = Look()


def look_of(expr: tree.Expr, registry: Registry, locals: Mapping[str, Look] | None = None) -> Look:
    def of(part: tree.Expr) -> Look:
        return look_of(part, registry, locals)

    match expr:
        case tree.Local(_, name):
            return (locals or {}).get(name, _PLAIN)
        case tree.ConstantValue(_, id):
            constant = registry.entry(id).definition
            return constant.look if isinstance(constant, Constant) else _PLAIN
        case tree.Field(_, tree.Node(RowType(id)), name):
            table = registry.entry(id).definition
            columns = table.columns if isinstance(table, Table) else ()
            return next((column.look for column in columns if column.name == name), _PLAIN)
        case tree.Odds(_, "chance"):
            return Look(style="percent")
        case tree.Odds(_, _, subject):
            return replace(of(subject), style="rounded")
        case tree.Convert(_, inner) | tree.Roll(_, inner) | tree.Unary(_, "-", inner):
            return of(inner)
        case tree.Index(_, inner) | tree.Comprehension(_, _, inner):
            return of(inner)
        case tree.Conditional(_, _, then, otherwise):
            return _shared([of(then), of(otherwise)])
        case tree.Function(_, name, arguments) if BUILTINS[name].keeps_unit:
            look = _shared(list(map(of, arguments)))
            return look if expr.type == NUMBER or look.style != "percent" else _PLAIN
        case tree.Binary(_, operator, left, right):
            look = _of_arithmetic(operator, of(left), of(right))
            # A bonus plus 1 is still a bonus, but a score plus a bonus is a score.
            named = (part for part in (left, right) if not isinstance(part, tree.Literal))
            return look if all(of(part).style == "signed" for part in named) else unsigned(look)
    return _PLAIN


def unsigned(look: Look) -> Look:
    return replace(look, style="plain") if look.style == "signed" else look


def _of_arithmetic(operator: str, left: Look, right: Look) -> Look:
    if operator in ("+", "-", "%"):
        return _shared([left, right])
    if "percent" in (left.style, right.style):  # only a chance of two things is still a chance
        return left if operator == "*" and left == right else Look(style="rounded")
    if right.unit and (left.unit or operator != "*"):
        return _PLAIN
    return right if right.unit or left == _PLAIN else left


def _shared(looks: list[Look]) -> Look:
    """The one look that is not plain, as in `reach + 5`."""
    marked = set(looks) - {_PLAIN}
    return marked.pop() if len(marked) == 1 else _PLAIN
