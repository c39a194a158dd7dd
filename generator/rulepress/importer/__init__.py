"""Turns a book that was written elsewhere into a book's sources."""

from .account import Account
from .converting import convert_pages
from .lost_words import warn_of_lost_words
from .steps import Imported, import_book
