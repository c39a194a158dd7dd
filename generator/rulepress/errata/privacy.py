"""Keeps what no page shows out of the errata that readers get."""

from collections.abc import Iterator
from dataclasses import replace

from ..language import types
from ..model import Book, Constant, Definition, Record, Rule, Table, Visibility
from ..model.display import title_of
from .definitions import added_or_removed
from .dependencies import formulas_in_play, reached_from
from .fields import Side
from .model import ODDS, Change, ChangeKind, Content, FieldName, OddsChange, Subject
from .pairing import Pairing
from .patterns import concerns_readers

_REDACTED = Content.of("")  # on both sides, it reads as "Changed"
_DEFINITIONS = ("constant", "table", "rule", "record", "term")

_InBook = tuple[Book, Visibility, Definition]


class Privacy:
    """A filter that lets a change pass only if its subject is shown in each book that has it."""

    def __init__(self, pairing: Pairing) -> None:
        self._pairing = pairing
        self._old, self._new = Visibility(pairing.old), Visibility(pairing.new)
        self._old_keys = {
            (table.id, key): old_key
            for was, table in pairing.tables()
            for old_key, key in pairing.rows(was.id).items()
        }

    def allows(self, change: Change) -> bool:
        """Return whether readers may be told of the change."""
        subject, field = change.subject, change.field
        if field and field.part == "pattern":
            sides = (self._pairing.old, self._old), (self._pairing.new, self._new)
            return all(concerns_readers(field, book, seen) for book, seen in sides)
        if subject.sort not in _DEFINITIONS:
            return True
        in_books = self._in_each_book(subject)
        return (
            all(seen.shows(each.id) for _, seen, each in in_books)
            and (subject.row is None or self._shows_row(subject))
            and not any(_is_in_hidden_part(change, seen, each) for _, seen, each in in_books)
        )

    def redacted(self, change: Change) -> Change:
        """Return an allowed change without the words and odds that tell of something hidden."""
        if change.subject.sort not in _DEFINITIONS:
            return change
        for book, seen, definition in self._in_each_book(change.subject):
            if _names_hidden(change, seen, definition):
                change = replace(change, old=change.old and _REDACTED, new=change.new and _REDACTED)
            if change.odds and change.field == ODDS:
                change = replace(change, odds=_public_odds(change.odds, book, seen, definition))
        return change

    def revealed_and_hidden(self) -> Iterator[Change]:
        """Yield what came out of hiding as new, and what went into hiding as removed."""
        pairing = self._pairing
        for old, new in pairing.definitions():
            was_shown, is_shown = self._old.shows(old.id), self._new.shows(new.id)
            if was_shown != is_shown:
                side = Side(pairing, is_old=was_shown)
                yield self.redacted(added_or_removed(old if was_shown else new, side))

    def _in_each_book(self, subject: Subject) -> list[_InBook]:
        """Return the subject's definition in each book that has it, with what that book shows."""
        old, new = self._pairing.old, self._pairing.new
        if subject.is_gone and subject.row is None:
            return [(old, self._old, old.definitions[subject.id])]
        found = [(new, self._new, new.definitions[subject.id])]
        if was := self._pairing.old_ids.get(subject.id):
            found.append((old, self._old, old.definitions[was]))
        return found

    def _shows_row(self, subject: Subject) -> bool:
        was = self._pairing.old_ids[subject.id]
        if subject.is_gone:
            return self._old.shows(was, subject.row)
        old_key = self._old_keys.get((subject.id, str(subject.row)))
        was_shown = old_key is None or self._old.shows(was, old_key)
        return was_shown and self._new.shows(subject.id, subject.row)


def _is_in_hidden_part(change: Change, seen: Visibility, definition: Definition) -> bool:
    match change.field:
        case FieldName("text" | "links" | "formatting" | "shows", ""):
            return definition.id not in seen.in_full
        case FieldName(within=steps) if any(step.is_hidden for step in steps):
            return True
        case FieldName(facet, "field", name) if isinstance(definition, Record):
            is_note = facet in ("footnote", "links", "formatting")
            is_hidden = name in definition.hidden_fields and facet != "hidden"
            return is_hidden or (is_note and definition.id not in seen.in_full)
    if not isinstance(table := definition, Table):
        return False
    match change.field:
        case None:
            is_renamed_row = change.kind is ChangeKind.RENAMED and change.subject.row is not None
            return is_renamed_row and table.columns[0].hidden
        case FieldName(facet, "cell" | "column", name) if facet != "hidden":
            return any(c.name == name and seen.hides_column(table, c) for c in table.columns)
        case FieldName(part="always"):
            return table.id not in seen.in_full
        case FieldName("row_order") | FieldName(part="card"):
            return not seen.shows_every_row(table.id)
    return False


def _names_hidden(change: Change, seen: Visibility, definition: Definition) -> bool:
    """Return whether it quotes what no page does: a partial table's text, or a private formula."""
    formula = None
    match definition, change.field:
        case Table(), None:
            is_whole_table = change.subject.row is None and change.kind is not ChangeKind.RENAMED
            return is_whole_table and definition.id not in seen.in_full
        case Constant(), FieldName("formula"):
            formula = definition.formula
        case Table(), FieldName("formula", "column", name):
            formula = next((c.formula for c in definition.columns if c.name == name), None)
        case Table(), FieldName("tap", "column", name):
            formula = next((c.roll for c in definition.columns if c.name == name), None)
        case Record(), None:
            return change.kind is not ChangeKind.RENAMED and definition.id not in seen.in_full
        case Record(), FieldName("formula" | "tap" as facet, "field", name):
            named = (each for each in definition.fields if each.name == name)
            formula = next((f.roll if facet == "tap" else f.formula for f in named), None)
        case (
            (Table(columns=slots) | Record(fields=slots)),
            FieldName("", "column" | "field", name),
        ):
            held = (types.innermost(each.type) for each in slots if each.name == name)
            return any(isinstance(t, types.RowType) and not seen.shows(t.table) for t in held)
        case Table(), FieldName(part="always"):
            return any(seen.is_given_away_by(p.condition, definition) for p in definition.promises)
        case Table(), FieldName("rolled"):
            rolled = (each for row in definition.rows for each in row.rolled.values())
            return any(map(seen.is_given_away_by, rolled))
    owner = definition if isinstance(definition, Table | Record) else None
    return formula is not None and seen.is_given_away_by(formula, owner)


def _public_odds(
    odds: tuple[OddsChange, ...], book: Book, seen: Visibility, definition: Definition
) -> tuple[OddsChange, ...]:
    """Return the odds that name no hidden row, nor any value that may be a hidden one."""
    assert isinstance(definition, Rule | Table)
    taken = (types.innermost(each.type) for each in definition.inputs)
    if any(isinstance(t, types.RowType) and not seen.shows_every_row(t.table) for t in taken):
        odds = tuple(each for each in odds if not each.given)
    if isinstance(definition, Table):
        return odds if seen.shows_every_row(definition.id) else ()
    reached = reached_from(book, [definition.id])
    if not any(seen.is_given_away_by(f) for each in reached for f in formulas_in_play(each)):
        return odds
    own = {"", *(each.title for each in definition.outcomes)}
    own |= {title_of(each.name) for each in definition.gives}
    return tuple(each for each in odds if each.measure in ("mean", "chance") and each.of in own)
