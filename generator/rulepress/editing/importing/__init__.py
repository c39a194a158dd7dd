"""Turns a book that was written elsewhere into a book's sources."""

from .importer import Imported, Progress, import_book

__all__ = ["Imported", "Progress", "import_book"]
