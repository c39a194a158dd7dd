"""Reads a table's `layout` and `card`, and gives each row the card that it is shown as."""

import re
from dataclasses import replace
from functools import partial
from typing import Literal

from ....diagnostics import Code, Kind, Symbol, Text
from ....diagnostics.places import Edit
from ....language import tree, types
from ....model import Row, RowRef, Slot, Table
from ...source import nodes
from ...source.shapes import TableShape
from ..cards import CardPiece, CardTemplate
from ..context import Context
from ..locals import Locals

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
    name, locals = written.shape.card, row_locals(table.id, "")

    def checked() -> tuple[Text, list[CardPiece]]:
        path = context.file(nodes.words(name), written.page.folder)
        text, _ = context.markdown(path, table.id)
        card = CardTemplate.of(context, _without_name(context, text, table), locals)
        return card.text, card.pieces

    with context.report.catching():
        inputs = written, table.columns[0].name
        text, pieces = context.recall(("card", table.id), inputs, checked)
        # It is checked again whenever a row changes, but then comes out the same for the others.
        text, pieces = context.stable(("checked card", table.id), (text, pieces))
        return CardTemplate(context, text, locals, pieces)
    return None


def with_cards(context: Context, table: Table, card: CardTemplate) -> Table:
    """Return the table with the card drafted for each of its rows."""
    template = card.text, card.pieces

    def with_card(row: Row) -> Row:
        draft = partial(card.draft, RowRef(table.id, row.key))
        with context.report.catching():
            drafted = context.recall(("card of", table.id, row.key), template, draft)
            return replace(row, card=drafted)
        return row

    def with_all() -> Table:
        return replace(table, rows=tuple(map(with_card, table.rows)))

    return context.recall(("cards", table.id), (table, template), with_all)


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
