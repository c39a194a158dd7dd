"""Restores the structure that Google Docs and Word flatten when they save a web page."""

import re

from .tree import Element

_LIST_LEVEL = re.compile(r"lst-kix_\w+-([0-8])")


def take_title(root: Element) -> str:
    """Return the words of an opening paragraph in the style Title, which is emptied."""
    first = next((each for each in root.find("p", "h1") if each.words), None)
    if first is None or first.tag != "p" or not first.classes & {"title", "msotitle"}:
        return ""
    words = first.words
    first.children = list(first.find("img"))
    return words


def nest_lists(root: Element) -> None:
    """Put each list that names its level inside the item above it."""
    for body in root.find("body", "td"):
        above: list[tuple[int, Element]] = []
        for element in body.elements:
            named = _LIST_LEVEL.search(element["class"])
            if not named:
                above = []
                continue
            level, own = int(named[1]), Element(element.tag, element.line, element.attributes)
            above = [each for each in above if each[0] <= level]
            if not above:
                above.append((level, element))
                continue
            if above[-1][0] < level:
                above[-1][1].children.append(own)
                above.append((level, own))
            above[-1][1].children += element.children
            element.empty()
