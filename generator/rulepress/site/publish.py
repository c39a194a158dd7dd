"""Writes the whole site: the shelf, and every edition of every book."""

import json
import shutil
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ..files import write_files
from ..releases import LATEST, Edition
from .downloads import Download
from .engine import run_mkdocs, settings_blamed
from .errata.files import feed_files, forward_files
from .offline import write_manifest
from .settings import Settings
from .shelf import Shelved
from .staging import stage_edition, stage_shelf
from .theme import Theme

# Lists the site's books, and marks the folder as one that a build may replace.
MARKER = ".rulepress.json"


@dataclass(frozen=True)
class Publisher:
    shelf: Mapping[str, Shelved]
    settings: Settings
    theme: Theme
    downloads_of: Callable[[Edition], list[Download]]

    def publish(
        self, ids: Collection[str], output: Path, previous: Path, kept: Collection[str]
    ) -> None:
        """Builds the books `ids` into `output`. The books `kept` are copied from `previous`."""
        earlier = _books_in(previous)
        books = {id: earlier[id] for id in kept if id in earlier}
        books |= {id: self.shelf[id].summary() for id in ids}
        linked = {id: _as_published(self.shelf[id], book) for id, book in books.items()}
        summaries = sorted(books.values(), key=lambda book: str(book["title"]).casefold())
        with (
            TemporaryDirectory(prefix="rulepress-") as temporary,
            settings_blamed(self.settings),
            self.theme.blamed(),
        ):
            work = Path(temporary)
            self.theme.copy_to(work / "theme")
            write_files(work / "theme", self.settings.files)
            for address in (books[id]["address"] for id in books if id not in ids):
                shutil.copytree(previous / address, output / address)
            for id in ids:
                self._publish_book(id, {**self.shelf, **linked}, work, output)
            self._publish_shelf(summaries, work, output)
        write_files(output, {MARKER: json.dumps(books, indent=1, sort_keys=True), ".nojekyll": ""})

    def _publish_shelf(self, books: list[dict[str, Any]], work: Path, output: Path) -> None:
        built = work / "built-shelf"  # apart, since MkDocs empties the folder that it builds into
        self._build(stage_shelf(books, self.settings, self.theme), work / "shelf", built)
        shutil.copytree(built, output, dirs_exist_ok=True)
        if len(books) == 1:
            self._forward(output, f"{books[0]['address']}/{LATEST}/", books[0]["title"])

    def _publish_book(
        self, id: str, shelf: Mapping[str, Shelved], work: Path, output: Path
    ) -> None:
        shelved = shelf[id]
        folder = output / shelved.address
        for edition in shelved.editions:
            downloads = self.downloads_of(edition)
            staged = stage_edition(edition, shelf, self.settings, self.theme, downloads)
            self._build(staged, work / "edition", folder / edition.name)
            (folder / edition.name / "404.html").unlink(missing_ok=True)  # hosts use the shelf's
            _add_files(edition, folder / edition.name)
            write_files(folder / edition.name, forward_files(edition, shelved, self.theme))
            for sitemap in () if edition.version else (folder / edition.name).glob("sitemap.xml*"):
                sitemap.unlink()
            write_manifest(folder / edition.name)  # first, so that no offline copy holds downloads
            write_files(folder / edition.name, {each.address: each.content for each in downloads})
        shutil.copytree(folder / shelved.latest.name, folder / LATEST)
        write_files(folder, {"versions.json": json.dumps(shelved.versions_json(), indent=1)})
        write_files(folder, feed_files(shelved, self.settings, self.theme))
        self._forward(folder, f"{LATEST}/", shelved.latest.book.title)

    def _build(self, staged: Mapping[str, str], folder: Path, output: Path) -> None:
        write_files(folder, staged)
        run_mkdocs(folder, output, self.settings)
        shutil.rmtree(folder)

    def _forward(self, folder: Path, address: str, title: str) -> None:
        page = self.theme.render("book/forward.html", address=address, title=title)
        write_files(folder, {"index.html": page})


def _as_published(shelved: Shelved, summary: dict[str, Any]) -> Shelved:
    """A book that is kept from the last site lacks any edition made since, so none is linked."""
    published = (each for each in shelved.editions if each.name in summary["versions"])
    return replace(shelved, editions=tuple(published))


def _add_files(edition: Edition, folder: Path) -> None:
    """A book's file never replaces a page, or the theme's script."""
    for address, path in edition.files.items():
        if not (folder / address).exists():
            write_files(folder, {address: path.read_bytes()})


def _books_in(site: Path) -> dict[str, dict[str, Any]]:
    try:
        books = json.loads((site / MARKER).read_bytes())
        return {id: book for id, book in books.items() if (site / book["address"]).is_dir()}
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return {}
