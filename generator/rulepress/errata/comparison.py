"""Puts a comparison together: the edits, what follows from them, and the odds that moved."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from ..model import Definition, Rule, Table
from .causes import Causes, is_working
from .definitions import definition_changes, summary
from .model import Change, Field, Kind, Shift, Subject
from .pages import book_changes, file_changes, page_changes, row_page_changes
from .pairing import Pairing
from .privacy import Privacy
from .readings import Reader
from .rows import row_changes
from .shifts import Scales, row_shifts

ODDS = Field("odds")


def compare_for_readers(pairing: Pairing) -> list[Change]:
    """Return the changes to what pages show, with no word of anything hidden."""
    privacy = Privacy(pairing)
    told = map(privacy.redacted, compare(pairing, privacy.allows))
    return [*told, *privacy.entrances_and_exits()]


def compare(pairing: Pairing, may_tell: Callable[[Change], bool] = lambda _: True) -> list[Change]:
    """Return every change that may be told from the old book to the new, in the new one's order."""
    scales = Scales(pairing)
    edits = [_with_dice_weighed(each, scales) for each in _edits(pairing)]
    causes = Causes(pairing, edits, may_tell)
    changes = [causes.traced(each) for each in edits]
    reworked = {each.subject for each in changes if is_working(each) and not each.cause}
    followers: dict[Subject, Subject] = {}
    for was, id in pairing.ids.items():
        old, new = pairing.old.definitions[was], pairing.new.definitions[id]
        if isinstance(new, Rule) or (isinstance(new, Table) and new.roll):
            subject, behind = Subject.of(new), causes.behind(new)
            if (subject in reworked or behind) and may_tell(Change(Kind.CHANGED, subject)):
                shifts = _shifts(old, new, pairing, scales)
                effects = list(_effects(subject, subject in reworked, behind, shifts))
                changes += effects
                if effects and effects[0].cause and subject not in reworked:
                    followers[subject] = effects[0].cause
    return [_under_cause(each, followers) for each in changes if may_tell(each)]


def _edits(pairing: Pairing) -> Iterator[Change]:
    old, new = Reader(pairing, is_old=True), Reader(pairing, is_old=False)
    earlier = {id: pairing.old.definitions[was] for was, id in pairing.ids.items()}
    for id, now in pairing.new.definitions.items():
        if (was := earlier.get(id)) is None:
            yield Change(Kind.ADDED, Subject.of(now), new=summary(now, new))
            continue
        yield from definition_changes(was, now, old, new)
        if isinstance(was, Table) and isinstance(now, Table):
            of_rows = list(row_changes(was, now, old, new))
            yield from of_rows
            yield from row_page_changes(was, now, old, new, of_rows)
    for id, was in pairing.old.definitions.items():
        if id not in pairing.ids:
            subject = replace(Subject.of(was), is_gone=True)
            yield Change(Kind.REMOVED, subject, old=summary(was, old))
    for changes_in in (page_changes, file_changes, book_changes):
        yield from changes_in(old, new)


def _with_dice_weighed(change: Change, scales: Scales) -> Change:
    if change.old and change.new and not change.shifts:
        return replace(change, shifts=scales.of_dice(change.old.value, change.new.value))
    return change


def _shifts(
    was: Definition, now: Definition, pairing: Pairing, scales: Scales
) -> tuple[Shift, ...]:
    if isinstance(was, Rule) and isinstance(now, Rule):
        return scales.of_rule(was, now)
    assert isinstance(was, Table) and isinstance(now, Table)
    pairs = pairing.rows(was.id)
    # A row whose range moved tells its own chance, and a new row thins out all the others alike.
    is_whole = len(was.rows) == len(pairs) == len(now.rows)
    return row_shifts(was, now, {k: k for k in pairs if pairs[k] == k and is_whole})


def _effects(
    subject: Subject, is_reworked: bool, behind: list[Subject | None], shifts: tuple[Shift, ...]
) -> Iterator[Change]:
    """Yield the odds once. A row or an untold edit (None) counts only if the odds moved."""
    if is_reworked and shifts:
        yield Change(Kind.CHANGED, subject, ODDS, shifts=shifts)
        shifts = ()
    for cause in sorted(behind, key=lambda each: (not each, each and each.sort == "table")):
        if shifts or (cause and cause.sort != "table"):
            yield Change(
                Kind.CHANGED, subject, ODDS if shifts else None, shifts=shifts, cause=cause
            )
        shifts = ()


def _under_cause(change: Change, followers: dict[Subject, Subject]) -> Change:
    """The examples of a rule that only follows an edit were corrected for that edit."""
    is_example = change.field and change.field.part == "example" and change.kind is Kind.CHANGED
    return replace(change, cause=followers.get(change.subject)) if is_example else change
