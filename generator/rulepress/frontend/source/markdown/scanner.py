"""A search through Markdown that passes over its code, where everything is shown as typed."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache

from .marks import block_parser, is_too_long

_ESCAPE_OR_CODE = r"\\[!-/:-@\[-`{-~]|(?<!`)(?P<ticks>`++)(?:(?s:.*?)(?<!`)(?P=ticks)(?!`))?"


class Scanner:
    """A text, cut into its blocks. One line alone, such as a cell, is no block of any kind."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._kinds = {0: "", len(text): ""}
        has_blocks = "\n" in text and not is_too_long(text)
        starts = [0, *(match.end() for match in re.finditer("\n", text)), len(text)]
        for token in block_parser().parse(text) if has_blocks else ():
            if token.map:
                start, end = (starts[min(line, len(starts) - 1)] for line in token.map)
                self._kinds |= {end: "", start: token.type}
        self._edges = sorted(self._kinds)

    def block_at(self, offset: int) -> tuple[str, int]:
        """Return the kind of the innermost block that holds `offset`, and where it ends."""
        number = bisect_right(self._edges, offset)
        return self._kinds[self._edges[number - 1]], self._edges[number]

    def search(self, pattern: re.Pattern[str], at: int) -> re.Match[str] | None:
        """Return the first match from `at` on that starts outside code and lies in one block."""
        while at < len(self._text):
            kind, end = self.block_at(at)
            sought = pattern if kind == "html_block" else _or_code(pattern)
            if kind not in ("fence", "code_block"):
                for match in sought.finditer(self._text, at, end):
                    if sought is pattern or match["code"] is None:
                        return match
            at = end
        return None

    def matches(self, pattern: re.Pattern[str]) -> Iterator[re.Match[str]]:
        """Yield every match that `search` finds. The pattern must not match an empty text."""
        at = 0
        while match := self.search(pattern, at):
            yield match
            at = match.end()


@cache
def _or_code(pattern: re.Pattern[str]) -> re.Pattern[str]:
    return re.compile(f"{pattern.pattern}|(?P<code>{_ESCAPE_OR_CODE})", pattern.flags)
