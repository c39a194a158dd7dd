"""Lowers formulas and values. Every choice that depends on a type is made here."""

from collections.abc import Callable, Iterable
from functools import cached_property, partial
from itertools import chain, count
from typing import assert_never

from ...language import tree, types
from ...language.builtins import BUILTINS, operation_of
from ...language.operations import Operation
from ...language.printer import formula_text
from ...language.types import BOOL, Type
from ...model import Input, RecordValue, RowRef, Value
from .. import nodes as ir
from .. import operations

TRUE, FALSE = ir.Literal(BOOL, True), ir.Literal(BOOL, False)
_MOST_IN_A_ROW = 20


def lower_formula(formula: tree.Expr) -> ir.Expr:
    """Return one formula, lowered on its own."""
    return Lowerer([formula]).lower(formula)


def lower_value(value: Value, type: Type) -> ir.Expr:
    """Return the expression that gives a value of the book."""
    if isinstance(value, RowRef):
        return _look_up(value.table, ir.Literal(types.TEXT, value.key))
    if isinstance(value, RecordValue):
        fields = tuple(lower_value(each, types.UNKNOWN) for each in value.fields.values())
        return ir.Record(value.type, None, tuple(value.fields), fields, value.links)
    if isinstance(value, tuple):
        items = types.as_list(type)
        return ir.List(items, tuple(lower_value(item, items.item) for item in value))
    return ir.Literal(type, value)


def lower_input(input: Input) -> ir.Parameter:
    default = None if input.required else lower_value(input.default, input.type)
    return ir.Parameter(input.name, input.type, default, input.formerly)


def _look_up(table: str, key: ir.Expr) -> ir.Expr:
    """Return the expression for the row of `table` that has this key."""
    return ir.Apply(types.RowType(table), operations.LOOK_UP, (_table(table), key))


def _words(words: tuple[str, ...]) -> ir.Expr:
    return lower_value(words, types.ListType(types.TEXT))


def _table(id: str) -> ir.Expr:
    return ir.Global(types.UNKNOWN, id)


class Lowerer:
    """Lowers the formulas of one definition, whose own local names are `names`."""

    def __init__(self, formulas: Iterable[tree.Expr], names: Iterable[str] = ()) -> None:
        self._formulas = formulas
        self._names = names

    @cached_property
    def _taken(self) -> set[str]:
        taken = set(self._names)
        for node in (node for formula in self._formulas for node in tree.walk(formula)):
            if isinstance(node, tree.Comprehension):
                taken |= {loop.name for loop in node.loops}
            elif isinstance(node, tree.Local):
                taken.add(node.name)
        return taken

    def new_local(self, name: str, type: Type) -> ir.Local:
        """Return a local that is called `name`, or much like it, and hides no other."""
        numbered = (f"{name}_{number}" for number in count(1))
        free = next(each for each in chain([name], numbered) if each not in self._taken)
        self._taken.add(free)
        return ir.Local(type, free)

    def lower(self, expr: tree.Expr) -> ir.Expr:  # noqa: C901 - a case for each kind of node
        lower, type, quote = self.lower, expr.type, partial(formula_text, expr)

        def apply(operation: Operation, *arguments: ir.Expr) -> ir.Expr:
            return ir.Apply(type, operation, arguments, quote=quote)

        match expr:
            case tree.Literal(_, value):
                return ir.Literal(type, value)
            case tree.Local(_, name):
                return ir.Local(type, name)
            case tree.ConstantValue(_, id):
                return ir.Global(type, id)
            case tree.AllRows(_, id):
                return apply(operations.ROWS, _table(id))
            case tree.Throw(_, term, count, sides):
                return ir.Throw(type, term, self._if_given(count), self._if_given(sides))
            case tree.Roll(_, dice):
                return self._each(lower(dice), type, operations.ROLL, quote)
            case tree.Convert(_, inner) if inner.type == types.OptionalType(type):
                return apply(operations.PRESENT, lower(inner))
            case tree.Convert(_, inner):
                return self._each(lower(inner), type, _conversion_to(types.innermost(type)), quote)
            case tree.List(_, items):
                return ir.List(type, tuple(map(lower, items)), quote=quote)
            case tree.Record(_, names, values):
                return ir.Record(type, None, names, tuple(map(lower, values)))
            case tree.Unary(_, operator, operand):
                return apply(operations.unary(operator, type), lower(operand))
            case tree.Binary(_, "and", left, right):
                return ir.If(type, lower(left), lower(right), FALSE, quote=quote)
            case tree.Binary(_, "or", left, right):
                return ir.If(type, lower(left), TRUE, lower(right), quote=quote)
            case tree.Binary(types.TextType(), "+"):
                return _joined([*map(lower, _joined_texts(expr))])
            case tree.Binary(_, operator, left, right):
                operation = operations.arithmetic(operator, type, left.type, right.type)
                divides = operator in ("/", "//", "%") and type != types.DICE
                return apply(operation, lower(left), (self._divisor if divides else lower)(right))
            case tree.Compare(_, operators, operands):
                return self._comparisons(operators, list(map(lower, operands)), quote)
            case tree.Conditional(_, condition, then, otherwise):
                return ir.If(type, lower(condition), lower(then), lower(otherwise), quote=quote)
            case tree.Field(_, owner, name):
                return ir.Field(type, lower(owner), name, quote=quote)
            case tree.ChosenField():
                return self._chosen_field(expr, quote)
            case tree.Index(_, items, index):
                return apply(operations.ITEM, lower(items), lower(index))
            case tree.Lookup(_, id, key):
                return _look_up(id, lower(key))
            case tree.Call(_, id, names, arguments):
                role: ir.Role = "roll" if type == types.RowType(id) else "rule"
                return ir.Call(type, id, role, names, tuple(map(lower, arguments)), quote=quote)
            case tree.Function(types.TextType(words), name, given) if BUILTINS[name].needs_choices:
                return apply(operation_of(expr), *map(lower, given), _words(words))
            case tree.Function(_, "draw"):
                return self._drawn(expr, quote)
            case tree.Function(_, _, arguments):
                return apply(operation_of(expr), *map(lower, arguments))
            case tree.Comprehension(_, loops, element):
                lowered = tuple(map(self._loop, loops))
                return ir.Comprehension(type, lowered, lower(element), quote=quote)
            case tree.Odds(_, measure, subject):
                return ir.Odds(type, measure, lower(subject))
        assert_never(expr)

    def _drawn(self, call: tree.Function, quote: Callable[[], str]) -> ir.Expr:
        """Return a draw from a list, or from a table that has a roll or weights."""
        source, count = map(self.lower, call.arguments)
        if isinstance(source, ir.Call) and source.role == "roll":
            return ir.Draw(call.type, source, count, quote=quote)
        return ir.Apply(call.type, operation_of(call), (source, count), quote=quote)

    def _chosen_field(self, expr: tree.ChosenField, quote: Callable[[], str]) -> ir.Expr:
        """Return `row[word]` as an item of the cells that it may name, so no other is read."""
        owner = self.lower(expr.owner)
        held = owner if isinstance(owner, ir.Local) else self.new_local("owner", owner.type)
        fields = tuple(ir.Field(expr.type, held, name) for name in expr.names)
        place = ir.Apply(types.INT, operations.PLACE, (self.lower(expr.word), _words(expr.names)))
        items = ir.List(types.ListType(expr.type), fields)
        chosen = ir.Apply(expr.type, operations.ITEM, (items, place), quote=quote)
        return chosen if held is owner else ir.Let(expr.type, held.name, owner, chosen)

    def _loop(self, loop: tree.Loop) -> ir.Loop:
        source = self.lower(loop.source)
        return ir.Loop(loop.type, loop.name, source, self._if_given(loop.condition))

    def _if_given(self, expr: tree.Expr | None) -> ir.Expr | None:
        return self.lower(expr) if expr else None

    def _divisor(self, expr: tree.Expr) -> ir.Expr:
        if isinstance(expr, tree.Literal) and expr.value != 0:
            return self.lower(expr)
        return ir.Apply(expr.type, operations.DIVISOR, (self.lower(expr),))

    def _each(
        self, value: ir.Expr, type: Type, operation: Operation, quote: Callable[[], str]
    ) -> ir.Expr:
        """Return `operation` applied to the value, or to what its lists and optionals hold."""
        if not isinstance(type, types.ListType | types.OptionalType):
            return ir.Apply(type, operation, (value,), quote=quote)
        assert isinstance(value.type, types.ListType | types.OptionalType)
        item = self.new_local("item", value.type.item)
        changed = self._each(item, type.item, operation, quote)
        if isinstance(type, types.ListType):
            return ir.Comprehension(type, (ir.Loop(item.type, item.name, value),), changed)
        is_none = ir.Apply(
            BOOL, operations.unary("is none", BOOL), (ir.Local(value.type, item.name),)
        )
        return ir.Let(type, item.name, value, ir.If(type, is_none, ir.Literal(type, None), changed))

    def _comparisons(
        self, operators: tuple[str, ...], operands: list[ir.Expr], quote: Callable[[], str]
    ) -> ir.Expr:
        """Return `a < b <= c` as `a < b and b <= c`, in which each is worked out only once."""
        left, right, *rest = operands
        if rest and not isinstance(right, ir.Literal | ir.Local):
            at = 1 if isinstance(left, ir.Literal | ir.Local) else 0
            held = self.new_local("compared", operands[at].type)
            body = self._comparisons(operators, [*operands[:at], held, *operands[at + 1 :]], quote)
            return ir.Let(BOOL, held.name, operands[at], body)
        operation = operations.comparison(operators[0], left.type, right.type)
        first = ir.Apply(BOOL, operation, (left, right), quote=quote)
        if not rest:
            return first
        return ir.If(BOOL, first, self._comparisons(operators[1:], operands[1:], quote), FALSE)


def _joined_texts(expr: tree.Expr) -> list[tree.Expr]:
    return [*_joined_texts(expr.left), expr.right] if isinstance(expr, tree.Binary) else [expr]


def _joined(texts: list[ir.Expr]) -> ir.Expr:
    """Return the texts joined half by half, since Python cannot read hundreds of nested calls."""
    if len(texts) == 1:
        return texts[0]
    middle = len(texts) - 1 if len(texts) <= _MOST_IN_A_ROW else len(texts) // 2
    join = operations.arithmetic("+", types.TEXT, types.TEXT, types.TEXT)
    return ir.Apply(types.TEXT, join, (_joined(texts[:middle]), _joined(texts[middle:])))


def _conversion_to(type: Type) -> Operation:
    conversions = {types.NUMBER: operations.AS_NUMBER, types.DICE: operations.AS_DICE}
    return conversions.get(type, operations.KEY)
