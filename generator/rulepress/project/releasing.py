"""Freezes, amends and withdraws a book's releases, and compares two of its editions."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from functools import partial
from pathlib import Path

from ..diagnostics import Code, Diagnostic, Refusal, listed
from ..errata import Change, Pairing, api_breaks, compare, likely_renames
from ..frontend.resolve.hacks.parents import Pin
from ..model import Book
from ..releases import (
    DRAFT,
    LATEST,
    Edition,
    Version,
    next_version,
    refuse_if_released,
    release_versions,
    standing_versions,
    write_release,
)
from ..releases.lineage import edition_before, previous_of
from ..releases.notes import linked_notes
from ..releases.status import Withdrawal, read_status, write_status
from ..releases.store import RELEASES
from .driver import Project
from .folder import SOURCES
from .hacks import has_new_pin
from .run import Run
from .translations import same_translations


@dataclass(frozen=True)
class Comparison:
    old: Edition
    new: Edition
    changes: list[Change]
    hints: list[Diagnostic]
    translations: list[str] = field(default_factory=list)  # the languages whose PO file differs


def diff(project: Project, old_name: str, new_name: str | None, book: str | None) -> Comparison:
    if new_name and _names_book(project, new_name):
        new = _edition_named(project, Pin.of(new_name))
        old_name = old_name if _names_book(project, old_name) else f"{new.book.id}@{old_name}"
        return _diff_across(project, Pin.of(old_name), new)
    id = project.only(book)
    if _names_book(project, old_name):
        return _diff_across(project, Pin.of(old_name), project.edition(id, new_name))
    old, new = project.edition(id, old_name), project.edition(id, new_name)
    versions = release_versions(project.folders[id])
    later = (each for each in versions if old.version and each > old.version)
    between = _books_between(old, new, [old, *(project.edition(id, str(each)) for each in later)])
    pairing = Pairing(old.book_with_line_ends_of(new), new.book, between)
    hints = _rename_hints(project, pairing) if new.version is None else []
    languages = _retranslated(project.with_translations(old), project.with_translations(new))
    return Comparison(old, new, compare(pairing), hints, languages)


def diff_from_base(project: Project, base: Path, book: str | None) -> list[Comparison]:
    """Return what sets each book's draft apart from its draft in another copy of the project."""
    if not (base / SOURCES).is_dir():
        hint = "name the folder of another copy of this project"
        raise Refusal.of(Code.NO_BOOK, None, f"there is no {SOURCES} folder in {base}", hint)
    earlier, comparisons = Project(base.resolve(), Run()), []
    for id in project.chosen(book):
        new = project.with_translations(project.edition(id))
        old = _base_draft(earlier, id) if id in earlier.folders else Edition(Book(id, ""), {})
        pairing = Pairing(old.book_with_line_ends_of(new), new.book)
        hints, languages = _rename_hints(project, pairing), _retranslated(old, new)
        comparisons.append(Comparison(old, new, compare(pairing), hints, languages))
    return comparisons


def _retranslated(old: Edition, new: Edition) -> list[str]:
    """Return the languages whose PO file is new, changed or gone."""
    files = [{(code, each.source) for code, each in e.translations.items()} for e in (old, new)]
    return sorted({code for code, _ in files[0] ^ files[1]})


def _base_draft(base: Project, id: str) -> Edition:
    try:
        return base.with_translations(base.edition(id))
    except Refusal:
        message = f"`{id}` has errors in {base.root}, so it cannot be compared"
        hint = f"see them with `rulepress check -C {base.root}`"
        raise Refusal.of(Code.NO_BOOK, None, message, hint) from None


def _names_book(project: Project, name: str) -> bool:
    return "@" in name or (name in project.folders and name not in (DRAFT, LATEST))


def _edition_named(project: Project, pin: Pin) -> Edition:
    if pin.book in project.folders and pin.version in (None, LATEST):
        return project.edition(pin.book, pin.version)
    return project.hacks.release(pin)


def _diff_across(project: Project, pin: Pin, new: Edition) -> Comparison:
    """Compare another book's edition, such as `knave@1.0.0`, with this one."""
    original = new.original
    if original and pin.version and original.name == str(pin):  # which may be gone by now
        old = Edition(original.book, {}, original.version)
        return Comparison(old, new, compare(Pairing(old.book, new.book)), [])
    old = _edition_named(project, pin)
    return Comparison(old, new, compare(Pairing(old.book_with_line_ends_of(new), new.book)), [])


def release(project: Project, wanted: str, book: str | None, notes: str, day: str | None) -> Path:
    """Freeze a release and return its folder. `wanted` is a version, or the part to raise."""
    id = project.only(book)
    folder, released_on = project.folders[id], _date(day)
    versions = release_versions(folder)
    version = next_version(wanted, versions)
    refuse_if_released(folder, version)
    _refuse_if_named(project, id, version)
    project.sources.confine(folder / RELEASES)
    project.test(id)
    draft, previous = project.releasable(id), previous_of(version, versions)
    notes = linked_notes(notes, draft.book, version, project.run.report)
    if previous:
        earlier = project.edition(id, str(previous))
        pairing = Pairing(earlier.book_with_line_ends_of(draft), draft.book)
        is_news = _has_changed(pairing) or has_new_pin(draft, earlier)
        if not is_news and same_translations(draft, earlier):
            message = f"nothing has changed since {previous}, so there is nothing to release"
            raise Refusal.of(Code.NO_CHANGE, None, message, "edit the book, then release it")
        _review(project, pairing, previous, version)
    project.run.stop_unless_ok()
    edition = replace(
        draft,
        version=version,
        linked_versions={**_newest_of_others(project, id), **draft.linked_versions},
        follows=previous,
        date=released_on,
        notes=notes,
    )
    return write_release(edition, folder)


def amend(project: Project, name: str, book: str | None, notes: str | None) -> Path:
    """Replace a release's notes, and return the file of its status."""
    if notes is None:
        message = "`--amend` corrects a release's notes, and none are given"
        raise Refusal.of(Code.BAD_VALUE, None, message, 'add `--notes "The right words."`')
    release, notes = _release_and_notes(project, name, book, notes)
    return write_status(release, replace(read_status(project.sources, release), notes=notes))


def withdraw(project: Project, name: str, book: str | None, notes: str, day: str | None) -> Path:
    """Mark a release as withdrawn, and return the file of its status."""
    release, notes = _release_and_notes(project, name, book, notes)
    status = read_status(project.sources, release)
    withdrawn_on = status.withdrawal.date if status.withdrawal and day is None else _date(day)
    reason = notes or (status.withdrawal.notes if status.withdrawal else "")
    return write_status(release, replace(status, withdrawal=Withdrawal(withdrawn_on, reason)))


def reinstate(project: Project, name: str, book: str | None) -> Path:
    """Take back a release's withdrawal, and return the file of its status, which may be gone."""
    release, _ = _release_and_notes(project, name, book, "")
    status = read_status(project.sources, release)
    if not status.withdrawal:
        message = f"release {release.name} is not withdrawn"
        raise Refusal.of(Code.NO_CHANGE, None, message, "leave out `--undo` to withdraw it")
    return write_status(release, replace(status, withdrawal=None))


def _release_and_notes(
    project: Project, name: str, book: str | None, notes: str
) -> tuple[Path, str]:
    """Return the folder of the release with this number, and notes on it with their links."""
    id, version = project.only(book), Version.read(name)
    edition = project.edition(id, name)
    project.sources.confine(project.folders[id] / RELEASES)
    notes = linked_notes(notes, edition.book, edition.version or version, project.run.report)
    project.run.stop_unless_ok()
    return project.folders[id] / RELEASES / edition.name, notes


def _books_between(old: Edition, new: Edition, editions: list[Edition]) -> list[Book]:
    """Return the releases by which `new` comes from `old`, through which renames are followed."""
    between: list[Book] = []
    step = edition_before(new, editions)
    while step and step.version and old.version and step.version > old.version:
        between.insert(0, step.book)
        step = edition_before(step, editions)
    return between


def _refuse_if_named(project: Project, id: str, version: Version) -> None:
    """Refuse the number of a deleted release, if another release still refers to it."""
    for book, other in _readable_releases(project):
        if book == id and other.follows == version:
            harm = f"release {other.name} follows it, so its errata would be rewritten"
        elif Version.find(other.linked_versions.get(id, "")) == version:
            harm = f"release {other.name} of `{book}` links to it, so its links would be redirected"
        else:
            continue
        message = f"`{id}` once had a release {version}, and {harm}"
        hint = f"choose a new number, or restore {RELEASES}/{version} from version control"
        raise Refusal.of(Code.RELEASE_EXISTS, None, message, hint)


def _readable_releases(project: Project) -> Iterator[tuple[str, Edition]]:
    """Yield every book's releases, each with its book's id. `check` reports the damaged ones."""
    for id, folder in project.folders.items():
        for version in release_versions(folder):
            with suppress(Refusal):
                yield id, project.edition(id, version.name)


def _has_changed(pairing: Pairing) -> bool:
    return bool(compare(pairing)) or _addresses(pairing.old) != _addresses(pairing.new)


def _review(project: Project, pairing: Pairing, previous: Version, version: Version) -> None:
    project.run.report.extend(_rename_hints(project, pairing))
    is_compatible = previous.is_final and previous.numbers[0] == version.numbers[0]
    if is_compatible and (breaks := list(api_breaks(pairing))):
        message = f"{version} breaks code written for {previous}: {listed(breaks, quote='')}"
        hint = "release it as `major`; if something was renamed, `formerly` keeps its old name"
        project.run.report.warning(Code.BREAKING_RELEASE, None, message, hint)


def _addresses(book: Book) -> object:
    """Return where everything is. A move changes no rule, but is reason enough to release."""
    return book.homes, book.nav, {page.path: page.formerly for page in book.pages}


def _rename_hints(project: Project, pairing: Pairing) -> list[Diagnostic]:
    place_of = partial(project.place_of, pairing.new.id)
    return [
        Diagnostic.warning(Code.LIKELY_RENAME, place_of(each.subject), each.message, each.hint)
        for each in likely_renames(pairing)
    ]


def _newest_of_others(project: Project, id: str) -> dict[str, str]:
    others = {other: folder for other, folder in project.folders.items() if other != id}
    standing = {other: standing_versions(project.sources, each) for other, each in others.items()}
    return {other: str(versions[-1]) for other, versions in standing.items() if versions}


def _date(day: str | None) -> date:
    try:
        return date.today() if day is None else date.fromisoformat(day)
    except ValueError:
        hint = "write the year, the month and the day: `--date 2025-03-31`"
        raise Refusal.of(Code.BAD_DATE, None, f"`{day}` is not a date", hint) from None
