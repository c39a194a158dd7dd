"""A book as JSON for other programs. book.schema.json describes the shape, which is public."""

import json
from collections.abc import Iterable, Mapping
from fractions import Fraction
from importlib import resources
from pathlib import Path
from typing import Any, assert_never

from .. import model
from ..language import types
from ..language.printer import formula_text
from ..language.tree import Expr
from ..model import Prose, RecordValue, Row, RowRef, Table, Target, Value
from ..model.display import slug
from ..releases import LATEST
from ..runtime.ranges import Range, band_word, read_key
from .identity import definition_id, page_id, row_id
from .job import Exporter, ExportJob, Files, address_in_edition
from .markdown import ordinary_markdown
from .rolled_cells import with_rolls

FORMAT = 1
SCHEMA = "book.schema.json"

_LARGEST_EXACT = 2**53 - 1  # in JavaScript
_KINDS: dict[types.Type, str] = {types.NUMBER: "number", types.BOOL: "bool", types.DICE: "dice"}

Json = dict[str, Any]


def _files(job: ExportJob, out: Path) -> Files:
    """Return the book and, beside it, its schema."""
    path = job.file_at(out, ".json")
    content = json.dumps(_Writer(job).book(), ensure_ascii=False, indent=1) + "\n"
    schema = resources.files(__package__).joinpath(SCHEMA).read_bytes()
    return {path.with_name(SCHEMA): schema, path: content}


class _Writer:
    def __init__(self, job: ExportJob) -> None:
        self._job = job
        self._book = job.book
        self._renderer = job.renderer(self._address)

    def book(self) -> Json:
        book, edition = self._book, self._job.edition
        definitions = book.definitions.values()
        return {
            "$schema": SCHEMA,
            "format": FORMAT,
            "id": book.id,
            "title": book.title,
            "description": book.description,
            "language": book.language,
            "version": edition.name,
            "date": edition.date and edition.date.isoformat(),
            "url": self._job.url(Target("")),
            "license": self._text(book.license),
            "credit": self._text(book.credit),
            "constants": [self._constant(c) for c in definitions if isinstance(c, model.Constant)],
            "records": [self._record(each) for each in book.records],
            "tables": [self._table(each) for each in book.tables],
            "rules": [self._rule(each) for each in book.rules],
            "terms": [self._definition(t) for t in definitions if isinstance(t, model.Term)],
            "pages": [self._page(each) for each in book.pages],
            "nav": _nav(book.nav),
            **({} if book.extensions is None else {"markdown": "mkdocs"}),
            "files": [{"path": path, "sha256": sha} for path, sha in sorted(book.files.items())],
        }

    def _address(self, target: Target) -> str:
        if not target.book:
            return address_in_edition(target) or "./"
        version = self._job.edition.linked_versions.get(target.book, LATEST)
        top = "../../../" if self._job.edition.language else "../../"
        return f"{top}{slug(target.book)}/{version}/{address_in_edition(target)}"

    def _text(self, prose: Prose) -> str:
        return ordinary_markdown(prose, self._address)

    def _page(self, page: model.Page) -> Json:
        return {
            "path": page.path,
            "uid": page_id(page),
            "formerly": page.formerly,
            **({"redirect_from": page.redirect_from} if page.redirect_from else {}),
            "title": page.title,
            "text": self._text(page.prose),
            "html": self._renderer.page(page),
        }

    def _definition(self, definition: model.Definition) -> Json:
        home = self._book.homes.get(definition.id)
        return {
            "id": definition.id,
            "uid": definition_id(definition),
            "formerly": definition.formerly,
            "title": definition.title,
            "text": self._text(definition.text),
            "address": home and self._address(home),
        }

    def _constant(self, constant: model.Constant) -> Json:
        return self._definition(constant) | {
            **_type_and_unit(constant),
            "value": self._value(constant.value),
            "formula": _formula(constant.formula),
        }

    def _record(self, record: model.Record) -> Json:
        return self._definition(record) | {
            "fields": [self._column(each) for each in record.fields],
            "defaults": self._values(record.defaults),
        }

    def _table(self, table: Table) -> Json:
        across = table.across
        return self._definition(table) | {
            "roll": _formula(table.roll),
            "rolls": _formulas(table.rolls),
            "across": across
            and {"title": across.title, "by": _formula(across.formula), "bands": across.bands},
            "inputs": [self._input(each) for each in table.inputs],
            "columns": [self._column(each) for each in table.columns],
            "rows": [self._row(table, each) for each in table.rows],
            "footnotes": [self._text(each) for each in table.footnotes],
            "always": [_formula(each.condition) for each in table.promises],
            **({"copies": table.copies} if table.deck else {}),
        }

    def _column(self, column: model.Column) -> Json:
        return _slot(column) | {
            "formula": _formula(column.formula),
            "footnote": self._text(column.footnote),
            "hidden": column.hidden,
            **({"group": column.group} if column.group else {}),
            **_former_names(column),
        }

    def _row(self, table: Table, row: Row) -> Json:
        lexicon = self._book.lexicon
        covered = read_key(row.key) if table.by_range else ()
        return {
            "key": row.key,
            "uid": row_id(table, row),
            "formerly": row.formerly,
            "ranges": [_range(table, row, *each) for each in covered],
            "cells": self._values(table.cells(row)),
            "markdown": {name: self._text(with_rolls(row, name, lexicon)) for name in row.prose},
            "again": row.again and {"times": row.again.times, "repeats": row.again.repeats},
            "page": row.page,
        }

    def _rule(self, rule: model.Rule) -> Json:
        outcomes = [
            {
                "name": each.name,
                "title": each.title,
                "when": _formula(each.when),
                "text": self._text(each.text),
                "gives": _formulas(each.gives),
                "range": each.range or None,
                "choose": each.choose,
                **_former_names(each),
            }
            for each in rule.outcomes
        ]
        return self._definition(rule) | {
            "type": _type(rule.type),
            "inputs": [self._input(each) for each in rule.inputs],
            "facts": [_slot(each) | {"value": self._value(each.value)} for each in rule.facts],
            "let": _steps(rule.lets),
            "result": _formula(rule.result),
            "gives": _steps(rule.gives),
            "outcomes": outcomes,
            "by": _formula(rule.by),
            "options": [self._text(each) for each in rule.options],
            "requires": [
                {"that": _formula(each.condition), "text": each.text} for each in rule.requirements
            ],
            "max_depth": rule.max_depth,
            "examples": [self._example(each) for each in rule.examples],
            "always": [_formula(each.condition) for each in rule.promises],
            **({"card": self._text(rule.card)} if rule.card else {}),
        }

    def _example(self, example: model.Example) -> Json:
        return {
            "text": self._text(example.text),
            "given": self._values(example.given),
            "rolls": example.rolls,
            "expect": [
                {"field": each.path, "value": self._value(each.value)} for each in example.expect
            ],
            "odds": [
                {"value": self._value(e.value), "chance": self._value(e.chance)}
                for e in example.odds
            ],
        }

    def _input(self, input: model.Input) -> Json:
        own: Json = {"required": input.required, "default": self._value(input.default)}
        return _slot(input) | own | _former_names(input)

    def _values(self, values: Mapping[str, Value]) -> Json:
        return {name: self._value(value) for name, value in values.items()}

    def _value(self, value: Value) -> object:
        if value is None or isinstance(value, bool | str):
            return value
        if isinstance(value, tuple):
            return [self._value(each) for each in value]
        if isinstance(value, RecordValue):
            return {
                **_record_id(value.type),
                "fields": self._values(value.fields),
                "markdown": {name: self._text(each) for name, each in value.prose.items()},
            }
        if isinstance(value, RowRef):
            return {"table": value.table, "key": value.key}
        if isinstance(value, int | Fraction) and value.denominator == 1:
            return value.numerator if abs(value.numerator) <= _LARGEST_EXACT else str(value)
        return str(value)


def _nav(entries: Iterable[model.NavEntry]) -> list[Json]:
    return [
        {"title": e.title, "page": e.page, "children": _nav(e.children)}
        | ({"url": e.url} if e.url else {})
        for e in entries
    ]


def _range(table: Table, row: Row, rolls: Range, second: Range) -> Json:
    ends: Json = {"low": rolls.low, "high": rolls.high}
    if table.across and table.across.by_words:
        return ends | {"word": band_word(row.key)}
    if table.across:
        return ends | {"band": {"low": second.low, "high": second.high}}
    return ends | {"dice": list(table.rolls)[second.low or 0]} if " / " in row.key else ends


def _slot(slot: model.Slot) -> Json:
    return {"name": slot.name, "title": slot.title, **_type_and_unit(slot)}


def _former_names(part: model.Column | model.Input | model.Outcome) -> Json:
    return {"formerly": part.formerly} if part.formerly else {}


def _type_and_unit(holder: model.Slot | model.Constant) -> Json:
    return {"type": _type(holder.type), "unit": holder.format.unit}


def _steps(steps: Iterable[model.Step]) -> list[Json]:
    return [{"name": s.name, "type": _type(s.type), "formula": _formula(s.formula)} for s in steps]


def _formula(formula: Expr | None) -> str | None:
    return None if formula is None else formula_text(formula)


def _formulas(formulas: Mapping[str, Expr]) -> Json:
    return {name: formula_text(formula) for name, formula in formulas.items()}


def _record_id(type: types.RecordType) -> Json:
    return {"rule" if type.is_result else "record": type.id}


def _type(type: types.Type) -> Json:
    match type:
        case types.OptionalType(item):
            return _type(item) | {"optional": True}
        case types.ListType(item):
            return {"kind": "list", "item": _type(item)}
        case types.IntType(low, high):
            ends = {name: end for name, end in (("low", low), ("high", high)) if end is not None}
            return {"kind": "int"} | _units(type) | ends
        case types.TextType(choices):
            return {"kind": "text", "choices": choices} if choices else {"kind": "text"}
        case types.RowType(table):
            return {"kind": "row", "table": table}
        case types.RecordType():
            return {"kind": "record", **_record_id(type)}
        case types.NumberType() | types.BoolType() | types.DiceType() | types.UnknownType():
            return {"kind": _KINDS.get(type, "any")} | _units(type)
    assert_never(type)


def _units(type: types.Type) -> Json:
    of = types.denominations_in(type)
    return {"units": {"id": of.id, "worths": dict(of.worths)}} if of else {}


EXPORTER = Exporter(_files, is_one_file=True, extra_downloads=lambda _: {"schema": SCHEMA})
