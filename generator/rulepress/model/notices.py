"""A book's credit and licence, for the files that are made from it and have no pages."""

from .book import Book
from .display import plain


def notices_of(book: Book) -> str:
    """Return the credit and the licence, each on a line of its own. A link keeps its address."""
    return "\n".join(plain(each) for each in (book.credit, book.license) if each)
