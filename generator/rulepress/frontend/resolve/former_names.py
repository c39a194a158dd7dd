"""Reads `formerly`, which keeps an old name working."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from ...backends.python.names import python_name
from ...diagnostics import Code
from ...model import Table
from ..source import nodes
from ..source.nodes import Node, Scalar
from ..source.shapes import ColumnShape, InputShape, OutcomeShape
from .context import Context
from .names import check_name
from .values import items_of

FORMERLY = "formerly"


def former_names(context: Context, node: Node | None) -> list[Scalar]:
    """Return the names under `formerly`, which holds one or a list."""
    return context.map(nodes.words, (item for item in items_of(node) if not nodes.is_blank(item)))


def check_former_ids(context: Context) -> None:
    ids = context.registry.written
    shapes = (each.shape for each in ids.values() if each.shape)
    former = [name for shape in shapes for name in former_names(context, shape.formerly)]
    for name in former:
        check_name(name, context.report)
    refuse_taken(context, ((python_name(name), name) for name in former), map(python_name, ids))


def former_part_names(
    context: Context,
    shapes: Mapping[Scalar, ColumnShape | InputShape | OutcomeShape],
    also_taken: Iterable[str] = (),
) -> dict[str, tuple[str, ...]]:
    """Return the former names of a definition's columns, inputs or outcomes, by their own."""
    former = {str(name): former_names(context, shape.formerly) for name, shape in shapes.items()}
    if names := [name for own in former.values() for name in own]:
        are_words = any(isinstance(shape, OutcomeShape) for shape in shapes.values())
        spelt = str if are_words else python_name
        for name in () if are_words else names:
            check_name(name, context.report)
        in_use = map(spelt, (*shapes, *also_taken))
        refuse_taken(context, ((spelt(name), name) for name in names), in_use)
    return {name: tuple(map(str, own)) for name, own in former.items()}


def refuse_taken(
    context: Context, former: Iterable[tuple[str, Scalar]], in_use: Iterable[str]
) -> None:
    """Report each former name that is in use. `former` has each as compared and as written."""
    taken = set(in_use)
    for name, written in former:
        if name in taken:
            message = f"`{written}` cannot be a former name, since it is still in use"
            hint = f"remove it from `{FORMERLY}`, or rename what has that name now"
            context.report.error(Code.REPEATED_ID, written.span, message, hint)
        taken.add(name)


def with_inherited_names(context: Context, table: Table) -> Table:
    """Return a derived table whose rows keep the former names of the rows they are named after."""
    taken = {name for row in table.rows for name in (row.key, *row.formerly)}
    rows = []
    for row in table.rows:
        names = [row.key]
        for source in table.sources_of(row):
            now = context.table(source.table).by_key.get(source.key)
            if now and row.key.count(now.key) == 1:
                names += [name.replace(now.key, old) for name in names for old in now.formerly]
        free = [name for name in dict.fromkeys(names) if name not in taken]
        taken.update(free)
        rows.append(replace(row, formerly=(*row.formerly, *free)) if free else row)
    return replace(table, rows=tuple(rows))
