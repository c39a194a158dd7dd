"""Picks what `![[table where …]]` and `![[rules where …]]` show."""

from dataclasses import replace

from ....diagnostics import Kind, Text
from ....language import syntax, types
from ....language.parser import parse
from ....model import Rule, Table
from ..context import Context
from ..prose import Locals
from .outline import Outline


def rows_where(context: Context, table: Table, condition: Text, outer: Locals) -> tuple[str, ...]:
    """Return the keys of the rows that meet the condition, which may also read `outer`."""
    columns = {each.name: each.type for each in table.columns}
    cells = context.scope().declaring(Kind.COLUMN, table.id, columns)
    scope = replace(cells.with_locals(outer.types), row_is_implied=True)
    test = context.formula(condition, scope, types.BOOL, "`where`")
    context.registry.runnable(table.id)
    return tuple(
        row.key
        for row in table.rows
        if context.certain(
            test, {**table.cells(row), **outer.values}, condition.span, f" for {row.key}"
        )
    )


def rules_where(outline: Outline, condition: Text, outer: Locals) -> tuple[str, ...]:
    """Return the ids of the rules that have the facts which the condition names, and meet it."""
    context = outline.context
    rules = [each for each in outline.definitions.values() if isinstance(each, Rule)]
    fact_types = {fact.name: fact.type for rule in rules for fact in rule.facts}
    named = syntax.values_read(parse(condition)) & {*fact_types}
    picked = []
    for rule in rules:
        facts = {fact.name: fact.value for fact in rule.facts}
        if named <= {*facts, *outer.values}:
            scope = context.scope(fact_types | Locals((*rule.facts, *outer.slots)).types)
            test = context.formula(condition, scope, types.BOOL, "`where`")
            context.registry.runnable(rule.id)
            if context.certain(test, {**facts, **outer.values}, condition.span, f" for {rule.id}"):
                picked.append(rule.id)
    return tuple(picked)
