"""A page that is being imported. Each of its lines knows which line of the original it was."""

from __future__ import annotations

import posixpath
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from markdown_it.token import Token

from ..diagnostics import Code, Report, SourceFile, Span
from ..diagnostics.places import Edit
from ..frontend.source.markdown import block_parser, plain_text
from ..frontend.source.markdown.blocks import CODE_BLOCKS
from ..frontend.source.markdown.mkdocs import ICON
from ..language.denominations import Denominations
from ..language.spaces import value_edits
from .names import cleaned

_CODE_SPAN = re.compile(r"\\.|(?<!`)(`++)(?:(?!\n\n).)*?(?<!`)\1(?!`)", re.DOTALL)
# HTML, code, underlined or indented headings, and a `#` that may start a table or a defined term.
_NEEDS_PARSING = re.compile(r"(?m)<|```|~~~|^(?:[ \t>]*[-=]+[ \t]*$|#.*\|| *[:~])|[^\w\n#]#+(?!\S)")
_MAY_BE_INDENTED = re.compile(r"\n[^\n|]*? {4}")  # a table's cells may be padded
_OWN_ANCHOR = re.compile(r"\s*\{:? *#[^\s{}]+ *\}$")


class Comment(NamedTuple):
    """Private words, and the original's line on which they start."""

    line: int
    words: str


class PageHeading(NamedTuple):
    level: int
    markdown: str
    start: int
    end: int  # past the end of its last line

    @property
    def words(self) -> str:
        return heading_words(self.markdown)

    def at_level(self, level: int) -> Edit:
        return Edit(self.start, self.end, f"{'#' * level} {' '.join(self.markdown.split())}\n")


@dataclass(eq=False)
class ImportedPage:
    origin: str  # the original's path in what is imported
    name: str  # its path in the book, less the ending
    file: SourceFile  # the original
    text: str
    lines: list[int]  # for each line of `text`, the original's, counted from 0
    front_matter: str = ""
    settings: dict[str, str] = field(default_factory=dict)  # the front matter's plain values
    position: int | None = None  # among the pages cut from one file
    decimal: str | None = None  # the decimal mark, if the kind of file settles it
    is_sheet: bool = False
    is_hidden: bool = False
    is_entry: bool = False  # a row of some table
    comments: list[Comment] = field(default_factory=list)  # taken out of `text`
    unprinted: set[int] = field(default_factory=set)  # the original's lines that were a template
    visible_text: str | None = None  # the original's words, line by line, if tags or keys hide them
    die_letters: str = ""  # those that the book uses in place of `d`
    coins: Denominations | None = None  # those in which the book's tables give prices
    book_settings: dict[str, str] = field(default_factory=dict)  # what it says of the whole book
    is_finished: bool = False  # written from data, so that no later step need change it
    definitions: str = ""  # the YAML of a finished page
    ids: dict[str, str] = field(default_factory=dict)  # those in that YAML, with their sections

    @classmethod
    def of_file(cls, origin: str, name: str, file: SourceFile) -> ImportedPage:
        """Return the whole of a file as a page, whose last line is ended."""
        page = cls(origin, name, file, file.text, list(range(len(file.line_starts))))
        if not file.text.endswith("\n"):
            page.append("\n")
        return page

    @classmethod
    def generated(cls, origin: str, name: str, file: SourceFile, text: str) -> ImportedPage:
        """Return a page that was written from data. All its lines lead to the file's first."""
        return cls(origin, name, file, text, [0] * (text.count("\n") + 1), is_finished=True)

    @property
    def line_starts(self) -> list[int]:
        """Return where each line starts, and then where the text ends."""
        return _line_starts(self.text)

    @property
    def blocks(self) -> list[Token]:
        return _blocks(self.text)

    @property
    def masked(self) -> str:
        """Return the text with NUL in place of its code, so that no pattern matches there."""
        return _masked(self.text)

    @property
    def headings(self) -> list[PageHeading]:
        """Return the headings that divide the page, which those in a list or quotation do not."""
        return _headings(self.text)

    @property
    def outline_text(self) -> str:
        """Return a text with the same headings and anchors, which is often far quicker to read."""
        return _outline_text(self.text)

    @property
    def stated_title(self) -> str:
        first = [heading.words for heading in self.headings[:1] if heading.level == 1]
        return self.settings.get("title") or "".join(first)

    @property
    def title(self) -> str:
        path = self.name.removesuffix("/index") if self.name != "index" else self.origin
        stem = posixpath.basename(path).removesuffix(".md").removesuffix(".txt")
        return self.stated_title or cleaned(stem)

    def line_of(self, offset: int) -> int:
        """Return the number of the line that holds `offset`, counted from 0."""
        starts = self.line_starts
        return bisect_right(starts, offset, hi=len(starts) - 1) - 1

    def original_line(self, offset: int) -> int:
        """Return the number of the original's line behind `offset`, counted from 0."""
        return self.lines[self.line_of(offset)]

    def place(self, offset: int, words: str = "") -> Span:
        """Return the original's line for `offset`, narrowed to `words` if they stand there."""
        line = self.file.line(self.original_line(offset))
        at = self.file.text.find(words, line.start, line.end) if words else -1
        return line if at < 0 else Span(self.file, at, at + len(words))

    def extent_of(self, block: Token) -> tuple[int, int]:
        """Return where one of the page's `blocks` starts and ends in its text."""
        assert block.map
        return self.line_starts[block.map[0]], self.line_starts[block.map[1]]

    def note_unprinted(self, start: int, end: int) -> None:
        """Note that this stretch was not printed as it is typed, so its words are not missed."""
        self.unprinted.update(self.lines[self.line_of(start) : self.line_of(end - 1) + 1])

    def part(self, start: int, end: int) -> ImportedPage:
        """Return a page of this stretch, with the comments that stood in it or just below it."""
        lines = self.lines[self.line_of(start) : self.line_of(end) + 1]
        first = bisect_left(self.comments, (lines[0],)) if start else 0
        last = bisect_left(self.comments, (lines[-1],)) if end < len(self.text) else None
        comments = self.comments[first:last] if start < end else []
        return replace(self, text=self.text[start:end], lines=lines, comments=comments)

    def matches(self, pattern: re.Pattern[str]) -> list[re.Match[str]]:
        """Return the matches that do not start in code."""
        return [m for m in pattern.finditer(self.text) if self.masked[m.start()] != "\0"]

    def append(self, text: str) -> None:
        self.edit([Edit(len(self.text), len(self.text), text)])

    def substitute(self, pattern: re.Pattern[str], rewrite: Callable[[re.Match[str]], str]) -> None:
        """Rewrite the matches that do not start in code."""
        self.edit(Edit(*match.span(), rewrite(match)) for match in self.matches(pattern))

    def edit(self, edits: Iterable[Edit]) -> None:
        """Make the edits together. Of two that overlap, the first is made."""
        pieces, lines = list[str](), self.lines[:1]
        at = line = 0
        for start, end, new in sorted(edits, key=lambda edit: edit[:2]):
            if start < at:
                continue
            kept, removed = self.text.count("\n", at, start), self.text.count("\n", start, end)
            lines += self.lines[line + 1 : line + 1 + kept]
            line += kept
            lines += [self.lines[line + min(n + 1, removed)] for n in range(new.count("\n"))]
            line += removed
            if removed and (not new or new.endswith("\n")):
                lines[-1] = self.lines[line]
            pieces += [self.text[at:start], new]
            at = end
        self.text, self.lines = "".join([*pieces, self.text[at:]]), lines + self.lines[line + 1 :]


def heading_words(markdown: str) -> str:
    """Return what a reader sees of a heading, without its links, icons and `{#anchor}`."""
    text = re.sub(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]", r"\1", markdown)
    return plain_text(ICON.sub("", _OWN_ANCHOR.sub("", text)))


def as_value(text: str) -> str:
    """Return a cell as a book reads it, without stray no-break and zero-width spaces."""
    return Edit.applied(text, value_edits(text))


def warn_of_hidden(page: ImportedPage, what: str, report: Report) -> None:
    message = f"{what} is hidden, so it is kept in the book's folder but not published"
    hint = f"to publish it, remove `hidden: true` from {page.name}.md"
    report.warning(Code.HIDDEN_PAGE, page.file.top, message, hint)


@lru_cache(maxsize=4)
def _line_starts(text: str) -> list[int]:
    return [*SourceFile("", text).line_starts, len(text)]


@lru_cache(maxsize=4)
def _blocks(text: str) -> list[Token]:
    return block_parser().parse(text)


def _outline_text(text: str) -> str:
    """Return the text with all lines emptied but its headings, if those can be told at sight."""
    return text if _NEEDS_PARSING.search(text) else re.sub(r"(?m)^[^#\n].*", "", text)


@lru_cache(maxsize=4)
def _headings(text: str) -> list[PageHeading]:
    starts, blocks = _line_starts(text), _blocks(_outline_text(text))
    return [
        PageHeading(int(token.tag[1]), blocks[at + 1].content, *(starts[n] for n in token.map))
        for at, token in enumerate(blocks)
        if token.type == "heading_open" and token.level == 0 and token.map
    ]


@lru_cache(maxsize=4)
def _masked(text: str) -> str:
    def blanked(code: str) -> str:
        return re.sub("[^\n]", "\0", code)

    has_sign = any(sign in text for sign in ("`", "~~~", "\t", "]:"))
    if not has_sign and not _MAY_BE_INDENTED.search(f"\n{text}"):
        return text  # without the parse, which is slow
    lines = text.split("\n")
    for token in _blocks(text):
        if token.type in CODE_BLOCKS and token.map:
            lines[slice(*token.map)] = map(blanked, lines[slice(*token.map)])
    return _CODE_SPAN.sub(lambda m: m[0] if m[0][0] == "\\" else blanked(m[0]), "\n".join(lines))
