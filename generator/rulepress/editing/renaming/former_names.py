"""Updates `formerly`: the old name is added if a release has it, and the new one is taken out."""

import posixpath
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from ...diagnostics import Kind, Report, SourceFile, Span, Symbol
from ...frontend.resolve.addresses import address_of, without_ending
from ...frontend.resolve.former_names import FORMERLY
from ...frontend.resolve.values import items_of
from ...frontend.source.front_matter import read_front_matter
from ...frontend.source.nodes import Node
from ...frontend.source.shapes import RecordShape, TableShape
from ...model import Book
from ..changes.rewriter import Rewriter
from ..changes.values import yaml_text
from ..changes.yaml_keys import KeyWriter, Pair, pair_at, pair_in
from ..uses.declarations import part_names
from .new_names import NameChange, NewNames

_SHORT_FORMS = {Kind.COLUMN: "type", Kind.INPUT: "type", Kind.OUTCOME: "text"}


def is_released(names: NewNames, symbol: Symbol, releases: Iterable[Book]) -> bool:
    """Return whether any release has the symbol under the name that it is about to lose."""
    owner = names.outline.definitions.get(symbol.owner)
    owners = (symbol.owner, *(owner.formerly if owner else ()))
    return any(_has(book, symbol, owners) for book in releases)


def _has(book: Book, symbol: Symbol, owners: Iterable[str]) -> bool:
    if symbol.kind is Kind.DEFINITION:
        return symbol.name in book.definitions
    if symbol.kind is Kind.PAGE:
        return any(page.path == address_of(symbol.name) for page in book.pages)
    return any(symbol.name in part_names(book.definitions.get(id), symbol.kind) for id in owners)


@dataclass(frozen=True)
class FormerNames:
    """Writes `formerly`. Each method is told the old name to add, which may be empty."""

    names: NewNames
    rewriter: Rewriter

    def of_key(self, symbol: Symbol, added: str, more: list[str]) -> None:
        """Write it under a definition, a column, an input or an outcome, with `more` keys."""
        place = self.names.index.declaration(symbol)
        assert place
        if symbol.kind is Kind.COLUMN and not self._has_keys(symbol):
            return
        writer, pair = self._pair_at(place)
        new = self.names.names[symbol].new
        short_form = self._short_form(symbol)
        remove = writer.remove if more else partial(writer.remove_under, pair, short_form)
        if (field := pair_in(pair.value, "field")) and field.value == new:
            remove(field)  # its name finds that key now
        lines = [*more, *_updated(writer, [pair.value], added, lambda name: name == new, remove)]
        if lines:
            writer.add_under(pair, short_form, lines)

    def of_row(self, symbol: Symbol, added: str) -> None:
        """Write it among the cells of a row that names them, and else under `overrides`."""
        old, new = self.names.names[symbol]
        written = self.names.outline.context.registry.written[symbol.owner]
        assert isinstance(written.shape, TableShape)
        if FORMERLY in written.shape.columns:
            return
        writer, table = self._pair_at(written.id.span)
        place, rows = self.names.index.declaration(symbol), pair_in(table.value, "rows")
        first = pair_at(rows.value, place) if rows and place else None
        cells = first.owner if first and first.key in written.shape.columns else None
        overrides = pair_in(table.value, "overrides")
        own = pair_in(overrides.value, old) if overrides else None
        holders = [cells, own.value if own else None]

        def remove(pair: Pair) -> None:
            for outer in filter(None, [own, overrides]):  # which goes too, if it held nothing else
                pair = outer if outer.value is pair.owner and len(pair.owner) == 1 else pair
            writer.remove(pair)

        lines = _updated(writer, holders, added, lambda name: name == new, remove)
        if not lines:
            return
        entry = f"{yaml_text(new)}: {{{lines[0]}}}"
        if cells:
            writer.add(cells, lines)
        elif own:
            writer.add_under(own, None, lines)
        elif overrides:
            writer.add_under(overrides, None, [entry])
        else:
            writer.add_under(table, None, [f"overrides: {{{entry}}}"])

    def of_page(
        self, name: str, files: list[SourceFile], added: str, row: NameChange | None
    ) -> None:
        """Write it at the top of a page. An entry's bare names are also those of its row."""
        new = self.names.after(self.names.page(name)).name
        folder = posixpath.dirname(name) if self._is_entry(name) else ""

        def is_new(former: str) -> bool:
            path = without_ending(former).strip("/")
            address = address_of(path if "/" in former else posixpath.join(folder, path))
            is_rows = bool(folder) and path == former and "/" not in former
            if is_rows and row:
                return former == row.new
            return address == address_of(new) and not is_rows

        roots = [(file, self.rewriter.document(file).root) for file in files]
        file, root = next((each for each in roots if pair_in(each[1], FORMERLY)), roots[0])
        writer = KeyWriter(self.rewriter, file)
        if lines := _updated(writer, [root], added, is_new, writer.remove):
            if root:
                writer.add(root, lines)
            elif file.name.lower().endswith(".md") and not read_front_matter(file, Report()).end:
                self.rewriter.splice(file, 0, 0, f"---\n{lines[0]}\n---\n")
            else:
                at = file.line_at(0).end + 1 if file.text.startswith("---") else 0
                self.rewriter.splice(file, at, at, f"{lines[0]}\n")

    def _has_keys(self, column: Symbol) -> bool:
        """Return whether keys can stand under it. None can under a name in `gives` or `from`."""
        shape = self.names.outline.context.registry.written[column.owner].shape
        is_column = isinstance(shape, TableShape) and column.name in shape.columns
        return is_column or isinstance(shape, RecordShape)

    def _is_entry(self, name: str) -> bool:
        address = address_of(name)
        return any(row.page == address for table in self.names.tables for row in table.rows)

    def _pair_at(self, place: Span) -> tuple[KeyWriter, Pair]:
        pair = pair_at(self.rewriter.document(place.file).root, place)
        assert pair
        return KeyWriter(self.rewriter, place.file), pair

    def _short_form(self, symbol: Symbol) -> str | None:
        if symbol.kind is not Kind.DEFINITION:
            return _SHORT_FORMS.get(symbol.kind)
        written = self.names.outline.context.registry.written.get(symbol.name)
        return written.shape.short_form if written and written.shape else None


def _updated(
    writer: KeyWriter,
    holders: Iterable[Node | None],
    added: str,
    is_new: Callable[[str], bool],
    remove: Callable[[Pair], None],
) -> list[str]:
    """NameChange the `formerly` that one of the holders has, or else return the line to add."""
    pair = next(filter(None, (pair_in(each, FORMERLY) for each in holders)), None)
    if pair is None:
        return [f"{FORMERLY}: {yaml_text(added)}"] if added else []
    before = [str(each) for each in items_of(pair.value)]
    after = [name for name in before if not is_new(name)]
    after += [added] if added and added not in after else []
    if after and after != before:
        listed = ", ".join(map(yaml_text, after))
        writer.replace_value(pair, f"[{listed}]" if after[1:] else listed)
    elif before and not after:
        remove(pair)
    return []
