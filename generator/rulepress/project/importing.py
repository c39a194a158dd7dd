"""Imports a book into a project, and converts what is still plain in a book that is there."""

from collections.abc import Callable
from pathlib import Path

from ..backends.python.names import package_name
from ..diagnostics import Code, Progress, Refusal, Report, Severity, plural
from ..editing.starter import check_book_id
from ..importer import Imported, convert_pages, import_book, warn_of_lost_words
from ..importer.names import cleaned
from ..importer.sites import SETTINGS_FILES
from ..model.display import slug
from ..model.labels import ENGLISH
from ..releases import Edition
from ..site.render.standalone import Standalone
from ..util.files import replace_files
from .driver import Project
from .folder import SOURCES
from .imported_site import apply_changes
from .release_files import import_release
from .run import Run

_OUTPUT_AND_SETTINGS = (SOURCES, "site", "build", "site_templates", "mkdocs.yml")


def import_into(
    start: Path,
    path: Path,
    book: str | None,
    run: Run,
    progress: Progress,
    encoding: str | None = None,
    name_of: Callable[[Path], str] = str,
) -> list[str]:
    """Return a short account, and write a full one beside the book.

    A folder that is no project becomes one. Without `book`, the id comes from what is imported.
    """
    project = _project_at(start, run)
    path = path.parent if path.name in SETTINGS_FILES and path.is_file() else path
    id = slug(cleaned(path.resolve().stem)) if book is None else book
    check_book_id(id)
    _refuse_if_taken(project, id)
    own = [project.root / name for name in _OUTPUT_AND_SETTINGS]
    imported = import_book(path, project.sources.root / id, own, run.report, progress, encoding)
    if imported.site:
        apply_changes(project, imported.site)
    progress("Checking the book", 0, 0)
    summary = [
        f"Wrote {name_of(imported.folder)}: {imported.summary}.",
        *imported.account.of_entries,
    ]
    account_file = project.sources.root / f"{id}.import.md"
    try:
        edition = Project(project.root, run).edition(id)
        progress("Comparing words", 0, 0)
        summary += [_compare_words(imported, edition, run.report)]
    finally:
        account = imported.account.as_markdown(path.resolve().name, summary, run.report)
        replace_files({account_file: account})
    return [*summary, f"The full account is in {name_of(account_file)}."]


def import_release_into(
    start: Path, path: Path, book: str | None, run: Run, name_of: Callable[[Path], str] = str
) -> list[str]:
    """Put another project's release in place, and return a short account."""
    pin, folder = import_release(_project_at(start, run), path, book)
    return [
        f"Wrote {name_of(folder)}. Commit it; it is not published.",
        f"To make a hack of it, write `extends: {pin}` in a new book's book.yaml.",
    ]


def _project_at(start: Path, run: Run) -> Project:
    try:
        return Project.find(start, run)
    except Refusal:
        return Project(start.resolve(), run)


def convert(project: Project, name: str, book: str | None, progress: Progress) -> list[str]:
    """Make data of the tables and entries in a page or a folder, and return an account of it.

    If the book would then have an error, every file is put back.
    """
    path, report = Path(name).resolve(), project.run.report
    holder = project.book_holding(path) if path.exists() else None
    id = project.only(book or holder)
    name = path.relative_to(project.folders[id].resolve()).as_posix() if holder == id else name
    before = Run()  # what the book warns of already is no news
    try:
        conversion = convert_pages(
            Project(project.root, before).outline(id), name, report, progress
        )
    finally:
        report.extend(before.report if before.report.failures else ())
    old = {path: path.read_bytes() if path.exists() else None for path in conversion.files}
    replace_files({p: _with_line_ends(text, old[p]) for p, text in conversion.files.items()})
    after = Run()
    try:
        Project(project.root, after).edition(id)
    except BaseException:
        replace_files(old)
        reasons = (each.message for each in after.report if each.severity is Severity.ERROR)
        if reason := next(reasons, None):
            message = f"nothing was converted, since the book would have an error: {reason}"
            raise Refusal.of(Code.CANNOT_WRITE, None, message, "convert fewer pages") from None
        raise
    return conversion.account.as_lines(len(conversion.files))


def _with_line_ends(text: str, old: bytes | None) -> str:
    return text.replace("\n", "\r\n") if old and b"\r\n" in old else text


def _compare_words(imported: Imported, edition: Edition, report: Report) -> str:
    """Warn of the original's words that the rendered pages lack, and return a sentence on it."""
    render = Standalone(edition, ENGLISH, lambda _: "#").page
    lost = warn_of_lost_words(imported.pages, edition.book, render, report)
    return f"The pages lack {plural(lost, 'word')} of the original." if lost else "No word is lost."


def _refuse_if_taken(project: Project, id: str) -> None:
    folder = project.sources.root / id
    alike = (each for each in project.folders if package_name(slug(each)) == package_name(slug(id)))
    if taken := id if folder.exists() and any(folder.rglob("*")) else next(alike, None):
        message = f"{SOURCES}/{taken} is there already, and an import replaces nothing"
        hint = "choose another id with `--book`, or move that folder away"
        raise Refusal.of(Code.CANNOT_WRITE, None, message, hint)
