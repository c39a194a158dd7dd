"""Gathers what the checker and the linker recorded into one index for a whole project."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import chain

from ...diagnostics import Form, Kind, SourceFile, Span, Symbol, Use
from ...frontend.resolve.addresses import address_of
from ...frontend.resolve.pages.anchors import RowIndex
from ...frontend.resolve.pages.outline import Outline
from ...frontend.source.inherited import is_inherited
from ...frontend.source.written_form import Parent
from ...model import Anchor, Row, Table
from ...model.display import folded, row_anchors
from ...model.used_books import UsedBook, UsedBooks, is_borrowed
from .declarations import declarations_in
from .settings import uses_in_settings
from .unpublished import unpublished_uses


class UseIndex:
    """The names in some checked books. Each symbol says its book, and a row goes by its key."""

    def __init__(self, outlines: Mapping[str, Outline]) -> None:
        self.outlines = outlines
        self._by_symbol: dict[Symbol, list[Use]] = defaultdict(list)
        self.by_file: dict[str, list[Use]] = defaultdict(list)  # in the order of their places
        self._row_anchors = cache(self._rows_by_anchor)
        self._row_index = cache(self._rows_by_name)
        found: dict[tuple[str, int, int, Symbol], Use] = {}
        self._inherited: set[Symbol] = set()  # that a hack has, but does not declare itself
        for book, outline in outlines.items():
            unpublished = unpublished_uses(outline, self._outline_named)
            settings = (use for use in uses_in_settings(outline) if self._may_have(use.symbol))
            recorded = chain(declarations_in(outline), outline.report.uses, unpublished, settings)
            for use in (use for each in recorded for use in self._resolved(each, book)):
                span = use.span
                if not is_inherited(span):
                    found.setdefault((span.file.name, span.start, span.end, use.symbol), use)
                elif use.form is Form.DECLARATION:
                    self._inherited.add(use.symbol)
        for key in sorted(found):
            self._by_symbol[key[-1]].append(found[key])
            self.by_file[key[0]].append(found[key])

    def at(self, file: str, offset: int) -> Use | None:
        """Return the name that holds or ends at an offset of a file, named from the project."""
        uses = (each for each in self.by_file.get(file, ()) if each.form is not Form.INDIRECT)
        around = (each for each in uses if each.span.start <= offset <= each.span.end)
        return min(around, key=_closeness, default=None)

    def declaration(self, symbol: Symbol) -> Span | None:
        """Return where the symbol is declared, or None if in a release. For a page, its top."""
        span = self._own_declaration(symbol)
        if not is_inherited(span) and (span or symbol not in self._inherited):
            return span
        parent = self.parent_of(symbol.book)
        if parent and parent.name in self.outlines:
            return self.declaration(symbol._replace(book=parent.name))
        return None

    def has(self, symbol: Symbol) -> bool:
        return symbol in self._inherited or self._own_declaration(symbol) is not None

    def is_inherited(self, symbol: Symbol) -> bool:
        """Return whether a hack has the name from its parent, even for something it replaces."""
        if not (changes := self.outlines[symbol.book].book.inheritance):
            return False
        if symbol.kind is Kind.DEFINITION and symbol.name in changes.definitions:
            return symbol.name not in changes.added
        if symbol.kind is Kind.PAGE and (path := address_of(symbol.name)) in changes.pages:
            return path not in changes.added
        return symbol in self._inherited or is_inherited(self._own_declaration(symbol))

    def lender_of(self, symbol: Symbol) -> UsedBook | None:
        """Return the book from which a supplement borrows a symbol such as `core.spells`."""
        if symbol.kind in (Kind.FILE, Kind.PAGE, Kind.ANCHOR) or symbol.book not in self.outlines:
            return None
        name, dot, _ = (symbol.owner or symbol.name).partition(".")
        return self.used_books(symbol.book).by_name.get(name) if dot else None

    def in_lender(self, symbol: Symbol) -> Symbol:
        """Return `core.spells` as `spells` in `core`, if a supplement follows that book's draft."""
        if not (used := self.lender_of(symbol)) or used.is_release:
            return symbol
        if symbol.owner:
            return symbol._replace(owner=symbol.owner.partition(".")[2], book=used.book.id)
        return symbol._replace(name=symbol.name.partition(".")[2], book=used.book.id)

    def used_books(self, book: str) -> UsedBooks:
        return self.outlines[book].context.registry.used_books

    def parent_of(self, book: str) -> Parent | None:
        inheritance = self.outlines[book].book.inheritance if book in self.outlines else None
        return inheritance.parent if inheritance else None

    def in_hacks(self, symbol: Symbol) -> Iterator[Symbol]:
        """Yield the symbol as each hack has it that follows the draft of its book."""
        for id in self.outlines:
            if (parent := self.parent_of(id)) and parent.name == symbol.book:
                yield symbol._replace(book=id)
                yield from self.in_hacks(symbol._replace(book=id))

    def uses(self, symbol: Symbol) -> list[Use]:
        """Return each place that names the symbol, also in hacks, but for its declaration."""
        own = [use for use in self.places(symbol) if use.form is not Form.DECLARATION]
        return own + [use for each in self.in_hacks(symbol) for use in self.places(each)]

    def places(self, symbol: Symbol) -> list[Use]:
        return self._by_symbol.get(symbol, [])

    def declared(self) -> list[Symbol]:
        """Return all that the books write a name for, which leaves out pages and derived rows."""
        found = self._by_symbol.items()
        return [symbol for symbol, uses in found if any(u.form is Form.DECLARATION for u in uses)]

    def table(self, book: str, id: str) -> Table | None:
        """Return a book's own table, or one that it borrows."""
        if book not in self.outlines:
            return None
        table = self.outlines[book].definitions.get(id) or self.used_books(book).definition(id)
        return table if isinstance(table, Table) else None

    def row(self, symbol: Symbol) -> Row | None:
        """Return the row that a symbol names, by its key or by any other name that a link takes."""
        rows = self._row_index(symbol.book, symbol.owner) if symbol.kind is Kind.ROW else None
        return rows.find(symbol.name) if rows else None

    def _rows_by_name(self, book: str, id: str) -> RowIndex | None:
        if not (table := self.table(book, id)):
            return None
        return RowIndex(table, "") if is_borrowed(id) else self.outlines[book].row_index(id)

    def _own_declaration(self, symbol: Symbol) -> Span | None:
        if symbol.kind is Kind.FILE:
            return None if symbol.name.endswith("/") else SourceFile(symbol.name).top
        if symbol.kind is Kind.PAGE:
            page = self.outlines[symbol.book].book.pages.get(symbol.name)
            return page.span if page else None
        spans = (use.span for use in self.places(symbol) if use.form is Form.DECLARATION)
        row = self.row(symbol)
        return next(spans, row.span if row else None)

    def _may_have(self, symbol: Symbol) -> bool:
        """Return whether its book has such an id or page. Rows are looked up later."""
        outline = self.outlines.get(symbol.book)
        if not outline or symbol.kind is Kind.ROW:
            return bool(outline)
        registry = outline.context.registry
        ids = chain(registry.written, registry.units, (id for id, _ in outline.book.patterns))
        return symbol.name in (outline.book.pages if symbol.kind is Kind.PAGE else ids)

    def _outline_named(self, name: str) -> Outline | None:
        alike = (each for id, each in self.outlines.items() if folded(id) == folded(name))
        return self.outlines.get(name) or next(alike, None)

    def _resolved(self, use: Use, book: str) -> Iterator[Use]:
        """Yield the use with its book, and with the row or definition that it turns out to name."""
        symbol = use.symbol
        if symbol.kind is not Kind.FILE and not symbol.book:
            symbol = Symbol(symbol.kind, symbol.name, symbol.owner, book)
        if in_draft := self._in_used_draft(symbol, use):
            yield from self._resolved(in_draft, book)
        elif symbol.kind is Kind.ANCHOR:
            yield from self._anchored(use._replace(symbol=symbol))
        elif symbol.kind is Kind.CELL:
            id, _, column = symbol.owner.rpartition(".")
            if (table := self.table(symbol.book, id)) and table.columns[0].name == column:
                row = symbol._replace(kind=Kind.ROW, owner=id)
                yield from self._resolved(use._replace(symbol=row), book)
        elif symbol.kind is not Kind.ROW:
            yield Use(symbol, use.span, use.form)
        elif (found := self.row(symbol)) and _is_meant(found, use):
            yield Use(symbol._replace(name=found.key), use.span, use.form)

    def _in_used_draft(self, symbol: Symbol, use: Use) -> Use | None:
        """Return a use of `core.spells` as one of `spells` in `core`, if that draft is followed."""
        if symbol.kind in (Kind.FILE, Kind.ANCHOR) or not (own := self.outlines.get(symbol.book)):
            return None
        if symbol.kind is Kind.PAGE:
            page = None if symbol.name in own.book.pages else own.pages.get(symbol.name)
            is_address = page and page.name != symbol.name
            return use._replace(symbol=own.symbol_of(page)) if page and is_address else None
        lent = self.in_lender(symbol)
        if lent == symbol or (symbol.kind is Kind.CELL and "." not in lent.owner):
            return None
        if symbol.owner:
            return use._replace(symbol=lent)
        start = use.span.start + use.span.text.rfind(lent.name)
        return Use(lent, Span(use.span.file, start, start + len(lent.name)), use.form)

    def _anchored(self, use: Use) -> Iterator[Use]:
        """Yield the definition or the row that a link names after its `#`, if it names one."""
        (_, anchor, path, book), span = use.symbol, use.span
        if book not in self.outlines:
            return
        page = self.outlines[book].pages[path]
        if row := self._row_anchors(book, path).get(anchor):
            if span.text != anchor:
                yield use._replace(symbol=row)
                return
            joint = span.start + anchor.index("--")  # as in `weapons--axe`
            table = Symbol(Kind.DEFINITION, row.owner, book=book)
            yield Use(table, Span(span.file, span.start, joint), Form.FRAGMENT)
            yield Use(row, Span(span.file, joint + 2, span.end), Form.FRAGMENT)
            return
        ids = [id for id, own in page.anchors.items() if own == anchor]
        if ids and Anchor(anchor) not in page.prose.walk():  # or else the link names that heading
            yield use._replace(symbol=Symbol(Kind.DEFINITION, ids[0], book=book))

    def _rows_by_anchor(self, book: str, path: str) -> dict[str, Symbol]:
        return {
            anchor: Symbol(Kind.ROW, key, id, book)
            for id, own in self.outlines[book].pages[path].anchors.items()
            if (table := self.table(book, id))
            for key, anchor in row_anchors(table, own).items()
        }


def _is_meant(row: Row, use: Use) -> bool:
    """Return whether the use names this row. A formula is stricter about spelling than a link."""
    name = use.symbol.name
    is_exact = name in (row.key, row.cells[0]) or name.lstrip("-").isdigit()
    return use.form is not Form.LITERAL or is_exact


def _closeness(use: Use) -> tuple[int, bool]:
    """Return a sort key that puts the shortest use first, and a declaration after its equals."""
    return use.span.end - use.span.start, use.form is Form.DECLARATION
