"""Puts a comparison together: the edits, what follows from them, and the odds that moved."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice

from ..model import Rule, Table
from ..util.grouping import grouped
from .cards import card_changes
from .causes import Causes, affects_results
from .definitions import added_or_removed, definition_changes
from .fields import Side
from .model import ODDS, Change, ChangeKind, OddsChange, Subject
from .odds import OddsComparer
from .pages import book_changes, file_changes, page_changes, row_page_changes
from .pairing import Pairing
from .privacy import Privacy
from .records import by_field
from .rows import row_changes

_MOST_ROWS = 100  # that are tried in one rule


def compare_for_readers(pairing: Pairing) -> list[Change]:
    """Return the changes to what pages show, with no word of anything hidden."""
    privacy = Privacy(pairing)
    public = map(privacy.redacted, compare(pairing, privacy.allows))
    return [*public, *privacy.revealed_and_hidden()]


def compare(pairing: Pairing, is_public: Callable[[Change], bool] = lambda _: True) -> list[Change]:
    """Return every public change from the old book to the new, in the new one's order."""
    comparer = OddsComparer(pairing)
    old_side, new_side = Side(pairing, is_old=True), Side(pairing, is_old=False)
    whole = _edits(pairing, old_side, new_side)
    edits = [
        _with_odds(part, comparer) for each in whole for part in by_field(each, old_side, new_side)
    ]
    causes = Causes(pairing, edits, is_public)
    changes = [causes.traced(each) for each in edits]
    reworked = {each.subject for each in changes if affects_results(each) and not each.cause}
    with_odds = grouped((each.subject, each) for each in changes if each.odds)
    first_causes: dict[Subject, Subject] = {}  # of what has changed only through another's edit
    for old, new in pairing.definitions():
        if not (isinstance(new, Rule) or (isinstance(new, Table) and new.roll)):
            continue
        subject, behind, effects = Subject.of(new), causes.behind(new), []
        is_reworked = subject in reworked
        if (is_reworked or behind) and is_public(Change(ChangeKind.CHANGED, subject)):
            effects = list(_effects(subject, is_reworked, behind, comparer.of_definition(old, new)))
        if effects and effects[0].cause and not is_reworked:
            first_causes[subject] = effects[0].cause
        changes += effects
        if isinstance(old, Rule) and isinstance(new, Rule) and not is_reworked:
            told = {each.cause for each in (*with_odds.get(subject, ()), *effects) if each.odds}
            changes += _effects_of_rows(old, new, causes, comparer, told)
    return [_under_cause(each, first_causes) for each in changes if is_public(each)]


def _edits(pairing: Pairing, old: Side, new: Side) -> Iterator[Change]:
    """Yield each difference between the books, with no cause and no odds yet."""
    earlier = {now.id: was for was, now in pairing.definitions()}
    for id, now in pairing.new.definitions.items():
        if (was := earlier.get(id)) is None:
            yield added_or_removed(now, new)
            continue
        yield from (each.as_change(now) for each in pairing.parts if each.owner == was.id)
        yield from definition_changes(was, now, old, new)
        if isinstance(was, Table) and isinstance(now, Table):
            of_rows = list(row_changes(was, now, old, new))
            yield from of_rows
            yield from row_page_changes(was, now, old, new, of_rows)
            yield from card_changes(was, now, old, new, of_rows)
    for id, was in pairing.old.definitions.items():
        if id not in pairing.ids:
            yield added_or_removed(was, old)
    for changes_in in (page_changes, file_changes, book_changes):
        yield from changes_in(old, new)


def _with_odds(change: Change, comparer: OddsComparer) -> Change:
    if change.old and change.new and not change.odds:
        return replace(change, odds=comparer.of_dice(change.old.value, change.new.value))
    return change


def _effects(
    subject: Subject, is_reworked: bool, behind: list[Subject | None], odds: tuple[OddsChange, ...]
) -> Iterator[Change]:
    """Yield the odds once. A row or a hidden edit (None) counts only if the odds moved."""
    if is_reworked and odds:
        yield Change(ChangeKind.CHANGED, subject, ODDS, odds=odds)
        odds = ()
    for cause in sorted(behind, key=lambda each: (not each, each and each.sort == "table")):
        if odds or (cause and cause.sort != "table"):
            field = ODDS if odds else None
            yield Change(ChangeKind.CHANGED, subject, field, odds=odds, cause=cause)
        odds = ()


def _effects_of_rows(
    was: Rule, rule: Rule, causes: Causes, comparer: OddsComparer, told: set[Subject | None]
) -> Iterator[Change]:
    """Yield the odds that moved for the rows that a rule takes, once for each edit behind them."""
    for cause, name, row in islice(dict.fromkeys(causes.rows_taken(rule)), _MOST_ROWS):
        if cause not in told and (odds := comparer.of_rule_with(was, rule, name, row)):
            told.add(cause)
            yield Change(ChangeKind.CHANGED, Subject.of(rule), ODDS, odds=odds, cause=cause)


def _under_cause(change: Change, first_causes: dict[Subject, Subject]) -> Change:
    """Return the change, with a cause if it is an example corrected for an edit elsewhere."""
    field = change.field
    is_example = field and field.part == "example" and change.kind is ChangeKind.CHANGED
    return replace(change, cause=first_causes.get(change.subject)) if is_example else change
