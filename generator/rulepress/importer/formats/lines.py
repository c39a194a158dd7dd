"""Lines of Markdown that know their place in the original, and the blocks made of them."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ...diagnostics import Code, Refusal, Span
from ..imported_page import ImportedPage

MAX_DEPTH = 100

INDENT = "    "


class Line(NamedTuple):
    number: int  # in the original, counted from 0
    text: str


def lines_of(page: ImportedPage) -> list[Line]:
    return list(map(Line, page.lines, page.text.split("\n")))[:-1]


def set_lines(page: ImportedPage, lines: list[Line]) -> None:
    page.text = "".join(f"{line.text}\n" for line in lines)
    page.lines = [line.number for line in lines] + [lines[-1].number if lines else 0]


def by_line(pieces: Iterable[Line]) -> str:
    """Return a text in which each piece stands on the line of its number."""
    lines: dict[int, list[str]] = {}
    for number, text in pieces:
        lines.setdefault(number, []).extend(text.split())
    return "\n".join(" ".join(lines.get(at, ())) for at in range(max(lines, default=0) + 1))


def joined(blocks: Iterable[list[Line]]) -> list[Line]:
    """Return the blocks with an empty line between each two."""
    lines: list[Line] = []
    for block in filter(None, blocks):
        lines += [Line(lines[-1].number, ""), *block] if lines else block
    return lines


def prefixed(lines: list[Line], first: str, others: str) -> list[Line]:
    margins = (others if at else first for at in range(len(lines)))
    return [
        Line(number, margin + text if text else margin.rstrip())
        for margin, (number, text) in zip(margins, lines, strict=True)
    ]


def boxed(kind: str, lines: list[Line], marker: str = "!!!") -> list[Line]:
    """Return the lines in a box. A heading that opens them becomes its title."""
    if not lines:
        return []
    heading = re.fullmatch(r"#+ +([^<\[]*?)[ #]*", lines[0].text) if lines[1:] else None
    title = re.sub(r"^(\*+)([^*]+)\1$", r"\2", heading[1]) if heading else ""
    inside = lines[2 - bool(lines[1].text) :] if heading else lines
    return [Line(lines[0].number, f'{marker} {kind} "{title}"'), *prefixed(inside, INDENT, INDENT)]


def too_deep(place: Span) -> Refusal:
    message = f"a file may nest its parts at most {MAX_DEPTH} deep"
    return Refusal.of(Code.LIMIT, place, message, "check that each part is closed, or flatten it")
