"""Renders prose to HTML in which nothing that a book wrote can run."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from html import escape
from itertools import count
from typing import Any

import nh3
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markupsafe import Markup

from ...frontend.source.markdown import HOLE, HOLE_END, dialect, html
from ...model import Address, Anchor, CellRef, InlineValue, Link, Mark, Prose, Value, ValueFormat
from ...model.display import show
from ...model.labels import Labels
from ...util.html import HEADINGS, HtmlNode, parse_html
from ..books import Addresses
from ..rolls.tags import RollTags

_HOLES = f"{HOLE}([0-9]+){HOLE_END}"
_IS_PLAIN = re.compile(r"[^*_`\[<&\\~\n]*")
_LONGEST_AMOUNT = 24  # a longer one might not fit on a phone's line
_CELL_HOLE = re.compile(f'<span class="{_HOLES}"></span>')
_BLOCK_HOLE = re.compile(f'<hr class="{_HOLES}">')
_ATTRIBUTES = {
    "*": {"id", "class", "title", "lang", "dir", "align", "style"},
    "a": {"href", "name"},
    "img": {"src", "alt", "width", "height"},
    "td": {"colspan", "rowspan"},
    "th": {"colspan", "rowspan", "scope"},
    "col": {"span"},
    "ol": {"start", "type", "reversed"},
    "details": {"open"},
}
_STYLES = {"text-align", "color", "font-weight", "font-style", "font-variant", "width", "float"}

# Renders a mark that is a block, under a heading of the given level, or a cell that rolls.
RenderBlock = Callable[[Mark, int], str]


@dataclass(frozen=True)
class Macros:
    """The macros of book/parts.html that prose needs."""

    link: Callable[..., str]
    amount: Callable[..., str]
    scrolling: Callable[..., str]


class ProseRenderer:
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

    def block(self, prose: Prose, level: int = 1) -> Markup:
        """Return the prose as HTML. `level` is that of the heading above it."""
        marks: list[Mark] = []
        rendered = _parser().render(self._with_holes(prose, marks), self._new_footnotes())
        if not any(isinstance(mark, Anchor) for mark in marks):  # so this is no page's own text
            rendered = _with_headings_below(level, rendered)

        def name_heading(match: re.Match[str]) -> str:
            mark = marks[int(match[2])]
            return (
                f'<h{match[1]} id="{escape(mark.name)}">' if isinstance(mark, Anchor) else match[0]
            )

        safe = self._cleaned(re.sub(rf"<h([1-6])>{_HOLES} ", name_heading, rendered), marks)
        root = parse_html(safe.replace("<p></p>", ""))
        self._rolls.mark_phrases(root)
        for node in root.descendants():
            if node.tag in HEADINGS:
                level = int(node.tag[1])
            elif hole := _BLOCK_HOLE.fullmatch(node.start):
                node.replace_with(self._render_block(marks[int(hole[1])], level))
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
            if _IS_PLAIN.fullmatch(prose):
                return Markup.escape(prose)
            prose = Prose((prose,))
        if _has_lines(prose):
            return self.block(prose)
        marks: list[Mark] = []
        rendered = _parser().renderInline(self._with_holes(prose, marks), self._new_footnotes())
        return Markup(self._cleaned(rendered, marks))

    def value(self, value: Value, format: ValueFormat) -> Markup:
        shown = show(value, format, self._labels).replace(HOLE, "")
        is_amount = format.unit and " " in shown and len(shown) <= _LONGEST_AMOUNT
        return Markup(self._macros.amount(shown)) if is_amount else Markup.escape(shown)

    def _make_scrollable(self, table: HtmlNode) -> None:
        """Make a table that is typed in a page look and work like one that is defined."""
        for cell in table.find_all("th"):
            if not cell.children and cell.attributes.keys() <= {"style"}:
                cell.replace_with(f"<td{cell.start.removeprefix('<th')}</td>")
        table.replace_with(self._macros.scrolling(Markup(table.inner_html)))

    def _new_footnotes(self) -> dict[str, str]:
        """Return a new prefix for footnotes' ids, since each text numbers its own from 1."""
        return {"docId": str(next(self._texts))}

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

        safe = _cleaner().clean(re.sub(_HOLES, fill, rendered))
        return _CELL_HOLE.sub(lambda hole: self._render_block(marks[int(hole[1])], 0), safe)


def _has_lines(prose: Prose | str) -> bool:
    parts = [prose] if isinstance(prose, str) else prose.parts
    return any(isinstance(part, str) and "\n" in part.strip() for part in parts)


def _is_in_tag(hole: re.Match[str]) -> bool:
    """Return whether the hole is inside a tag, as in an image's description."""
    return hole.string.rfind("<", 0, hole.start()) > hole.string.rfind(">", 0, hole.start())


def _with_headings_below(level: int, rendered: str) -> str:
    """Return the HTML with its headings lowered until all are below `level`."""
    highest = min(map(int, re.findall("<h([1-6])", rendered)), default=6)
    steps = max(0, level + 1 - highest)
    return re.sub("(</?h)([1-6])", lambda tag: f"{tag[1]}{min(6, int(tag[2]) + steps)}", rendered)


def _fold_callouts(state: StateCore) -> None:
    """Make `??? note` a closed fold, and `???+ note` an open one. Each needs a title to tap."""
    tags = []
    for at, token in enumerate(state.tokens):
        if token.type == "admonition_open":
            if token.markup.startswith("?") and token.content:
                token.tag = "details"
                token.attrs |= {"open": ""} if token.markup.endswith("+") else {}
                state.tokens[at + 1].tag = state.tokens[at + 3].tag = "summary"
            tags.append(token.tag)
        elif token.type == "admonition_close":
            token.tag = tags.pop()


@cache
def _parser() -> MarkdownIt:
    def raw_html(renderer: Any, tokens: Any, at: int, options: Any, env: Any) -> str:
        """Return the HTML with forbidden tags as text, so that `<your name>` loses no words."""
        content: str = tokens[at].content
        return re.sub(
            html.TAG, lambda m: m[0] if m[1].lower() in html.ALLOWED_TAGS else escape(m[0]), content
        )

    def footnote_number(renderer: Any, tokens: Any, at: int, options: Any, env: Any) -> str:
        """Return the same number each time that a note is cited. The plugin would print `[1:1]`."""
        return f"[{tokens[at].meta['id'] + 1}]"

    parser = dialect()
    parser.core.ruler.push("folds", _fold_callouts)
    parser.add_render_rule("footnote_caption", footnote_number)
    parser.options["inline_definitions"] = False
    parser.add_render_rule("html_inline", raw_html)
    parser.add_render_rule("html_block", raw_html)
    return parser


@cache
def _cleaner() -> nh3.Cleaner:
    def keep(tag: str, attribute: str, value: str) -> str | None:
        is_the_themes = attribute in ("id", "name") and value.startswith("__")
        # Material would fetch a script from a third party to draw this class as a diagram.
        is_diagram = attribute == "class" and "mermaid" in value.split()
        return None if is_the_themes or is_diagram else value

    return nh3.Cleaner(
        tags=set(html.ALLOWED_TAGS),
        attributes=_ATTRIBUTES,
        attribute_filter=keep,
        filter_style_properties=_STYLES,
        link_rel=None,
    )
