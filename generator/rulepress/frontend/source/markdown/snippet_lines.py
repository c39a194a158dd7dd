"""Finds the lines `--8<-- "file"`, which name a snippet, and cuts out the part that one names."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Self

from ....diagnostics import Code, Refusal, Span, Text
from ....diagnostics.places import Edit

SCISSORS = "8<-"

_LINES = re.compile(
    r"""^(?P<margin>[ \t]*+)(?P<escape>;*+)-++8<-++
        (?: [ \t]++(?P<quote>["'])(?P<name>.+)(?P=quote)[ \t]*+$
          | [ \t]*+\n(?P<names>(?:(?![ \t]*+-++8<-).*+\n)*+)[ \t]*+-++8<-++[ \t]*+$ )""",
    re.VERBOSE | re.MULTILINE,
)
_SECTION_LINE = re.compile(r"(?im)^.*?(?<![;-])-++8<-++[ \t]+\[ *(start|end) *: *([\w-]+) *\].*\n?")
_PART = re.compile(r"(?i)(.+?)(?::([-0-9:,]*)|:([a-z][\w-]*))?")


@dataclass(frozen=True)
class SnippetLine:
    """A stretch that names snippets. One that is escaped names none, and is its first `;`."""

    start: int
    end: int
    margin: str
    names: list[Text]


class JoinedText(Text):
    """Texts from several files, one after another, each still knowing its place."""

    _pieces: Sequence[tuple[Text, int, int]]
    _starts: list[int]

    def __new__(cls, pieces: Sequence[tuple[Text, int, int]], span: Span) -> Self:
        text = super().__new__(cls, "".join(each[start:end] for each, start, end in pieces), span)
        text._pieces = pieces
        text._starts = [0, *accumulate(end - start for _, start, end in pieces[:-1])]
        return text

    def _place(self, start: int, end: int) -> Span:
        number = bisect_right(self._starts, start) - 1
        text, first, last = self._pieces[number]
        shift = first - self._starts[number]
        return text.locate(start + shift, min(end + shift, last))


def snippet_lines(text: Text) -> Iterator[SnippetLine]:
    for found in _LINES.finditer(text) if SCISSORS in text else ():
        if found["escape"]:
            yield SnippetLine(found.start("escape"), found.start("escape") + 1, "", [])
            continue
        start, end = found.span("name" if found["name"] else "names")
        names = (text.part(*line.span()) for line in re.compile(".+").finditer(text, start, end))
        wanted = [name for name in names if name and not name.startswith(";")]
        yield SnippetLine(*found.span(), found["margin"], wanted)


def file_named(name: str) -> str:
    """Return the file in `rules.md:3:9` or `rules.md:fatigue`."""
    found = _PART.fullmatch(name)
    return found[1].strip() if found else name


def part_named(name: Text, whole: Text) -> Text:
    """Return the lines or the section of a snippet that `name` asks for."""
    found = _PART.fullmatch(name)
    lines, section = found.group(2, 3) if found else (None, None)
    if section:
        ends = {m[1].lower(): m for m in _SECTION_LINE.finditer(whole) if m[2] == section}
        if "start" not in ends:
            hint = f"mark its start there with `--8<-- [start:{section}]`"
            message = f"`{file_named(name)}` has no section `{section}`"
            raise Refusal.of(Code.BAD_EMBED, name.span, message, hint)
        start = ends["start"].end()
        end = ends["end"].start() if "end" in ends else len(whole)
        whole = JoinedText([(whole, start, max(start, end))], whole.span)
    elif lines:
        pieces = [(whole, *_stretch(each, whole)) for each in lines.split(",")]
        whole = JoinedText(pieces, whole.span)
    return without_section_lines(whole)


def without_section_lines(text: Text) -> Text:
    lines = _SECTION_LINE.finditer(text) if SCISSORS in text else ()
    return text.edited([Edit(*line.span(), "") for line in lines])


def _stretch(numbers: str, text: str) -> tuple[int, int]:
    """Return where the lines `3:9` start and end. A negative number counts from the last."""
    first, last = (
        int(each) if re.fullmatch("-?[0-9]{1,9}", each) else 0
        for each in [*numbers.split(":"), ""][:2]
    )
    lines = list(re.finditer(r".*\n|.+", text))[first - (first > 0) : last or None]
    return (lines[0].start(), lines[-1].end()) if lines else (0, 0)
