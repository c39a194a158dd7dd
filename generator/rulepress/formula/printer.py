"""Prints a typed tree as a formula, in one standard spelling."""

import json

from ..runtime import text
from . import tree
from .precedence import BINARY, Precedence, Printed
from .types import ListType


def formula_text(expr: tree.Expr) -> str:
    return FormulaPrinter().code(expr)


class FormulaPrinter:
    """Each node has its method, so that a printer for a language like this one can reuse most."""

    def code(self, expr: tree.Expr) -> str:
        return self.print(expr).code

    def print(self, expr: tree.Expr) -> Printed:
        printed: Printed = getattr(self, f"print_{type(expr).__name__.lower()}")(expr)
        return printed

    def atom(self, expr: tree.Expr) -> str:
        return self.print(expr).above(Precedence.SIGN)

    def series(self, exprs: tuple[tree.Expr, ...]) -> str:
        return ", ".join(map(self.code, exprs))

    def print_literal(self, expr: tree.Literal) -> Printed:
        if isinstance(expr.value, str):
            return Printed(json.dumps(expr.value, ensure_ascii=False))
        code = text(expr.value)
        if code.replace(".", "").isalnum():
            return Printed(code)
        return Printed(code, Precedence.SIGN if code[1:].isdigit() else Precedence.SUM)

    def print_local(self, expr: tree.Local) -> Printed:
        return Printed(expr.name)

    def print_constantvalue(self, expr: tree.ConstantValue) -> Printed:
        return Printed(expr.id)

    def print_allrows(self, expr: tree.AllRows) -> Printed:
        return Printed(expr.table)

    def print_throw(self, expr: tree.Throw) -> Printed:
        term = expr.term
        count = f"({self.code(expr.count)})" if expr.count else str(term.count)
        die = f"d({self.code(expr.sides)})" if expr.sides else term.die.name
        return Printed(("" if count == "1" else count) + die + term.modifiers)

    def print_roll(self, expr: tree.Roll) -> Printed:
        return self.print(expr.dice)

    def print_convert(self, expr: tree.Convert) -> Printed:
        return self.print(expr.value)

    def print_list(self, expr: tree.List) -> Printed:
        return Printed(f"[{self.series(expr.items)}]")

    def print_unary(self, expr: tree.Unary) -> Printed:
        operand = self.print(expr.operand)
        if expr.operator == "not":
            return Printed(f"not {operand.above(Precedence.NOT)}", Precedence.NOT)
        if expr.operator == "-":
            return Printed(f"-{operand.above(Precedence.SIGN)}", Precedence.SIGN)
        return Printed(f"{operand.above(Precedence.COMPARE)} {expr.operator}", Precedence.COMPARE)

    def print_binary(self, expr: tree.Binary) -> Printed:
        precedence = BINARY[expr.operator]
        left = self.print(expr.left).above(precedence - 1)
        right = self.print(expr.right).above(precedence)
        return Printed(f"{left} {expr.operator} {right}", precedence)

    def print_compare(self, expr: tree.Compare) -> Printed:
        first, *rest = (self.print(each).above(Precedence.COMPARE) for each in expr.operands)
        steps = (f" {op} {operand}" for op, operand in zip(expr.operators, rest, strict=True))
        return Printed(first + "".join(steps), Precedence.COMPARE)

    def print_conditional(self, expr: tree.Conditional) -> Printed:
        then = self.print(expr.then).above(Precedence.CONDITIONAL)
        condition = self.print(expr.condition).above(Precedence.CONDITIONAL)
        otherwise = self.code(expr.otherwise)
        return Printed(f"{then} if {condition} else {otherwise}", Precedence.CONDITIONAL)

    def print_field(self, expr: tree.Field) -> Printed:
        return Printed(f"{self.atom(expr.owner)}.{expr.name}")

    def print_index(self, expr: tree.Index) -> Printed:
        return Printed(f"{self.atom(expr.items)}[{self.code(expr.index)}]")

    def print_lookup(self, expr: tree.Lookup) -> Printed:
        return Printed(f"{expr.table}[{self.code(expr.key)}]")

    def print_call(self, expr: tree.Call) -> Printed:
        arguments = (
            f"{name}={self.code(value)}"
            for name, value in zip(expr.names, expr.arguments, strict=True)
        )
        return Printed(f"{expr.id}({', '.join(arguments)})")

    def print_function(self, expr: tree.Function) -> Printed:
        arguments = self.series(expr.arguments)
        match expr.arguments:
            case (tree.Comprehension(ListType()),):
                arguments = arguments[1:-1]
        return Printed(f"{expr.name}({arguments})")

    def print_loop(self, expr: tree.Loop) -> Printed:
        source = self.print(expr.source).above(Precedence.CONDITIONAL)
        code = f"for {self.bind(expr.name)} in {source}"
        if expr.condition:
            code += f" if {self.print(expr.condition).above(Precedence.CONDITIONAL)}"
        return Printed(code)

    def print_comprehension(self, expr: tree.Comprehension) -> Printed:
        loops = " ".join(map(self.code, expr.loops))
        return Printed(f"[{self.code(expr.element)} {loops}]")

    def print_odds(self, expr: tree.Odds) -> Printed:
        return Printed(f"{expr.measure}({self.code(expr.subject)})")

    def bind(self, name: str) -> str:
        """The spelling of a name that a loop brings in."""
        return name
