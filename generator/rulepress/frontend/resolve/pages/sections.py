"""Cuts a section or a block out of prose, with the footnotes and link definitions that it uses."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from textwrap import dedent

from markdown_it.common.utils import normalizeReference
from markdown_it.token import Token

from ....model import Anchor, Mark, Prose
from ...source.markdown import block_parser, lines_in
from ..draft_marks import DraftHeading
from .holes import HoledText

_BRACKETED = re.compile(r"\[([^\[\]]+)\]")
_HTML_ANCHOR = re.compile(r"""<[a-zA-Z][^<>]*?\s(?:id|name)\s*=\s*["']?([^\s"'<>]+)[^<>]*>""")
_ONLY_TAGS = re.compile(r"(?:\s|<[^<>]*>)*")


@dataclass
class Section:
    """The lines of a heading and of all below it, up to the next heading that is as high."""

    mark: Mark | None  # that stands at the start of the heading
    level: int
    start: int
    body: int
    end: int
    depth: int  # in lists, quotations and boxes


class Sections:
    def __init__(self, prose: Prose) -> None:
        self.prose = prose
        self._holed = HoledText(prose)
        self._lines = self._holed.text.split("\n")

    @cached_property
    def _tokens(self) -> list[Token]:
        return block_parser().parse(self._holed.text)

    @cached_property
    def all(self) -> list[Section]:
        """Return the sections in order. One inside a box or a list ends with that."""
        sections, unended, containers = list[Section](), list[Section](), list[Token]()
        for at, token in enumerate(self._tokens):
            if token.type == "heading_open" and token.map:
                level, end = int(token.tag[1]), (containers[-1].map or [0])[-1] if containers else 0
                mark = next(self._holed.marks_in(self._tokens[at + 1].content), None)
                mark = mark if isinstance(mark, Anchor | DraftHeading) else None
                start, body = token.map
                new = Section(mark, level, start, body, end or len(self._lines), token.level)
                while unended and _is_ended_by(unended[-1], new):
                    ended = unended.pop()
                    ended.end = min(ended.end, new.start)
                sections.append(new)
                unended.append(new)
            if token.nesting > 0:
                containers.append(token)
            elif token.nesting < 0:
                containers.pop()
        return sections

    @cached_property
    def by_anchor(self) -> dict[str, Section]:
        return {each.mark.name: each for each in self.all if isinstance(each.mark, Anchor)}

    def cut(self, section: Section, *, with_heading: bool) -> Prose:
        return self._with_notes(section.start if with_heading else section.body, section.end)

    def without_heading(self, section: Section) -> Prose:
        """Return the whole prose, less that section's heading."""
        lines = [*self._lines[: section.start], "", *self._lines[section.body :]]
        return self._holed.prose_of("\n".join(lines).strip("\n"))

    def with_headings_below(self, level: int) -> Prose:
        """Return the whole prose, with its highest headings one step below `level`."""
        lines, highest = list(self._lines), min((each.level for each in self.all), default=0)
        for each in reversed(self.all):
            hashes = "#" * min(6, each.level - highest + level + 1)
            if each.body - each.start > 1:  # it is underlined
                words = " ".join(lines[each.start : each.body - 1])
                lines[each.start : each.body] = [f"{hashes} {words}"]
            else:
                lines[each.start] = re.sub("#+", hashes, lines[each.start], count=1)
        return self._holed.prose_of("\n".join(lines).strip("\n"))

    def block_at(self, name: str) -> Section | Prose | None:
        """Return what an HTML anchor names: its heading's section, its list item or its block."""
        if (line := self._html_anchors.get(name)) is None:
            return None
        if section := self._section_at.get(line):
            return section
        start, end = self._block_at.get(line, [line, line + 1])
        # Alone, it names the block above it, as Obsidian has it.
        if _ONLY_TAGS.fullmatch("".join(self._lines[start:end])):
            above = (at for at in range(start - 1, -1, -1) if at in self._outer_block_at)
            start, end = self._outer_block_at.get(next(above, start), [start, end])
        return self._with_notes(start, end)

    @cached_property
    def _section_at(self) -> dict[int, Section]:
        """Return each section by the lines of its heading."""
        return {line: each for each in self.all for line in range(each.start, each.body)}

    @cached_property
    def _outer_block_at(self) -> dict[int, list[int]]:
        return _by_line(token for token in self._tokens if not token.level)

    @cached_property
    def _block_at(self) -> dict[int, list[int]]:
        """Return the innermost list item, or else the outermost block, that holds each line."""
        items = (token for token in self._tokens if token.type == "list_item_open")
        return self._outer_block_at | _by_line(items)

    @cached_property
    def _html_anchors(self) -> dict[str, int]:
        """Return the first line on which each `id` stands."""
        lines = reversed(list(enumerate(self._lines)))
        return {name: at for at, line in lines for name in _HTML_ANCHOR.findall(line)}

    @cached_property
    def _notes(self) -> dict[str, list[int]]:
        """Return the lines of each footnote and link definition, by what goes in its brackets."""
        notes: dict[str, list[int]] = {}
        for token in self._tokens:
            if token.type == "footnote_reference_open" and token.map:
                notes.setdefault(f"^{token.meta['label']}", token.map)
            elif token.type == "definition" and token.map:
                notes.setdefault(token.meta["id"], token.map)
        return notes

    @cached_property
    def _lines_of_notes(self) -> set[int]:
        return lines_in(self._tokens, "footnote_reference_open", "definition")

    def _with_notes(self, start: int, end: int) -> Prose:
        """Return these lines with the notes that they use, wherever those stand, and no others."""
        own = (self._lines[at] for at in range(start, end) if at not in self._lines_of_notes)
        pieces, added = [_joined(own)], set[str]()
        for piece in pieces if self._notes else ():
            for label in _BRACKETED.findall(piece):
                label = label if label.startswith("^") else normalizeReference(label)
                lines = self._notes.get(label)
                if lines and label not in added:
                    added.add(label)
                    pieces.append(_joined(self._lines[slice(*lines)]))
        return self._holed.prose_of("\n\n".join(pieces))


def _by_line(blocks: Iterable[Token]) -> dict[int, list[int]]:
    return {line: block.map for block in blocks if block.map for line in range(*block.map)}


def _joined(lines: Iterable[str]) -> str:
    return dedent("\n".join(lines)).strip("\n")


def _is_ended_by(section: Section, later: Section) -> bool:
    """Return whether the later heading ends it, as one in a box inside it does not."""
    return section.end <= later.start or (
        later.level <= section.level and later.depth <= section.depth
    )
