"""Exports an edition: to where the user asks, or to the site's downloads page."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from ..diagnostics import Code, Refusal, Report, listed
from ..export import DOWNLOADS, ExportJob, Files, download_files, export
from ..export.pdf import RenderedBook, print_pdf
from ..frontend.resolve.translations.files import language_code
from ..model import Book, public_part
from ..model.labels import Labels
from ..releases import Edition
from ..site.books import Addresses, SiteBook
from ..site.downloads import Download
from ..site.navigation.guide import Guide
from ..site.render.pages import PageRenderer
from ..site.render.standalone import Standalone, plain_html
from ..site.settings import TEMPLATES
from ..site.theme import Theme
from ..util.choices import ExportKind, Paper
from ..util.files import TEMPORARY, replace_files, writing
from .driver import Project
from .release_files import ENDING, packed_release


def export_edition(
    project: Project, edition: Edition, kind: ExportKind, paper: Paper, out: Path
) -> Path:
    """Export the edition, and return the file or folder that was written."""
    files: Files
    if kind is ExportKind.PDF:
        written = _file_at(out, edition, ".pdf")
        files = {written: _pdf_of(project, edition, paper, project.run.report)}
    elif kind is ExportKind.RELEASE:
        written = _file_at(out, edition, ENDING)
        files = {written: packed_release(project, edition)}
    else:
        written, files = export(_job(project, edition), kind, out)
    for path in filter(Path.exists, files):
        if path.resolve().is_relative_to(project.sources.root.resolve()):
            message = f"the export would replace {path}, which is among the sources"
            hint = "export to another place, or delete that file first"
            raise Refusal.of(Code.CANNOT_WRITE, None, message, hint)
    replace_files(files)
    return written


def _file_at(out: Path, edition: Edition, ending: str) -> Path:
    """Return `out` itself, or if that is a folder, a file in it that is named after the edition."""
    with writing(out):
        is_folder = out.is_dir() or not (out.suffix or out.exists())
    name = "-".join(filter(None, [edition.book.id, edition.language, edition.name]))
    return out / f"{name}{ending}" if is_folder else out


def downloads_of(project: Project, edition: Edition) -> list[Download]:
    """Return the files for the site's downloads page, which hold only what readers need."""
    public = replace(edition, content=public_part(edition.book))
    # What an export cannot express is for `export` to warn of: no one can mend an old release.
    job = replace(_job(project, edition), edition=public, report=Report())
    downloads = []
    with TemporaryDirectory(prefix="rulepress-") as empty:
        for kind in project.downloads:
            if kind is ExportKind.PDF:
                pdf = _pdf_of(project, edition, Paper.A4, job.report)
                downloads.append(Download(kind, f"{DOWNLOADS}/{job.stem}.pdf", pdf))
            else:
                downloads += (Download(*file) for file in download_files(job, kind, Path(empty)))
    return downloads


def in_language(project: Project, edition: Edition, typed: str | None) -> Edition:
    """Return the edition's translation into a language, or with none or its own, the edition."""
    language = typed and (language_code(typed) or typed)
    if language is None or language == language_code(edition.book.language):
        return edition
    with project.run.report.all_or_nothing():
        edition = project.with_translations(edition)
    if language not in edition.translations:
        which = f"release {edition.name} of " if edition.version else ""
        message = f"{which}`{edition.book.id}` has no translation into `{typed}`"
        hint = f"it is in {listed([edition.book.language, *edition.translations])}"
        raise Refusal.of(Code.BAD_VALUE, None, message, hint)
    return edition.in_language(language)


def _labels_of(book: Book, theme: Theme) -> Labels:
    return theme.labels(book.language, book.labels).with_lexicon(book.lexicon)


def _job(project: Project, edition: Edition) -> ExportJob:
    labels = _labels_of(edition.book, Theme(project.root / TEMPLATES))
    renderer = partial(Standalone, edition, labels)
    return ExportJob(edition, project.run.report, labels, renderer, project.settings.site_url)


def _pdf_of(project: Project, edition: Edition, paper: Paper, report: Report) -> bytes:
    theme = Theme(project.root / TEMPLATES)
    with theme.blaming_templates():
        rendered = _rendered_book(edition, theme)
    with writing(TEMPORARY):
        return print_pdf(rendered, paper, report)


def _rendered_book(edition: Edition, theme: Theme) -> RenderedBook:
    book = edition.book
    guide = Guide(book, _labels_of(book, theme), is_printed=True)
    # With no other book in the site, a link to one is only its words.
    books = {book.id: SiteBook(book.id, (edition,))}
    renderers = {
        page.path: PageRenderer(theme, Addresses(books, edition, page.path), page, guide)
        for page in book.pages
    }
    return RenderedBook(
        edition,
        guide.labels,
        pages={path: plain_html(book, each.content()) for path, each in renderers.items()},
        credit=plain_html(book, renderers[""].text(book.credit)),
        license=plain_html(book, renderers[""].text(book.license)),
        templates=theme.files_in("pdf"),
    )
