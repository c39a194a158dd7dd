"""Follows a formula as it is worked out, to find the parts of a book that its value comes from.

It walks a rule's steps and outcomes itself. The lowered form cannot serve, since it no longer says
which outcome a condition belongs to, or whether a field is the rule's default or an outcome's own.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from ..evaluate import FAILURES, Calculator, TooCostlyError, from_runtime
from ..language import tree, types
from ..model import Book, Definition, Record, Row, RowRef, Rule, Table, Value, as_formula
from ..runtime import Rolls
from ..util.graphs import reached

ANY_ROW = "\0"  # where dice pick the row
MEMBERS = "\0"  # as a path: which rows or parts a definition has, and how it is rolled

_UNKNOWN = object()  # the value of what depends on dice


class Dependency(NamedTuple):
    """A part of a definition, by the `path` of its field. A row's empty path is its being there."""

    id: str
    row: str | None
    path: str


@dataclass(eq=False)
class _Local:
    """A local name, which reads its `origin` and its `formula` only once it is used."""

    formula: tree.Expr | None = None
    scope: Scope | None = None
    origin: Dependency | None = None
    value: object = _UNKNOWN


Scope = Mapping[str, _Local]
Dependencies = Iterator[Dependency]


class Tracer:
    """A walk down the branches that a formula takes, or down all of them where dice decide."""

    def __init__(self, book: Book) -> None:
        self._book = book
        self._calculator = Calculator.of(book)
        self._followed: set[object] = set()

    def of_formula(self, formula: tree.Expr) -> Dependencies:
        """Yield what a formula with no local names reads."""
        self._followed = set()
        return self._reads(formula, {})

    def of_cell(self, table: Table, row: Row, name: str) -> Dependencies:
        """Yield what a cell was worked out from, which is nothing if it was typed or overridden."""
        formula = next(column.formula for column in table.columns if column.name == name)
        cells = table.cells(row)
        values = cells | dict(zip(table.derived_from, table.sources_of(row), strict=True))
        scope = {
            each: _Local(origin=Dependency(table.id, row.key, each), value=value)
            for each, value in self._calculator.env(values).items()
        }
        if formula and _stored(self._value(formula, scope), cells[name]) == cells[name]:
            self._followed = set()
            yield Dependency(table.id, None, f"column.{name}.formula")
            yield from self._reads(formula, scope)

    def _value(self, expr: tree.Expr, scope: Scope) -> object:
        names = {name: scope.get(name, _Local()) for name in tree.free_locals(expr)}
        for each in names.values():
            if each.value is _UNKNOWN and each.formula and each not in self._followed:
                self._followed.add(each)
                each.value = self._value(each.formula, each.scope or {})
        if all(each.value is not _UNKNOWN for each in names.values()):
            with suppress(*FAILURES, TooCostlyError):
                env = {name: each.value for name, each in names.items()}
                return self._calculator.value(expr, env, Rolls([]))
        return _UNKNOWN

    def _reads(self, expr: tree.Expr, scope: Scope, field: str | None = None) -> Dependencies:
        """Yield what `expr` reads, or if it gives a rule's record, what that `field` does."""
        match expr:
            case tree.Local(_, name) if name in scope:
                yield from self._of_name(scope[name], field)
            case tree.ConstantValue(_, id):
                yield Dependency(id, None, "value")
            case tree.AllRows(_, id):
                yield Dependency(id, None, MEMBERS)
            case tree.Lookup(_, _, key):
                yield from self._reads(key, scope)
                yield from self._of_rows(expr, scope, "")
            case tree.Field(_, owner, name):
                yield from self._reads(owner, scope, name)
                yield from self._of_rows(owner, scope, name)
            case tree.ChosenField(_, _, word):
                yield from self._reads(word, scope)
                chosen = self._value(word, scope)
                for each in expr.fields():
                    if chosen is _UNKNOWN or chosen == each.name:
                        yield from self._reads(each, scope)
            case tree.Conditional(_, condition, then, otherwise):
                yield from self._reads(condition, scope)
                holds = self._value(condition, scope)
                if holds is not False:
                    yield from self._reads(then, scope, field)
                if holds is not True:
                    yield from self._reads(otherwise, scope, field)
            case tree.Binary(_, "and" | "or" as operator, left, right):
                yield from self._reads(left, scope)
                if self._value(left, scope) is not (operator == "or"):
                    yield from self._reads(right, scope)
            case tree.Comprehension(_, loops, element):
                yield from self._of_loops(loops, element, scope)
            case tree.Call():
                yield from self._of_call(expr, scope, field)
            case _:
                for part in tree.children(expr):
                    yield from self._reads(part, scope)
                    if types.innermost(expr.type) == types.TEXT:  # a row as text is its first cell
                        yield from self._of_rows(part, scope, None)

    def _of_name(self, name: _Local, field: str | None) -> Dependencies:
        if (name, field) not in self._followed:
            self._followed.add((name, field))
            yield from filter(None, [name.origin])
            if name.formula:
                yield from self._reads(name.formula, name.scope or {}, field)

    def _of_rows(self, rows: tree.Expr, scope: Scope, path: str | None) -> Dependencies:
        """Yield that path, or else the first cell, of each row that `rows` gives."""
        if isinstance(type := types.innermost(rows.type), types.RowType):
            path = self._book.table(type.table).columns[0].name if path is None else path
            found = _stored(self._value(rows, scope), RowRef(type.table, ANY_ROW))
            for row in found if isinstance(found, tuple) else [found]:
                if isinstance(row, RowRef):
                    yield Dependency(row.table, row.key, path)

    def _of_loops(
        self, loops: tuple[tree.Loop, ...], element: tree.Expr, scope: Scope
    ) -> Dependencies:
        if not loops:
            yield from self._reads(element, scope)
            return
        loop = loops[0]
        yield from self._reads(loop.source, scope)
        items = self._value(loop.source, scope)
        for item in items if isinstance(items, list) else [_UNKNOWN]:
            inner = {**scope, loop.name: _Local(value=item)}
            if loop.condition:
                yield from self._reads(loop.condition, inner)
            if not loop.condition or self._value(loop.condition, inner) is not False:
                if isinstance(row := _stored(item, None), RowRef):
                    yield Dependency(row.table, row.key, "")
                yield from self._of_loops(loops[1:], element, inner)

    def _of_call(self, call: tree.Call, outer: Scope, field: str | None) -> Dependencies:
        callee = self._book.definitions[call.id]
        assert isinstance(callee, Rule | Table | Record)
        if isinstance(callee, Record):
            yield from self._of_record(callee, call, outer, field)
            return
        scope = {
            each.name: _Local(
                as_formula(each.default, each.type),
                origin=Dependency(call.id, None, f"input.{each.name}.default"),
            )
            for each in callee.inputs
            if not each.required
        }
        given = dict(zip(call.names, call.arguments, strict=True))
        scope |= {name: _Local(each, outer) for name, each in given.items()}
        values = [self._value(each, outer) for each in call.arguments]
        is_endless = isinstance(callee, Table) or callee.max_depth or _UNKNOWN in values
        # What may call itself is followed once, for any inputs.
        mark = (call.id, field, None if is_endless else repr(values))
        if is_endless or mark in self._followed:
            for each in given.values():
                yield from self._reads(each, outer)
            scope |= {name: _Local() for name in given}
        if mark not in self._followed:
            self._followed.add(mark)
            if isinstance(callee, Rule):
                yield from self._of_rule(callee, scope, field)
            else:
                yield from (read for each in callee.formulas() for read in self._reads(each, scope))
            yield Dependency(call.id, None, MEMBERS)

    def _of_record(
        self, record: Record, call: tree.Call, outer: Scope, field: str | None
    ) -> Dependencies:
        scope = {
            name: _Local(origin=Dependency(record.id, None, f"field.{name}.default"))
            for name in record.defaults
        }
        given = zip(call.names, call.arguments, strict=True)
        scope |= {name: _Local(each, outer) for name, each in given}
        for each in record.computed:
            origin = Dependency(record.id, None, f"field.{each.name}.formula")
            scope[each.name] = _Local(each.formula, dict(scope), origin)
        for name, local in scope.items():
            if field in (None, name):
                yield from self._of_name(local, None)

    def _of_rule(self, rule: Rule, scope: dict[str, _Local], field: str | None) -> Dependencies:
        for step in rule.steps():
            path = f"{'let' if step in rule.lets else 'fact'}.{step.name}"
            scope[step.name] = _Local(step.formula, dict(scope), Dependency(rule.id, None, path))
        for at, requirement in enumerate(rule.requirements, 1):
            yield Dependency(rule.id, None, f"requires.{at}")
            yield from self._reads(requirement.condition, scope)
        if rule.result:
            yield Dependency(rule.id, None, "result")
            yield from self._reads(rule.result, scope, field)
            return
        for outcome in rule.outcomes or [None]:
            holds: object = True
            if outcome:
                yield Dependency(rule.id, None, f"outcome.{outcome.name}")
            if outcome and outcome.when:
                yield from self._reads(outcome.when, scope)
                holds = self._value(outcome.when, scope)
            fields: dict[str, _Local] = {}
            for step in rule.fields(outcome) if holds is not False else ():
                own = f"{outcome.name}." if outcome and step.name in outcome.gives else ""
                origin = Dependency(rule.id, None, f"gives.{own}{step.name}")
                fields[step.name] = _Local(step.formula, fields | scope, origin)
                if field in (None, step.name):
                    yield from self._of_name(fields[step.name], None)
            if holds is True:
                return


def formulas_in_play(definition: Definition) -> list[tree.Expr]:
    """Return the formulas that are worked out in play, and not once when the book is built."""
    if isinstance(definition, Rule) or (isinstance(definition, Table) and definition.roll):
        return list(definition.formulas())
    if isinstance(definition, Record):
        return [each.formula for each in definition.fields if each.formula]
    return []


def reached_from(book: Book, ids: Iterable[str]) -> list[Definition]:
    """Return those definitions, then all that their formulas name in play, and so on."""
    found = reached(ids, lambda id: tree.named_ids(formulas_in_play(book.definitions[id])))
    return [book.definitions[id] for id in found]


def _stored(value: object, otherwise: Value) -> Value:
    """Return a computed value as a book holds it, or `otherwise` if it is not known."""
    return otherwise if value is _UNKNOWN else from_runtime(value)
