"""Picks what `![[table where …]]` and `![[rules where …]]` show."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import permutations

from ....diagnostics import Kind, Span, Text
from ....evaluate import from_runtime
from ....language import syntax, tree, types
from ....language.parser import parse
from ....model import Rule, Table, Value
from ....util.grouping import grouped
from ....util.memo import once
from ..context import Context
from ..locals import Locals
from ..registry import Registry
from .outline import Outline

# Values of these types are equal in a formula just when they are in Python. A row is its key here.
_INDEXED = types.TextType | types.IntType | types.NumberType | types.BoolType
_FactTypes = frozenset[tuple[str, types.Type]]


def rows_where(context: Context, table: Table, condition: Text, outer: Locals) -> tuple[str, ...]:
    """Return the keys of the rows that meet the condition, which may also read `outer`."""
    columns = {each.name: each.type for each in table.columns}
    cells = context.scope().declaring(Kind.COLUMN, table.id, columns)
    scope = replace(cells.with_locals(outer.types), row_is_implied=True)
    test = context.formula(condition, scope, types.BOOL, "`where`")
    return tuple(_rows_of(context.registry, table.id).meeting(context, test, outer, condition.span))


def rules_where(outline: Outline, condition: Text, outer: Locals) -> tuple[str, ...]:
    """Return the ids of the rules that have the facts which the condition names, and meet it."""
    context, fact_types = outline.context, _fact_types(outline)
    named = (syntax.values_read(parse(condition)) & {*fact_types}) - {*outer.values}
    picked: list[str] = []
    for own_types, rules in _rules_with(outline, frozenset(named)).items():
        scope = context.scope(fact_types | dict(own_types) | outer.types)
        test = context.formula(condition, scope, types.BOOL, "`where`")
        picked += rules.meeting(context, test, outer, condition.span)
    return tuple(sorted(picked, key=_places(outline).__getitem__))


@dataclass
class _Items:
    """Rows with their cells, or rules with their facts, from which many pages may pick."""

    names: list[str]
    values: list[Mapping[str, Value]]
    _indexes: dict[tree.Expr, dict[Value, list[int]]] = field(default_factory=dict)

    def meeting(self, context: Context, test: tree.Expr, outer: Locals, span: Span) -> list[str]:
        """Return the names of the items for which the test holds, in order."""
        return [
            self.names[at]
            for at in self._worth_trying(context, test, outer, span)
            if context.certain(test, {**self.values[at], **outer.values}, span, self._case(at))
        ]

    def _worth_trying(
        self, context: Context, test: tree.Expr, outer: Locals, span: Span
    ) -> Iterable[int]:
        """Return all places, unless an index can answer how the test starts: `owner == row`."""
        for own, other in permutations(_lists_that_must_meet(test) if self.names else (), 2):
            reads_only_item = tree.free_locals(own).isdisjoint(outer.types)
            if reads_only_item and tree.free_locals(other).issubset(outer.values):
                index = self._index(context, own, span)
                wanted = _items(context, other, outer.values, span, self._case(0))
                return sorted({at for each in wanted for at in index.get(each, ())})
        return range(len(self.names))

    def _index(self, context: Context, own: tree.Expr, span: Span) -> dict[Value, list[int]]:
        """Return the items' places by each value in the list that `own` gives for them."""
        if own not in self._indexes:
            self._indexes[own] = grouped(
                (each, at)
                for at, values in enumerate(self.values)
                for each in _items(context, own, values, span, self._case(at))
            )
        return self._indexes[own]

    def _case(self, at: int) -> str:
        return f" for {self.names[at]}"


def _lists_that_must_meet(test: tree.Expr) -> tuple[tree.Expr, ...]:
    """Return two lists that have a value in common whenever the test holds, or else nothing."""
    match test:
        case tree.Binary(_, "and", first):
            return _lists_that_must_meet(first)
        case tree.Compare(_, ("==",), (left, right)):
            lists = _list_of(left), _list_of(right)
        case tree.Compare(_, ("in",), (left, right)) if isinstance(right.type, types.ListType):
            lists = _list_of(left), right
        case _:
            return ()
    held = (types.required(types.as_list(each.type).item) for each in lists)
    return lists if all(isinstance(each, _INDEXED) for each in held) else ()


def _list_of(item: tree.Expr) -> tree.Expr:
    return tree.List(types.ListType(item.type), (item,))


def _items(
    context: Context, formula: tree.Expr, values: Mapping[str, Value], span: Span, case: str
) -> list[Value]:
    return list(map(from_runtime, context.certain(formula, values, span, case)))


@once
def _rows_of(registry: Registry, id: str) -> _Items:
    table = registry.runnable(id)
    assert isinstance(table, Table)
    return _Items([row.key for row in table.rows], [table.cells(row) for row in table.rows])


@once
def _rules_with(outline: Outline, facts: frozenset[str]) -> dict[_FactTypes, _Items]:
    """Return the rules that have these facts. Those that give them the same types go together."""
    groups: dict[_FactTypes, _Items] = {}
    for rule in _rules(outline):
        own = {fact.name: fact for fact in rule.facts if fact.name in facts}
        if len(own) == len(facts):
            outline.context.registry.runnable(rule.id)
            own_types = frozenset((name, fact.type) for name, fact in own.items())
            group = groups.setdefault(own_types, _Items([], []))
            group.names.append(rule.id)
            group.values.append({name: fact.value for name, fact in own.items()})
    return groups


@once
def _fact_types(outline: Outline) -> dict[str, types.Type]:
    return {fact.name: fact.type for rule in _rules(outline) for fact in rule.facts}


@once
def _places(outline: Outline) -> dict[str, int]:
    return {id: at for at, id in enumerate(outline.definitions)}


def _rules(outline: Outline) -> list[Rule]:
    return [each for each in outline.definitions.values() if isinstance(each, Rule)]
