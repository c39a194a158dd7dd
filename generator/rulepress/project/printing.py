"""Prints an edition as a PDF, from the same drawn pages as its site."""

from ..diagnostics import Report
from ..export.pdf import Manuscript, print_pdf
from ..releases import Edition
from ..site.addresses import Addresses, Shelved
from ..site.render.guide import Guide
from ..site.render.pages import PageDrawer
from ..site.settings import TEMPLATES
from ..site.theme import Theme
from ..util.choices import Paper
from ..util.files import TEMPORARY, writing
from .driver import Project


def pdf_of(project: Project, edition: Edition, paper: Paper, report: Report) -> bytes:
    theme = Theme(project.root / TEMPLATES)
    with theme.blamed():
        manuscript = _manuscript(edition, theme)
    with writing(TEMPORARY):
        return print_pdf(manuscript, paper, report)


def _manuscript(edition: Edition, theme: Theme) -> Manuscript:
    book = edition.book
    guide = Guide(book, theme.labels(book.language, book.labels))
    # With no other book on the shelf, a link to one is only its words.
    shelf = {book.id: Shelved(book.id, (edition,))}
    drawers = {
        page.path: PageDrawer(theme, Addresses(shelf, edition, page.path), page, guide)
        for page in book.pages
    }
    return Manuscript(
        edition,
        guide.labels,
        pages={path: drawer.draw() for path, drawer in drawers.items()},
        credit=drawers[""].text(book.credit),
        license=drawers[""].text(book.license),
        templates=theme.files_in("pdf"),
    )
