"""Wraps a page's HTML as Markdown that MkDocs passes through unchanged.

Prose is already HTML here, since one parser both checks and renders it. Only the outermost
headings become Markdown again, for MkDocs' table of contents.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...util.html import HtmlNode, parse_html
from ..settings import TOC_DEPTH

_LINKED = (
    '<h{0} id="{1}">{2}<a class="headerlink" href="#{1}" title="Permanent link">&para;</a></h{0}>'
)
_ANCHORED_HEADING = re.compile(r'<h([1-6]) id="([\w-][^"\'\s{}]*)"(?: data-unsearched)?>')


Heading = tuple[int, str, str]  # its level, its id, and its words as HTML without tags


class Article(NamedTuple):
    """A page's text as it stands in the built page, with the headings that its contents list."""

    html: str
    headings: list[Heading]


class _Heading(NamedTuple):
    level: int
    id: str
    words: str

    def for_contents(self) -> Heading:
        return self.level, self.id, parse_html(self.words).escaped_text.strip()


def as_markdown(html: str) -> str:
    def written(block: str | _Heading) -> str:
        if isinstance(block, str):
            # Inside a block, MkDocs leaves everything alone but code fences and tabs.
            return re.sub(r"(?m)^[`~]|\t(?![^<>]*>)", _entity, block)
        words = re.sub(r"&#?\w+;|[\\`*_\[\]{}#]", _entity, block.words)
        return f"{'#' * block.level} {words} {{ id='{block.id}' }}"

    return "\n\n".join(map(written, _blocks(parse_html(html)))) + "\n"


def article_of(root: HtmlNode) -> Article:
    """Return what MkDocs would make of `as_markdown`. The tree is changed on the way."""
    blocks = list(_blocks(root))
    listed = (each for each in blocks if isinstance(each, _Heading) and each.level <= TOC_DEPTH)
    content = (each if isinstance(each, str) else _LINKED.format(*each) for each in blocks)
    return Article("\n".join(content), [heading.for_contents() for heading in listed])


def _blocks(root: HtmlNode) -> Iterator[str | _Heading]:
    """Yield the outermost headings, and the HTML that lies between them."""
    between = list[str]()
    _remove_repeats(root)
    for node in root.children:
        if isinstance(node, str):
            between.append(node)
        elif (found := _ANCHORED_HEADING.fullmatch(node.start)) and node.inner_html.strip():
            yield from _wrapped("".join(between))
            yield _Heading(int(found[1]), found[2], " ".join(node.inner_html.split()))
            between.clear()
        else:
            between.append(node.html)
    yield from _wrapped("".join(between))


def _remove_repeats(root: HtmlNode) -> None:
    """Remove each id that an earlier element has, and each link inside another."""
    seen: set[str] = set()
    for node in root.descendants():
        if " id=" in node.start and (id := node.attributes.get("id")) is not None:
            if id in seen:  # a text may be embedded twice
                node.remove_attribute("id")
            seen.add(id)
        if node.tag == "a":  # a cell that links to its row's page may hold a link itself
            for inner in node.find_all("a"):
                inner.tag = inner.start = inner.end = ""


def _wrapped(html: str) -> list[str]:
    return [f'<div class="rp-text">\n{html.strip()}\n</div>'] if html.strip() else []


def _entity(match: re.Match[str]) -> str:
    return match[0] if len(match[0]) > 1 else f"&#{ord(match[0])};"
