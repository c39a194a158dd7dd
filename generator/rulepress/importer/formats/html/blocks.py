"""Writes a tree of HTML as lines of Markdown."""

import re
from collections.abc import Iterator
from itertools import groupby

from ....util.html import HEADINGS
from ...markdown_text import anchor, divider, pipe_row
from ..lines import INDENT, PageLine, boxed, joined, prefixed
from .inline import BREAK, as_line, inline
from .tables import HtmlGrid, grid_of, is_layout
from .tree import Element

FOOTNOTE = "#footnote"

_CONTAINERS = (
    *("address", "article", "aside", "body", "center", "dd", "details", "div", "dt", "fieldset"),
    *("figcaption", "figure", "footer", "form", "header", "hgroup", "html", "legend", "li", "main"),
    *("nav", "p", "section", "summary", "caption", "tbody", "td", "tfoot", "th", "thead", "tr"),
)
BLOCKS = (*_CONTAINERS, *HEADINGS, FOOTNOTE, "blockquote", "dl", "hr", "ol", "pre", "table", "ul")
_KINDS_OF_BOX = ("tip", "warning", "danger", "info", "example", "note")
_BOXES = {"admonition", "callout", "sidebar", "box", "boxed", "descriptive", "alert"}


def blocks_in(element: Element) -> list[PageLine]:
    return joined(_blocks(element))


def visible_lines(element: Element) -> Iterator[PageLine]:
    """Yield the words of each paragraph, with no marks, at the line where its block starts."""
    for is_block, group in groupby(element.children, _is_block):
        run = Element("span", children=list(group))
        if is_block:
            yield from (line for block in run.elements for line in visible_lines(block))
        else:
            yield PageLine(element.line, run.text)


def _blocks(element: Element) -> Iterator[list[PageLine]]:
    line = element.line
    for is_block, group in groupby(element.children, _is_block):
        nodes = list(group)
        elements = [node for node in nodes if isinstance(node, Element)]
        if is_block:
            yield from map(_block, elements)
        else:
            styled = Element("span", children=nodes, style=element.style)
            yield from _paragraphs(inline([styled]), elements[0].line if elements else line)
        line = elements[-1].line if elements else line


def _is_block(node: Element | str) -> bool:
    return isinstance(node, Element) and (node.tag in BLOCKS or any(node.find(*BLOCKS)))


def _paragraphs(markdown: str, line: int) -> Iterator[list[PageLine]]:
    for paragraph in filter(None, re.split(f"{BREAK}{{2,}}", markdown)):
        broken = "  \n".join(map(as_line, paragraph.split(BREAK)))
        yield [PageLine(line, text) for text in broken.split("\n")]


def _block(element: Element) -> list[PageLine]:
    if element.tag in HEADINGS:
        own = Element("span", attributes=element.attributes, children=element.children)
        words = re.sub(r" (#+)$", r" \\\1", " ".join(inline([own], "strong").split()))
        return [PageLine(element.line, f"{'#' * int(element.tag[1])} {words}")] if words else []
    lines = _without_anchor(element)
    if not element["id"] or element.tag == FOOTNOTE:
        return lines
    if lines and (heading := re.match("#+ ", lines[0].text)):
        marked = heading[0] + anchor(element["id"]) + lines[0].text[heading.end() :]
        return [PageLine(lines[0].number, marked), *lines[1:]]
    return joined([[PageLine(element.line, anchor(element["id"]))], lines])


def _without_anchor(element: Element) -> list[PageLine]:
    match element.tag:
        case "hr":
            return [PageLine(element.line, "***")]
        case "pre":
            return _code(element)
        case "blockquote":
            return prefixed(blocks_in(element), "> ", "> ")
        case "ul" | "ol":
            return _list(element)
        case "table":
            return _table(element)
        case "dl":
            return joined(_definitions(element))
        case "details":
            return _box(element, "???+" if "open" in element.attributes else "???")
        case "#footnote":
            return prefixed(blocks_in(element), f"[^{element['label']}]: ", INDENT)
        case "a" if element["href"]:  # around whole blocks, which Markdown cannot link
            first = next((each for each in element.find(*HEADINGS, "p") if each.words), None)
            if first:
                link = Element("a", first.line, {"href": element["href"]}, first.children)
                first.children = [link]
    is_box = element.tag == "aside" or element.classes & {*_BOXES, *_KINDS_OF_BOX}
    is_small = not any(element.find("h1", "h2"))
    return _box(element, "!!!") if is_box and is_small else blocks_in(element)


def _box(element: Element, marker: str) -> list[PageLine]:
    for first in element.elements[:1]:
        if first.tag == "summary" or any(name.endswith("title") for name in first.classes):
            first.tag, first.attributes = "h5", {}
    kind = next((kind for kind in _KINDS_OF_BOX if kind in element.classes), "note")
    return boxed(kind, blocks_in(element), marker)


def _code(element: Element) -> list[PageLine]:
    text = element.text.strip("\n")
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", text)), default=0))
    return (
        [PageLine(element.line, line) for line in (fence, *text.split("\n"), fence)] if text else []
    )


def _list(element: Element) -> list[PageLine]:
    items: list[Element] = []
    for child in element.children:
        if isinstance(child, Element) and child.tag == "li":
            items.append(child)
        elif items:  # such as a list that stands beside the item that it belongs to
            items[-1].children.append(child)
        elif isinstance(child, Element) or child.strip():
            items.append(Element("li", element.line, children=[child]))
    lines, number = list[PageLine](), _number(element["start"], 1)
    for item in items:
        number = _number(item["value"], number)
        marker = f"{number}. " if element.tag == "ol" else "- "
        if item["id"]:
            item.children.insert(0, Element("a", item.line, {"id": item["id"]}))
        inside: list[PageLine] = []
        for block in filter(None, _blocks(item)):
            is_tight = not inside or block[0].text.startswith(("- ", "1. "))
            inside += block if is_tight else [PageLine(block[0].number, ""), *block]
        lines += prefixed(inside, marker, " " * len(marker))
        number += 1
    return lines


def _number(written: str, otherwise: int) -> int:
    return int(written) if re.fullmatch("[0-9]{1,8}", written) else otherwise


def _definitions(element: Element) -> Iterator[list[PageLine]]:
    """Yield each term in bold, with the first paragraph about it on the same line."""
    term: list[PageLine] = []
    for part in _terms_and_meanings(element):
        if part.tag == "dt":
            yield term
            bold = Element("strong", attributes=part.attributes, children=part.children)
            term = [PageLine(part.line, " ".join(inline([bold]).split()))]
            continue
        lines = _block(part)
        if term and lines and not re.match(r"[-#>|`!?]|[0-9]+\. ", lines[0].text):
            lines[0], term = PageLine(term[0].number, f"{term[0].text} {lines[0].text}"), []
        yield from (term, lines)
        term = []
    yield term


def _terms_and_meanings(element: Element) -> Iterator[Element]:
    for child in element.children:
        if isinstance(child, Element) and child.tag == "div":
            yield from _terms_and_meanings(child)
        elif _is_block(child) and isinstance(child, Element):
            yield child
        elif isinstance(child, Element) or child.strip():
            yield Element("dd", element.line, children=[child])


def _table(table: Element) -> list[PageLine]:
    if is_layout(table):
        is_box = len(list(table.find("td", "th"))) == 1 and not any(table.find("h1", "h2"))
        return boxed("note", blocks_in(table)) if is_box else blocks_in(table)
    return joined(_grid(grid_of(table), table.line))


def _grid(grid: HtmlGrid, line: int) -> Iterator[list[PageLine]]:
    for caption in grid.captions:
        if words := cell_markdown(caption, "strong"):
            yield [PageLine(caption.line, f"**{words}**")]
    header = column_titles(grid)
    rows = [PageLine(row[0].line, pipe_row(map(cell_markdown, row))) for row in grid.rows]
    yield [PageLine(line, pipe_row(header)), PageLine(line, divider(len(header))), *rows]
    yield from map(blocks_in, grid.notes)


def column_titles(grid: HtmlGrid) -> list[str]:
    titles = ([cell_markdown(cell, "strong") for cell in column] for column in grid.header)
    return [" ".join(filter(None, column)) for column in titles]


def cell_markdown(cell: Element, without: str = "") -> str:
    """Return a cell on one line, with a break between its paragraphs."""
    own = Element("span", attributes={"id": cell["id"]}, style=cell.style)
    own.children = list(_flattened(cell))
    text = re.sub(f"{BREAK}+", " " if without else "<br>", inline([own], without))
    return text.replace("\t", " ")


def _flattened(element: Element) -> Iterator[Element | str]:
    number = _number(element["start"], 1)
    for child in element.children:
        if isinstance(child, str) or not _is_block(child):
            yield child
            continue
        marker = []
        if child.tag == "li":
            number = _number(child["value"], number) + 1
            marker = [f"{number - 1}. " if element.tag == "ol" else "• "]
        tag = "span" if child.tag in BLOCKS else child.tag
        inside = [*marker, *_flattened(child)]
        yield from (Element("br"), Element(tag, 0, child.attributes, inside, child.style))
        yield Element("br")
