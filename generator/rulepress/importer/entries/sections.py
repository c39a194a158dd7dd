"""Cuts a page at its headings, and reads each section's lines for labelled values."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise

from ...frontend.source.markdown import plain_text
from ..imported_page import ImportedPage, heading_words
from .grids import table_pieces
from .pieces import Piece, PieceForm, bare_pieces, pieces_in
from .settings import setting_pieces

_LINE = re.compile(r"(?m)^(?P<margin>[ \t>]*+)(?P<bullet>[-*+] ++)?(?P<text>.*+)\n?")
_HEADING = re.compile(r"(#{1,6}) +(.+?)[ #]*")
_FENCE = re.compile("```|~~~")
_RULE = re.compile(r"(?:[-_*] *){2,}")
_DIVIDER = re.compile(r"\|? *:?-+:? *(?:\| *:?-+:? *)+\|?")
_BREAKS = ("  ", "\\", "<br>", "<br/>", "<br />")
_BOX = re.compile(r"(?:!!!|\?\?\?\+?) ")
# What means something only on its own page.
_IMMOVABLE = re.compile(r"\]\(#|\[\[#|\[\^|\]\[|!\[\[|<a |<!--")
_OTHER_BLOCK = re.compile(r"[<|]|[0-9]+[.)] |\[[^\]]*\]:|!!!|\?\?\?|```|~~~")
_BOLD_NAME = re.compile(r"\*\*([^*]{1,60}?)[.:]?\*\*[.:]?")
_RUN_IN_NAME = re.compile(r"(?:\*\*([^*]{2,60})\*\*[.:]?|(\w[\w ,'’-]{1,40}):)(?: [-–—])? ")
_PLAIN_KIND = re.compile(r"\w[\w ,()/'’-]{2,60}")
_SHORT_LINE = 50  # letters, after which no text is wrapped
_BOLD_LEVEL = 7
_MOST_LINES = 400  # of a section, in which its stat block is looked for


@dataclass
class SectionLine:
    """A line of text with those that it wraps onto, or a whole table."""

    start: int
    end: int
    margin: str
    text: str
    pieces: list[Piece]
    is_joined: bool = False  # no blank line stands above it
    is_item: bool = False
    can_move: bool = True

    @property
    def is_rule(self) -> bool:
        return bool(_RULE.fullmatch(self.text))

    @property
    def opens_box(self) -> bool:
        return bool(_BOX.match(self.text))


@dataclass(eq=False)
class EntrySection:
    """A heading, and the lines down to the next. A page's own has its front matter too."""

    page: ImportedPage
    words: str
    level: int  # 0 for the page's own
    heading: SectionLine | None = None
    parent: EntrySection | None = None
    lines: list[SectionLine] = field(default_factory=list)
    settings: list[Piece] = field(default_factory=list)

    @property
    def top(self) -> EntrySection:
        """Return the page's own section."""
        return self.parent.top if self.parent else self

    @property
    def has_heading(self) -> bool:
        """Return whether a link can lead to it, as it cannot to a name in bold."""
        return self.level != _BOLD_LEVEL

    @property
    def opens_with_kind(self) -> bool:
        return any(piece.form is PieceForm.KIND for line in self.lines[:1] for piece in line.pieces)

    @property
    def has_values(self) -> bool:
        """Return whether its first line is one of values, such as `3 HP, bite (d6)`."""
        return any(piece.form is PieceForm.BARE for line in self.lines[:1] for piece in line.pieces)

    @cached_property
    def keys(self) -> frozenset[str]:
        pieces = (*self.settings, *(piece for line in self.lines for piece in line.pieces))
        return frozenset(piece.key for piece in pieces if piece.form is not PieceForm.TEXT)


def sections_of(page: ImportedPage) -> list[EntrySection]:
    """Return the page's sections that have a labelled value."""
    sections = [EntrySection(page, "", 0, settings=setting_pieces(page))]
    for line in _lines(page.text):
        current = sections[-1]
        if not (heading := line.can_move and _HEADING.fullmatch(line.text)):
            if len(current.lines) < _MOST_LINES:
                current.lines.append(line)
        elif heading[1] == "#" and len(sections) == 1 and not (current.heading or current.lines):
            current.heading = line
        else:
            level, parent = len(heading[1]), current
            while parent.parent and parent.level >= level:
                parent = parent.parent
            sections.append(EntrySection(page, heading_words(heading[2]), level, line, parent))
    top = sections[0]
    title = heading_words(top.heading.text.strip("# ")) if top.heading else ""
    top.words = page.settings.get("title") or title or page.title  # the last is slow to learn
    named = [
        e for section in sections for e in _by_run_in_names(section) or _by_bold_names(section)
    ]
    for section in named:
        _mark_plain_kind(section.lines)
    return [section for section in named if section.keys]


def _mark_plain_kind(lines: list[SectionLine]) -> None:
    """Take a few plain words between a heading and a label for a line of kind."""
    is_above_label = lines[1:] and lines[1].pieces and not lines[0].pieces
    if is_above_label and _PLAIN_KIND.fullmatch(lines[0].text):
        lines[0].pieces = [Piece(PieceForm.KIND, "", lines[0].text)]


def _by_run_in_names(section: EntrySection) -> list[EntrySection]:
    """Return a part for each line such as `**Wolf.** HP 7, AC 12`, if the section has several."""
    parts = []
    for line in section.lines:
        named = line.can_move and _RUN_IN_NAME.match(line.text)
        if named and len(pieces := bare_pieces(line.text[named.end() :])) > 1:
            name = (named[1] or named[2]).strip(".: ")
            lines = [replace(line, pieces=pieces)]
            parts.append(EntrySection(section.page, name, _BOLD_LEVEL, line, section, lines))
    shared = frozenset.intersection(*(part.keys for part in parts)) if parts else ()
    return parts if shared and len({part.words for part in parts}) > 2 else []


def _by_bold_names(section: EntrySection) -> list[EntrySection]:
    """Return the section, or its parts if several names in bold each head a stat block."""
    lines = section.lines
    names = [
        at
        for at, line in enumerate(lines[:-1])
        if _BOLD_NAME.fullmatch(line.text) and lines[at + 1].pieces
    ]
    firsts = [lines[at + 1].pieces[0].key for at in names]
    if len(firsts) == len({*firsts}):
        return [section]
    parts = []
    for at, end in pairwise([*names, len(lines)]):
        name, own = plain_text(lines[at].text).rstrip(".:"), lines[at + 1 : end]
        parts.append(EntrySection(section.page, name, _BOLD_LEVEL, lines[at], section, own))
    return parts


def _lines(text: str) -> Iterator[SectionLine]:
    """Yield the lines that are not blank. Code is one line that cannot move."""
    found = list(_LINE.finditer(text))
    at, is_joined = 0, False
    while at < len(found):
        end = _end_of_line(found, at)
        if found[at]["text"].strip():
            yield from _read(found[at:end], is_joined)
        at, is_joined = end, bool(found[at]["text"].strip())


def _end_of_line(found: list[re.Match[str]], at: int) -> int:
    """Return the place of the first line that does not belong to the one at `at`."""
    first, end = found[at]["text"], at + 1
    if fence := _FENCE.match(first):
        closing = (n for n in range(end, len(found)) if found[n]["text"].startswith(fence[0]))
        return next(closing, len(found) - 1) + 1
    if "|" in first and end < len(found) and _DIVIDER.fullmatch(found[end]["text"].strip()):
        return next((n for n in range(end, len(found)) if "|" not in found[n]["text"]), len(found))
    while first and first[0] != "#" and end < len(found) and _wraps(found[end - 1], found[end]):
        end += 1
    return end


def _wraps(above: re.Match[str], line: re.Match[str]) -> bool:
    """Return whether a line only goes on with the one above."""
    text = line["text"].strip()
    if not text or line["bullet"] or above["text"].endswith(_BREAKS) or _BOX.match(above["text"]):
        return False
    is_block = text[0] == "#" or _RULE.fullmatch(text) or _OTHER_BLOCK.match(text)
    is_ended = above["text"].rstrip().endswith("*") or _RULE.fullmatch(above["text"])
    is_ended = is_ended or (text[0].isupper() and len(above["text"]) < _SHORT_LINE)
    return not (is_block or is_ended or pieces_in(_without_break(text)))


def _without_break(text: str) -> str:
    text = text.strip()
    return text.removesuffix(next(filter(text.endswith, _BREAKS), "")).rstrip()


def _read(matches: list[re.Match[str]], is_joined: bool) -> Iterator[SectionLine]:
    first, texts = matches[0], [_without_break(each["text"]) for each in matches]
    text = " ".join(texts)
    line = SectionLine(first.start(), matches[-1].end(), first["margin"], text, [], is_joined)
    if texts[1:] and _DIVIDER.fullmatch(texts[1]):
        pieces = [] if _IMMOVABLE.search(text) else table_pieces([texts[0], *texts[2:]])
        yield replace(line, pieces=pieces, can_move=bool(pieces))
    elif _OTHER_BLOCK.match(text) or (_IMMOVABLE.search(text) and text[0] != "#"):
        yield replace(line, can_move=False)
    elif re.search("<br ?/?>", text):
        parts = filter(None, map(str.strip, re.split("<br ?/?>", text)))
        yield from (replace(line, text=p, pieces=pieces_in(p), is_joined=True) for p in parts)
    else:
        line.pieces, line.is_item = pieces_in(text), bool(first["bullet"])
        yield line
