"""An edition's search index, cut into small files so that a search loads only what it needs."""

from .entries import SearchEntry, entries_of
from .index import SearchIndex
