"""JSON Schemas of a book's YAML, which give an editor completion and inline errors."""

from .editors import SCHEMA_FOLDER, editor_files, write_schemas
from .shapes import schema_of
