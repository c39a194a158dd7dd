"""Texts as they were drafted, which are kept so that the book's patterns can proofread them.

Each piece knows where it was typed, even a value that a card prints, so a warning can point there.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias, cast

from ...diagnostics import SourceFile, Span, Text
from ...language import tree
from ...model import Mark, RowRef
from ..source import nodes
from ..source.nodes import Node, Scalar

# What each local name stands for: a row's cells, or one item of a list.
_Typed: TypeAlias = Mapping[str, Mapping[str, Node] | Node]


class TypedRow(NamedTuple):
    """A note of a row's cells as they were typed."""

    row: RowRef
    cells: Mapping[str, Node]


class LoopTurn(NamedTuple):
    """One turn of a card's loop, in which `name` is the item `at` of the list."""

    name: str
    items: tree.Expr
    at: int


class CardValue(NamedTuple):
    """A formula that a card prints, with the turn of each loop around it."""

    formula: tree.Expr
    turns: tuple[LoopTurn, ...]

    def place_in(self, cells: Mapping[str, Node]) -> Span | None:
        """Return the place of the first typed value that it reads of a row, if it reads one."""
        typed: _Typed = {"row": cells}
        for turn in self.turns:
            typed = _with_item(typed, *turn)
        found = (_node_of(each, typed) for each in tree.walk(self.formula))
        return next((each.span for each in found if isinstance(each, Node)), None)


class TextPiece(NamedTuple):
    """A stretch of a text. Unless it is shown as typed, `filling` stands in its place."""

    text: Text
    start: int
    end: int
    filling: Sequence[str | Mark] | None = None
    card_value: CardValue | None = None  # that it prints

    @classmethod
    def computed(cls, span: Span, filling: Sequence[str | Mark]) -> "TextPiece":
        """Return the piece for what the formula at `span` gives."""
        return cls(Text(span.text, span), 0, len(span.text), filling)

    @property
    def parts(self) -> Sequence[str | Mark]:
        return (self.text[self.start : self.end],) if self.filling is None else self.filling


class DraftedText(NamedTuple):
    pieces: Sequence[TextPiece]
    row: str = ""  # for which its values were filled in
    card_of: RowRef | None = None  # that row, if this text is its card

    @property
    def file(self) -> SourceFile:
        return self.pieces[0].text.span.file

    @classmethod
    def of(cls, text: Text, filled: Iterable[TextPiece] = (), row: str = "") -> "DraftedText":
        """Return a text that is shown as typed, but for these pieces of it."""
        pieces, at = [], 0
        for piece in (each for each in filled if each.start < each.end):
            pieces += [TextPiece(text, at, max(at, piece.start)), piece]
            at = max(at, piece.end)
        return cls([*pieces, TextPiece(text, at, len(text))], row)


def texts_in(node: Node) -> Iterator[DraftedText]:
    """Yield the text, or each text in a list."""
    if isinstance(node, Scalar):
        yield DraftedText.of(node)
    elif isinstance(node, list):
        for item in node:
            yield from texts_in(item)


def _with_item(typed: _Typed, name: str, items: tree.Expr, at: int) -> _Typed:
    listed = _node_of(items, typed)
    if isinstance(listed, nodes.Sequence) and at < len(listed):
        return {**typed, name: listed[at]}
    return typed if listed is None else {**typed, name: listed}


def _node_of(formula: tree.Expr, typed: _Typed) -> Mapping[str, Node] | Node | None:
    match formula:
        case tree.Local(_, name):
            return typed.get(name)
        case tree.Convert(_, inner):
            return _node_of(inner, typed)
        case tree.Field(_, of, name):
            owner = _node_of(of, typed)
            if isinstance(owner, Mapping):
                return cast(Mapping[str, Node], owner).get(name)
            return owner  # a record that is written in order, or the name of another row
    return None
