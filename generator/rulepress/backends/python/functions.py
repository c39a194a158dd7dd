"""Prints a rule or a table's roll as one plain function, and the class of a record."""

from collections.abc import Iterator, Mapping

from ...ir import nodes as ir
from ...ir.metering import does_work, metered, roller_function
from ...language import types
from ..printer import is_logic, is_needed
from . import inputs
from .expressions import METHODS, Namespace, PythonPrinter
from .layout import bracketed, docstring, indented, quoted
from .names import python_name


def print_class(maker: ir.Function, namespace: Namespace) -> list[str]:
    """Return the class of the record or the result that the function makes, if it makes one."""
    if not maker.fields:
        return []
    type = maker.type
    assert isinstance(type, types.RecordType)
    printer = PythonPrinter(namespace, [*maker.fields, *maker.former_fields])
    names = bracketed("__record__ = (", list(map(quoted, [maker.id, *maker.fields])), ")", 1)
    fields = (f"{python_name(name)}: {printer.annotation(t)}" for name, t in maker.fields.items())
    return [
        f"@{printer.imported('dataclass')}(frozen=True, eq=False)",
        f"class {printer.annotation(type)}(rt.{'Result' if type.is_result else 'Record'}):",
        *indented([*names, "", *fields]),
        *indented(former_attributes(maker.former_fields, maker.fields, printer)),
    ]


def print_package_class(maker: ir.Function, namespace: Namespace) -> list[str]:
    """Return the class as programs get it, in which an outcome equals its earlier names too."""
    lines = print_class(maker, namespace)
    if maker.former_outcomes:
        names = [f"{quoted(old)}: {quoted(new)}" for old, new in maker.former_outcomes.items()]
        body = [*bracketed("former = {", names, "}", 2), "rt.former_outcomes(self, former)"]
        lines += ["", *indented(["def __post_init__(self) -> None:", *indented(body)])]
    return lines


def former_attributes(
    names: Mapping[str, str], fields: Mapping[str, types.Type], printer: PythonPrinter
) -> Iterator[str]:
    """Yield a property for each earlier name of a column or a field."""
    for old, new in names.items():
        yield from ("", f"@{printer.builtin('property')}")
        yield f"def {python_name(old)}(self) -> {printer.annotation(fields[new])}:"
        yield from indented([*docstring(f"Now `{new}`."), f"return self.{python_name(new)}"])


def print_function(function: ir.Function, namespace: Namespace, explain: bool = False) -> list[str]:
    """Return its lines. With `explain`, it also tells its roller the value of each step."""
    body, outside = metered(function.body), PythonPrinter(namespace)
    printer = PythonPrinter(namespace, inputs.hidden_by(function.parameters) | ir.bound_names(body))
    lines = _Statements(printer, explain).returning(body)
    if function.max_depth:
        lines = [f"with rng.inside({quoted(function.id)}, {function.max_depth}):", *indented(lines)]
    if explain or function.max_depth or ir.may_roll(body) or does_work(body):
        lines.insert(0, f"rng = rt.{roller_function(body)}(rng)")
    is_method = function.role in METHODS
    former = [
        f"{quoted(python_name(old))}: {quoted(python_name(new))}"
        for old, new in function.former_inputs.items()
    ]
    return [
        *(bracketed("@rt.former_inputs({", former, "})", depth=is_method) if former else []),
        *bracketed(
            f"def {METHODS.get(function.role) or python_name(function.id)}(",
            ["self"] * is_method + inputs.parameters(function.parameters, outside),
            f") -> {outside.annotation(function.type)}:",
            depth=is_method,
        ),
        *indented([*docstring(function.doc), *inputs.checks(function.parameters, printer), *lines]),
    ]


class _Statements:
    """Prints the names and branches at the top of a function as statements."""

    def __init__(self, printer: PythonPrinter, explain: bool) -> None:
        self._printer = printer
        self._explain = explain
        self._annotated: set[str] = set()

    def returning(self, expr: ir.Expr) -> list[str]:
        code = self._printer.code
        match expr:
            case ir.Let():
                return [*self._assignment(expr), *self.returning(expr.body)]
            case ir.If(_, condition, then, otherwise) if not is_logic(expr):
                taken = [f"if {code(condition)}:", *indented(self.returning(then))]
                return [*taken, *self.returning(otherwise)]
            case ir.Switch(_, subject, keys, branches, otherwise):
                cases = (
                    line
                    for key, branch in zip(keys, branches, strict=True)
                    for line in (f"case {quoted(key)}:", *indented(self.returning(branch)))
                )
                return [f"match {code(subject)}:", *indented(cases), *self.returning(otherwise)]
            case ir.Record():
                function, arguments = self._printer.record_call(expr)
                return bracketed(f"return {function}(", arguments, ")", depth=2)
        return [f"return {code(expr)}"]

    def _assignment(self, let: ir.Let) -> list[str]:
        name, value = python_name(let.name), self._printer.code(let.value)
        if self._explain and let.origin:
            return [f"{name} = {value}", f"rng.note({quoted(let.name)}, {name})"]
        if let.name not in let.body.free_locals:
            return [f"_ = {value}" if is_needed(let) else f"# `{name}` is never used."]
        type = let.value.type
        if name in self._annotated or not isinstance(type, types.ListType | types.OptionalType):
            return [f"{name} = {value}"]
        self._annotated.add(name)
        return [f"{name}: {self._printer.annotation(type)} = {value}"]
