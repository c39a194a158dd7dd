"""Gives each hack its parent, and finishes it with what the front end cannot do alone."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial

from ...diagnostics import Code, Refusal, Report
from ...frontend.resolve.hacks.blame import Blame
from ...frontend.resolve.hacks.parents import Pin
from ...frontend.resolve.pages.outline import Outline
from ...frontend.source.files import Sources
from ...frontend.source.written_form import Inheritance, Parent, WrittenForm
from ...releases.edition import Edition, Original
from ...releases.pins import pinned_release
from ...util.cache import Cache


class Hacks:
    def __init__(self, sources: Sources, cache: Cache, report: Report) -> None:
        self._sources, self._cache, self._report = sources, cache, report
        self._releases: dict[Pin, Edition] = {}
        self._parents: dict[Pin, Parent] = {}
        self._inheritances: dict[str, Inheritance] = {}  # by the hack's id

    def release(self, pin: Pin) -> Edition:
        """Return the release that a pin names, which may be an imported one."""
        if pin not in self._releases:
            self._releases[pin] = pinned_release(self._sources, pin, self._cache)
        return self._releases[pin]

    def parent(self, pin: Pin) -> Parent:
        """Return the release as a hack starts from it."""
        if pin not in self._parents:
            release = self.release(pin)
            inputs, read = (release.digest, release.files), partial(_as_parent, release, pin)
            self._parents[pin] = self._sources.memo.recall(("parent", str(pin)), inputs, read)
        return self._parents[pin]

    def finished(
        self,
        draft: Edition,
        outline: Outline | None,
        draft_of: Callable[[str], Edition],
        report: Report,
    ) -> Edition:
        """Return a sound draft with its original and its tests settled, if it is a hack."""
        if not outline or not (inheritance := outline.book.inheritance):
            return draft
        self._inheritances.setdefault(draft.book.id, inheritance)
        pin = Pin.of(inheritance.parent.name, inheritance.pin)
        parent = self.release(pin) if pin.version else draft_of(pin.book)
        if parent.withdrawal:
            message = f"release {parent.name} of `{pin.book}` is withdrawn"
            report.warning(Code.UNKNOWN_RELEASE, pin.span, message, "extend a release that stands")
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
        if now.version and (follows := self.release(Pin(now.id, now.version.name)).follows):
            with suppress(Refusal):  # it may never have been imported
                return _as_original(self.release(Pin(now.id, follows.name)))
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


def has_new_pin(draft: Edition, release: Edition) -> bool:
    """Return whether a hack has moved to another edition of its parent, which is itself news."""
    now, then = draft.original, release.original
    return bool(now and then and now.version != then.version)


def _as_parent(release: Edition, pin: Pin) -> Parent:
    form = release.written_form() if release.written_form else _written_back(release, pin)
    return Parent(str(pin), release.book, release.files, form)


def _as_original(parent: Edition) -> Original:
    return Original(parent.book.id, parent.version, parent.digest, parent.book)


def _written_back(release: Edition, pin: Pin) -> WrittenForm:
    from ...releases.writing_back import written_back  # which only an older release needs

    try:
        return written_back(release.book)
    except (LookupError, ValueError, TypeError, StopIteration) as error:  # it may be forged
        message = f"`{pin}` holds what no sources could have given, so it cannot be extended"
        hint = "extend another release; if Rulepress did write it, report this as a bug"
        raise Refusal.of(Code.RELEASE_UNREADABLE, pin.span, message, hint) from error
