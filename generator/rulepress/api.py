"""The functions that other Python programs call."""

from os import PathLike
from pathlib import Path
from types import ModuleType

from .backends.python.package import load_module
from .diagnostics import Refusal, Report
from .evaluate import Odds
from .ir.lowering import lower_book
from .model import Book
from .project import questions
from .project.driver import Project
from .project.run import Run


def load(
    path: str | PathLike[str] = ".", book: str | None = None, at: str | None = None
) -> ModuleType:
    """Return a book's rules, as its compiled package would have them.

    `path` is a project, or a book's folder in one. `at` names a release in place of the sources.
    Raises `Refusal`, a `ValueError`, with the `diagnostics` of a faulty book.
    """
    return load_module(lower_book(_book(Path(path), book, at)))


def odds_of(
    formula: str,
    path: str | PathLike[str] | None = None,
    book: str | None = None,
    at: str | None = None,
) -> Odds:
    """Return a formula's exact odds. With a `path`, it may use that book's rules and tables."""
    chosen = questions.NO_BOOK if path is None else _book(Path(path), book, at)
    report = Report()
    with report.catching():
        return questions.odds_of(questions.Question.ask(formula, chosen, report))
    raise Refusal(report)


def _book(path: Path, id: str | None, at: str | None) -> Book:
    run = Run()
    with run.report.catching():
        project = Project.find(path, run)
        return project.rules(project.only(id or project.book_holding(path)), at)
    raise Refusal(run.report)
