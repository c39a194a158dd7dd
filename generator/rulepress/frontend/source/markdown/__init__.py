"""The reader of Markdown: the dialect of a book's prose, and the marks that stand in it."""

from .blocks import lines_in
from .finder import HEADING_END, find_marks
from .inline import PAGE_NUMBER, page_placeholder
from .marks import (
    Destination,
    FormulaMark,
    FoundMark,
    HeadingEnd,
    HeadingStart,
    HtmlAnchor,
    LostLink,
    WikiLink,
)
from .parser import HOLE, HOLE_END, block_parser, dialect, plain_text
