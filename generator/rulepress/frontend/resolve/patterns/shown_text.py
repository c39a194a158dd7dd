"""Prose as a reader sees it, with a way back from any part of it to the file."""

import html
import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from ....diagnostics import Span
from ....diagnostics.places import Edit
from ....model import Mark
from ...source.markdown.blocks import Scanner
from ...source.markdown.html import INLINE_TAGS
from ..drafted import CardValue, TextPiece
from .matching import BREAK

# Bold and blank lines are so common that they go first, with no call for each.
_BOLD = re.compile(r"\*\*(?<!\\\*\*)\**+")
# This takes one character and then looks back at it, since `re` finds the next of a set quickly.
_MARKUP = re.compile(
    rf"""[*_~\\&<\[\]\n](?:
        (?P<gone>
            (?<=\*) (?!(?<=[\w)%]\*)[dD]?[0-9] | (?<=[0-9]\*)[\w(])  # no times sign,
                    (?!(?<=\s\*)\s) \**+                             # nor a bullet
          | (?<=_) (?:(?<![^\W_]_)_*+ | _*+(?![^\W_]))
          | (?<=~) ~
          | (?<=<) /?(?i:{"|".join(INLINE_TAGS)})(?:\s[^<>]*+)?>
          | (?<=\[) (?=[^\[\]]*+\]\()                                # around a link's words
          | (?<=\]) \([^()\n]*+\) )
      | (?<=\\) (?P<escaped>[!-/:-@\[-`{{-~])
      | (?<=&) (?P<entity>\#?\w{{1,32}};)
      | (?P<break>
            (?<=<) (?P<code>code|pre)\b(?:(?!<(?P=code)\b)[\s\S])*?</(?P=code)>
          | (?<=<) /?[a-zA-Z][^<>]*+>
          | (?<=\n) [ \t>]*+(?=\n|[-+*]\s|[0-9]{{1,9}}[.)]\s) )  # a new block
      | (?<=\n) (?P<space>[ \t>]++) )""",
    re.VERBOSE,
)
_INDENTED = re.compile(r"\n[ >]{0,40}(?:[-+*]|[0-9]{1,9}[.)])?(?: {4}|\t)")


class PhrasePlace(NamedTuple):
    """Where a phrase was typed, and how much of it was filled in."""

    span: Span
    has_values: bool
    is_one_value: bool  # all of it comes from one mark, such as `{{ row.notes }}`
    card_values: tuple[CardValue, ...]  # that are printed in it


class ShownText:
    """A drafted text. `shown` gives the words that a page prints for a part of it.

    Its `plain` words have no emphasis, and a BREAK between their blocks.
    """

    def __init__(self, pieces: Sequence[TextPiece], shown: Callable[[str | Mark], str]) -> None:
        self._pieces = pieces
        self._words = [
            text[start:end] if filling is None else "".join(map(shown, filling))
            for text, start, end, filling, _ in pieces
        ]
        self._markdown = "".join(self._words)
        self.plain = _MARKUP.sub(_plain, _BOLD.sub("", self._with_breaks))

    @property
    def _with_breaks(self) -> str:
        return self._markdown.replace("\n\n", f"{BREAK}\n")  # which moves no other character

    def places(self, stretches: Sequence[tuple[int, int]]) -> Iterator[PhrasePlace | None]:
        """Yield the place of each stretch of `plain`, or None for one that stands in code."""
        bold = [Edit(*each.span(), "") for each in _BOLD.finditer(self._with_breaks)]
        unbold = Edit.applied(self._with_breaks, bold)
        markup = [Edit(*each.span(), _plain(each)) for each in _MARKUP.finditer(unbold)]
        before_bold, before_markup = _Origins(bold), _Origins(markup)
        marked_up = [before_bold.stretch(*before_markup.stretch(*each)) for each in stretches]
        in_code = _in_code(self._markdown, [start for start, _ in marked_up])
        starts = list(accumulate(map(len, self._words), initial=0))
        for start, end in marked_up:
            first, last = (bisect_right(starts, at) - 1 for at in (start, end - 1))
            head = _span(self._pieces[first], start - starts[first])
            tail = _span(self._pieces[last], end - 1 - starts[last])
            pieces = self._pieces[first : last + 1]
            has_values = any(each.filling is not None for each in pieces)
            span = head.to(tail) if head.file is tail.file and head.start < tail.end else head
            card_values = tuple(each.card_value for each in pieces if each.card_value)
            place = PhrasePlace(span, has_values, has_values and first == last, card_values)
            yield None if start in in_code else place


def _in_code(markdown: str, offsets: list[int]) -> set[int]:
    may_have_code = "`" in markdown or "~~~" in markdown or _INDENTED.search(f"\n{markdown}")
    return Scanner(markdown).in_code(offsets) if may_have_code else set()


def _span(piece: TextPiece, offset: int) -> Span:
    """Return the place of one character of what a piece shows."""
    if piece.filling is not None:
        return piece.text.locate(piece.start, piece.end)
    return piece.text.locate(piece.start + offset, piece.start + offset + 1)


def _plain(markup: re.Match[str]) -> str:
    match markup.lastgroup:
        case "gone":
            return ""
        case "escaped":
            return markup["escaped"]
        case "entity":
            return html.unescape(markup[0])
        case "space":
            return " "
    return BREAK


class _Origins:
    """Where each character of an edited text came from. A new one came from its whole edit."""

    def __init__(self, edits: Sequence[Edit]) -> None:
        self._edits = edits
        growth = accumulate((len(each.new) - (each.end - each.start) for each in edits), initial=0)
        self._starts = [edit.start + grown for edit, grown in zip(edits, growth, strict=False)]

    def stretch(self, start: int, end: int) -> tuple[int, int]:
        return self._origin(start)[0], self._origin(end - 1)[1]

    def _origin(self, offset: int) -> tuple[int, int]:
        if (number := bisect_right(self._starts, offset) - 1) < 0:
            return offset, offset + 1
        edit = self._edits[number]
        beyond = offset - self._starts[number] - len(edit.new)
        return (edit.start, edit.end) if beyond < 0 else (edit.end + beyond, edit.end + beyond + 1)
