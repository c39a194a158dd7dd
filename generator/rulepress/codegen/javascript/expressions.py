"""Prints formulas as JavaScript.

Arithmetic goes through the runtime, since JavaScript's own is neither exact nor floored.
"""

from collections.abc import Callable, Container
from fractions import Fraction
from functools import partial

from ...book import Value, as_formula
from ...formula import tree, types
from ...formula.precedence import BINARY, Precedence, Printed
from ...formula.types import Type
from ...runtime import Dice, text
from ..expressions import may_roll, rolls_in_its_loop
from ..metering import MeteringPrinter, sums_fractions
from .layout import braces, entry
from .names import javascript_name, member, quoted

_MAX_SAFE_INTEGER = 2**53 - 1
_ARITHMETIC = {
    "+": "add",
    "-": "subtract",
    "*": "multiply",
    "/": "divide",
    "//": "floorDivide",
    "%": "modulo",
}
_LOGIC = {"and": "&&", "or": "||"}
_NULL_TESTS = {"is none": "===", "is not none": "!=="}


def number(value: int | Fraction) -> str:
    """The one form in which the runtime holds this number."""
    is_safe = -_MAX_SAFE_INTEGER <= value <= _MAX_SAFE_INTEGER
    if value.denominator == 1:
        return str(value) if is_safe else f"{value}n"
    is_plain = is_safe and Fraction(repr(float(value))) == value
    return text(value) if is_plain else f"rt.ratio({value.numerator}n, {value.denominator}n)"


class JavaScriptPrinter(MeteringPrinter):
    """`tables` tells a roll on a table from a call of a rule; `ids` are all the book's names."""

    def __init__(self, ids: Container[str], tables: Container[str]) -> None:
        self._ids = ids
        self._tables = tables

    def bind(self, name: str) -> str:
        """No name of a book has a `$`, so a local never hides a definition."""
        return javascript_name(name) + "$" * (name in self._ids)

    def value(self, value: Value, type: Type) -> str:
        return self.code(as_formula(value, type))

    def print_literal(self, expr: tree.Literal) -> Printed:
        match expr.value:
            case None:
                return Printed("null")
            case bool():
                return Printed(text(expr.value))
            case str(words):
                return Printed(quoted(words))
            case Dice() as dice:
                return Printed(f"rt.dice({quoted(str(dice))})")
        code = number(expr.value)
        return Printed(code, Precedence.SIGN if code.startswith("-") else Precedence.ATOM)

    def print_local(self, expr: tree.Local) -> Printed:
        return Printed(self.bind(expr.name))

    def print_constantvalue(self, expr: tree.ConstantValue) -> Printed:
        return Printed(javascript_name(expr.id))

    def print_allrows(self, expr: tree.AllRows) -> Printed:
        return Printed(f"{javascript_name(expr.table)}.rows")

    def print_throw(self, expr: tree.Throw) -> Printed:
        sizes = {"count": expr.count, "sides": expr.sides}
        given = [entry(name, self.code(size)) for name, size in sizes.items() if size]
        sized = f".sized({braces(given)})" if given else ""
        return Printed(f"rt.term({quoted(str(expr.term))}){sized}")

    def print_roll(self, expr: tree.Roll) -> Printed:
        if isinstance(expr.dice, tree.Throw) and not tree.children(expr.dice):
            return Printed(f"rt.roll({quoted(str(expr.dice.term))}, rng)")
        return Printed(_each(self.atom(expr.dice), expr.type, "{}.roll(rng)".format))

    def print_convert(self, expr: tree.Convert) -> Printed:
        if expr.value.type == types.OptionalType(expr.type):
            return Printed(f"rt.present({self.code(expr.value)})")
        if (after := types.innermost(expr.type)) == types.NUMBER:
            return self.print(expr.value)
        call = "rt.asDice({})" if after == types.DICE else "rt.key({})"
        return Printed(_each(self.atom(expr.value), expr.type, call.format))

    def print_unary(self, expr: tree.Unary) -> Printed:
        if expr.operator == "not":
            return Printed(f"!{self.atom(expr.operand)}", Precedence.SIGN)
        if expr.operator in _NULL_TESTS:
            code = f"{self.atom(expr.operand)} {_NULL_TESTS[expr.operator]} null"
            return Printed(code, Precedence.COMPARE)
        operand = self.code(expr.operand)
        is_dice = expr.type == types.DICE
        return Printed(f'rt.combine("-", 0, {operand})' if is_dice else f"rt.negate({operand})")

    def print_binary(self, expr: tree.Binary) -> Printed:
        if expr.type in (types.BOOL, types.TEXT):  # JavaScript's own operators serve for these
            precedence = BINARY[expr.operator]
            left = self.print(expr.left).above(precedence - 1)
            right = self.print(expr.right).above(precedence)
            return Printed(f"{left} {_LOGIC.get(expr.operator, '+')} {right}", precedence)
        if isinstance(expr.type, types.ListType):
            return Printed(f"[...{self.atom(expr.left)}, ...{self.atom(expr.right)}]")
        sides = self.series((expr.left, expr.right))
        if expr.type == types.DICE:
            return Printed(f"rt.combine({quoted(expr.operator)}, {sides})")
        return Printed(f"rt.{_ARITHMETIC[expr.operator]}({sides})")

    def print_compare(self, expr: tree.Compare) -> Printed:
        first, *rest = expr.operands
        if len(rest) == 1:
            return self._comparison(expr.operators[0], first, rest[0])
        steps = (
            f"[{quoted(operator)}, () => {self.code(operand)}]"
            for operator, operand in zip(expr.operators, rest, strict=True)
        )
        return Printed(f"rt.chain({self.code(first)}, {', '.join(steps)})")

    def _comparison(self, operator: str, left: tree.Expr, right: tree.Expr) -> Printed:
        negation = "!" * (operator in ("!=", "not in"))
        if operator in ("in", "not in"):
            return Printed(f"{negation}rt.isIn({self.series((left, right))})", Precedence.SIGN)
        if _is_primitive(left.type) and _is_primitive(right.type):
            one, other = (self.print(side).above(Precedence.COMPARE) for side in (left, right))
            strict = {"==": "===", "!=": "!=="}.get(operator, operator)
            return Printed(f"{one} {strict} {other}", Precedence.COMPARE)
        sides = self.series((left, right))
        if operator in ("==", "!="):
            return Printed(f"{negation}rt.equal({sides})", Precedence.SIGN)
        return Printed(f"rt.compare({sides}) {operator} 0", Precedence.COMPARE)

    def print_conditional(self, expr: tree.Conditional) -> Printed:
        condition = self.print(expr.condition).above(Precedence.CONDITIONAL)
        then = self.print(expr.then).above(Precedence.CONDITIONAL)
        code = f"{condition} ? {then} : {self.code(expr.otherwise)}"
        return Printed(code, Precedence.CONDITIONAL)

    def print_field(self, expr: tree.Field) -> Printed:
        return Printed(self.atom(expr.owner) + member(expr.name))

    def print_index(self, expr: tree.Index) -> Printed:
        return Printed(f"rt.item({self.series((expr.items, expr.index))})")

    def print_lookup(self, expr: tree.Lookup) -> Printed:
        return Printed(f"{javascript_name(expr.table)}.get({self.code(expr.key)})")

    def print_call(self, expr: tree.Call) -> Printed:
        given = map(entry, expr.names, map(self.code, expr.arguments))
        function = javascript_name(expr.id) + ".roll" * (expr.id in self._tables)
        return Printed(f"{function}({braces(given)}, rng)")

    def print_function(self, expr: tree.Function) -> Printed:
        first, arguments = expr.arguments[0], partial(self.series, expr.arguments)
        match expr.name:
            case "pool":
                return Printed(f"rt.pool({arguments()}, rng)")
            case "sum" if sums_fractions(expr):
                return Printed(f"rt.total({arguments()}, rng)")
            case "min" | "max" if expr.type == types.DICE:
                return Printed(f"rt.combine({quoted(expr.name)}, {arguments()})")
            case "min" | "max" if len(expr.arguments) > 1:
                return Printed(f"rt.{expr.name}([{arguments()}])")
            case "len" if isinstance(first.type, types.TextType):
                return Printed(f"[...{self.atom(first)}].length")  # letters, not UTF-16 units
            case "len":
                return Printed(f"{self.atom(first)}.length")
            case "any" | "all":
                return Printed(self._test("some" if expr.name == "any" else "every", first))
        return Printed(f"rt.{expr.name}({arguments()})")

    def _test(self, method: str, items: tree.Expr) -> str:
        """As in the Python, it stops at the first answer unless that would leave dice unrolled."""
        if not isinstance(items, tree.Comprehension) or rolls_in_its_loop(items):
            return f"{self.atom(items)}.{method}(Boolean)"
        code = self.code(items.element)
        for loop in reversed(items.loops):
            if loop.condition:
                code = f"{self.atom(loop.condition)} ? {code} : {text(method == 'every')}"
            code = self._over(self.atom(loop.source), method, loop, code)
        return code

    def print_comprehension(self, expr: tree.Comprehension) -> Printed:
        *outer, last = expr.loops
        source, element = self.atom(last.source), self.code(expr.element)
        if last.condition and may_roll(last.condition) and may_roll(expr.element):
            # Filtering first would roll their dice out of turn.
            outer, code = [*outer, last], f"[{element}]"
        else:
            if last.condition:
                source = self._over(source, "filter", last, self.code(last.condition))
            is_unchanged = last.condition and element == self.bind(last.name)
            code = source if is_unchanged else self._over(source, "map", last, element)
        for loop in reversed(outer):
            if loop.condition:
                code = f"{self.atom(loop.condition)} ? {code} : []"
            code = self._over(self.atom(loop.source), "flatMap", loop, code)
        return Printed(code)

    def _over(self, source: str, method: str, loop: tree.Loop, body: str) -> str:
        return f"{source}.{method}(({self.bind(loop.name)}) => {body})"


def _each(code: str, type: Type, change: Callable[[str], str]) -> str:
    """Applies `change` to what is inside a list or an optional value."""
    if isinstance(type, types.ListType):
        return f"{code}.map((item) => {_each('item', type.item, change)})"
    if isinstance(type, types.OptionalType):
        return f"rt.maybe({code}, (item) => {_each('item', type.item, change)})"
    return change(code)


def _is_primitive(type: Type) -> bool:
    return isinstance(types.required(type), types.IntType | types.TextType | types.BoolType)
