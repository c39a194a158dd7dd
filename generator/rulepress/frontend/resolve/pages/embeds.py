"""Resolves `![[table]]`, `![[table where …]]` and `![[rules where …]]`."""

import re
from dataclasses import replace

from ....diagnostics import Code, Refusal, Text, did_you_mean
from ....language import syntax, types
from ....language.parser import parse
from ....model import Definition, Embed, Mark, Prose, Rule, Table
from ..context import Context
from ..prose import DraftEmbed, Locals
from .dead_links import ambiguous_link
from .outline import Outline


def with_embeds(outline: Outline, prose: Prose) -> Prose:
    """Return the prose with its embeds resolved. Embedded files are left for the linker."""

    def resolved(part: str | Mark) -> str | Mark:
        if isinstance(part, DraftEmbed) and not outline.find_assets(part.target):
            return _embed(outline, part)
        return part

    return Prose(tuple(outline.context.map(resolved, prose.parts)))


def _embed(outline: Outline, draft: DraftEmbed) -> Embed:
    target = draft.target
    split = re.search(r"\swhere\s", target)
    if not split or outline.find_definitions(target):
        return Embed((_definition(outline, target).id,), span=target.span)
    name, condition = target.part(0, split.start()), target.part(split.end(), len(target))
    if name == "rules" and name not in outline.definitions:
        return Embed(_rules_where(outline, condition, draft.locals), picked=True, span=target.span)
    table = _definition(outline, name)
    if outline.context.registry.written[table.id].section != "tables":
        hint = "`where` picks rows of a table, or rules by their facts: `![[rules where …]]`"
        raise Refusal.of(Code.BAD_EMBED, name.span, f"`{name}` is not a table", hint)
    if not isinstance(table, Table):
        raise Refusal
    rows = _rows_where(outline.context, table, condition, draft.locals)
    return Embed((table.id,), rows, picked=True, span=target.span)


def _definition(outline: Outline, name: Text) -> Definition:
    found = outline.find_definitions(name)
    if len(found) == 1:
        return found[0]
    if found:
        raise ambiguous_link(name, [each.id for each in found], name.span, "embed it by its id")
    if outline.book.may_have_lost(name):
        raise Refusal
    if outline.find(name.partition("#")[0]):
        message = f"`{name}` is no table, rule or term, so it cannot be embedded"
        raise Refusal.of(Code.BAD_EMBED, name.span, message, f"link to it: `[[{name}]]`")
    hint = did_you_mean(name, outline.embed_spellings, "embed one by its id")
    raise Refusal.of(Code.DEAD_LINK, name.span, f"there is no table, rule or term `{name}`", hint)


def _rows_where(context: Context, table: Table, condition: Text, outer: Locals) -> tuple[str, ...]:
    scope = replace(context.scope(Locals(table.columns).types | outer.types), row_is_implied=True)
    test = context.formula(condition, scope, types.BOOL, "`where`")
    context.registry.runnable(table.id)
    return tuple(
        row.key
        for row in table.rows
        if context.certain(
            test, {**table.cells(row), **outer.values}, condition.span, f" for {row.key}"
        )
    )


def _rules_where(outline: Outline, condition: Text, outer: Locals) -> tuple[str, ...]:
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
