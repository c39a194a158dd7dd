"""Runs single formulas against a book's compiled definitions, compiling each on first use."""

import builtins
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from types import CodeType
from typing import Any

from .. import runtime
from ..book import Book, Definition, Input, RowRef, Value
from ..formula import tree
from ..formula.precedence import Printed
from . import inputs
from .expressions import Module, PythonPrinter, loop_names, quoted
from .layout import indented
from .names import Names, python_name
from .package import print_definition

Env = Mapping[str, Any]
Measure = Callable[[tree.Odds, Env], Fraction]

# What a well-typed formula can still raise.
FAILURES = (ValueError, RecursionError)


def explain_failure(error: Exception) -> str:
    is_too_deep = isinstance(error, RecursionError)
    return "its rules call each other too deeply" if is_too_deep else str(error)


class Program:
    """Only the typed tree is printed and run. The text of a formula never is."""

    def __init__(
        self, ids: Iterable[str], definition: Callable[[str], Definition], explain: bool = False
    ) -> None:
        self.definition = definition
        self._ids = list(ids)
        self._module = Module(Names(self._ids))
        self._explain = explain
        self._globals = _Globals(self._define)

    @classmethod
    def of(cls, book: Book, explain: bool = False) -> "Program":
        return cls(book.definitions, book.definitions.__getitem__, explain)

    def with_definition(self, extra: Definition) -> "Program":
        """A program of its own, with one more definition."""
        return Program(
            [*self._ids, extra.id], lambda id: extra if id == extra.id else self.definition(id)
        )

    def function(
        self, expr: tree.Expr, measure: Measure, parameters: Sequence[str] = ()
    ) -> Callable[..., Any]:
        """Compiles `expr` to `f(env, *parameters, rng=None)`; `env` holds its other locals."""
        printer = _FormulaPrinter(self._module, expr, parameters)
        names = ["_env", *map(printer.parameters.__getitem__, parameters), "rng=None"]
        code = f"lambda _odds: lambda {', '.join(names)}: {printer.code(expr)}"
        make = eval(_bytecode(code), self._globals)
        function: Callable[..., Any] = make(lambda index, env: measure(printer.odds[index], env))
        return function

    def binder(self, declared: tuple[Input, ...]) -> Callable[..., dict[str, Any]]:
        """A function that checks inputs as their rule does, and gives them all by name."""
        printer = PythonPrinter(self._module, inputs.hidden_by(declared))
        values = ", ".join(f"{quoted(each.name)}: {python_name(each.name)}" for each in declared)
        body = [*inputs.checks(declared, printer), f"return {{{values}}}"]
        lines = [f"def bind({', '.join(inputs.parameters(declared, printer))}):", *indented(body)]
        made: dict[str, Callable[..., dict[str, Any]]] = {}
        self._run("\n".join(lines), made)
        return made["bind"]

    def compiled(self, id: str, role: str | None = None) -> Any:
        return self._globals[self._module.names.of(id, role) if role else python_name(id)]

    def env(self, values: Mapping[str, Value]) -> dict[str, Any]:
        return {name: to_runtime(value, self.compiled) for name, value in values.items()}

    def _define(self, name: str) -> object:
        id = self._module.names.owners.get(name)
        if id is None:
            return vars(builtins)[name]
        self._run(print_definition(self.definition(id), self._module, self._explain))
        self._globals[self._module.names.of(id, "alias")] = self._globals.get(python_name(id))
        return self._globals[name]

    def _run(self, code: str, into: dict[str, Any] | None = None) -> None:
        # Code at the top level reads names past `_Globals`, unless it is also given as the locals.
        source = f"from __future__ import annotations\n{code}"
        exec(source, self._globals, self._globals if into is None else into)


@lru_cache(maxsize=4096)
def _bytecode(code: str) -> CodeType:
    """A template gives the same formula for every row."""
    return compile(code, "<formula>", "eval")


class _Globals(dict[str, Any]):
    def __init__(self, define: Callable[[str], object]) -> None:
        super().__init__(
            __name__=__name__, rt=runtime, builtins=builtins, Fraction=Fraction, dataclass=dataclass
        )
        self._define = define

    def __missing__(self, name: str) -> object:
        self[name] = value = self._define(name)
        return value


class _FormulaPrinter(PythonPrinter):
    """Reads a formula's locals from `_env`, and hands `mean` and `chance` to `_odds`."""

    def __init__(self, module: Module, expr: tree.Expr, parameters: Sequence[str]) -> None:
        super().__init__(module, loop_names([expr]))
        self.parameters = {name: f"_given_{at}" for at, name in enumerate(parameters)}
        self.odds: list[tree.Odds] = []
        self._bound: list[str] = []

    def print_local(self, expr: tree.Local) -> Printed:
        if expr.name in self._bound:
            return super().print_local(expr)
        return Printed(self.parameters.get(expr.name) or f"_env[{quoted(expr.name)}]")

    def bind(self, name: str) -> str:
        self._bound.append(name)
        return super().bind(name)

    def print_comprehension(self, expr: tree.Comprehension) -> Printed:
        printed = super().print_comprehension(expr)
        del self._bound[-len(expr.loops) :]
        return printed

    def print_let(self, expr: tree.Let) -> Printed:
        """Side by side, since Python cannot read hundreds of nested brackets."""
        outer, clauses = len(self._bound), []
        body: tree.Expr = expr
        while isinstance(body, tree.Let):
            value = self.code(body.value)
            clauses.append(f"for {self.bind(body.name)} in [{value}]")
            body = body.body
        code = self.code(body)
        del self._bound[outer:]
        return Printed(f"[{code} {' '.join(clauses)}][0]")

    def print_tuple(self, expr: tree.Tuple) -> Printed:
        return Printed(f"({''.join(f'{self.code(item)}, ' for item in expr.items)})")

    def print_odds(self, expr: tree.Odds) -> Printed:
        self.odds.append(expr)
        needed = sorted(tree.free_locals(expr))
        env = (f"{quoted(name)}: {self.code(tree.Local(expr.type, name))}" for name in needed)
        return Printed(f"_odds({len(self.odds) - 1}, {{{', '.join(env)}}})")


def to_runtime(value: Value, table: Callable[[str], Any]) -> Any:
    """A book's value as compiled code holds it. `table` gives a compiled table by its id."""
    if isinstance(value, RowRef):
        return table(value.table)[value.key]
    return [to_runtime(item, table) for item in value] if isinstance(value, tuple) else value


def from_runtime(value: Any) -> Value:
    """A computed value as a book holds it. A rule's record is held as its outcome."""
    if isinstance(value, runtime.Row):
        return RowRef(value._table, runtime.key(value))
    if isinstance(value, runtime.Record):
        return getattr(value, "outcome", None) or from_runtime(list(vars(value).values()))
    if isinstance(value, list):
        return tuple(map(from_runtime, value))
    plain: Value = value
    return plain
