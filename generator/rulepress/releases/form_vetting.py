"""The checks on a release's written form. What its texts say is checked as any source is."""

import re
from collections.abc import Iterator

from ..frontend.source.trees import is_tree
from ..frontend.source.written_form import Tree, WrittenForm
from ..model import Book, Card, Embed, InlineValue, Link, Mark, items_in
from ..model.values import RecordValue, RowRef
from .vetting import is_sound_part

_LEAVES_BOOK = re.compile(r"(?:^|/)\.{0,2}(?:/|$)|\0")


def is_sound_form(form: WrittenForm, book: Book) -> bool:
    """Return whether every name stays inside the book, and every reference leads somewhere."""
    pages = {page.name for page in form.pages}
    return (
        not any(map(_LEAVES_BOOK.search, (*pages, *form.texts, *form.files)))
        and all(each.page is None or each.page in pages for each in form.definitions)
        and all(map(is_tree, _trees_in(form)))
        and all(_is_sound_mark(mark, book) for mark in form.kept.values())
    )


def _trees_in(form: WrittenForm) -> Iterator[Tree]:
    yield from form.settings.values()
    for page in form.pages:
        yield from (*page.settings.values(), *page.cells.values())
        yield from () if page.text is None else [page.text]
    for definition in form.definitions:
        yield from (definition.tree, *definition.amendments)


def _is_sound_mark(mark: Mark, book: Book) -> bool:
    match mark:
        case Link(target):
            return is_sound_part(target, book)
        case InlineValue(value, cell=cell):
            has_ids = any(isinstance(each, RowRef | RecordValue) for each in items_in(value))
            return not cell and not has_ids
    return isinstance(mark, Embed | Card)  # whose ids and rows are looked up where it is used
