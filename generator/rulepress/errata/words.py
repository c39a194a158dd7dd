"""Prose as the words that a reader sees, and two texts compared word by word."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from html import unescape
from typing import Literal
from urllib.parse import quote, unquote

from markdown_it.token import Token

from ..frontend.resolve.pages.flattening import flattened
from ..frontend.resolve.pages.holes import HOLES
from ..frontend.resolve.pages.pictures import description_in, without_sizes
from ..frontend.source.markdown import HOLE, HOLE_END
from ..frontend.source.markdown.parser import inline_parser
from ..model import Address, InlineValue, Link, Page, Prose, Target
from ..model.alphabets import UNSPACED
from ..model.display import show, show_as_it_is
from ..model.labels import ENGLISH, Labels

_CONTEXT = 16  # words kept on each side of an edit
_LETTERS = rf"[^\W{UNSPACED}]+"
_WORD = re.compile(rf"(?:{_LETTERS}(?:(?:['’]|[-+.,/](?=\d)){_LETTERS})*%?|\S)\s*")
_SENTENCE_END = re.compile(r"\n|(?<=[.!?]) |(?<=[。！？])")


@dataclass(frozen=True)
class ProseAsRead:
    """Its `frame` has a line of words for each block, with a hole for each printed value."""

    frame: str
    inserts: tuple[InlineValue, ...]
    links: tuple[str, ...]
    formatting: tuple[str, ...]  # emphasis, lists, headings and tags, however they were spelt

    @property
    def text(self) -> str:
        return filled(self.frame, self.inserts, ENGLISH)


@dataclass(frozen=True)
class TextRun:
    kind: Literal["same", "removed", "added"]
    text: str


def filled(frame: str, inserts: Sequence[InlineValue], labels: Labels) -> str:
    """Return the frame with its values, whose numbers are spelt as the labels' language does."""
    shown = [show_as_it_is(each.value, each.format, labels) for each in inserts]
    return HOLES.sub(lambda hole: shown[int(hole[1])], frame)


def printed(insert: InlineValue) -> str:
    return show(insert.value, insert.format)


def wording_of(prose: Prose, name: Callable[[Target], str] = lambda _: "") -> ProseAsRead:
    """Return the words, links and formatting of prose. `name` says where a link leads."""
    inserts: list[InlineValue] = []
    prose = flattened(prose, lambda excerpt: excerpt.source is None)  # a copy has its original
    frame, joiner, links, formatting = "", "", [], []
    for block in inline_parser().parse(without_sizes(_as_markdown(prose, name, inserts))):
        tokens = [block] if block.children is None else block.children
        if words := " ".join("".join(map(_text_of, tokens)).split()):
            frame, joiner = frame + joiner + words, "\n"
        elif block.type in ("td_close", "th_close", "tr_close"):  # a table's row is one line
            joiner = "\n" if block.type == "tr_close" else " | "
        for token in tokens:
            links += [unquote(str(token.attrs[a])) for a in ("href", "src") if a in token.attrs]
            formatting += _tags_of(token)
    return ProseAsRead(frame.strip(), tuple(inserts), tuple(links), tuple(formatting))


def body_of(page: Page) -> str:
    """Return a page's words below its title. One that only points elsewhere has none."""
    _, *rest = wording_of(page.prose).text.split("\n", 1)
    return "" if page.is_signpost else "".join(rest)


def words_in(text: str) -> list[str]:
    return [word.strip() for word in _WORD.findall(text)]


def word_runs(old: str, new: str) -> list[TextRun]:
    """Return the edits from `old` to `new`, each among enough words to find it by."""
    before, after = _WORD.findall(old + " "), _WORD.findall(new + " ")
    runs: list[TextRun] = []
    at = 0
    new_words = words_in(new)
    matcher = SequenceMatcher(None, words_in(old), new_words, autojunk=len(new_words) > 2000)
    for _, start, end, new_start, new_end in (e for e in matcher.get_opcodes() if e[0] != "equal"):
        runs.append(TextRun("same", _shortened(after[at:new_start], bool(runs), True)))
        runs.append(TextRun("removed", "".join(before[start:end])))
        runs.append(TextRun("added", "".join(after[new_start:new_end])))
        at = new_end
    runs.append(TextRun("same", _shortened(after[at:], True, False)))
    return [run for run in runs if run.text]


def _shortened(words: list[str], follows_edit: bool, precedes_edit: bool) -> str:
    """Return unchanged words, cut to the sentences in which the edits stand."""
    text = "".join(words)
    if follows_edit and precedes_edit and len(words) <= _CONTEXT:
        return text
    sentences = _SENTENCE_END.split(text)
    first, last = _WORD.findall(sentences[0]), _WORD.findall(sentences[-1])
    if len(sentences) == 1 and len(words) <= _CONTEXT * (follows_edit + precedes_edit):
        return text
    head = "".join(first[:_CONTEXT]) + ("…" if first[_CONTEXT:] else "")
    tail = ("… " if last[_CONTEXT:] else "") + "".join(last[-_CONTEXT:])
    if follows_edit and precedes_edit:
        return f"{head}\n{tail}"
    return head if follows_edit else tail


def _as_markdown(prose: Prose, name: Callable[[Target], str], inserts: list[InlineValue]) -> str:
    pieces = []
    for part in prose.parts:
        match part:
            case str():
                pieces.append(part.replace(HOLE, ""))
            case InlineValue():
                pieces.append(f"{HOLE}{len(inserts)}{HOLE_END}")
                inserts.append(part)
            case Link(label=label, is_automatic=True):
                pieces.append(_as_markdown(label, name, inserts))
            case Link(target, label):
                pieces.append(f"[{_as_markdown(label, name, inserts)}]({quote(name(target))})")
            case Address(target):
                pieces.append(quote(name(target)))
    return "".join(pieces)


def _text_of(token: Token) -> str:
    if token.type == "image":
        return description_in(token.content)
    if token.type.startswith("html"):
        return unescape(re.sub(r"(?s)<!--.*?-->|<[^<>]*>", " ", token.content))
    return " " if token.type.endswith("break") else token.content


def _tags_of(token: Token) -> list[str]:
    if token.type.startswith("html"):
        return re.findall(r"<\w[^<>]*>", " ".join(token.content.split()))
    return [token.tag] if token.tag and token.nesting >= 0 and token.type != "softbreak" else []
