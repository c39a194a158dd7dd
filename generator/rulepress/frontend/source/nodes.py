"""YAML as it was written. A scalar stays text until its place gives it a type."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Self, TypeAlias

from ...diagnostics import Code, Diagnostic, Hint, Refusal, Rewrite, Span, Text
from .markdown.tidying import tidy_value

COLON_IN_TEXT = "YAML reads the colon in this text as the end of a key"
LONE_DASH = "YAML reads a lone `-` as the start of a list"

# A `#` that starts a comment, but reads as part of the sentence: "table #3", "the # of dice".
CUT_OFF = re.compile(r" ?#(?:[^\s#]| [0-9]| of ).*")
_COMMENT_HINT = "if it is a comment, put two spaces before the `#`"
_MARKDOWN = re.compile(r"\{\{.*\}\}|!?\[\[[^\[\],]*\]\]|!?\[[^\[\]]*\]\(|\*+[^*]+\*|`.*`")
_ESCAPE = re.compile(r"\\(?:x..|u....|U.{8}|.)", re.DOTALL)


class Scalar(Text):
    style: str = ""  # a quote, `|` or `>`; empty when it is plain

    @property
    def is_blank(self) -> bool:
        return not self and not self.style

    def _place(self, start: int, end: int) -> Span:
        if self.span.end - self.span.start == len(self) and not self.style:
            return super()._place(start, end)
        offsets = self._offsets
        last = offsets[end - 1] + 1 if end > start else offsets[start]
        return Span(self.span.file, offsets[start], last)

    @cached_property
    def _offsets(self) -> list[int]:
        """Return each character's offset in the file, past quotes, escapes and folded lines."""
        source, end = self.span.file.text, self.span.end
        at = self.span.start + bool(self.style)
        if self.style in ("|", ">"):
            at = self.span.file.line_at(at).end
        offsets = []
        for character in self:
            while at < end and source[at].isspace() and not character.isspace():
                at += 1
            offsets.append(min(at, end))
            if self.style == '"' and (escape := _ESCAPE.match(source, at, end)):
                at = escape.end()
            elif at < end and character.isspace() == source[at].isspace():
                at += 2 if character == self.style == "'" else 1
        return [*offsets, min(at, end)]


class Faulty(Scalar):
    """A stand-in for a value whose fault is already reported."""


class Sequence(list["Node"]):
    span: Span

    @classmethod
    def of(cls, items: Iterable[Node], span: Span) -> Sequence:
        sequence = cls(items)
        sequence.span = span
        return sequence


class Mapping(dict[Scalar, "Node"]):
    span: Span
    pairs: list[tuple[Scalar, Node]]  # with repeated keys, which a table's rows report themselves

    @classmethod
    def of(cls, pairs: list[tuple[Scalar, Node]], span: Span) -> Mapping:
        mapping = cls()
        mapping.span, mapping.pairs = span, pairs
        for key, value in pairs:
            if key not in mapping or is_blank(mapping[key]):
                mapping[key] = value
        return mapping


Node: TypeAlias = Scalar | Sequence | Mapping


def scalar(node: Node, wanted: str) -> Scalar:
    """Return the node as one value. `wanted` says what it should be, such as "a whole number"."""
    if isinstance(node, Faulty):
        raise Refusal
    if isinstance(node, Scalar):
        return node
    written = node.span.text.strip()
    if is_unquoted_link(node):
        message = "YAML reads a `[[link]]` at the start of a value as a list"
    elif written == "-":
        message = LONE_DASH
    elif isinstance(node, Mapping) and len(node) == 1 and not written.startswith("{"):
        message = COLON_IN_TEXT
    else:
        found = "a list" if isinstance(node, Sequence) else "a set of keys"
        message = f"this should be {wanted}, but it is {found}"
        raise Refusal.of(Code.WRONG_SHAPE, node.span, message, "if it is text, put it in quotes")
    hint = quote_hint(written.split("\n")[0], node.span, opens_as_markdown(written))
    raise Refusal.of(Code.NEEDS_QUOTES, node.span, message, hint)


def scalars_under(node: Node) -> Iterator[Scalar]:
    """Yield each value in the node, however deep. A mapping's keys are left out."""
    if isinstance(node, Scalar):
        yield node
    else:
        for inner in node.values() if isinstance(node, Mapping) else node:
            yield from scalars_under(inner)


def is_blank(node: Node) -> bool:
    return isinstance(node, Scalar) and node.is_blank


def is_unquoted_link(node: Node) -> bool:
    """Return whether the node is a link such as `[[camp]]`, and not a list of lists."""
    return bool(re.fullmatch(r"\[\[[^\[\]]*\]\]", node.span.text)) and isinstance(node, Sequence)


def words(node: Node) -> Scalar:
    """Return the node as text for a reader, none of which may be lost to a comment."""
    text = scalar(node, "text")
    source = text.span.file
    is_plain_yaml = not text.style and not isinstance(text, Cell)
    if is_plain_yaml and (cut := CUT_OFF.match(source.text, text.span.end)):
        lost = Span(source, source.text.index("#", cut.start()), cut.end())
        gap = Span(source, text.span.end, lost.start)
        hints = [
            quote_hint(f"{text} {lost.text}".strip(), text.span.to(lost) if text else None),
            Hint(_COMMENT_HINT, Rewrite.of(gap, "  ", title="Keep it as a comment")),
        ]
        raise Refusal([cut_by_comment(lost, *hints)])
    return text


class Cell(Scalar):
    """A spreadsheet's cell, without the comments and stray invisible characters in it."""

    place: str = ""  # such as "row 3, column B"
    decimal: str | None = None  # its decimal mark, once that is settled
    shown: str = ""  # if its format adds a per cent sign or a unit
    is_date: bool = False
    is_formula: bool = False  # whose value was never saved
    formula: str = ""
    is_uncalculated: bool = False  # its value may only stand in for the formula's
    is_error: bool = False
    hidden_with: str = ""  # "row", "column" or "cell", whichever of them is hidden

    def __new__(cls, value: str, span: Span) -> Self:
        return tidy_value(super().__new__(cls, value, span))

    def with_text(self, text: str) -> Cell:
        """Return a cell with this place and another text."""
        other = Cell(text, self.span)
        vars(other).update(place=self.place, decimal=self.decimal)
        return other


def cut_by_comment(lost: Span, *hints: str) -> Diagnostic:
    message = f"YAML reads `{lost.text}` as a comment, so it would be left out"
    return Diagnostic.error(Code.CUT_BY_COMMENT, lost, message, *hints)


def overindented(key: Scalar) -> Diagnostic:
    message = f"`{key}` is indented as far as the lines below it, so they do not belong to it"
    return Diagnostic.error(Code.YAML_SYNTAX, key.span, message, "move it two spaces to the left")


def own_meaning(opening: str) -> str:
    shown = "a backtick" if opening == "`" else f"`{opening}`"
    return f"YAML has its own meaning for {shown} at the start of a value"


def quote_hint(written: str, span: Span | None = None, is_certain: bool = False) -> Hint:
    """Return the hint that shows a text in quotes, which is a fix for a `span` of one line."""
    if '"' in written or "\\" in written:
        quoted = "'{}'".format(written.replace("'", "''"))
    else:
        quoted = f'"{written}"'
    fix = None
    if span and "\n" not in span.text:
        fix = Rewrite.of(span, quoted, is_certain, "Put the value in quotes")
    return Hint(f"put it in quotes: {quoted}", fix)


def opens_as_markdown(written: str) -> bool:
    """Return whether a value starts with a link, a formula or emphasis, and so must be text."""
    return bool(_MARKDOWN.match(written))
