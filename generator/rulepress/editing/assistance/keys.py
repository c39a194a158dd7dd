"""Looks up the keys that may stand at a place in a book's YAML, and what each one means."""

from functools import cache

from ...frontend.source.files import path_in_book
from ...frontend.source.folder import BOOK_FILES
from ...frontend.source.front_matter import PAGE_SETTINGS
from ...frontend.source.shapes import BookShape, DataFileShape
from ..schema.shapes import Schema, schema_of
from .cursor import Cursor

_schema_of = cache(schema_of)


def is_in_book_file(cursor: Cursor) -> bool:
    return path_in_book(cursor.file.name) in BOOK_FILES


def schema_at(cursor: Cursor) -> Schema:
    """Return the schema of what holds the cursor, which is empty if anything may stand there."""
    if cursor.path is None:
        return {}
    schema = _schema_of(BookShape if is_in_book_file(cursor) else DataFileShape)
    if cursor.is_in_markdown:
        schema = {"properties": {key: schema["properties"][key] for key in PAGE_SETTINGS}}
    for step in cursor.path:
        if isinstance(step, int):
            schema = schema.get("items", {})
        else:
            own = schema.get("properties", {}).get(step)
            schema = own or schema.get("additionalProperties") or {}
    return schema
