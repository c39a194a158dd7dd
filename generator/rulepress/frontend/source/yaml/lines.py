"""YAML seen line by line, which is all there is to go on once the parser has given up."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from itertools import pairwise
from statistics import mode

_LINE = re.compile(
    r"""^(?=.*\S)(?P<indent>[ \t]*+)(?!\#)(?P<dashes>(?:-\ +|-$)*)
        (?:(?P<key>"[^"\n]*"|'[^'\n]*'|[^\s"'\[{\#*@`][^:\n]*):(?:\ +|$))?
        (?P<value>.*)""",
    re.VERBOSE | re.MULTILINE,
)


@dataclass(frozen=True)
class Line:
    """A line of the form `- key: value`, where each part may be missing."""

    start: int  # past the indent
    end: int
    indent: int
    is_item: bool
    key: str
    value: str

    @property
    def value_start(self) -> int:
        return self.end - len(self.value)

    @property
    def is_bare(self) -> bool:
        return not self.key and not self.is_item

    @property
    def has_value(self) -> bool:
        return bool(self.value) and not self.value.startswith("#")


class Lines(list[Line]):
    """A text's lines, but for the empty ones and the comments."""

    def __init__(self, text: str) -> None:
        super().__init__(map(_line, _LINE.finditer(text)))
        self.text = text

    def number_at(self, offset: int) -> int:
        """Return the index of the line that holds `offset`, or else of the last one above."""
        line_end = end if (end := self.text.find("\n", offset)) >= 0 else len(self.text)
        return max(0, bisect_right(self, line_end, key=lambda line: line.start) - 1)

    @property
    def usual_step(self) -> int:
        """Return by how much the text most often indents."""
        steps = [b.indent - a.indent for a, b in pairwise(self) if b.indent > a.indent]
        return mode([2, *steps])

    def parent_of(self, number: int) -> int:
        """Return the index of the line that this one is indented under, or -1."""
        return next((n for n in range(number, -1, -1) if self[n].indent < self[number].indent), -1)

    def definition_around(self, number: int) -> tuple[int, int]:
        """Return the stretch that a fault on this line spoils: a second-level key and its value."""
        tops = (n for n in range(number, -1, -1) if not self[n].indent and self._is_heading(n))
        top = next(tops, -1)
        level = self[top + 1].indent if top < number else 0
        first, line = number, self[number]
        if line.indent > level or not self._is_heading(number):
            first = next((n for n in range(number - 1, top, -1) if self._opens(n, level)), number)
        elif line.indent < level:  # it may head a whole section
            level = 0
        after = (n for n in range(number + 1, len(self)) if self._opens(n, level))
        return self[first].start, self[next(after, len(self)) - 1].end

    def _opens(self, number: int, level: int) -> bool:
        line = self[number]
        return line.indent <= level and bool(line.key) and not line.is_item

    def _is_heading(self, number: int) -> bool:
        """Return whether the line is a key, or a word that would be one with a colon after it."""
        return bool(self[number].key) or self[number].value.isidentifier()


def _line(match: re.Match[str]) -> Line:
    value = match["value"].rstrip()
    return Line(
        start=match.end("indent"),
        end=match.start("value") + len(value),
        indent=len(match["indent"].expandtabs()),
        is_item=bool(match["dashes"]),
        key=match["key"] or "",
        value=value,
    )
