"""Turns a book that was written elsewhere into a book's sources."""

from .steps import Imported, import_book
