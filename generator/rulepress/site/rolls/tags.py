"""The tags that tell the page's script what a tap on a cell, a field or a phrase rolls."""

import json
from collections.abc import Mapping
from functools import cached_property
from html import escape

from markupsafe import Markup

from ...evaluate import FAILURES, Calculator
from ...frontend.resolve.patterns.matching import Phrase, PhraseFinder, without_overlaps
from ...frontend.source.markdown import plain_text
from ...language import tree
from ...model import Book, CellRef, RecordValue, RowRef, Value, Visibility
from ...model.display import show, title_of
from ...model.labels import Labels
from ...model.taps import find_cell, is_plain_dice, shown_records, tap_rule_id
from ...runtime import Dice, text
from ...runtime.dice_values import Sum
from ...util.html import HtmlNode, parse_html
from .wrapping import Stretch, wrap_stretches


class RollTags:
    """Marks all that can be tapped in one edition. Without scripts, it marks nothing."""

    def __init__(self, book: Book, labels: Labels, has_scripts: bool) -> None:
        self._has_scripts = has_scripts
        self._book = book
        self._labels = labels
        self._phrase_tags: dict[tuple[str, str], str] = {}  # by pattern and words

    def around(self, html: Markup, cell: CellRef) -> Markup:
        """Return the HTML of a cell or a field, marked with its `roll` unless it is empty."""
        found = find_cell(self._book, cell) if self._has_scripts else None
        if not found or not found.column.roll or found.cells[cell.column] in (None, "", ()):
            return html
        title = found.column.with_group(self._labels.title(cell.column, found.column.title))
        is_shown = self.is_shown(cell.owner)
        if not is_shown and tree.free_locals(found.column.roll) - {cell.column}:
            return html  # prose prints this one cell of a hidden row, and keeps the others private
        name = plain_text(show(found.name, labels=self._labels)) if is_shown else ""
        names = {"entry" if isinstance(cell.owner, RowRef) else "part": name}
        rule = tap_rule_id(found.owner, cell.column)
        tag = self._tag(found.column.roll, rule, found.cells, title, **names)
        return Markup(f"{tag}{html}</span>") if tag else html

    def is_shown(self, owner: Value) -> bool:
        """Return whether some page shows this row or record for its own sake."""
        if isinstance(owner, RowRef):
            return self._visibility.shows(owner.table, owner.key)
        return owner in self._shown_records

    def mark_phrases(self, root: HtmlNode) -> None:
        """Mark each phrase that a pattern with a `roll` matches."""
        if self._finders:
            wrap_stretches(root, self._stretches)

    def with_phrases(self, html: Markup) -> Markup:
        """Return a cell's HTML with its phrases marked."""
        if not self._finders:
            return html
        self.mark_phrases(root := parse_html(html))
        return Markup(root.html)

    @cached_property
    def _visibility(self) -> Visibility:
        return Visibility(self._book)

    @cached_property
    def _shown_records(self) -> set[RecordValue]:
        return set(shown_records(self._book, self._visibility))

    @cached_property
    def _calculator(self) -> Calculator:
        return Calculator.of(self._book)

    @cached_property
    def _finders(self) -> list[PhraseFinder]:
        rolling = (each for each in self._book.patterns.values() if each.roll and self._has_scripts)
        return [PhraseFinder(each, self._labels, self._keys_of) for each in rolling]

    def _keys_of(self, table: str) -> list[str]:
        return list(self._book.table(table).by_key)

    def _stretches(self, words: str) -> list[Stretch]:
        found = (phrase for finder in self._finders for phrase in finder.find(words))
        rolled = [each for each in found if self._phrase_tag(each, words)]
        return [
            Stretch(p.start, p.end, self._phrase_tag(p, words)) for p in without_overlaps(rolled)
        ]

    def _phrase_tag(self, phrase: Phrase, words: str) -> str:
        pattern, own = phrase.pattern, phrase.words_in(words)
        if (pattern.id, own) not in self._phrase_tags:
            assert pattern.roll
            title = own if pattern.title == title_of(pattern.id) else f"{pattern.title} ({own})"
            tag = self._tag(pattern.roll, tap_rule_id(pattern.id), phrase.values, title)
            self._phrase_tags[pattern.id, own] = tag
        return self._phrase_tags[pattern.id, own]

    def _tag(
        self, roll: tree.Expr, rule: str, values: Mapping[str, Value], title: str, **names: str
    ) -> str:
        """Return the opening tag, or nothing if these values leave no die to throw."""
        given = {name: values[name] for name in sorted(tree.free_locals(roll))}
        if not is_plain_dice(roll):
            as_json = json.dumps({n: _as_given(v) for n, v in given.items()}, ensure_ascii=False)
            data = {"rule": rule, "given": as_json}
        elif dice := self._dice(roll, given):
            data = {"dice": str(dice)}
        else:
            return ""
        data = {"roll": title, **data, **{key: name for key, name in names.items() if name}}
        return f"<span{''.join(f' data-{key}={_quoted(each)}' for key, each in data.items())}>"

    def _dice(self, roll: tree.Expr, given: Mapping[str, Value]) -> Dice | None:
        try:
            dice = self._calculator.value(roll, self._calculator.env(given))
        except FAILURES:
            return None
        return None if isinstance(dice, Sum) and not dice.parts else dice


def _as_given(value: Value) -> object:
    """Return a value as JSON that a compiled rule takes for an input."""
    if isinstance(value, tuple):
        return list(map(_as_given, value))
    if isinstance(value, RecordValue):
        return {name: _as_given(each) for name, each in value.fields.items()}
    if isinstance(value, RowRef):
        return value.key
    return value if value is None or isinstance(value, int) else text(value)


def _quoted(words: str) -> str:
    return f'"{escape(words)}"'
