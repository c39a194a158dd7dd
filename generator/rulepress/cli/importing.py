"""The `import` command."""

import os
from pathlib import Path
from typing import Annotated

import typer

from ..diagnostics import plural
from .options import HERE, Folder, Output, Strict
from .output import Format, replying
from .progress import ProgressLines

Original = Annotated[
    Path,
    typer.Argument(
        metavar="PATH", help="A Markdown, text, CSV, TSV or XLSX file; a folder; a zip."
    ),
]
NewBookId = Annotated[str | None, typer.Option("--book", metavar="ID", help="The new book's id.")]


def import_(
    path: Original,
    folder: Folder = HERE,
    book: NewBookId = None,
    format: Output = Format.TEXT,
    strict: Strict = False,
) -> None:
    """Turn a book that was written elsewhere into sources."""
    from ..project.importing import import_into

    with replying(format, strict=strict) as reply:
        # Like git, `-C` says where a relative path starts, if it names nothing from here.
        original = path if path.exists() or not (folder / path).exists() else folder / path
        made = import_into(folder, original, book, reply.run, ProgressLines())
        reply.lines = [
            f"Wrote {os.path.relpath(made.folder)}: {plural(made.pages, 'page')}, "
            f"{plural(made.tables, 'table')} in YAML, {made.plain_tables:,} kept plain, "
            f"{plural(made.files, 'other file')}.",
            "To see it: rulepress serve" + f" -C {folder}" * (folder != HERE),
        ]
