"""Turns a release's notes into plain Markdown, in which each link leads into that release.

Links are looked up in the frozen book, since the sources of an old release are long gone.
"""

import re
from urllib.parse import quote, unquote

from ..diagnostics import Code, Refusal, Report, Text, did_you_mean
from ..frontend.resolve.pages.anchors import RowIndex
from ..frontend.resolve.pages.outline import folded_path, without_ending
from ..frontend.source.markdown import Destination, FormulaMark, LostLink, WikiLink, find_marks
from ..model import Book, Table, Target
from ..model.display import folded
from .tidying import tidy_notes
from .versions import Version

_PUNCTUATION = re.compile(r"[\\`*_\[\]<>&|~]")


def linked_notes(typed: str, book: Book, version: Version, report: Report) -> str:
    """Return the notes to store. Each link that leads nowhere in the book is an error."""
    printable = "".join(c for c in typed if c.isprintable() or c.isspace())
    text = Text.without_file(tidy_notes(printable), "<notes>")
    pieces, copied = [], 0
    for mark in find_marks(text, Report()):
        with report.catching():
            match mark:
                case WikiLink(embeds=False):
                    target, words = _find(book, mark.target)
                    label = mark.label or _PUNCTUATION.sub(r"\\\g<0>", words)
                    written = f"[{label}]({_address(target, version)})"
                case Destination() if mark.address.partition("#")[0].lower().endswith(".md"):
                    path = Text(unquote(mark.address), mark.address.span)
                    written = _address(_find(book, path)[0], version)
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


def _find(book: Book, link: Text) -> tuple[Target, str]:
    """Return where `[[link]]` leads, and the words that it shows if it has no label."""
    name, _, section = (each.strip() for each in link.partition("#"))
    found = _named(book, name)
    if not found:
        names = [*book.homes, *(page.path for page in book.pages if page.path)]
        message = f"this release has nothing named `{name}` to link to"
        hint = did_you_mean(name, names, "name a page, a rule or a table of this book")
        raise Refusal.of(Code.DEAD_LINK, link.span, message, hint)
    if len(found) > 1:
        message = f"`{name}` is the name of {len(found)} things in this release"
        hint = f"give an id or a whole path, as in `[[{next(iter(found)).path}]]`"
        raise Refusal.of(Code.AMBIGUOUS_LINK, link.span, message, hint)
    ((target, title),) = found.items()
    if section:
        return _section(book, target, section, link), section
    return target, name if name.casefold() == title.casefold() else title


def _named(book: Book, name: str) -> dict[Target, str]:
    """Return the titles of what has this id, or else this path, end of a path or title."""
    shown = [(book.definitions[id], home) for id, home in book.homes.items()]
    path = folded_path(re.sub("(^|/)index$", "", without_ending(name)))
    paths = {page.path: folded_path(page.path) for page in book.pages}
    pages = {Target(page.path): page.title for page in book.pages}
    return (
        {home: each.title for each, home in shown if each.id == name}
        or {home: each.title for each, home in shown if folded(each.id) == folded(name)}
        or {at: title for at, title in pages.items() if paths[at.path] == path}
        or {at: title for at, title in pages.items() if paths[at.path].endswith(f"/{path}")}
        or {at: title for at, title in pages.items() if folded(title) == folded(name)}
        or {home: each.title for each, home in shown if folded(each.title) == folded(name)}
    )


def _section(book: Book, within: Target, section: str, link: Text) -> Target:
    """Return the row of the table at `within`, or else the heading on its page."""
    owner = next((book.definitions[id] for id, at in book.homes.items() if at == within), None)
    rows = RowIndex(owner, within.anchor) if isinstance(owner, Table) else None
    if rows and (row := rows.find(section)):
        is_entry = rows.table.has_entries
        return Target(row.page or "") if is_entry else Target(within.path, rows.anchors[row.key])
    anchors = sorted(book.page_at[within.path].named_anchors - {""})
    if found := [each for each in anchors if folded(each) == folded(section)]:
        return Target(within.path, found[0])
    hint = did_you_mean(section, [*(rows.table.by_key if rows else ()), *anchors], "it has {}")
    message = f"this release has no row or heading `{section}` there"
    raise Refusal.of(Code.DEAD_ANCHOR, link.span, message, hint)
