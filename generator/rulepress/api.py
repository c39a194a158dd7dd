"""The Python face of Rulepress. It imports the compiler late, since pytest loads this package."""

from __future__ import annotations

from os import PathLike
from pathlib import Path
from types import ModuleType

from .book import Book
from .diagnostics import Refusal


def load(
    path: str | PathLike[str] = ".", book: str | None = None, at: str | None = None
) -> ModuleType:
    """A book's rules, as its compiled package would have them.

    `path` is a project, or a book's folder in one. `at` names a release in place of the sources.
    Raises `Refusal`, a `ValueError`, with the `diagnostics` of a faulty book.
    """
    from .codegen.package import load_module

    return load_module(_book(Path(path), book, at))


def _book(path: Path, id: str | None, at: str | None) -> Book:
    from .project import Project, Run

    run = Run()
    with run.report.catching():
        project = Project.find(path, run)
        return project.edition(project.only(id or project.book_holding(path)), at).book
    raise Refusal(run.report)
