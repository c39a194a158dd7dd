"""Frozen books: their version numbers, and how they are stored and read."""

from .edition import DRAFT, LATEST, Edition, Translation, same_book
from .reader import read_release
from .store import (
    refuse_if_released,
    release_versions,
    standing_versions,
    warn_of_missing_releases,
    write_release,
)
from .versions import Version, latest_of, next_version
