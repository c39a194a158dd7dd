"""Which definition, row and page of one book is which in another, whatever they are called."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import fields, is_dataclass, replace
from functools import cached_property, partial
from typing import Any, TypeVar

from ..language import tree
from ..model import Book, Definition, Page, RecordValue, Row, RowRef, Table
from ..model.references import id_fields
from .parts import RenamedPart, renamed_parts, with_new_names
from .words import body_of

T = TypeVar("T")
Linkable = Definition | Page | Row


class Pairing:
    """Each mapping leads from a name in `old` to one in `new`, and lacks what was removed."""

    def __init__(self, old: Book, new: Book, between: Sequence[Book] = ()) -> None:
        """Follow a rename through the books `between`, even if `new` has forgotten it."""
        self._as_released, self.new = old, new
        self._steps = (
            (Pairing(old, between[-1], between[:-1]), Pairing(between[-1], new))
            if between
            else None
        )
        self._rows: dict[str, dict[str, str]] = {}

    @cached_property
    def ids(self) -> dict[str, str]:
        """Return the new id of each definition that is kept and is still of its kind."""
        old, new = self._as_released.definitions, self.new.definitions
        paired = _by_name(old, new)
        if self._steps:
            _add(paired, _chained(self._steps[0].ids, self._steps[1].ids))
        return {was: id for was, id in paired.items() if type(old[was]) is type(new[id])}

    @cached_property
    def parts(self) -> list[RenamedPart]:
        """Return the columns, fields, inputs and outcomes that have new names."""
        old, new = self._as_released.definitions, self.new.definitions
        return [each for was, id in self.ids.items() for each in renamed_parts(old[was], new[id])]

    @cached_property
    def old(self) -> Book:
        """Return the old book with those parts renamed, so that nothing else differs by them."""
        return with_new_names(self._as_released, self.parts)

    @cached_property
    def old_ids(self) -> dict[str, str]:
        return {id: was for was, id in self.ids.items()}

    def rows(self, old_id: str) -> dict[str, str]:
        """Return the new key of each kept row of a table, by its old key."""
        if old_id not in self._rows:
            is_kept = old_id in self.ids
            self._rows[old_id] = self._pair_rows(self.old.table(old_id)) if is_kept else {}
        return self._rows[old_id]

    @cached_property
    def pages(self) -> dict[str, str]:
        """Return the new paths. A moved page is known by its words, a row's by its row."""
        old, new = written_pages(self.old), written_pages(self.new)
        paired = _by_name(old, new)
        if self._steps:
            chained = dict(_chained(self._steps[0].pages, self._steps[1].pages))
            _add(paired, ((path, chained[path]) for path in old if path in chained))
        for was, table in self.tables():
            keys = self.rows(was.id).items()
            paths = ((was.by_key[key].page, table.by_key[new_key].page) for key, new_key in keys)
            _add(paired, ((path, new_path) for path, new_path in paths if path and new_path))
        _add_alike(paired, old, new, body_of)
        return paired

    def definitions(self) -> list[tuple[Definition, Definition]]:
        """Return each definition that both books have, as it was and as it is."""
        return [(self.old.definitions[a], self.new.definitions[b]) for a, b in self.ids.items()]

    def tables(self) -> list[tuple[Table, Table]]:
        kept = (was for was in self.old.tables if was.id in self.ids)
        return [(was, self.new.table(self.ids[was.id])) for was in kept]

    def renamed(self, original: T) -> T:
        """Return a value, a type or a formula of the old book in the names of the new."""

        def copied(part: Any) -> Any:
            if isinstance(part, tuple):
                return tuple(map(copied, part))
            if isinstance(part, RecordValue):
                held = {name: copied(each) for name, each in part.fields.items()}
                return replace(part, type=copied(part.type), fields=held)
            if isinstance(part, RowRef):
                part = replace(part, key=self.rows(part.table).get(part.key, part.key))
            elif isinstance(part, tree.Lookup) and isinstance(part.key, tree.Literal):
                key = self.rows(part.table).get(str(part.key.value))
                if key and isinstance(part.key.value, str):
                    part = replace(part, key=replace(part.key, value=key))
            if not is_dataclass(part) or isinstance(part, type):
                return part
            parts = {each.name: copied(getattr(part, each.name)) for each in fields(part)}
            for name in id_fields(part.__class__):
                parts[name] = self.ids.get(parts[name], parts[name])
            return replace(part, **parts)

        result: T = copied(original)
        return result

    def _pair_rows(self, was: Table) -> dict[str, str]:
        table = self.new.table(self.ids[was.id])
        paired: dict[str, str] = {}
        add_alike = partial(_add_alike, paired, was.by_key, table.by_key)
        if was.derived_from and table.derived_from:
            add_alike(
                lambda row: frozenset(self.renamed(was.sources_of(row))),
                lambda row: frozenset(table.sources_of(row)),
            )
        if table.by_range and not table.across:
            # A result keeps its identity when its range moves.
            add_alike(lambda row: (row.key, row.cells[0]))
            add_alike(lambda row: (row.cells[0],))
            named = {str(row.cells[0]): row.key for row in was.rows}
            _add(paired, ((named[n], r.key) for r in table.rows for n in r.formerly if n in named))
        _add(paired, _by_name(was.by_key, table.by_key).items())
        if was.has_entries and table.has_entries:
            _add(paired, _by_page(self.old, was, self.new, table))
        middle = self._steps and self._steps[0].ids.get(was.id)
        if self._steps and middle and self._steps[1].ids.get(middle) == table.id:
            _add(paired, _chained(self._steps[0].rows(was.id), self._steps[1].rows(middle)))
        return paired


def written_pages(book: Book) -> dict[str, Page]:
    """Return all but the pages that a template makes for rows, by path."""
    of_rows = {row.page for table in book.tables if not table.has_entries for row in table.rows}
    return {page.path: page for page in book.pages if page.path not in of_rows}


def _by_page(old: Book, was: Table, new: Book, table: Table) -> list[tuple[str, str]]:
    """Pair the entries that have the same page, whatever their first cells say."""
    before, after = ({row.page or "": row.key for row in each.rows} for each in (was, table))
    paths = _by_name({p: old.page_at[p] for p in before}, {p: new.page_at[p] for p in after})
    return [(before[path], after[new_path]) for path, new_path in paths.items()]


def _by_name(old: Mapping[str, Linkable], new: Mapping[str, Linkable]) -> dict[str, str]:
    """Pair by name, then by either side's former names, since the older may come second."""
    paired = {name: name for name in old if name in new}
    _add(paired, ((was, name) for name in new for was in new[name].formerly if was in old))
    _add(paired, ((was, name) for was in old for name in old[was].formerly if name in new))
    return paired


def _add(paired: dict[str, str], more: Iterable[tuple[str, str]]) -> None:
    """Add the pairs whose sides are both still free."""
    taken = {*paired.values()}
    for was, name in more:
        if was not in paired and name not in taken:
            paired[was] = name
            taken.add(name)


def _add_alike(
    paired: dict[str, str],
    old: Mapping[str, T],
    new: Mapping[str, T],
    key_of: Callable[[T], Hashable],
    new_key_of: Callable[[T], Hashable] | None = None,
) -> None:
    """Pair, in order, those that are still free and have the same key, unless it is empty."""
    taken = {*paired.values()}
    waiting: dict[Hashable, deque[str]] = defaultdict(deque)
    for name in (name for name in new if name not in taken):
        waiting[(new_key_of or key_of)(new[name])].append(name)
    for was in [was for was in old if was not in paired]:
        if (key := key_of(old[was])) and waiting[key]:
            paired[was] = waiting[key].popleft()


def _chained(first: Mapping[str, str], second: Mapping[str, str]) -> list[tuple[str, str]]:
    return [(was, second[middle]) for was, middle in first.items() if middle in second]
