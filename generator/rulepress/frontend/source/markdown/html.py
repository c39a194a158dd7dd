"""The HTML that a book may use."""

import re

from ....util.html import is_script

ALLOWED_TAGS = frozenset(
    {"a", "abbr", "b", "br", "cite", "code", "del", "dfn", "em", "i", "img", "ins", "kbd", "mark"}
    | {"q", "rp", "rt", "ruby", "s", "samp", "small", "span", "strike", "strong", "sub", "sup"}
    | {"u", "var", "wbr", "aside", "blockquote", "center", "details", "div", "figcaption"}
    | {"figure", "hr", "p", "pre", "section", "summary", "h1", "h2", "h3", "h4", "h5", "h6"}
    | {"dd", "dl", "dt", "li", "ol", "ul"}
    | {"caption", "col", "colgroup", "table", "tbody", "td", "tfoot", "th", "thead", "tr"}
)
# A phrase runs on across these.
INLINE_TAGS = (
    *("a", "abbr", "b", "cite", "del", "dfn", "em", "i", "ins", "mark", "s", "small", "span"),
    *("strike", "strong", "u", "var", "wbr"),
)

TAG = r"""</?([a-zA-Z][a-zA-Z0-9-]*)(?:[\s/](?:"[^"<]*"|'[^'<]*'|[^<>"'])*)?>"""
ATTRIBUTE = re.compile(r"""(?<![\w:-])([\w:-]++)\s*+=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")

_ACTIVE_TAGS = {"script", "style", "iframe", "object", "embed", "form", "base", "meta", "svg"}


def danger_in(tag: str, written: str) -> str | None:
    """Return what in this tag could run code, if anything."""
    if tag.lower() in _ACTIVE_TAGS and not written.startswith("</"):
        return f"`<{tag}>`"
    for name, *values in ATTRIBUTE.findall(written):
        if name.lower().startswith("on") or is_script("".join(values)):
            return f"this `{name}`"
    return None
