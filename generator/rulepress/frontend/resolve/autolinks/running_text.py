"""Tells running text, where a link may be added, from code, headings and links."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cache
from typing import Any

from markdown_it.rules_inline import StateInline

from ...source.markdown import block_parser
from ...source.markdown.blocks import line_edges
from ...source.markdown.parser import inline_parser

_HEADS = ("heading_open", "admonition_title_open", "th_open")
_SIGN = re.compile(
    r"""(?P<markup>[`\\<\[&]|!\[)
      | (?<![\w.+-])(?:[\w.+-]++(?:@|://)|www\.)[^\s<>]+     # a bare address
      | \{[^{}\n]*+\} | :\w++: | ^\ *+(?:===|///|\*\[).*     # what MkDocs' extensions read
    """,
    re.VERBOSE | re.MULTILINE,
)
_ELEMENT = re.compile(
    r"(?is)<(a|abbr|code|h[1-6]|kbd|samp|span|summary|var)\b(?:(?!<\1\b).)*?</\1\s*>"
)


@dataclass(frozen=True)
class _Block:
    start: int
    end: int
    is_running: bool
    section: int  # the number of the heading or the footnote that it stands under, or 0


class RunningText:
    def __init__(self, text: str) -> None:
        self._text = text
        self._env: dict[str, Any] = {}  # which tells a link from words in brackets
        self._blocks = self._read_blocks()
        self._taken = cache(self._taken_in)

    def holds(self, start: int, end: int) -> bool:
        """Return whether all of this stretch is running text."""
        block = self._block_at(start)
        if not block.is_running or end > block.end:
            return False
        return not any(self._taken(block)[start - block.start : end - block.start])

    def section_at(self, offset: int) -> int:
        """Return 0 before the first heading. Each footnote is a section of its own."""
        return self._block_at(offset).section

    def _block_at(self, offset: int) -> _Block:
        return self._blocks[bisect_right(self._blocks, offset, key=lambda each: each.start) - 1]

    def _read_blocks(self) -> list[_Block]:
        lines = line_edges(self._text)
        tokens = block_parser().parse(self._text, self._env)
        blocks, heading, note = [_Block(0, 0, False, 0)], 0, 0
        for at, token in enumerate(tokens, 1):
            if token.type == "heading_open":
                heading = at
            elif token.type.startswith("footnote_reference"):
                note = at if token.nesting > 0 else 0
            elif token.type == "inline" and token.map:
                first, last = token.map[0], max(token.map[1], token.map[0] + 1)
                is_running = tokens[at - 2].type not in _HEADS
                blocks.append(_Block(lines[first], lines[last], is_running, note or heading))
        return blocks

    def _taken_in(self, block: _Block) -> bytearray:
        """Return a 1 for each character of the block's code, links, tags and addresses."""
        source = self._text[block.start : block.end]
        taken, at = bytearray(len(source)), 0
        state = StateInline(source, inline_parser(), self._env, [])
        while sign := _SIGN.search(source, at):
            if element := _ELEMENT.match(source, sign.start()):
                at = element.end()
            elif sign["markup"]:
                state.pos = sign.start()
                state.md.inline.skipToken(state)
                at = state.pos
            else:
                at = sign.end()
            taken[sign.start() : at] = b"\1" * (at - sign.start())
        return taken
