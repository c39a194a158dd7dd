"""Splits a page's HTML into passages: its opening, and each section, row, card and constant."""

import re
from dataclasses import dataclass, field
from html import unescape
from textwrap import shorten

from ...model import Page, Table
from ...util.html import HEADINGS, HtmlNode
from .context import SearchContext
from .passages import TRAIL_STEP, Passage, Rank

# A template keeps an element out of the index with this attribute, or with one of these classes.
_OPT_OUT = "data-unsearched"
_SKIPPED_CLASSES = {
    "rp-examples",
    "rp-formula",
    "rp-on-paper",
    "rp-chart",
    "rp-chance",
    "rp-average",
    "rp-contents",
}
_SKIPPED_TAGS = {"thead", "svg", "template", "form", "nav"}
_INLINE = {"a", "abbr", "b", "button", "code", "em", "i", "mark", "span", "strong", "sub", "sup"}

# A long section is cut up, so that showing one result never loads much.
_PIECE = re.compile(r".{1,4000}(?: |$)|.{4000}")
_LONGEST_TITLE = 60
_LEAD_IN = re.compile(rf"(.{{3,{_LONGEST_TITLE}}}?)[.:!?] ")
_BETWEEN_CELLS = " · "


def passages_of(root: HtmlNode, page: Page, context: SearchContext) -> list[Passage]:
    """Return what a search can find on a page. What has its home elsewhere is left to that home."""
    splitter = _PageSplitter(page, context)
    splitter.read(root, None)
    return [passage for each in splitter.found for passage in each.passages()]


@dataclass
class _OpenPassage:
    """A passage whose text is still being read."""

    head: Passage
    level: int = 0  # of its heading
    text: list[str] = field(default_factory=list)
    is_copy: bool = False  # it heads a definition that has its home elsewhere

    def passages(self) -> list[Passage]:
        first, *rest = _PIECE.findall(_joined(self.text)) or [""]
        if self.is_copy and not first:
            return []
        more = (self.head._replace(text=text.strip(), rank=Rank.CONTINUATION) for text in rest)
        rank = Rank.CONTINUATION if self.is_copy else self.head.rank
        return [self.head._replace(text=first.strip(), rank=rank), *more]


class _PageSplitter:
    def __init__(self, page: Page, context: SearchContext) -> None:
        self._context = context
        self._address = f"{page.path}/" if page.path else ""
        self._aliases = context.aliases.get(page.path, {})
        self._copies = context.copied_anchors(page)
        self._copied_cards = context.copied_cards(page)
        self._tables = context.tables_by_anchor(page)
        table = context.table_by_row_page.get(page.path)
        group = " / ".join(context.groups.get(page.path, ())[-2:]).replace(TRAIL_STEP, " / ")
        kind, rank = (table.title, Rank.ENTRY) if table else ("", Rank.PAGE)
        self.found = [_OpenPassage(Passage(self._address, page.title, group, "", kind, rank))]
        self._sections = self.found[:]  # the page, and the sections that the reading is within
        self._add_aliases(self.found[0], "")
        self._has_heading = False
        self._table_title = ""  # of the table that is being read, unless it was typed in the page
        self._rows_without_anchor = 0  # since the last heading

    def read(self, parent: HtmlNode, words: list[str] | None) -> None:
        """Add the text in `parent` to `words`, or else to the passages that it falls in."""
        for node in parent.children:
            text = self._sections[-1].text if words is None else words
            if isinstance(node, str):
                text.append(unescape(node))
            elif node.tag:
                gap = "" if node.tag in _INLINE else " "
                text.append(gap)
                attributes = _attributes_of(node)
                if self._is_skipped(node.tag, attributes):
                    self._rows_without_anchor += _rows_without_anchor(node)
                elif words is not None or not self._read_passage(node, attributes):
                    self.read(node, words)
                text.append(gap)

    def _is_skipped(self, tag: str, attributes: dict[str, str]) -> bool:
        return tag in _SKIPPED_TAGS or bool(
            attributes
            and (
                _OPT_OUT in attributes
                or attributes.get("data-defines") in self._copies
                or not _SKIPPED_CLASSES.isdisjoint(attributes.get("class", "").split())
            )
        )

    def _read_passage(self, node: HtmlNode, attributes: dict[str, str]) -> bool:
        """Read an element that starts a passage, and return whether this is one."""
        id = attributes.get("id", "")
        if node.tag in HEADINGS and id:
            self._read_heading(node, id)
        elif node.tag == "tr":
            self._read_row(node, id)
        elif node.tag == "section" and "data-row" in attributes:
            self._read_card(node, id, attributes["data-row"])
        elif node.tag == "div" and id and (name := next(node.find_all("dt"), None)):
            self._add_row(id, self._text_of(name), self._text_without(node, name))
        else:
            if node.tag == "table":
                self._table_title = attributes.get("aria-label", "")
            return False
        return True

    def _read_heading(self, node: HtmlNode, id: str) -> None:
        is_first, self._has_heading = not self._has_heading, True
        title, level = self._text_of(node), int(node.tag[1])
        if is_first and level == 1 and title in ("", self._sections[0].head.title):
            self._add_aliases(self.found[0], id)  # of a definition that the title heads
            return
        while self._sections[-1].level >= level:
            self._sections.pop()
        title = title or self._sections[-1].head.title
        head = Passage(f"{self._address}#{id}", title, self._trail, "")
        self._sections.append(_OpenPassage(head, level, is_copy=id in self._copies))
        self.found.append(self._sections[-1])
        self._add_aliases(self.found[-1], id)
        self._rows_without_anchor = 0

    def _read_row(self, node: HtmlNode, id: str) -> None:
        """Read a row, whose title is its first cell with a word. One without is just text."""
        self._rows_without_anchor += not id
        if (table := self._table_of(id)) and table.has_entries:
            return  # since its own page is found instead
        cells = [cell for cell in node.children if isinstance(cell, HtmlNode)]
        texts = list(map(self._text_of, cells))
        named = (at for at, cell in enumerate(cells) if _names_row(cell, texts[at]))
        is_subheading = not id and len(texts) > 1 and not any(texts[1:])
        if (at := next(named, None)) is None or is_subheading:
            self._sections[-1].text += [_BETWEEN_CELLS.join(filter(None, texts))]
            return
        title = _short_title(texts[at])
        texts[at] = texts[at].removeprefix(title).lstrip(".:!? ")
        text = _BETWEEN_CELLS.join(filter(None, texts))
        self._add_row(id, title, text, self._table_title, self._rows_without_anchor)

    def _read_card(self, node: HtmlNode, id: str, key: str) -> None:
        if key in self._copied_cards and not id:
            return
        name = next((each for each in node.descendants() if "rp-card__name" in each.start), None)
        if name is None:  # so the heading above names it
            self.read(node, self._sections[-1].text)
        elif not (key in self._context.entry_keys and any(name.find_all("a"))):
            kind = table.title if (table := self._table_of(id)) else ""
            self._add_row(id, self._text_of(name), self._text_without(node, name), kind)

    def _add_row(self, id: str, title: str, text: str, kind: str = "", number: int = 0) -> None:
        """Add a row. One without an anchor is reached by its `number` in its section."""
        address = f"{self._address}#{id}" if id else self._sections[-1].head.address
        if number and not id:
            path, sign, anchor = address.partition("#")
            address = f"{path}?_row={number}{sign}{anchor}"
        head = Passage(address, title, self._trail, "", kind, Rank.ROW if id else Rank.PLAIN_ROW)
        self.found.append(_OpenPassage(head, text=[text]))
        if id:
            self._add_aliases(self.found[-1], id)

    def _add_aliases(self, passage: _OpenPassage, anchor: str) -> None:
        if names := self._aliases.get(anchor):
            lines = "".join(f"{name}\n" for name in names)
            passage.head = passage.head._replace(aliases=passage.head.aliases + lines)

    def _table_of(self, row_anchor: str) -> Table | None:
        return self._tables.get(row_anchor.partition("--")[0])

    @property
    def _trail(self) -> str:
        section = self._sections[-1].head
        return section.trail + TRAIL_STEP + section.title

    def _text_of(self, node: HtmlNode) -> str:
        words: list[str] = []
        if not self._is_skipped(node.tag, _attributes_of(node)):
            self.read(node, words)
        return _joined(words)

    def _text_without(self, node: HtmlNode, name: HtmlNode) -> str:
        tag, name.tag = name.tag, ""  # for the moment, since the page is built from this tree too
        text = self._text_of(node)
        name.tag = tag
        return text


def _attributes_of(node: HtmlNode) -> dict[str, str]:
    return node.attributes if len(node.start) > len(node.tag) + 2 else {}  # most have none


def _names_row(cell: HtmlNode, text: str) -> bool:
    return "rp-range" not in cell.start and any(map(str.isalpha, text))


def _short_title(cell: str) -> str:
    """Return a cell, or else the start of one that is too long for a title."""
    if len(cell) <= _LONGEST_TITLE:
        return cell
    lead_in = _LEAD_IN.match(cell)
    start = shorten(cell[: 2 * _LONGEST_TITLE], _LONGEST_TITLE, placeholder="…")
    return lead_in[1] if lead_in else start if start != "…" else f"{cell[:_LONGEST_TITLE]}…"


def _rows_without_anchor(node: HtmlNode) -> int:
    """Return how many rows within a skipped element assets/search/rows.js will count."""
    bodies = () if node.tag == "template" else node.find_all("tbody")
    return sum("id" not in row.attributes for body in bodies for row in body.find_all("tr"))


def _joined(pieces: list[str]) -> str:
    return " ".join("".join(pieces).split())
