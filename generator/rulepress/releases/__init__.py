"""Frozen books: their version numbers, how they are stored, and what changed between them."""

from .store import (
    DRAFT,
    LATEST,
    Edition,
    read_release,
    refuse_if_released,
    release_versions,
    same_book,
    warn_of_gaps,
    write_release,
)
from .versions import Version, latest_of, next_version

__all__ = [
    "DRAFT",
    "LATEST",
    "Edition",
    "Version",
    "latest_of",
    "next_version",
    "read_release",
    "refuse_if_released",
    "release_versions",
    "same_book",
    "warn_of_gaps",
    "write_release",
]
