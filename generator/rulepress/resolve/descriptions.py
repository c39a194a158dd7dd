"""Adds a definition's words and examples. No formula depends on these, so they come last."""

from dataclasses import replace

from ..book import Definition, Rule, Table, Term
from ..source.folder import WrittenDefinition
from ..source.shapes import RuleShape, TableShape
from .context import Context
from .examples import read_example
from .prose import NO_LOCALS, Locals, draft, title_for
from .slots import read_facts
from .values import items_of


def describe(context: Context, written: WrittenDefinition) -> Definition:
    """A definition that could not be resolved is described as a term, so its prose is checked."""
    id, shape = str(written.id), written.shape
    definition = context.registry.entry(id).definition or Term(id=id, title="")
    locals = NO_LOCALS
    if isinstance(shape, RuleShape):
        facts = read_facts(context, shape.facts)
        locals = Locals(facts, {fact.name: fact.value for fact in facts})
        if isinstance(definition, Rule):
            definition = _describe_rule(context, definition, shape, locals)
    elif isinstance(shape, TableShape) and isinstance(definition, Table):
        definition = _describe_table(context, definition, shape)
    text = draft(context, shape.text if shape else None, locals)
    return replace(definition, title=title_for(context, id), text=text)


def _describe_rule(context: Context, rule: Rule, shape: RuleShape, facts: Locals) -> Rule:
    outcomes = tuple(
        replace(outcome, text=draft(context, written.text, facts))
        for outcome, written in zip(rule.outcomes, shape.outcomes.values(), strict=True)
    )
    examples = []
    for node in shape.examples:
        with context.report.catching():
            examples.append(read_example(context, rule, node, facts))
    return replace(rule, outcomes=outcomes, examples=tuple(examples))


def _describe_table(context: Context, table: Table, shape: TableShape) -> Table:
    notes = {str(name): column.footnote for name, column in shape.columns.items()}
    columns = (replace(c, footnote=draft(context, notes.get(c.name))) for c in table.columns)
    footnotes = [] if shape.footnotes is None else items_of(shape.footnotes)
    return replace(
        table, columns=tuple(columns), footnotes=tuple(draft(context, note) for note in footnotes)
    )
