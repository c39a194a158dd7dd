"""The search for the marks in prose, each with its exact place."""

import re
from collections.abc import Iterator
from functools import lru_cache

from ....diagnostics import Code, Report, Text
from .blocks import CODE_BLOCKS, MAX_CHARACTERS, MAX_LINES, has_any, is_too_long, read_blocks
from .inline import PAGE_NUMBER, destination, inline_marks
from .marks import FoundMark, HeadingEnd, HeadingStart

HEADING_END = re.compile(r"\n(?: *=+ *(?:\n|\Z))?")  # of a first-level one, with any underline

_REFERENCE = re.compile(r"\]:\s*(?:<([^<>\n]*)>|(\S+))")
_OWN_ANCHOR = re.compile(r"(?<!\s)\s*\{:? *#([^\s{}<>\"`]+)( +[.\w][^{}]*+)? *\}$")
_HASHES = re.compile(r"[\s>*+\d.)-]*#+\s")

# Code, HTML, definitions, call-outs, underlined headings, and marks that may span lines.
_NEEDS_BLOCKS = (*"`<@\t\0", "~~~", "]:", "XX", "xx", "??", "$$", "!!!")
_ONLY_WORDS = re.compile(r"[^\W_][\w ,.;()'’+×/–—-]*+(?<! )")
_UNDERLINE = re.compile(r"\n(?<!\n\n)[ >]*[-=]+ *(?:\n|\Z)")
_FROM_SIGN = re.compile(r"[\[\]{}#].*")
_HEADING_LINE = re.compile(r"(#{1,6}) +([^\s#](?:[^#]*[^\s#])?) *$")
_SELF_CONTAINED = re.compile(
    r"""
    (?: \#{1,6}\ +(?=[^\s\#][^\#]*$(?<!\s))           # a plain heading
      | (?![\s>*+\-\d.):~]*(?:\ {4}|\#)) )            # or neither indented code nor a heading
    (?: [^\[\]{}\\]++
      | \{\{[^\[\]{}\\]*\}\}                          # in which every bracket is closed
      | \[\[[^\[\]{}]*\]\](?!\()
      | \[[^\[\]{}\\]*\](?:\([^()\[\]{}]*\)|(?!\()) )*+
    """,
    re.VERBOSE,
)


def find_marks(text: Text, report: Report, *, inline: bool = False) -> list[FoundMark]:
    """Return the marks outside code, in order. With `inline`, the text holds no blocks."""
    if is_too_long(text):
        message = f"a text may have at most {MAX_CHARACTERS:,} characters and {MAX_LINES:,} lines"
        report.error(Code.LIMIT, text.locate(0, 1), message, "split it into several pages")
        return []
    if inline:
        return inline_marks(text, 0, len(text), report)
    marks = _marks_by_line(text, report) if reads_by_line(text) else _marks_by_block(text, report)
    return sorted(marks, key=lambda mark: (mark.start, not isinstance(mark, HeadingStart)))


def is_only_words(text: str) -> bool:
    """Return whether the text surely holds no mark, nor anything to warn of. Most cells do not."""
    return bool(_ONLY_WORDS.fullmatch(text)) and "_" not in text and not PAGE_NUMBER.search(text)


def reads_by_line(text: str) -> bool:
    """Return whether each line can be read on its own, which is far quicker than blocks."""
    if has_any(text, _NEEDS_BLOCKS) or _UNDERLINE.search(text):
        return False
    return all(_SELF_CONTAINED.fullmatch(text[start:end]) for start, end in _marked_lines(text))


@lru_cache(maxsize=1)
def _marked_lines(text: str) -> list[tuple[int, int]]:
    """Return where each line that has a bracket, a brace or a `#` starts and ends."""
    return [(text.rfind("\n", 0, at.start()) + 1, at.end()) for at in _FROM_SIGN.finditer(text)]


def _marks_by_line(text: Text, report: Report) -> Iterator[FoundMark]:
    for start, end in _marked_lines(text):
        if heading := _HEADING_LINE.match(text, start, end):
            yield from _heading(text, start, end, heading[2], len(heading[1]))
        yield from inline_marks(text, start, end, report)


def _marks_by_block(text: Text, report: Report) -> Iterator[FoundMark]:
    for start, end, kind, content, level in read_blocks(text):
        if level and content:
            yield from _heading(text, start, end, content, level)
        if kind == "definition":
            if match := _REFERENCE.search(text, start, end):
                yield from destination(text, *match.span(match.lastindex or 0), report)
        elif kind not in CODE_BLOCKS:
            yield from inline_marks(text, start, end, report)


def _heading(text: Text, start: int, end: int, content: str, level: int) -> list[FoundMark]:
    lines = [line.strip() for line in content.split("\n")]
    hashes = _HASHES.match(text, start, end)
    first = text.find(lines[0], hashes.end() if hashes else start, end)
    last = text.rfind(lines[-1], first, end if len(lines) > 1 else first + len(lines[0]))
    if min(first, last) < 0:
        return []
    last += len(lines[-1])
    own = _OWN_ANCHOR.search(text, first, last)
    ending = HeadingEnd(last, last, "")
    if own:
        is_plain = re.fullmatch(r"[\w-]+", own[1]) and not own[2]
        ending = HeadingEnd(own.start(), last, own[1], "" if is_plain else f'<a id="{own[1]}"></a>')
    return [HeadingStart(first, first, level), ending]
