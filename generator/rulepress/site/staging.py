"""Stages an edition as ordinary Markdown files and settings, with nothing left to resolve.

Each page is `path/index.md`, so that a relative link means the same beside the source as beside
the built page.
"""

import json
from collections.abc import Mapping, Sequence
from html import escape
from typing import Any
from urllib.parse import quote

import yaml

from ..book import NavEntry, Page, Prose
from ..labels import Labels
from ..releases import Edition
from .blocks import as_markdown
from .colours import css_colours
from .downloads import Download
from .guide import Guide
from .pages import PageDrawer
from .play import play_files
from .search import entries_of, index_files
from .settings import Settings
from .shelf import Addresses, Shelved
from .theme import Theme


def stage_edition(
    edition: Edition,
    shelf: Mapping[str, Shelved],
    settings: Settings,
    theme: Theme,
    downloads: Sequence[Download] = (),
) -> dict[str, str]:
    """The files of a MkDocs project, by path."""
    book, shelved = edition.book, shelf[edition.book.id]
    guide = Guide(book, theme.labels(book.language, book.labels), downloads)
    errata = shelved.chronicle.errata[edition.name]
    files: dict[str, str] = {}
    entries = []

    def drawer_of(page: Page) -> PageDrawer:
        return PageDrawer(theme, Addresses(shelf, edition, page.path), page, guide)

    for page in book.pages:
        drawer = drawer_of(page)
        html = drawer.draw()
        files |= _page_file(drawer, shelved, html)
        entries += entries_of(html, page.path, page.title)
    for generated in errata.generated_pages(guide):  # search finds what they hold at its home
        drawer = drawer_of(Page(generated.path, generated.title, Prose()))
        files |= _page_file(drawer, shelved, drawer.render(generated.template))
    files |= {f"docs/search/{name}": text for name, text in index_files(entries).items()}
    top = Page("", book.title, Prose())
    files |= play_files(PageDrawer(theme, Addresses(shelf, edition, top.path), top, guide))
    path = f"{shelved.address}/{edition.name}/"
    config = settings.for_mkdocs(book.title, path, theme.settings())
    config["theme"]["language"] = theme.language_for(book.language)
    config["extra"]["edition"] = {
        "name": edition.name,
        "latest": shelved.latest.name,
        "standing": _standing(edition, shelved),
        "changes": errata.path,
        "has_releases": bool(shelved.chronicle.releases),
        "folder_url": settings.site_url and f"{settings.site_url}{quote(shelved.address)}/",
    }
    config["extra"]["book"] = {
        "colours": css_colours(book.appearance),
        "logo": quote(book.appearance.logo),
        "cover": quote(book.appearance.cover),
    }
    config |= {
        "site_description": escape(book.description) or None,
        "nav": list(map(_nav_item, guide.nav)),
    }
    return files | _project_files(config, guide.labels)


def stage_shelf(books: list[dict[str, Any]], settings: Settings, theme: Theme) -> dict[str, str]:
    config = settings.for_mkdocs(settings.site_name, "", theme.settings())
    description = str(settings.values.get("site_description", ""))
    config["site_description"] = escape(description) or None
    labels = theme.labels(str(settings.theme.get("language", "en")), {})
    content = theme.render("book/shelf.html", books=books, description=description, label=labels)
    meta = {"title": escape(labels("rulebooks")), "hide": ["navigation", "toc", "footer"]}
    return {"docs/index.md": staged_page(meta, content)} | _project_files(config, labels)


def staged_page(meta: Mapping[str, object], html: str) -> str:
    return f"---\n{_as_yaml(meta)}---\n\n{as_markdown(html)}"


def _page_file(drawer: PageDrawer, shelved: Shelved, html: str) -> dict[str, str]:
    book, path, edition = drawer.book, drawer.path, drawer.errata.edition
    meta = {
        "title": escape(drawer.title),
        "credits": [str(drawer.line(prose)) for prose in (book.credit, book.license) if prose],
        "versions": shelved.chronicle.versions_of(edition, path),
        "departures": shelved.chronicle.departures(edition, path),
        "canonical": shelved.chronicle.canonical(edition, path, shelved.latest),
        "nav": drawer.render("book/nav.html", listing=drawer.guide.navigation.seen_from(path)),
    }
    return {f"docs/{_file_of(path)}": staged_page(meta, html)}


def _project_files(config: dict[str, Any], labels: Labels) -> dict[str, str]:
    """Templates find the labels in the settings, and scripts in a module of their own."""
    config["extra"]["labels"] = words = dict(labels.words)
    exports = {"language": labels.language, "words": words}
    module = "".join(f"export const {name} = {json.dumps(v)};\n" for name, v in exports.items())
    return {"mkdocs.yml": _as_yaml(config), "docs/assets/words.js": module}


def _standing(edition: Edition, shelved: Shelved) -> str:
    if edition.version is None:
        return "draft"
    latest = shelved.latest.version
    if latest and edition.version < latest:
        return "old"
    return "current" if edition.version.is_final else "preview"


def _nav_item(entry: NavEntry) -> dict[str, object]:
    below = list(map(_nav_item, entry.children))
    return {escape(entry.title): below if entry.page is None else _file_of(entry.page)}


def _file_of(path: str) -> str:
    return f"{path}/index.md".lstrip("/")


def _as_yaml(value: Mapping[str, object]) -> str:
    dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
    return yaml.dump(dict(value), Dumper=dumper, allow_unicode=True, sort_keys=False)
