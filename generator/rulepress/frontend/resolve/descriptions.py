"""Adds a definition's words and examples. No formula depends on these, so they come last."""

from dataclasses import replace
from functools import partial

from ...model import Definition, Record, Rule, Table, Term
from ..source.folder import WrittenDefinition
from ..source.shapes import RecordShape, RuleShape, TableShape, TermShape
from .always import read_always, read_row_promise, warn_of_impossible_outcomes
from .charts import read_chart
from .context import Context
from .draft_marks import title_for
from .examples import read_example
from .former_names import former_names
from .generators import read_rule_card
from .hacks.inherited_tests import read_examples, read_promises
from .locals import NO_LOCALS, Locals
from .moves import check_ranges, read_option
from .prose import draft
from .records import with_footnotes
from .requirements import refuse_rolling_requirements
from .rolls import read_each_column, with_rolls
from .slots import read_facts
from .tables.chances import means_of, row_chances
from .tables.filters import read_filters
from .tables.groups import with_groups
from .tables.row_cards import read_layout
from .values import items_of


def describe(context: Context, written: WrittenDefinition) -> Definition:
    """Return the finished definition. A faulty one becomes a term, so that its prose is checked."""
    id, shape = str(written.id), written.shape
    definition = context.registry.resolve(id).definition or Term(id=id, title="")
    locals = NO_LOCALS
    if isinstance(shape, RuleShape):
        facts = read_facts(context, shape.facts)
        locals = Locals(facts, {fact.name: fact.value for fact in facts})
        if isinstance(definition, Rule):
            definition = _describe_rule(context, definition, shape, locals)
    elif isinstance(shape, TableShape) and isinstance(definition, Table):
        definition = _describe_table(context, definition, shape)
    elif isinstance(shape, RecordShape) and isinstance(definition, Record):
        fields = with_rolls(context, id, definition.fields, shape.fields)
        definition = with_footnotes(context, replace(definition, fields=fields), shape)
    if isinstance(definition, Term | Table) and isinstance(shape, TermShape | TableShape):
        definition = replace(definition, autolink=context.flag(shape.autolink))
    text = draft(context, shape.text if shape else None, locals)
    formerly = tuple(map(str, former_names(context, shape.formerly if shape else None)))
    return replace(definition, title=title_for(context, id), text=text, formerly=formerly)


def _describe_rule(context: Context, rule: Rule, shape: RuleShape, facts: Locals) -> Rule:
    outcomes = tuple(
        replace(outcome, text=draft(context, written.text, facts))
        for outcome, written in zip(rule.outcomes, shape.outcomes.values(), strict=True)
    )
    examples = read_examples(context, partial(read_example, rule=rule, facts=facts), shape.examples)
    charts = context.map(partial(read_chart, context, rule), items_of(shape.chart))
    options = context.map(partial(read_option, context, facts), items_of(shape.options))
    with context.report.catching():
        with context.report.all_or_nothing():
            refuse_rolling_requirements(context, rule)
            check_ranges(context, rule, shape)
        warn_of_impossible_outcomes(context, rule, list(shape.outcomes))
    always = read_promises(context, partial(read_always, rule=rule), items_of(shape.always))
    rule = replace(rule, outcomes=outcomes, examples=tuple(examples), promises=tuple(always))
    card = read_rule_card(context, rule, shape.card)
    return replace(rule, options=tuple(options), charts=tuple(charts), card=card)


def _describe_table(context: Context, table: Table, shape: TableShape) -> Table:
    rolled = with_rolls(context, table.id, table.columns, shape.columns)
    columns = with_groups(context, rolled, shape)
    for at, written in enumerate(shape.columns.values()):
        columns[at] = replace(columns[at], footnote=draft(context, written.footnote))
        if written.average is not None and context.flag(written.average):
            with context.report.catching():
                means = means_of(context, table, columns[at], written.average.span)
                columns[at] = replace(columns[at], means=means)
    if table.roll and (shape.chances is None or context.flag(shape.chances)):
        with context.report.catching():
            table = replace(table, chances=row_chances(context, table, shape.span))
    table = replace(table, each_column=read_each_column(context, table, shape.each_column))
    footnotes = tuple(draft(context, note) for note in items_of(shape.footnotes))
    filters = read_filters(context, table, shape)
    always = read_promises(context, partial(read_row_promise, table=table), items_of(shape.always))
    table = replace(table, layout=read_layout(context, shape), promises=tuple(always))
    return replace(table, columns=tuple(columns), footnotes=footnotes, filters=filters)
