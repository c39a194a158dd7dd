"""Renamed columns, fields, inputs and outcomes: which they are, and a book in their new names."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass, replace
from typing import Any, NamedTuple, TypeAlias, TypeVar

from ..language import tree, types
from ..model import (
    Book,
    Chart,
    Column,
    Definition,
    Example,
    Input,
    Outcome,
    Record,
    RecordValue,
    Row,
    Rule,
    Table,
    Value,
)
from ..model.book import renamable_parts
from ..runtime import Dice
from .model import Change, ChangeKind, Content, FieldName, Subject

T = TypeVar("T")
Part: TypeAlias = Column | Input | Outcome
_Names: TypeAlias = Mapping[str, str]


class RenamedPart(NamedTuple):
    owner: str  # its definition's id in the old book
    sort: str  # column, field, input or outcome
    was: Part
    now: Part

    def as_change(self, definition: Definition) -> Change:
        field = FieldName(part=self.sort, name=self.now.name, title=self.now.title)
        old = Content(self.was.title, self.was.name, value=self.was.name)
        new = Content(self.now.title, self.now.name, value=self.now.name)
        return Change(ChangeKind.RENAMED, Subject.of(definition), field, old, new)


def renamed_parts(was: Definition, now: Definition) -> Iterator[RenamedPart]:
    """Yield the parts that either side's `formerly` pairs, since the older may come second."""
    for (sort, before), (_, after) in zip(renamable_parts(was), renamable_parts(now), strict=True):
        kept = {each.name for each in before} & {each.name for each in after}
        for old in (each for each in before if each.name not in kept):
            free = (each for each in after if each.name not in kept)
            linked = (e for e in free if old.name in e.formerly or e.name in old.formerly)
            if new := next(linked, None):
                kept.add(new.name)
                yield RenamedPart(was.id, sort, old, new)


def with_new_names(book: Book, renamed: Sequence[RenamedPart]) -> Book:
    """Return the book as if those parts had always had their new names and titles."""
    if not renamed:
        return book
    renamer = _Renamer(book, renamed)
    definitions = {id: renamer.definition(each) for id, each in book.definitions.items()}
    return replace(book, definitions=definitions)


@dataclass(frozen=True)
class _Renamer:
    book: Book
    renamed: Sequence[RenamedPart]

    def definition(self, definition: Definition) -> Definition:
        cells, inputs = self._cells(definition.id), self._names(definition.id, "input")
        match definition:
            case Table():
                columns = self._parts(definition, definition.columns, cells)
                promises = self._within(definition.promises, cells)
                table: Table = self._within(replace(definition, columns=(), promises=()), inputs)
                return replace(
                    table,
                    columns=columns,
                    promises=promises,
                    inputs=self._parts(definition, definition.inputs, {}),
                    rows=tuple(_with_cells_named(row, cells) for row in table.rows),
                    chances=tuple(replace(c, given=_keyed(c.given, inputs)) for c in table.chances),
                    filters=_named(table.filters, cells),
                    body=cells.get(table.body, table.body),
                )
            case Record():
                return replace(
                    definition,
                    fields=self._parts(definition, definition.fields, cells),
                    defaults=_keyed(self._within(definition.defaults, {}), cells),
                    weighed=_named(definition.weighed, cells),
                    averaged=_named(definition.averaged, cells),
                )
            case Rule():
                rule: Rule = self._within(definition, inputs)
                outcomes = self._names(definition.id, "outcome")
                return replace(
                    rule,
                    inputs=self._parts(definition, definition.inputs, {}),
                    outcomes=self._parts(definition, definition.outcomes, inputs),
                    examples=tuple(self._example(each, definition) for each in rule.examples),
                    charts=tuple(_chart(each, inputs, outcomes) for each in rule.charts),
                )
        plain: Definition = self._within(definition, {})
        return plain

    def _names(self, owner: str, *sorts: str) -> dict[str, str]:
        own = (each for each in self.renamed if each.owner == owner and each.sort in sorts)
        return {each.was.name: each.now.name for each in own}

    def _cells(self, owner: str) -> dict[str, str]:
        return self._names(owner, "column", "field")

    def _fields_of(self, type: types.Type) -> _Names:
        match types.required(type):
            case types.RowType(id) | types.RecordType(id):
                return self._cells(id)
        return {}

    def _parts(self, owner: Definition, parts: Sequence[Part], locals: _Names) -> tuple[Any, ...]:
        def named(part: Part) -> Part:
            now = next((e.now for e in self.renamed if e.owner == owner.id and e.was is part), None)
            inner: Part = self._within(part, locals)
            if now is None:
                return inner
            formerly = (*part.formerly, part.name)
            return replace(inner, name=now.name, title=now.title, formerly=formerly)

        return tuple(map(named, parts))

    def _example(self, example: Example, rule: Rule) -> Example:
        outcomes = self._names(rule.id, "outcome")

        def path_in(type: types.Type, path: tuple[str, ...]) -> tuple[str, ...]:
            match types.required(type):
                case types.RowType(id) | types.RecordType(id) if path:
                    owner = self.book.definitions[id]
                    slots = owner.columns if isinstance(owner, Table) else self.book.fields_of(id)
                    inner = next((e.type for e in slots if e.name == path[0]), types.UNKNOWN)
                    return (*_named(path[:1], self._cells(id)), *path_in(inner, path[1:]))
            return path

        expect = (
            replace(each, value=_word(each.value, outcomes))
            if each.path == ("outcome",)
            else replace(each, path=path_in(rule.type, each.path))
            for each in example.expect
        )
        return replace(
            example,
            given=_keyed(example.given, self._names(rule.id, "input")),
            expect=tuple(expect),
            odds=tuple(replace(each, value=_word(each.value, outcomes)) for each in example.odds),
        )

    def _within(self, part: Any, locals: _Names) -> Any:
        """Return any part of a definition, with the new names in its formulas and its records."""
        if isinstance(part, tuple):
            return tuple(self._within(each, locals) for each in part)
        if isinstance(part, Mapping):
            return {key: self._within(each, locals) for key, each in part.items()}
        if isinstance(part, tree.Expr):
            return self._formula(part, locals)
        if isinstance(part, RecordValue):
            names, held = self._fields_of(part.type), self._within(part.fields, {})
            if "outcome" in held:
                held["outcome"] = _word(held["outcome"], self._names(part.type.id, "outcome"))
            return RecordValue(part.type, _keyed(held, names), _keyed(part.prose, names))
        if not is_dataclass(part) or isinstance(part, type | Dice):
            return part
        own = (each.name for each in fields(part) if each.compare)
        return replace(part, **{name: self._within(getattr(part, name), locals) for name in own})

    def _formula(self, formula: tree.Expr, locals: _Names) -> tree.Expr:
        free = {name: locals[name] for name in locals.keys() & tree.free_locals(formula)}
        inner = tree.with_children(formula, lambda child: self._formula(child, free))
        match inner:
            case tree.Local(_, name):
                return replace(inner, name=free.get(name, name))
            case tree.Field(_, owner, name):
                return replace(inner, name=self._fields_of(owner.type).get(name, name))
            case tree.Call(_, id, names):
                return replace(inner, names=_named(names, self._names(id, "input", "field")))
            case tree.Compare(_, _, operands):
                words = {k: v for each in operands for k, v in self._outcomes_in(each).items()}
                return replace(inner, operands=tuple(_with_words(each, words) for each in operands))
        return inner

    def _outcomes_in(self, formula: tree.Expr) -> _Names:
        """Return the new names of the outcomes that a formula gives. A step goes by its type."""
        match formula:
            case tree.Field(_, tree.Node(types.RecordType(id)), "outcome"):
                return self._names(id, "outcome")
            case tree.Local(types.TextType(choices)) | tree.Field(types.TextType(choices)) if (
                choices
            ):
                rules = (r for r in self.book.rules if choices == tuple(o.name for o in r.outcomes))
                return next(filter(None, (self._names(each.id, "outcome") for each in rules)), {})
        return {}


def _with_words(formula: tree.Expr, words: _Names) -> tree.Expr:
    match formula:
        case tree.Literal(_, str(word)):
            return replace(formula, value=words.get(word, word))
        case tree.List() | tree.Conditional():
            return tree.with_children(formula, lambda part: _with_words(part, words))
    return formula


def _with_cells_named(row: Row, names: _Names) -> Row:
    return replace(row, prose=_keyed(row.prose, names), rolled=_keyed(row.rolled, names))


def _chart(chart: Chart, inputs: _Names, outcomes: _Names) -> Chart:
    series = tuple(_word(each, outcomes) for each in chart.series)
    over = inputs.get(chart.over, chart.over)
    return replace(chart, over=over, given=_keyed(chart.given, inputs), series=series)


def _word(value: Value, words: _Names) -> Value:
    return words.get(value, value) if isinstance(value, str) else value


def _named(names: Sequence[str], new: _Names) -> tuple[str, ...]:
    return tuple(new.get(name, name) for name in names)


def _keyed(values: Mapping[str, T], new: _Names) -> dict[str, T]:
    return {new.get(name, name): value for name, value in values.items()}
