"""Cuts Markdown into what a translator takes at once: paragraphs, headings and cells."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from markdown_it.token import Token

from ....diagnostics import Report, Text
from ....diagnostics.places import Edit
from ....model.lexicon import has_words
from . import html
from .blocks import margin_end
from .finder import find_marks
from .marks import FormulaMark, WikiLink
from .parser import HOLE, HOLE_END, block_parser
from .tags import split_tags

# A `word` is the kind of a call-out that has no title, and shows that word in its place.
Kind: TypeAlias = Literal["paragraph", "html", "heading", "cell", "title", "word", "line"]
_Stretch: TypeAlias = tuple[int, int]

_KINDS: dict[str, Kind] = {"heading_open": "heading", "admonition_title_open": "title"}
_IN_A_LINE = {*html.INLINE_TAGS, "br", "code", "img", "kbd", "q", "sub", "sup", "samp"}
_CELL = re.compile(r"(?:[^|\\\n]|\\.)+")
_ANCHOR = r"<a (?:id|name)=[^<>]*></a>"
_BEFORE = re.compile(rf"(?:\s|\[[ xX]\] |{_ANCHOR})*+")
_AFTER = re.compile(rf"(?:\s*+(?:\{{:? *[#.][^{{}}]*\}}|{_ANCHOR}))++\s*+$")
_NO_PROSE = re.compile(r"\$\$|\\begin\b|\[TOC\]$|\*\[[^\]]+\]:|///")
_NOT_SHOWN = re.compile(
    r"""(?x) `[^`]*` | \]\([^()]*\) | \]\[[^\[\]]*\] | \[\^[^\[\]]*\] | &\#?\w+; | \w+://\S+
      | </?[a-zA-Z](?![^<>]*\salt="[^"])[^<>]*> | \{%.*?%\}"""
)
_TAGS = r"(?:[ \t]*\{%(?:(?!%\}).)*%\})+"


class Paragraph(NamedTuple):
    """A stretch of a text. Its `words` are on one line, unless the author has broken that."""

    start: int
    end: int
    words: str
    kind: Kind


def paragraphs_in(text: str, *, inline: bool = False) -> Sequence[Paragraph]:
    """Return all that has words to translate, in order. With `inline`, the text holds no blocks."""
    return _paragraphs_in(str(text), inline)


@lru_cache(maxsize=2**15)  # cells repeat, and each language and each preview asks again
def _paragraphs_in(text: str, inline: bool) -> Sequence[Paragraph]:
    masked = _masked(text, inline)
    if inline:
        return list(filter(None, [_paragraph(text, masked, "line", [(0, len(text))])]))
    return list(filter(None, (_paragraph(text, masked, *run) for run in _runs(masked))))


def paragraphs_in_card(text: str) -> list[Paragraph]:
    """Return a card's paragraphs. One holds the tags in its lines, and ends at a line of tags."""
    bare, _ = split_tags(Text.without_file(text))
    masked, found = _masked(text, inline=False), list[Paragraph | None]()
    for kind, lines in _runs(_masked(bare, inline=False)):
        run: list[_Stretch] = []
        for span in (bare.locate(*line) for line in lines):
            if run and text.count("\n", run[-1][1], span.start) > 1:
                found.append(_paragraph(text, masked, kind, _with_tags(text, run)))
                run = []
            run.append((span.start, span.end))
        found.append(_paragraph(text, masked, kind, _with_tags(text, run)))
    return list(filter(None, found))


def _with_tags(text: str, lines: list[_Stretch]) -> list[_Stretch]:
    """Return the lines with the tags at their ends, if there are any between their words."""
    if "{%" not in text[lines[0][0] : lines[-1][1]]:
        return lines
    widened = []
    for start, end in lines:
        before = re.search(f"{_TAGS}[ \t]*$", text[text.rfind("\n", 0, start) + 1 : start])
        after = re.compile(_TAGS).match(text, end)
        start -= len(before[0].lstrip()) if before else 0
        widened.append((start, after.end() if after else end))
    return widened


def _masked(text: str, inline: bool) -> str:
    """Return a text as long, in which no mark can be taken for Markdown. Labels stay letters."""
    if "[[" not in text and "{{" not in text:
        return str(text)
    edits: list[Edit] = []
    for mark in find_marks(Text.without_file(text), Report(), inline=inline):
        if isinstance(mark, WikiLink | FormulaMark):
            filler = HOLE
            if isinstance(mark, WikiLink):
                has_label = mark.label and has_words(_masked(mark.label, inline=True))
                filler = "a" if has_label else HOLE_END if mark.embeds else HOLE
            edits.append(Edit(mark.start, mark.end, filler * (mark.end - mark.start)))
    return Edit.applied(text, edits)


def _runs(masked: str) -> Iterator[tuple[Kind, list[_Stretch]]]:
    """Yield where the lines of each paragraph, heading and cell lie, less their margins."""
    starts = [0, *(line.end() for line in re.finditer("\n", masked)), len(masked) + 1]
    tokens = block_parser().parse(masked)
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.type not in ("inline", "tr_open", "html_block") or not token.map:
            continue
        first, last = token.map[0], min(max(token.map[1], token.map[0] + 1), len(starts) - 1)
        lines = [(starts[at], starts[at + 1] - 1) for at in range(first, last)]
        if token.type == "tr_open":
            cells = _CELL.finditer(masked, margin_end(masked, *lines[0]), lines[0][1])
            yield from (("cell", [cell.span()]) for cell in cells)
        elif token.type == "html_block":
            yield from (("html", run) for run in _between_tags(masked, lines))
        elif before and before.type not in ("th_open", "td_open"):
            yield from _inline_runs(masked, token, lines, _KINDS.get(before.type, "paragraph"))


def _inline_runs(
    masked: str, token: Token, lines: list[_Stretch], kind: Kind
) -> Iterator[tuple[Kind, list[_Stretch]]]:
    """Yield the lines of a block's content. An embed on a line of its own parts them."""
    run: list[_Stretch] = []
    for (start, end), line in zip(lines, token.content.split("\n"), strict=False):
        at = masked.rfind(words := line.strip(), start, end)
        if at >= 0 and words.strip(HOLE_END):
            run.append((at, at + len(words)))
        elif kind == "title" and words and (at := masked.rfind(words.lower(), start, end)) >= 0:
            yield "word", [(at, at + len(words))]
        elif run:
            yield kind, run
            run = []
    if run:
        yield kind, run


def _between_tags(masked: str, lines: list[_Stretch]) -> Iterator[list[_Stretch]]:
    """Yield the lines of each stretch of a block of HTML that no tag of a block parts."""
    run: list[_Stretch] = []
    if re.match(r"(?i)[\s>]*<(pre|script|style)\b", masked[slice(*lines[0])]):
        return
    for start, end in lines:
        at = margin_end(masked, start, end)
        for tag in re.compile(html.TAG).finditer(masked, at, end):
            if tag[1].lower() in html.ALLOWED_TAGS - _IN_A_LINE:
                run += [(at, tag.start())] if masked[at : tag.start()].strip() else []
                yield from filter(None, [run])
                run, at = [], tag.end()
        run += [(at, end)] if masked[at:end].strip() else []
    yield from filter(None, [run])


def _paragraph(text: str, masked: str, kind: Kind, lines: list[_Stretch]) -> Paragraph | None:
    """Return these lines without the anchors at their ends, unless they have no words."""
    start, end = lines[0][0], lines[-1][1]
    before = _BEFORE.match(masked, start, lines[0][1])
    after = masked[start:end].rstrip().endswith(("}", "</a>")) and _AFTER.search(masked, start, end)
    start = before.end() if before else start
    end = after.start() if after else start + len(masked[start:end].rstrip())
    if _NO_PROSE.match(masked, start, end) or not has_words(_NOT_SHOWN.sub("", masked[start:end])):
        return None
    words = ""
    for first, last in lines:
        line = text[max(first, start) : min(last, end)]
        is_broken = last < end and (line.endswith("\\") or text.startswith("  ", last))
        words += one_line(line.removesuffix("\\") if is_broken else line) + " \n"[is_broken]
    return Paragraph(start, end, words.strip().title() if kind == "word" else words.strip(), kind)


def one_line(text: str) -> str:
    """Return the text with one space for each run of spaces and line ends. No-break ones stay."""
    has_runs = "  " in text or "\n" in text or "\t" in text
    return (re.sub(r"[ \t\n]+", " ", text) if has_runs else text).strip(" ")
