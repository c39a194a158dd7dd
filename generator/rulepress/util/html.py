"""Reads the HTML that Rulepress has rendered into a tree, which prints back exactly as written.

A browser's parser would not do here: it rewrites entities, and ends a link at one inside it.
This one makes nothing safe. A book's own HTML goes through nh3 first.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import unescape

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")

_VOID = {"br", "col", "hr", "img", "input", "link", "meta", "source", "wbr"}
_DEEPEST = 512  # as in browsers, an element that is nested deeper holds nothing
_TOKEN = re.compile(
    r"""<!--.*?(?:-->|\Z) | <(?P<code>script|style)\b.*?(?:</(?P=code)>|\Z)
      | <(?P<slash>/?)(?P<tag>[a-zA-Z][\w:-]*+)(?:[^<>=]++|=\s*"[^"]*"|=\s*'[^']*'|=)*+>""",
    re.DOTALL | re.VERBOSE,
)
_ATTRIBUTE = re.compile(r"""\s([^\s=/>]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]*)))?""")


@dataclass(eq=False, slots=True)
class HtmlNode:
    """An element. A comment, a script and a stray end tag have no `tag`, and are all `start`."""

    tag: str = ""
    start: str = ""  # both tags, and the texts among the children, are as written
    end: str = ""
    children: list[HtmlNode | str] = field(default_factory=list)

    @property
    def attributes(self) -> dict[str, str]:
        found = _ATTRIBUTE.findall(self.start) if self.tag else ()
        return {name.lower(): unescape("".join(value)) for name, *value in found}

    @property
    def html(self) -> str:
        return self.start + self.inner_html + self.end

    @property
    def inner_html(self) -> str:
        return "".join([each if isinstance(each, str) else each.html for each in self.children])

    @property
    def escaped_text(self) -> str:
        return "".join(e if isinstance(e, str) else e.escaped_text for e in self.children)

    def descendants(self) -> Iterator[HtmlNode]:
        """Yield the nodes inside this one in reading order. Each may be changed as it comes."""
        waiting = self.children[::-1]
        while waiting:
            if isinstance(node := waiting.pop(), HtmlNode):
                yield node
                waiting += node.children[::-1]

    def find_all(self, tag: str) -> Iterator[HtmlNode]:
        return (node for node in self.descendants() if node.tag == tag)

    def remove_attribute(self, name: str) -> None:
        self.start = _ATTRIBUTE.sub(lambda found: "" if found[1] == name else found[0], self.start)

    def replace_with(self, html: str) -> None:
        self.tag, self.start, self.end, self.children = "", str(html), "", []


def parse_html(html: str) -> HtmlNode:
    """Return a node without a tag, whose children are the outermost elements and texts."""
    html, open_nodes, done = str(html), [HtmlNode()], 0  # Markup is slow to cut up
    for token in _TOKEN.finditer(html):
        children, tag = open_nodes[-1].children, (token["tag"] or "").lower()
        if done < token.start():
            children.append(html[done : token.start()])
        done = token.end()
        if tag and not token["slash"]:
            children.append(node := HtmlNode(tag, token[0]))
            if not (tag in _VOID or token[0].endswith("/>") or len(open_nodes) > _DEEPEST):
                open_nodes.append(node)
        elif tag and (open_nodes[-1].tag == tag or any(each.tag == tag for each in open_nodes)):
            while (node := open_nodes.pop()).tag != tag:
                pass
            node.end = token[0]
        else:
            children.append(HtmlNode("", token[0]))
    if done < len(html):
        open_nodes[-1].children.append(html[done:])
    return open_nodes[0]


def is_outside_link(address: str) -> bool:
    """Return whether this is a whole address on the web, or one for mail."""
    return bool(re.fullmatch(r"(?i)(?:https?://[^\s/]|mailto:\S)[^\s<>\"]*", address))


def is_script(address: str) -> bool:
    """Return whether a browser would run what a link to this address holds."""
    as_a_browser_reads_it = re.sub(r"\s", "", unescape(address))
    return bool(re.match(r"(?i)(javascript|vbscript):|data:text", as_a_browser_reads_it))
