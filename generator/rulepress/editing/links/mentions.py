"""Finds every link in a book, whole or not, with its label and the words around it."""

import re
from collections.abc import Iterator
from dataclasses import astuple, dataclass, replace
from enum import Enum, auto
from functools import cached_property, partial
from pathlib import Path

from ...diagnostics import Code, Report, SourceFile, Span, Text
from ...frontend.resolve.pages.outline import Outline
from ...frontend.source import markdown
from ...frontend.source.files import path_in_book
from ...util.memo import Memo
from .passages import SourcePassage, files_of, may_hold_link, passages_in
from .words import Surroundings, Tokens

_LOST = re.compile(r"@missing(?:\s|%20)+file", re.IGNORECASE)
_LABEL_BEFORE = re.compile(r"\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\(\s*<?\Z")
_REST_OF_LINK = re.compile(r"[^()\n]*\)")
_LONGEST_LABEL = 300
# An editor asks again after an edit, but so seldom that the check's own memo would have forgotten.
_FILES_READ = Memo({})


class LinkSyntax(Enum):
    LOST = auto()  # @Missing file
    EMPTY = auto()  # [label]()
    PAGE_NUMBER = auto()  # page XX
    WIKI = auto()  # [[name|label]]
    EMBED = auto()  # ![[name]]
    ADDRESS = auto()  # [label](name), a reference's definition, or a tag's `href`
    EMPTY_IMAGE = auto()  # ![label]()


@dataclass(frozen=True, eq=False)
class Mention:
    """A link, which stands at `passage.text[start:end]`."""

    passage: SourcePassage
    syntax: LinkSyntax
    start: int
    end: int
    label: str = ""
    name: Text | None = None  # its target as typed
    around: Surroundings = Surroundings((), (), ())  # noqa: RUF009 (it is frozen)
    page: str | None = None  # the address of the page that shows it

    @cached_property
    def span(self) -> Span:
        """Return where a diagnostic about it points."""
        text = self.passage.text
        return text.locate(self.start, self.end) if self.name is None else self.name.span

    @property
    def name_start(self) -> int:
        text, name = self.passage.text, self.name or ""
        if self.syntax is LinkSyntax.ADDRESS:
            return text.index(name, max(self.start, text.rfind("](", self.start, self.end)))
        return text.index(name, text.index("[[", self.start) + 2)

    @property
    def sentence(self) -> str:
        """Return the sentence that it stands in, and the one before, on one line."""
        text = self.passage.text
        before = re.split(r"\n\s*\n|\n(?=\s*[-*|#])", text[max(0, self.start - 240) : self.start])
        lead = " ".join(re.split(r"(?<=[.!?])\s", before[-1])[-2:])
        rest = re.split(r"(?<=[.!?])\s|\n\s*\n|\n(?=\s*[-*|#])", text[self.end : self.end + 160])
        return " ".join((lead + text[self.start : self.end] + rest[0]).split())


def is_placeholder(words: str) -> bool:
    return bool(_LOST.fullmatch(words.strip()))


def mentions_of(outline: Outline) -> Iterator[Mention]:
    """Yield the links of a book, each with the page that shows it."""
    by_name = {page.written.name: page.path for page in outline.pages.values() if page.written}
    for path, file in files_of(outline):
        own_page = by_name.get(path_in_book(file.name).removesuffix(path.suffix))
        for link in _FILES_READ.recall(path, astuple(file), partial(_mentions_in_file, path, file)):
            home = outline.homes.get(link.passage.topic)
            yield replace(link, page=home.path if home else own_page)


def _mentions_in_file(path: Path, file: SourceFile) -> list[Mention]:
    return [link for passage in passages_in(file, path) for link in mentions_in(passage)]


def mentions_in(passage: SourcePassage) -> list[Mention]:
    if not may_hold_link(passage.text):
        return []
    found = sorted(_mentions(passage), key=lambda each: (each.start, -each.end))
    tokens = Tokens(passage.text, passage.topic) if found else Tokens("")
    mentions: list[Mention] = []
    outer_end = 0
    for each in found:
        if each.start < outer_end and each.syntax in (LinkSyntax.LOST, LinkSyntax.PAGE_NUMBER):
            # It is another link's label, and a link cannot hold a link.
            if mentions[-1].syntax is LinkSyntax.EMPTY:
                continue
            each = replace(each, passage=replace(passage, path=None))
        outer_end = max(outer_end, each.end)
        label = "" if is_placeholder(each.label) else each.label
        mentions.append(replace(each, label=label, around=tokens.around(each.start, each.end)))
    return mentions


def _mentions(passage: SourcePassage) -> Iterator[Mention]:
    text, report = passage.text, Report()
    for mark in markdown.find_marks(text, report, inline=passage.is_inline):
        match mark:
            case markdown.WikiLink(start, end, target, label, embeds):
                syntax = LinkSyntax.EMBED if embeds else LinkSyntax.WIKI
                yield Mention(passage, syntax, start, end, str(label or ""), target)
            case markdown.Destination():
                yield _ordinary_link(passage, mark)
            case markdown.LostLink(start, end, label) if text[start] == "@":
                yield Mention(passage, LinkSyntax.LOST, start, end, label)
            case markdown.LostLink(start, end, label):
                is_image = text.endswith("!", 0, start)
                syntax = LinkSyntax.EMPTY_IMAGE if is_image else LinkSyntax.EMPTY
                yield Mention(passage, syntax, start, end, label)
    warned = {each.span for each in report if each.code is Code.PAGE_PLACEHOLDER}
    for match in markdown.PAGE_NUMBER.finditer(text) if warned else ():
        if text.locate(*match.span()) in warned:
            yield Mention(passage, LinkSyntax.PAGE_NUMBER, *match.span())


def _ordinary_link(passage: SourcePassage, mark: markdown.Destination) -> Mention:
    text = passage.text
    label = _LABEL_BEFORE.search(text, max(0, mark.start - _LONGEST_LABEL), mark.start)
    rest = _REST_OF_LINK.match(text, mark.end)
    if not (label and rest):
        return Mention(passage, LinkSyntax.ADDRESS, mark.start, mark.end, "", mark.address)
    return Mention(passage, LinkSyntax.ADDRESS, label.start(), rest.end(), label[1], mark.address)
