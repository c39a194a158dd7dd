"""Warns of the parent's errata that do not reach a hack, since the hack overrides them."""

from collections.abc import Iterator
from contextlib import suppress

from ...diagnostics import Code, Diagnostic, Refusal, Span, listed
from ...errata import Change, ChangeKind, Pairing, Subject, compare, lines_of
from ...frontend.resolve.tables.amendments import row_finder
from ...frontend.source.inherited import is_inherited
from ...frontend.source.written_form import Inheritance
from ...model import Book, RowRef, Table
from ...model.labels import ENGLISH
from ...releases.edition import Original

_LONGEST_QUOTE = 60


def overridden_errata(
    hack: Book, before: Original, now: Original, inheritance: Inheritance
) -> Iterator[Diagnostic]:
    """Yield a warning wherever the parent changed a part in which the hack has its own way."""
    if not _may_collide(before.book, now.book, inheritance):
        return
    differing: dict[tuple[str, str, str | None], set[str]] = {}
    for each in _edits(now.book, hack):
        differing.setdefault(_key(each.subject), set()).add(_path(each))
    by_place: dict[Span, list[Change]] = {}
    changed_rows = _changed_rows(inheritance)
    for each in _edits(before.book, now.book):
        paths = differing.get(_key(each.subject), set())
        is_lost = _path(each) in paths if each.field else bool(paths)
        if is_lost and (place := _place_of(each.subject, hack, inheritance, changed_rows)):
            by_place.setdefault(place, []).append(each)
    for place, changes in by_place.items():
        told = listed(map(_described, changes), quote="")
        message = f"`{now.name}` has changed what this overrides: {told}"
        hints = (
            f"`rulepress diff {before.name} {now.name}` shows all its errata",
            "make the same change here, or keep yours: this warning ends with your next release",
        )
        yield Diagnostic.warning(Code.OVERRIDDEN_ERRATUM, place, message, *hints)


def _may_collide(before: Book, now: Book, inheritance: Inheritance) -> bool:
    """Return whether anything that the hack overrides differs, which is quick to tell."""
    ids, paths = inheritance.definitions, inheritance.pages
    return any(before.definitions.get(id) != now.definitions.get(id) for id in ids) or any(
        before.page_at.get(path) != now.page_at.get(path) for path in paths
    )


def _edits(old: Book, new: Book) -> Iterator[Change]:
    """Yield the changes that follow from no other, less a whole definition or page that is gone."""
    for each in compare(Pairing(old, new)):
        is_dropped = each.subject.is_gone and each.subject.row is None
        if not (each.cause or is_dropped or _path(each) == "odds"):
            yield each


def _key(subject: Subject) -> tuple[str, str, str | None]:
    return subject.sort, subject.id, subject.row


def _path(change: Change) -> str:
    return change.field.full_path if change.field else ""


def _changed_rows(inheritance: Inheritance) -> dict[RowRef, Span]:
    """Return where each of the parent's rows is named under the latest `change` to its table."""
    places: dict[RowRef, Span] = {}
    for id, amendments in inheritance.amendments.items():
        if isinstance(table := inheritance.parent.book.definitions.get(id), Table):
            rows_named = row_finder(table)
            for name in amendments[-1].change:
                with suppress(Refusal):  # it names a row by what an override makes of it
                    for row in rows_named(name):
                        places.setdefault(RowRef(id, row.key), name.span)
    return places


def _place_of(
    subject: Subject, hack: Book, inheritance: Inheritance, changed_rows: dict[RowRef, Span]
) -> Span | None:
    """Return where the hack overrides the subject: at a row, a definition or a page."""
    if subject.sort == "page":
        return inheritance.pages.get("" if subject.id == "index" else subject.id)
    if subject.sort in ("book", "file") or not (whole := inheritance.definitions.get(subject.id)):
        return None
    if subject.row is None or not isinstance(table := hack.definitions[subject.id], Table):
        return whole
    if change := changed_rows.get(RowRef(subject.id, subject.row)):
        return change
    row = table.by_key.get(subject.row)
    return row.span if row and row.span and not is_inherited(row.span) else whole


def _described(change: Change) -> str:
    """Return a few words on a change, such as `Price of “Weapons: Sword” (10 → 12)`."""
    (line,), subject = lines_of([change], ENGLISH), f"“{change.subject}”"
    what = f"{line.name} of {subject}" if line.name else subject
    if change.kind in (ChangeKind.ADDED, ChangeKind.REMOVED):
        return f"{what} ({change.kind})"
    is_short = line.old and len(line.old + line.new) <= _LONGEST_QUOTE
    return f"{what} ({line.old} → {line.new})" if is_short else what
