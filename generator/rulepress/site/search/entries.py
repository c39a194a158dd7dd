"""What a search can find on a page: each section, table row and constant."""

import json
import re
from collections import Counter
from dataclasses import dataclass, field
from html import unescape
from typing import NamedTuple

from ...util.html import HEADINGS, HtmlNode, parse_html
from .words import indexed_words, words_in

# A template keeps an element out of the index with this attribute, or with one of these classes.
_OPT_OUT = "data-unsearched"
_SKIPPED_CLASSES = {"rp-examples", "rp-formula", "rp-chart", "rp-chance", "rp-average"}
_SKIPPED_TAGS = {"thead", "svg", "template", "form", "nav"}
_INLINE = {"a", "abbr", "b", "button", "code", "em", "i", "mark", "span", "strong", "sub", "sup"}
_PIECE = re.compile(r".{1,1200}(?: |$)|.{1200}")

as_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class SearchEntry(NamedTuple):
    shown: str  # the arguments of `of`, as JSON
    words: str  # that find it, between spaces: a long book has millions
    weights: bytes  # one for each word

    @classmethod
    def of(cls, address: str, title: str, trail: str, text: str) -> "SearchEntry":
        """Return an entry. `address` starts at the edition, and `trail` names page and section.

        A word counts most in a short title, and a little for each time that the text has it.
        """
        weights = {word: 1 + n.bit_length() for word, n in Counter(indexed_words(text)).items()}
        named = dict.fromkeys(indexed_words(title), 0)
        in_title = 8 + 24 // max(1, len(named)) + (0 if trail else 6)  # most for a page's own
        for extra, words in ((1, dict.fromkeys(words_in(trail))), (in_title, named)):
            weights |= {word: weights.get(word, 0) + extra for word in words}
        return cls(
            as_json([address, title, trail, text]), " ".join(weights), bytes(weights.values())
        )


def entries_of(html: str, path: str, page_title: str) -> list[SearchEntry]:
    splitter = _PageSplitter(page_title)
    splitter.read(parse_html(html), None)
    address = f"{path}/" if path else ""
    entries = []
    for part in splitter.parts:
        title, text = _joined(part.title), _joined(part.text)
        anchor = f"#{part.anchor}" if part.anchor and not part.is_page else ""
        # A long section is cut up, so that showing one result never loads much.
        pieces = _PIECE.findall(text) or [""]
        if title or text:
            trail = "" if part.is_page else part.trail
            entries += [
                SearchEntry.of(address + anchor, title or page_title, trail, piece.strip("· "))
                for piece in pieces
            ]
    return entries


@dataclass
class _Passage:
    """A section, row or constant, with the pieces of its title and text."""

    anchor: str
    trail: str
    is_page: bool = False
    title: list[str] = field(default_factory=list)
    text: list[str] = field(default_factory=list)


class _PageSplitter:
    def __init__(self, page_title: str) -> None:
        self._page_title = page_title
        self._section = self._row = _Passage("", "", is_page=True)
        self.parts = [self._section]

    def read(self, parent: HtmlNode, words: list[str] | None) -> None:
        """Add the text in `parent` to `words`, or else to the section that it falls in."""
        for node in parent.children:
            if isinstance(node, str):
                self._add(unescape(node), words)
            elif node.tag:
                gap, attributes = "" if node.tag in _INLINE else " ", node.attributes
                self._add(gap, words)
                if not _is_skipped(node.tag, attributes):
                    self.read(node, self._destination(node.tag, attributes, words))
                self._add(gap, words)

    def _add(self, text: str, words: list[str] | None) -> None:
        (self._section.text if words is None else words).append(text)

    def _destination(
        self, tag: str, attributes: dict[str, str], outer: list[str] | None
    ) -> list[str] | None:
        """Return the list that an element's words go to. A heading or a row starts a new part."""
        id = attributes.get("id", "")
        if tag in HEADINGS and id and outer is None:
            is_first = tag == "h1" and len(self.parts) == 1
            self._section = self._new(id, self._page_title, is_page=is_first)
            return self._section.title
        if tag == "tr" or (tag == "div" and id and outer is None):
            heading = "" if self._section.is_page else _joined(self._section.title)
            trail = f"{self._page_title} › {heading}" if heading else self._page_title
            self._row = self._new(id or self._section.anchor, trail)
            return self._row.text
        if tag in ("td", "th", "dt") and outer is self._row.text:
            return self._cell(attributes.get("class", "").split())
        return outer

    def _cell(self, classes: list[str]) -> list[str]:
        """Return where a cell's words go. A row's title is its first cell that has a letter."""
        row = self._row
        if "rp-range" not in classes and not any(c.isalpha() for c in "".join(row.title)):
            row.text += row.title
            row.title = []
            return row.title
        if _joined(row.text):
            row.text.append(" · ")
        return row.text

    def _new(self, anchor: str, trail: str, is_page: bool = False) -> _Passage:
        self.parts.append(_Passage(anchor, trail, is_page))
        return self.parts[-1]


def _is_skipped(tag: str, attributes: dict[str, str]) -> bool:
    classes = attributes.get("class", "").split()
    return tag in _SKIPPED_TAGS or _OPT_OUT in attributes or bool(_SKIPPED_CLASSES & {*classes})


def _joined(pieces: list[str]) -> str:
    return " ".join("".join(pieces).split())
