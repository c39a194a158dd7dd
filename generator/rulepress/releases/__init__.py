"""Frozen books: their version numbers, how they are stored, and what changed between them."""

from .store import (
    DRAFT,
    LATEST,
    Edition,
    freeze,
    refuse_if_released,
    release_versions,
    same_book,
    thaw,
    warn_of_gaps,
)
from .versions import Version, latest_of, next_version

__all__ = [
    "DRAFT",
    "LATEST",
    "Edition",
    "Version",
    "freeze",
    "latest_of",
    "next_version",
    "refuse_if_released",
    "release_versions",
    "same_book",
    "thaw",
    "warn_of_gaps",
]
