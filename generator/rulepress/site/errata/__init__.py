"""What a site tells of a book's editions: their changes, their history, and what moved where."""

from .chronicle import Chronicle
from .edition import Errata

__all__ = ["Chronicle", "Errata"]
