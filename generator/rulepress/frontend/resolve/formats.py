"""Follows units and number styles through formulas, and finds where two units are mixed."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from itertools import combinations
from typing import assert_never

from ...diagnostics import Code, Report, Span
from ...language import tree, types
from ...language.builtins import BUILTINS
from ...model import Book, Constant, Definition, Record, Slot, Table, ValueFormat
from .registry import Registry

_PLAIN = ValueFormat()
_SCALING = ("*", "/", "//")


def format_of(expr: tree.Expr, registry: Registry, locals: Collection[Slot] = ()) -> ValueFormat:
    """Return the unit and style that a formula takes on from what it reads."""
    return _Formats.within(registry, locals).of(expr)


def format_in_book(expr: tree.Expr, book: Book) -> ValueFormat:
    """Return what `format_of` does, for a question that is put to a finished book."""
    return _Formats(book.definitions.get, ()).of(expr)


def sure_format_of(expr: tree.Expr, registry: Registry, locals: Collection[Slot]) -> ValueFormat:
    """Return a number's format, unless it may be a conversion, as `gold * 100` is."""
    return _Formats.within(registry, locals).sure_of(expr)


def warn_of_mixed_units(
    expr: tree.Expr, registry: Registry, locals: Collection[Slot], span: Span, report: Report
) -> None:
    """Warn if the formula adds or compares numbers whose units differ."""
    for one, other in _Formats.within(registry, locals).mixed_in(expr):
        message = f"this adds or compares {_name(one)} and {_name(other)}, as if they were one unit"
        hints = (
            "multiply or divide one side to convert it",
            "or give their worths under `units`, and make that the type of both",
        )
        report.warning(Code.MIXED_UNITS, span, message, *hints)


class _Formats:
    def __init__(self, find: Callable[[str], Definition | None], locals: Collection[Slot]) -> None:
        self._find, self._locals = find, locals
        self._known: dict[int, ValueFormat] = {}  # by the identity of the node

    @classmethod
    def within(cls, registry: Registry, locals: Collection[Slot]) -> "_Formats":
        return cls(lambda id: registry.resolve(id).definition, locals)

    def of(self, expr: tree.Expr) -> ValueFormat:
        if id(expr) not in self._known:
            self._known[id(expr)] = self._worked_out(expr)
        return self._known[id(expr)]

    def _worked_out(self, expr: tree.Expr) -> ValueFormat:
        of = self.of
        if record := types.record_in(expr.type):
            return next((field.format for field in self._fields(record.id)), _PLAIN)
        by_type = ValueFormat.of_amounts(types.denominations_in(expr.type))
        match expr:
            case tree.Local(_, name):
                return _format_named(name, self._locals, by_type)
            case tree.ConstantValue(_, id):
                constant = self._find(id)
                return constant.format if isinstance(constant, Constant) else _PLAIN
            case tree.Field(_, tree.Local(types.RecordType(is_result=True), owner), name):
                return _format_named(f"{owner}.{name}", self._locals, by_type)
            case tree.Field(_, tree.Node(types.RowType(id) | types.RecordType(id)), name):
                return _format_named(name, self._fields(id), by_type)
            case tree.ChosenField():  # its fields are made anew, so their identities will not do
                formats = set(map(self._worked_out, expr.fields()))
                return formats.pop() if len(formats) == 1 else _PLAIN
            case tree.Odds(_, "chance"):
                return ValueFormat(style="percent")
            case tree.Odds(_, _, subject):
                return replace(of(subject), style="rounded")
            case tree.Convert(_, inner) | tree.Roll(_, inner) | tree.Unary(_, "-", inner):
                return of(inner)
            case tree.Index(_, inner) | tree.Comprehension(_, _, inner):
                return of(inner)
            case tree.Conditional(_, _, then, otherwise):
                return _shared([of(then), of(otherwise)])
            case tree.List(_, items):
                return ValueFormat.of_amounts(_shared(list(map(of, items))).denominations)
            case tree.Function(_, name, (items, *_)) if BUILTINS[name].gives_items:
                return of(items)
            case tree.Function(_, name, arguments) if BUILTINS[name].keeps_unit:
                format = _shared(list(map(of, arguments)))
                return format if expr.type == types.NUMBER or format.style != "percent" else _PLAIN
            case tree.Binary(_, operator, left, right):
                format = _of_arithmetic(operator, of(left), of(right))
                # A bonus plus 1 is still a bonus, but a score plus a bonus is a score.
                named = (part for part in (left, right) if not isinstance(part, tree.Literal))
                is_signed = all(of(part).style == "signed" for part in named)
                return format if is_signed else unsigned(format)
            case tree.Literal() | tree.Call():
                return by_type
            case tree.Field() | tree.Unary() | tree.Function() | tree.Throw() | tree.Record():
                return _PLAIN
            case tree.AllRows() | tree.Compare() | tree.Lookup():
                return _PLAIN
        assert_never(expr)

    def _fields(self, id: str) -> Collection[Slot]:
        """Return a table's columns or a record's fields. A rule's result has no formats."""
        match self._find(id):
            case Table(columns=slots) | Record(fields=slots):
                return slots
        return ()

    def mixed_in(self, expr: tree.Expr) -> Iterator[tuple[ValueFormat, ValueFormat]]:
        """Yield each pair of different units that the formula adds or compares."""
        for node in tree.walk(expr):
            match node:
                case tree.Binary(_, "+" | "-") | tree.Compare():
                    pass
                case tree.Function(_, name) if BUILTINS[name].keeps_unit:
                    pass
                case _:
                    continue
            units = dict.fromkeys(map(self.sure_of, tree.children(node)))
            yield from (pair for pair in combinations(units, 2) if _differ(*pair))

    def sure_of(self, expr: tree.Expr) -> ValueFormat:
        inner = types.innermost(expr.type)
        format = self.of(expr) if types.is_numeric(inner) or inner == types.DICE else _PLAIN
        if not format.unit or format.denominations:
            return format
        is_scaled = (isinstance(n, tree.Binary) and n.operator in _SCALING for n in tree.walk(expr))
        return _PLAIN if any(is_scaled) else format


def unsigned(format: ValueFormat) -> ValueFormat:
    return replace(format, style="plain") if format.style == "signed" else format


def _format_named(name: str, slots: Collection[Slot], otherwise: ValueFormat) -> ValueFormat:
    return next((slot.format for slot in slots if slot.name == name), otherwise)


def _of_arithmetic(operator: str, left: ValueFormat, right: ValueFormat) -> ValueFormat:
    if operator in ("+", "-", "%"):
        return _shared([left, right])
    # A wage times so many days, or times a chance, is still money.
    amount, factor = (right, left) if operator == "*" and right.denominations else (left, right)
    if amount.denominations and not factor.denominations:
        is_inexact = factor.style in ("percent", "rounded")
        return replace(amount, style="rounded") if is_inexact else amount
    if "percent" in (left.style, right.style):  # only a chance of two things is still a chance
        return left if operator == "*" and left == right else ValueFormat(style="rounded")
    if right.unit and (left.unit or operator != "*"):
        return _PLAIN
    return right if right.unit or left == _PLAIN else left


def _shared(formats: list[ValueFormat]) -> ValueFormat:
    """Return the one format that is not plain, as in `reach + 5`. Amounts may differ in style."""
    marked = set(formats) - {_PLAIN}
    if len(marked) == 1:
        return marked.pop()
    found = {each.denominations for each in marked if each.unit}
    if len(found) > 1 or not any(found):
        return _PLAIN
    is_rounded = any(each.style == "rounded" for each in marked)
    return replace(ValueFormat.of_amounts(found.pop()), style="rounded" if is_rounded else "plain")


def _differ(one: ValueFormat, other: ValueFormat) -> bool:
    """Return whether both have a unit, and not merely two spellings of one."""
    if one.denominations and other.denominations:
        return one.denominations != other.denominations
    return bool(one.unit and other.unit) and _spellings(one).isdisjoint(_spellings(other))


def _spellings(format: ValueFormat) -> set[str]:
    words = filter(None, (format.unit, format.plural))
    return {word.casefold().rstrip(".").removesuffix("s") for word in words}


def _name(format: ValueFormat) -> str:
    return f"`{format.denominations.id if format.denominations else format.plural or format.unit}`"
