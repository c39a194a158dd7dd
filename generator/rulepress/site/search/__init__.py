"""An edition's search index, cut into small files so that a search loads only what it needs."""

from .entries import Entry, entries_of
from .index import Index

__all__ = ["Entry", "Index", "entries_of"]
