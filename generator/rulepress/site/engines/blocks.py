"""Wraps a page's HTML as Markdown that MkDocs passes through unchanged.

Prose is already HTML here, since one parser both checks and renders it. Only the outermost
headings become Markdown again, for MkDocs' table of contents.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

TOC_DEPTH = 3

_LINKED = (
    '<h{0} id="{1}">{2}<a class="headerlink" href="#{1}" title="Permanent link">&para;</a></h{0}>'
)
_TAG = re.compile(r"""<(/?)(\w+)(?:"[^"]*"|[^">])*>""")
_ID = re.compile(r' id="([^"]*)"')
_HEADING = re.compile(r'<h([1-6]) id="([\w-][^"\'\s{}]*)">(.*\S.*)</h\1>', re.DOTALL)
_VOID = {"br", "col", "hr", "img", "input", "wbr"}


class _Heading(NamedTuple):
    level: int
    id: str
    words: str


def as_markdown(html: str) -> str:
    def written(block: str | _Heading) -> str:
        if isinstance(block, str):
            # Inside a block, MkDocs leaves everything alone but code fences and tabs.
            return re.sub(r"(?m)^[`~]|\t(?![^<>]*>)", _entity, block)
        words = re.sub(r"&#?\w+;|[\\`*_\[\]{}#]", _entity, block.words)
        return f"{'#' * block.level} {words} {{ id='{block.id}' }}"

    return "\n\n".join(map(written, _blocks(html))) + "\n"


def as_html(html: str) -> tuple[str, list[dict[str, Any]]]:
    """What MkDocs makes of `as_markdown`: the page's content, and its headings for the contents."""
    blocks = list(_blocks(html))
    listed = (each for each in blocks if isinstance(each, _Heading) and each.level <= TOC_DEPTH)
    return (
        "\n".join(each if isinstance(each, str) else _LINKED.format(*each) for each in blocks),
        [{"level": h.level, "id": h.id, "name": _TAG.sub("", h.words).strip()} for h in listed],
    )


def _without_repeated_ids(html: str) -> str:
    """An anchor in a text that is embedded twice belongs to the first."""
    seen: set[str] = set()

    def keep_if_first(id: re.Match[str]) -> str:
        is_first = id[1] not in seen
        seen.add(id[1])
        return id[0] if is_first else ""

    ids = _ID.findall(html)
    is_sound = len(set(ids)) == len(ids)
    return html if is_sound else _TAG.sub(lambda tag: _ID.sub(keep_if_first, tag[0]), html)


def _without_nested_links(html: str) -> str:
    """A cell that links to its row's page may hold a link itself. The outer one wins."""
    open_links = 0

    def keep_if_outermost(tag: re.Match[str]) -> str:
        nonlocal open_links
        if tag[2] != "a":
            return tag[0]
        open_links += -1 if tag[1] else 1
        return tag[0] if open_links == (0 if tag[1] else 1) else ""

    return _TAG.sub(keep_if_outermost, html) if "<a" in html else html


def _blocks(html: str) -> Iterator[str | _Heading]:
    """The outermost headings, and the HTML that lies between them."""
    html = _without_nested_links(_without_repeated_ids(html))
    depth = start = done = 0
    for tag in _TAG.finditer(html):
        if tag[2] in _VOID or tag[0].endswith("/>"):
            continue
        start = start if depth else tag.start()
        depth += -1 if tag[1] else 1
        if not depth and (heading := _HEADING.fullmatch(html, start, tag.end())):
            yield from _wrapped(html[done:start])
            yield _Heading(int(heading[1]), heading[2], " ".join(heading[3].split()))
            done = tag.end()
    yield from _wrapped(html[done:])


def _wrapped(html: str) -> list[str]:
    return [f'<div class="rp-text">\n{html.strip()}\n</div>'] if html.strip() else []


def _entity(match: re.Match[str]) -> str:
    return match[0] if len(match[0]) > 1 else f"&#{ord(match[0])};"
