"""Stages an edition as pages and MkDocs settings, with nothing left to resolve."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from html import escape
from typing import Any
from urllib.parse import quote

from ..model import NavEntry, Page, Prose, without_outside_links
from ..model.labels import Labels
from ..model.plurals import is_right_to_left
from ..releases import LATEST, Edition
from ..util.html import parse_html
from .books import Addresses, SiteBook
from .colours import css_colours
from .downloads import Download
from .engines.blocks import article_of
from .engines.staged import StagedPage, StagedProject, file_of
from .errata import Errata
from .extra_files import newer_file
from .languages import language_links
from .navigation.guide import GeneratedPage, Guide
from .render.pages import PageRenderer
from .render.play import play_files
from .search import SearchContext
from .settings import Settings
from .theme import Theme


@dataclass
class StagedEdition:
    id: str  # of its book, known without reading a release
    edition: Edition
    books: Mapping[str, SiteBook]
    settings: Settings
    theme: Theme
    downloads: Sequence[Download] = ()

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle the edition for a worker, with only the releases that it is sure to read."""

        def packed(book: SiteBook) -> SiteBook:
            needed = (self.edition, self.errata.previous)
            editions = (e if any(e is n for n in needed) else replace(e) for e in book.editions)
            originals = {name: (replace(a), replace(b)) for name, (a, b) in book.originals.items()}
            return replace(book, editions=tuple(editions), originals=originals)

        books = {id: packed(each) for id, each in self.books.items()}
        fields = self.id, self.edition, books, self.settings, self.theme, self.downloads
        return StagedEdition, fields

    @property
    def site_book(self) -> SiteBook:
        return self.books[self.id]

    @property
    def errata(self) -> Errata:
        return self.site_book.history.errata[self.edition.name]

    @property
    def paths(self) -> list[str]:
        return [*self.edition.book.page_at, *self._generated]

    def text(self, path: str) -> str:
        """Return the HTML of a page's own text."""
        renderer, generated = self._renderer(path), self._generated.get(path)
        return renderer.render(generated.template) if generated else renderer.content()

    def scripts(self) -> dict[str, str]:
        """Return the files that the edition's scripts load, by address."""
        return _words_file(self.guide.labels) | play_files(self._renderer(""))

    def config(self) -> dict[str, Any]:
        """Return the settings for MkDocs."""
        edition, book, site_book = self.edition, self.edition.book, self.site_book
        url = self.settings.site_url
        path = f"{site_book.address}/{edition.name}/"
        config = self.settings.for_mkdocs(book.title, path, self.theme.settings())
        config["theme"]["language"] = self.theme.language_for(book.language)
        if is_right_to_left(book.language):
            config["theme"]["direction"] = "rtl"
        config["extra"]["labels"] = dict(self.guide.labels.words)
        latest_pages = site_book.latest_pages
        config["extra"]["edition"] = {
            "name": edition.name,
            "latest": LATEST if latest_pages else site_book.latest.name,
            "newer": latest_pages and newer_file(edition),
            "all_versions": latest_pages and f"{LATEST}/{latest_pages.history_path}/",
            "site": "../" * (2 + bool(edition.language)),
            "is_translation": bool(edition.language),
            "is_left_behind": site_book.is_left_behind and edition is site_book.latest,
            "standing": _standing(edition, site_book),
            "changes": self.errata.path,
            "has_releases": bool(site_book.history.releases),
            "folder_url": url and f"{url}{quote(site_book.address)}/",
        }
        config["extra"]["book"] = {
            "colours": css_colours(book.appearance),
            "logo": quote(book.appearance.logo),
            "cover": quote(book.appearance.cover),
        }
        config["site_description"] = escape(book.description) or None
        return config | {"nav": list(map(_nav_item, without_outside_links(self.guide.nav)))}

    @cached_property
    def guide(self) -> Guide:
        book = self.edition.book
        return Guide(
            book,
            self.theme.labels(book.language, book.labels).with_lexicon(book.lexicon),
            self.downloads,
            has_downloads=bool(self.downloads),
            is_hack=bool(self.edition.original),
        )

    @cached_property
    def search_context(self) -> SearchContext:
        return SearchContext(self.edition.book, self.edition.aliases)

    @cached_property
    def linked_editions(self) -> dict[str, str | None]:
        """Return where its links into other books lead, which is all that pages need of those."""
        targets = self.errata.links_out if len(self.books) > 1 else ()
        return Addresses(self.books, self.edition, "").editions_of(targets)

    @cached_property
    def _generated(self) -> dict[str, GeneratedPage]:
        return {page.path: page for page in self.errata.generated_pages(self.guide)}

    def _renderer(self, path: str) -> PageRenderer:
        written = self.edition.book.page_at.get(path)
        page = written or Page(path, self._generated[path].title, Prose())
        addresses = Addresses(self.books, self.edition, path, known=self.linked_editions)
        return PageRenderer(self.theme, addresses, page, self.guide)

    def meta(self, path: str) -> dict[str, object]:
        """Return what the frame is told of a page, besides its `version_links`."""
        book, renderer = self.edition.book, self._renderer(path)
        source = self.edition.source_links.pages.get(path)
        return {
            "title": escape(renderer.title),
            "credits": [str(renderer.line(each)) for each in (book.credit, book.license) if each],
            "source": renderer.render("book/source.html", words="edit_page", files=source).strip(),
            "nav": renderer.render("book/nav.html", listing=self.guide.sidebar_of(path)),
        }

    def version_links(self, path: str) -> dict[str, object]:
        """Return the ways between a page and the book's other editions and languages."""
        edition, history = self.edition, self.site_book.history
        url = self.settings.site_url
        return {
            "languages": edition.translations
            and language_links(self.site_book, edition, path, url),
            "versions": history.versions_of(edition, path),
            "departures": history.departures(edition, path),
            "canonical": history.canonical(edition, path, self.site_book.latest),
        }


def stage_book_list(
    books: list[dict[str, Any]], settings: Settings, theme: Theme
) -> tuple[StagedProject, dict[str, str]]:
    """Return the book list's page, and the files that its scripts load."""
    config = settings.for_mkdocs(settings.site_name, "", theme.settings())
    description = str(settings.values.get("site_description", ""))
    config["site_description"] = escape(description) or None
    labels = theme.labels(str(settings.theme.get("language", "en")), {})
    config["extra"]["labels"] = dict(labels.words)
    config["extra"]["searched_books"] = [
        {"folder": f"{quote(book['address'])}/{book['entrance']}/", "title": book["title"]}
        for book in books
    ]
    content = theme.render("book/shelf.html", books=books, description=description, label=labels)
    meta = {"title": escape(labels("rulebooks")), "hide": ["navigation", "toc", "footer"]}
    page = StagedPage(meta, content, article_of(parse_html(content)))
    return StagedProject(config, [""], {"": page}), _words_file(labels)


def _words_file(labels: Labels) -> dict[str, str]:
    exports = {
        "language": labels.language,
        "words": dict(labels.words),
        "isTranslation": bool(labels.lexicon),
    }
    module = "".join(f"export const {name} = {json.dumps(v)};\n" for name, v in exports.items())
    return {"assets/words.js": module}


def _standing(edition: Edition, site_book: SiteBook) -> str:
    if edition.version is None:
        return "draft"
    if edition.withdrawal:
        return "withdrawn"
    if site_book.is_old(edition) or site_book.is_left_behind:
        return "old"
    return "current" if edition.version.is_final else "preview"


def _nav_item(entry: NavEntry) -> dict[str, object]:
    below = list(map(_nav_item, entry.children))
    return {escape(entry.title): below if entry.page is None else file_of(entry.page)}
