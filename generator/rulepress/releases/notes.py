"""Turns a release's notes into plain Markdown, in which each link leads into that release.

Links are looked up in the frozen book, since the sources of an old release are long gone.
"""

import re
from urllib.parse import quote, unquote

from ..diagnostics import Code, Refusal, Report, Text
from ..frontend.resolve.pages.finished_books import BookIndex
from ..frontend.source.markdown import Destination, FormulaMark, LostLink, WikiLink, find_marks
from ..model import Book, Target
from .tidying import tidy_notes
from .versions import Version

_PUNCTUATION = re.compile(r"[\\`*_\[\]<>&|~]")


def linked_notes(typed: str, book: Book, version: Version, report: Report) -> str:
    """Return the notes to store. Each link that leads nowhere in the book is an error."""
    printable = "".join(c for c in typed if c.isprintable() or c.isspace())
    text = Text.without_file(tidy_notes(printable), "<notes>")
    index, pieces, copied = BookIndex(book), [], 0
    for mark in find_marks(text, Report()):
        with report.catching():
            match mark:
                case WikiLink(embeds=False):
                    target, words = index.link(mark.target, mark.target.span)
                    label = mark.label or _PUNCTUATION.sub(r"\\\g<0>", words)
                    written = f"[{label}]({_address(target, version)})"
                case Destination() if mark.address.partition("#")[0].lower().endswith(".md"):
                    target, _ = index.link(unquote(mark.address), mark.address.span)
                    written = _address(target, version)
                case WikiLink() | FormulaMark() | LostLink():
                    message = "a release's notes are Markdown with `[[links]]`, and no other marks"
                    hint = "write it out in words: its page of changes gives the values"
                    place = text.locate(mark.start, mark.end)
                    raise Refusal.of(Code.BAD_VALUE, place, message, hint)
                case _:
                    continue
            pieces += [text[copied : mark.start], written]
            copied = mark.end
    return "".join([*pieces, text[copied:]])


def _address(target: Target, version: Version) -> str:
    """Return the target's address from any edition's page of changes, or its history."""
    page = f"../../{version}/{quote(target.path)}".removesuffix("/")
    return f"{page}/#{quote(target.anchor)}" if target.anchor else f"{page}/"
