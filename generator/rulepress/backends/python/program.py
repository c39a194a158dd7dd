"""Runs single expressions against a book's compiled definitions, compiling each on first use."""

import builtins
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache, wraps
from types import CodeType
from typing import Any

from ... import runtime
from ...ir import nodes as ir
from ...ir.metering import does_work, metered
from ...language.precedence import Printed
from ...language.types import RecordType
from . import inputs
from .expressions import Namespace, PythonPrinter
from .functions import print_class
from .layout import indented, quoted
from .names import ModuleNames, python_name
from .package import print_definition

Env = Mapping[str, Any]
Measure = Callable[[ir.Odds, Env], Fraction]

# What a well-typed formula can still raise.
FAILURES = (ValueError, RecursionError)


@dataclass(frozen=True)
class Compiled:
    run: Callable[..., Any]  # takes `(env, *parameters, rng=None)`; `env` holds its other locals
    does_work: bool


class Program:
    """A book's code. Only the lowered form is printed and run; the text of a formula never is.

    `measure` answers the odds that a record's fields ask for. `on_compiled` hears of each
    definition as soon as it can be used.
    """

    def __init__(
        self,
        ids: Iterable[str],
        definition: Callable[[str], ir.Definition | None],
        explain: bool,
        measure: Measure,
        on_compiled: Callable[[str, Any], None],
    ) -> None:
        self._measure = measure
        self._on_compiled = on_compiled
        self._definition = cache(definition)
        self._namespace = Namespace(ModuleNames(ids))
        self._explain = explain
        self._globals = _Globals(self._define)

    def function(self, id: str, role: ir.Role) -> ir.Function:
        """Return the lowered function that a call names."""
        definition = self._definition(id)
        assert isinstance(definition, ir.Function | ir.Table)
        return definition.functions[role] if isinstance(definition, ir.Table) else definition

    def has_function(self, id: str, role: ir.Role) -> bool:
        definition = self._definition(id)
        return isinstance(definition, ir.Table) and role in definition.functions

    def compile(self, expr: ir.Expr, parameters: Sequence[str] = ()) -> Compiled:
        expr, printer = metered(expr), _FormulaPrinter(self._namespace)
        names = ["__env", *map(printer.bind, parameters), "rng=None"]
        code = f"lambda __odds: lambda {', '.join(names)}: {printer.code(expr)}"
        make = eval(_bytecode(code), self._globals)
        run = make(lambda index, env: self._measure(printer.questions[index], env))
        return Compiled(run, does_work(expr))

    def binder(self, function: ir.Function) -> Callable[..., dict[str, Any]]:
        """Return a function that checks inputs as `function` does, and gives them all by name."""
        declared = function.parameters
        printer = PythonPrinter(self._namespace, inputs.hidden_by(declared))
        values = ", ".join(f"{quoted(each.name)}: {python_name(each.name)}" for each in declared)
        body = [*inputs.checks(declared, printer), f"return {{{values}}}"]
        lines = [f"def __bind({', '.join(inputs.parameters(declared, printer))}):", *indented(body)]
        self._run("\n".join(lines))
        bind: Callable[..., dict[str, Any]] = self._globals.pop("__bind")
        return bind

    def compiled(self, name: str | RecordType) -> Any:
        """Return the compiled definition with this id, or the class of a record."""
        return self._globals[self._namespace.names.of_global(name)]

    def _define(self, name: str) -> object:
        id = self._namespace.names.owners.get(name)
        if id is None:
            return vars(builtins)[name]
        if definition := self._definition(id):
            self._run_definition(definition)
            self._on_compiled(id, self._globals[python_name(id)])
        self._globals[self._namespace.names.of(id, "alias")] = self._globals.get(python_name(id))
        return self._globals[name]

    def _run_definition(self, definition: ir.Definition) -> None:
        if isinstance(definition, ir.Function):
            self._run("\n".join(print_class(definition, self._namespace)))
            if any(isinstance(node, ir.Odds) for node in ir.walk(definition.body)):
                self._globals[python_name(definition.id)] = self._weighing(definition)
                return
        self._run(print_definition(definition, self._namespace, self._explain))

    def _weighing(self, maker: ir.Function) -> Callable[..., Any]:
        """Return what makes a record that asks for odds, which no printed function can do."""
        bind, run = self.binder(maker), self.compile(maker.body).run
        return wraps(bind)(lambda rng=None, **given: run(bind(**given), rng=rng))

    def _run(self, code: str) -> None:
        # Code at the top level reads names past `_Globals`, unless it is also given as the locals.
        source = f"from __future__ import annotations\n{code}"
        exec(source, self._globals, self._globals)


@lru_cache(maxsize=4096)
def _bytecode(code: str) -> CodeType:
    """Return the compiled code. It is kept, since a row's page asks the same of every row."""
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
    """Reads free locals from `__env`, and hands `mean` and `chance` to `__odds`.

    No name of a book starts with two underscores, so none of these hides one.
    """

    def __init__(self, namespace: Namespace) -> None:
        super().__init__(namespace)
        self.questions: list[ir.Odds] = []
        self._bound: list[str] = []

    def print(self, expr: ir.Expr) -> Printed:
        outer = len(self._bound)
        printed = super().print(expr)
        del self._bound[outer:]
        return printed

    def bind(self, name: str) -> str:
        self._bound.append(name)
        return self.local(name)

    def local(self, name: str) -> str:
        if name in self._bound:
            return f"__{len(self._bound) - self._bound[::-1].index(name)}"
        return f"__env[{quoted(name)}]"

    def odds(self, expr: ir.Odds) -> str:
        self.questions.append(expr)
        env = (f"{quoted(name)}: {self.local(name)}" for name in sorted(expr.free_locals))
        return f"__odds({len(self.questions) - 1}, {{{', '.join(env)}}})"
