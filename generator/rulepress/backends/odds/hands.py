"""Finds what a formula can tell about a hand, so that the hands it cannot tell apart are one.

A hand is the list that `draw` gives, and its items are cards, whatever they were drawn from.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from sys import maxsize

from ...ir import nodes as ir
from ...language.operations import Summary
from ...language.types import INT, ListType, RowType, as_list, innermost
from .inlining import inlined
from .rewrites import field_alone, share_in

CARD = "the card"
OUTER = "outer "  # stands before a name that has its value before the hand is drawn


Functions = Callable[[str, ir.Role], ir.Function]


@dataclass
class Reading:
    """All that a formula reads of a hand. Each expression gives what CARD shows it."""

    views: list[ir.Expr] = field(default_factory=list)  # lists that it goes through
    tallies: list[tuple[Summary, ir.Expr]] = field(default_factory=list)  # that it only sums up
    ordered: int = 0  # for how many of the first cards their place matters


def reading_of(let: ir.Let, function: Functions, rolls: Callable[[ir.Expr], bool]) -> Reading:
    """Return what the body of `let` reads of the hand that it names."""
    reader = _Reader(function, rolls)
    outer = (n for n in ir.walk(let.body) if isinstance(n, ir.Local) and n.name in let.free_locals)
    scope: dict[str, _Value] = {n.name: _Fixed(ir.Local(n.type, OUTER + n.name)) for n in outer}
    card = ir.Local(as_list(let.value.type).item, CARD)
    scope[let.name] = _Cards(ir.List(let.value.type, (card,)), keeps_places=True)
    reader.read_fully(reader.visit(let.body, scope))
    return reader.reading


class _Known(Enum):
    """A value that follows from the views that are already noted."""

    FULLY = auto()
    BUT_FOR_ORDER = auto()


@dataclass(frozen=True)
class _Fixed:
    """A value that is the same for every hand."""

    value: ir.Expr


@dataclass(frozen=True)
class _Cards:
    """A list to which each card adds one item or none, whatever the other cards are."""

    items: ir.Expr
    keeps_places: bool


@dataclass(frozen=True)
class _Card:
    """One of `items`."""

    items: ir.Expr


_Value = _Known | _Fixed | _Cards | _Card
_Scope = Mapping[str, _Value]


class _Reader:
    """Follows a hand through a formula. What it does not understand reads all that it is given."""

    def __init__(self, function: Functions, rolls: Callable[[ir.Expr], bool]) -> None:
        self.reading = Reading()
        self._function = function
        self._rolls = rolls
        self._entered: dict[object, _Value] = {}

    def visit(self, expr: ir.Expr, scope: _Scope) -> _Value:
        """Return what is known of the expression's value, and note what working it out reads."""
        if isinstance(expr, ir.Local):
            return scope[expr.name]
        if isinstance(expr, ir.Literal):
            return _Fixed(expr)
        match [name for name in expr.free_locals if not isinstance(scope[name], _Fixed)]:
            case names if all(scope[name] is _Known.FULLY for name in names):
                return _Known.FULLY
            case [name] if isinstance(card := scope[name], _Card) and not self._rolls(expr):
                return self._view(_each(name, card.items, _closed(expr, scope, name)))
        return self._by_kind(expr, scope)

    def read_fully(self, value: _Value) -> _Known:
        """Note that the value is read to the last detail, such as the order of a list."""
        if self._without_order(value) is _Known.BUT_FOR_ORDER:
            self.reading.ordered = maxsize
        return _Known.FULLY

    def _without_order(self, value: _Value) -> _Known:
        if isinstance(value, _Cards | _Card):
            self._view(value.items)
        is_list = isinstance(value, _Cards) or value is _Known.BUT_FOR_ORDER
        return _Known.BUT_FOR_ORDER if is_list else _Known.FULLY

    def _view(self, items: ir.Expr) -> _Known:
        if items not in self.reading.views:
            self.reading.views.append(items)
        return _Known.FULLY

    def _by_kind(self, expr: ir.Expr, scope: _Scope) -> _Value:
        match expr:
            case ir.Let(_, name, value, body):
                return self.visit(body, {**scope, name: self.visit(value, scope)})
            case ir.Until():
                return _merged(self.read_fully(scope[name]) for name in expr.free_locals)
            case ir.If(_, condition, then, otherwise):
                self.read_fully(self.visit(condition, scope))
                return self._mixed([self.visit(then, scope), self.visit(otherwise, scope)])
            case ir.Comprehension():
                return self._comprehension(expr, scope)
            case ir.Apply(_, _, arguments):
                return self._applied(expr, [self.visit(each, scope) for each in arguments])
            case ir.Call():
                return self._call(expr, None, scope)
            case ir.Field(_, ir.Call(_, id, role) as call, name) if self._function(id, role).fields:
                return self._call(call, name, scope)
            case ir.Field(type, owner, name):
                if not isinstance(row := self.visit(owner, scope), _Card):
                    return self.read_fully(row)
                cell = ir.Field(type, ir.Local(owner.type, "card"), name)
                return self._view(_each("card", row.items, cell))
        return _merged(self.read_fully(self.visit(part, scope)) for part in expr.children)

    def _mixed(self, values: Iterable[_Value]) -> _Known:
        return _merged(map(self._without_order, values))

    def _applied(self, call: ir.Apply, values: list[_Value]) -> _Value:
        operation = call.operation
        match operation.name, values:
            case _, [_Cards(items)] if operation.summary:
                tally = operation.summary, share_in(call.with_child(0, items))
                if tally not in self.reading.tallies:
                    self.reading.tallies.append(tally)
                return _Known.FULLY
            case "item", [_Cards(items, keeps_places), place]:
                match place:
                    case _Fixed(ir.Literal(_, int(at))) if keeps_places and at >= 0:
                        self.reading.ordered = max(self.reading.ordered, at + 1)
                    case _:
                        self._view(_length(items))
                        self.read_fully(place)
                        self.reading.ordered = maxsize
                return _Card(items)
            case "+", _:
                return self._mixed(values)
            case "in" | "not in", [wanted, among]:
                self.read_fully(wanted)
                self._without_order(among)
                return _Known.FULLY
            case _ if operation.summary or operation.ignores_order:
                self._mixed(values)
                return _Known.FULLY
        return _merged(map(self.read_fully, values))

    def _comprehension(self, items: ir.Comprehension, scope: _Scope) -> _Value:
        known = _Known.FULLY
        for loop in items.loops:
            source = self.visit(loop.source, scope)
            if isinstance(source, _Cards):
                if len(items.loops) == 1 and (cards := self._card_by_card(items, source, scope)):
                    return cards
                if not source.keeps_places:
                    self._view(_length(source.items))
                known, scope = _Known.BUT_FOR_ORDER, {**scope, loop.name: _Card(source.items)}
            else:
                known = self._mixed([known, source])
                scope = {**scope, loop.name: _Known.FULLY}
            if loop.condition:
                self.read_fully(self.visit(loop.condition, scope))
        self.read_fully(self.visit(items.element, scope))
        return known

    def _card_by_card(
        self, items: ir.Comprehension, source: _Cards, scope: _Scope
    ) -> _Cards | None:
        """Return the list, if each turn of its loop reads only its own card, and does not roll."""
        (loop,), (_, *turn) = items.loops, items.children
        others = {name for part in turn for name in part.free_locals} - {loop.name}
        if any(map(self._rolls, turn)) or not all(isinstance(scope[n], _Fixed) for n in others):
            return None
        *conditions, element = (_closed(part, scope, loop.name) for part in turn)
        cards = _each(loop.name, source.items, element, *conditions)
        return _Cards(cards, source.keeps_places and not conditions)

    def _call(self, call: ir.Call, field: str | None, scope: _Scope) -> _Value:
        function = self._function(call.id, call.role)
        given = {n: self.visit(a, scope) for n, a in zip(call.names, call.arguments, strict=True)}
        inputs: dict[str, _Value] = {}
        for each in function.parameters:
            value = given.get(each.name, _Known.FULLY)
            if isinstance(value, _Cards | _Card) and not isinstance(innermost(each.type), RowType):
                self._view(value.items)  # the input's check reads each one
            inputs[each.name] = value
        state = (call.id, call.role, field, *inputs.values())
        if function.max_depth or function.role != "rule":
            return _merged(map(self.read_fully, inputs.values()))
        if (result := self._entered.get(state)) is None:
            body = field_alone(function.body, field) if field else function.body
            result = self._entered[state] = self.visit(inlined(body), inputs)
        return result


def _merged(values: Iterable[_Known]) -> _Known:
    return _Known.BUT_FOR_ORDER if _Known.BUT_FOR_ORDER in list(values) else _Known.FULLY


def _each(name: str, items: ir.Expr, element: ir.Expr, condition: ir.Expr | None = None) -> ir.Expr:
    loop = ir.Loop(as_list(items.type).item, name, items, condition)
    return ir.Comprehension(ListType(element.type), (loop,), element)


def _length(items: ir.Expr) -> ir.Expr:
    """Return a view that shows only which cards add an item to the list."""
    return _each("card", items, ir.Literal(INT, 0))


def _closed(expr: ir.Expr, scope: _Scope, card: str) -> ir.Expr:
    """Return the expression with a value for each name but `card`, so that it can stand alone."""
    for name in sorted(expr.free_locals - {card}):
        fixed = scope[name]
        assert isinstance(fixed, _Fixed)
        expr = ir.Let(expr.type, name, fixed.value, expr)
    return expr
