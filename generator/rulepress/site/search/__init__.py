"""An edition's search index, cut into small files so that a search loads only what it needs."""

from .index import SearchIndex
from .passages import Passage, Rank, WeightedWords, weighted_words
from .places import Places
from .splitting import passages_of
