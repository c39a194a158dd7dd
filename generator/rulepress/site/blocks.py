"""Wraps a page's HTML as Markdown that MkDocs passes through unchanged.

Prose is already HTML here, since one parser both checks and renders it. Only the outermost
headings become Markdown again, for MkDocs' table of contents.
"""

import re
from collections.abc import Iterator

_TAG = re.compile(r"""<(/?)(\w+)(?:"[^"]*"|[^">])*>""")
_ID = re.compile(r' id="([^"]*)"')
_HEADING = re.compile(r'<h([1-6]) id="([\w-][^"\'\s{}]*)">(.*\S.*)</h\1>', re.DOTALL)
_VOID = {"br", "col", "hr", "img", "input", "wbr"}


def as_markdown(html: str) -> str:
    mended = _without_nested_links(_without_repeated_ids(html))
    return "\n\n".join(_blocks(mended)) + "\n"


def _without_repeated_ids(html: str) -> str:
    """An anchor in a text that is embedded twice belongs to the first."""
    seen: set[str] = set()

    def keep_if_first(id: re.Match[str]) -> str:
        is_first = id[1] not in seen
        seen.add(id[1])
        return id[0] if is_first else ""

    return _TAG.sub(lambda tag: _ID.sub(keep_if_first, tag[0]), html)


def _without_nested_links(html: str) -> str:
    """A cell that links to its row's page may hold a link itself. The outer one wins."""
    open_links = 0

    def keep_if_outermost(tag: re.Match[str]) -> str:
        nonlocal open_links
        if tag[2] != "a":
            return tag[0]
        open_links += -1 if tag[1] else 1
        return tag[0] if open_links == (0 if tag[1] else 1) else ""

    return _TAG.sub(keep_if_outermost, html)


def _blocks(html: str) -> Iterator[str]:
    """Outermost headings as Markdown, and what lies between them as raw HTML."""
    depth = start = done = 0
    for tag in _TAG.finditer(html):
        if tag[2] in _VOID or tag[0].endswith("/>"):
            continue
        start = start if depth else tag.start()
        depth += -1 if tag[1] else 1
        if not depth and (heading := _HEADING.fullmatch(html, start, tag.end())):
            yield from _raw(html[done:start])
            words = re.sub(r"&#?\w+;|[\\`*_\[\]{}#]", _entity, " ".join(heading[3].split()))
            yield f"{'#' * int(heading[1])} {words} {{ id='{heading[2]}' }}"
            done = tag.end()
    yield from _raw(html[done:])


def _raw(html: str) -> list[str]:
    # Inside a block, MkDocs leaves everything alone but code fences and tabs.
    inert = re.sub(r"(?m)^[`~]|\t(?![^<>]*>)", _entity, html.strip())
    return [f'<div class="rp-text">\n{inert}\n</div>'] if inert else []


def _entity(match: re.Match[str]) -> str:
    return match[0] if len(match[0]) > 1 else f"&#{ord(match[0])};"
