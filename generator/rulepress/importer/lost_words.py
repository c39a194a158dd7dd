"""Compares the words of an original with those on the pages that were made from it."""

import html
import re
import unicodedata
from collections.abc import Callable

from ..diagnostics import Code, Report, listed
from ..frontend.resolve.addresses import address_of
from ..model import Book, Card, Contents, Embed, Excerpt, Page, Prose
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
        kept = {word for page in made for word in _kept_words(page, book, render)}
        original = file.text if made[0].visible_text is None else made[0].visible_text
        for line, words in _lost_by_line(original, kept).items():
            if (file.name, line) not in warned and line - 1 not in made[0].unprinted:
                more = " and more" if len(words) > _MOST_SHOWN else ""
                message = f"the book's page has lost {listed(words[:_MOST_SHOWN])}{more}"
                hint = "compare the page with this line, and add what it lacks"
                report.warning(Code.LOST_IN_IMPORT, file.line(line - 1), message, hint)
                count += len(words)
    return count


def _kept_words(page: ImportedPage, book: Book, render: Callable[[Page], str]) -> set[str]:
    comments = _words(" ".join(comment.words for comment in page.comments))
    if page.is_hidden or not (made := book.page_at.get(address_of(page.name))):
        return comments | _words(page.text if page.is_hidden else "")
    if (text := _shown_as_typed(book, made.prose)) is not None:
        return comments | _words(text)
    markup = render(made)
    texts = (_TAG.sub(r" \1 ", each) for each in {markup, _INSIDE_WORDS.sub("", markup)})
    return comments | _words(html.unescape(" ".join(texts)))


def _shown_as_typed(book: Book, prose: Prose) -> str | None:
    """Return prose and its cards as Markdown, if rendering can drop none of their words.

    Most pages are like that, and rendering them would double the time that an import takes.
    """
    texts: list[str | None] = [plain(prose)]
    for part in prose.parts:
        if isinstance(part, Card) and (card := book.table(part.table).by_key[part.key].card):
            texts.append(_shown_as_typed(book, card))
        elif isinstance(part, Card | Embed | Excerpt | Contents):
            return None
    text = "\n\n".join(filter(None, texts))
    tables = (rows.strip().split("\n") for rows in _PIPE_ROWS.findall(text)) if "|" in text else ()
    is_ragged = any(len({row.count("|") for row in rows}) > 1 for rows in tables)
    may_lose = None in texts or book.extensions is not None or is_ragged or _MAY_HIDE.search(text)
    return None if may_lose else text


def _lost_by_line(original: str, kept: set[str]) -> dict[int, list[str]]:
    """Return the words that are not among `kept`, each once, by the number of its line."""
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
