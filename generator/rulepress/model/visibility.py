"""Which definitions, rows and columns of a book its pages show."""

from collections.abc import Iterable, Iterator

from ..language import tree, types
from ..util.graphs import reached
from .book import Book, Definition
from .definitions import Constant
from .prose import Card, Embed, Prose
from .records import Record
from .rules import Rule
from .tables import DRAWN, Column, Table
from .values import InlineValue


class Visibility:
    """What a reader can see of one book. All else is the author's own."""

    def __init__(self, book: Book) -> None:
        self._book = book
        self.in_full: set[str] = set()  # the ids of what is shown with its text and all its rows
        self.rows: dict[str, set[str]] = {}  # the keys that are shown of each table that has any
        self._follow_embeds(page.prose for page in book.pages)
        self._printed = {*self._printed_constants()}
        for table in book.tables:
            if keys := {row.key for row in table.rows if row.page or table.id in self.in_full}:
                self.rows.setdefault(table.id, set()).update(keys)
        self._records: set[str] = set()
        if book.records:
            self._records = self._records_met()

    def shows(self, id: str, row: str | None = None) -> bool:
        """Return whether a page shows that row, or with no row, any of the definition."""
        if row is not None:
            return row in self.rows.get(id, ())
        return id in self.in_full or id in self.rows or id in self._printed or id in self._records

    def shows_every_row(self, id: str) -> bool:
        """Return whether the table is shown, and none of its rows is left out."""
        return self.shows(id) and len(self.rows.get(id, ())) == len(self._book.table(id).rows)

    def hides_column(self, table: Table, column: Column) -> bool:
        """Return whether it is hidden, unless it only lists public rows that a row comes from."""
        if column.name in table.derived_from:
            return column.hidden and not self.shows_every_row(table.derived_from[column.name])
        return column.hidden and not (column.name == DRAWN and any(r.again for r in table.rows))

    def is_given_away_by(self, formula: tree.Expr, owner: Table | Record | None = None) -> bool:
        """Return whether the formula names something hidden. It may read the values of `owner`."""
        return any(self._names_hidden(node, owner) for node in tree.walk(formula))

    def depends_on_hidden(self, id: str) -> bool:
        """Return whether a rule is hidden, or it or anything that it calls names what is."""
        definitions = self._book.definitions
        called = reached([id], lambda each: tree.named_ids(_rolled_formulas(definitions[each])))
        return id not in self.in_full or any(
            self.is_given_away_by(formula, each if isinstance(each, Table | Record) else None)
            for each in map(definitions.__getitem__, called)
            for formula in _rolled_formulas(each)
        )

    def _names_hidden(self, node: tree.Expr, owner: Table | Record | None) -> bool:
        match node:
            case tree.Call(_, id, names) if any(self._hides_field(id, name) for name in names):
                return True
            case tree.ConstantValue(_, id) | tree.Call(_, id):
                return not self.shows(id)
            case tree.Lookup(_, id, tree.Literal(_, str(key))) if self.shows(id, key):
                return False
            case tree.Lookup(_, id) | tree.AllRows(_, id):
                return not self.shows_every_row(id)
            case tree.Local(_, name) if isinstance(owner, Table):
                return self._hides_named(owner, name)
            case tree.Local(_, name) if owner:
                return self._hides_field(owner.id, name)
            case tree.Field(_, tree.Node(types.RecordType(id)), name):
                return self._hides_field(id, name)
            case tree.Field(_, of, name) if isinstance(
                row := types.innermost(of.type), types.RowType
            ):
                table = self._book.table(row.table)
                return not self.shows(table.id) or self._hides_named(table, name)
        return False

    def _hides_named(self, table: Table, name: str) -> bool:
        return any(each.name == name and self.hides_column(table, each) for each in table.columns)

    def _hides_field(self, id: str, name: str) -> bool:
        record = self._book.definitions[id]
        return isinstance(record, Record) and name in record.hidden_fields

    def _records_met(self) -> set[str]:
        """Return the ids of the records that what is shown holds or makes. They have no home."""

        def held(id: str) -> Iterator[str]:
            return (record.id for record in map(types.record_in, self._types_in(id)) if record)

        met = reached(filter(self.shows, self._book.definitions), held)
        return {each.id for each in self._book.records}.intersection(met)

    def _types_in(self, id: str) -> Iterator[types.Type]:
        """Yield the types of the values that a reader meets where the definition is shown."""
        match definition := self._book.definitions[id]:
            case Constant():
                yield definition.type
            case Record():
                yield from (each.type for each in definition.fields if not each.hidden)
            case Table():
                yield from (each.type for each in definition.shown_columns)
                yield from (each.type for each in definition.inputs if id in self.in_full)
            case Rule() if id in self.in_full:
                yield from definition.local_types().values()
                yield from (node.type for each in definition.formulas() for node in tree.walk(each))
            case Rule():
                yield from definition.result_types().values()

    def _printed_constants(self) -> Iterator[str]:
        """Yield the id of each constant whose own value stands in a shown text, as `{{ id }}`."""
        shown = [self._book.definitions[id] for id in self.in_full]
        texts = [*(page.prose for page in self._book.pages), *(each.text for each in shown)]
        texts += (o.text for each in shown if isinstance(each, Rule) for o in each.outcomes)
        texts += (option for each in shown if isinstance(each, Rule) for option in each.options)
        texts += (each.card for each in shown if isinstance(each, Rule))
        for part in (part for text in texts for part in text.walk()):
            if isinstance(part, InlineValue) and len(part.uses) == 1:
                used = self._book.definitions.get(part.uses[0])
                if isinstance(used, Constant) and used.value == part.value:
                    yield used.id

    def _follow_embeds(self, texts: Iterable[Prose]) -> None:
        waiting = list(texts)
        for part in (part for text in waiting for part in text.walk()):
            if isinstance(part, Card):
                self.rows.setdefault(part.table, set()).add(part.key)
            if not isinstance(part, Embed):
                continue
            for id in part.ids:
                if part.rows is not None:
                    keys = full_lines(self._book.table(id), part.rows)
                    self.rows.setdefault(id, set()).update(keys)
                elif id not in self.in_full:
                    self.in_full.add(id)
                    waiting.append(self._book.definitions[id].text)


def _rolled_formulas(definition: Definition) -> Iterable[tree.Expr]:
    """Return the formulas that are worked out when the definition is called."""
    if isinstance(definition, Record):
        return (each.formula for each in definition.fields if each.formula and not each.hidden)
    if isinstance(definition, Table) and not definition.roll:
        return (cell for row in definition.rows for cell in row.rolled.values())
    return definition.formulas() if isinstance(definition, Rule | Table) else ()


def full_lines(table: Table, keys: Iterable[str]) -> set[str]:
    """Return the keys, with those of the other bands on their lines if the table has two axes."""
    wanted = set(keys)
    if not table.across:
        return wanted
    width, in_order = len(table.across.bands), [row.key for row in table.rows]
    lines = (in_order[at : at + width] for at in range(0, len(in_order), width))
    return {key for line in lines if wanted.intersection(line) for key in line}
