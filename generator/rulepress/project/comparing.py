"""Compares two editions: of one book, of two books, or of two copies of a project."""

from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from ..diagnostics import Code, Diagnostic, Refusal
from ..errata import Change, Pairing, compare, likely_renames
from ..frontend.resolve.pins import Pin
from ..model import Book
from ..releases import (
    DRAFT,
    LATEST,
    Edition,
    release_versions,
)
from ..releases.lineage import edition_before
from .driver import Project
from .folder import SOURCES
from .run import Run


@dataclass(frozen=True)
class Comparison:
    old: Edition
    new: Edition
    changes: list[Change]
    hints: list[Diagnostic]
    translations: list[str] = field(default_factory=list)  # the languages whose PO file differs


def diff(project: Project, old_name: str, new_name: str | None, book: str | None) -> Comparison:
    """Return what changed between two editions. Without a `new_name`, the new one is the draft."""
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
    hints = rename_hints(project, pairing) if new.version is None else []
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
        hints, languages = rename_hints(project, pairing), _retranslated(old, new)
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
    return project.pins.release(pin)


def _diff_across(project: Project, pin: Pin, new: Edition) -> Comparison:
    """Compare another book's edition, such as `knave@1.0.0`, with this one."""
    original = new.original
    if original and pin.version and original.name == str(pin):  # which may be gone by now
        old = Edition(original.book, {}, original.version)
        return Comparison(old, new, compare(Pairing(old.book, new.book)), [])
    old = _edition_named(project, pin)
    return Comparison(old, new, compare(Pairing(old.book_with_line_ends_of(new), new.book)), [])


def _books_between(old: Edition, new: Edition, editions: list[Edition]) -> list[Book]:
    """Return the releases by which `new` comes from `old`, through which renames are followed."""
    between: list[Book] = []
    step = edition_before(new, editions)
    while step and step.version and old.version and step.version > old.version:
        between.insert(0, step.book)
        step = edition_before(step, editions)
    return between


def rename_hints(project: Project, pairing: Pairing) -> list[Diagnostic]:
    """Return a warning for each removal and addition that together look like a rename."""
    place_of = partial(project.place_of, pairing.new.id)
    return [
        Diagnostic.warning(Code.LIKELY_RENAME, place_of(each.subject), each.message, each.hint)
        for each in likely_renames(pairing)
    ]
