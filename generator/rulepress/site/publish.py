"""Writes the whole site: the book list, and every edition of every book."""

import json
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from uuid import uuid4

from ..diagnostics import Progress
from ..releases import Edition
from ..util.cache import Cache
from ..util.choices import Engine
from ..util.files import write_files
from ..util.hashing import key_of
from .books import SiteBook
from .downloads import Download
from .editions import EditionBuilder
from .engines.with_mkdocs import blaming_settings
from .engines.with_plugins import Plugins
from .extra_files import feed_files, sitemap_files, version_files
from .forwarding import forwarding_files
from .languages import book_list_link, in_all_languages
from .output import NextSite
from .page_building import Renderer
from .session import Session
from .settings import Settings
from .staging import StagedEdition, stage_book_list
from .theme import Theme
from .workers import WorkerPool

# Lists the site's books, and marks the folder as one that a build may replace.
MARKER = ".rulepress.json"


@dataclass(frozen=True)
class Publisher:
    books: Mapping[str, SiteBook]
    settings: Settings
    theme: Theme
    downloads_of: Callable[[Edition], list[Download]]
    engine: Engine
    pool: WorkerPool
    cache: Cache
    progress: Progress
    plugins: Plugins | None = None
    session: Session | None = None

    def publish(self, ids: Collection[str], output: NextSite, kept: Collection[str]) -> None:
        """Build the books `ids`. The books `kept` stay as the last site has them."""
        earlier = _books_in(output.site)
        by_id = {id: earlier[id] for id in kept if id in earlier}
        by_id |= {id: self.books[id].summary() for id in ids}
        linked = {**self.books, **{id: _as_published(self.books[id], by_id[id]) for id in by_id}}
        summaries = sorted(by_id.values(), key=lambda book: str(book["title"]).casefold())
        built = [each for id in ids for each in in_all_languages(linked[id])]
        for each in (each for each in built if each.language):
            by_id[each.id].setdefault("translations", []).append(book_list_link(each))
            by_id[each.id]["indexed"] += each.indexed_addresses()
        output.start(
            (folder for each in built for e in each.editions for folder in each.folders_of(e)),
            [by_id[id]["address"] for id in by_id if id not in ids],
        )
        theme, settings = self.theme, self.settings
        if len(summaries) == 1:  # the book list then forwards to it, so no page may lead there
            extra = settings.extra | {"is_only_book": True}
            settings = replace(settings, values={**settings.values, "extra": extra})
        building = self._builder(settings)
        with building as builder, blaming_settings(settings), theme.blaming_templates():
            for site_book in built:
                for edition in reversed(site_book.editions):  # an editor waits for the draft
                    seen = linked | {site_book.id: self._as_seen(site_book, edition)}
                    stage = StagedEdition(site_book.id, edition, seen, settings, theme)
                    builder.build(stage, output, site_book.folders_of(edition))
                self._publish_book(site_book, output.folder / site_book.address)
            self._publish_book_list(summaries, builder.renderer, output.folder)
            write_files(output.folder, forwarding_files(summaries, theme, output.folder))
        marker = json.dumps(by_id, indent=1, sort_keys=True)
        write_files(output.folder, {MARKER: marker, ".nojekyll": ""})

    def _as_seen(self, site_book: SiteBook, edition: Edition) -> SiteBook:
        """Return the book for one edition. A project's own selector may list every version."""
        is_whole = self.theme.overrides("partials/edition.html")
        return site_book if is_whole else site_book.as_seen_from(edition)

    @contextmanager
    def _builder(self, settings: Settings) -> Iterator[EditionBuilder]:
        key = key_of(self.engine, self.theme.state, settings.values, settings.files)
        key += uuid4().hex if self.plugins else ""  # what they read cannot be known
        with TemporaryDirectory(prefix="rulepress-") as temporary:
            theme = Path(temporary, "theme")
            self.theme.copy_to(theme)
            write_files(theme, settings.files)
            renderer = Renderer(self.engine, theme, self.cache, self.plugins)
            yield EditionBuilder(
                renderer, key, self.downloads_of, self.pool, self.cache, self.progress, self.session
            )

    def _publish_book_list(
        self, books: list[dict[str, Any]], renderer: Renderer, output: Path
    ) -> None:
        staged, scripts = stage_book_list(books, self.settings, self.theme)
        write_files(output, renderer.run(staged, self.settings, with_theme=True) | scripts)
        indexed = [address for book in books for address in book.get("indexed", ())]
        top = [""] if len(books) > 1 else []
        write_files(output, sitemap_files(self.settings.site_url, [*top, *indexed]))
        if len(books) == 1:
            (only,) = books
            self._redirect(output, f"{only['address']}/{only['entrance']}/", only["title"])

    def _publish_book(self, site_book: SiteBook, folder: Path) -> None:
        write_files(folder, version_files(site_book))
        write_files(folder, feed_files(site_book, self.settings, self.theme))
        self._redirect(folder, f"{site_book.entrance}/", site_book.latest.book.title)

    def _redirect(self, folder: Path, address: str, title: str) -> None:
        page = self.theme.render("book/forward.html", address=address, title=title)
        write_files(folder, {"index.html": page})


def _as_published(site_book: SiteBook, summary: dict[str, Any]) -> SiteBook:
    """Return the book with only the editions that the site holds, so that no other is linked."""
    published = (each for each in site_book.editions if each.name in summary["versions"])
    return replace(site_book, editions=tuple(published))


def _books_in(site: Path) -> dict[str, dict[str, Any]]:
    try:
        books = json.loads((site / MARKER).read_bytes())
        return {id: book for id, book in books.items() if (site / book["address"]).is_dir()}
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return {}
