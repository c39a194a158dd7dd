"""Prints constants, tables and rules as a module's exports."""

from collections.abc import Iterator, Mapping
from typing import assert_never

from ...ir import nodes as ir
from ...ir.metering import metered, roller_function
from ...language import types
from ...language.types import Type
from ...runtime.ranges import Range, band_word, read_key
from ..printer import is_logic, is_needed
from .expressions import JavaScriptPrinter, number
from .layout import braced, braces, comment, entry, indented
from .names import javascript_name, property_name, quoted


def print_constant(constant: ir.Constant, printer: JavaScriptPrinter) -> str:
    return f"export const {javascript_name(constant.id)} = {printer.code(constant.value)};"


def print_table(table: ir.Table, printer: JavaScriptPrinter) -> list[str]:
    body = [f"name: {quoted(table.id)},", f"firstColumn: {quoted(next(iter(table.columns)))},"]
    if table.joined_columns:
        body.append(f"joinedColumns: [{', '.join(map(quoted, table.joined_columns))}],")
    if table.copies is not None:
        body.append(f"copies: [{', '.join(map(str, table.copies))}],")
    if fill := table.functions.get("fill"):
        body.append(f"rowInput: {quoted(fill.parameters[0].name)},")
    if table.former_columns:
        body.append(f"formerColumns: {_names(table.former_columns)},")
    body += ["rows: [", *indented(f"{_row(table, row, printer)}," for row in table.rows), "],"]
    for role, function in table.functions.items():
        body += [f"{role}(given, rng) {{", *indented(_body(function, printer, False)), "},"]
    opening = f"export const {javascript_name(table.id)} = new rt.Table({{"
    return [*comment(table.doc), opening, *indented(body), "});"]


def print_function(rule: ir.Function, printer: JavaScriptPrinter, explain: bool) -> list[str]:
    """Return its lines. With `explain`, it also tells its roller the value of each `let`."""
    opening = f"export function {javascript_name(rule.id)}(given, rng) {{"
    lines = [*comment(rule.doc), opening, *indented(_body(rule, printer, explain)), "}"]
    if rule.former_fields:
        lines.append(f"{javascript_name(rule.id)}.formerFields = {_names(rule.former_fields)};")
    return lines


def _names(former: Mapping[str, str]) -> str:
    return braces(f"{property_name(old)}: {quoted(new)}" for old, new in former.items())


def _body(function: ir.Function, printer: JavaScriptPrinter, explain: bool) -> list[str]:
    def returning(expr: ir.Expr) -> list[str]:
        match expr:
            case ir.Let() if not explain and not is_needed(expr):
                return returning(expr.body)
            case ir.Let(_, name, value, body, origin):
                lines = [f"const {printer.local(name)} = {printer.code(value)};"]
                if explain and origin == "let":
                    subject = f"[{quoted(function.id)}, {quoted(name)}]"
                    lines.append(f"rng.note({subject}, {printer.local(name)});")
                return [*lines, *returning(body)]
            case ir.If(_, condition, then, otherwise) if not is_logic(expr):
                taken = [f"if ({printer.code(condition)}) {{", *indented(returning(then)), "}"]
                return [*taken, *returning(otherwise)]
            case ir.Switch(_, subject, keys, branches, otherwise):
                lines = [f"switch ({printer.code(subject)}) {{"]
                for key, branch in zip(keys, branches, strict=True):
                    case = [f"case {quoted(key)}: {{", *indented(returning(branch)), "}"]
                    lines += indented(case)
                return [*lines, "}", *returning(otherwise)]
            case ir.Record(types.RecordType(is_result=True)):
                return braced("return ", printer.record_entries(expr), ";")
            case ir.Record(types.RecordType()):
                opening = f"return {printer.record_opening(expr)}"
                return braced(opening, printer.record_entries(expr), ");")
        return [f"return {printer.code(expr)};"]

    inputs, lines = function.parameters, returning(metered(function.body))
    if function.max_depth:
        opening = f"return rng.inside({quoted(function.id)}, {function.max_depth:d}, () => {{"
        lines = [opening, *indented(lines), "});"]
    names = braces(entry(each.name, printer.local(each.name)) for each in inputs)
    checks = [entry(each.name, _input_check(each, printer)) for each in inputs]
    closing = f", {_names(function.former_inputs)});" if function.former_inputs else ");"
    checking = braced(f"const {names} = " * bool(inputs) + "rt.inputs(given, ", checks, closing)
    return [*checking, f"rng = rt.{roller_function(function.body)}(rng);", *lines]


def _input_check(input: ir.Parameter, printer: JavaScriptPrinter) -> str:
    check = _check(input.type, printer)
    return f"rt.withDefault({check}, {printer.code(input.default)})" if input.default else check


def _check(type: Type, printer: JavaScriptPrinter, within: tuple[str, ...] = ()) -> str:
    """Return the check of an input, or of a field `within` some results."""
    match type:
        case types.OptionalType(item):
            return f"rt.optional({_check(item, printer, within)})"
        case types.ListType(item):
            return f"rt.aListOf({_check(item, printer, within)})"
        case types.RowType(table):
            return f"rt.aRowOf({javascript_name(table)})"
        case types.TextType(choices):
            return f"rt.aText({', '.join(map(quoted, choices))})"
        case types.IntType(low, high):
            ends = {"low": low, "high": high}
            bounds = [f"{end}: {number(at)}" for end, at in ends.items() if at is not None]
            return f"rt.anInt({braces(bounds) if bounds else ''})"
        case types.NumberType():
            return "rt.aNumber()"
        case types.DiceType():
            return "rt.someDice()"
        case types.BoolType():
            return "rt.aBool()"
        case types.RecordType(id) if id not in within:
            return _record_check(type, printer, within)
        case types.RecordType() | types.UnknownType():
            return "rt.anything()"
    assert_never(type)


def _record_check(
    type: types.RecordType, printer: JavaScriptPrinter, within: tuple[str, ...]
) -> str:
    maker = printer.makers[type.id]
    if type.is_result:
        inside = (*within, type.id)
        checks = (entry(name, _check(each, printer, inside)) for name, each in maker.fields.items())
        return f"rt.aResult({braces(checks)})"
    given = {each.name for each in maker.parameters}
    computed = (quoted(name) for name in maker.fields if name not in given)
    return f"rt.aRecord({', '.join([javascript_name(type.id), *computed])})"


def _row(table: ir.Table, row: ir.Row, printer: JavaScriptPrinter) -> str:
    entries = [f"key: {quoted(row.key)}"]
    if table.by_range:
        entries.append(f"covers: [{', '.join(_covered(*each) for each in read_key(row.key))}]")
    if table.by_range and (word := band_word(row.key)):
        entries.append(f"word: {quoted(word)}")
    if row.formerly:
        entries.append(f"formerly: [{', '.join(map(quoted, row.formerly))}]")
    return braces([*entries, f"cells: {braces(_cells(table, row, printer))}"])


def _covered(rolls: Range, band: Range) -> str:
    ends = (
        open_end if at is None else number(at)
        for each in ([rolls] if band == Range(None, None) else [rolls, band])
        for at, open_end in ((each.low, "-Infinity"), (each.high, "Infinity"))
    )
    return f"[{', '.join(ends)}]"


def _cells(table: ir.Table, row: ir.Row, printer: JavaScriptPrinter) -> Iterator[str]:
    """Yield each cell. One that names a row is looked up late."""
    for (name, type), cell in zip(table.columns.items(), row.cells, strict=True):
        if isinstance(types.innermost(type), types.RowType) and cell.children:
            yield printer.getter(name, cell)
        else:
            yield f"{property_name(name)}: {printer.code(cell)}"
