"""Imports a Jekyll site: its settings, its pages' Liquid and kramdown, its menu and addresses."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from ....diagnostics import Code, Refusal, Report, plural
from ....diagnostics.places import Edit
from ....frontend.resolve.pages.old_addresses import normal_address
from ....util.html import is_outside_link
from ...front_matter_keys import remove_keys, set_key
from ...imported_page import ImportedPage
from ...originals import Originals
from ...reading.comments import lift_comments
from ..active_html import remove_active_html
from ..addresses import OldAddresses, link_to
from ..menu import MenuItem
from ..old_site import OldSite, files_under, is_markdown, language_of
from ..values import as_address, as_list, as_mapping, as_words, place_of, read_values
from .documents import SiteFiles, SitePage
from .kramdown import Kramdown
from .liquid import Liquid, as_html_block
from .liquid_variables import collection_variables, data_variable, page_variable
from .menu import PageListing, PageTree

# What these said is now in book.yaml, in `redirect_from` or in the page itself.
_JEKYLLS_KEYS = """layout parent grand_parent ancestor nav_order child_nav_order has_children
    has_toc nav_exclude search_exclude permalink redirect_from render_with_liquid"""
_HTML_HEADING = re.compile(r"(?m)^<h([1-6])>([^<>\n]+)</h\1>$")
_LIQUID_OPENING = re.compile(r"(?<!\\)\{%")


class JekyllSite(OldSite):
    def __init__(self, settings: Path, found: Originals, book_ids: list[str], report: Report):
        super().__init__(settings, found, book_ids, report)
        self._config = config = as_mapping(read_values(self.settings_file))
        self._files = files_under(found, settings.parent / as_words(config.get("source")))
        self._site_files = site_files = SiteFiles(config, self._files, self.text_of)
        self._documents = {each.origin: each for each in site_files.documents}
        self._public = [each for each in site_files.documents if each.is_published]
        self._redirects = {d: to for d in self._public if (to := _redirect_of(d))}
        self.keep_only(site_files.published, self._documents)
        for document in self._redirects:
            del self.originals.files[document.origin]
        if not self.originals.pages():
            message = "these settings leave the site without a page that could be imported"
            hint = "check its `source` and `exclude`, or import just the folder of pages"
            raise Refusal.of(Code.UNREADABLE_FILE, self.settings_file.top, message, hint)
        domain = self.changes.files.get("CNAME", b"").decode(errors="replace").strip()
        self._url = as_words(config.get("url")).rstrip("/") or (domain and f"https://{domain}")
        self._baseurl = f"/{as_words(config.get('baseurl')).strip('/')}".rstrip("/")
        self.addresses = OldAddresses(self._url + self._baseurl, self.originals.files)
        self.changes.site_url = self._url + self._baseurl + "/" if "://" in self._url else ""
        self.changes.site_name = self.book_settings()["title"]
        callouts = as_mapping(config.get("callouts")).items()
        self._kramdown = Kramdown(
            {name: as_words(as_mapping(each).get("title")) for name, each in callouts},
            as_mapping(config.get("kramdown")).get("parse_block_html") is True,
        )

    def book_settings(self) -> dict[str, str]:
        config, logo = self._config, as_words(self._config.get("logo"))
        return {
            "title": as_words(config.get("title")) or as_words(config.get("name")),
            "description": as_words(config.get("description")),
            "language": language_of(config.get("lang")),
            "credit": self.footer(as_words(config.get("footer_content"))),
            "logo": logo.removeprefix(self._baseurl),
        }

    def rewrite(self, page: ImportedPage) -> None:
        document = self._documents[page.origin]
        if not document.is_published:
            self.hide(page)
        has_liquid = "{{" in page.text or "{%" in page.text
        if has_liquid and document.values.get("render_with_liquid") is not False:
            self._liquid.expand(page, page_variable(document))
            lift_comments(page, self.report)  # those of what it included
            page.comments.sort()
        if not is_markdown(document.source):
            page.edit([Edit(0, len(page.text), as_html_block(page.text) + "\n")])
            page.substitute(_HTML_HEADING, lambda tag: f"\n{'#' * int(tag[1])} {tag[2]}\n")
        remove_active_html(page, self.report)
        self._kramdown.rewrite(page)
        page.substitute(_LIQUID_OPENING, lambda _: "\\{%")  # which a raw block printed
        remove_keys(page, _JEKYLLS_KEYS.split())
        if not page.stated_title and document.words("title"):  # from `defaults`, or its name
            set_key(page, "title", document.words("title"))

    def arrange(self, pages: dict[str, ImportedPage]) -> None:
        documents = [d for d in self._public if d.origin in pages or d in self._redirects]
        targets = self._add_addresses(documents)
        ignores_case = self._config.get("nav_sort") == "case_insensitive"
        listing = PageListing(PageTree(documents, ignores_case, self.lose), targets)
        for parent in (each for each in documents if each.origin in pages):
            for target in listing.list_children(parent, pages[parent.origin]):
                self.listed_on.setdefault(target, parent.origin)
        self.menu = [*listing.menu(self._config), *self._outside_links()]
        listed = {each.url for item in self.menu for each in item.walk()} | self.listed_on.keys()
        outward = {each: target for each, target in targets.items() if target not in pages}
        for document, target in outward.items():
            if target not in listed and is_outside_link(target):  # or nothing would lead there
                self.menu.append(MenuItem(document.title, url=target))
        self._warn_of_redirects(list(outward))
        self._warn_of_losses(documents)

    def _add_addresses(self, documents: list[SitePage]) -> dict[SitePage, str]:
        """Note every address, and return for each page its origin or else where it led."""
        addresses = self.addresses
        addresses.own |= {each.origin: each.address for each in self._documents.values()}
        targets = {each: each.origin for each in documents if each not in self._redirects}
        for document, origin in targets.items():
            addresses.add(document.address, origin)
            if (first := addresses.targets[normal_address(document.address)]) != origin:
                message = f"`{first}` had the same address as this page, and takes it"
                self.lose(place_of(document.file, "permalink"), message, "see its `redirect_from`")
        for document, to in self._redirects.items():
            if (target := addresses.target_of(to, document.origin)) or is_outside_link(to):
                targets[document] = target or to
                addresses.add(document.address, target or to)
            else:
                message = f"the site has nothing at `{to}`, so this way there is left out"
                self.lose(place_of(document.file, to), message, "add it to `nav` in book.yaml")
        for document, target in targets.items():
            for old in as_list(document.values.get("redirect_from")):
                addresses.add(as_words(old), target)
        for document, target in targets.items():  # hosts also serve `x.html` as `x`
            addresses.add(document.address.removesuffix(".html"), target)
        return targets

    def _outside_links(self) -> Iterator[MenuItem]:
        links = map(as_mapping, as_list(self._config.get("nav_external_links")))
        pairs = [(each.get("title"), each.get("url")) for each in links]
        for words, urls in as_mapping(self._config.get("aux_links")).items():
            pairs += [(words, url) for url in as_list(urls)[:1]]
        for title, url in pairs:
            if self.addresses.target_of(as_words(url), "") not in self._documents:
                yield from self.outside_link(title, url)

    def _warn_of_redirects(self, outward: list[SitePage]) -> None:
        for first in outward[:1]:
            more = f" (and {len(outward) - 1:,} more)" if outward[1:] else ""
            message = f"this page{more} is now a link, and forwards to the page that lists it"
            self.lose(place_of(first.file, "redirect_to"), message, "see `nav` in book.yaml")
        for document in (each for each in self._redirects if each.body.strip()):
            message = "this page only sent its reader on, so its own text is left out"
            place = place_of(document.file, document.body.strip().partition("\n")[0])
            if re.search(r"(?m)^[^#\s]", document.body):
                self.lose(place, message, "put what matters of it on another page")

    def _warn_of_losses(self, documents: list[SitePage]) -> None:
        self._kramdown.report(self.lose)
        if unsearched := [each for each in documents if each.values.get("search_exclude") is True]:
            pages = plural(len(unsearched), "page")
            message = f"search covers all that is published, even the {pages} with `search_exclude`"
            hint = "to leave a page out altogether, write `hidden: true`"
            self.lose(place_of(unsearched[0].file, "search_exclude"), message, hint)
        for layout in dict.fromkeys(each.words("layout") for each in documents):
            if path := self._files.get(f"_layouts/{layout}.html"):
                message = "a book has its own layout, so what this one added to pages is left out"
                hint = "to show front matter, make the pages a table's entries, with a `card`"
                self.lose(self.found.sources.top_of(path), message, hint)

    @cached_property
    def _liquid(self) -> Liquid:
        documents = [*self._public, *self._site_files.data_only]
        site = {**self._config, "url": self._url, "baseurl": self._baseurl}
        site |= collection_variables(documents, self.originals.attachments)
        site["data"] = data_variable(self._files, self.text_of, self.lose)
        return Liquid(site, self._included, self._link, self.lose)

    def _included(self, source: str) -> str | None:
        return self.text_of(self._files[source]).text if source in self._files else None

    def _link(self, tag: str, path: str) -> str:
        """Return the address for `{% link %}` or `{% post_url %}`. A dead one is reported later."""
        path = path.strip().lstrip("/")
        if tag == "post_url":
            posts = (d for d in self._documents.values() if d.collection == "posts")
            named = (each for each in posts if Path(each.source).stem == Path(path).name)
            return next((link_to(each.origin) for each in named), path)
        return link_to(self._origins.get(path, path))

    @cached_property
    def _origins(self) -> dict[str, str]:
        return {each.source: each.origin for each in self._documents.values()}


def _redirect_of(document: SitePage) -> str:
    return next(map(as_address, as_list(document.values.get("redirect_to"))), "")
