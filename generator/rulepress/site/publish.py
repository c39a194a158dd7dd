"""Writes the whole site: the shelf, and every edition of every book."""

import json
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ..diagnostics import Progress
from ..releases import Edition
from ..util.cache import Cache
from ..util.choices import Engine
from ..util.files import write_files
from ..util.hashing import key_of
from .addresses import Shelved
from .downloads import Download
from .editions import EditionBuilder
from .engines.with_mkdocs import run_mkdocs, settings_blamed
from .engines.with_zensical import run_zensical
from .errata.files import feed_files
from .output import Output
from .settings import Settings
from .sitemap import sitemap_files
from .staging import Stage, stage_shelf
from .theme import Theme
from .workers import Crew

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

    def publish(self, ids: Collection[str], output: Output, kept: Collection[str]) -> None:
        """Builds the books `ids`. The books `kept` stay as the last site has them."""
        earlier = _books_in(output.site)
        books = {id: earlier[id] for id in kept if id in earlier}
        books |= {id: self.shelf[id].summary() for id in ids}
        linked = {
            **self.shelf,
            **{id: _as_published(self.shelf[id], book) for id, book in books.items()},
        }
        summaries = sorted(books.values(), key=lambda book: str(book["title"]).casefold())
        built = [linked[id] for id in ids]
        output.start(
            (folder for each in built for e in each.editions for folder in each.folders_of(e)),
            [books[id]["address"] for id in books if id not in ids],
        )
        with self._builder() as builder, settings_blamed(self.settings), self.theme.blamed():
            for shelved in built:
                for edition in shelved.editions:
                    stage = Stage(shelved.id, edition, linked, self.settings, self.theme)
                    builder.build(stage, output)
                self._publish_book(shelved, output.folder / shelved.address)
            self._publish_shelf(summaries, builder.theme, output.folder)
        marker = json.dumps(books, indent=1, sort_keys=True)
        write_files(output.folder, {MARKER: marker, ".nojekyll": ""})

    @contextmanager
    def _builder(self) -> Iterator[EditionBuilder]:
        setting = key_of(self.engine, self.theme.state, self.settings.values, self.settings.files)
        with TemporaryDirectory(prefix="rulepress-") as temporary:
            theme = Path(temporary, "theme")
            self.theme.copy_to(theme)
            write_files(theme, self.settings.files)
            yield EditionBuilder(
                self.engine, theme, setting, self.downloads_of, self.crew, self.cache, self.progress
            )

    def _publish_shelf(self, books: list[dict[str, Any]], theme: Path, output: Path) -> None:
        staged, scripts = stage_shelf(books, self.settings, self.theme)
        if self.engine is Engine.ZENSICAL:
            write_files(output, run_zensical(staged, theme) | scripts)
        else:
            files = run_mkdocs(staged, theme, self.settings, self.cache, with_theme=True)
            write_files(output, files | scripts)
        indexed = [address for book in books for address in book.get("indexed", ())]
        shelf = [""] if len(books) > 1 else []
        write_files(output, sitemap_files(self.settings.site_url, [*shelf, *indexed]))
        if len(books) == 1:
            self._forward(
                output, f"{books[0]['address']}/{books[0]['entrance']}/", books[0]["title"]
            )

    def _publish_book(self, shelved: Shelved, folder: Path) -> None:
        write_files(folder, {"versions.json": json.dumps(shelved.versions_json(), indent=1)})
        write_files(folder, feed_files(shelved, self.settings, self.theme))
        self._forward(folder, f"{shelved.entrance}/", shelved.latest.book.title)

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
