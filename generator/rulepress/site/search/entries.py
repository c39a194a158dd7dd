"""What a search can find on a page: each section, table row and constant."""

import json
import re
from collections import Counter
from dataclasses import dataclass, field
from html.parser import HTMLParser
from typing import NamedTuple

from .words import indexed_words, words_in

# A template keeps an element out of the index with this attribute, or with one of these classes.
_OPT_OUT = "data-unsearched"
_SKIPPED_CLASSES = {"rp-examples", "rp-formula", "rp-chart", "rp-chance", "rp-average"}
_SKIPPED_TAGS = {"thead", "svg", "template", "script", "form", "nav"}
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_VOID = {"br", "col", "hr", "img", "input", "wbr"}
_INLINE = {"a", "abbr", "b", "button", "code", "em", "i", "mark", "span", "strong", "sub", "sup"}
_PIECE = re.compile(r".{1,1200}(?: |$)|.{1200}")
_NOWHERE: list[str] = []  # where the words of a skipped element go

as_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class Entry(NamedTuple):
    shown: str  # the arguments of `of`, as JSON
    words: str  # that find it, between spaces: a long book has millions
    weights: bytes  # one for each word

    @classmethod
    def of(cls, address: str, title: str, trail: str, text: str) -> "Entry":
        """`address` is from the edition's first page, and `trail` names the page and section.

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


def entries_of(html: str, path: str, page_title: str) -> list[Entry]:
    reader = _Reader(page_title)
    reader.feed(html)
    address = f"{path}/" if path else ""
    entries = []
    for part in reader.parts:
        title, text = (" ".join("".join(words).split()) for words in (part.title, part.text))
        anchor = f"#{part.anchor}" if part.anchor and not part.is_page else ""
        # A long section is cut up, so that showing one result never loads much.
        pieces = _PIECE.findall(text) or [""]
        if title or text:
            trail = "" if part.is_page else part.trail
            entries += [
                Entry.of(address + anchor, title or page_title, trail, piece.strip("· "))
                for piece in pieces
            ]
    return entries


@dataclass
class _Part:
    anchor: str
    trail: str
    is_page: bool = False
    title: list[str] = field(default_factory=list)
    text: list[str] = field(default_factory=list)


class _Reader(HTMLParser):
    """Reads well-formed HTML. Each open element says where the words inside it go."""

    def __init__(self, page_title: str) -> None:
        super().__init__()
        self._page_title = page_title
        self._section = self._row = _Part("", "", is_page=True)
        self.parts = [self._section]
        self._open: list[list[str] | None] = []  # None stands for the current section's text

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_data("" if tag in _INLINE else " ")
        if tag not in _VOID:
            self._open.append(self._destination(tag, {name: value or "" for name, value in attrs}))

    def handle_endtag(self, tag: str) -> None:
        if tag not in _VOID and self._open:
            self._open.pop()
        self.handle_data("" if tag in _INLINE else " ")

    def handle_data(self, data: str) -> None:
        words = self._open[-1] if self._open else None
        if words is not _NOWHERE:
            (self._section.text if words is None else words).append(data)

    def _destination(self, tag: str, attributes: dict[str, str]) -> list[str] | None:
        outer = self._open[-1] if self._open else None
        classes = set(attributes.get("class", "").split())
        is_skipped = tag in _SKIPPED_TAGS or _OPT_OUT in attributes or classes & _SKIPPED_CLASSES
        if outer is _NOWHERE or is_skipped:
            return _NOWHERE
        id = attributes.get("id", "")
        if tag in _HEADINGS and id and outer is None:
            is_first = tag == "h1" and len(self.parts) == 1
            self._section = self._new(id, self._page_title, is_page=is_first)
            return self._section.title
        if tag == "tr" or (tag == "div" and id and outer is None):
            heading = (
                "" if self._section.is_page else " ".join("".join(self._section.title).split())
            )
            trail = f"{self._page_title} › {heading}" if heading else self._page_title
            self._row = self._new(id or self._section.anchor, trail)
            return self._row.text
        if tag in ("td", "th", "dt") and outer is self._row.text:
            return self._cell(classes)
        return outer

    def _cell(self, classes: set[str]) -> list[str]:
        """A row is called by its first cell that has a letter: a range would say nothing."""
        row = self._row
        if "rp-range" not in classes and not any(c.isalpha() for c in "".join(row.title)):
            row.text += row.title
            row.title = []
            return row.title
        row.text.append(" · " * bool("".join(row.text).strip()))
        return row.text

    def _new(self, anchor: str, trail: str, is_page: bool = False) -> _Part:
        self.parts.append(_Part(anchor, trail, is_page))
        return self.parts[-1]
