"""The marks of a generator's card, whose values are known only once its rule is rolled.

Such a card is one flat prose, in which the tags of its blocks stand where they were typed.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from ..language import tree, types
from ..language.printer import formula_text
from ..language.tree import Expr
from .prose import Link, Mark, Prose
from .values import ValueFormat

RESULT = "result"  # what a card, a promise or a question calls its rule's result

_ANY_LIST = types.ListType(types.UNKNOWN)


@dataclass(frozen=True)
class Blank(Mark):
    """A `{{ formula }}` that each roll fills in."""

    formula: Expr
    format: ValueFormat = ValueFormat()

    def __str__(self) -> str:
        return f"{{{{ {formula_text(self.formula)} }}}}"


@dataclass(frozen=True)
class BlockTag(Mark):
    """A `{% tag %}`. `formula` is its condition, or the list of a loop whose item is `name`."""

    word: Literal["for", "endfor", "if", "elif", "else", "endif"]
    formula: Expr | None = None
    name: str = ""

    def __str__(self) -> str:
        loop = [self.name, "in"] if self.name else []
        formula = [formula_text(self.formula)] if self.formula else []
        return " ".join(["{%", self.word, *loop, *formula, "%}"])


def pieces_of(card: Prose) -> Iterator[str | Mark]:
    """Yield the card's parts in order, with those of each link's label after the link."""
    for part in card.parts:
        yield part
        if isinstance(part, Link):
            yield from pieces_of(part.label)


def filling_of(card: Prose) -> Expr:
    """Return the formula that says what a card prints, or raise ValueError if its tags do not fit.

    It gives a list of what is printed, in which each piece is known by its number in `pieces_of`.
    An item is that number, `[number, value]` for a blank, `[number, filling]` for a link and its
    label, or `[none, fillings]` for a block. So no back end needs to know what a tag means.
    """
    filling, ending = _Reader(enumerate(pieces_of(card))).block()
    if ending:
        raise ValueError(f"nothing opens {ending}")
    return filling


@dataclass(frozen=True)
class _Reader:
    pieces: Iterator[tuple[int, str | Mark]]

    def block(self) -> tuple[Expr, BlockTag | None]:
        """Return the filling up to the tag that ends this block, and that tag."""
        items: list[Expr] = []
        for number, piece in self.pieces:
            match piece:
                case BlockTag("for", tree.Node() as source, name) if name:
                    items.append(_listed(tree.Literal(types.NONE, None), self._loop(name, source)))
                case BlockTag("if", tree.Node() as condition):
                    taken = _listed(self._choice(condition))
                    items.append(_listed(tree.Literal(types.NONE, None), taken))
                case BlockTag():
                    return _listed(*items), piece
                case _:
                    items.append(self._printed(number, piece))
        return _listed(*items), None

    def _printed(self, number: int, piece: str | Mark) -> Expr:
        own = tree.Literal(types.INT, number)
        match piece:
            case Blank(formula):
                return _listed(own, formula)
            case Link(_, label):
                inner = [self._printed(*next(self.pieces)) for _ in label.parts]
                return _listed(own, _listed(*inner))
            case BlockTag():
                raise ValueError("a tag stands inside a link")
        return own

    def _loop(self, name: str, source: Expr) -> Expr:
        body, ending = self.block()
        _expect(ending, "endfor")
        loop = tree.Loop(types.as_list(source.type).item, name, source)
        return tree.Comprehension(_ANY_LIST, (loop,), body)

    def _choice(self, condition: Expr) -> Expr:
        body, ending = self.block()
        if ending and ending.word == "elif" and ending.formula:
            return tree.Conditional(_ANY_LIST, condition, body, self._choice(ending.formula))
        otherwise = _listed()
        if ending and ending.word == "else":
            otherwise, ending = self.block()
        _expect(ending, "endif")
        return tree.Conditional(_ANY_LIST, condition, body, otherwise)


def _expect(tag: BlockTag | None, word: str) -> None:
    if not tag or tag.word != word:
        raise ValueError(f"a block lacks its {word}")


def _listed(*items: Expr) -> Expr:
    return tree.List(_ANY_LIST, items)
