"""The files that let a reader roll: the edition's rules, and a catalogue that describes them.

The buttons themselves are made in the browser, by the theme. book/play.html leaves an empty place
at each rule and table, assets/play/widget.js fills it, and assets/play/dice.js marks dice in text.
"""

import json
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import assert_never

from ...backends.javascript.module import print_module, print_runtime
from ...backends.javascript.names import javascript_name
from ...ir.lowering import lower_book
from ...language import tree, types
from ...language.builtins import throws_dice
from ...language.types import Type
from ...model import (
    Book,
    Column,
    Definition,
    Input,
    Record,
    RecordValue,
    Row,
    RowRef,
    Rule,
    Slot,
    Table,
    Value,
    ValueFormat,
    public_part,
)
from ...model.lexicon import Lexicon
from ...model.taps import column_table_id, column_tables, tap_rules
from ...runtime import text
from .formats import Json, format_as_json, worths_of
from .generators import GeneratorScript
from .pages import PageRenderer
from .record_forms import RecordForms

_FOLDER = "assets/play"

_compact_json = partial(json.dumps, ensure_ascii=False, separators=(",", ":"))


def play_files(renderer: PageRenderer) -> dict[str, str]:
    """Return the scripts and the catalogue by address. `renderer` is that of the first page."""
    files = {f"{_FOLDER}/runtime.js": print_runtime()}
    book = _with_tap_rules(renderer.book)
    catalogue = _Catalogue(book, renderer)
    if any(isinstance(each, Rule) or each.is_random for each in catalogue.playables):
        module = lower_book(book)
        rolling = [each.function() for each in catalogue.generators.values()]
        module = replace(module, rules=(*module.rules, *rolling))
        files[f"{_FOLDER}/rules.js"] = print_module(module, explain=True)
        files[f"{_FOLDER}/catalogue.json"] = catalogue.as_json()
        if lexicon := renderer.book.lexicon:
            files[f"{_FOLDER}/lexicon.json"] = _lexicon_json(lexicon)
    return files


def _lexicon_json(lexicon: Lexicon) -> str:
    sentences = [(each.original, each.translated) for each in lexicon.sentences]
    return _compact_json({"words": list(lexicon.words.items()), "sentences": sentences})


def _with_tap_rules(book: Book) -> Book:
    """Return the book's public part, with the rules and tables that only its buttons call."""
    own: dict[str, Definition] = {each.id: each for each in tap_rules(book)}
    own |= {each.id: each for each in column_tables(book)}
    return public_part(replace(book, definitions={**book.definitions, **own}), called=own)


class _Catalogue:
    """What forms and results need to know, in the shapes that assets/play/loading.js declares."""

    def __init__(self, book: Book, renderer: PageRenderer) -> None:
        self._renderer = renderer
        self._book = book
        definitions = book.definitions.values()
        self.playables = [each for each in definitions if isinstance(each, Rule | Table)]
        self._forms = RecordForms(book, renderer.labels)
        self.generators = {
            each.id: GeneratorScript(each, book, renderer) for each in book.rules if each.card
        }

    def as_json(self) -> str:
        described = [*map(self._playable, self.playables), *map(self._record, self._book.records)]
        return _compact_json(described)

    def _playable(self, playable: Rule | Table) -> Json:
        return {
            "id": playable.id,
            "title": playable.title,
            "exported": javascript_name(playable.id),
            "hasDice": isinstance(playable, Table) or self._has_dice(playable, set()),
            "inputs": [self._input(each, playable) for each in playable.inputs],
            **(self._rule(playable) if isinstance(playable, Rule) else self._table(playable)),
        }

    def _has_dice(self, rule: Rule, seen: set[str]) -> bool:
        """Return whether the rule, or a rule that it calls, throws dice or rolls a table."""
        seen.add(rule.id)
        nodes = [node for formula in rule.formulas() for node in tree.walk(formula)]
        called = (self._book.definitions[n.id] for n in nodes if isinstance(n, tree.Call))
        return any(map(throws_dice, rule.formulas())) or any(
            not isinstance(each, Rule) or (each.id not in seen and self._has_dice(each, seen))
            for each in called
            if not isinstance(each, Record)
        )

    def _has_odds(self, rule: Rule) -> bool:
        """Return whether its form shows its chances. It shows none that could reveal a secret."""
        has_form = rule.id in self._renderer.book.definitions and not rule.card
        is_random = self._has_dice(rule, set())
        visibility = self._renderer.guide.visibility
        return has_form and is_random and not visibility.depends_on_hidden(rule.id)

    def _input(self, input: Input, owner: Rule | Table) -> Json:
        """Describe an input. A form starts at its default, or else at the rule's first example."""
        examples = owner.examples if isinstance(owner, Rule) and input.required else ()
        given = (each.given[input.name] for each in examples if input.name in each.given)
        start = _as_typed(next(given, input.default))
        return {**self._slot(input), "type": _type(input.type), "start": start}

    def _rule(self, rule: Rule) -> Json:
        """Describe a rule's outcomes, which may be those of another rule that it passes on."""
        result = types.required(rule.type)
        owner = rule
        if isinstance(result, types.RecordType) and result.is_result:
            owner = self._book.rule(result.id)
        outcomes = [
            {
                "name": each.name,
                "title": self._renderer.labels.title(each.name, each.title),
                "html": self._renderer.text(each.text),
            }
            | ({"choose": each.choose} if each.choose else {})
            for each in owner.outcomes
        ]
        amounts = {
            "result": _amounts({"": result}),
            "gives": _amounts({step.name: step.type for step in owner.gives}),
            "lets": _amounts(rule.local_types()),
        }
        return {
            "outcomes": outcomes,
            **({"options": list(map(self._renderer.line, owner.options))} if owner.options else {}),
            **({"amounts": amounts} if any(amounts.values()) else {}),
            **({"card": self.generators[rule.id].described()} if rule.card else {}),
            **({"hasOdds": True} if self._has_odds(rule) else {}),
            **self._record_form(rule.id),
        }

    def _record(self, record: Record) -> Json:
        return {
            "id": record.id,
            "title": record.title,
            "exported": javascript_name(record.id),
            "columns": [self._slot(each) for each in record.fields if not each.hidden],
            **self._record_form(record.id),
        }

    def _record_form(self, id: str) -> Json:
        """Describe the fields of a record or a result that an input takes, and the book's own."""
        if id not in self._forms.ids:
            return {}
        fields = self._forms.fields(id)
        described = [
            {**self._slot(each), "type": _type(each.type), "start": _as_typed(each.default)}
            | ({} if self._forms.asks_for(id, each.name) else {"isUnread": True})
            for each in fields
        ]
        choices = [
            {"name": each.name, "key": [_as_typed(each.value.fields[f.name]) for f in fields]}
            | ({} if each.page is None else {"page": self._renderer.address(each.page)})
            for each in self._forms.choices(id)
        ]
        return {"fields": described, "choices": choices}

    def _table(self, table: Table) -> Json:
        columns = table.shown_columns
        described: Json = {"columns": list(map(self._slot, columns))}
        if types.RowType(table.id) in self._forms.input_types:
            described["choices"] = [self._choice(table, row) for row in table.rows]
        if table.each_column:
            ids = (column_table_id(table.id, column.name) for column in columns)
            rolled = (id if id in self._book.definitions else table.id for id in ids)
            described["eachColumn"] = list(map(javascript_name, rolled))
        if table.is_random:
            described["rows"] = list(self._rolled_rows(table, columns))
        return described

    def _choice(self, table: Table, row: Row) -> Json:
        name = self._renderer.cell(table, row, table.columns[0]).striptags()
        choice: Json = {"key": row.key, "name": f"{row.label}: {name}" if table.by_range else name}
        return choice | ({} if row.page is None else {"page": self._renderer.address(row.page)})

    def _rolled_rows(self, table: Table, columns: list[Column]) -> Iterator[Json]:
        """Yield each row, with the HTML of each cell that has markup and is never rolled."""
        for row in table.rows:
            fixed = (c for c in columns if c.name not in row.rolled and not row.again)
            cells = {column.name: self._renderer.cell(table, row, column) for column in fixed}
            html = {name: cell for name, cell in cells.items() if "<" in cell or "&" in cell}
            yield {"key": row.key, "label": row.label, "html": html}

    def _slot(self, slot: Slot) -> Json:
        title = self._renderer.labels.title(slot.name, slot.title)
        title = slot.with_group(title) if isinstance(slot, Column) else title
        return {"name": slot.name, "title": title, **format_as_json(slot.format)}


def _amounts(named: dict[str, Type]) -> Json:
    """Return the units of each of these values that is an amount, by its name."""
    formats = {name: ValueFormat.of_amounts(types.denominations_in(t)) for name, t in named.items()}
    return {name: worths_of(each) for name, each in formats.items() if each.denominations}


def _type(type: Type) -> Json:
    match type:
        case types.OptionalType(item):
            return {"kind": "optional", "item": _type(item)}
        case types.ListType(item):
            return {"kind": "list", "item": _type(item)}
        case types.RowType(table):
            return {"kind": "row", "table": table}
        case types.TextType(choices):
            return {"kind": "text", "choices": choices or None}
        case types.IntType(low, high):
            return {"kind": "int", "low": _as_typed(low), "high": _as_typed(high)}
        case types.NumberType():
            return {"kind": "number"}
        case types.DiceType():
            return {"kind": "dice"}
        case types.BoolType():
            return {"kind": "bool"}
        case types.RecordType(id):
            return {"kind": "record", "record": id}
        case types.UnknownType():
            return {"kind": "text"}
    assert_never(type)


def _as_typed(value: Value) -> object:
    """Return a value as a form's control holds it. As text, even a huge number is exact in JSON."""
    if isinstance(value, tuple):
        return list(map(_as_typed, value))
    if isinstance(value, RecordValue):
        return {name: _as_typed(each) for name, each in value.fields.items()}
    if isinstance(value, RowRef):
        return value.key
    return value if value is None or isinstance(value, bool) else text(value)
