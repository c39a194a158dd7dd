"""The small pieces of Markdown that every step of an import reads and writes."""

import re
from collections.abc import Iterable

from ..diagnostics import Report, Text
from ..frontend.source.markdown import FoundMark, find_marks

# What stands before a line's own text inside a quotation, a list or a callout.
MARGIN = r"[ \t>]*"

_MARKUP = re.compile(
    r"[\\*`\[\]]|(?<![^\W_])_|_(?![^\W_])|<(?=[\w/!?]|$)|&(?=#?\w+;)|~(?=~)|\{(?=[{%#:>]|$)|(?<=%)%"
)


def marks_in(text: str) -> list[FoundMark]:
    """Return a text's links, embeds, formulas and headings, and report none of their faults."""
    return find_marks(Text.without_file(text), Report())


def line_above(text: str, start: int) -> str:
    """Return the line above the one that starts at `start`."""
    return text[text.rfind("\n", 0, max(0, start - 1)) + 1 : start].rstrip("\n")


def without_outer_bars(cells: list[str]) -> list[str]:
    """Return a row's cells, less the empty ones before its first bar and after its last."""
    start = 0 if cells[0] else 1
    return cells[start:] if cells[-1] else cells[start:-1]


def escaped(text: str) -> str:
    """Return Markdown that shows these characters inside a line."""
    return _MARKUP.sub(r"\\\g<0>", text)


def empty_line(margin: str) -> str:
    """Return an empty line that does not end the quotation which has this margin."""
    return f"{margin.rstrip()}\n"


def anchor(id: str) -> str:
    return f'<a id="{id}"></a>'


def pipe_row(cells: Iterable[str]) -> str:
    return "| {} |".format(" | ".join(cell.replace("|", "\\|") for cell in cells))


def divider(width: int) -> str:
    return pipe_row(["---"] * width)
