"""An edition's navigation, glossary and generated pages. Templates know it as `page.guide`."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ...model import GLOSSARY, Book, Contents, NavEntry, Term, Visibility
from ...model.alphabets import initial_of, sort_key
from ...model.display import row_anchors, slug
from ...model.labels import Labels
from ...util.numbering import Numbering
from ..downloads import Download
from ..rolls.tags import RollTags
from .references import Referrer, referrers_in
from .sidebar import Listing, Navigation, Sidebar


@dataclass(frozen=True)
class GeneratedPage:
    path: str
    title: str
    template: str


@dataclass(frozen=True)
class Guide:
    book: Book
    labels: Labels
    downloads: Sequence[Download] = ()
    has_downloads: bool = False  # which is known before they are made
    has_scripts: bool = True  # without which nothing can be tapped
    is_printed: bool = False  # as a PDF, which holds each entry's own page too
    is_hack: bool = False  # set only on the site, which has a page of the hack's differences

    @cached_property
    def roll_tags(self) -> RollTags:
        return RollTags(self.book, self.labels, self.has_scripts)

    @cached_property
    def visibility(self) -> Visibility:
        return Visibility(self.book)

    @cached_property
    def nav(self) -> tuple[NavEntry, ...]:
        return (*self.book.nav, *(NavEntry(page.title, page.path) for page in self._back_matter))

    @cached_property
    def navigation(self) -> Navigation:
        return Navigation(self.nav, self._contents.path if self._contents else "")

    def sidebar_of(self, path: str) -> Listing:
        sidebar = self._sidebars.get(path) or self._sidebars[""]
        return sidebar.navigation.seen_from(path)

    @cached_property
    def _sidebars(self) -> dict[str, Sidebar]:
        return self.navigation.sidebars()

    @property
    def generated_pages(self) -> list[GeneratedPage]:
        contents = [self._contents] if self._contents and self.navigation.is_long else []
        return [*self._back_matter, *contents]

    @property
    def differences_path(self) -> str:
        """Return the path of the page of a hack's differences."""
        return self._generated("differences").path

    @cached_property
    def referrers(self) -> dict[str, list[Referrer]]:
        return referrers_in(self.book)

    @cached_property
    def row_anchors(self) -> dict[str, dict[str, str]]:
        """Return the anchor of each row at its table's home, by table and by key."""
        homes = self.book.homes
        shown = (table for table in self.book.tables if table.id in homes)
        return {table.id: row_anchors(table, homes[table.id].anchor) for table in shown}

    @cached_property
    def terms(self) -> dict[str, Term]:
        """Return the terms in alphabetical order, by their anchors in the glossary."""
        shown = (self.book.definitions[id] for id in self.book.homes)
        terms: dict[str, Term] = {}
        taken = {"top"}
        anchors = Numbering(taken)
        found = (each for each in shown if isinstance(each, Term))
        for term in sorted(found, key=lambda term: sort_key(term.title, self.book.language)):
            anchor = anchors.unclaimed(slug(term.id).lstrip("_") or "term")
            taken.add(anchor)
            terms[anchor] = term
        return terms

    @cached_property
    def initials(self) -> dict[str, str]:
        """Return the anchor of the first term under each letter."""
        initials: dict[str, str] = {}
        for anchor, term in self.terms.items():
            initials.setdefault(initial_of(term.title, self.book.language), anchor)
        return initials

    @property
    def _back_matter(self) -> list[GeneratedPage]:
        """Return the generated pages that end the navigation."""
        has = {"differences": self.is_hack, GLOSSARY: self.terms, "downloads": self.has_downloads}
        return [self._generated(name) for name in has if has[name]]

    @cached_property
    def _contents(self) -> GeneratedPage | None:
        """Return the page of contents, or None if the book's first page lists them already."""
        is_first = Contents() in self.book.page_at[""].prose.parts
        return None if is_first else self._generated("contents")

    def _generated(self, name: str) -> GeneratedPage:
        path = Numbering(self.book.page_at).unclaimed(name)
        return GeneratedPage(path, self.labels(name), f"book/{name}_page.html")
