"""Makes the Markdown inside HTML count, where a tag asks for that with `markdown="1"`."""

import re
import textwrap
from collections.abc import Iterator

from ...diagnostics.places import Edit
from ...frontend.source.markdown import html
from ...frontend.source.markdown.parser import inline_parser
from ..imported_page import ImportedPage

_TAG = re.compile(html.TAG)
_ASKING = re.compile(r"""\s+markdown(?:\s*=\s*["']?(\w+)["']?)?(?=[\s>])""")
_QUOTED = re.compile(r'"[^"]*"')
_HOLD_A_LINE = ("p", "summary", "td", "th", "figcaption", "dt", "caption", "span")
_BOXES = ("div", "details", "aside", "section", "blockquote", "center")
_DEEPEST = 8


def open_html_boxes(page: ImportedPage, every_box: bool = False) -> None:
    """Put empty lines inside each such tag. With `every_box`, a box need not ask."""
    if every_box:
        page.substitute(_TAG, lambda tag: _asking(tag[0]) if tag[1].lower() in _BOXES else tag[0])
    for _ in range(_DEEPEST):
        if "markdown" not in page.text or not (edits := list(_outermost_boxes(page))):
            return
        page.edit(edits)


def _asking(tag: str) -> str:
    return tag if tag.startswith("</") or _ASKING.search(tag) else f"{tag[:-1]} markdown>"


def _blanked_if_spaced(value: re.Match[str]) -> str:
    """Return a quoted value in which no word can be taken for an attribute."""
    return "_" * len(value[0]) if " " in value[0] else value[0]


def _outermost_boxes(page: ImportedPage) -> Iterator[Edit]:
    text, masked, done = page.text, page.masked, 0
    for tag in _TAG.finditer(text):
        asking = _ASKING.search(_QUOTED.sub(_blanked_if_spaced, tag[0]))
        if not asking or tag.start() < done or masked[tag.start()] == "\0":
            continue
        yield Edit(tag.start() + asking.start(), tag.start() + asking.end(), "")
        if asking[1] == "0" or (end := _end_tag(text, tag)) is None:
            continue
        done, inside = end, text[tag.end() : end]
        if asking[1] == "span" or (tag[1].lower() in _HOLD_A_LINE and asking[1] != "block"):
            yield Edit(tag.end(), end, inline_parser().renderInline(inside.strip()))
        else:
            yield from _as_blocks(text, tag, end)


def _as_blocks(text: str, tag: re.Match[str], end: int) -> Iterator[Edit]:
    """Yield edits that set a box's content apart from its tags, and at their margin."""
    before = text[text.rfind("\n", 0, tag.start()) + 1 : tag.start()]
    margin = "" if before.strip(" \t>") else before
    first, _, rest = text[tag.end() : end].partition("\n")
    lines = textwrap.dedent("\n".join(line.removeprefix(margin) for line in rest.split("\n")))
    # A fold's title is HTML, which would take in the lines under it.
    inside = re.sub(r"</summary>\n(?=.)", "</summary>\n\n", f"{first.strip()}\n{lines}".strip())
    padded = ["", *inside.split("\n"), ""]
    placed = (margin + line if line else margin.rstrip(" ") for line in padded)
    yield Edit(tag.end(), end, "\n" + "\n".join(placed) + f"\n{margin}")
    line_end = text.find("\n", end)
    if line_end >= 0 and re.match(r"\n[ \t>]*[^\s<>]", text[line_end : line_end + 80]):
        yield Edit(line_end, line_end, f"\n{margin.rstrip()}")


def _end_tag(text: str, opening: re.Match[str]) -> int | None:
    depth = 0
    for tag in re.compile(rf"(?i)<(/?){opening[1]}\b").finditer(text, opening.start()):
        depth += -1 if tag[1] else 1
        if depth == 0:
            return tag.start()
    return None
