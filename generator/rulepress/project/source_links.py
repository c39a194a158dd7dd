"""The addresses at which a colleague can edit each page and table, for the site to link to."""

from dataclasses import replace
from urllib.parse import quote

from ..diagnostics import Report, Span
from ..frontend.resolve.named_files import find_file
from ..frontend.resolve.pages.outline import Outline
from ..frontend.source.nodes import words
from ..frontend.source.shapes import TableShape
from ..model import Table
from ..releases import Edition
from ..releases.edition import SourceLinks
from ..site.books import SiteBook
from .driver import Project
from .folder import SOURCES


def with_source_links(project: Project, book: SiteBook) -> SiteBook:
    """Return the book with links from its draft and its latest release. Older ones have none."""
    start = project.settings.edit_url
    if not start or not (outline := project.outline_so_far(book.id)):
        return book

    def linked(edition: Edition) -> Edition:
        if edition.version and edition is not book.latest:
            return edition
        # A release names no lines, or every edit to the draft would rebuild it.
        links = _EditAddresses(outline, start, has_lines=edition.version is None)
        pages = {path: links.of_page(path) for path in edition.book.page_at}
        tables = {table.id: links.of_table(table.id) for table in edition.book.tables}
        return replace(edition, source_links=SourceLinks(pages, tables))

    return replace(book, editions=tuple(map(linked, book.editions)))


class _EditAddresses:
    """Gives the addresses of files by their names. A hidden page's name is never given."""

    def __init__(self, outline: Outline, start: str, has_lines: bool) -> None:
        self._outline, self._start, self._has_lines = outline, start, has_lines
        self._sources = outline.book.sources

    def of_page(self, path: str) -> dict[str, str]:
        page = self._outline.pages.get(path)
        if not page or not (written := page.written):
            return {}
        stem = written.span.file.name.rpartition(".")[0]
        return self._of_files(written.span.file.name, f"{stem}.md", f"{stem}.yaml", f"{stem}.yml")

    def of_table(self, id: str) -> dict[str, str]:
        registry, table = self._outline.context.registry, self._outline.definitions.get(id)
        written = registry.written.get(id)
        if not (written and isinstance(written.shape, TableShape) and isinstance(table, Table)):
            return {}
        if self._outline.context.flag(written.page.settings.get("hidden")):
            return {}
        links = self._of_place(written.id.span)
        if links and written.shape.source is not None and not table.has_entries:
            sheet = find_file(registry, words(written.shape.source), written.page.folder, Report())
            links |= self._of_files(self._sources.name_of(sheet))
        return links

    def _of_place(self, span: Span) -> dict[str, str]:
        line = f"#L{span.line}" if self._has_lines else ""
        return {name: address + line for name, address in self._of_files(span.file.name).items()}

    def _of_files(self, *names: str) -> dict[str, str]:
        paths = (name.removeprefix(f"{SOURCES}/") for name in names)
        found = (path for path in paths if self._sources.is_file(self._sources.root / path))
        return {path.rpartition("/")[2]: self._start + quote(path) for path in found}
