"""Prints the inputs of a rule or a roll table: the signature, and the checks on entry."""

from collections.abc import Sequence
from fractions import Fraction
from typing import assert_never

from ...ir import nodes as ir
from ...language import types
from ...language.types import Type
from ...runtime import Dice
from .expressions import PythonPrinter
from .layout import quoted
from .names import python_name


def parameters(inputs: Sequence[ir.Parameter], printer: PythonPrinter) -> list[str]:
    printed: list[str] = []
    after_default = False
    for each in inputs:
        if not each.default and after_default and "*" not in printed:
            printed.append("*")  # Python has no other way to follow a default
        default = f" = {_default(each.default, printer)}" if each.default else ""
        printed.append(f"{python_name(each.name)}: {_accepted(each.type, printer)}{default}")
        after_default |= bool(each.default)
    return [*printed, *([] if "*" in printed else ["*"]), "rng: rt.Rng = None"]


def checks(inputs: Sequence[ir.Parameter], printer: PythonPrinter) -> list[str]:
    names = [python_name(each.name) for each in inputs]
    return [
        f"{name} = {_checked(name, each.type, quoted(each.name), printer)}"
        for name, each in zip(names, inputs, strict=True)
    ]


def hidden_by(inputs: Sequence[ir.Parameter]) -> set[str]:
    """Return the names that are local to a function because of its inputs."""
    has_list = any(isinstance(types.required(each.type), types.ListType) for each in inputs)
    return {each.name for each in inputs} | ({"item"} if has_list else set())


def with_keys(value: ir.Expr) -> ir.Expr:
    """Return a stored value with each row's key in place of that row's look-up."""
    if isinstance(value, ir.Record):
        return value
    return value.arguments[-1] if isinstance(value, ir.Apply) else value.with_children(with_keys)


def _accepted(type: Type, printer: PythonPrinter) -> str:
    """Return what a caller may pass, which is more than the function works with."""
    match type:
        case types.ListType(item):
            return f"{printer.imported('Sequence')}[{_accepted(item, printer)}]"
        case types.OptionalType(item):
            return f"{_accepted(item, printer)} | None"
        case types.RowType() | types.DiceType():
            also = ["str", "int"]
        case types.RecordType(is_result=False):
            return f"{printer.annotation(type)} | rt.Fields"
        case types.NumberType():
            also = ["float", "str"]
        case _:
            also = []
    return " | ".join([printer.annotation(type), *map(printer.builtin, also)])


def _checked(value: str, type: Type, name: str, printer: PythonPrinter) -> str:
    match type:
        case types.OptionalType(item):
            return f"None if {value} is None else {_checked(value, item, name, printer)}"
        case types.ListType(item):
            each = _checked("item", item, name, printer)
            return f"[{each} for item in rt.check_list({value}, {name})]"
        case types.RowType(table):
            return f"{printer.definition(table)}[{value}]"
        case types.IntType(low, high):
            bounds = {"low": low, "high": high}
            given = "".join(f", {end}={at}" for end, at in bounds.items() if at is not None)
            return f"rt.check_int({value}, {name}{given})"
        case types.TextType(choices):
            among = f", [{', '.join(map(quoted, choices))}]" if choices else ""
            return f"rt.check_text({value}, {name}{among})"
        case types.NumberType():
            return f"rt.check_number({value}, {name})"
        case types.DiceType():
            return f"rt.check_dice({value}, {name})"
        case types.BoolType():
            return f"rt.check_bool({value}, {name})"
        case types.RecordType(id, is_result):
            make = "" if is_result else f", {printer.definition(id)}"
            return f"rt.check_record({value}, {name}, {printer.annotation(type)}{make})"
        case types.UnknownType():
            raise ValueError(f"an input cannot be {types.describe(type)}")
    assert_never(type)


def _default(default: ir.Expr, printer: PythonPrinter) -> str:
    """Return a default as a plain literal, which the input's check turns into its type."""
    match with_keys(default):
        case ir.Literal(_, value):
            return quoted(str(value)) if isinstance(value, str | Fraction | Dice) else repr(value)
        case ir.Record():
            return printer.code(default)
    items = [_default(item, printer) for item in default.children]
    return f"({', '.join(items)}{',' * (len(items) == 1)})"
