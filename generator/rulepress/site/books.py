"""The books of a site with their editions, and the addresses between them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from urllib.parse import quote

from ..model import Target
from ..model.display import row_anchors, slug
from ..releases import DRAFT, LATEST, Edition, latest_of
from ..util.cache import NO_CACHE, Cache
from .colours import css_colours
from .errata import History, LatestPages
from .errata.history import Originals


@dataclass(frozen=True)
class SiteBook:
    """One book's editions: its releases from oldest to newest, then any draft."""

    id: str
    editions: tuple[Edition, ...]
    entrance: str = LATEST  # the edition that the book list leads to
    cache: Cache = NO_CACHE
    latest_pages: LatestPages | None = None  # if its editions end at an old one
    language: str = ""  # of the translation that its editions are, if they are one
    shares_latest: tuple[str, ...] = ()  # the languages whose latest edition is the same as its own
    originals: Originals = field(default_factory=dict, repr=False)
    is_left_behind: bool = False  # whether the newest releases lack its language
    download_kinds: tuple[str, ...] = ()  # the exports that each edition offers

    @property
    def root(self) -> str:
        """Return the folder of the book in its own language, which holds its translations too."""
        return slug(self.id) or "book"

    @property
    def address(self) -> str:
        return f"{self.root}/{self.language}" if self.language else self.root

    @cached_property
    def latest(self) -> Edition:
        """Return the newest release that stands, or else the draft, or else whatever is there."""
        standing = [each for each in self.editions if not each.withdrawal] or self.editions
        version = latest_of([each.version for each in standing if each.version])
        return next(each for each in standing if each.version == version)

    @cached_property
    def history(self) -> History:
        name = f"{self.id}/{self.language}" if self.language else self.id
        editions, pages, kinds = self.editions, self.latest_pages, self.download_kinds
        return History(name, editions, self.latest, self.cache, pages, self.originals, kinds)

    def is_old(self, edition: Edition) -> bool:
        own, latest = edition.version, self.latest.version
        return bool(self.latest_pages or (own and latest and own < latest))

    def as_seen_from(self, edition: Edition) -> "SiteBook":
        """Return the book as an edition may know it. A new release leaves an old one as it is."""
        if not self.is_old(edition):
            return self
        end = [each.name for each in self.editions].index(edition.name) + 1
        latest_pages = self.history.latest_pages_of(edition)
        return replace(
            self, editions=self.editions[:end], latest_pages=latest_pages, shares_latest=()
        )

    def holds(self, edition: Edition, target: Target) -> bool:
        """Return whether the edition has the target. A table may be older than the row named."""
        book, (table_anchor, is_row, _) = edition.book, target.anchor.partition("--")
        if is_row and edition.name not in self._row_anchors:
            homes = ((each, book.homes[each.id]) for each in book.tables if each.id in book.homes)
            found = {home: {*row_anchors(table, home.anchor).values()} for table, home in homes}
            self._row_anchors[edition.name] = found
        home = Target(target.path, table_anchor)
        rows = self._row_anchors[edition.name].get(home) if is_row else None
        return book.has(target) if rows is None else target.anchor in rows

    @cached_property
    def _row_anchors(self) -> dict[str, dict[Target, set[str]]]:
        return {}  # by edition, then by the table's home

    def folders_of(self, edition: Edition) -> list[str]:
        names = [edition.name, LATEST] if edition is self.latest else [edition.name]
        return [f"{self.address}/{name}" for name in names]

    def for_preview(self, draft: Edition) -> "SiteBook":
        """Return the book with its draft first to open, even if that matches the last release."""
        releases = self.without_draft().editions
        return self if draft.version else replace(self, editions=(*releases, draft), entrance=DRAFT)

    def without_draft(self) -> "SiteBook":
        return replace(self, editions=tuple(each for each in self.editions if each.version))

    def summary(self) -> dict[str, object]:
        """Return what the book list's page and the sitemap tell of the book."""
        book, forwards = self.latest.book, self._forwards()
        return {
            "address": self.address,
            "title": book.title,
            "description": book.description,
            "colours": css_colours(book.appearance),
            "logo": book.appearance.logo,
            "cover": book.appearance.cover,
            "latest": self.latest.name,
            "entrance": self.entrance,
            "versions": [each.name for each in reversed(self.editions)],
            "indexed": self.indexed_addresses(),
            **({"forwards": forwards, "language": book.language} if forwards else {}),
        }

    def _forwards(self) -> dict[str, tuple[str, str]]:
        """Return the page and title for each old address: the entrance's page, if it has it."""
        entrance = self.editions[-1] if self.entrance == DRAFT else self.latest
        forwards: dict[str, tuple[str, str]] = {}
        for edition in (self.editions[-1], entrance):
            for page in (each for each in edition.book.pages if each.redirect_from):
                name = self.entrance if page.path in entrance.book.page_at else edition.name
                address = f"{name}/{page.path}".removesuffix("/") + "/"
                forwards |= dict.fromkeys(page.redirect_from, (address, page.title))
        return forwards

    def indexed_addresses(self) -> list[str]:
        """Return the canonical addresses of the newest release's pages. A draft is not indexed."""
        latest, history = self.latest, self.history
        paths = sorted(history.errata[latest.name].paths) if latest.version else []
        return [f"{quote(self.address)}/{history.canonical(latest, p, latest)}" for p in paths]

    def versions_json(self) -> list[dict[str, object]]:
        return [
            {"version": e.name, "title": e.name, "aliases": [LATEST] if e is self.latest else []}
            for e in reversed(self.editions)
        ]


@dataclass(frozen=True)
class Addresses:
    """Relative addresses from one page, so that the site works under any path."""

    books: Mapping[str, SiteBook]
    edition: Edition
    page: str
    known: Mapping[str, str | None] = field(
        default_factory=dict, kw_only=True
    )  # from `editions_of`

    def of(self, target: Target) -> str | None:
        """Return the target's address, or None if it is in a book that no longer has it."""
        if target.book:
            key = _key_of(target)
            edition = (self.known if key in self.known else self.editions_of([target]))[key]
            if edition is None:
                return None
            folder = f"{self._to_site}{self.books[target.book].address}/{edition}"
            relative = quote(f"{folder}/{target.path}".rstrip("/"))
        else:
            relative = _relative_url(self.page, target.path)
        anchor = f"#{quote(target.anchor)}" if target.anchor else ""
        if relative == "." and anchor:
            return anchor
        return relative + ("" if target.is_file else "/") + anchor

    def of_original(self) -> str | None:
        """Return the address of the edition that this hack extends, if the site has it."""
        original = self.edition.original
        if not original or original.id not in self.books:
            return None
        book = self.books[original.id]
        found = next((each for each in book.editions if each.version == original.version), None)
        return quote(f"{self._to_site}{book.address}/{self._folder_of(found)}/") if found else None

    @property
    def _to_site(self) -> str:
        below = [part for part in (self.edition.language, *self.page.split("/")) if part]
        return "../" * (2 + len(below))

    def editions_of(self, targets: Iterable[Target]) -> dict[str, str | None]:
        """Return the folder in its book of the edition that has each of these targets."""
        found = {_key_of(each): self._linked_edition(each) for each in targets}
        return {
            key: self._folder_of(edition) if edition else None for key, edition in found.items()
        }

    def _folder_of(self, other: Edition) -> str:
        """Return the folder of another book's edition, in this page's language if it has that."""
        language = self.edition.language
        return f"{language}/{other.name}" if language in other.translations else other.name

    def _linked_edition(self, target: Target) -> Edition | None:
        """Return the other book's edition: the one that this one pins, or else its newest."""
        if (book := self.books.get(target.book)) is None:
            return None
        candidates = tuple(sorted(book.editions, key=lambda each: not each.withdrawal))[::-1]
        if (pinned := self.edition.linked_versions.get(target.book)) or self.edition.version:
            start = next((at for at, each in enumerate(book.editions) if each.name == pinned), 0)
            candidates = book.editions[start:]
        return next((each for each in candidates if book.holds(each, target)), None)


def _key_of(target: Target) -> str:
    return f"{target.book}:{target.path}#{target.anchor}"


def _relative_url(start: str, end: str) -> str:
    """Return what `posixpath.relpath` would, quoted, and several times faster."""
    up, down, shared = _steps_of(start), _steps_of(end), 0
    for one, other in zip(up, down, strict=False):
        if one != other:
            break
        shared += 1
    return "/".join(("..",) * (len(up) - shared) + down[shared:]) or "."


@lru_cache(maxsize=4096)
def _steps_of(path: str) -> tuple[str, ...]:
    return tuple(quote(step) for step in path.split("/") if step)
