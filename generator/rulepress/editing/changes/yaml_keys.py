"""Adds and removes keys in YAML as an editor would, in the style of the lines around them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ...diagnostics import Code, Refusal, SourceFile, Span
from ...frontend.source.nodes import Mapping, Node, Scalar, is_blank
from .rewriter import Rewriter
from .values import is_bracketed, is_plain_yaml

_COLON = re.compile(r"\s*:")
_ONE_SETTING = re.compile(r"---\n(.*)\n---\n")  # front matter, which is not left empty
_COMMA = re.compile(r"\s*,[ \t]*")


class Pair(NamedTuple):
    """A key and its value, with the keys that they stand among."""

    owner: Mapping
    key: Scalar
    value: Node


def pair_in(owner: Node | None, name: str) -> Pair | None:
    if not isinstance(owner, Mapping):
        return None
    return next((Pair(owner, key, value) for key, value in owner.pairs if key == name), None)


def pair_at(root: Node | None, span: Span) -> Pair | None:
    """Return the pair whose key, or whose one value, starts at this place."""
    for pair in _pairs_around(root, span.start):
        is_value = isinstance(pair.value, Scalar) and pair.value.span.start == span.start
        if is_value or pair.key.span.start == span.start:
            return pair
    return None


def _pairs_around(node: Node | None, offset: int) -> Iterator[Pair]:
    if node is None or isinstance(node, Scalar) or not node.span.start <= offset <= node.span.end:
        return
    if isinstance(node, Mapping):
        yield from (Pair(node, *pair) for pair in node.pairs)
    for child in [value for _, value in node.pairs] if isinstance(node, Mapping) else node:
        yield from _pairs_around(child, offset)


@dataclass(frozen=True)
class KeyWriter:
    """Writes in one file. The lines that it is given are YAML, such as `formerly: save`."""

    rewriter: Rewriter
    file: SourceFile

    def add(self, owner: Mapping, lines: list[str]) -> None:
        own = [(key, value) for key, value in owner.pairs if key.span.start >= owner.span.start]
        if is_bracketed(owner):
            at = own[-1][1].span.end if own else owner.span.end - 1
            self._insert(at, ", " * bool(own) + ", ".join(lines))
            return
        if not own:
            raise _by_alias(owner.span)
        key, value = own[0]
        margin = "\n" + " " * (key.span.column - 1)
        if value.span.start > key.span.start and "\n" not in key.span.to(value.span).text:
            self._insert(self.file.line_at(key.span.start).end, margin + margin.join(lines))
        else:
            self._insert(key.span.start, margin.join(lines) + margin)

    def add_under(self, pair: Pair, short_form: str | None, lines: list[str]) -> None:
        """Add keys to a pair's value. A lone value first gets the key that it stands for."""
        owner, key, value = pair
        colon = _COLON.match(self.file.text, key.span.end)
        if not colon or value.span.start < key.span.end:
            raise _by_alias(key.span)
        if isinstance(value, Mapping):
            self.add(value, lines)
        elif is_blank(value):
            self._insert(colon.end(), f" {{{', '.join(lines)}}}")
        elif is_bracketed(owner) or _fits_in_brackets(value):
            self._insert(colon.end(), f" {{{short_form}:")
            self._insert(value.span.end, f", {', '.join(lines)}}}")
        else:
            margin = "\n" + " " * (key.span.column + 1)
            self._insert(colon.end(), margin + margin.join([*lines, f"{short_form}:"]))
            for line in re.compile(r"\n(?=.)").finditer(
                self.file.text, colon.end(), value.span.end
            ):
                self._insert(line.end(), "  ")

    def remove_under(self, outer: Pair, short_form: str | None, pair: Pair) -> None:
        """Remove a key from a pair's value. What `add_under` made of a lone value is undone."""
        lone = pair_in(outer.value, short_form or "") if len(pair.owner) == 2 else None
        if not lone or isinstance(lone.value, Mapping) or is_blank(lone.value):
            self.remove(pair)
            return
        text, start, end = self.file.text, outer.key.span.end, lone.value.span.end
        own = re.escape(pair.key.span.to(pair.value.span).text)
        opening = re.compile(rf":( \{{{short_form}:)").match(text, start)
        if opening and (closing := re.compile(rf", {own}\}}").match(text, end)):
            cuts = [opening.span(1), closing.span()]
        elif lines := re.compile(rf":(\n( +){own}\n\2{short_form}:)").match(text, start):
            is_two_deep = len(lines[2]) == outer.key.span.column + 1
            indents = re.compile(r"(?<=\n)  ").finditer(text, lines.end(), end * is_two_deep)
            cuts = [lines.span(1), *(each.span() for each in indents)]
        else:
            cuts = []
            self.remove(pair)
        for cut in cuts:
            self.rewriter.splice(self.file, *cut)

    def replace_value(self, pair: Pair, value: str) -> None:
        end = pair.value.span.end if pair.value.span.start >= pair.key.span.end else None
        if end is None:
            raise _by_alias(pair.key.span)
        self.rewriter.splice(self.file, pair.key.span.end, end, f": {value}")

    def remove(self, pair: Pair) -> None:
        """Remove a pair. A comment beside it stays."""
        text, start, end = self.file.text, pair.key.span.start, pair.value.span.end
        if end < start:
            raise _by_alias(pair.key.span)
        if not is_bracketed(pair.owner):
            line, last = self.file.line_at(start), self.file.line_at(end)
            is_alone = not (text[line.start : start] + text[end : last.end]).strip()
            if is_alone and len(pair.owner) == 1 and (empty := _ONE_SETTING.match(text)):
                start, end = empty.span() if empty.start(1) == start else (line.start, last.end + 1)
            elif is_alone:
                start, end = line.start, min(last.end + 1, len(text))
        elif comma := re.compile(r",\s*\Z").search(text, pair.owner.span.start, start):
            start = comma.start()
        elif comma := _COMMA.match(text, end):
            end = comma.end()
        self.rewriter.splice(self.file, start, end)

    def _insert(self, at: int, text: str) -> None:
        self.rewriter.splice(self.file, at, at, text)


def _fits_in_brackets(value: Node) -> bool:
    if "\n" in value.span.text or not isinstance(value, Scalar):
        return "\n" not in value.span.text and is_bracketed(value)
    return value.style in ("'", '"') or is_plain_yaml(value, in_brackets=True)


def _by_alias(span: Span) -> Refusal:
    message = "a key must be added or changed here, but this is a copy made with `*`"
    return Refusal.of(Code.CANNOT_RENAME, span, message, "write it out, and try again")
