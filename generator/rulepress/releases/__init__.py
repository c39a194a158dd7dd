"""Frozen books: their version numbers, how they are stored, and how they are opened again."""

from .store import (
    DRAFT,
    LATEST,
    Edition,
    freeze,
    refuse_if_released,
    release_versions,
    same_book,
    thaw,
)
from .versions import Version, latest_of

__all__ = [
    "DRAFT",
    "LATEST",
    "Edition",
    "Version",
    "freeze",
    "latest_of",
    "refuse_if_released",
    "release_versions",
    "same_book",
    "thaw",
]
