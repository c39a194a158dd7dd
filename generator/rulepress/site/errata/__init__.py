"""What a site tells of a book's editions: their changes, their history, and what moved where."""

from .differences import Differences
from .edition import Errata
from .history import History, LatestPages
