"""The steps of importing a site that are the same whichever generator built it."""

import posixpath
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ...diagnostics import Code, Report, SourceFile, Span, listed
from ...frontend.resolve.pages.links import IMAGE
from ...frontend.resolve.pages.old_addresses import fault_of
from ...frontend.source.attachments import danger_in_file
from ...model.display import slug
from ...model.forwarding import HOST_FILES, FreeAddresses
from ...util.html import is_outside_link
from ..front_matter_keys import set_key
from ..imported_page import ImportedPage, warn_of_hidden
from ..originals import MARKDOWN, WEB_PAGES, Originals
from ..reading.front_matter import start_page
from ..yaml_text import indented, key_value, scalar
from .addresses import OldAddresses
from .menu import MenuItem, nav_lines, nav_name
from .values import as_address, as_words, place_of

_LEGAL_NOTICE = re.compile(r"LICEN[CS]E|COPYING|NOTICE")
_PICTURE = re.compile(rf"{IMAGE.pattern}|\.ico$", re.IGNORECASE)
_FONTS = (".woff", ".woff2", ".ttf", ".otf")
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
        self._texts: dict[Path, SourceFile] = {}
        self._settings, self.settings_file = settings, self.text_of(settings)
        self.changes = ProjectChanges()
        self.book_files: dict[str, str] = {}  # besides its pages and their files
        self.menu: list[MenuItem] | None = None
        self.listed_on: dict[str, str] = {}  # the origin of the page that lists each outside link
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
        page = start_page(origin, name, file, report)
        self.rewrite(page)
        return page

    def as_written(self, text: str) -> str:
        """Return a finished page as it is saved."""
        return text

    def finish(self, pages: list[ImportedPage]) -> None:
        """Arrange the pages, and give each the addresses that it had."""
        public = {page.origin: page for page in pages if not page.is_hidden}
        for origin in sorted(public.keys() - self.originals.site_pages):  # pages of plain HTML
            self.addresses.add_page(origin, f"/{origin}")
        self.arrange(public)
        for page in pages:
            self.addresses.relink(page)
        hidden = {page.origin for page in pages if page.is_hidden}
        first = min(public.values(), key=lambda page: page.name != "index", default=None)
        by_page: dict[ImportedPage, list[str]] = {}
        for address, target in self.addresses.targets.items():
            home = public.get(target) or public.get(self.listed_on.get(target, "")) or first
            if home and address and target not in hidden:
                by_page.setdefault(home, []).append(address)
        for page, addresses in by_page.items():
            self._forward(addresses, page)

    def book_yaml(self, usual: str, pages: list[ImportedPage], file_name: _FileFinder) -> str:
        """Return book.yaml. `usual` is what it would be for the same pages in a bare folder."""
        first, _, usual_nav = usual.partition("\n")
        settings = self.book_settings()
        if logo := settings.get("logo"):
            is_own = IMAGE.search(logo) and "//" not in logo
            settings["logo"] = (is_own and file_name(f"/{logo.lstrip('/')}", pages[0])) or ""
            if not settings["logo"]:
                message = f"`{logo}` is no picture among the site's files, so the book has no logo"
                self.lose_setting(logo, message, "put it in the book, and name it as its `logo`")
        lines = [key_value(key, value) for key, value in settings.items() if value]
        lines = lines if settings.get("title") else [first, *lines]
        if self.menu is None:
            return "\n".join([*lines, usual_nav])
        public = {page.origin: page for page in pages if not page.is_hidden}
        in_menu = {each.origin for item in self.menu for each in item.walk()}
        own = self.originals.site_pages - in_menu
        others = [page for page in public.values() if page.origin in own]
        unlisted = [f"- {scalar(nav_name(page))}" for page in others if page.name != "index"]
        for key, below in {"nav": nav_lines(self.menu, public), "not_in_nav": unlisted}.items():
            lines += [f"{key}:", *indented(below)] if below else []
        return "\n".join([*lines, ""])

    def keep_only(self, published: dict[str, Path], pages: Iterable[str]) -> None:
        """Keep only these files, less those for the site's host and those that could run."""
        # GitHub reads this file even where the generator leaves it out.
        if domain := self.found.files.get("CNAME") or self.found.files.get("docs/CNAME"):
            published = {"CNAME": domain} | published
        used, pages = {self._settings, *published.values()}, frozenset(pages)
        self.changes.left_behind = [n for n, path in self.found.files.items() if path not in used]
        kept, unfit = dict[str, Path](), list[str]()
        for name, path in published.items():
            if name in HOST_FILES:
                self.changes.files[name] = self.found.sources.read_bytes(path)
            elif _LEGAL_NOTICE.fullmatch(name):
                kept[f"{name}.txt"] = path
            elif path == self._settings:
                continue
            elif name in pages or name.lower().endswith(WEB_PAGES) or _is_harmless(name):
                kept[name] = path
            else:
                unfit.append(name)
        if unfit:
            message = (
                f"a book holds no styles or scripts, so these are left behind: {listed(unfit)}"
            )
            hint = "set `colors` in book.yaml; to offer a file as a download, put it in a ZIP file"
            self.lose(self.found.sources.top_of(published[unfit[0]]), message, hint)
        attachments = {name for name in kept.keys() - pages if not name.lower().endswith(WEB_PAGES)}
        if moved := sorted(n for n in attachments & published.keys() if not _PICTURE.search(n)):
            message = f"only pages can forward, so these files have new addresses: {listed(moved)}"
            hint = "tell whoever links to them directly"
            self.lose(self.found.sources.top_of(kept[moved[0]]), message, hint)
        self.originals = replace(
            self.found,
            files=kept,
            site_pages=pages,
            attachments=frozenset(attachments),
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
        if path not in self._texts:
            found = self.found
            self._texts[path] = found.sources.read_foreign_text(path, found.encoding, self.report)
        return self._texts[path]

    def lose(self, place: Span, message: str, hint: str) -> None:
        """Warn that something of the site does not reach the book."""
        self.report.warning(Code.LOST_IN_IMPORT, place, message, hint)

    def lose_setting(self, words: str, message: str, hint: str) -> None:
        self.lose(place_of(self.settings_file, words), message, hint)

    def outside_link(self, title: object, url: object) -> list[MenuItem]:
        """Return the item for a link of the settings, or none if it leads to no other site."""
        address = as_address(url)
        if is_outside_link(address):
            return [MenuItem(as_words(title), url=address)]
        message = (
            f"`{as_words(url)}` is no page of this site and no whole address, so it is left out"
        )
        self.lose_setting(as_words(url), message, "add it to `nav` in book.yaml")
        return []

    def _forward(self, addresses: list[str], page: ImportedPage) -> None:
        """Put the addresses under the page's `redirect_from`, and warn of those that cannot be."""
        faults = {each: fault_of(each) or self._free.claim(each, page) for each in addresses}
        if lost := [each for each in addresses if faults[each]]:
            reasons = "; ".join(f"`/{each}` {faults[each]}" for each in lost)
            hint = "if a book's id is in the way, import again with another `--book`"
            message = f"an old address cannot forward: {reasons}"
            self.lose(place_of(page.file, lost[0]), message, hint)
        kept = (each for each in addresses if not faults[each])
        if spelt := [f"/{each}{'' if each.endswith('.html') else '/'}" for each in kept]:
            set_key(page, "redirect_from", spelt if spelt[1:] else spelt[0])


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


def _is_harmless(name: str) -> bool:
    """Return whether a book may publish a file of this kind. A font is only the site's look."""
    is_passive = name.lower().endswith(".svg") or danger_in_file(name, b"") is None
    return is_passive and not name.lower().endswith(_FONTS)
