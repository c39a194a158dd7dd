"""The `schema` command."""

import os

from ..editing.schema import SCHEMA_FOLDER, write_schemas
from ..project import Project
from .options import HERE, BookId, Folder, Output
from .output import Format, replying


def schema(folder: Folder = HERE, book: BookId = None, format: Output = Format.TEXT) -> None:
    """Write the JSON Schemas that give an editor completion and inline errors."""
    with replying(format) as reply:
        root = Project.find(folder, reply.run).root  # all books share the schemas
        advice = write_schemas(root)
        reply.lines = [f"Wrote the schemas in {os.path.relpath(root / SCHEMA_FOLDER)}."]
        reply.lines += filter(None, [advice])
