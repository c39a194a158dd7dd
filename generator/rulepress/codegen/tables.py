"""Prints a table: a class for its rows, a way to roll it, and the rows."""

from ..book import Column, Row, RowRef, Table, Value, as_formula
from ..display import plain, unclaimed
from ..formula import types
from ..formula.types import Type
from . import inputs
from .expressions import Module, PythonPrinter, loop_names, quoted
from .layout import bracketed, docstring, indented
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
    assert table.roll
    local = inputs.hidden_by(table.inputs) | loop_names(table.formulas())
    drawn = python_name(unclaimed("row", local))
    printer, outside = PythonPrinter(module, {*local, drawn}), PythonPrinter(module)
    body = [
        *docstring(plain(table.text) or f"Rolls {table.title}."),
        *inputs.checks(table.inputs, printer),
    ]
    body += ["rng = rt.roller(rng)", f"{drawn} = self[{printer.code(table.roll)}]"]
    for row in table.rows:
        if row.rolled:
            body.append(f"if rt.key({drawn}) == {quoted(row.key)}:")
            cells = [drawn, *printer.keywords(row.rolled)]
            body += indented(bracketed("return rt.replace(", cells, ")", 3))
    parameters = ["self", *inputs.parameters(table.inputs, outside)]
    returns = f") -> {module.names.of(table.id, 'Row')}:"
    return [
        *bracketed("def __call__(", parameters, returns, 1),
        *indented([*body, f"return {drawn}"]),
    ]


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
