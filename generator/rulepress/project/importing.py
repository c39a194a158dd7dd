"""Imports a book into a project, or into a folder that thereby becomes one."""

from pathlib import Path

from ..backends.python.names import package_name
from ..diagnostics import Code, Progress, Refusal
from ..editing.starter import check_book_id
from ..importer import Imported, import_book
from ..importer.names import cleaned
from ..model.display import slug
from .driver import Project
from .folder import SOURCES
from .run import Run

_OUTPUT_AND_SETTINGS = (SOURCES, "site", "build", "site_templates", "mkdocs.yml")


def import_into(
    start: Path,
    path: Path,
    book: str | None,
    run: Run,
    progress: Progress,
    encoding: str | None = None,
) -> Imported:
    """Return what was written. Without `book`, the id comes from what is imported."""
    try:
        project = Project.find(start, run)
    except Refusal:
        project = Project(start.resolve(), run)
    id = slug(cleaned(path.resolve().stem)) if book is None else book
    check_book_id(id)
    _refuse_if_taken(project, id)
    own = [project.root / name for name in _OUTPUT_AND_SETTINGS]
    imported = import_book(path, project.sources.root / id, own, run.report, progress, encoding)
    progress("Checking the book", 0, 0)
    Project(project.root, run).edition(id)
    return imported


def _refuse_if_taken(project: Project, id: str) -> None:
    folder = project.sources.root / id
    alike = (each for each in project.folders if package_name(slug(each)) == package_name(slug(id)))
    if taken := id if folder.exists() and any(folder.rglob("*")) else next(alike, None):
        message = f"{SOURCES}/{taken} is there already, and an import replaces nothing"
        hint = "choose another id with `--book`, or move that folder away"
        raise Refusal.of(Code.CANNOT_WRITE, None, message, hint)
