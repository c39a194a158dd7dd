"""Says which YAML values are formulas, and which local names a formula may use where it stands."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import takewhile

from ...frontend.resolve.locals import NO_LOCALS, Locals
from ...frontend.resolve.slots import read_inputs
from ...language.types import RowType, Type
from ...model import RESULT, Record, RowRef, Rule, Slot, Table
from .books import OpenBook, Owner
from .cursor import Cursor
from .unfinished import definition_at

_FORMULA_KEYS = re.compile(
    r"""constants/[^/]+/formula
      | (?:tables/[^/]+/columns | records/[^/]+/fields)/[^/]+/(?:formula|roll)
      | tables/[^/]+/(?:roll(?:/[^/]+)? | where | always | across/by)
      | rules/[^/]+/(?:(?:let|gives)/[^/]+ | by | result | always | requires(?:/that)? | chart/of)
      | rules/[^/]+/outcomes/[^/]+/(?:when | gives/[^/]+)
      | patterns/[^/]+/(?:roll|always)""",
    re.VERBOSE,
)


def holds_formula(cursor: Cursor) -> bool:
    """Return whether the whole value at the cursor is a formula."""
    return not cursor.is_key and bool(_FORMULA_KEYS.fullmatch("/".join(cursor.keys)))


def locals_at(book: OpenBook, cursor: Cursor) -> Locals:
    """Return the local names that the cursor's definition or file has, without those of loops."""
    if owner := book.owner_of(cursor.file.name):
        return _in_file_of(owner, cursor)
    if len(cursor.keys) < 3 or cursor.is_in_markdown:
        return NO_LOCALS
    section, id, key, *rest = cursor.keys
    if section == "patterns":
        shapes = (shape for own, shape in book.outline.book.patterns if own == id and shape)
        return Locals(next((read_inputs(book.context, each.inputs) for each in shapes), ()))
    match definition_at(book, cursor):
        case Rule() as rule if holds_formula(cursor):
            return _in_rule(rule, key, rest[0] if key == "let" else "")
        case Rule() as rule:
            return _with_facts(rule, ())
        case Table() as table if holds_formula(cursor):
            return _in_table(table, key, rest[0] if rest[1:] == ["formula"] else "")
        case Table() as table if key in ("rows", "overrides", "amend"):
            return Locals((*table.inputs, *table.columns), row_is_implied=True)
        case Record(fields=fields) if holds_formula(cursor):
            own = rest[0] if rest[-1] == "formula" else ""
            return Locals(tuple(each for each in fields if each.name != own), row_is_implied=True)
    return NO_LOCALS


def slots_of(types: Iterable[tuple[str, Type]]) -> tuple[Slot, ...]:
    return tuple(Slot(name, "", type) for name, type in types)


def _in_file_of(owner: Owner, cursor: Cursor) -> Locals:
    match owner.definition:
        case Rule() as rule:
            steps = ((step.name, step.type) for step in rule.lets)
            return _with_facts(rule, (*rule.inputs, *slots_of([*steps, (RESULT, rule.type)])))
        case Table() as table if owner.key == "source" or cursor.path is not None:
            cells = table.cells(owner.row) if owner.row else {}
            return Locals((*table.inputs, *table.columns), cells, row_is_implied=True)
        case Table(id=id):
            values = {"row": RowRef(id, owner.row.key)} if owner.row else {}
            return Locals(slots_of([("row", RowType(id))]), values)
    return NO_LOCALS


def _in_rule(rule: Rule, key: str, own_step: str) -> Locals:
    """Return the names under one of a rule's keys. A step sees only the steps above it."""
    steps = takewhile(lambda step: step.name != own_step, () if key == "requires" else rule.lets)
    types = {step.name: step.type for step in steps if (key, step.name) != ("by", "total")}
    if key in ("gives", "outcomes"):
        types = {step.name: step.type for step in rule.gives} | types
    elif key in ("always", "chart"):
        types = rule.result_types() | types | {RESULT: rule.type}
    taken = {each.name for each in (*rule.facts, *rule.inputs)}
    others = slots_of(each for each in types.items() if each[0] not in taken)
    return _with_facts(rule, (*rule.inputs, *others))


def _with_facts(rule: Rule, slots: tuple[Slot, ...]) -> Locals:
    return Locals((*rule.facts, *slots), {fact.name: fact.value for fact in rule.facts})


def _in_table(table: Table, key: str, own_column: str) -> Locals:
    if key in ("roll", "across"):
        return Locals(table.inputs)
    sources = Locals(slots_of((name, RowType(id)) for name, id in table.derived_from.items()))
    if key == "where":
        return sources
    cells = (each for each in table.columns if each.name not in (own_column, *table.derived_from))
    return replace(sources, slots=(*cells, *sources.slots), row_is_implied=True)
