"""The tags of a card's loops and conditions, such as `{% if row.hp > 9 %}`."""

import re
from dataclasses import dataclass

from ....diagnostics import Code, Refusal, Span, Text
from ....diagnostics.places import Edit
from .blocks import Scanner

_INDENT = re.compile(r"(?m)^[ \t]+(?=\{%(?:(?!%\}).)*+%\}[ \t]*+(?:$|\{%))")
_OPENING = re.compile(r"\{%")
_TAG = re.compile(r"(?s)\{%\s*+(?P<word>\w*+)(?P<rest>(?:(?!\{%|%\}).)*+)%\}")


@dataclass(frozen=True)
class Tag:
    """A tag's first word and what follows that. `start` is its place once all tags are gone."""

    start: int
    word: str
    rest: Text
    span: Span


def split_tags(text: Text) -> tuple[Text, list[Tag]]:
    """Return the text without its tags, and the tags. A line of nothing but tags goes whole."""
    text = text.edited([Edit(*indent.span(), "") for indent in _INDENT.finditer(text)])
    edits: list[Edit] = []
    tags: list[Tag] = []
    removed = 0
    for run in _runs(text):
        start, end = run[0].start(), run[-1].end()
        line_start = text.rfind("\n", 0, start) + 1
        line_end = text.find("\n", end) + 1 or len(text)
        if not text[line_start:start].strip() and not text[end:line_end].strip():
            cuts = [(line_start, line_end, run)]
        else:
            cuts = [(*tag.span(), [tag]) for tag in run]
        for start, end, matches in cuts:
            tags += (_tag(text, match, start - removed) for match in matches)
            edits.append(Edit(start, end, ""))
            removed += end - start
    return text.edited(edits), tags


def _runs(text: Text) -> list[list[re.Match[str]]]:
    """Return the tags outside code, with those together that only spaces part."""
    runs: list[list[re.Match[str]]] = []
    scanner, at = Scanner(text), 0
    while opening := scanner.search(_OPENING, at):
        if not (tag := _TAG.match(text, opening.start())):
            hint = "close it with `%}`, or type `\\{%` to show it"
            place = text.locate(*opening.span())
            raise Refusal.of(Code.UNCLOSED_MARK, place, "this `{%` is never closed", hint)
        if runs and not text[at : tag.start()].strip(" \t"):
            runs[-1].append(tag)
        else:
            runs.append([tag])
        at = tag.end()
    return runs


def _tag(text: Text, match: re.Match[str], start: int) -> Tag:
    return Tag(start, match["word"], text.part(*match.span("rest")), text.locate(*match.span()))
