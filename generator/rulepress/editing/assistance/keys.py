"""Looks up the keys that may stand at a place in a book's YAML, and what each one means."""

from functools import cache

from ...frontend.source.folder import BOOK_FILES
from ...frontend.source.front_matter import PAGE_SETTINGS
from ...frontend.source.shapes import BookShape, DataFileShape
from ..schema.shapes import Schema, schema_of
from .cursor import Cursor

_schema_of = cache(schema_of)


def is_book_file(name: str) -> bool:
    return name.split("/", 2)[-1] in BOOK_FILES


def schema_at(cursor: Cursor) -> Schema:
    """Return the schema of what holds the cursor, which is empty if anything may stand there."""
    name = cursor.file.name
    schema = _schema_of(BookShape if is_book_file(name) else DataFileShape)
    if name.lower().endswith(".md"):
        schema = {"properties": {key: schema["properties"][key] for key in PAGE_SETTINGS}}
    for step in cursor.path or ():
        if isinstance(step, int):
            schema = schema.get("items", {})
        else:
            schema = (
                schema.get("properties", {}).get(step) or schema.get("additionalProperties") or {}
            )
    return {} if cursor.path is None else schema
