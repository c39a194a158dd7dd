"""An edition's search index, cut into small files so that a search loads only what it needs."""

from .context import SearchContext
from .index import SearchIndex
from .passages import Passage, Rank, WeightedWords, weighted_words
from .splitting import passages_of
