"""Looks a book's texts up in one language, or traces which of them there are to translate."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, assert_never

from ...diagnostics import Span, Text
from ...diagnostics.places import Edit
from ...model import Prose
from ...model.lexicon import Sentence, has_words
from ..source.markdown.paragraphs import Paragraph, one_line, paragraphs_in, paragraphs_in_card
from ..source.po import Key

UNTRANSLATED = "rp-untranslated"  # the class of what is shown in the original's language
_MARKED = f"class='{UNTRANSLATED}'"

# While tracing, each text carries its number between these. Unicode keeps them out of all text.
_TRACE, _TRACE_END = "\ufdd2", "\ufdd3"
_TRACES = re.compile(f"{_TRACE}([0-9]+){_TRACE_END}")
_OPENS_BLOCK = re.compile(
    r"""(?x) [0-9]{1,9}(?=[.)](?:\ |$))
      | (?= (?:[-+*]|\#+)(?:\ |$) | > | !!! | ``` | ~~~ | \[[^\[\]]*\]: | [-_*\ ]{3,}$ )"""
)
_SPAN = re.compile(r"<(/?)span\b[^<>]*>")
_BARE_BAR = re.compile(r"\{\{.*?\}\}|\[\[.*?\]\]|\\.|(\|)")
_NOTES = {
    "paragraph": "Paragraph",
    "html": "Text among HTML tags, where Markdown has no effect",
    "heading": "Heading",
    "cell": "Cell of a table",
    "title": "Title of a box",
    "word": "Title of a box",
    "line": "Cell or option",
}


class Message(NamedTuple):
    """One place where a text stands. `note` tells a translator what it is there."""

    original: str
    note: str
    span: Span | None = None
    context: str = ""
    plural: str = ""
    under: int | None = None  # the number of the heading above it


class Translated(str):
    """A text that has been looked up, and must not be taken for an original."""


@dataclass
class Translator:
    language: str
    translations: Mapping[Key, tuple[str, ...]] = field(default_factory=dict)
    form_of: Callable[[int], int] = lambda count: 0  # which of a translation's plural forms
    original_attributes: str = ""  # of the HTML element around what is not translated
    is_tracing: bool = False
    sentences: tuple[Sentence, ...] = ()  # that formulas put together
    rolled: dict[object, Sentence] = field(default_factory=dict)  # by the formula of a cell
    headings: dict[str, str] = field(default_factory=dict)  # each one's plain words, translated
    asked: list[Message] = field(default_factory=list)  # what is known to be shown
    _traced: list[Message] = field(default_factory=list)  # what may or may not be

    def find(self, original: str, context: str = "") -> str | None:
        """Return a text's translation, if it has one."""
        found = self.translations.get((context, one_line(original)))
        return one_line(found[0]) if found else None

    def words(self, message: Message) -> str:
        """Return the translation of a plain text that readers see, or else the text."""
        if not has_words(message.original):
            return message.original
        if self.is_tracing:
            self.asked.append(message._replace(original=one_line(message.original)))
        return self.find(message.original, message.context) or message.original

    def trace(self, message: Message) -> str:
        """Return what marks prose as showing this message, which is nothing unless tracing."""
        if not self.is_tracing:
            return ""
        self._traced.append(message)
        return f"{_TRACE}{len(self._traced) - 1}{_TRACE_END}"

    def traced_in(self, texts: Iterable[str]) -> list[Message]:
        """Return the messages that these texts show, each with the heading above it if that is."""
        numbers = {int(number) for text in texts for number in _TRACES.findall(text)}
        messages = (self._traced[number] for number in sorted(numbers))
        return [
            each._replace(note=f"{each.note}, under “{self._traced[each.under].original}”")
            if each.under is not None and each.under in numbers
            else each
            for each in messages
        ]

    def markdown(self, text: Text, *, inline: bool, note: str = "") -> Text:
        """Return Markdown in which each paragraph is translated, or else marked as the original."""
        return self._with_translated(text, paragraphs_in(text, inline=inline), note)

    def card(self, text: Text) -> Text:
        """Return what `markdown` does, for a card with its tags."""
        return self._with_translated(text, paragraphs_in_card(text), "Part of a card")

    def computed(self, text: str, span: Span, note: str = "") -> str:
        """Return a cell's Markdown translated. A formula may have put it together."""
        sentences = () if self.find(text) or "\n" in text else self.sentences
        for sentence in sentences:
            if (values := sentence.values_in(text)) is not None:
                return sentence.filled([self.computed(value, span, note) for value in values])
        return str(self.markdown(_At(text, span), inline="\n" not in text.strip(), note=note))

    def _with_translated(self, text: Text, paragraphs: Iterable[Paragraph], note: str) -> Text:
        edits, heading = list[Edit](), None
        for paragraph in paragraphs:
            start, end, words, kind = paragraph
            if self.is_tracing:
                what = note or _NOTES[kind]
                heading = None if kind == "heading" else heading
                trace = self.trace(Message(words, what, text.locate(start, end), under=heading))
                heading = len(self._traced) - 1 if kind == "heading" else heading
                edits += _around(paragraph, trace, "")
            elif found := self.translations.get(("", words)):
                edits.append(_replacement(paragraph, found[0]))
            else:
                opening = f"<span {_MARKED}{self.original_attributes}>"
                edits += _around(paragraph, opening, "</span>")
        return text.edited(edits)


def has_untranslated(prose: Prose) -> bool:
    """Return whether any of a translation's prose is in the original's language."""
    return any(isinstance(part, str) and _MARKED in part for part in prose.walk())


def without_marking(prose: Prose) -> Prose:
    """Return a translation's prose without the HTML around what is not translated."""
    is_ours: list[bool] = []  # of each `span` that is open

    def kept(tag: re.Match[str]) -> str:
        if tag[1]:
            return "" if is_ours and is_ours.pop() else tag[0]
        is_ours.append(_MARKED in tag[0])
        return "" if is_ours[-1] else tag[0]

    parts = (_SPAN.sub(kept, part) if isinstance(part, str) else part for part in prose.parts)
    return Prose(tuple(part for part in parts if part != ""))


class _At(Text):
    """A text of which only the place as a whole is known."""

    def _place(self, start: int, end: int) -> Span:
        return self.span


def _around(paragraph: Paragraph, before: str, after: str) -> list[Edit]:
    start, end, words, kind = paragraph
    if kind == "word":
        return [Edit(end, end, f' "{before}{words}{after}"')]
    return [Edit(start, start, before), Edit(end, end, after)]


def _replacement(paragraph: Paragraph, translation: str) -> Edit:
    """Return the edit that puts the translation in, on one line and as the same kind of block."""
    start, end, original, kind = paragraph
    lines = filter(None, map(one_line, translation.split("\n")))
    words = ("<br>" if "\n" in original else " ").join(lines)
    match kind:
        case "word":
            return Edit(end, end, f' "{words}"')
        case "cell":
            words = _BARE_BAR.sub(lambda found: "\\|" if found[1] else found[0], words)
        case "paragraph":
            if marker := _OPENS_BLOCK.match(words):  # such as the `1.` of `1. Mai`
                words = f"{marker[0]}\\{words[marker.end() :]}"
        case "html" | "heading" | "title" | "line":
            pass
        case _:
            assert_never(kind)
    return Edit(start, end, words)
