"""Parses a web page as a browser does, into a tree in which each element knows its style."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from ....diagnostics import SourceFile
from ....util.grouping import grouped
from ..lines import MAX_DEPTH, too_deep
from ..styles import Style, StyleRule, read_rules, read_style

COMMENT = "#comment"


@dataclass(eq=False, slots=True)
class Element:
    tag: str
    line: int = 0  # in the original, counted from 0
    attributes: dict[str, str] = field(default_factory=dict)
    children: list[Element | str] = field(default_factory=list)
    style: Style = field(default_factory=dict)

    def __getitem__(self, attribute: str) -> str:
        return self.attributes.get(attribute, "")

    @property
    def classes(self) -> set[str]:
        return set(self["class"].lower().split())

    @property
    def text(self) -> str:
        """Return the characters inside, less those of comments."""
        if self.tag == "br":
            return "\n"
        shown = (each for each in self.children if isinstance(each, str) or each.tag != COMMENT)
        return "".join(each if isinstance(each, str) else each.text for each in shown)

    @property
    def words(self) -> str:
        return " ".join(self.text.split())

    @property
    def elements(self) -> list[Element]:
        return [child for child in self.children if isinstance(child, Element)]

    def find(self, *tags: str) -> Iterator[Element]:
        """Yield the elements inside that have one of the tags, or else all, in reading order."""
        waiting = self.elements[::-1]
        while waiting:
            element = waiting.pop()
            if not tags or element.tag in tags:
                yield element
            waiting += element.elements[::-1]

    def empty(self) -> None:
        """Make the element stand for nothing."""
        self.tag, self.attributes, self.children = "span", {}, []


def parse(file: SourceFile, linked_css: Callable[[str], str]) -> Element:
    """Return the whole document. `linked_css` gives the style sheet at an address."""
    from justhtml import JustHTML  # slow to import, and few books need it

    parsed = JustHTML(file.text, sanitize=False, track_node_locations=True, scripting_enabled=False)
    nodes: list[tuple[Element, Any]] = []
    root = _element(parsed.root, 0, 0, nodes, file)
    sheets = (
        each.text if each.tag == "style" else linked_css(each["href"])
        for each in root.find("style", "link")
        if (each.tag == "style" or "stylesheet" in each["rel"].lower()) and each["media"] != "print"
    )
    _apply([rule for sheet in sheets for rule in read_rules(sheet)], nodes)
    return root


def _element(
    node: Any, line: int, depth: int, nodes: list[tuple[Element, Any]], file: SourceFile
) -> Element:
    line = min(node.origin_line or line + 1, len(file.line_starts)) - 1
    if depth > MAX_DEPTH:
        raise too_deep(file.line(line))
    if node.name == COMMENT:
        return Element(COMMENT, line, children=[node.data or ""])
    element = Element(node.name, line, {k: v or "" for k, v in (node.attrs or {}).items()})
    nodes.append((element, node))
    inside = getattr(node, "template_content", None) or node
    for child in inside.children or ():
        if child.name == "#text":
            element.children.append(child.data or "")
        elif child.name == COMMENT or child.name[0].isalpha():
            element.children.append(_element(child, line, depth + 1, nodes, file))
    return element


def _apply(rules: list[StyleRule], nodes: list[tuple[Element, Any]]) -> None:
    from justhtml import SelectorError, matches

    ranked = enumerate(sorted(rules, key=lambda rule: rule.specificity))
    by_subject = grouped((rule.subject, (rank, rule)) for rank, rule in ranked)
    for element, node in nodes:
        names = ["", element.tag, f"#{element['id']}", *(f".{c}" for c in element["class"].split())]
        for _, rule in sorted(each for name in {*names} for each in by_subject.get(name, ())):
            try:
                if rule.selector == rule.subject or matches(node, rule.selector):
                    element.style |= rule.style
            except SelectorError:
                continue  # a browser skips a rule that it cannot read, too
        element.style |= read_style(element["style"])
