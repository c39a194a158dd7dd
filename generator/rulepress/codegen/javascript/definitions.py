"""Prints constants, tables and rules as a module's exports."""

from collections.abc import Iterator

from ...book import Constant, Input, Outcome, Row, Rule, Step, Table
from ...display import plain
from ...formula import tree, types
from ...formula.types import Type
from ...runtime.ranges import Range, read_key
from ..metering import roller_function
from .expressions import JavaScriptPrinter, number
from .layout import braced, braces, comment, entry, indented
from .names import javascript_name, property_name, quoted

_CHECKS: dict[Type, str] = {types.NUMBER: "aNumber", types.DICE: "someDice", types.BOOL: "aBool"}


def print_constant(constant: Constant, printer: JavaScriptPrinter) -> list[str]:
    value = printer.value(constant.value, constant.type)
    return [f"export const {javascript_name(constant.id)} = {value};"]


def print_table(table: Table, printer: JavaScriptPrinter) -> list[str]:
    body = [f"name: {quoted(table.id)},", f"firstColumn: {quoted(table.columns[0].name)},"]
    if any(row.again for row in table.rows):
        body.append(f"textColumns: [{', '.join(map(quoted, table.joined_columns))}],")
    body += ["rows: [", *indented(f"{_row(table, row, printer)}," for row in table.rows), "],"]
    if table.roll:
        body += ["roll(given, rng) {", *indented(_roll(table, printer)), "},"]
    opening = f"export const {javascript_name(table.id)} = new rt.Table({{"
    return [*comment(plain(table.text) or table.title), opening, *indented(body), "});"]


def print_rule(rule: Rule, printer: JavaScriptPrinter, explain: bool) -> list[str]:
    """With `explain`, the function also tells its roller the value of each `let`."""
    body = []
    for step in rule.steps():
        name = printer.bind(step.name)
        body.append(f"const {name} = {printer.code(step.formula)};")
        if explain and step in rule.lets:
            body.append(f"rng.note([{quoted(rule.id)}, {quoted(step.name)}], {name});")
    body += [f"return {printer.code(rule.result)};"] if rule.result else _outcomes(rule, printer)
    if rule.max_depth:
        opening = f"return rng.inside({quoted(rule.id)}, {rule.max_depth:d}, () => {{"
        body = [opening, *indented(body), "});"]
    return [
        *comment(plain(rule.text) or rule.title),
        f"export function {javascript_name(rule.id)}(given, rng) {{",
        *indented([*_entrance(rule, printer), *body]),
        "}",
    ]


def _entrance(callee: Rule | Table, printer: JavaScriptPrinter) -> list[str]:
    inputs = callee.inputs
    names = braces(entry(each.name, printer.bind(each.name)) for each in inputs)
    checks = [entry(each.name, _input_check(each, printer)) for each in inputs]
    opening = f"const {names} = " * bool(inputs) + "rt.inputs(given, "
    return [*braced(opening, checks, ");"), f"rng = rt.{roller_function(callee.formulas())}(rng);"]


def _input_check(input: Input, printer: JavaScriptPrinter) -> str:
    check = _check(input.type)
    if input.required:
        return check
    return f"rt.withDefault({check}, {printer.value(input.default, input.type)})"


def _check(type: Type) -> str:
    match type:
        case types.OptionalType(item):
            return f"rt.optional({_check(item)})"
        case types.ListType(item):
            return f"rt.aListOf({_check(item)})"
        case types.RowType(table):
            return f"rt.aRowOf({javascript_name(table)})"
        case types.TextType(choices):
            return f"rt.aText({', '.join(map(quoted, choices))})"
        case types.IntType(low, high):
            ends = {"low": low, "high": high}
            bounds = [f"{end}: {number(at)}" for end, at in ends.items() if at is not None]
            return f"rt.anInt({braces(bounds) if bounds else ''})"
    return f"rt.{_CHECKS[type]}()"


def _outcomes(rule: Rule, printer: JavaScriptPrinter) -> list[str]:
    """A field that a later one uses is assigned in place, which keeps the dice in order."""
    used = {name for formula in rule.formulas() for name in tree.free_locals(formula)}
    own = {each.name for each in rule.inputs} | {step.name for step in rule.steps()}
    shared = [step.name for step in rule.gives if step.name in used - own]

    def field(step: Step) -> str:
        code = printer.code(step.formula)
        is_shared = step.name in shared
        return entry(step.name, f"({printer.bind(step.name)} = {code})" if is_shared else code)

    def record(outcome: Outcome | None) -> list[str]:
        named = [f"outcome: {quoted(outcome.name)}"] if outcome else []
        return braced("return ", [*named, *map(field, rule.fields(outcome))], ";")

    lines = [f"let {', '.join(map(printer.bind, shared))};"] * bool(shared)
    for outcome in rule.outcomes or [None]:
        if outcome and outcome.when:
            lines += [f"if ({printer.code(outcome.when)}) {{", *indented(record(outcome)), "}"]
        else:
            lines += record(outcome)
    return lines


def _row(table: Table, row: Row, printer: JavaScriptPrinter) -> str:
    entries = [f"key: {quoted(row.key)}"]
    if table.by_range:
        entries.append(f"covers: [{', '.join(_covered(*each) for each in read_key(row.key))}]")
    if row.formerly:
        entries.append(f"formerly: [{', '.join(map(quoted, row.formerly))}]")
    if row.again:
        how = [f"times: {row.again.times:d}", f"repeats: {quoted(row.again.repeats)}"]
        entries.append(f"again: {braces(how)}")
    return braces([*entries, f"cells: {braces(_cells(table, row, printer))}"])


def _covered(rolls: Range, band: Range) -> str:
    ends = (
        open_end if at is None else number(at)
        for each in ([rolls] if band == Range(None, None) else [rolls, band])
        for at, open_end in ((each.low, "-Infinity"), (each.high, "Infinity"))
    )
    return f"[{', '.join(ends)}]"


def _cells(table: Table, row: Row, printer: JavaScriptPrinter) -> Iterator[str]:
    """A cell that names a row is looked up when it is read, so rows may name each other."""
    for column, cell in zip(table.columns, row.cells, strict=True):
        code = printer.value(cell, column.type)
        if cell and isinstance(types.innermost(column.type), types.RowType):
            yield f"get {property_name(column.name)}() {{ return {code}; }}"
        else:
            yield f"{property_name(column.name)}: {code}"


def _roll(table: Table, printer: JavaScriptPrinter) -> list[str]:
    lookup = table.draw()
    assert isinstance(lookup, tree.Lookup)
    drawing = f"return {javascript_name(table.id)}.draw(rng, () => {printer.code(lookup.key)}"
    rolled = [
        entry(row.key, f"() => ({braces(_rolled_cells(row, printer))})")
        for row in table.rows
        if row.rolled
    ]
    ending = braced(f"{drawing}, ", rolled, ");") if rolled else [f"{drawing});"]
    return [*_entrance(table, printer), *ending]


def _rolled_cells(row: Row, printer: JavaScriptPrinter) -> Iterator[str]:
    return (entry(column, printer.code(cell)) for column, cell in row.rolled.items())
