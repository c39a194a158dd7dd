"""What a book defines while it is being edited, and what one of its files is for."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import PureWindowsPath
from typing import NamedTuple

from ...backends.odds import Budget
from ...diagnostics import Refusal, Report, Span
from ...evaluate import Calculator
from ...frontend.resolve.addresses import without_ending
from ...frontend.resolve.context import Context
from ...frontend.resolve.entries import entry_pages, templates_named
from ...frontend.resolve.locals import Locals
from ...frontend.resolve.pages.drafts import DraftPage
from ...frontend.resolve.pages.outline import Outline
from ...frontend.source.files import path_in_book
from ...frontend.source.nodes import Scalar
from ...frontend.source.shapes import TableShape
from ...language import tree
from ...language.scope import Signature
from ...model import Definition, Row, Table, Term
from ...model.signatures import signature_of

_STEPS = 200_000


class Owner(NamedTuple):
    """The definition that a file serves: as its `card`, `page` or `source`, or as an entry."""

    definition: Definition
    key: str
    row: Row | None = None


class OpenBook:
    """A checked book. A definition that now has an error is remembered as it last was."""

    def __init__(
        self,
        outline: Outline,
        earlier: Mapping[str, Definition],
        books: Mapping[str, "OpenBook"],
    ) -> None:
        self.outline, self.id = outline, outline.book.id
        self.books = books  # all of the project, by id
        self._registry = outline.context.registry
        self._remembered = {id: each for id, each in earlier.items() if self._is_spoilt(id)}
        self.definitions = {**outline.definitions, **self._remembered}

    @property
    def context(self) -> Context:
        """Return a context whose faults go to a report that nobody sees."""
        return Context(self._registry, Report())

    @cached_property
    def calculator(self) -> Calculator:
        """Return a calculator that soon gives up, since the next keystroke waits for it."""
        ids = [*self._registry.written, *self._registry.used_books.ids()]
        return Calculator(ids, self._registry.runnable, budget=Budget(_STEPS))

    def signature(self, id: str, used_at: Span) -> Signature | None:
        if id in self._remembered:
            return signature_of(self._remembered[id])
        return self._registry.signature(id, used_at)

    def ids(self) -> Iterable[str]:
        remembered = (id for id, each in self._remembered.items() if not isinstance(each, Term))
        return dict.fromkeys([*self._registry.ids(), *remembered])

    def definition(self, id: str) -> Definition | None:
        """Return one of its own, or one of a book that it `uses`, such as `srd.spells`."""
        return self.definitions.get(id) or self._registry.used_books.definition(id)

    def with_used(self) -> dict[str, Definition]:
        """Return its definitions, and then those of the books that it `uses`, to be listed."""
        books = self._registry.used_books.by_name.items()
        used = {
            f"{name}.{id}": d for name, each in books for id, d in each.book.definitions.items()
        }
        return self.definitions | used

    def table(self, id: str) -> Table | None:
        return table if isinstance(table := self.definition(id), Table) else None

    def can_work_out(self, expr: tree.Expr, locals: Locals) -> bool:
        """Return whether all that the formula reads has a value now."""
        is_spoilt = any(id in self._remembered for id in tree.named_ids([expr]))
        return not is_spoilt and tree.free_locals(expr) <= locals.values.keys()

    def page_in(self, file: str) -> DraftPage | None:
        return self.outline.page_at(without_ending(path_in_book(file)))

    def owner_of(self, file: str) -> Owner | None:
        for id in self._registry.written:
            with suppress(Refusal):
                if owner := self._as_file_of(id, file) or self._as_entry_of(id, file):
                    return owner
        return None

    def _as_file_of(self, id: str, file: str) -> Owner | None:
        written = self._registry.written[id]
        named = templates_named(written.shape)
        if isinstance(written.shape, TableShape) and written.shape.source is not None:
            named["source"] = written.shape.source
        for key, node in named.items():
            if isinstance(node, Scalar) and _stem(node) == _stem(file):
                path = self.context.file(node, written.page.folder)
                if self.outline.book.sources.name_of(path) == file:
                    return Owner(self.definitions[id], key)
        return None

    def _as_entry_of(self, id: str, file: str) -> Owner | None:
        table = self.table(id)
        page = self.outline.book.pages.get(without_ending(path_in_book(file)))
        if not (page and table and table.has_entries):
            return None
        if row := next((r for r in table.rows if r.span and r.span.file.name == file), None):
            return Owner(table, "entry", row)
        is_hidden = self.context.flag(page.settings.get("hidden"))
        is_entry = page in (entry_pages(self.context, id, hidden=is_hidden) or ())
        return Owner(table, "entry") if is_entry else None

    def _is_spoilt(self, id: str) -> bool:
        """Return whether an error has cost the book this definition. A term stands in for one."""
        if written := self._registry.written.get(id):
            return written.section != "terms" and isinstance(self.outline.definitions[id], Term)
        return self.outline.book.may_have_lost(id)


def _stem(path: str) -> str:
    return PureWindowsPath(path).stem.casefold()  # which takes either kind of slash
