"""Renders prose to HTML in which nothing that a book wrote can run."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from html import escape
from itertools import count
from typing import TYPE_CHECKING

from markupsafe import Markup

from ...frontend.source.markdown import HOLE, HOLE_END
from ...model import (
    Address,
    Anchor,
    CellRef,
    Embed,
    Excerpt,
    InlineValue,
    Link,
    Mark,
    Prose,
    Value,
    ValueFormat,
)
from ...model.display import show_as_it_is
from ...model.labels import Labels
from ...releases import Edition
from ...util.html import HEADINGS, HtmlNode, parse_html
from ..books import Addresses
from ..rolls.tags import RollTags
from .commonmark import CommonMark
from .excerpts import drop_typed_id, steps_below, with_headings_moved

if TYPE_CHECKING:
    from .python_markdown import PythonMarkdown

_HOLES = f"{HOLE}([0-9]+){HOLE_END}"
_LONGEST_AMOUNT = 24  # a longer one might not fit on a phone's line
_CELL_HOLE = re.compile(f'<span class="{_HOLES}"></span>')
_BLOCK_HOLE = re.compile(f'<hr class="{_HOLES}">')

# Renders a mark that is a block, under a heading of the given level, or a cell that rolls.
RenderBlock = Callable[[Mark, int], str]


@dataclass(frozen=True)
class Macros:
    """The macros of book/parts.html that prose needs."""

    link: Callable[..., str]
    amount: Callable[..., str]
    scrolling: Callable[..., str]


class ProseRenderer:
    """Renders one page's texts. Each mark is a hole in the Markdown, which is filled later."""

    def __init__(
        self,
        addresses: Addresses,
        labels: Labels,
        macros: Macros,
        render_block: RenderBlock,
        rolls: RollTags,
    ) -> None:
        self._addresses = addresses
        self._labels = labels
        self._macros = macros
        self._render_block = render_block
        self._rolls = rolls
        self._texts = count(1)
        self._markdown = _markdown_of(addresses.edition)

    def block(self, prose: Prose, level: int = 1, excerpt: Excerpt | None = None) -> Markup:
        """Return the prose as HTML. `level` is that of the heading above it."""
        marks: list[Mark] = []
        rendered = self._markdown.block(self._with_holes(prose, marks), next(self._texts))
        top, steps = level, steps_below(level, rendered)
        if excerpt:
            rendered = with_headings_moved(rendered, steps)
        elif not any(isinstance(mark, Anchor) for mark in marks):  # so this is no page's own text
            rendered = with_headings_moved(rendered, max(0, steps))

        def name_heading(match: re.Match[str]) -> str:
            if isinstance(mark := marks[int(match[2])], Anchor):
                return f'<h{match[1]} id="{escape(mark.name)}">'
            return match[0]

        safe = self._cleaned(re.sub(rf"<h([1-6])>{_HOLES} ", name_heading, rendered), marks)
        root = parse_html(safe.replace("<p></p>", ""))
        self._rolls.mark_phrases(root)
        for node in root.descendants():
            if node.tag in HEADINGS:
                level = int(node.tag[1])
            elif hole := _BLOCK_HOLE.fullmatch(node.start):
                mark = marks[int(hole[1])]
                if excerpt and isinstance(mark, Embed) and mark.appended:  # it follows the title
                    mark, level = replace(mark, appended=False), max(top, 1 + steps)
                node.replace_with(self._render_block(mark, level))
            elif excerpt and excerpt.source:
                drop_typed_id(node)
        for table in root.find_all("table"):
            if table.start == "<table>" and not any(table.find_all("table")):
                self._make_scrollable(table)
        return Markup(root.html)

    def inline(self, prose: Prose | str) -> Markup:
        """Return a cell or a label as HTML, which is one line of text unless it has several."""
        html = self._inline(prose)
        return html if _has_lines(prose) else self._rolls.with_phrases(html)

    def _inline(self, prose: Prose | str) -> Markup:
        if isinstance(prose, str):
            if self._markdown.is_plain(prose):
                return Markup.escape(prose)
            prose = Prose((prose,))
        if _has_lines(prose):
            return self.block(prose)
        marks: list[Mark] = []
        rendered = self._markdown.inline(self._with_holes(prose, marks), next(self._texts))
        return Markup(self._cleaned(rendered, marks))

    def value(self, value: Value, format: ValueFormat) -> Markup:
        shown = show_as_it_is(value, format, self._labels).replace(HOLE, "")
        is_amount = format.unit and " " in shown and len(shown) <= _LONGEST_AMOUNT
        return Markup(self._macros.amount(shown)) if is_amount else Markup.escape(shown)

    def _make_scrollable(self, table: HtmlNode) -> None:
        """Make a table that is typed in a page look and work like one that is defined."""
        for cell in table.find_all("th"):
            if not cell.children and cell.attributes.keys() <= {"style"}:
                cell.replace_with(f"<td{cell.start.removeprefix('<th')}</td>")
        table.replace_with(self._macros.scrolling(Markup(table.inner_html)))

    def _with_holes(self, prose: Prose, marks: list[Mark]) -> str:
        """Return Markdown with each mark as a numbered hole, which the parser takes for a word."""
        pieces = []
        for part in prose.parts:
            if isinstance(part, str):
                pieces.append(part.replace(HOLE, ""))
            elif isinstance(part, Address):
                pieces.append(self._addresses.of(part.target) or "#")
            else:
                hole = f"{HOLE}{len(marks)}{HOLE_END}"
                pieces.append(f"{hole} " if isinstance(part, Anchor) else hole)
                marks.append(part)
        return "".join(pieces)

    def _cleaned(self, rendered: str, marks: list[Mark]) -> str:
        """Return safe HTML with its links and values filled in. Each block is left as an `<hr>`."""

        def fill(match: re.Match[str]) -> str:
            match marks[int(match[1])]:
                case Link(target, label):
                    return self._macros.link(self._addresses.of(target), self._inline(label))
                case InlineValue(cell=CellRef()) if not _is_in_tag(match):
                    return f'<span class="{match[0]}"></span>'  # cleaning would strip its roll
                case InlineValue(value, format):
                    shown = self.value(value, format)
                    return escape(shown.striptags()) if _is_in_tag(match) else shown
                case Anchor():
                    return ""
            return f"<hr class={match[0]}>"  # an empty block, which no unclosed tag can enter

        safe = self._markdown.cleaned(re.sub(_HOLES, fill, rendered))
        return _CELL_HOLE.sub(lambda hole: self._render_block(marks[int(hole[1])], 0), safe)


def _has_lines(prose: Prose | str) -> bool:
    parts = [prose] if isinstance(prose, str) else prose.parts
    return any(isinstance(part, str) and "\n" in part.strip() for part in parts)


def _markdown_of(edition: Edition) -> "CommonMark | PythonMarkdown":
    if edition.book.extensions is None:
        return CommonMark()
    from .python_markdown import renderer_for  # slow to load

    return renderer_for(edition.book.extensions, edition.project_extensions)


def _is_in_tag(hole: re.Match[str]) -> bool:
    """Return whether the hole is inside a tag, as in an image's description."""
    return hole.string.rfind("<", 0, hole.start()) > hole.string.rfind(">", 0, hole.start())
