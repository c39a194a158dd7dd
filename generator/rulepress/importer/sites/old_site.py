"""What importing a site takes, whichever generator built it."""

import posixpath
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ...diagnostics import Code, Report, SourceFile, Span, listed
from ...frontend.resolve.pages.links import IMAGE
from ...frontend.resolve.pages.old_addresses import fault_of, normal_address
from ...model.display import slug
from ...model.forwarding import HOST_FILES, FreeAddresses
from ...util.html import is_outside_link
from ..imported_page import ImportedPage, warn_of_hidden
from ..originals import MARKDOWN, Originals
from ..reading.front_matter import first_reading
from ..yaml_text import flow, indented, key_value, scalar
from .addresses import OldAddresses
from .menu import MenuItem, nav_lines, nav_name
from .values import as_words, place_of

_LOOK = (
    ".css",
    ".scss",
    ".sass",
    ".less",
    ".js",
    ".mjs",
    ".map",
    ".woff",
    ".woff2",
    ".ttf",
    ".eot",
)
# Gives the book's name for an original file, as a page would link to it.
_FileFinder = Callable[[str, ImportedPage], str | None]


@dataclass
class ProjectChanges:
    """What a site needs outside its book's folder."""

    files: dict[str, bytes] = field(default_factory=dict)  # beside the books
    site_url: str = ""
    site_name: str = ""
    extensions: dict[str, dict[str, Any]] = field(default_factory=dict)  # with their settings
    left_behind: list[str] = field(default_factory=list)  # files that the site never published


class OldSite(ABC):
    originals: Originals  # only what the site published, by its path from the site's source
    addresses: OldAddresses
    keeps_markdown = False

    def __init__(self, settings: Path, found: Originals, book_ids: list[str], report: Report):
        self.found, self.report = found, report
        self._settings, self.settings_file = settings, self.text_of(settings)
        self.changes = ProjectChanges()
        self.book_files: dict[str, str] = {}  # besides its pages and their files
        self.menu: list[MenuItem] | None = None
        self._free = FreeAddresses(map(slug, book_ids))

    @abstractmethod
    def rewrite(self, page: ImportedPage) -> None:
        """Rewrite what only this generator reads, in a page that has just been read."""

    @abstractmethod
    def arrange(self, pages: dict[str, ImportedPage]) -> None:
        """Set `menu`, and add to `addresses`. `pages` are the published ones, by origin."""

    @abstractmethod
    def book_settings(self) -> dict[str, str]:
        """Return the keys of book.yaml. A `logo` is the file's origin."""

    def read(self, origin: str, name: str, file: SourceFile, report: Report) -> ImportedPage:
        page = first_reading(origin, name, file, report)
        self.rewrite(page)
        return page

    def as_written(self, text: str) -> str:
        """Return a finished page as it is saved."""
        return text

    def finish(self, pages: list[ImportedPage]) -> None:
        """Arrange the pages, and give each the addresses that it had."""
        public = {page.origin: page for page in pages if not page.is_hidden}
        for origin in (
            each for each in public if each not in self.originals.site_pages
        ):  # plain HTML
            self.addresses.add_page(origin, f"/{origin}")
        self.arrange(public)
        for page in pages:
            self.addresses.relink(page)
        forwarded: dict[str, list[str]] = {}
        for address, target in self.addresses.targets.items():
            home = public.get(self.home_of(target))
            if home and address and self._can_forward(address, home):
                forwarded.setdefault(home.origin, []).append(address)
        for origin, addresses in forwarded.items():
            spelt = [f"/{each}{'' if each.endswith('.html') else '/'}" for each in addresses]
            set_key(public[origin], "redirect_from", spelt if spelt[1:] else spelt[0])

    def home_of(self, target: str) -> str:
        """Return the origin of the page to which a target's old addresses forward."""
        return target

    def book_yaml(self, usual: str, pages: list[ImportedPage], file_name: _FileFinder) -> str:
        """Return book.yaml. `usual` is what it would be for the same pages in a bare folder."""
        first, _, usual_nav = usual.partition("\n")
        settings = self.book_settings()
        if logo := settings.get("logo"):
            settings["logo"] = file_name(f"/{logo.lstrip('/')}", pages[0]) or ""
        lines = [key_value(key, value) for key, value in settings.items() if value]
        lines = lines if settings.get("title") else [first, *lines]
        if self.menu is None:
            return "\n".join([*lines, usual_nav])
        public = {page.origin: page for page in pages if not page.is_hidden}
        in_menu = {each.origin for item in self.menu for each in item.walk()}
        others = [p for p in public.values() if p.origin not in in_menu and self.is_unlisted(p)]
        unlisted = [f"- {scalar(nav_name(page))}" for page in others if page.name != "index"]
        for key, below in {"nav": nav_lines(self.menu, public), "not_in_nav": unlisted}.items():
            lines += [f"{key}:", *indented(below)] if below else []
        return "\n".join([*lines, ""])

    def is_unlisted(self, page: ImportedPage) -> bool:
        """Return whether a page that the menu lacks was one of the site's own."""
        return page.origin in self.originals.site_pages

    def narrow(self, published: dict[str, Path], pages: Iterable[str]) -> None:
        """Keep only these files, less the site's look and the files that are for its host."""
        for name in (each for each in HOST_FILES if each in published):
            self.changes.files[name] = self.found.sources.read_bytes(published[name])
        look = [name for name in published if name.lower().endswith(_LOOK)]
        kept = {n: path for n, path in published.items() if n not in (*HOST_FILES, *look)}
        if look:
            message = f"a book has a look of its own, so these are left behind: {listed(look)}"
            self.lose(self._top_of(published[look[0]]), message, "set `colors` in book.yaml")
        pages = frozenset(pages)
        readable = {*pages, *(name for name in kept if name.lower().endswith((".html", ".htm")))}
        attachments = frozenset(kept.keys() - readable)
        if moved := sorted(
            name for name in attachments if not IMAGE.search(name) and name[-4:] != ".ico"
        ):
            message = f"only pages can forward, so these files have new addresses: {listed(moved)}"
            self.lose(self._top_of(kept[moved[0]]), message, "tell whoever links to them directly")
        used = set(published.values())
        used.add(self._settings)
        self.changes.left_behind = [n for n, path in self.found.files.items() if path not in used]
        self.originals = replace(
            self.found,
            files=kept,
            site_pages=pages,
            attachments=attachments,
            keeps_markdown=self.keeps_markdown,
        )

    def hide(self, page: ImportedPage) -> None:
        """Hide a page that the site's settings kept unpublished."""
        if not page.is_hidden:
            page.is_hidden = True
            warn_of_hidden(page, "this page", self.report)

    def footer(self, html: str) -> str:
        """Return a site's footer as a book's `credit`, in which only links to other sites work."""
        own_links = r"""<a [^<>]*href=["'](?!https?:|mailto:)[^<>]*>(.*?)</a>"""
        return re.sub(rf"{own_links}|\{{[{{%].*?[%}}]\}}", r"\1", html)

    def text_of(self, path: Path) -> SourceFile:
        return self.found.sources.read_foreign_text(path, self.found.encoding, self.report)

    def lose(self, place: Span, message: str, hint: str) -> None:
        self.report.warning(Code.LOST_IN_IMPORT, place, message, hint)

    def lose_setting(self, words: str, message: str, hint: str) -> None:
        self.lose(place_of(self.settings_file, words), message, hint)

    def outside_link(self, title: object, url: object) -> list[MenuItem]:
        """Return the item for a link of the settings, or none if it leads to no other site."""
        address = re.sub("^//", "https://", as_words(url)).replace(" ", "%20")
        if is_outside_link(address):
            return [MenuItem(as_words(title), url=address)]
        message = (
            f"`{as_words(url)}` is no page of this site and no whole address, so it is left out"
        )
        self.lose_setting(as_words(url), message, "add it to `nav` in book.yaml")
        return []

    def _top_of(self, path: Path) -> Span:
        return self.found.sources.top_of(path)

    def _can_forward(self, address: str, page: ImportedPage) -> bool:
        if fault := fault_of(address) or self._free.claim(normal_address(address), page):
            message = f"the old address `/{address}` {fault}, so it cannot forward to this page"
            hint = "if a book's id is in the way, import again with another `--book`"
            self.lose(place_of(page.file, address), message, hint)
        return not fault


def files_under(found: Originals, folder: Path) -> dict[str, Path]:
    """Return the files in a folder, by their paths from it."""
    prefix = posixpath.relpath(folder.as_posix(), found.sources.root.as_posix()) + "/"
    prefix = "" if prefix == "./" else prefix
    return {n.removeprefix(prefix): path for n, path in found.files.items() if n.startswith(prefix)}


def is_markdown(name: str) -> bool:
    return name.lower().endswith(MARKDOWN)


def language_of(value: object) -> str:
    """Return a setting as a book's `language`, or "" if that needs no saying."""
    code = as_words(value).replace("_", "-")
    return code if re.fullmatch(r"(?!en$)[a-zA-Z]{2,3}(-[a-zA-Z0-9]{2,8})*", code) else ""


def remove_keys(page: ImportedPage, keys: Iterable[str]) -> None:
    """Remove these keys, with their values, from the page's front matter."""
    names = "|".join(keys)
    own = rf"""(?m)^["']?(?:{names})["']? *:.*\n(?:(?:[ \t\]#].*|- .*|)\n)*"""
    left = re.sub(own, "", page.front_matter)
    page.front_matter = left if left.strip("-. \n") else ""


def set_key(page: ImportedPage, key: str, value: str | list[str]) -> None:
    remove_keys(page, [key])
    above = page.front_matter.rstrip().rpartition("\n")[0] or "---"
    line = key_value(key, value) if isinstance(value, str) else f"{key}: {flow(value)}"
    page.front_matter = f"{above}\n{line}\n---\n"
    page.settings |= {key: value} if isinstance(value, str) and key == "title" else {}
