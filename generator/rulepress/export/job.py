"""What an exporter is, and what it is given."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol
from urllib.parse import quote

from ..diagnostics import Code, Refusal, Report
from ..model import Book, Column, Page, Prose, Row, Table, Target
from ..model.display import slug
from ..model.labels import Labels
from ..releases import LATEST, Edition

DOWNLOADS = "downloads"  # the folder in an edition of the site

# The content of each file to write. None removes a file that an earlier export left.
Files = Mapping[Path, str | bytes | None]

# Where a link leads, or None if its words are to stand alone.
AddressOf = Callable[[Target], str | None]


class HtmlRenderer(Protocol):
    """A book as HTML. The site renders it, so that an export reads as its pages do."""

    def page(self, page: Page) -> str: ...
    def text(self, prose: Prose) -> str: ...
    def line(self, prose: Prose) -> str: ...
    def cell(self, table: Table, row: Row, column: Column) -> str: ...


@dataclass(frozen=True)
class ExportJob:
    edition: Edition
    report: Report
    labels: Labels
    renderer: Callable[[AddressOf], HtmlRenderer]
    site_url: str = ""
    download: str = ""  # its file's name, if the export is published on the site

    @property
    def book(self) -> Book:
        return self.edition.book

    @property
    def name(self) -> str:
        """Return the book's name in file names, with the language of a translation."""
        return self._folder.replace("/", "-")

    @property
    def _folder(self) -> str:
        return f"{slug(self.book.id) or 'book'}/{self.edition.language}".removesuffix("/")

    @property
    def stem(self) -> str:
        """Return how the name of each download begins."""
        return f"{self.name}-{self.edition.name}"

    def file_at(self, out: Path, suffix: str) -> Path:
        """Return the file to write: `out` itself, or a file in it if it is a folder."""
        is_folder = out.is_dir() or out.suffix.lower() in ("", ".zip")
        return out / f"{self.name}{suffix}" if is_folder else out

    def url(self, target: Target, edition: str = "") -> str | None:
        """Return the target's address on the published site, if that is known."""
        if target.book:
            edition = self.edition.linked_versions.get(target.book, LATEST)
        book = slug(target.book) or self._folder
        path = quote(f"{book}/{edition or self.edition.name}/") + address_in_edition(target)
        return self.site_url + path if self.site_url else None

    def warn(self, message: str, hint: str) -> None:
        self.report.warning(Code.LOST_IN_EXPORT, None, message, hint)


@dataclass(frozen=True)
class Exporter:
    """One kind of export. The site offers its files as a zip, unless it says otherwise."""

    files: Callable[[ExportJob, Path], Files]  # what to write, given `--out`
    is_one_file: bool = False  # which has the kind's name as its suffix
    package: Callable[[Edition], tuple[str, bytes]] | None = None  # a download in place of the zip
    # Some of its files that the site also offers on their own, by label.
    extra_downloads: Callable[[ExportJob], dict[str, str]] = lambda _: {}

    def contents(self, job: ExportJob, folder: Path) -> dict[str, bytes]:
        """Return what an export to `folder` would write, by name."""
        return {
            path.relative_to(folder).as_posix(): data.encode() if isinstance(data, str) else data
            for path, data in self.files(job, folder).items()
            if data is not None
        }


def refusal_to_replace(what: object) -> Refusal:
    message = f"the export would replace {what}, which Rulepress did not write"
    return Refusal.of(Code.CANNOT_WRITE, None, message, "give it a folder of its own")


def address_in_edition(target: Target) -> str:
    slash = "/" if target.path and not target.is_file else ""
    return quote(target.path) + slash + (target.anchor and f"#{quote(target.anchor)}")
