"""Reads a table's `layout` and `card`, and gives each row the card that it is shown as."""

import re
from dataclasses import replace
from typing import Literal

from ....diagnostics import Code, Kind, Symbol, Text
from ....diagnostics.places import Edit
from ....language import tree, types
from ....model import RowRef, Slot, Table
from ...source import nodes
from ...source.folder import read_markdown
from ...source.shapes import TableShape
from ..cards import CardTemplate
from ..context import Context
from ..prose import Locals

_LAYOUT = types.TextType(("grid", "cards"))


def row_locals(table: str, key: str) -> Locals:
    """Return the names of prose that is about one row."""
    return Locals((Slot("row", "Row", types.RowType(table)),), {"row": RowRef(table, key)})


def read_layout(context: Context, shape: TableShape) -> Literal["grid", "cards"]:
    node = shape.layout
    if node is None or context.attempt(lambda: str(context.value(node, _LAYOUT)), "") != "cards":
        return "grid"
    if shape.across:
        message = "a table with `across` has two axes, so it can only be shown as a grid"
        context.report.error(Code.CONFLICTING_KEYS, node.span, message, "remove `layout`")
    return "cards"


def read_card(context: Context, table: Table) -> CardTemplate | None:
    """Return the table's own card, or None if it has none that can be used."""
    written = context.registry.written[table.id]
    if not isinstance(written.shape, TableShape) or written.shape.card is None:
        return None
    with context.report.catching():
        path = context.file(nodes.words(written.shape.card), written.page.folder)
        text, _ = read_markdown(context.book.sources.read_text(path), context.report)
        text = _without_name(context, text, table)
        return CardTemplate.of(context, text, row_locals(table.id, ""))
    return None


def with_cards(context: Context, table: Table, card: CardTemplate) -> Table:
    """Return the table with the card drafted for each of its rows."""
    rows = list(table.rows)
    for at, row in enumerate(rows):
        with context.report.catching():
            rows[at] = replace(row, card=card.draft(RowRef(table.id, row.key), row.span))
    return replace(table, rows=tuple(rows))


def prints_body(card: CardTemplate, table: Table) -> bool:
    """Return whether the card prints the column that holds an entry's prose."""
    row = tree.Local(types.RowType(table.id), "row")
    cells = (each.value if isinstance(each, tree.Convert) else each for each in card.formulas())
    return any(isinstance(c, tree.Field) and (c.owner, c.name) == (row, table.body) for c in cells)


def _without_name(context: Context, text: Text, table: Table) -> Text:
    """Return a card without a first heading that is the row's name, since every card gets one."""
    name = rf"\{{\{{\s*row(?:\.({re.escape(table.columns[0].name)}))?\s*\}}\}}"
    heading = re.match(rf"\s*#{{1,6}} +{name}[ #]*(?:\n|\Z)", text)
    if heading and heading[1]:
        context.report.use(Symbol(Kind.COLUMN, heading[1], table.id), text.locate(*heading.span(1)))
    return text.edited([Edit(*heading.span(), "")] if heading else [])
