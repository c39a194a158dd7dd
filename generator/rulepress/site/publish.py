"""Writes the whole site: the shelf, and every edition of every book."""

import json
import shutil
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ..cache import Cache, key_of
from ..files import digest, write_files
from ..releases import LATEST, Edition
from .crew import Crew
from .downloads import Download
from .editions import EditionBuilder, Progress
from .engines import Engine
from .engines.staged import files_in
from .engines.with_mkdocs import run_mkdocs, settings_blamed
from .engines.with_zensical import run_zensical
from .errata.files import feed_files, forward_files
from .offline import manifest_of
from .settings import Settings
from .shelf import Shelved
from .staging import Stage, stage_shelf
from .theme import Theme

# Lists the site's books, and marks the folder as one that a build may replace.
MARKER = ".rulepress.json"


@dataclass(frozen=True)
class Publisher:
    shelf: Mapping[str, Shelved]
    settings: Settings
    theme: Theme
    downloads_of: Callable[[Edition], list[Download]]
    engine: Engine
    crew: Crew
    cache: Cache
    progress: Progress

    def publish(
        self, ids: Collection[str], output: Path, previous: Path, kept: Collection[str]
    ) -> None:
        """Builds the books `ids` into `output`. The books `kept` are copied from `previous`."""
        earlier = _books_in(previous)
        books = {id: earlier[id] for id in kept if id in earlier}
        books |= {id: self.shelf[id].summary() for id in ids}
        linked = {
            **self.shelf,
            **{id: _as_published(self.shelf[id], book) for id, book in books.items()},
        }
        summaries = sorted(books.values(), key=lambda book: str(book["title"]).casefold())
        with self._builder() as builder, settings_blamed(self.settings), self.theme.blamed():
            for address in (books[id]["address"] for id in books if id not in ids):
                shutil.copytree(previous / address, output / address)
            for id in ids:
                address = linked[id].address
                self._publish_book(id, linked, builder, output / address, previous / address)
            self._publish_shelf(summaries, builder.theme, output)
        write_files(output, {MARKER: json.dumps(books, indent=1, sort_keys=True), ".nojekyll": ""})

    @contextmanager
    def _builder(self) -> Iterator[EditionBuilder]:
        with TemporaryDirectory(prefix="rulepress-") as temporary:
            theme = Path(temporary, "theme")
            self.theme.copy_to(theme)
            write_files(theme, self.settings.files)
            key = key_of(
                sorted((name, digest(content)) for name, content in files_in(theme).items())
            )
            yield EditionBuilder(self.engine, theme, key, self.crew, self.cache, self.progress)

    def _publish_shelf(self, books: list[dict[str, Any]], theme: Path, output: Path) -> None:
        staged, scripts = stage_shelf(books, self.settings, self.theme)
        if self.engine is Engine.ZENSICAL:
            write_files(output, run_zensical(staged, theme) | scripts)
        else:
            write_files(output, run_mkdocs(staged, theme, self.settings, with_theme=True) | scripts)
        if len(books) == 1:
            self._forward(
                output, f"{books[0]['address']}/{books[0]['entrance']}/", books[0]["title"]
            )

    def _publish_book(
        self,
        id: str,
        shelf: Mapping[str, Shelved],
        builder: EditionBuilder,
        folder: Path,
        previous: Path,
    ) -> None:
        shelved = shelf[id]
        for edition in shelved.editions:
            downloads = self.downloads_of(edition)
            stage = Stage(edition, shelf, self.settings, self.theme, downloads)
            files = self._completed(builder.build(stage, previous / edition.name), edition, shelved)
            files |= {each.address: each.content for each in downloads}  # not for offline copies
            for name in [edition.name, *[LATEST] * (edition is shelved.latest)]:
                write_files(folder / name, files)
        write_files(folder, {"versions.json": json.dumps(shelved.versions_json(), indent=1)})
        write_files(folder, feed_files(shelved, self.settings, self.theme))
        self._forward(folder, f"{shelved.entrance}/", shelved.latest.book.title)

    def _completed(
        self, built: dict[str, bytes], edition: Edition, shelved: Shelved
    ) -> dict[str, str | bytes]:
        """A book's own file never replaces a page, or the theme's script."""
        # Hosts use the shelf's 404 page, and a draft is not for search engines.
        dropped = ["404.html"] if edition.version else ["404.html", "sitemap.xml"]
        forwards = forward_files(edition, shelved, self.theme)
        files = {address: path.read_bytes() for address, path in edition.files.items()}
        files |= {address: content for address, content in built.items() if address not in dropped}
        files |= {address: page.encode() for address, page in forwards.items()}
        return files | manifest_of(files)

    def _forward(self, folder: Path, address: str, title: str) -> None:
        page = self.theme.render("book/forward.html", address=address, title=title)
        write_files(folder, {"index.html": page})


def _as_published(shelved: Shelved, summary: dict[str, Any]) -> Shelved:
    """A book that is kept from the last site lacks any edition made since, so none is linked."""
    published = (each for each in shelved.editions if each.name in summary["versions"])
    return replace(shelved, editions=tuple(published))


def _books_in(site: Path) -> dict[str, dict[str, Any]]:
    try:
        books = json.loads((site / MARKER).read_bytes())
        return {id: book for id, book in books.items() if (site / book["address"]).is_dir()}
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return {}
