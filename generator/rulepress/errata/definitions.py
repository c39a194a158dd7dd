"""Compares the constants, tables, rules and terms of two books, apart from the tables' rows."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from ..model import Constant, Definition, Example, Input, Look, Prose, Rule, Slot, Table, Value
from ..model.display import percent, show, title_of
from .model import Change, Field, Kind, Reading, Subject
from .readings import Reader, Readings, differences, reordering
from .words import wording_of

_TEXT = Field("text")


def definition_changes(
    was: Definition, now: Definition, old: Reader, new: Reader
) -> Iterator[Change]:
    subject = Subject.of(now)
    before, after = _readings(was, old), _readings(now, new)
    if was.id != now.id:
        old_name, name = (Reading(each.title, each.id, value=each.id) for each in (was, now))
        yield Change(Kind.RENAMED, subject, None, old_name, name)
        del before[Field("title")], after[Field("title")]
    yield from differences(subject, before, after)
    if isinstance(was, Rule | Table) and isinstance(now, Rule | Table):
        inputs = {each.name: each.title for each in now.inputs}
        yield from reordering(subject, "input", (each.name for each in was.inputs), inputs)
    if isinstance(was, Rule) and isinstance(now, Rule):
        outcomes = {each.name: each.title for each in now.outcomes}
        yield from reordering(subject, "outcome", (each.name for each in was.outcomes), outcomes)


def summary(definition: Definition, reader: Reader) -> Reading | None:
    """What to say of a definition that came or went."""
    if isinstance(definition, Constant):
        return reader.value(definition.value, definition.look)
    return reader.prose(_TEXT, definition.text).get(_TEXT)


def spell_given(given: Mapping[str, Value], inputs: Iterable[Input]) -> str:
    named = (each for each in inputs if each.name in given)
    return ", ".join(f"{each.title} {show(given[each.name], each.look)}" for each in named)


def _readings(definition: Definition, reader: Reader) -> Readings:
    readings = {Field("title"): Reading.of(definition.title)}
    match definition:
        case Constant():
            readings |= _of_constant(definition, reader)
        case Table():
            readings |= _of_table(definition, reader)
        case Rule():
            readings |= _of_rule(definition, reader) | _of_illustrations(definition, reader)
    is_hidden = definition.id not in reader.book.homes
    return (
        readings | reader.prose(_TEXT, definition.text) | {Field("hidden"): reader.value(is_hidden)}
    )


def _of_constant(constant: Constant, reader: Reader) -> Readings:
    readings = {
        Field("value"): reader.value(constant.value, constant.look),
        Field("unit"): _unit(constant.look),
    }
    if constant.formula:
        readings[Field("formula")] = reader.formula(constant.formula)
    return readings


def _of_table(table: Table, reader: Reader) -> Readings:
    readings = _of_inputs(table.inputs, reader)
    readings[Field("row_pages")] = reader.value(any(row.page for row in table.rows))
    if table.roll:
        readings[Field("chances")] = reader.value(bool(table.chances))
    for name, roll in (table.rolls or ({"": table.roll} if table.roll else {})).items():
        readings[Field(part="roll", name=name, title=name)] = reader.formula(roll)
    if table.across:
        across = Field(part="across", title=table.across.title)
        readings[across] = reader.formula(table.across.formula)
        readings[replace(across, facet="title")] = Reading.of(table.across.title)
    for column in table.columns:
        field = Field(part="column", name=column.name, title=column.title)
        readings |= _of_slot(field, column, reader.type(column.type))
        readings |= reader.prose(replace(field, facet="footnote"), column.footnote)
        readings[replace(field, facet="hidden")] = reader.value(column.hidden)
        readings[replace(field, facet="average")] = reader.value(bool(column.means))
        if column.formula:
            readings[replace(field, facet="formula")] = reader.formula(column.formula)
    return readings | _numbered("footnote", (_flat(note, reader) for note in table.footnotes))


def _of_rule(rule: Rule, reader: Reader) -> Readings:
    readings = _of_inputs(rule.inputs, reader)
    for fact in rule.facts:
        field = Field(part="fact", name=fact.name, title=fact.title)
        readings |= _of_slot(field, fact, reader.value(fact.value, fact.look))
    for part, steps in (("let", rule.lets), ("gives", rule.gives)):
        for step in steps:
            field = Field(part=part, name=step.name, title=title_of(step.name))
            readings[field] = reader.formula(step.formula)
    if rule.result:
        readings[Field("result")] = reader.formula(rule.result)
    for outcome in rule.outcomes:
        field = Field(part="outcome", name=outcome.name, title=outcome.title)
        when = reader.formula(outcome.when) if outcome.when else Reading("", "otherwise")
        readings |= {field: when, replace(field, facet="title"): Reading.of(outcome.title)}
        readings |= reader.prose(replace(field, facet="text"), outcome.text)
        for name, formula in outcome.gives.items():
            title = f"{title_of(name)} ({outcome.title})"
            readings[Field("", "gives", f"{outcome.name}.{name}", title)] = reader.formula(formula)
    readings[Field("max_depth")] = reader.value(rule.max_depth)
    return readings | _numbered("always", (reader.formula(p.condition) for p in rule.promises))


def _of_illustrations(rule: Rule, reader: Reader) -> Readings:
    def spelt(given: Mapping[str, Value]) -> str:
        return spell_given({name: reader.named(v) for name, v in given.items()}, rule.inputs)

    examples = (_example(each, spelt(each.given), reader) for each in rule.examples)
    charts = (
        [each.title, title_of(each.over), show(reader.named(each.values)), spelt(each.given)]
        for each in rule.charts
    )
    return _numbered("example", examples) | _numbered("chart", map(_joined, charts))


def _example(example: Example, given: str, reader: Reader) -> Reading:
    results = [
        *(f"{'.'.join(e.path)} {show(reader.named(e.value))}".strip() for e in example.expect),
        *(f"{show(reader.named(each.value))} {percent(each.chance)}" for each in example.odds),
    ]
    rolls = f" {list(example.rolls)}" * bool(example.rolls)
    working = f"{given}{rolls} → {', '.join(sorted(results))}".strip()
    return Reading.of(f"{wording_of(example.text).text} {working}".strip(), "prose")


def _of_inputs(inputs: Iterable[Input], reader: Reader) -> Readings:
    readings: Readings = {}
    for each in inputs:
        field = Field(part="input", name=each.name, title=each.title)
        readings |= _of_slot(field, each, reader.type(each.type))
        if not each.required:
            readings[replace(field, facet="default")] = reader.value(each.default, each.look)
    return readings


def _of_slot(field: Field, slot: Slot, main: Reading) -> Readings:
    return {
        field: main,
        replace(field, facet="title"): Reading.of(slot.title),
        replace(field, facet="unit"): _unit(slot.look),
    }


def _unit(look: Look) -> Reading:
    sign = {"signed": "±", "percent": "%", "rounded": "≈"}.get(look.style, "")
    forms = (f"{form} ({category})" for category, form in look.forms)
    return Reading.of(" / ".join(filter(None, [sign, look.unit, *forms, look.plural])))


def _flat(prose: Prose, reader: Reader) -> Reading:
    """One reading for a text's words, links and formatting."""
    readings = reader.prose(_TEXT, prose)
    return replace(readings.get(_TEXT, Reading.of("")), meaning=list(readings.values()))


def _joined(words: Iterable[str]) -> Reading:
    return Reading.of("; ".join(filter(None, words)), "prose")


def _numbered(part: str, readings: Iterable[Reading]) -> Readings:
    return {Field(part=part, name=str(at)): each for at, each in enumerate(readings, 1)}
