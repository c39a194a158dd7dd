"""Prints a table: a class for its rows, a class that rolls it, and the rows."""

from ...ir import nodes as ir
from ...language import types
from ...language.types import Type
from .expressions import Namespace, PythonPrinter
from .functions import former_attributes, print_function
from .inputs import with_keys
from .layout import bracketed, docstring, indented, quoted
from .names import python_name


def print_table(table: ir.Table, namespace: Namespace) -> list[str]:
    printer = PythonPrinter(namespace)
    row_class = namespace.names.of(table.id, "Row")
    maker = f"rt.{'RangeTable' if table.by_range else 'Table'}[{row_class}]"
    lines = [*_row_class(table, namespace), "", ""]
    if table.functions:
        base, maker = maker, namespace.names.of(table.id, "Table")
        lines.append(f"class {maker}({base}):")
        for function in table.functions.values():
            lines += [*indented(print_function(function, namespace)), ""]
        lines.append("")

    def made(row: ir.Row) -> list[str]:
        cells = (printer.code(with_keys(cell)) for cell in row.cells)
        return bracketed(f"{row_class}(", [quoted(row.key), *cells], "),", 2)

    rows = (line for row in table.rows for line in made(row))
    arguments = [f"{quoted(table.id)},", "[", *indented(rows), "],"]
    if former := [f"{quoted(old)}: {quoted(r.key)}" for r in table.rows for old in r.formerly]:
        arguments += bracketed("formerly={", former, "},", 1)
    if table.copies is not None:
        arguments += bracketed("copies=[", list(map(str, table.copies)), "],", 1)
    # A type checker cannot infer the type of a table whose records name its own rows.
    declared = f": {maker}" * any(map(types.record_in, table.columns.values()))
    return [*lines, f"{python_name(table.id)}{declared} = {maker}(", *indented(arguments), ")"]


def _row_class(table: ir.Table, namespace: Namespace) -> list[str]:
    """Return its lines. A cell that names a row is looked up late, so rows may name each other."""
    in_class = PythonPrinter(namespace, [*table.columns, *table.former_columns])
    in_method = PythonPrinter(namespace, ["item"])
    columns = {python_name(name): type for name, type in table.columns.items()}
    settings = [f"_table = {quoted(table.id)}", f"_first_column = {quoted(next(iter(columns)))}"]
    if joined := "".join(f"{quoted(python_name(name))}, " for name in table.joined_columns):
        settings.append(f"_joined_columns = ({joined.rstrip()})")
    fields, properties = [], []
    for name, type in columns.items():
        if not isinstance(row := types.innermost(type), types.RowType):
            fields.append(f"{name}: {in_class.annotation(type)}")
            continue
        fields.append(f"_{name}_key: {in_class.annotation(types.with_innermost(type, types.TEXT))}")
        found = _looked_up(f"self._{name}_key", type, in_method.definition(row.table))
        properties += [
            "",
            f"@{in_class.builtin('property')}",
            f"def {name}(self) -> {in_class.annotation(type)}:",
            *indented([f"return {found}"]),
        ]
    properties += former_attributes(table.former_columns, table.columns, in_class)
    return [
        f"@{in_class.imported('dataclass')}(frozen=True, eq=False)",
        f"class {namespace.names.of(table.id, 'Row')}(rt.Row):",
        *indented(docstring(f"A row of {table.title}.")),
        *indented(["", *settings, "", *fields, *properties]),
    ]


def _looked_up(keys: str, type: Type, table: str) -> str:
    if isinstance(type, types.ListType):
        return f"[{_looked_up('item', type.item, table)} for item in {keys}]"
    if isinstance(type, types.OptionalType):
        return f"None if {keys} is None else {_looked_up(keys, type.item, table)}"
    return f"{table}[{keys}]"
