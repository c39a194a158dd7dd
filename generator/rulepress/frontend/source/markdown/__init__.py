"""Reads Markdown: the dialect of a book's prose, and the marks that stand in it."""

from .marks import (
    HOLE,
    HOLE_END,
    PAGE_NUMBER,
    Destination,
    Formula,
    Found,
    HeadingEnd,
    HeadingStart,
    HtmlAnchor,
    LostLink,
    WikiLink,
    block_parser,
    dialect,
    find_marks,
    page_placeholder,
    plain_text,
)

__all__ = [
    "HOLE",
    "HOLE_END",
    "PAGE_NUMBER",
    "Destination",
    "Formula",
    "Found",
    "HeadingEnd",
    "HeadingStart",
    "HtmlAnchor",
    "LostLink",
    "WikiLink",
    "block_parser",
    "dialect",
    "find_marks",
    "page_placeholder",
    "plain_text",
]
