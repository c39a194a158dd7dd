"""The columns by which a reader can narrow a table down."""

from ....diagnostics import Code, Kind, Refusal, Symbol, did_you_mean, suggesting
from ....language import types
from ....model import Column, Table
from ...source import nodes
from ...source.nodes import Node, Scalar
from ...source.shapes import TableShape
from ..context import Context
from ..values import items_of

_LONGEST_CHOICE = 80  # letters


def read_filters(context: Context, table: Table, shape: TableShape) -> tuple[str, ...]:
    """Return the names of the columns under `filters`, less those that have a fault."""
    items = items_of(shape.filters)
    if items and table.across:
        message = "a table with `across` has several rows on each line, so it cannot be filtered"
        context.report.error(Code.CONFLICTING_KEYS, items[0].span, message, "remove `filters`")
        return ()
    names: list[str] = []
    for name in context.map(lambda item: _column_name(table, shape, item), items):
        context.report.use(Symbol(Kind.COLUMN, str(name), table.id), name.span)
        if name in names:
            message = f"`filters` names `{name}` twice"
            context.report.warning(Code.REPEATED_KEY, name.span, message, "remove this one")
        else:
            names.append(str(name))
    return tuple(names)


def _column_name(table: Table, shape: TableShape, item: Node) -> Scalar:
    name = nodes.scalar(item, "a column's name")
    column = next((each for each in table.columns if each.name == name), None)
    if column is None and not shape.is_complete:
        raise Refusal
    if column is None:
        message = f"`{table.id}` has no column `{name}` to filter by"
        raise Refusal.of(Code.UNKNOWN_NAME, name.span, message, _hint_for(name, table))
    if column.hidden:
        message = f"`{name}` is a hidden column, and a filter would show its cells to readers"
        hint = "take it out of `filters`, or make it a column that is not `hidden`"
        raise Refusal.of(Code.CONFLICTING_KEYS, name.span, message, hint)
    if name == table.body or _holds_sentences(table, column):
        message = f"`{name}` holds whole sentences, which are too long to be a filter's choices"
        hint = "take it out of `filters`: the box for words looks in every column that is shown"
        raise Refusal.of(Code.WRONG_TYPE, name.span, message, hint)
    return name


def _hint_for(name: str, table: Table) -> str:
    if "," in name:
        return f"put a list in brackets: `filters: [{name}]`"
    shown = [column for column in table.columns if not column.hidden]
    if titled := [each.name for each in shown if each.title.casefold() == name.casefold()]:
        return suggesting(name, titled[0], is_certain=len(titled) == 1)
    return did_you_mean(name, [column.name for column in shown])


def _holds_sentences(table: Table, column: Column) -> bool:
    """Return whether most of the column's cells are too long to choose among."""
    if types.required(column.type) != types.TEXT:
        return False
    at = table.columns.index(column)
    lengths = [len(cell) for row in table.rows if isinstance(cell := row.cells[at], str) and cell]
    return 2 * sum(length > _LONGEST_CHOICE for length in lengths) > len(lengths)
