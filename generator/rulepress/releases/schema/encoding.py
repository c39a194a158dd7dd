"""A book as the bytes of `book.json` and back. Both ways pass through the schema."""

import re

from pydantic import ValidationError
from pydantic_core import ErrorDetails, to_json

from ...model import Book
from .book import StoredBook
from .reading import book_from_stored
from .reading_formulas import UnknownWordError
from .writing import book_to_json

_LINE_DEPTH = 4  # the book, its definitions, a table and its rows: a row is never split
_LONGEST_UNSPLIT = 100
_WORD = re.compile(r"[a-z][a-z0-9_]{0,39}")


def encode_book(book: Book) -> bytes:
    """Return the book in format 2, without the keys that have the schema's default."""
    stored = StoredBook.model_validate_json(to_json(book_to_json(book)))
    # Pydantic 2.9 warns wrongly of a list in a union, and the data has just been validated.
    return in_lines(stored.model_dump(exclude_defaults=True, warnings=False), _LINE_DEPTH)


def decode_book(content: str | bytes, id: str) -> Book:
    """Return the book that JSON in format 2 holds, or raise an error if it holds none."""
    try:
        return book_from_stored(StoredBook.model_validate_json(content), id)
    except ValidationError as error:
        for word in map(_unknown_word, error.errors()):
            if isinstance(word, str) and _WORD.fullmatch(word):
                raise UnknownWordError(word) from error
        raise


def _unknown_word(fault: ErrorDetails) -> object:
    """Return the key, kind or choice that the schema does not list, if that is the fault."""
    match fault["type"]:
        case "extra_forbidden":
            return fault["loc"][-1]
        case "union_tag_invalid":
            return fault["input"]["kind"]
        case "literal_error":
            return fault["input"]
    return None


def in_lines(value: object, depth: int) -> bytes:
    """Return JSON with a line for each row or so, which keeps it small and its diffs short."""
    flat = to_json(value)
    if len(flat) <= _LONGEST_UNSPLIT or not depth or not isinstance(value, tuple | dict):
        return flat
    if isinstance(value, tuple):
        return b"[\n" + b",\n".join(in_lines(item, depth - 1) for item in value) + b"\n]"
    pairs = (to_json(key) + b":" + in_lines(item, depth - 1) for key, item in value.items())
    return b"{\n" + b",\n".join(pairs) + b"\n}"
