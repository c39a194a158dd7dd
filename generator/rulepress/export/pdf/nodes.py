"""Turns a page's tree into the nodes that the template draws: text, or a tag with children."""

import posixpath
import re
from typing import Any, TypeAlias
from urllib.parse import unquote

from ...util.html import HEADINGS
from .elements import PrintElement
from .grids import PlacedCell, TableLayout
from .images import Images

_Node: TypeAlias = str | dict[str, Any]

# Controls, and what the contents, the index and real footnotes replace on paper.
_SCREEN_TAGS = {"button", "form", "input", "script", "template", "title"}
_SCREEN_CLASSES = {"rp-contents", "rp-fold", "rp-play", "rp-referrers"}
_FOOTNOTE_CLASSES = {"footnotes", "footnotes-sep", "footnote-backref"}
_ILLUSTRATIONS = {"rp-chart", "rp-examples", "rp-facts", "rp-requires"}
_DEEPEST = 20  # Typst limits how deeply functions and blocks may nest
_EXTERNAL = re.compile(r"[a-z][a-z0-9+.-]*:|//", re.IGNORECASE)


def place_name(path: str, anchor: str = "") -> str:
    """Return the name by which links and the index find a place in the book."""
    return f"{path}#{anchor}"


def _printed_children(parent: PrintElement) -> list[PrintElement | str]:
    printed = [each for each in parent.children if isinstance(each, str) or _is_printed(each)]
    illustrates = (isinstance(p, PrintElement) and {*p.classes} & _ILLUSTRATIONS for p in printed)
    if "rp-rule" in parent.classes and all(illustrates):
        # With no words to say how it works, a rule needs its formula.
        return [*(code for fold in parent.parts("details") for code in fold.parts("pre")), *printed]
    return printed


def _is_printed(element: PrintElement) -> bool:
    left_out = {*element.classes} & (_SCREEN_CLASSES | _FOOTNOTE_CLASSES)
    return not (left_out or element.tag in _SCREEN_TAGS)


class PageNodes:
    """The nodes of one page, whose title has this `level` in the book."""

    def __init__(self, root: PrintElement, path: str, level: int, images: Images) -> None:
        self._root = root
        self._path = path
        self._level = level
        self._images = images
        notes = (each for each in root.walk() if "footnote-item" in each.classes)
        self._notes = {f"#{note.attributes.get('id')}": note for note in notes}
        self._cited: set[str] = set()

    def nodes(self) -> list[_Node]:
        return self._children(self._root, 0)

    def _children(self, parent: PrintElement, depth: int) -> list[_Node]:
        if depth > _DEEPEST:
            return [parent.text.strip()]
        return [
            child if isinstance(child, str) else self._node(child, depth + 1)
            for child in _printed_children(parent)
        ]

    def _node(self, element: PrintElement, depth: int) -> dict[str, Any]:
        node: dict[str, Any] = {
            "tag": element.tag,
            "classes": element.classes,
            "attributes": element.attributes,
            "places": self._places(element),
            "align": element.style("text-align") or element.style("align"),
            "length": element.length,
            "children": [],
        }
        if element.tag == "table":
            return node | self._table(element, depth)
        if element.tag in ("pre", "code"):
            return node | {"text": element.text.rstrip("\n")}
        if "footnote-ref" in element.classes and element.parts("a"):
            return node | self._footnote(element.parts("a")[0].attributes.get("href", ""), depth)
        return node | {"children": self._children(element, depth)} | self._details(element)

    def _details(self, element: PrintElement) -> dict[str, Any]:
        if element.tag in HEADINGS:
            # The page's title is its only heading of the first rank.
            return {"tag": "heading", "level": self._level + max(int(element.tag[1]) - 1, 1)}
        if element.tag == "a":
            return self._link(element.attributes.get("href", "#"), element.text.strip())
        if element.tag == "img":
            return self._image(element)
        if element.tag == "ol":
            return {"start": element.number("start", 0) if "start" in element.attributes else None}
        return {}

    def _places(self, element: PrintElement) -> list[str]:
        names = (element.attributes.get(attribute) for attribute in ("id", "name"))
        return [place_name(self._path, name) for name in names if name]

    def _link(self, address: str, words: str) -> dict[str, Any]:
        if _EXTERNAL.match(address):
            shown = unquote(address).removeprefix("mailto:")
            bare = shown.split("//")[-1]
            is_in_words = words.rstrip("/") in (shown.rstrip("/"), bare.rstrip("/"))
            return {"tag": "web-link", "url": address, "shown": None if is_in_words else shown}
        if address == "#":
            return {"tag": "span"}
        path, _, anchor = address.partition("#")
        page = self._from_top(path)
        return {"tag": "link", "to": place_name(page, unquote(anchor)), "page": place_name(page)}

    def _image(self, element: PrintElement) -> dict[str, Any]:
        source = element.attributes.get("src", "")
        address = source if _EXTERNAL.match(source) else self._from_top(source)
        width = re.fullmatch(r"([1-9][0-9]{0,4})(%|px|)", element.style("width"))
        height = re.fullmatch(r"([1-9][0-9]{0,4})(?:px)?", element.style("height"))
        return {
            "image": self._images.staged(address) if source else None,
            "width": width and {"amount": int(width[1]), "unit": width[2] or "px"},
            "height": height and int(height[1]),
        }

    def _from_top(self, relative: str) -> str:
        return posixpath.normpath(posixpath.join("/", self._path, unquote(relative))).strip("/")

    def _footnote(self, address: str, depth: int) -> dict[str, Any]:
        """Return a citation of a footnote. The note's text goes with the first."""
        is_first = address in self._notes and address not in self._cited
        self._cited.add(address)
        children = self._children(self._notes[address], depth) if is_first else []
        return {"tag": "footnote", "note": place_name(self._path, address), "children": children}

    def _table(self, table: PrintElement, depth: int) -> dict[str, Any]:
        layout = TableLayout.of(table)
        rows = [[self._cell(cell, depth) for cell in row] for row in layout.rows]
        return {
            "children": [self._node(each, depth) for each in table.parts("caption")],
            "columns": layout.columns(),
            "head": rows[: layout.heading_rows],
            "rows": rows[layout.heading_rows :],
            "is_plain": layout.is_plain,
        }

    def _cell(self, cell: PlacedCell, depth: int) -> dict[str, Any]:
        node = self._node(cell.element, depth + 6)  # a cell costs Typst several levels
        node["places"] += self._places(cell.row)
        return node | {"x": cell.x, "colspan": cell.colspan, "rowspan": cell.rowspan}
