"""Prose as Markdown that a parser can read, with a numbered hole for each mark."""

import re
from collections.abc import Iterator

from ....model import Mark, Prose
from ...source.markdown import HOLE, HOLE_END

HOLES = re.compile(f"{HOLE}([0-9]+){HOLE_END}")


class HoledText:
    def __init__(self, prose: Prose) -> None:
        self.marks: list[Mark] = []
        self.text = self.text_of(prose)

    def text_of(self, prose: Prose) -> str:
        """Return the prose's Markdown, with a new hole for each of its marks."""
        return "".join(
            part.replace(HOLE, "") if isinstance(part, str) else self.hole_for(part)
            for part in prose.parts
        )

    def hole_for(self, mark: Mark) -> str:
        """Return a new hole, which stands for this mark."""
        self.marks.append(mark)
        return f"{HOLE}{len(self.marks) - 1}{HOLE_END}"

    def marks_in(self, text: str) -> Iterator[Mark]:
        return (self.marks[int(number)] for number in HOLES.findall(text))

    def prose_of(self, text: str) -> Prose:
        """Return any part of the text, or an edited text, with its holes filled again."""
        pieces = enumerate(HOLES.split(text))
        return Prose(tuple(self.marks[int(p)] if at % 2 else p for at, p in pieces if p))
