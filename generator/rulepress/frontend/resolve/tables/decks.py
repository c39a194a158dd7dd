"""Checks that a table with `deck: true` can be dealt."""

from dataclasses import replace

from ....diagnostics import Code, Refusal
from ....model import Table
from ....model.tables import MAX_CARDS
from ...source.shapes import TableShape
from ..context import Context

_GIVE_COPIES = "for several copies of a card, name a column under `weights`, or key it as `4x`"


def is_deck(context: Context, shape: TableShape) -> bool:
    """Return whether the table is a deck, and refuse one that also has dice of its own."""
    if shape.deck is None or not context.flag(shape.deck):
        return False
    for key in ("roll", "again", "each_column"):
        if getattr(shape, key) and (key != "each_column" or context.flag(shape.each_column)):
            message = f"a deck is dealt and not rolled, so it cannot have `{key}`"
            hints = [f"remove `{key}`, or remove `deck`"]
            hints += [_GIVE_COPIES] if key == "roll" else []
            raise Refusal.of(Code.CONFLICTING_KEYS, shape.deck.span, message, *hints)
    return True


def as_deck(table: Table, shape: TableShape) -> Table:
    """Return the table as a deck, once it has its rows and any weights."""
    assert shape.deck is not None
    deck = replace(table, deck=True)
    for row, copies in zip(deck.rows, deck.copies, strict=True):
        if copies != 1 and not deck.roll:
            message = f"a card has no range, but this one has `{row.label}`"
            raise Refusal.of(Code.BAD_RANGE, row.span or shape.deck.span, message, _GIVE_COPIES)
    if (size := sum(deck.copies)) > MAX_CARDS:
        message = f"`{table.id}` has {size:,} cards, and the limit is {MAX_CARDS:,}"
        raise Refusal.of(Code.LIMIT, shape.deck.span, message, "give it fewer, or remove `deck`")
    return deck
