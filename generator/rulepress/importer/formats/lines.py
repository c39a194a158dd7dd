"""Lines of Markdown that know their place in the original, and the blocks made of them."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ...diagnostics import Code, Refusal, Span
from ...util.grouping import grouped
from ..imported_page import ImportedPage

MAX_DEPTH = 100

INDENT = "    "


class PageLine(NamedTuple):
    number: int  # in the original, counted from 0
    text: str


def set_lines(page: ImportedPage, lines: list[PageLine]) -> None:
    page.text = "".join(f"{line.text}\n" for line in lines)
    page.lines = [line.number for line in lines] + [lines[-1].number if lines else 0]


def by_line(pieces: Iterable[PageLine]) -> str:
    """Return a text in which each piece stands on the line of its number."""
    lines = grouped(pieces)
    texts = (" ".join(lines.get(number, ())) for number in range(max(lines, default=0) + 1))
    return "\n".join(" ".join(text.split()) for text in texts)


def joined(blocks: Iterable[list[PageLine]]) -> list[PageLine]:
    """Return the blocks with an empty line between each two."""
    lines: list[PageLine] = []
    for block in filter(None, blocks):
        lines += [PageLine(lines[-1].number, ""), *block] if lines else block
    return lines


def prefixed(lines: list[PageLine], first: str, others: str) -> list[PageLine]:
    margins = (others if at else first for at in range(len(lines)))
    return [
        PageLine(number, margin + text if text else margin.rstrip())
        for margin, (number, text) in zip(margins, lines, strict=True)
    ]


def boxed(kind: str, lines: list[PageLine], marker: str = "!!!") -> list[PageLine]:
    """Return the lines in a box. A heading that opens them becomes its title."""
    if not lines:
        return []
    heading = re.fullmatch(r"#+ +([^<\[]*?)[ #]*", lines[0].text) if lines[1:] else None
    title = re.sub(r"^(\*+)([^*]+)\1$", r"\2", heading[1]) if heading else ""
    inside = lines
    if heading:
        inside = lines[1:] if lines[1].text else lines[2:]
    return [
        PageLine(lines[0].number, f'{marker} {kind} "{title}"'),
        *prefixed(inside, INDENT, INDENT),
    ]


def too_deep(place: Span) -> Refusal:
    message = f"a file may nest its parts at most {MAX_DEPTH} deep"
    return Refusal.of(Code.LIMIT, place, message, "check that each part is closed, or flatten it")
