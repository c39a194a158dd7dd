"""The options that commands take."""

from pathlib import Path
from typing import Annotated

import typer

from .output import Format

Folder = Annotated[Path, typer.Option("-C", metavar="DIR", help="The project's folder.")]
BookId = Annotated[str | None, typer.Option("--book", metavar="ID", help="One book, by folder.")]
Output = Annotated[Format, typer.Option("--format", help="How to print the answer.")]
Strict = Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")]
At = Annotated[str | None, typer.Option("--at", metavar="VERSION", help="Use a release.")]
Original = Annotated[
    Path,
    typer.Argument(
        metavar="PATH", help="A Markdown, text, CSV, TSV or XLSX file; a folder; a zip."
    ),
]
NewBookId = Annotated[str | None, typer.Option("--book", metavar="ID", help="The new book's id.")]
Fix = Annotated[bool, typer.Option("--fix", help="Write the confident suggestions.")]

HERE = Path()
