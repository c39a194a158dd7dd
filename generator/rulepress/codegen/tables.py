"""Prints a table: a class for its rows, a way to roll it, and the rows."""

from collections.abc import Iterator

from ..book import Column, Row, RowRef, Table, Value, as_formula
from ..display import plain, unclaimed
from ..formula import tree, types
from ..formula.types import Type
from . import inputs
from .expressions import Module, PythonPrinter, loop_names, quoted
from .layout import bracketed, docstring, indented
from .metering import roller_function
from .names import python_name


def print_table(table: Table, module: Module) -> list[str]:
    printer = PythonPrinter(module)
    row_class = module.names.of(table.id, "Row")
    kind = f"rt.{'RangeTable' if table.by_range else 'Table'}"
    lines = [*_row_class(table, module), "", ""]
    if table.roll:
        lines += [f"class {module.names.of(table.id, 'Table')}({kind}[{row_class}]):"]
        lines += [*indented(_roll_method(table, module)), "", ""]
    maker = module.names.of(table.id, "Table") if table.roll else f"{kind}[{row_class}]"
    rows = [
        line
        for row in table.rows
        for line in bracketed(f"{row_class}(", _cells(table, row, printer), "),", 2)
    ]
    arguments = [f"{quoted(table.id)},", "[", *indented(rows), "],"]
    if former := [f"{quoted(old)}: {quoted(r.key)}" for r in table.rows for old in r.formerly]:
        arguments += bracketed("formerly={", former, "},", 1)
    return [*lines, f"{python_name(table.id)} = {maker}(", *indented(arguments), ")"]


def _row_class(table: Table, module: Module) -> list[str]:
    printer = PythonPrinter(module, [column.name for column in table.columns])
    body = [
        *docstring(f"A row of {table.title}."),
        "",
        f"_table = {quoted(table.id)}",
        f"_first_column = {quoted(python_name(table.columns[0].name))}",
        "",
    ]
    for column in table.columns:
        name = python_name(column.name)
        if _holds_rows(column):
            body.append(f"_{name}_key: {printer.annotation(_as_keys(column.type))}")
        else:
            body.append(f"{name}: {printer.annotation(column.type)}")
    for column in filter(_holds_rows, table.columns):
        body += ["", *_row_property(column, printer, PythonPrinter(module, ["item"]))]
    return [
        f"@{printer.imported('dataclass')}(frozen=True, eq=False)",
        f"class {module.names.of(table.id, 'Row')}(rt.Row):",
        *indented(body),
    ]


def _row_property(column: Column, in_class: PythonPrinter, in_method: PythonPrinter) -> list[str]:
    """A cell that names a row is looked up when it is read, so rows may name each other."""
    name, row = python_name(column.name), types.innermost(column.type)
    assert isinstance(row, types.RowType)
    table = in_method.definition(row.table)
    found = in_method.each(f"self._{name}_key", column.type, lambda key: f"{table}[{key}]")
    return [
        f"@{in_class.builtin('property')}",
        f"def {name}(self) -> {in_class.annotation(column.type)}:",
        *indented([f"return {found.code}"]),
    ]


def _roll_method(table: Table, module: Module) -> list[str]:
    local = inputs.hidden_by(table.inputs) | loop_names(table.formulas())
    row, draw, fill = (python_name(unclaimed(name, local)) for name in ("row", "draw", "filled"))
    printer = PythonPrinter(module, {*local, row, draw, fill})
    row_class = module.names.of(table.id, "Row")
    lookup = table.draw()
    assert isinstance(lookup, tree.Lookup)
    drawing = f"self[{printer.code(lookup.key)}]"
    filling = [*_rolled_cells(table, row, printer), f"return {row}"]
    body = [
        *docstring(plain(table.text) or f"Rolls {table.title}."),
        *inputs.checks(table.inputs, printer),
        f"rng = rt.{roller_function(table.formulas())}(rng)",
    ]
    if any(each.again for each in table.rows):
        body += ["", f"def {draw}() -> {row_class}:", *indented([f"return {drawing}"])]
        body += ["", f"def {fill}({row}: {row_class}) -> {row_class}:", *indented(filling), ""]
        body += [
            f"{row} = {draw}()",
            *_rolls_again(table, row, draw, fill),
            f"return {fill}({row})",
        ]
    else:
        body += [f"{row} = {drawing}", *filling]
    parameters = ["self", *inputs.parameters(table.inputs, PythonPrinter(module))]
    return [*bracketed("def __call__(", parameters, f") -> {row_class}:", 1), *indented(body)]


def _rolled_cells(table: Table, name: str, printer: PythonPrinter) -> Iterator[str]:
    for row in table.rows:
        if row.rolled:
            yield f"if rt.key({name}) == {quoted(row.key)}:"
            cells = [name, *printer.keywords(row.rolled)]
            yield from indented(bracketed("return rt.replace(", cells, ")", 3))


def _rolls_again(table: Table, name: str, draw: str, fill: str) -> Iterator[str]:
    skipped = ", ".join(quoted(row.key) for row in table.rows if row.again)
    columns = ", ".join(quoted(python_name(column)) for column in table.joined_columns)
    for row in table.rows:
        if row.again:
            how = f"{row.again.times:d}, {quoted(row.again.repeats)}, [{skipped}]"
            arguments = [name, f"rt.draw_again({draw}, {fill}, {how})", f"[{columns}]"]
            yield f"if rt.key({name}) == {quoted(row.key)}:"
            yield from indented(bracketed("return rt.joined(", arguments, ")", 3))


def _cells(table: Table, row: Row, printer: PythonPrinter) -> list[str]:
    cells = zip(row.cells, table.columns, strict=True)
    formulas = (as_formula(_keys_in(cell), column.type) for cell, column in cells)
    return [quoted(row.key), *map(printer.code, formulas)]


def _holds_rows(column: Column) -> bool:
    return isinstance(types.innermost(column.type), types.RowType)


def _as_keys(type: Type) -> Type:
    return types.with_innermost(type, types.TEXT)


def _keys_in(cell: Value) -> Value:
    if isinstance(cell, tuple):
        return tuple(map(_keys_in, cell))
    return cell.key if isinstance(cell, RowRef) else cell
