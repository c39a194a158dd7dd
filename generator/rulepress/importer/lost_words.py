"""Compares the words of an original with those on the pages that were made from it."""

import html
import re
import unicodedata
from collections.abc import Callable
from dataclasses import replace

from ..diagnostics import Code, Report, listed
from ..frontend.resolve.addresses import address_of
from ..model import Book, Card, Contents, Embed, Excerpt, Mark, Page, Prose
from ..model.display import plain
from ..util.grouping import grouped
from .imported_page import ImportedPage

_WORD = re.compile(r"[^\W\d_]{2,}")  # no numbers, since a typed one is printed in its own way
_UNSEEN = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
# Addresses, and other tools' marks, whose words no reader of the original saw either.
_MARKUP = re.compile(
    r"""\A\s*+(?P<fence>---|\+\+\+)(?s:.*?)^(?P=fence)                  # front matter
      | \]\((?:[^()\n]|\([^()\n]*+\))*+\) | \(\S+\.(?:md|csv)\)         # addresses
      | \]\[[^\[\]\n]*+\] | ^[ ]*+\[[^\]\n]++\]:\ *+\S++
      | !\[\[[^\[\]\n]*+\]\] | \[\[[^\[\]|\n]*+\| | (?<=\[\[)[^\[\]\#\n]*+[\#]
      | \[[!^][^\[\]\n]*+\] | (?<!\S)\^[\w-]++                            # names of notes and boxes
      | <(?:style|script)(?s:.*?)</(?:style|script)> | &\w++;           # HTML
      | </?\w(?:[^<>"']|"[^"]*+"|'[^']*+')*+>
      | \{\{[\w,:\#%"'-]*+ | \{[^{}\n]*+\} | \\[A-Za-z]++ | `dice[^`\n]*+` # commands
      | \bdice:
      | ^[ \t>]*+(?:```++|~~~++).*
      | ^[ \t>]*+(?::::++|!!!|\?\?\?\+?|--8<--)\ ?[\w"./-]*+(?:\ inline(?:\ end)?)?
      | ^[ \t>]*+(?:\*\[.+\]:.*|\[TOC\]|///++\ ?\w*+) | (?<!\w):[a-z][\w-]*+:(?!\w) # MkDocs' marks
      | ^[ \t>]*+(?:title|collapse|icon|color):(?:\ (?:open|closed?|none)$)?
    """,
    re.VERBOSE | re.MULTILINE,
)
_TAG = re.compile(r"""<(?:[^<>]*?\b(?:alt|title)="([^"]*+)")?[^<>]*+>""")
_INSIDE_WORDS = re.compile(
    r"(?<=\w)(?:[*_=~\[\]#]++|</?(?:b|i|em|strong|sup|sub|span|a)\b[^<>]*+>)+(?=\w)"
)
_MAY_HIDE = re.compile(r"[<&]|\]:|\[\^|\]\([^()\n]* ")
_PIPE_ROWS = re.compile(r"(?m)(?:^[^|\n]*+\|.*+\n?)++")
_MOST_SHOWN = 8


def warn_of_lost_words(
    pages: list[ImportedPage], book: Book, render: Callable[[Page], str], report: Report
) -> int:
    """Report the words of each original that none of its pages has, and return how many.

    A word counts as kept if it is in a comment or on a hidden page, or if its line has a warning.
    """
    warned = {(each.span.file.name, each.span.line) for each in report if each.span}
    count = 0
    for file, made in grouped((page.file, page) for page in pages).items():
        for line, words in _lost_words(made, book, render).items():
            if (file.name, line) not in warned and line - 1 not in made[0].unprinted:
                more = " and more" if len(words) > _MOST_SHOWN else ""
                message = f"the book's page has lost {listed(words[:_MOST_SHOWN])}{more}"
                hint = "compare the page with this line, and add what it lacks"
                report.warning(Code.LOST_IN_IMPORT, file.line(line - 1), message, hint)
                count += len(words)
    return count


def _lost_words(
    pages: list[ImportedPage], book: Book, render: Callable[[Page], str]
) -> dict[int, list[str]]:
    """Return the words of one original that its pages lack, by the number of their line.

    Rendering is slow, so only what is in doubt is rendered, and only if a word is still unfound.
    """
    original = pages[0].file.text if pages[0].visible_text is None else pages[0].visible_text
    texts = [comment.words for page in pages for comment in page.comments]
    to_render = []
    for page in pages:
        if page.is_hidden:
            texts.append(page.text)
        elif made := book.page_at.get(address_of(page.name)):
            text, rest = _surely_shown(book, made.prose)
            texts.append(text)
            if rest.parts:
                to_render.append(replace(made, prose=rest))
    lost = _lost_by_line(original, texts)
    if lost and to_render:
        return _lost_by_line(original, texts + [_text_of(render(each)) for each in to_render])
    return lost


def _surely_shown(book: Book, prose: Prose) -> tuple[str, Prose]:
    """Return the Markdown of which rendering can drop no word, and the rest of the prose."""
    texts = [plain(prose)]
    if book.extensions is not None or _may_lose_words(texts[0]):
        return "", prose
    rest: list[str | Mark] = []
    for part in prose.parts:
        if isinstance(part, Card) and (card := book.table(part.table).by_key[part.key].card):
            text, rest_of_card = _surely_shown(book, card)
            texts.append(text)
            if not rest_of_card.parts:
                continue
        if isinstance(part, Card | Embed | Excerpt | Contents):
            rest += [part, "\n\n"]
    return "\n".join(texts), Prose(tuple(rest))


def _may_lose_words(markdown: str) -> bool:
    """Return whether it has HTML, a note, a link's title, or a table with rows of unlike length."""
    tables = _PIPE_ROWS.findall(markdown) if "|" in markdown else []
    widths = ({row.count("|") for row in rows.strip().split("\n")} for rows in tables)
    return any(len(each) > 1 for each in widths) or bool(_MAY_HIDE.search(markdown))


def _text_of(markup: str) -> str:
    """Return the text of some HTML. A word with a tag inside it is there both whole and cut."""
    readings = {markup, _INSIDE_WORDS.sub("", markup)}
    return html.unescape(" ".join(_TAG.sub(r" \1 ", each) for each in readings))


def _lost_by_line(original: str, texts: list[str]) -> dict[int, list[str]]:
    """Return the words that none of the `texts` has, each once, by the number of its line."""
    kept = _words(" ".join(texts))
    if kept >= _words(original):
        return {}
    lost: dict[int, list[str]] = {}
    visible = _MARKUP.sub(lambda mark: " " + "\n" * mark[0].count("\n"), original)
    for number, line in enumerate(visible.split("\n"), 1):
        if (words := _words(line) - kept) and (
            words := words & _words(_INSIDE_WORDS.sub("", line))
        ):
            lost[number], kept = sorted(words), kept | words
    return lost


def _words(text: str) -> set[str]:
    plain = text if text.isascii() else _UNSEEN.sub("", unicodedata.normalize("NFKC", text))
    return set(_WORD.findall(plain.casefold()))
