"""Prints expressions as JavaScript."""

from collections.abc import Iterable
from fractions import Fraction

from ...ir import nodes as ir
from ...language.operations import Operation
from ...language.precedence import Precedence, Printed
from ...language.types import RecordType
from ...runtime import Dice, text
from ..printer import CodePrinter
from .layout import braces, entry
from .names import javascript_name, property_name, quoted

_MAX_SAFE_INTEGER = 2**53 - 1


def number(value: int | Fraction) -> str:
    """Return the one form in which the runtime holds this number."""
    is_safe = -_MAX_SAFE_INTEGER <= value <= _MAX_SAFE_INTEGER
    if value.denominator == 1:
        return str(value) if is_safe else f"{value}n"
    is_plain = is_safe and Fraction(repr(float(value))) == value
    return text(value) if is_plain else f"rt.ratio({value.numerator}n, {value.denominator}n)"


class JavaScriptPrinter(CodePrinter):
    """Prints the code of one book."""

    AND, OR = "&&", "||"

    def __init__(self, module: ir.Module) -> None:
        self._ids = set(module.ids)
        self.makers = {each.id: each for each in (*module.records, *module.rules)}

    def spelling(self, operation: Operation) -> str | Printed:
        return operation.javascript

    def literal(self, expr: ir.Literal) -> Printed:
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

    def local(self, name: str) -> str:
        """Return its spelling. No name of a book has a `$`, so a local hides no definition."""
        return javascript_name(name) + "$" * (name in self._ids)

    def definition(self, id: str) -> str:
        return javascript_name(id)

    def member(self, name: str) -> str:
        return f".{name}" if name.isidentifier() else f"[{quoted(name)}]"

    def named_arguments(self, names: Iterable[str], values: Iterable[ir.Expr]) -> str:
        return braces(map(entry, names, map(self.code, values)))

    def record(self, expr: ir.Record) -> str:
        return f"{self.record_opening(expr)}{braces(self.record_entries(expr))})"

    def record_opening(self, expr: ir.Record) -> str:
        """Return what stands before a record's fields. A result is a plain object."""
        if expr.base:
            return f"rt.replace({self.code(expr.base)}, "
        assert isinstance(expr.type, RecordType)
        return "(" if expr.type.is_result else f"rt.record({self.definition(expr.type.id)}, "

    def record_entries(self, expr: ir.Record) -> list[str]:
        return [
            self.getter(name, value) if name in expr.links else entry(name, self.code(value))
            for name, value in zip(expr.names, expr.values, strict=True)
        ]

    def getter(self, name: str, value: ir.Expr) -> str:
        """Return a property that looks its rows up late, so that rows may name each other."""
        return f"get {property_name(name)}() {{ return {self.code(value)}; }}"

    def call(self, expr: ir.Call) -> str:
        function = javascript_name(expr.id) + ("" if expr.role == "rule" else f".{expr.role}")
        return f"{function}({self.named_arguments(expr.names, expr.arguments)}, rng)"

    def let(self, expr: ir.Let) -> str:
        return f"({self._arrow(expr.name, self.code(expr.body))})({self.code(expr.value)})"

    def conditional(self, expr: ir.If) -> Printed:
        condition, then = self.print(expr.condition), self.print(expr.then)
        code = f"{condition:OR} ? {then:OR} : {self.code(expr.otherwise)}"
        return Printed(code, Precedence.CONDITIONAL)

    def until(self, expr: ir.Until) -> str:
        condition = self._arrow(expr.name, self.code(expr.condition))
        return f"rt.until((rng) => {self.code(expr.value)}, {condition}, rng)"

    def draw(self, expr: ir.Draw) -> str:
        given = self.named_arguments(expr.roll.names, expr.roll.arguments)
        return f"{self.definition(expr.roll.id)}.draw({given}, {self.code(expr.count)}, rng)"

    def comprehension(self, expr: ir.Comprehension) -> str:
        loop, *inner = expr.loops
        if inner or (loop.condition and ir.may_roll(loop.condition)):
            return f"[...{self.lazy_items(expr)}]"  # `filter` would roll their dice out of turn
        code, element = f"{self.print(loop.source):ATOM}", self.code(expr.element)
        if loop.condition:
            code += f".filter({self._arrow(loop.name, self.code(loop.condition))})"
        is_unchanged = element == self.local(loop.name)
        return code if is_unchanged else f"{code}.map({self._arrow(loop.name, element)})"

    def lazy_items(self, expr: ir.Comprehension) -> str:
        code = f"yield {self.code(expr.element)};"
        for loop in reversed(expr.loops):
            code = f"if ({self.code(loop.condition)}) {code}" if loop.condition else code
            item, source = self.local(loop.name), self.code(loop.source)
            if loop.name in loop.source.free_locals:  # the item would hide it, even there
                code = f"for (const $ of [{source}]) for (const {item} of $) {code}"
            else:
                code = f"for (const {item} of {source}) {code}"
        return f"(function* () {{ {code} }})()"

    def _arrow(self, name: str, body: str) -> str:
        return f"({self.local(name)}) => {body}"
