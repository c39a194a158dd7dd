"""Reads a page's HTML, which is already clean and balanced, into a tree."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import unescape

from ...util.html import HEADINGS, HtmlNode, parse_html

_LINE_LENGTH, _IMAGE_LENGTH = 20, 1000
_BREAKS_LINE = (
    {"aside", "blockquote", "br", "center", "details", "div", "figcaption", "figure", "hr", "p"}
    | {"pre", "section", "summary", "svg", "dd", "dl", "dt", "li", "ol", "ul", *HEADINGS}
    | {"caption", "table", "tbody", "td", "tfoot", "th", "thead", "tr"}
)


@dataclass(eq=False)
class PrintElement:
    tag: str
    attributes: dict[str, str] = field(default_factory=dict)
    children: list[PrintElement | str] = field(default_factory=list)

    @property
    def classes(self) -> list[str]:
        return self.attributes.get("class", "").split()

    @property
    def text(self) -> str:
        """Return its words, with a line break wherever a block ends."""
        pieces = (
            each if isinstance(each, str) else each.text + "\n" * each.breaks_line
            for each in self.children
        )
        return "".join(pieces)

    @property
    def length(self) -> int:
        """Return roughly the room that it takes, in characters."""
        text, images = self.text, sum(each.tag == "img" for each in self.walk())
        return len(text) + _LINE_LENGTH * text.count("\n") + _IMAGE_LENGTH * images

    @property
    def breaks_line(self) -> bool:
        return self.tag in _BREAKS_LINE or "rp-label" in self.classes

    def style(self, name: str) -> str:
        """Return a property from its `style`, or else the attribute of that name."""
        found = re.search(rf"(?:^|;)\s*{name}\s*:([^;]*)", self.attributes.get("style", ""))
        return (found[1] if found else self.attributes.get(name, "")).strip().lower()

    def number(self, name: str, default: int) -> int:
        written = self.attributes.get(name, "").strip()
        return int(written) if re.fullmatch("[0-9]{1,9}", written) else default

    def parts(self, *tags: str) -> list[PrintElement]:
        return [
            each for each in self.children if isinstance(each, PrintElement) and each.tag in tags
        ]

    def walk(self) -> Iterator[PrintElement]:
        yield self
        for child in self.children:
            if isinstance(child, PrintElement):
                yield from child.walk()


def parse(html: str) -> PrintElement:
    root = PrintElement("div", children=_children_of(parse_html(html)))
    _collapse_spaces(root)
    return root


def _children_of(node: HtmlNode) -> list[PrintElement | str]:
    return [
        unescape(e) if isinstance(e, str) else PrintElement(e.tag, e.attributes, _children_of(e))
        for e in node.children
        if isinstance(e, str) or e.tag
    ]


def _collapse_spaces(parent: PrintElement) -> None:
    """Collapse white space as a browser does. Typst would print all of it."""
    if parent.tag == "pre":
        return
    kept: list[PrintElement | str] = []
    around = [parent, *parent.children, parent]
    for before, child, after in zip(around, parent.children, around[2:], strict=False):
        if isinstance(child, PrintElement):
            _collapse_spaces(child)
        else:
            child = re.sub(r"[ \t\r\n]+", " ", child)
            child = child.lstrip(" ") if _is_edge(before) else child
            child = child.rstrip(" ") if _is_edge(after) else child
        if child:
            kept.append(child)
    parent.children = kept


def _is_edge(neighbour: PrintElement | str) -> bool:
    return isinstance(neighbour, PrintElement) and neighbour.breaks_line
