"""Compares the constants, tables, rules and terms of two books, apart from the tables' rows."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import assert_never

from ..model import (
    Blank,
    BlockTag,
    Column,
    Constant,
    Definition,
    InlineValue,
    Input,
    Link,
    Prose,
    Record,
    RecordValue,
    Rule,
    Slot,
    Table,
    Term,
    Value,
    ValueFormat,
)
from ..model.display import percent, show, title_of
from .fields import Fields, Side, differences, reordering
from .model import TEXT, TITLE, Change, ChangeKind, Content, FieldName, Subject
from .records import summary_of
from .words import wording_of


def definition_changes(was: Definition, now: Definition, old: Side, new: Side) -> Iterator[Change]:
    subject = Subject.of(now)
    before, after = _fields(was, old), _fields(now, new)
    if was.id != now.id:
        old_name, name = (Content(each.title, each.id, value=each.id) for each in (was, now))
        yield Change(ChangeKind.RENAMED, subject, None, old_name, name)
        del before[TITLE], after[TITLE]
    yield from differences(subject, before, after)
    if isinstance(was, Rule | Table) and isinstance(now, Rule | Table):
        inputs = {each.name: each.title for each in now.inputs}
        yield from reordering(subject, "input", (each.name for each in was.inputs), inputs)
    if isinstance(was, Rule) and isinstance(now, Rule):
        outcomes = {each.name: each.title for each in now.outcomes}
        yield from reordering(subject, "outcome", (each.name for each in was.outcomes), outcomes)


def added_or_removed(definition: Definition, side: Side) -> Change:
    """Return the change for a definition that only this side has, with its value or its text."""
    if isinstance(definition, Constant):
        summary: Content | None = side.value(definition.value, definition.format)
    else:
        summary = side.prose(TEXT, definition.text).get(TEXT)
    subject = Subject.of(definition)
    if side.is_old:
        return Change(ChangeKind.REMOVED, replace(subject, is_gone=True), old=summary)
    return Change(ChangeKind.ADDED, subject, new=summary)


def spell_given(given: Mapping[str, Value], inputs: Iterable[Input]) -> str:
    named = (each for each in inputs if each.name in given)
    return ", ".join(f"{each.title} {show(given[each.name], each.format)}" for each in named)


def _fields(definition: Definition, side: Side) -> Fields:
    is_hidden = definition.id not in side.book.homes and not isinstance(definition, Record)
    return {
        TITLE: Content.of(definition.title),
        **_own_fields(definition, side),
        **side.prose(TEXT, definition.text),
        FieldName("hidden"): side.value(is_hidden),
    }


def _own_fields(definition: Definition, side: Side) -> Fields:
    match definition:
        case Constant(value=value, format=format, formula=formula):
            fields = {
                FieldName("value"): side.value(value, format),
                FieldName("unit"): _unit(format),
            }
            return fields | ({FieldName("formula"): side.formula(formula)} if formula else {})
        case Table():
            return _of_table(definition, side)
        case Rule():
            return _of_rule(definition, side) | _of_examples_and_charts(definition, side)
        case Record():
            return _of_record(definition, side)
        case Term():
            return {FieldName("autolink"): side.value(definition.autolink)}
    assert_never(definition)


def _of_table(table: Table, side: Side) -> Fields:
    fields = _of_inputs(table.inputs, side)
    fields[FieldName("autolink")] = side.value(table.autolink)
    fields[FieldName("row_pages")] = side.value(any(row.page for row in table.rows))
    fields[FieldName("own_card")] = side.value(any(row.card for row in table.rows))
    fields[FieldName("deck")] = side.value(table.deck)
    fields[FieldName("cards")] = side.value(table.layout == "cards")
    titles = {column.name: column.title for column in table.columns}
    filters = ", ".join(titles[name] for name in table.filters)
    fields[FieldName("filters")] = Content(filters, table.filters)
    if table.roll:
        fields[FieldName("chances")] = side.value(bool(table.chances))
        fields[FieldName("each_column")] = side.value(table.each_column)
    for name, roll in (table.rolls or ({"": table.roll} if table.roll else {})).items():
        fields[FieldName(part="roll", name=name, title=name)] = side.formula(roll)
    if table.across:
        across = FieldName(part="across", title=table.across.title)
        fields[across] = side.formula(table.across.formula)
        fields[replace(across, facet="title")] = Content.of(table.across.title)
    for column in table.columns:
        field = FieldName(part="column", name=column.name, title=column.title)
        fields |= _of_column(field, column, bool(column.means), side)
    fields |= _numbered("always", (side.formula(each.condition) for each in table.promises))
    return fields | _numbered("footnote", (_flat(note, side) for note in table.footnotes))


def _of_record(record: Record, side: Side) -> Fields:
    fields: Fields = {}
    for each in record.fields:
        field = FieldName(part="field", name=each.name, title=each.title)
        fields |= _of_column(field, each, each.name in record.averaged, side)
        if each.name in record.defaults:
            default = side.value(record.defaults[each.name], each.format)
            fields[replace(field, facet="default")] = default
    return fields


def _of_column(field: FieldName, column: Column, is_averaged: bool, side: Side) -> Fields:
    fields = _of_slot(field, column, side.type(column.type))
    fields |= side.prose(replace(field, facet="footnote"), column.footnote)
    fields[replace(field, facet="hidden")] = side.value(column.hidden)
    fields[replace(field, facet="average")] = side.value(is_averaged)
    fields[replace(field, facet="group")] = Content.of(column.group)
    if column.roll:
        fields[replace(field, facet="tap")] = side.formula(column.roll)
    if column.formula:
        fields[replace(field, facet="formula")] = side.formula(column.formula)
    return fields


def _of_rule(rule: Rule, side: Side) -> Fields:
    fields = _of_inputs(rule.inputs, side)
    for fact in rule.facts:
        field = FieldName(part="fact", name=fact.name, title=fact.title)
        fields |= _of_slot(field, fact, side.value(fact.value, fact.format))
    for part, steps in (("let", rule.lets), ("gives", rule.gives)):
        for step in steps:
            field = FieldName(part=part, name=step.name, title=title_of(step.name))
            fields[field] = side.formula(step.formula)
    if rule.result:
        fields[FieldName("result")] = side.formula(rule.result)
    for outcome in rule.outcomes:
        field = FieldName(part="outcome", name=outcome.name, title=outcome.title)
        when = side.formula(outcome.when) if outcome.when else Content("", "otherwise")
        if outcome.range:
            when = Content(outcome.range_label, outcome.range, value=outcome.range_label)
        fields[replace(field, facet="choose")] = side.value(outcome.choose)
        fields |= {field: when, replace(field, facet="title"): Content.of(outcome.title)}
        fields |= side.prose(replace(field, facet="text"), outcome.text)
        for name, formula in outcome.gives.items():
            title = f"{title_of(name)} ({outcome.title})"
            fields[FieldName("", "gives", f"{outcome.name}.{name}", title)] = side.formula(formula)
    required = (f"{each.text} ({side.formula(each.condition).text})" for each in rule.requirements)
    fields |= _numbered("requires", (Content.of(each, "prose") for each in required))
    fields |= _numbered("option", (_flat(option, side) for option in rule.options))
    fields |= _of_card(rule.card, side)
    fields[FieldName("max_depth")] = side.value(rule.max_depth)
    return fields | _numbered("always", (side.formula(p.condition) for p in rule.promises))


def _of_card(card: Prose, side: Side) -> Fields:
    """Return a generator's card as one text, in which its blanks and tags are words."""

    def spelt(prose: Prose) -> Prose:
        parts = list(prose.parts)
        for at, part in enumerate(parts):
            if isinstance(part, Blank | BlockTag):
                mark = replace(part, formula=side.renamed(part.formula)) if part.formula else part
                parts[at] = InlineValue(str(mark))
            elif isinstance(part, Link):
                parts[at] = replace(part, label=spelt(part.label))
        return Prose(tuple(parts))

    return {FieldName("generator_card"): _flat(spelt(card), side)} if card else {}


def _of_examples_and_charts(rule: Rule, side: Side) -> Fields:
    def shown(value: Value, format: ValueFormat | None = None) -> str:
        return show(side.renamed(value), format or ValueFormat())

    def inputs(given: Mapping[str, Value]) -> str:
        values = {
            name: summary_of(value, side, with_name=True).text
            if isinstance(value, RecordValue)
            else side.renamed(value)
            for name, value in given.items()
        }
        return spell_given(values, rule.inputs)

    examples, charts = [], []
    for example in rule.examples:
        results = [
            f"{'.'.join(e.path)} {shown(e.value, rule.format_at(e.path))}".strip()
            for e in example.expect
        ]
        results += [f"{shown(each.value)} {percent(each.chance)}" for each in example.odds]
        rolls = f" {list(example.rolls)}" if example.rolls else ""
        working = f"{inputs(example.given)}{rolls} → {', '.join(sorted(results))}".strip()
        examples.append(Content.of(f"{wording_of(example.text).text} {working}".strip(), "prose"))
    for chart in rule.charts:
        words = [chart.title, title_of(chart.over), shown(chart.values), inputs(chart.given)]
        charts.append(Content.of("; ".join(filter(None, words)), "prose"))
    return _numbered("example", examples) | _numbered("chart", charts)


def _of_inputs(inputs: Iterable[Input], side: Side) -> Fields:
    fields: Fields = {}
    for each in inputs:
        field = FieldName(part="input", name=each.name, title=each.title)
        fields |= _of_slot(field, each, side.type(each.type))
        if not each.required:
            fields[replace(field, facet="default")] = side.value(each.default, each.format)
    return fields


def _of_slot(field: FieldName, slot: Slot, main: Content) -> Fields:
    return {
        field: main,
        replace(field, facet="title"): Content.of(slot.title),
        replace(field, facet="unit"): _unit(slot.format),
    }


def _unit(format: ValueFormat) -> Content:
    sign = {"signed": "±", "percent": "%", "rounded": "≈", "fraction": "½"}.get(format.style, "")
    if format.denominations:
        worths = (f"{name} {worth}" for name, worth in reversed(format.denominations.worths))
        return Content.of(" / ".join(filter(None, [sign, ", ".join(worths)])))
    forms = (f"{form} ({category})" for category, form in format.forms)
    return Content.of(" / ".join(filter(None, [sign, format.unit, *forms, format.plural])))


def _flat(prose: Prose, side: Side) -> Content:
    """Return one value for a text's words, links and formatting."""
    fields = side.prose(TEXT, prose)
    return replace(fields.get(TEXT, Content.of("")), meaning=list(fields.values()))


def _numbered(part: str, fields: Iterable[Content]) -> Fields:
    return {FieldName(part=part, name=str(at)): each for at, each in enumerate(fields, 1)}
