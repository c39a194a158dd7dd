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
from ...model import Address, Anchor, Link, Look, Mark, Prose, Shown, Value
from ...model.display import show
from ...model.labels import Labels
from ..addresses import Addresses

_HOLES = f"{HOLE}([0-9]+){HOLE_END}"
_IS_PLAIN = re.compile(r"[^*_`\[<&\\~\n]*")
_LONGEST_AMOUNT = 24  # a longer one might not fit on a phone's line
# The innermost of nested tables. Other tags are matched whole, so that no attribute is looked into.
_PLAIN_TABLE = re.compile(r"""(?s)<table>((?:(?!<table\b).)*?)</table>|<(?:"[^"]*"|[^">])*>""")
_EMPTY_HEADING = re.compile(r'<th( style="[^"<>]*")?></th>')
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

# Draws a mark that is a block of its own, under a heading of the given level.
DrawBlock = Callable[[Mark, int], str]


@dataclass(frozen=True)
class Parts:
    """The macros of book/parts.html that prose needs."""

    link: Callable[..., str]
    amount: Callable[..., str]
    scrolling: Callable[..., str]


class ProseRenderer:
    def __init__(
        self, addresses: Addresses, labels: Labels, parts: Parts, draw_block: DrawBlock
    ) -> None:
        self._addresses = addresses
        self._labels = labels
        self._parts = parts
        self._draw_block = draw_block
        self._texts = count(1)

    def block(self, prose: Prose, level: int = 1) -> Markup:
        """`level` is that of the heading above the prose."""
        marks: list[Mark] = []
        rendered = _parser().render(self._with_holes(prose, marks), self._new_footnotes())
        if not any(isinstance(mark, Anchor) for mark in marks):  # so this is no page's own text
            rendered = _with_headings_below(level, rendered)

        def name_heading(match: re.Match[str]) -> str:
            mark = marks[int(match[2])]
            return (
                f'<h{match[1]} id="{escape(mark.name)}">' if isinstance(mark, Anchor) else match[0]
            )

        def draw(match: re.Match[str]) -> str:
            nonlocal level
            level = int(match[2] or level)
            return self._draw_block(marks[int(match[1])], level) if match[1] else match[0]

        safe = self._cleaned(re.sub(rf"<h([1-6])>{_HOLES} ", name_heading, rendered), marks)
        # Whole tags are matched too, so that a hole inside an attribute is never drawn.
        drawn = re.sub(
            rf"""<hr class="{_HOLES}">|<(?:h([1-6]))?(?:"[^"]*"|[^">])*>""",
            draw,
            self._with_scrolling_tables(safe.replace("<p></p>", "")),
        )
        return Markup(drawn)

    def inline(self, prose: Prose | str) -> Markup:
        """A cell or a label, which is one line of text unless it has several."""
        if isinstance(prose, str):
            if _IS_PLAIN.fullmatch(prose):
                return Markup.escape(prose)
            prose = Prose((prose,))
        if any(isinstance(part, str) and "\n" in part.strip() for part in prose.parts):
            return self.block(prose)
        marks: list[Mark] = []
        rendered = _parser().renderInline(self._with_holes(prose, marks), self._new_footnotes())
        return Markup(self._cleaned(rendered, marks))

    def value(self, value: Value, look: Look) -> Markup:
        shown = show(value, look, self._labels).replace(HOLE, "")
        is_amount = look.unit and " " in shown and len(shown) <= _LONGEST_AMOUNT
        return Markup(self._parts.amount(shown)) if is_amount else Markup.escape(shown)

    def _with_scrolling_tables(self, safe: str) -> str:
        """A table that is typed in a page looks and works like one that is defined."""

        def frame(table: re.Match[str]) -> str:
            headed = _EMPTY_HEADING.sub(r"<td\1></td>", table[1])
            return str(self._parts.scrolling(Markup(headed)))

        return _PLAIN_TABLE.sub(lambda found: found[0] if found[1] is None else frame(found), safe)

    def _new_footnotes(self) -> dict[str, str]:
        """Each text on a page numbers its footnotes from 1, so their ids need a prefix."""
        return {"docId": str(next(self._texts))}

    def _with_holes(self, prose: Prose, marks: list[Mark]) -> str:
        """Markdown in which each mark is a numbered hole, which Markdown takes for a word."""
        pieces = []
        for part in prose.parts:
            if isinstance(part, str):
                pieces.append(part.replace(HOLE, ""))
            elif isinstance(part, Address):
                pieces.append(self._addresses.of(part.target) or "#")
            else:
                pieces.append(f"{HOLE}{len(marks)}{HOLE_END}" + " " * isinstance(part, Anchor))
                marks.append(part)
        return "".join(pieces)

    def _cleaned(self, rendered: str, marks: list[Mark]) -> str:
        def fill(match: re.Match[str]) -> str:
            match marks[int(match[1])]:
                case Link(target, label):
                    return self._parts.link(self._addresses.of(target), self.inline(label))
                case Shown(value, look):
                    shown = self.value(value, look)
                    return escape(shown.striptags()) if _is_in_tag(match) else shown
                case Anchor():
                    return ""
            return f"<hr class={match[0]}>"  # an empty block, which no unclosed tag can enter

        return _cleaner().clean(re.sub(_HOLES, fill, rendered))


def _is_in_tag(hole: re.Match[str]) -> bool:
    """As in an image's description, where only text may stand."""
    return hole.string.rfind("<", 0, hole.start()) > hole.string.rfind(">", 0, hole.start())


def _with_headings_below(level: int, rendered: str) -> str:
    """A definition's text may start at `#`, however deep in a page it is shown."""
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
        """A tag that is not allowed is shown as typed, so that `<your name>` loses no words."""
        content: str = tokens[at].content
        return re.sub(
            html.TAG, lambda m: m[0] if m[1].lower() in html.ALLOWED_TAGS else escape(m[0]), content
        )

    def footnote_number(renderer: Any, tokens: Any, at: int, options: Any, env: Any) -> str:
        """The same each time that a note is cited, where the plugin would print `[1:1]`."""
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
