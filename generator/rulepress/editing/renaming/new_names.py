"""Works out every name that a rename changes, and refuses a new name that cannot be had."""

import posixpath
import re
import unicodedata
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from ...diagnostics import Code, Form, Kind, Refusal, Report, Span, Symbol, Text
from ...frontend.resolve.addresses import address_of, title_from_path, without_ending
from ...frontend.resolve.names import check_name
from ...frontend.resolve.pages.drafts import DraftPage
from ...frontend.resolve.pages.outline import Outline
from ...frontend.resolve.tables.row_keys import key_text
from ...frontend.source import markdown
from ...frontend.source.folder import BOOK_FILES, WrittenPage, is_private
from ...frontend.source.inherited import is_inherited
from ...frontend.source.nodes import Scalar
from ...frontend.source.shapes import TableShape
from ...model import Row, RowRef, Table
from ...model.display import slug, title_of
from ...util.files import fits_on_disk, is_refused_by_windows
from ...util.grouping import grouped
from ..uses import UseIndex

# A first cell that is one link, whose words are its row's name.
LONE_LINK = re.compile(r"\[\[(?P<target>[^\[\]|]+)(?P<label>\|[^\[\]]*|)\]\]")


class NameChange(NamedTuple):
    old: str
    new: str


@dataclass
class NewNames:
    """The rename that was asked for, and those that follow from it, such as an entry's file."""

    index: UseIndex
    symbol: Symbol
    names: dict[Symbol, NameChange] = field(default_factory=dict)  # a row's name is its first cell
    titles: dict[Symbol, NameChange] = field(default_factory=dict)  # that are made from those names
    # Keys under `overrides` that are worked out from a renamed row, but are no row's name.
    overrides: dict[Span, NameChange] = field(default_factory=dict)

    @property
    def outline(self) -> Outline:
        return self.index.outlines[self.symbol.book]

    @property
    def tables(self) -> list[Table]:
        return [each for each in self.outline.definitions.values() if isinstance(each, Table)]

    @cached_property
    def derived_rows(self) -> dict[RowRef, list[tuple[Table, Row]]]:
        """Return the rows that are made from each row, or that have it as their first cell."""
        return grouped(
            (origin, (table, row))
            for table in self.tables
            for row in table.rows
            for origin in (*table.sources_of(row), row.cells[0])
            if isinstance(origin, RowRef)
        )

    @property
    def entry(self) -> WrittenPage | None:
        """Return the page of the renamed row, if that row is an entry."""
        row = self.index.row(self.symbol)
        return self.outline.pages[row.page].written if row and row.page else None

    def after(self, symbol: Symbol) -> Symbol:
        """Return the symbol as the renamed book has it."""
        own = self.names.get(symbol)
        owner = self.names.get(Symbol(Kind.DEFINITION, symbol.owner, book=symbol.book))
        name = own.new if own and own.old == symbol.name else symbol.name
        return symbol._replace(name=name, owner=owner.new if owner else symbol.owner)

    def by_book(self) -> "list[NewNames]":
        """Return these names, and then the same as each hack of the draft sees them."""
        return [self, *(replace(self, symbol=each) for each in self.index.in_hacks(self.symbol))]

    def page(self, name: str) -> Symbol:
        return Symbol(Kind.PAGE, name, book=self.symbol.book)


def new_names(index: UseIndex, symbol: Symbol, typed: str) -> NewNames:
    """Return all that changes when the symbol gets the name that was typed."""
    names, new = NewNames(index, symbol), unicodedata.normalize("NFC", typed).strip()
    if used := index.lender_of(symbol):
        message = f"`{symbol}` is from release {used.version} of `{used.book.id}`, which is frozen"
        hint = f"rename it with `--book {used.book.id}`, make a release, and use that one"
        raise Refusal.of(Code.CANNOT_RENAME, None, message, hint)
    if symbol.kind is not Kind.FILE and index.is_inherited(symbol):
        raise _inherited(index, symbol)
    if symbol.kind is Kind.FILE or not (place := index.declaration(symbol)):
        message = f"`{symbol}` is not a name that the book gives, so it cannot be changed"
        hint = "rename a definition, a column, an input, an outcome, a row or a page with a file"
        raise Refusal.of(Code.CANNOT_RENAME, None, message, hint)
    if symbol.kind is Kind.PAGE:
        _rename_page(names, _page_name(names.outline, symbol.name, new, place))
    elif symbol.kind is Kind.ROW:
        _rename_written_row(names, new.removeprefix(f"{symbol.owner}#"), place)
    else:
        _rename_key(names, new.removeprefix(f"{symbol.owner}."), place)
    if names.names[symbol].old == names.names[symbol].new:
        message = f"`{symbol}` has that name already"
        raise Refusal.of(Code.CANNOT_RENAME, place, message, "give it another")
    for each in index.in_hacks(symbol):
        _follow_in_hack(names, each)
    return names


def _inherited(index: UseIndex, symbol: Symbol) -> Refusal:
    parent = index.parent_of(symbol.book)
    assert parent
    message = f"`{symbol.book}` has the name `{symbol}` from `{parent.name}`, which it extends"
    hint = "for readers, give it another `title`, or a row other words under `amend`"
    there = [f"to change it in both, use `--book {parent.name}`"] if parent.is_draft else []
    return Refusal.of(Code.CANNOT_RENAME, None, message, *there, hint)


def _follow_in_hack(names: NewNames, symbol: Symbol) -> None:
    """Give a hack of the draft the same new names, and those that follow in its own tables."""
    index, new = names.index, names.names[names.symbol].new
    own = NewNames(index, symbol, overrides=names.overrides)
    if (table := index.table(symbol.book, symbol.owner)) and (row := index.row(symbol)):
        _rename_row(own, table, row, new)
    else:
        _refuse_taken(own, symbol._replace(name=new))
    for whole, more in (names.names, own.names), (names.titles, own.titles):
        inherited = {s: change for s, change in whole.items() if s.book == names.symbol.book}
        whole |= more | {s._replace(book=symbol.book): change for s, change in inherited.items()}
    written = own.outline.context.registry.written.get(symbol.name)
    if written and written.shape and own.outline.context.words(written.shape.title):
        names.titles.pop(symbol, None)


def _rename_key(names: NewNames, new: str, place: Span) -> None:
    symbol, outline = names.symbol, names.outline
    if symbol.kind is not Kind.OUTCOME or not new:  # an outcome is a text, and may be any
        check_name(Scalar(new, place), faults := Report())
        if faults.failures:
            raise Refusal(faults)
    _refuse_taken(names, symbol._replace(name=new))
    names.names[symbol] = NameChange(symbol.name, new)
    written = outline.context.registry.written.get(symbol.name)
    if symbol.kind is not Kind.DEFINITION or not written or not written.shape:
        return
    if not outline.context.words(written.shape.title):
        names.titles[symbol] = NameChange(title_of(symbol.name), title_of(new))
    table = names.index.table(symbol.book, symbol.name)
    for row in table.rows if table and not table.has_entries else ():
        if row.page:
            moved = posixpath.join(slug(new), posixpath.basename(row.page))
            names.names[names.page(row.page)] = NameChange(row.page, moved)


def _rename_written_row(names: NewNames, new: str, place: Span) -> None:
    symbol, index = names.symbol, names.index
    table, row = index.table(symbol.book, symbol.owner), index.row(symbol)
    assert table and row
    is_written = any(use.form is Form.DECLARATION for use in index.places(symbol))
    if not is_written or table.columns[0].formula or not isinstance(row.cells[0], str | int):
        message = f"the name of `{symbol}` is not written here, but comes from elsewhere"
        hint = "rename the row that it is made from, or change the formula of its first column"
        raise Refusal.of(Code.CANNOT_RENAME, place, message, hint)
    if table.columns[0].name in row.prose and not LONE_LINK.fullmatch(place.text.strip("\"'")):
        message = (
            f"the first cell of `{symbol}` holds links or formulas, and so is more than a name"
        )
        raise Refusal.of(Code.CANNOT_RENAME, place, message, "change it by hand")
    if not new or "\n" in new:
        raise Refusal.of(Code.BAD_VALUE, place, "a row's name is one line of text", "type one")
    if new in table.by_key and not table.by_range:
        _refuse_taken(names, symbol._replace(name=new))
    _rename_row(names, table, row, new)


def _rename_row(names: NewNames, table: Table, row: Row, new: str) -> None:
    """Rename a row, its page if that is named after it, and the rows that are named after it."""
    book, old = names.symbol.book, key_text(row.cells[0])
    names.names[Symbol(Kind.ROW, row.key, table.id, book)] = NameChange(old, new)
    if page := names.outline.pages.get(row.page) if row.page else None:
        _follow_with_page(names, page, NameChange(old, new))
    for other, derived in names.derived_rows.get(RowRef(table.id, row.key), ()):
        name = key_text(derived.cells[0])
        if name.count(old) != 1:
            _follow_with_overrides(names, other, NameChange(old, new))
        elif Symbol(Kind.ROW, derived.key, other.id, book) not in names.names:
            _rename_row(names, other, derived, name.replace(old, new))


def _follow_with_overrides(names: NewNames, table: Table, row: NameChange) -> None:
    """Rename the key by which an override finds a derived row, and gives it a name of its own."""
    shape = names.outline.context.registry.written[table.id].shape
    for key in shape.overrides if isinstance(shape, TableShape) else ():
        if key not in table.by_key and key.count(row.old) == 1 and not is_inherited(key.span):
            names.overrides[key.span] = NameChange(str(key), key.replace(*row))


def _follow_with_page(names: NewNames, page: DraftPage, row: NameChange) -> None:
    symbol, (folder, file) = names.page(page.name), posixpath.split(page.name)
    if page.title == row.old or (not page.written and row.old in page.title):
        names.titles[symbol] = NameChange(page.title, page.title.replace(*row))
    if slug(file) != slug(row.old) or symbol in names.names:
        return
    stem = slug(row.new)
    if page.written and file != slug(file):
        stem = row.new if "/" not in row.new and not is_refused_by_windows(row.new) else stem
    new = posixpath.join(folder, stem)
    if page.written:
        new = _page_name(names.outline, page.name, new + ".md", page.written.span)
    if new != page.name:
        names.names[symbol] = NameChange(page.name, new)


def _rename_page(names: NewNames, new: str) -> None:
    symbol, outline = names.symbol, names.outline
    names.names[symbol] = NameChange(symbol.name, new)
    page = outline.pages.get(address_of(symbol.name))
    if not page or not page.written:
        return
    rows = [(table, row) for table in names.tables for row in table.rows if row.page == page.path]
    for table, _ in rows:
        _refuse_leaving(names, table, new, page.written.span)
    if _has_own_title(page):
        return
    title = title_from_path(short_name(new))
    if page.title == title_from_path(short_name(symbol.name)):
        names.titles[symbol] = NameChange(page.title, title)
    for table, row in rows:
        if row.span and row.span.start == 0 and page.title != title:
            _rename_row(names, table, row, title)  # its file gives it its name


def short_name(page: str) -> str:
    """Return `camp` for the page `travel/camp`, and for `travel/camp/index`."""
    return posixpath.basename(page.removesuffix("/index"))


def _refuse_leaving(names: NewNames, table: Table, new: str, place: Span) -> None:
    """Refuse to move an entry out of its table's folder, which would cost the table a row."""
    book = names.outline.book
    shape = names.outline.context.registry.written[table.id].shape
    assert isinstance(shape, TableShape) and shape.source is not None
    source = names.index.at(shape.source.span.file.name, shape.source.span.start)
    path = f"{book.sources.name_of(book.folder)}/{new}"
    if source and not path.startswith(source.symbol.name):
        message = f"this page is a row of `{table.id}`, which it would not be at `{new}`"
        hint = f"give its whole path, as in `{posixpath.dirname(names.symbol.name)}/{new}`"
        raise Refusal.of(Code.CANNOT_RENAME, place, message, hint)


def _has_own_title(page: DraftPage) -> bool:
    assert page.written
    texts = (each for each in page.written.prose if isinstance(each, Text))
    marks = (mark for text in texts for mark in markdown.find_marks(text, Report()))
    first = next((mark for mark in marks if isinstance(mark, markdown.HeadingStart)), None)
    return "title" in page.written.settings or bool(first and first.level == 1)


def _page_name(outline: Outline, old: str, typed: str, place: Span) -> str:
    """Return a page's new path in its book, without an ending."""
    folder = outline.book.sources.name_of(outline.book.folder)
    path = typed.replace("\\", "/").removeprefix(f"{folder}/")
    path += posixpath.basename(old) if path.endswith("/") else ""
    new = posixpath.normpath(without_ending(path)).lstrip("/")
    is_unfit = any(map(is_refused_by_windows, new.split("/"))) or not fits_on_disk(new)
    if is_private(new) or is_unfit or f"{new}.yaml" in BOOK_FILES or re.search(r"[#\[\]]", new):
        hint = "give a path inside the book, such as `travel/camp`, with no `_` at a name's start"
        raise Refusal.of(Code.CANNOT_RENAME, place, f"no page can be called `{typed}`", hint)
    for other in outline.book.pages.values():
        if other.name != old and address_of(other.name) == address_of(new):
            message = f"there is a page `{other.name}` already"
            taken = None if is_inherited(other.span) else other.span
            raise Refusal.of(Code.ADDRESS_CLASH, taken, message, "choose another name")
    return new


def _refuse_taken(names: NewNames, wanted: Symbol) -> None:
    if wanted != names.symbol and names.index.has(wanted):
        message, place = f"there is a `{wanted}` already", names.index.declaration(wanted)
        raise Refusal.of(Code.REPEATED_ID, place, message, "choose another name")
