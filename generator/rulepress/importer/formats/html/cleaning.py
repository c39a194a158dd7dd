"""Takes out of a tree what is private or cannot be Markdown, and finds its footnotes."""

import re
from collections.abc import Collection
from urllib.parse import parse_qs, unquote

from ....util.html import HEADINGS, is_script
from ...imported_page import Comment
from ..losses import EQUATION, HIDDEN, Loss, Losses
from ..styles import hides
from .blocks import BLOCKS, FOOTNOTE
from .inline import NOTE
from .tree import COMMENT, Element

_ACTIVE = Loss(
    "a book cannot hold `<{}>`, so it is left out",
    "if it showed something that readers need, add that as words or as a picture",
)
_FRAME = Loss("a book cannot show `{}` inside a page, so it is now a link", "check its words")


_UNSEEN = ("head", "title", "meta", "link", "base", "style", "noscript", "datalist", "annotation")
_CONTROLS = ("script", "svg", "canvas", "input", "select", "textarea", "button", "applet", "map")
_PLAYERS = ("iframe", "frame", "video", "audio", "embed", "object")
_HEADING_LINKS = {"headerlink", "anchor", "anchor-heading", "hash-link", "heading-anchor"}
_NOTE_MARK = re.compile(r"\[?[0-9]{1,4}\]?|[*†‡]+")
_GOOGLE_REDIRECT = "https://www.google.com/url?"


def take_private(root: Element, losses: Losses) -> list[Comment]:
    """Empty the comments and all that is hidden, and return their words."""
    comments = []
    for element in root.find():
        if element.tag == COMMENT:
            if (words := element.text.strip()) and not re.match(r"\[(?:if|endif)\b", words):
                comments.append(Comment(element.line, words))
        elif element.tag in (*_UNSEEN, "script", "html", "body"):  # a script may unhide the body
            continue
        elif _is_hidden(element) or _is_remark(element):
            pictures = [each["src"] for each in (element, *element.find()) if each.tag == "img"]
            files = (f"![]({each})" for each in pictures if not each.startswith("data:"))
            if re.search(r"\w|…", words := " ".join([element.words, *files]).strip()):
                comments.append(Comment(element.line, words))
                losses.add(HIDDEN, element.line)
        else:
            continue
        element.children = []
        if element.tag not in ("td", "th"):  # or its neighbours would move up
            element.empty()
    return comments


def _is_hidden(element: Element) -> bool:
    is_folded = element["hidden"] == "until-found"
    is_marked = "hidden" in element.attributes and not is_folded
    return is_marked or hides(element.style) or element.tag == "template"


def _is_remark(element: Element) -> bool:
    """Return whether it is a reviewer's comment or deletion, saved by Word or Google Docs."""
    if element.style.get("mso-element", "").startswith("comment") or "msodel" in element.classes:
        return True
    links = [element] if element.tag == "a" else []
    if element.tag == "div":
        links = [a for p in element.elements[:1] if p.tag == "p" for a in p.elements[:1]]
    return any(re.match("#(?:cmnt|_msocom)", link["href"]) for link in links)


def take_active(root: Element, losses: Losses) -> None:
    """Replace what Markdown cannot say by the nearest thing that it can."""
    for element in root.find():
        tag = element.tag
        if tag in _UNSEEN or _is_heading_link(element):
            id = element["id"]
            element.empty()
            element.attributes = {"id": id}
        elif tag == "input" and element["type"].lower() in ("checkbox", "radio"):
            element.tag = "span"
            element.children = ["☑" if "checked" in element.attributes else "☐"]
        elif tag in _PLAYERS and (address := _source_of(element)):
            losses.add(_FRAME, element.line, address)
            element.children = [element["title"] or address]
            element.tag, element.attributes = "a", {"href": address}
        elif tag in (*_CONTROLS, *_PLAYERS) and not (tag == "button" and element.words):
            losses.add(_ACTIVE, element.line, tag)
            element.empty()
        elif tag == "math":
            losses.add(EQUATION, element.line, element.words)
        elif tag == "img" and element["data-src"]:  # which a script would have loaded
            element.attributes["src"] = element["data-src"]
        elif tag == "a":
            element.attributes["href"] = _target(element["href"].strip())


def _is_heading_link(element: Element) -> bool:
    """Return whether it is the `¶` or the `[edit]` that a site puts beside each heading."""
    if "mw-editsection" in element.classes:
        return True
    return bool(element.classes & _HEADING_LINKS) and not re.search(r"\w", element.text)


def _source_of(player: Element) -> str:
    addresses = [player["src"], player["data"], *(each["src"] for each in player.find("source"))]
    return next((a for a in addresses if a and not is_script(a) and a != "about:blank"), "")


def _target(address: str) -> str:
    if address.startswith(_GOOGLE_REDIRECT):
        address = parse_qs(address.removeprefix(_GOOGLE_REDIRECT)).get("q", [address])[0]
    return "" if is_script(address) or address == "#" else address


def mark_footnotes(root: Element) -> None:
    """Make a footnote of each item or paragraph that a raised number links to."""
    places = {id: each for each in root.find("li", "p", "div", "aside") for id in _own_ids(each)}
    notes: dict[Element, Element] = {}
    cited_from = set[str]()
    for mark in list(root.find("sup", "a")):
        link = mark if mark.tag == "a" else next(mark.find("a"), mark)
        is_raised = mark.tag == "sup" or any(mark.find("sup")) or "noteref" in mark["role"]
        place = places.get(unquote(link["href"][1:])) if link["href"].startswith("#") else None
        if place and is_raised and _NOTE_MARK.fullmatch(mark.words) and place.line >= mark.line:
            label = {"label": str(len(notes) + 1)}
            note = notes.setdefault(place, Element(FOOTNOTE, place.line, label))
            cited_from |= {
                f"#{id}" for each in (mark, link) for id in (each["id"], each["name"]) if id
            }
            mark.tag, mark.attributes, mark.children = NOTE, note.attributes, []
            link.attributes = link.attributes if link is mark else {}
    for place, note in notes.items():
        for link in place.find("a"):
            if link["href"] in cited_from:
                link.empty()
        note.children = place.children
        place.empty()
    root.children += notes.values()


def _own_ids(element: Element) -> list[str]:
    first = [each for each in element.elements[:1] if each.tag == "a"]
    return [id for each in (element, *first) for id in (each["id"], each["name"]) if id]


def keep_anchors(root: Element, linked_from_outside: Collection[str]) -> None:
    """Leave an `id` only where a link leads, and turn the links to the very top into words."""
    links = [link for link in root.find("a") if link["href"].startswith("#")]
    wanted = {*linked_from_outside, *(unquote(link["href"][1:]) for link in links)}
    found = set[str]()
    for element in root.find():
        ids = [element["id"], element["name"] if element.tag == "a" else ""]
        id = next((id for id in ids if id in wanted and id not in found), "")
        element.attributes["id"] = id if not re.search(r'["<>&]', id) else ""
        found.add(id)
    for link in links:
        if link["href"] == "#top" and "top" not in found:
            link.attributes["href"] = ""
    for parent in (root, *root.find(*BLOCKS)):
        _move_into_headings(parent)


def _move_into_headings(parent: Element) -> None:
    """Move each empty anchor that stands just before a heading into it."""
    waiting: list[Element] = []
    for child in parent.children:
        if isinstance(child, str):
            waiting = [] if child.strip() else waiting
        elif child["id"] and not child.children and child.tag in ("a", "span"):
            waiting.append(child)
        else:
            if child.tag in HEADINGS:
                for each in waiting:
                    child.children.insert(0, Element("a", each.line, {"id": each["id"]}))
                    each.empty()
            waiting = []
