"""The blocks of a text, and a search that passes over its code, where all is shown as typed."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from .parser import block_parser, inline_parser

MAX_CHARACTERS = 2_000_000
MAX_LINES = 50_000
CODE_BLOCKS = ("fence", "code_block")

_CODE_ESCAPE_OR_TAG = re.compile(r"`|\\(?!\s)|<[a-zA-Z]")
_MARGIN = re.compile(r"(?:[ \t>]|(?:[-*+:]|[0-9]{1,9}[.)])(?=[ \t]))*")


class Block(NamedTuple):
    """A stretch of whole lines, inside which no other block starts or ends."""

    start: int
    end: int
    kind: str = ""  # the type of markdown-it's innermost token
    content: str = ""
    heading_level: int = 0


def has_any(text: str, signs: Iterable[str]) -> bool:
    """Return whether the text holds a sign. One character is found far sooner than several."""
    return any(sign[0] in text and sign in text for sign in signs)


def is_too_long(text: str) -> bool:
    """Return whether a text is past the limits on prose."""
    return len(text) > MAX_CHARACTERS or text.count("\n") > MAX_LINES


def margin_end(text: str, start: int, end: int) -> int:
    """Return where a line's words start, past the markers of its lists and quotations."""
    margin = _MARGIN.match(text, start, end)
    return margin.end() if margin else start


def line_edges(text: str) -> list[int]:
    """Return where each line starts, and then where the text ends."""
    return [0, *(match.end() for match in re.finditer("\n", text)), len(text)]


def read_blocks(text: str) -> list[Block]:
    """Return blocks that cover the whole text, in order."""
    lines = line_edges(text)
    edges: dict[int, tuple[str, str, int]] = dict.fromkeys([0, len(text)], ("", "", 0))
    level = 0
    for token in block_parser().parse(text):
        if token.map:
            start, end = (lines[min(line, len(lines) - 1)] for line in token.map)
            edges |= {end: ("", "", 0), start: (token.type, token.content, level)}
        level = int(token.tag[1]) if token.type == "heading_open" else 0
    return [Block(start, end, *edges[start]) for start, end in pairwise(sorted(edges))]


def lines_in(tokens: list[Token], *kinds: str) -> set[int]:
    """Return the numbers, from 0, of the lines that the blocks of these kinds cover."""
    return {n for each in tokens if each.type in kinds and each.map for n in range(*each.map)}


class Scanner:
    """A search through a text. One line alone, such as a cell, is no block of any kind."""

    def __init__(self, text: str) -> None:
        self._text = text
        has_blocks = "\n" in text and not is_too_long(text)
        self._blocks = read_blocks(text) if has_blocks else [Block(0, len(text))]
        self._states: dict[int, StateInline] = {}  # by where their block starts

    def block_at(self, offset: int) -> Block:
        return self._blocks[bisect_right(self._blocks, offset, key=lambda each: each.start) - 1]

    def search(self, pattern: re.Pattern[str], at: int) -> re.Match[str] | None:
        """Return the first match from `at` on that starts outside code and lies in one block."""
        while at < len(self._text):
            block = self.block_at(at)
            match = None if block.kind in CODE_BLOCKS else pattern.search(self._text, at, block.end)
            at = self._past_code(block, at, match.start()) if match else block.end
            if match and at == match.start():
                return match
        return None

    def matches(self, pattern: re.Pattern[str]) -> Iterator[re.Match[str]]:
        """Yield every match that `search` finds. The pattern must not match an empty text."""
        at = 0
        while match := self.search(pattern, at):
            yield match
            at = match.end()

    def in_code(self, offsets: Iterable[int]) -> set[int]:
        """Return those of the offsets that lie in code."""
        found, at = set(), 0
        for offset in sorted(offsets):
            block = self.block_at(offset)
            if at <= offset and block.kind not in CODE_BLOCKS:
                at = self._past_code(block, max(at, block.start), offset)
            if at > offset or block.kind in CODE_BLOCKS:
                found.add(offset)
        return found

    def _past_code(self, block: Block, at: int, offset: int) -> int:
        """Read on from `at`, and return the end of the code that holds `offset`, or else itself."""
        if block.kind == "html_block":
            return offset
        while sign := _CODE_ESCAPE_OR_TAG.search(self._text, at, offset):
            if block.start not in self._states:
                source = self._text[block.start : block.end]
                self._states[block.start] = StateInline(source, inline_parser(), {}, [])
            state = self._states[block.start]
            state.pos = sign.start() - block.start
            state.md.inline.skipToken(state)
            at = block.start + state.pos
            if at > offset and not sign[0].startswith("<"):  # a tag only hides its backticks
                return at
        return offset
