"""Reads a whole site that another generator built: its settings, its menu and its addresses."""

from pathlib import Path

from ...diagnostics import Report
from ..originals import Originals
from .old_site import OldSite, ProjectChanges

__all__ = ["SETTINGS_FILES", "OldSite", "ProjectChanges", "find_site"]

_MKDOCS, _JEKYLL = ("mkdocs.yml", "mkdocs.yaml"), ("_config.yml", "_config.yaml")
SETTINGS_FILES = (*_MKDOCS, *_JEKYLL)


def find_site(originals: Originals, book_ids: list[str], report: Report) -> OldSite | None:
    """Return the site that the originals are, if they are one. `book_ids` are the project's."""
    if settings := _settings_file(originals, _MKDOCS):
        from .mkdocs.site import MkDocsSite  # slow to load

        if site := MkDocsSite.at(settings, originals, book_ids, report):
            return site
    if settings := _settings_file(originals, _JEKYLL):
        from .jekyll.site import JekyllSite  # slow to load

        return JekyllSite(settings, originals, book_ids, report)
    return None


def _settings_file(originals: Originals, names: tuple[str, ...]) -> Path | None:
    """Return the file at the top of a folder, or in `docs/`, where GitHub Pages looks too."""
    paths = (originals.sources.root / folder / name for folder in ("", "docs") for name in names)
    return next(filter(Path.is_file, paths), None) if originals.is_folder else None
