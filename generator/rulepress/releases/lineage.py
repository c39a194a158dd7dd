"""Which release of a book came before which."""

from collections.abc import Iterable, Sequence

from .edition import Edition
from .versions import Version


def previous_of(version: Version, versions: Iterable[Version]) -> Version | None:
    """Return the version before this one. A final version skips pre-releases, as players do."""
    earlier = (each for each in versions if each < version)
    return max((each for each in earlier if each.is_final or not version.is_final), default=None)


def edition_before(edition: Edition, editions: Sequence[Edition]) -> Edition | None:
    """Return the release that this one was frozen after: a later 1.2.1 leaves 1.3.0 as it is."""
    released = {each.version: each for each in editions if each.version}
    if edition.version is None:
        return released[max(released)] if released else None
    previous = edition.follows
    if previous and previous not in released:
        # Any number between the two was given later.
        previous = previous_of(edition.version, [each for each in released if each < previous])
    return released[previous] if previous else None
