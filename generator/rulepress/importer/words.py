"""Compares the words of an original with those on the pages that were made from it."""

import html
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator

from ..diagnostics import Code, Report, SourceFile, listed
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
      | \{\{[\w,:\#%"'-]*+ | \{[^{}\n]*+\} | \\[a-z]++ | `dice[^`\n]*+` # commands
      | ^[ \t>]*+(?:```++|~~~++).*
      | ^[ \t>]*+(?::::++|!!!|\?\?\?\+?|--8<--)\ ?[\w"./-]*+(?:\ inline(?:\ end)?)?
      | ^[ \t>]*+(?:\*\[.+\]:.*|\[TOC\]|///++\ ?\w*+) | (?<!\w):[a-z][\w-]*+:(?!\w) # MkDocs' marks
      | ^[ \t>]*+(?:title|collapse|icon|color):(?:\ (?:open|closed?|none)$)?
    """,
    re.VERBOSE | re.MULTILINE,
)
_TAG = re.compile(r"""<(?:[^<>]*?\b(?:alt|title)="([^"]*+)")?[^<>]*+>""")
_INSIDE_WORDS = re.compile(
    r"(?<=\w)(?:[*_=~]++|</?(?:b|i|em|strong|sup|sub|span|a)\b[^<>]*+>)+(?=\w)"
)
_MOST_SHOWN = 8


def warn_of_lost_words(
    pages: list[ImportedPage], html_of: Callable[[ImportedPage], str], report: Report
) -> int:
    """Report the words of each original that none of its pages has, and return how many.

    A word counts as kept if it is in a comment or on a hidden page, or if its line has a warning.
    """
    by_file: dict[SourceFile, list[ImportedPage]] = defaultdict(list)
    for page in pages:
        by_file[page.file].append(page)
    warned = {(each.span.file.name, each.span.line) for each in report if each.span}
    count = 0
    for file, made in by_file.items():
        kept = {word for page in made for word in _kept_words(page, html_of)}
        for line, words in _lost_by_line(file, kept).items():
            if (file.name, line) not in warned and line - 1 not in made[0].unprinted:
                shown = listed(words[:_MOST_SHOWN]) + " and more" * bool(words[_MOST_SHOWN:])
                message = f"the book's page has lost {shown}"
                place = file.line_at(file.line_starts[line - 1])
                hint = "compare the page with this line, and add what it lacks"
                report.warning(Code.LOST_IN_IMPORT, place, message, hint)
                count += len(words)
    return count


def _kept_words(page: ImportedPage, html_of: Callable[[ImportedPage], str]) -> Iterator[str]:
    markup = page.text if page.is_hidden else html_of(page)
    comments = " ".join(comment.words for comment in page.comments)
    for text in {markup, _INSIDE_WORDS.sub("", markup)}:
        yield from _words(html.unescape(_TAG.sub(r" \1 ", text)))
    yield from _words(comments)


def _lost_by_line(file: SourceFile, kept: set[str]) -> dict[int, list[str]]:
    """Return the words that are not among `kept`, each once, by the number of its line."""
    if kept >= _words(file.text):
        return {}
    lost: dict[int, list[str]] = {}
    visible = _MARKUP.sub(lambda mark: " " + "\n" * mark[0].count("\n"), file.text)
    for number, line in enumerate(visible.split("\n"), 1):
        if (words := _words(line) - kept) and (
            words := words & _words(_INSIDE_WORDS.sub("", line))
        ):
            lost[number], kept = sorted(words), kept | words
    return lost


def _words(text: str) -> set[str]:
    plain = text if text.isascii() else _UNSEEN.sub("", unicodedata.normalize("NFKC", text))
    return set(_WORD.findall(plain.casefold()))
