"""Fits the HTML of a text into the page that shows it."""

import re

from markupsafe import Markup

from ...util.html import HtmlNode, parse_html

_FOOTNOTE_ID = re.compile(r"fn(?:ref)?[0-9]*[-:]")


def steps_below(level: int, html: str) -> int:
    """Return how far its headings must move down for the highest to be just below `level`."""
    return level + 1 - min(map(int, re.findall("<h([1-6])", html)), default=2)


def with_headings_moved(html: str, steps: int) -> str:
    return re.sub("(</?h)([1-6])", lambda tag: f"{tag[1]}{min(6, int(tag[2]) + steps)}", html)


def drop_typed_id(node: HtmlNode) -> None:
    """Remove an id that was typed for the original, since the copy's page may have that id too."""
    if " id=" in node.start and not _FOOTNOTE_ID.match(node.attributes.get("id", "")):
        node.remove_attribute("id")


def unsearched(html: str) -> Markup:
    """Return the HTML marked for the search to skip. A wrapper would hide its headings."""
    pieces = []
    for node in parse_html(html).children:
        if isinstance(node, str):
            pieces.append(f"<span data-unsearched>{node}</span>" if node.strip() else node)
        else:
            if node.tag and "data-unsearched" not in node.attributes:
                node.start = re.sub(r"\s*/?>\Z", " data-unsearched>", node.start)
            pieces.append(node.html)
    return Markup("".join(pieces))
