"""Finds what a link names in a finished book, such as a release, whose sources may be long gone."""

import re

from ....diagnostics import Code, Refusal, Span, did_you_mean
from ....model import Book, Definition, Page, Row, Table, Target
from ....model.display import folded
from .anchors import RowIndex
from .outline import folded_path, without_ending


def link_in(book: Book, link: str, span: Span) -> tuple[Target, str]:
    """Return where `[[link]]` leads, and the words that it shows if it has no label."""
    name, _, section = (each.strip() for each in link.partition("#"))
    named = named_in(book, name, span)
    target = Target(named.path) if isinstance(named, Page) else book.homes[named.id]
    if not section:
        return target, name if name.casefold() == named.title.casefold() else named.title
    if isinstance(named, Table) and (row := row_in(named, section)):
        anchor = RowIndex(named, target.anchor).anchors[row.key]
        return Target(row.page or "") if named.has_entries else Target(target.path, anchor), section
    return Target(target.path, anchor_in(book.page_at[target.path], section, span, named)), section


def named_in(book: Book, name: str, span: Span) -> Definition | Page:
    """Return what readers can see that has this id, or else this path, end of a path or title."""
    shown = [book.definitions[id] for id in book.homes]
    path, words = folded_path(re.sub("(^|/)index$", "", without_ending(name))), folded(name)
    found: list[Definition] | list[Page] = (
        [each for each in shown if each.id == name]
        or [each for each in shown if folded(each.id) == words]
        or [page for page in book.pages if folded_path(page.path) == path]
        or [page for page in book.pages if folded_path(page.path).endswith(f"/{path}")]
        or [page for page in book.pages if folded(page.title) == words]
        or [each for each in shown if folded(each.title) == words]
    )
    if not found:
        names = [*book.homes, *(page.path for page in book.pages if page.path)]
        hint = did_you_mean(name, names, "name one of its pages, rules or tables")
        raise Refusal.of(Code.DEAD_LINK, span, f"`{book.id}` shows nothing named `{name}`", hint)
    if found[1:]:
        exact = found[0].path if isinstance(found[0], Page) else found[0].id
        message = f"`{name}` is the name of {len(found)} things in `{book.id}`"
        raise Refusal.of(Code.AMBIGUOUS_LINK, span, message, f"say which, as in `{exact}`")
    return found[0]


def row_in(table: Table, name: str) -> Row | None:
    return RowIndex(table, "").find(name)


def anchor_in(page: Page, section: str, span: Span, named: Definition | Page) -> str:
    """Return the anchor of a heading on the page, which was reached by way of `named`."""
    anchors = sorted(page.named_anchors - {""})
    if found := [each for each in anchors if folded(each) == folded(section)]:
        return found[0]
    keys = named.by_key if isinstance(named, Table) else ()
    message = f"`{named.title}` has no {'row or ' * bool(keys)}heading `{section}`"
    hint = did_you_mean(section, [*keys, *anchors], "it has {}")
    raise Refusal.of(Code.DEAD_ANCHOR, span, message, hint)
