"""Prints expressions and types as Python."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import assert_never

from ...ir import nodes as ir
from ...language import types
from ...language.operations import Operation
from ...language.precedence import Precedence, Printed
from ...language.types import Type
from ...runtime import Dice
from ..printer import CodePrinter, is_needed
from .layout import quoted
from .names import ModuleNames, python_name

# Of a table's class.
METHODS: dict[ir.Role, str] = {"roll": "__call__", "lookup": "_lookup", "fill": "_fill"}


@dataclass
class Namespace:
    """The names at the top of one book's module, and what its code has turned out to need."""

    names: ModuleNames
    imports: set[str] = field(default_factory=set)
    aliased: set[str] = field(default_factory=set)


class PythonPrinter(CodePrinter):
    """Prints the code of one function, in which the names `hiding` are local."""

    AND, OR = "and", "or"

    def __init__(self, namespace: Namespace, hiding: Iterable[str] = ()) -> None:
        self._namespace = namespace
        self._hiding = {python_name(name) for name in hiding}

    def builtin(self, name: str) -> str:
        """Return how to reach one of Python's own names, which the book's may hide."""
        if name in self._hiding or name in self._namespace.names.of_definitions:
            return f"{self.imported('builtins')}.{name}"
        return name

    def imported(self, name: str) -> str:
        self._namespace.imports.add(name)
        return name

    def annotation(self, type: Type) -> str:
        match type:
            case types.IntType() | types.UnknownType():  # the latter in a list that is always empty
                return self.builtin("int")
            case types.NumberType():
                return self.imported("Fraction")
            case types.TextType():
                return self.builtin("str")
            case types.BoolType():
                return self.builtin("bool")
            case types.DiceType():
                return "Dice"
            case types.RowType(table):
                return self._namespace.names.of(table, "Row")
            case types.RecordType():
                return self._namespace.names.of_record(type)
            case types.ListType(item):
                return f"{self.builtin('list')}[{self.annotation(item)}]"
            case types.OptionalType(item):
                return "None" if type == types.NONE else f"{self.annotation(item)} | None"
        assert_never(type)

    def spelling(self, operation: Operation) -> str | Printed:
        template = operation.python
        if not isinstance(template, str) or not template.startswith("$"):
            return template
        name, bracket, rest = template[1:].partition("(")
        return (self.imported(name) if name == "Fraction" else self.builtin(name)) + bracket + rest

    def literal(self, expr: ir.Literal) -> Printed:
        match expr.value:
            case int() | None:
                code = repr(expr.value)
                return Printed(code, Precedence.SIGN if code.startswith("-") else Precedence.ATOM)
            case str(text):
                return Printed(quoted(text))
            case Dice() as dice:
                return Printed(f"rt.dice({quoted(str(dice))})")
            case Fraction(numerator=top, denominator=bottom):
                arguments = str(top) if bottom == 1 else f"{top}, {bottom}"
                return Printed(f"{self.imported('Fraction')}({arguments})")
        assert_never(expr.value)

    def local(self, name: str) -> str:
        return python_name(name)

    def bind(self, name: str) -> str:
        """Return the spelling of a local name that the code is about to bring in."""
        return python_name(name)

    def definition(self, id: str) -> str:
        if python_name(id) not in self._hiding:
            return python_name(id)
        self._namespace.aliased.add(id)
        return self._namespace.names.of(id, "alias")

    def member(self, name: str) -> str:
        return f".{python_name(name)}"

    def named_arguments(self, names: Iterable[str], values: Iterable[ir.Expr]) -> str:
        pairs = zip(names, values, strict=True)
        return ", ".join(f"{python_name(name)}={self.code(value)}" for name, value in pairs)

    def tuple_of(self, expr: ir.Tuple) -> str:
        return f"({''.join(f'{self.code(item)}, ' for item in expr.items)})"

    def record_call(self, expr: ir.Record) -> tuple[str, list[str]]:
        """Return the function that makes the record, and its arguments."""
        given = [
            f"{python_name(name)}={'lambda: ' * (name in expr.links)}{self.code(value)}"
            for name, value in zip(expr.names, expr.values, strict=True)
        ]
        if expr.base:
            return "rt.replace", [self.code(expr.base), *given]
        if expr.links:
            return "rt.linked", [self.annotation(expr.type), *given]
        return self.annotation(expr.type), given

    def record(self, expr: ir.Record) -> str:
        function, arguments = self.record_call(expr)
        return f"{function}({', '.join(arguments)})"

    def call(self, expr: ir.Call) -> str:
        method = "" if expr.role in ("rule", "roll") else f".{METHODS[expr.role]}"
        arguments = filter(None, [self.named_arguments(expr.names, expr.arguments), "rng=rng"])
        return f"{self.definition(expr.id)}{method}({', '.join(arguments)})"

    def let(self, expr: ir.Let) -> str:
        """Return a chain of names side by side, since Python cannot read deeply nested brackets."""
        clauses = []
        body: ir.Expr = expr
        while isinstance(body, ir.Let):
            if is_needed(body):
                value = self.code(body.value)
                clauses.append(f"for {self.bind(body.name)} in [{value}]")
            body = body.body
        return f"[{self.code(body)} {' '.join(clauses)}][0]" if clauses else f"({self.code(body)})"

    def conditional(self, expr: ir.If) -> Printed:
        then, condition = self.print(expr.then), self.print(expr.condition)
        code = f"{then:OR} if {condition:OR} else {self.code(expr.otherwise)}"
        return Printed(code, Precedence.CONDITIONAL)

    def switch(self, expr: ir.Switch) -> str:
        pairs = zip(expr.keys, expr.branches, strict=True)
        branches = ", ".join(f"{quoted(key)}: lambda: {self.code(each)}" for key, each in pairs)
        otherwise = f"lambda: {self.code(expr.otherwise)}"
        return f"{{{branches}}}.get({self.code(expr.subject)}, {otherwise})()"

    def until(self, expr: ir.Until) -> str:
        value, name = self.code(expr.value), self.bind(expr.name)
        return f"rt.until(lambda: {value}, lambda {name}: {self.code(expr.condition)})"

    def draw(self, expr: ir.Draw) -> str:
        pairs = zip(expr.roll.names, expr.roll.arguments, strict=True)
        given = ", ".join(f"{quoted(python_name(name))}: {self.code(each)}" for name, each in pairs)
        return f"{self.definition(expr.roll.id)}._draw({{{given}}}, {self.code(expr.count)}, rng)"

    def comprehension(self, expr: ir.Comprehension) -> str:
        return f"[{self.lazy_items(expr)}]"

    def lazy_items(self, expr: ir.Comprehension) -> str:
        clauses = []
        for loop in expr.loops:
            source = self.print(loop.source)
            clauses.append(f"for {self.bind(loop.name)} in {source:OR}")
            clauses += [f"if {self.print(loop.condition):OR}"] if loop.condition else []
        return f"{self.code(expr.element)} {' '.join(clauses)}"
