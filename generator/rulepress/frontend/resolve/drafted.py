"""Texts as they were drafted, which are kept so that the book's patterns can proofread them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ...diagnostics import Span, Text
from ...model import Mark, RowRef
from ...model.patterns import BLANK
from ..source.nodes import Node, Scalar
from .typed_values import Printed


class Piece(NamedTuple):
    """A stretch of a text. Unless it is shown as typed, `filling` stands in its place."""

    text: Text
    start: int
    end: int
    filling: Sequence[str | Mark] | None = None
    printed: Printed | None = None  # what a card prints here

    @classmethod
    def computed(cls, span: Span, filling: Sequence[str | Mark]) -> "Piece":
        """Return the piece for what the formula at `span` gives."""
        return cls(Text(span.text, span), 0, len(span.text), filling)

    @property
    def parts(self) -> Sequence[str | Mark]:
        return (self.text[self.start : self.end],) if self.filling is None else self.filling


class DraftedText(NamedTuple):
    pieces: Sequence[Piece]
    row: str = ""  # for which its values were filled in
    card_of: RowRef | None = None  # that row, if this text is its card

    @classmethod
    def of(cls, text: Text, filled: Iterable[Piece] = (), row: str = "") -> "DraftedText":
        """Return a text that is shown as typed, but for these pieces of it."""
        pieces, at = [], 0
        for piece in (each for each in filled if each.start < each.end):
            pieces += [Piece(text, at, max(at, piece.start)), piece]
            at = max(at, piece.end)
        return cls([*pieces, Piece(text, at, len(text))], row)


def sign_of(wording: Node) -> str:
    """Return the longest word or sign of a pattern's wording that is spelt in only one way."""
    text = BLANK.sub(" ", wording) if isinstance(wording, str) else ""
    return max(re.findall(r"[^\W_]+|[(),.:;+%]", text), key=len, default="")


def texts_in(node: Node) -> Iterator[DraftedText]:
    """Yield the text, or each text in a list."""
    if isinstance(node, Scalar):
        yield DraftedText.of(node)
    elif isinstance(node, list):
        for item in node:
            yield from texts_in(item)
