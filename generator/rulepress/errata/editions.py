"""Pairs two editions of a book, through the releases between them."""

from collections.abc import Sequence

from ..releases import Edition
from ..releases.lineage import edition_before
from .pairing import Pairing


def pair_editions(old: Edition, new: Edition, editions: Sequence[Edition]) -> Pairing:
    """Return their pairing, with renames followed through the `editions` that `new` comes from."""
    between: list[Edition] = []
    step = edition_before(new, editions)
    while step and step.version and old.version and step.version > old.version:
        between.insert(0, step)
        step = edition_before(step, editions)
    return Pairing(old.book_with_line_ends_of(new), new.book, [each.book for each in between])
