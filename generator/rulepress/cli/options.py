"""The options that several commands take."""

from pathlib import Path
from typing import Annotated

import typer

from .output import Format

Folder = Annotated[Path, typer.Option("-C", metavar="DIR", help="The project's folder.")]
BookId = Annotated[str | None, typer.Option("--book", metavar="ID", help="One book, by folder.")]
Output = Annotated[Format, typer.Option("--format", help="How to print the answer.")]
Strict = Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")]
At = Annotated[str | None, typer.Option("--at", metavar="VERSION", help="Use a release.")]

HERE = Path()
