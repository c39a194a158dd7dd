"""Reads the fields of two books so that they can be compared, and compares them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import zip_longest
from typing import TypeAlias, TypeVar

from ..frontend.resolve.translator import has_untranslated
from ..language import tree, types
from ..language.printer import formula_text
from ..model import Card, Column, Embed, Excerpt, Prose, Table, Target, Value, ValueFormat
from ..model.display import row_anchors, show, spell_type
from .model import Change, ChangeKind, Content, FieldName, Subject
from .pairing import Pairing
from .words import wording_of

T = TypeVar("T")
Fields: TypeAlias = dict[FieldName, Content]

# Parts that have no names, and so are told apart by what they say.
_UNNAMED = ("example", "always", "chart", "footnote", "option", "requires")
# What is worth telling of a text only while its words stay the same.
_BEHIND_WORDS = ("links", "formatting", "rolled")
_LONGEST_NAME = 4  # words in a text cell that is shown whole, and not word by word
_FEW = 8  # a longer list is shown by what moved in it
_PLAIN = ValueFormat()
_LONG_DENOMINATOR = 10**6
_PRECISION = 10**4  # cutting off exploding dice moves a result by less than one part in this


class Side:
    """One side of a pairing. The old book is read in the new one's names."""

    def __init__(self, pairing: Pairing, is_old: bool) -> None:
        self.pairing, self.is_old = pairing, is_old
        self.book = pairing.old if is_old else pairing.new
        self._row_keys: dict[str, dict[str, str]] = {}

    def value(self, value: Value, format: ValueFormat = _PLAIN) -> Content:
        meaning = (isinstance(value, bool), self.renamed(value))  # in Python, True equals 1
        return Content(show(value, format), meaning, value=value, format=format)

    def cell(self, field: FieldName, column: Column, value: Value, prose: Prose | None) -> Fields:
        """Return a row's cell or a record's field. A long text is compared word by word."""
        if not (isinstance(value, str) and value and types.required(column.type) == types.TEXT):
            return {field: self.value(value, column.format)}
        fields = self.prose(field, prose or Prose((value,)))
        if len(value.split()) <= _LONGEST_NAME:
            fields[field] = replace(fields[field], style="value")
        return fields

    def formula(self, formula: tree.Expr) -> Content:
        return Content.of(formula_text(self.renamed(formula)), "formula")

    def type(self, type: types.Type) -> Content:
        return Content.of(spell_type(self.renamed(type)), "formula")

    def prose(self, field: FieldName, prose: Prose) -> Fields:
        """Return a field each for a text's words, its links, its formatting and its embeds."""
        if not prose:
            return {}
        read = wording_of(prose, self._destination)
        text = read.text
        words = Content(text, text.split(), "prose", text, inserts=read.inserts, frame=read.frame)
        if self.book.lexicon and not has_untranslated(prose):
            words = replace(words, is_translated=True)
        embeds = list(self._embedded(prose))
        return {
            field: words,
            replace(field, facet="links"): Content.of(", ".join(read.links), "prose"),
            replace(field, facet="formatting"): Content("", read.formatting),
            replace(field, facet="shows"): Content.of(", ".join(embeds), "prose"),
        }

    def renamed(self, part: T) -> T:
        """Return one of this side's values, types or formulas in the new book's names."""
        return self.pairing.renamed(part) if self.is_old else part

    def _embedded(self, prose: Prose) -> Iterator[str]:
        """Yield the name of each thing that the prose shows, or that its snippets do."""
        for part in prose.parts:
            match part:
                case Embed():
                    yield from self._shown(part)
                case Card(table, key):
                    yield from self._shown(Embed((table,), (key,)))
                case Excerpt(inner, source):
                    yield from [self._destination(source)] if source else self._embedded(inner)

    def _shown(self, embed: Embed) -> Iterator[str]:
        """Yield what is embedded, of the definitions and rows that both books have."""
        for id in () if embed.appended else embed.ids:
            was = id if self.is_old else self.pairing.old_ids.get(id)
            if was is None or was not in self.pairing.ids:
                continue
            yield self.pairing.new.definitions[self.pairing.ids[was]].title
            if embed.rows:
                rows = self.pairing.rows(was)
                kept = rows if self.is_old else {key: key for key in rows.values()}
                yield from (kept[key] for key in embed.rows if key in kept)

    def _destination(self, target: Target) -> str:
        """Return where a link leads. A definition goes by its id, whatever its page."""
        if target.book:
            return f"{target.book}:{target.anchor or target.path}"
        anchor, is_row, _ = target.anchor.partition("--")
        if id := self._at_home.get(Target(target.path, anchor)):
            name = self.pairing.ids.get(id, id) if self.is_old else id
            key = self._keys_by_anchor(id).get(target.anchor) if is_row else None
            key = self.pairing.rows(id).get(key, key) if key and self.is_old else key
            return f"{name}#{key}" if key else name
        path = self.pairing.pages.get(target.path, target.path) if self.is_old else target.path
        return f"{path or 'index'}#{target.anchor}".rstrip("#")

    def _keys_by_anchor(self, id: str) -> dict[str, str]:
        """Return the keys of a table's rows. They are found once, for any number of links."""
        if id not in self._row_keys:
            table, home = self.book.definitions[id], self.book.homes[id]
            anchors = row_anchors(table, home.anchor) if isinstance(table, Table) else {}
            self._row_keys[id] = {anchor: key for key, anchor in anchors.items()}
        return self._row_keys[id]

    @cached_property
    def _at_home(self) -> dict[Target, str]:
        return {home: id for id, home in self.book.homes.items()}


def differences(subject: Subject, old: Fields, new: Fields) -> Iterator[Change]:
    """Yield the fields that differ. A part that came or went is one change in all."""
    old, new = _without_shared_unnamed(old, new)
    kept_parts = {(f.part, f.name) for f in old} & {(f.part, f.name) for f in new}
    for field in new | old:
        was, now = old.get(field), new.get(field)
        if was == now or not any(each and each.meaning for each in (was, now)):
            continue
        if was and now and was.text == now.text and _is_same_estimate(was.value, now.value):
            continue
        if was and now and was.text == now.text and now.format and now.format.denominations:
            continue  # only the worth of a unit has changed, which is listed once
        is_kept = not field.part or (field.part, field.name) in kept_parts
        if field.facet and not is_kept:
            continue
        if field.facet in _BEHIND_WORDS and not _has_same_words(field, old, new):
            continue
        yield Change(ChangeKind.of(was, now), subject, field, was, now)


def reordering(
    subject: Subject, part: str, old: Iterable[str], new: Mapping[str, str]
) -> Iterator[Change]:
    """Yield a change if the names in both come in another order. `new` has their titles."""
    before = [name for name in old if name in new]
    kept = {*before}
    after = [name for name in new if name in kept]
    if before != after:
        texts = (", ".join(new[name] for name in names) for names in (before, after))
        was, now = (Content.of(text, "prose" if before[_FEW:] else "value") for text in texts)
        yield Change(ChangeKind.CHANGED, subject, FieldName(f"{part}_order"), was, now)


def _is_same_estimate(old: Value, new: Value) -> bool:
    """Return whether two numbers differ only by where exploding dice were cut off.

    An older release holds the mean of `d6!` as a long fraction just short of 21/5.
    """
    if isinstance(old, tuple) and isinstance(new, tuple) and len(old) == len(new):
        return all(a == b or _is_same_estimate(a, b) for a, b in zip(old, new, strict=True))
    if not (isinstance(old, int | Fraction) and isinstance(new, int | Fraction)):
        return False
    is_long = max(old.denominator, new.denominator) > _LONG_DENOMINATOR
    error = abs(Fraction(old - new)) * _PRECISION
    return is_long and (error < 1 or error < abs(Fraction(new)))


def _has_same_words(field: FieldName, old: Fields, new: Fields) -> bool:
    words = (replace(field, facet=facet) for facet in ("", "text", "footnote", "credit", "license"))
    return all(old.get(each) == new.get(each) for each in words)


def _without_shared_unnamed(old: Fields, new: Fields) -> tuple[Fields, Fields]:
    """Return both without the unnamed parts that they share, so a new one moves no other."""
    old, new = dict(old), dict(new)
    for part in _UNNAMED:
        before, after = ([f for f in each if f.part == part] for each in (old, new))
        for field in list(before):
            if twin := next((each for each in after if new[each] == old[field]), None):
                del old[field], new[twin]
                before.remove(field)
                after.remove(twin)
        fields = [old.pop(field) for field in before]
        for content, was, now in zip_longest(fields, before, after):
            if content:
                old[now or replace(was, name=f"old_{was.name}")] = content
    return old, new
