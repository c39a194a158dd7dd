"""How a table is rolled: one roll or several, a second axis, weights, and "roll twice"."""

from dataclasses import replace

from ....diagnostics import Code, Kind, Refusal, Symbol, did_you_mean
from ....language import tree, types
from ....model import DRAWN, WHICH_DICE, Again, Column, Input, RowRef, Table, by_dice
from ....model.display import NONE_SIGN, title_of
from ....runtime import term
from ....runtime.errors import MAX_SIDES
from ....runtime.ranges import Range, read_key
from ...source import nodes
from ...source.nodes import Scalar
from ...source.shapes import TableShape
from ...source.spellings import usual_ranges
from ..context import Context
from ..names import check_name
from ..slots import read_inputs
from ..values import read_int
from .axes import read_across
from .row_keys import standard_ranges, weight_in
from .rows import PlacedRow

_REPEATS = types.TextType(("reroll", "keep", "ignore"))
_TIMES = types.IntType(1, 10)


def with_dice(context: Context, table: Table, shape: TableShape) -> Table:
    """Return the table with its inputs, its roll or rolls, and any second axis."""
    if shape.roll is None:
        return table
    built_in = [WHICH_DICE] if isinstance(shape.roll, nodes.Mapping) else []
    table = replace(table, inputs=read_inputs(context, shape.inputs, *built_in))
    inputs = {each.name: each.type for each in table.inputs}
    scope = context.scope(allows_odds=False).declaring(Kind.INPUT, table.id, inputs)

    def number(node: nodes.Node) -> tree.Expr:
        return context.formula(node, scope, types.INT, "the number that picks a row")

    if shape.across:
        table = replace(table, across=read_across(context, table, shape.across, scope))
    if not (isinstance(shape.roll, nodes.Mapping) and shape.roll):
        return replace(table, roll=number(shape.roll))
    for name in shape.inputs:
        check_name(name, context.report, taken=[WHICH_DICE])
    rolls = {str(name): number(node) for name, node in shape.roll.items()}
    names = tuple(rolls)
    which = Input(WHICH_DICE, "Roll", types.TextType(names), required=False, default=names[0])
    return replace(table, inputs=(*table.inputs, which), rolls=rolls, roll=by_dice(rolls))


def with_weights(
    context: Context, table: Table, shape: TableShape, rows: list[PlacedRow]
) -> tuple[Table, list[PlacedRow]]:
    """Return the table with a die for its weights, and each row with its share of the sides."""
    placed_rows, total = [], 0
    for placed, weight in zip(rows, _weights(table, shape, rows), strict=True):
        label = str(Range(total + 1, total + weight)) if weight else NONE_SIGN
        own = placed.row.key  # which must not be taken for a range, as that of a card "7" would
        key = label if weight else f"never {own}" if read_key(own) else own
        row = replace(placed.row, key=key, label=label)
        placed_rows.append(replace(placed, row=row))
        total += weight
    if not 0 < total <= MAX_SIDES:
        message = f"the weights add up to {total:,}, and a die has from 1 to {MAX_SIDES:,} sides"
        raise Refusal.of(Code.BAD_VALUE, rows[0].span, message, "change the weights")
    die = tree.Roll(types.INT, tree.Throw(types.DICE, term(f"d({total})")))
    return replace(table, roll=table.roll or die, by_range=True), placed_rows


def _weights(table: Table, shape: TableShape, rows: list[PlacedRow]) -> list[int]:
    if shape.weights is None:
        for placed in rows:
            if read_key(placed.row.key):
                message = "this row has a range, but others have weights"
                raise Refusal.of(Code.BAD_RANGE, placed.span, message, "weigh it, as in `2x`")
        return [weight_in(placed.row.label) or 0 for placed in rows]
    name = nodes.words(shape.weights)
    whole = [c.name for c in table.columns if isinstance(types.required(c.type), types.IntType)]
    if name not in whole:
        message = f"`{name}` is not a column of whole numbers"
        raise Refusal.of(Code.WRONG_TYPE, name.span, message, did_you_mean(name, whole))
    cells = [table.cells(placed.row)[name] for placed in rows]
    weights = [cell if isinstance(cell, int) else 0 for cell in cells]
    if min(weights) < 0:
        place = rows[weights.index(min(weights))].span
        raise Refusal.of(Code.BAD_VALUE, place, "a weight cannot be negative", "make it 0 or more")
    return weights


def with_rolls_again(context: Context, table: Table, shape: TableShape) -> Table:
    """Return the table with the rows that roll again, and a hidden column for what they draw."""
    if table.roll is None or any(column.name == DRAWN for column in table.columns):
        message = f"`again` needs a table with a `roll`, and with no column called `{DRAWN}`"
        hint = "remove `again`" if table.roll is None else "rename the column"
        raise Refusal.of(Code.CONFLICTING_KEYS, next(iter(shape.again)).span, message, hint)
    policies: dict[str, Again] = {}
    for name, written in shape.again.items():
        with context.report.catching():
            times = 2 if written.times is None else read_int(written.times, _TIMES)
            again = Again(times, str(context.value(written.repeats, _REPEATS)))
            for key in _keys_named(table, name):
                policies[key] = again
                context.report.use(Symbol(Kind.ROW, key, table.id), name.span)
            others = sum(bool(read_key(row.key)) and row.key not in policies for row in table.rows)
            if others < (times if again.repeats == "reroll" else 1):
                message = f"there are too few other rows to roll {times} times"
                hint = "add rows, or let them repeat: `repeats: keep`"
                raise Refusal.of(Code.BAD_VALUE, name.span, message, hint)
    drawn = Column(DRAWN, title_of(DRAWN), types.ListType(types.RowType(table.id)), hidden=True)
    rows = (
        replace(row, cells=(*row.cells, (RowRef(table.id, row.key),)), again=policies.get(row.key))
        for row in table.rows
    )
    return replace(table, columns=(*table.columns, drawn), rows=tuple(rows))


def _keys_named(table: Table, name: Scalar) -> list[str]:
    """Return the keys of the rows that `again` names, by their range or their first cell."""
    keys = [row.key for row in table.rows if name in (row.label, row.key, row.cells[0])]
    if not keys and read_key(usual_ranges(name)):
        keys = [row.key for row in table.rows if row.key == standard_ranges(name)]
    if not keys:
        hint = did_you_mean(name, [row.label for row in table.rows], "its rows are {}")
        raise Refusal.of(Code.UNKNOWN_ROW, name.span, f"`{table.id}` has no row `{name}`", hint)
    return keys
