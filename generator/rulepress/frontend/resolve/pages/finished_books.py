"""Finds what a link names in a finished book, such as a release, whose sources may be long gone."""

import re
from functools import cache

from ....diagnostics import Code, Refusal, Span, did_you_mean
from ....model import Book, Definition, Page, Table, Target
from ....model.display import folded
from ....util.grouping import grouped
from ..addresses import folded_path, path_ends, without_ending
from .anchors import RowIndex


class BookIndex:
    """What readers can see of a book, by all that a link may call it."""

    def __init__(self, book: Book) -> None:
        self._book = book
        shown = [book.definitions[id] for id in book.homes]
        self._by_id = grouped((folded(each.id), each) for each in shown)
        self._by_title = grouped((folded(each.title), each) for each in shown)
        paths = [(folded_path(page.path), page) for page in book.pages]
        self._pages_by_path = grouped(paths)
        self._pages_by_end = grouped((end, page) for path, page in paths for end in path_ends(path))
        self._pages_by_title = grouped((folded(page.title), page) for page in book.pages)
        self.rows_of = cache(lambda id: RowIndex(book.table(id), book.homes[id].anchor))

    def link(self, link: str, span: Span) -> tuple[Target, str]:
        """Return where `[[link]]` leads, and the words that it shows if it has no label."""
        name, _, section = (each.strip() for each in link.partition("#"))
        named = self.named(name, span)
        target = Target(named.path) if isinstance(named, Page) else self._book.homes[named.id]
        if not section:
            return target, name if name.casefold() == named.title.casefold() else named.title
        if isinstance(named, Table) and (row := self.rows_of(named.id).find(section)):
            if named.has_entries:
                return Target(row.page or ""), section
            return Target(target.path, self.rows_of(named.id).anchors[row.key]), section
        page = self._book.page_at[target.path]
        return Target(target.path, anchor_in(page, section, span, named)), section

    def named(self, name: str, span: Span) -> Definition | Page:
        """Return what has this id, or else this path, end of a path or title."""
        book = self._book
        if name in book.homes:
            return book.definitions[name]
        path, words = folded_path(re.sub("(^|/)index$", "", without_ending(name))), folded(name)
        found = (
            self._by_id.get(words)
            or self._pages_by_path.get(path)
            or self._pages_by_end.get(path)
            or self._pages_by_title.get(words)
            or self._by_title.get(words)
        )
        if not found:
            names = [*book.homes, *(page.path for page in book.pages if page.path)]
            hint = did_you_mean(name, names, "name one of its pages, rules or tables")
            message = f"`{book.id}` shows nothing named `{name}`"
            raise Refusal.of(Code.DEAD_LINK, span, message, hint)
        if found[1:]:
            exact = found[0].path if isinstance(found[0], Page) else found[0].id
            message = f"`{name}` is the name of {len(found)} things in `{book.id}`"
            raise Refusal.of(Code.AMBIGUOUS_LINK, span, message, f"say which, as in `{exact}`")
        return found[0]


def anchor_in(page: Page, section: str, span: Span, named: Definition | Page) -> str:
    """Return the anchor of a heading on the page, which was reached by way of `named`."""
    anchors = sorted(page.named_anchors - {""})
    if found := [each for each in anchors if folded(each) == folded(section)]:
        return found[0]
    keys = named.by_key if isinstance(named, Table) else ()
    message = f"`{named.title}` has no {'row or ' * bool(keys)}heading `{section}`"
    hint = did_you_mean(section, [*keys, *anchors], "it has {}")
    raise Refusal.of(Code.DEAD_ANCHOR, span, message, hint)
