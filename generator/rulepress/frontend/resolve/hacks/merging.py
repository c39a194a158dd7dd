"""Makes one written book of a hack's own files and its parent's written form."""

import unicodedata
from dataclasses import replace
from typing import TypeVar

from ....diagnostics import Code, Refusal, Report, did_you_mean
from ....model import Table
from ...source.folder import WrittenBook, WrittenDefinition, WrittenPage
from ...source.nodes import Node, Scalar, Sequence
from ...source.shapes import BookShape, ConstantShape, DefinitionShape, TableShape
from ...source.validation import Shape
from ...source.written_form import Inheritance, Parent
from ..addresses import address_of
from ..tables.amendments import row_finder
from ..values import items_of, read_bool
from .dropping import drop_listed, drop_pages, without_names_of
from .reading import read_inherited

S = TypeVar("S", bound=Shape)
T = TypeVar("T")

_INHERITED = ("examples", "always", "hidden")  # which a replacement inherits, unless it has its own
_ROW_KEYS = {"rows": "rows", "source": "source", "derived_from": "from"}  # by the shape's fields


def merged(own: WrittenBook, parent: Parent, report: Report) -> WrittenBook:
    """Return the parent with the hack's changes, each in the place of what it replaces."""
    assert own.shape and own.shape.extends is not None
    book = read_inherited(own, Inheritance(parent, own.shape.extends.span), report)
    filled = {each.page for each in book.definitions}
    drop_listed(book, own.shape.without, report)
    _Merger(book, own, report).merge()
    _drop_emptied_pages(book, filled)
    book.patterns = _with_replaced(book, book.patterns, own.patterns)
    book.units = _with_replaced(book, book.units, own.units)
    book.files = dict(sorted((book.files | own.files).items(), key=_by_folder))
    book.shape = _settings(book, own.shape)
    book.left_out, book.source_files = own.left_out, own.source_files
    book.share_unread(own)
    return book


class _Merger:
    """Puts a hack's `own` definitions and pages into `book`, which starts as its parent."""

    def __init__(self, book: WrittenBook, own: WrittenBook, report: Report) -> None:
        assert book.inheritance
        self._book, self._own, self._report = book, own, report
        self._inheritance = book.inheritance
        self._inherited = {address_of(name): page for name, page in book.pages.items()}

    def merge(self) -> None:
        book, own = self._book, self._own
        by_id = {str(each.id): each for each in book.definitions}
        changed: dict[str, WrittenDefinition] = {}
        added: list[WrittenDefinition] = []
        for each in own.definitions:
            if each.id in changed:
                added.append(each)  # for the registry to report
            elif each.id in by_id:
                changed[each.id] = self._changed(by_id[each.id], each)
            else:
                added.append(self._added(each))
        book.definitions = [changed.get(each.id, each) for each in book.definitions] + added
        self._merge_pages()

    def _added(self, own: WrittenDefinition) -> WrittenDefinition:
        self._inheritance.added[str(own.id)] = own.id.span
        self._inheritance.amendments.pop(own.id, None)
        if isinstance(own.shape, TableShape) and own.shape.amend:
            tables = [each.id for each in self._book.definitions if each.section == "tables"]
            message = f"`{self._inheritance.parent.name}` has no table `{own.id}` to amend"
            hint = did_you_mean(own.id, tables, "for a new table, write `columns` and `rows`")
            if own.id in self._inheritance.definitions:
                message, hint = f"`without` drops `{own.id}`", "remove it there, or remove this"
            self._report.error(Code.UNKNOWN_NAME, own.id.span, message, hint)
            return replace(own, shape=None)
        return own

    def _changed(self, old: WrittenDefinition, own: WrittenDefinition) -> WrittenDefinition:
        self._inheritance.definitions[str(own.id)] = own.id.span
        page = own.page if self._is_hidden(own.page) else old.page
        shape: DefinitionShape | None = None
        with self._report.catching():
            if isinstance(own.shape, TableShape) and own.shape.amend:
                shape = self._amended(own.id, old.shape, own.shape)
            else:
                self._inheritance.amendments.pop(own.id, None)
                shape = own.shape and _replacement(old.shape, own.shape)
        return replace(own, shape=shape, page=page)

    def _amended(self, id: Scalar, old: DefinitionShape | None, own: TableShape) -> TableShape:
        assert own.amend
        if not isinstance(old, TableShape):
            message = f"`{id}` is no table in `{self._inheritance.parent.name}`"
            raise Refusal.of(Code.WRONG_TYPE, id.span, message, "write it out whole")
        if keys := [key for name, key in _ROW_KEYS.items() if name in own.model_fields_set]:
            message = (
                f"`{id}` has `amend`, so it keeps the rows that it inherits, and has no `{keys[0]}`"
            )
            hint = "list new rows under `add`; or remove `amend`, to replace the whole table"
            raise Refusal.of(Code.CONFLICTING_KEYS, id.span, message, hint)
        amendments = self._inheritance.amendments
        amendments[str(id)] = (*amendments.get(id, ()), own.amend)
        table = self._inheritance.parent.book.definitions.get(id)
        if isinstance(table, Table) and any(row.page for row in table.rows):
            self._drop_entries(table, items_of(own.amend.remove))
        both = {key: getattr(old, key) | getattr(own, key) for key in ("columns", "overrides")}
        return _with_keys(own, _given(old) | _given(own) | both | {"amend": None})

    def _drop_entries(self, table: Table, names: list[Node]) -> None:
        rows_named = row_finder(table)
        for name in names:
            with self._report.catching():
                paths = (row.page or "" for row in rows_named(name))
                pages = [self._inherited.pop(p) for p in paths if p in self._inherited]
                drop_pages(self._book, pages, name.span)

    def _merge_pages(self) -> None:
        """Add the hack's pages. One that only changes definitions leaves no page behind."""
        book, moved = self._book, dict[WrittenPage, WrittenPage]()
        filled = {each.page for each in book.definitions}
        emptied = {each.page for each in self._own.definitions if not each.page.prose} - filled
        for page in self._own.pages.values():
            path = address_of(page.name)
            old = self._inherited.get(path)
            if page in emptied and not (old and page.settings):
                continue
            # A release has the parent's page in place of a draft-only one.
            if old and self._is_hidden(page) and (path in self._own.left_out or not page.prose):
                continue
            if old:
                del book.pages[old.name], self._inherited[path]
                moved[page] = moved[old] = _joined(old, page)
                self._inheritance.pages[path] = page.span
            else:
                self._inheritance.added[path] = page.span
            book.pages[moved.get(page, page).name] = moved.get(page, page)
        book.definitions = [replace(e, page=moved.get(e.page, e.page)) for e in book.definitions]

    def _is_hidden(self, page: WrittenPage) -> bool:
        with Report().catching():  # a fault in the flag is reported where the page is drafted
            return "hidden" in page.settings and read_bool(page.settings["hidden"])
        return False


def _joined(old: WrittenPage, own: WrittenPage) -> WrittenPage:
    """Return the page that both have. With no prose of its own, the hack's keeps the parent's."""
    if not own.prose:
        return replace(old, settings=old.settings | own.settings, is_complete=own.is_complete)
    names = {key: old.settings[key] for key in ("aliases", "formerly") if key in old.settings}
    return replace(own, settings=names | own.settings)


def _replacement(old: DefinitionShape | None, own: DefinitionShape) -> DefinitionShape:
    """Return the hack's definition, with the parent's tests. A bare value keeps all else too."""
    if old is None or type(old) is not type(own):
        return own
    if isinstance(own, ConstantShape) and own.value is not None and own.span == own.value.span:
        return _with_keys(own, _given(old) | {"formula": None, "value": own.value})
    inherited = {key: value for key, value in _given(old).items() if key in _INHERITED}
    return _with_keys(own, inherited | _given(own))


def _drop_emptied_pages(book: WrittenBook, once_filled: set[WrittenPage]) -> None:
    """Drop each page that has no prose, and has lost all the definitions that it had."""
    assert book.inheritance
    for page in once_filled - {each.page for each in book.definitions}:
        if not page.prose and book.pages.get(page.name) is page:
            drop_pages(book, [page], book.inheritance.pin)


def _with_replaced(
    book: WrittenBook, inherited: list[tuple[Scalar, T]], own: list[tuple[Scalar, T]]
) -> list[tuple[Scalar, T]]:
    """Return patterns or units, with the hack's own in the places of those of the same ids."""
    assert book.inheritance
    firsts = {each[0]: each for each in reversed(own)}
    replacing = {id: firsts[id] for id, _ in inherited if id in firsts}
    book.inheritance.definitions |= {str(id): new.span for id, (new, _) in replacing.items()}
    rest = [each for each in own if replacing.get(each[0]) is not each]
    return [replacing.get(each[0], each) for each in inherited] + rest


def _settings(book: WrittenBook, own: BookShape) -> BookShape:
    """Return the parent's settings under the hack's. Both keep their licence and credit."""
    assert book.shape and book.inheritance
    old, left = book.shape, [address_of(name) for name in book.pages]
    keys = _given(old) | {
        "nav": without_names_of(old.nav, book.inheritance.pages, left),
        "not_in_nav": without_names_of(old.not_in_nav, book.inheritance.pages, left),
    }
    if own.nav:
        del keys["not_in_nav"]
    keys |= _given(own) | {"labels": old.labels | own.labels}
    keys |= {"credit": _both(own.credit, old.credit), "license": _both(own.license, old.license)}
    return _with_keys(own, keys)


def _both(own: Node | None, inherited: Node | None) -> Node | None:
    """Return the hack's notice and then those that it inherits, each once."""
    if own is None or inherited is None:
        return inherited if own is None else own
    others = (each for each in items_of(inherited) if each not in items_of(own))
    return Sequence.of([*items_of(own), *others], own.span)


def _given(shape: Shape) -> dict[str, object]:
    return {name: getattr(shape, name) for name in shape.model_fields_set}


def _with_keys(shape: S, keys: dict[str, object]) -> S:
    return shape.model_copy(update=keys)


def _by_folder(file: tuple[str, object]) -> list[tuple[str, str]]:
    """Return a sort key that gives the order in which a book's files are read."""
    return [(part.casefold(), part) for part in unicodedata.normalize("NFC", file[0]).split("/")]
