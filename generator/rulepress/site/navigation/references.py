"""Finds what refers to each rule, table and term: by a link, an embed or a formula."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import compress
from types import NoneType
from typing import Any

from ...language import tree, types
from ...model import (
    Address,
    Anchor,
    Book,
    Definition,
    Embed,
    InlineValue,
    Link,
    Page,
    Prose,
    Record,
    RecordValue,
    Rule,
    Table,
    Target,
    with_records,
)


@dataclass(frozen=True)
class Referrer:
    title: str
    target: Target


def referrers_in(book: Book) -> dict[str, list[Referrer]]:
    """Return the referrers by the id that they refer to: definitions first, then pages."""
    finder = _Finder(book)
    found: dict[str, dict[tuple[str, str], Referrer]] = {id: {} for id in book.homes}
    sources: list[tuple[Definition | Page, Target]] = [
        *((book.definitions[id], home) for id, home in book.homes.items()),
        *((page, Target(page.path)) for page in book.pages),
    ]
    for source, place in sources:
        for id in {*finder.ids_in(source)} & found.keys():
            home = book.homes[id]
            if place not in (home, Target(home.path)):
                # A rule and the page of the same name that it is on count as one.
                found[id].setdefault((source.title, place.path), Referrer(source.title, place))
    return {id: list(referrers.values()) for id, referrers in found.items()}


class _Finder:
    def __init__(self, book: Book) -> None:
        self._ids_at: dict[Target, str] = {home: id for id, home in book.homes.items()}
        self._hidden = {r.id: r.hidden_fields for r in book.records if r.hidden_fields}
        # A definition that is headed by its page's title is what a link to that page means.
        for page in book.pages:
            title = next((part.name for part in page.prose.parts if isinstance(part, Anchor)), "")
            if id := self._ids_at.get(Target(page.path, title)):
                self._ids_at[Target(page.path)] = id

    def ids_in(self, source: Definition | Page) -> list[str]:
        if isinstance(source, Table):
            source = _without_hidden_columns(source)
        if self._hidden and not isinstance(source, Page):
            source = with_records(source, self._as_shown)
        texts = [source.prose] if isinstance(source, Page) else _prose_in(source)
        return [*_used_by_formulas(source), *(id for each in texts for id in self._mentioned(each))]

    def _as_shown(self, value: RecordValue) -> RecordValue:
        return value.without(self._hidden.get(value.type.id, ()))

    def _mentioned(self, prose: Prose) -> Iterator[str]:
        for part in prose.walk():
            match part:
                case str() | InlineValue():  # the commonest, by far
                    pass
                case Embed(ids):
                    yield from ids
                case Link(Target(path, anchor, "")) | Address(Target(path, anchor, "")):
                    without_row = Target(path, anchor.partition("--")[0])
                    yield from filter(None, [self._ids_at.get(without_row)])


def _prose_in(definition: Definition) -> Iterator[Prose]:
    waiting: list[Any] = [definition]
    for value in waiting:
        if (kind := type(value)) in (str, int, NoneType):  # as nearly all of a large table is
            continue
        if kind is Prose:
            yield value
        elif isinstance(value, tuple):
            waiting += value
        elif isinstance(value, dict):
            waiting += value.values()
        elif names := getattr(kind, "__dataclass_fields__", None):
            waiting += [getattr(value, name) for name in names if name != "span"]


def _without_hidden_columns(table: Table) -> Table:
    """Return the table as readers see it. A derived one still refers to its sources."""
    kept = [not each.hidden or each.name in table.derived_from for each in table.columns]
    if all(kept):
        return table
    columns = tuple(compress(table.columns, kept))
    names = {each.name for each in columns}
    rows = (
        replace(
            row,
            cells=tuple(compress(row.cells, kept)),
            prose={name: each for name, each in row.prose.items() if name in names},
            rolled={name: each for name, each in row.rolled.items() if name in names},
        )
        for row in table.rows
    )
    return replace(table, columns=columns, rows=tuple(rows))


def _used_by_formulas(source: Definition | Page) -> Iterator[str]:
    if isinstance(source, Rule):
        formulas, slots = [*source.formulas()], [*source.inputs, *source.facts]
    elif isinstance(source, Table):
        formulas = [column.formula for column in source.columns if column.formula]
        formulas += source.formulas() if source.roll else ()
        slots = [*source.inputs, *source.columns]
    elif isinstance(source, Record):
        shown = [each for each in source.fields if not each.hidden]
        formulas, slots = [each.formula for each in shown if each.formula], [*shown]
    else:
        return
    for slot in slots:
        if isinstance(row := types.innermost(slot.type), types.RowType):
            yield row.table
        elif isinstance(row, types.RecordType):
            yield row.id
    for part in (part for formula in formulas for part in tree.walk(formula)):
        match part:
            case tree.Call(_, id) | tree.Lookup(_, id) | tree.AllRows(_, id):
                yield id
