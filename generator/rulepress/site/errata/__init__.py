"""What a site tells of a book's editions: their changes, their history, and what moved where."""

from .edition import Errata
from .history import History, LatestPages
