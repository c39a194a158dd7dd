"""From the model to format 2, as plain JSON values.

Every key is given here, whatever its value. Only the schema decides which may be left out.
"""

from collections.abc import Mapping
from fractions import Fraction
from typing import assert_never

from ... import model
from ...model.lexicon import Lexicon
from ...runtime import Dice
from .writing_formulas import (
    Json,
    denominations_to_json,
    formula_to_json,
    formulas_to_json,
    scalar_to_json,
    type_to_json,
)


def book_to_json(book: model.Book) -> Json:
    """Return all that a release stores of the book."""
    appearance, fonts = book.appearance, book.appearance.fonts
    return {
        "title": book.title,
        "description": book.description,
        "language": book.language,
        "labels": book.labels,
        "appearance": {
            "primary": appearance.primary,
            "accent": appearance.accent,
            "logo": appearance.logo,
            "cover": appearance.cover,
            "fonts": {"text": fonts.text, "headings": fonts.headings, "fallback": fonts.fallback},
        },
        "license": _prose(book.license),
        "credit": _prose(book.credit),
        "definitions": {id: _definition(each) for id, each in book.definitions.items()},
        "homes": {id: _target(home) for id, home in book.homes.items()},
        "pages": [_page(page) for page in book.pages],
        "nav": [_nav_entry(entry) for entry in book.nav],
        "files": book.files,
        "markdown_extensions": book.extensions
        and [{"name": each.name, "settings": each.settings_json} for each in book.extensions],
        "patterns": {id: _pattern(each) for id, each in book.patterns.items()},
        "units": [denominations_to_json(each) for each in book.units],
        "lexicon": _lexicon(book.lexicon) if book.lexicon else None,
        "uses": book.uses,
    }


def _lexicon(lexicon: Lexicon) -> Json:
    sentences = [{"original": e.original, "translated": e.translated} for e in lexicon.sentences]
    language = lexicon.original_language
    return {"original_language": language, "words": lexicon.words, "sentences": sentences}


def _pattern(pattern: model.Pattern) -> Json:
    return {
        "title": pattern.title,
        "wordings": pattern.wordings,
        "inputs": [_input(each) for each in pattern.inputs],
        "roll": pattern.roll and formula_to_json(pattern.roll),
        "promises": [_promise(each) for each in pattern.promises],
    }


def _page(page: model.Page) -> Json:
    return {
        "path": page.path,
        "title": page.title,
        "prose": _prose(page.prose),
        "anchors": page.anchors,
        "formerly": page.formerly,
        "is_signpost": page.is_signpost,
        "redirect_from": page.redirect_from,
    }


def _nav_entry(entry: model.NavEntry) -> Json:
    children = [_nav_entry(child) for child in entry.children]
    return {"title": entry.title, "page": entry.page, "children": children, "url": entry.url}


# Definitions


def _definition(definition: model.Definition) -> Json:
    shared: Json = {
        "title": definition.title,
        "text": _prose(definition.text),
        "formerly": definition.formerly,
    }
    match definition:
        case model.Term():
            return {"kind": "term", **shared, "autolink": definition.autolink}
        case model.Constant():
            return {"kind": "constant", **shared, **_constant(definition)}
        case model.Table():
            return {"kind": "table", **shared, **_table(definition)}
        case model.Record():
            return {"kind": "record", **shared, **_record(definition)}
        case model.Rule():
            return {"kind": "rule", **shared, **_rule(definition)}
    assert_never(definition)


def _constant(constant: model.Constant) -> Json:
    return {
        "type": type_to_json(constant.type),
        "value": _value(constant.value),
        "formula": constant.formula and formula_to_json(constant.formula),
        **_format(constant.format),
    }


def _slot(slot: model.Slot) -> Json:
    return {
        "name": slot.name,
        "title": slot.title,
        "type": type_to_json(slot.type),
        **_format(slot.format),
    }


def _input(slot: model.Input) -> Json:
    return {
        **_slot(slot),
        "required": slot.required,
        "default": _value(slot.default),
        "formerly": slot.formerly,
    }


def _promise(promise: model.Promise) -> Json:
    return {"condition": formula_to_json(promise.condition)}


def _format(format: model.ValueFormat) -> Json:
    return {
        "unit": format.unit,
        "plural": format.plural,
        "forms": dict(format.forms),
        "style": format.style,
        "denominations": denominations_to_json(format.denominations),
    }


def _table(table: model.Table) -> Json:
    return {
        "columns": [_column(column) for column in table.columns],
        "rows": [_row(row) for row in table.rows],
        "by_range": table.by_range,
        "roll": table.roll and formula_to_json(table.roll),
        "inputs": [_input(each) for each in table.inputs],
        "footnotes": [_prose(note) for note in table.footnotes],
        "rolls": formulas_to_json(table.rolls),
        "across": table.across and _across(table.across),
        "chances": [_row_chances(each) for each in table.chances],
        "derived_from": table.derived_from,
        "each_column": table.each_column,
        "deck": table.deck,
        "filters": table.filters,
        "layout": table.layout,
        "autolink": table.autolink,
        "promises": [_promise(each) for each in table.promises],
        "has_entries": table.has_entries,
        "body": table.body or None,
    }


def _column(column: model.Column) -> Json:
    return {
        **_slot(column),
        "formula": column.formula and formula_to_json(column.formula),
        "footnote": _prose(column.footnote),
        "hidden": column.hidden,
        "means": [None if mean is None else str(mean) for mean in column.means],
        "roll": column.roll and formula_to_json(column.roll),
        "group": column.group,
        "formerly": column.formerly,
    }


def _row(row: model.Row) -> Json:
    return {
        "key": row.key,
        "cells": _value(row.cells),
        "label": row.label,
        "prose": {name: _prose(cell) for name, cell in row.prose.items()},
        "rolled": formulas_to_json(row.rolled),
        "page": row.page,
        "again": row.again and {"times": row.again.times, "repeats": row.again.repeats},
        "formerly": row.formerly,
        "card": _prose(row.card),
    }


def _across(across: model.Across) -> Json:
    return {
        "title": across.title,
        "formula": formula_to_json(across.formula),
        "bands": across.bands,
        "by_words": across.by_words,
    }


def _row_chances(chances: model.RowChances) -> Json:
    return {
        "given": _values(chances.given),
        "rows": list(map(str, chances.rows)),
        "most": list(map(str, chances.most)),
    }


def _record(record: model.Record) -> Json:
    return {
        "fields": [_column(field) for field in record.fields],
        "defaults": _values(record.defaults),
        "weighed": record.weighed,
        "averaged": record.averaged,
    }


def _rule(rule: model.Rule) -> Json:
    return {
        "type": type_to_json(rule.type),
        "inputs": [_input(each) for each in rule.inputs],
        "facts": [{**_slot(fact), "value": _value(fact.value)} for fact in rule.facts],
        "lets": [_step(step) for step in rule.lets],
        "result": rule.result and formula_to_json(rule.result),
        "gives": [_step(step) for step in rule.gives],
        "outcomes": [_outcome(outcome) for outcome in rule.outcomes],
        "max_depth": rule.max_depth,
        "examples": [_example(example) for example in rule.examples],
        "promises": [_promise(each) for each in rule.promises],
        "charts": [_chart(chart) for chart in rule.charts],
        "requirements": [
            {"condition": formula_to_json(each.condition), "text": each.text}
            for each in rule.requirements
        ],
        "options": [_prose(option) for option in rule.options],
        "card": _prose(rule.card),
    }


def _step(step: model.Step) -> Json:
    return {
        "name": step.name,
        "type": type_to_json(step.type),
        "formula": formula_to_json(step.formula),
    }


def _outcome(outcome: model.Outcome) -> Json:
    return {
        "name": outcome.name,
        "title": outcome.title,
        "when": outcome.when and formula_to_json(outcome.when),
        "text": _prose(outcome.text),
        "gives": formulas_to_json(outcome.gives),
        "range": outcome.range,
        "range_label": outcome.range_label,
        "choose": outcome.choose,
        "formerly": outcome.formerly,
    }


def _example(example: model.Example) -> Json:
    return {
        "given": _values(example.given),
        "rolls": example.rolls,
        "dice": example.dice,
        "expect": [{"path": each.path, "value": _value(each.value)} for each in example.expect],
        "odds": [{"value": _value(one.value), "chance": str(one.chance)} for one in example.odds],
        "text": _prose(example.text),
    }


def _chart(chart: model.Chart) -> Json:
    return {
        "title": chart.title,
        "over": chart.over,
        "given": _values(chart.given),
        "values": _value(chart.values),
        "series": _value(chart.series),
        "bars": [list(map(str, bar)) for bar in chart.bars],
        "denominations": denominations_to_json(chart.denominations),
    }


# Prose


def _prose(prose: model.Prose) -> list[str | Json]:
    return [part if isinstance(part, str) else mark_to_json(part) for part in prose.parts]


def mark_to_json(mark: model.Mark) -> Json:
    match mark:
        case model.Link():
            return {
                "kind": "link",
                "target": _target(mark.target),
                "label": _prose(mark.label),
                "is_automatic": mark.is_automatic,
            }
        case model.Address():
            return {"kind": "address", "target": _target(mark.target)}
        case model.InlineValue():
            cell = mark.cell and {"owner": _value(mark.cell.owner), "column": mark.cell.column}
            own = {"value": _value(mark.value), "uses": mark.uses, "cell": cell}
            return {"kind": "value", **own, **_format(mark.format)}
        case model.Anchor():
            return {"kind": "anchor", "name": mark.name}
        case model.Embed():
            return {
                "kind": "embed",
                "ids": mark.ids,
                "rows": mark.rows,
                "picked": mark.picked,
                "appended": mark.appended,
            }
        case model.Card():
            return {"kind": "card", "table": mark.table, "key": mark.key}
        case model.Excerpt():
            return {
                "kind": "excerpt",
                "prose": _prose(mark.prose),
                "source": mark.source and _target(mark.source),
                "anchors": mark.anchors,
                "is_repeat": mark.is_repeat,
            }
        case model.Contents():
            return {"kind": "contents"}
        case model.Blank():
            return {
                "kind": "blank",
                "formula": formula_to_json(mark.formula),
                **_format(mark.format),
            }
        case model.BlockTag(word, formula, name):
            nodes = formula and formula_to_json(formula)
            return {"kind": "block_tag", "word": word, "formula": nodes, "name": name or None}
    raise TypeError(f"a release cannot store {mark}")


def _target(target: model.Target) -> Json:
    return {
        "path": target.path,
        "anchor": target.anchor,
        "book": target.book,
        "is_file": target.is_file,
    }


# Values


def _value(value: model.Value) -> object:
    match value:
        case str() | int() | None | Fraction() | Dice():
            return scalar_to_json(value)
        case tuple():
            return [_value(item) for item in value]
        case model.RowRef():
            return {"kind": "row", "table": value.table, "key": value.key}
        case model.RecordValue():
            return {
                "kind": "record",
                "type": type_to_json(value.type),
                "fields": _values(value.fields),
                "prose": {name: _prose(each) for name, each in value.prose.items()},
            }
    assert_never(value)


def _values(values: Mapping[str, model.Value]) -> Json:
    return {name: _value(value) for name, value in values.items()}
