"""Freezes, amends and withdraws a book's releases."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date
from pathlib import Path

from ..diagnostics import Code, Refusal, listed
from ..errata import Pairing, api_breaks, compare
from ..model import Book
from ..releases import (
    Edition,
    Version,
    next_version,
    refuse_if_released,
    release_versions,
    standing_versions,
    write_release,
)
from ..releases.lineage import previous_of
from ..releases.notes import linked_notes
from ..releases.status import Withdrawal, read_status, write_status
from ..releases.store import RELEASES
from .comparing import rename_hints
from .driver import Project
from .pins import has_new_pin
from .translations import same_translations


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
    project.run.report.extend(rename_hints(project, pairing))
    is_compatible = previous.is_final and previous.numbers[0] == version.numbers[0]
    if is_compatible and (breaks := list(api_breaks(pairing))):
        message = f"{version} breaks code written for {previous}: {listed(breaks, quote='')}"
        hint = "release it as `major`; if something was renamed, `formerly` keeps its old name"
        project.run.report.warning(Code.BREAKING_RELEASE, None, message, hint)


def _addresses(book: Book) -> object:
    """Return where everything is. A move changes no rule, but is reason enough to release."""
    return book.homes, book.nav, {page.path: page.formerly for page in book.pages}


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
