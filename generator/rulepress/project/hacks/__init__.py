"""Finishes each hack with what the front end cannot do: run its tests, and compare editions."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial

from ...diagnostics import Code, Refusal, Report
from ...frontend.resolve.hacks.blame import Blame
from ...frontend.resolve.pages.outline import Outline
from ...frontend.resolve.pins import Pin
from ...frontend.source.files import Sources
from ...frontend.source.written_form import Inheritance, Parent, WrittenForm
from ...releases.edition import Edition, Original
from ...releases.pins import pinned_release
from ...util.cache import Cache
from ..pins import PinnedReleases, warn_if_withdrawn


class Hacks:
    def __init__(self, pins: PinnedReleases, report: Report) -> None:
        self._pins, self._report = pins, report
        self._inheritances: dict[str, Inheritance] = {}  # by the hack's id

    def finished(
        self,
        draft: Edition,
        outline: Outline | None,
        draft_of: Callable[[str], Edition],
        report: Report,
    ) -> Edition:
        """Return a sound draft. A hack gets its original, and loses the tests that it breaks."""
        if not outline or not (inheritance := outline.book.inheritance):
            return draft
        self._inheritances.setdefault(draft.book.id, inheritance)
        pin = Pin.of(inheritance.parent.name, inheritance.pin)
        parent = self._pins.release(pin) if pin.version else draft_of(pin.book)
        warn_if_withdrawn(parent, pin, report)
        from .inherited_tests import without_broken_tests  # slow to load

        book = without_broken_tests(draft.book, parent.book, inheritance, report)
        return replace(draft, content=book, original=_as_original(parent))

    def warn_of_errata(self, draft: Edition, releases: Sequence[Edition]) -> None:
        """Warn where the parent has changed something that the hack overrides."""
        inheritance, now = self._inheritances.get(draft.book.id), draft.original
        if inheritance and now and (before := self._extended_before(now, releases)):
            from .overridden import overridden_errata  # slow to load

            self._report.extend(overridden_errata(draft.book, before, now, inheritance))

    def _extended_before(self, now: Original, releases: Sequence[Edition]) -> Original | None:
        """Return the other edition of its parent that a hack was written for, if there is one.

        Only a release records that. Without one, it is taken to be the edition before `now`.
        """
        if originals := [e.original for e in releases if e.original and e.original.id == now.id]:
            last = originals[-1]
            return None if now.version and last.version == now.version else last
        if now.version and (follows := self._pins.release(Pin(now.id, now.version.name)).follows):
            with suppress(Refusal):  # it may never have been imported
                return _as_original(self._pins.release(Pin(now.id, follows.name)))
        return None

    @contextmanager
    def blaming(self, id: str) -> Iterator[Report]:
        """Give a report whose faults in what the book inherits are moved to its own files."""
        if id not in self._inheritances:
            yield self._report
            return
        yield (faults := Report())
        self._report.extend(Blame(self._inheritances[id]).moved(faults))


def with_original(draft: Edition, draft_of: Callable[[str], Edition]) -> Edition:
    """Return the edition, whose original is made anew by `draft_of` if that is a draft too."""
    if draft.version or not draft.original or draft.original.version:
        return draft
    return replace(draft, original=_as_original(draft_of(draft.original.id)))


def _as_original(parent: Edition) -> Original:
    return Original(parent.book.id, parent.version, parent.digest, parent.book)
