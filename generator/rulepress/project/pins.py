"""The releases that a project's books extend or use."""

from functools import cache, partial

from ..diagnostics import Code, Refusal, Report
from ..frontend.resolve.pins import Pin
from ..frontend.source.files import Sources
from ..frontend.source.written_form import Parent, WrittenForm
from ..model.used_books import UsedBook
from ..releases.edition import Edition
from ..releases.pins import pinned_release
from ..util.cache import Cache


class PinnedReleases:
    """Gives the release that a pin names, which may be an imported one. Each is read once."""

    def __init__(self, sources: Sources, disk_cache: Cache, report: Report) -> None:
        self._memo, self._report = sources.memo, report
        self.release = cache(partial(pinned_release, sources, cache=disk_cache))
        self.as_parent = cache(self._as_parent)

    def as_used(self, pin: Pin) -> UsedBook:
        """Return the release as a supplement borrows from it."""
        release = self.release(pin)
        warn_if_withdrawn(release, pin, self._report)
        book = self._memo.recall(("used", str(pin)), release.digest, lambda: release.book)
        return UsedBook(book, release.name, release.files)

    def _as_parent(self, pin: Pin) -> Parent:
        """Return the release as a hack starts from it."""
        release = self.release(pin)

        def read() -> Parent:
            return Parent(str(pin), release.book, release.files, _form_of(release, pin))

        return self._memo.recall(("parent", str(pin)), (release.digest, release.files), read)


def warn_if_withdrawn(edition: Edition, pin: Pin, report: Report) -> None:
    if edition.withdrawal:
        message = f"release {edition.name} of `{pin.book}` is withdrawn"
        report.warning(Code.UNKNOWN_RELEASE, pin.span, message, "name a release that stands")


def has_new_pin(draft: Edition, release: Edition) -> bool:
    """Return whether the book extends or uses another edition now, which is reason to release."""
    now, then = draft.original, release.original
    has_new_parent = bool(now and then and now.version != then.version)
    return has_new_parent or draft.book.uses != release.book.uses


def _form_of(release: Edition, pin: Pin) -> WrittenForm:
    """Return the release's written form, which is worked out again if it was frozen without."""
    if release.written_form:
        return release.written_form()
    from ..releases.writing_back import written_back  # which only an older release needs

    try:
        return written_back(release.book)
    except (LookupError, ValueError, TypeError, StopIteration) as error:  # it may be forged
        message = f"`{pin}` holds what no sources could have given, so it cannot be extended"
        hint = "extend another release; if Rulepress did write it, report this as a bug"
        raise Refusal.of(Code.RELEASE_UNREADABLE, pin.span, message, hint) from error
