"""The formula that a tap rolls: a column's `roll`, a field's or a pattern's."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ...diagnostics import Code, Kind, Span
from ...evaluate import from_runtime
from ...language import tree, types
from ...language.builtins import throws_dice
from ...language.scope import Scope
from ...language.types import Type
from ...model import CellRef, Column, Record, RowRef, Table, Value
from ...model.taps import is_plain_dice
from ...util.memo import once, recorded
from ..source.nodes import Node, Scalar
from ..source.shapes import ColumnShape
from .context import FAULTY, Context
from .registry import Registry


def read_roll(context: Context, node: Node | None, scope: Scope) -> tree.Expr | None:
    """Return a tap's formula, which has the type `dice` if it only says which dice to throw."""
    if node is None:
        return None
    roll = context.formula(node, scope, keep_dice=True)
    if roll is not FAULTY and not _only_names_dice(roll):
        roll = context.formula(node, scope)
    if roll is FAULTY or _warns_of_secret(context, node, next(_hidden_parts(context, roll), None)):
        return None
    return roll


def with_rolls(
    context: Context,
    owner: str,
    columns: Sequence[Column],
    shapes: Mapping[Scalar, ColumnShape],
) -> tuple[Column, ...]:
    """Return a table's columns or a record's fields, each with its `roll`."""
    written = {str(name): shape.roll for name, shape in shapes.items()}
    hidden = {column.name for column in columns if column.hidden and column.name in written}
    typed = {column.name: column.type for column in columns}
    cells = context.scope(allows_odds=False).declaring(Kind.COLUMN, owner, typed)

    def with_roll(column: Column) -> Column:
        if (node := written.get(column.name)) is None:
            return column
        # An empty cell cannot be tapped, so its own roll need not allow for that.
        own = frozenset([tree.Local(column.type, column.name)])
        roll = read_roll(context, node, replace(cells, row_is_implied=True, not_none=own))
        read = sorted(tree.free_locals(roll) & hidden) if roll else []
        is_secret = _warns_of_secret(context, node, next(iter(read), None))
        return column if is_secret else replace(column, roll=roll)

    return tuple(map(with_roll, columns))


def read_each_column(context: Context, table: Table, node: Node | None) -> bool:
    """Return whether the page's button rolls the table once for each column."""
    if node is None or not context.flag(node):
        return False
    if not table.roll:
        message = f"`{table.id}` has `each_column`, which only goes with `roll` or `weights`"
        context.report.error(Code.MISSING_KEY, node.span, message, "add `roll: d20`, say")
    return True


def rolled_cell(
    context: Context, expr: tree.Expr, values: Mapping[str, Value], span: Span, row: RowRef | None
) -> CellRef | None:
    """Return the cell or field that the formula is, if that has a `roll`.

    With a `row`, the local names are its cells.
    """

    def has_roll(owner: Type, name: str) -> bool:
        return name in _names_with_roll(context.registry, owner)

    match expr:
        case tree.Convert(_, inner):
            return rolled_cell(context, inner, values, span, row)
        case tree.Field(_, owner, name) if has_roll(owner.type, name):
            return CellRef(from_runtime(context.evaluate(owner, values, span)), name)
        case tree.Local(_, name) if row and has_roll(types.RowType(row.table), name):
            return CellRef(row, name)
    return None


@recorded
@once
def _names_with_roll(registry: Registry, owner: Type) -> list[str]:
    """Return the names of the columns or fields that have a `roll`."""
    return [str(name) for name, each in _columns(registry, owner).items() if each.roll is not None]


def _columns(registry: Registry, owner: Type) -> Mapping[Any, ColumnShape | Column]:
    """Return a row's columns or a record's fields: as written, since they may be in progress."""
    match owner:
        case types.RowType(id) | types.RecordType(id):
            match registry.used_books.definition(id):
                case Table(columns=borrowed) | Record(fields=borrowed):
                    return {each.name: each for each in borrowed}
            return registry.field_shapes(id)
    return {}


def _only_names_dice(roll: tree.Expr) -> bool:
    calls = any(isinstance(node, tree.Call) for node in tree.walk(roll))
    return is_plain_dice(roll) and not calls and not throws_dice(roll)


def _hidden_parts(context: Context, roll: tree.Expr) -> Iterator[str]:
    """Yield each hidden column or field that is read with a dot, or that the page would need."""
    for node in tree.walk(roll):
        if isinstance(node, tree.Field):
            hidden = _hidden_in(context, types.innermost(node.owner.type))
            yield from (name for name in hidden if name == node.name)
        elif isinstance(node, tree.Local) and not is_plain_dice(roll):
            yield from _hidden_fields(context, node.type)  # the page hands over whole records


def _hidden_fields(context: Context, type: Type) -> Iterator[str]:
    held = types.record_in(type)
    record = context.registry.resolve(held.id).definition if held else None
    if isinstance(record, Record):
        yield from _hidden_in(context, record.type)
        for field in record.fields:
            yield from _hidden_fields(context, field.type)


def _hidden_in(context: Context, owner: Type) -> list[str]:
    return [
        name
        for name, each in _columns(context.registry, owner).items()
        if (each.hidden if isinstance(each, Column) else context.flag(each.hidden))
    ]


def _warns_of_secret(context: Context, node: Node, hidden: str | None) -> bool:
    """Warn if the roll reads something hidden, and return whether it does."""
    if hidden is not None:
        message = f"this roll would show readers the hidden `{hidden}`, so it cannot be tapped"
        hint = f"leave `{hidden}` out of the roll, or stop hiding it"
        context.report.warning(Code.HIDDEN_IN_ROLL, node.span, message, hint)
    return hidden is not None
