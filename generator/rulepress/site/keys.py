"""What an edition and its pages depend on.

A page's text depends on whatever was read while it was rendered, which is recorded. So code that
reads more of a `StagedEdition` needs no change here. The keys cover the rest.
"""

from collections.abc import Mapping
from dataclasses import fields, replace
from functools import cached_property
from typing import Any
from uuid import uuid4

from ..model import Book, Table, Visibility
from ..releases import Edition
from ..util.cache import NO_CACHE, Cache
from ..util.hashing import key_of
from ..util.recording import Fingerprints, Reads, Recorder, route_of
from .books import SiteBook
from .engines.staged import Place, file_of, places_in
from .errata import Differences, Errata, History
from .navigation.guide import Guide
from .rolls.tags import RollTags
from .search import SearchContext
from .settings import Settings
from .staging import StagedEdition
from .theme import Theme

# A page depends only on the attributes that it reads of these, and on the whole of anything else.
_OPENED = (
    *(StagedEdition, SiteBook, Edition, History, Errata, Differences),
    *(Book, Table, Guide, RollTags, Visibility, SearchContext),
)
_FIXED = (Theme, Settings, Cache)  # the key of the settings covers these

# With these, Material puts more of the navigation on a page than its two neighbours.
_NAVIGATING_FEATURES = ("navigation.tabs", "navigation.path")


def recorder_of(
    stage: StagedEdition, fingerprints: Fingerprints | None = None
) -> Recorder[StagedEdition]:
    return Recorder(stage, _OPENED, _FIXED, fingerprints)


def edition_key(stage: StagedEdition, settings_key: str, fingerprints: Fingerprints) -> str:
    """Return the key of all that is the edition's own, without reading a release."""
    own = stage.edition.seal or _draft_key(stage.edition, fingerprints)
    return key_of(settings_key, own, _history_key(stage))


def beyond_edition(stage: StagedEdition, reads: Reads) -> Reads:
    """Return the reads that `edition_key` does not cover, such as those of other books."""
    own = (".edition", ".guide", ".search_context", ".downloads", "._generated")
    covered = (*map(route_of, own), route_of(".books", f"[{stage.id}"))
    below = tuple(each + route_of("") for each in covered)
    return {at: each for at, each in reads.items() if not (at.startswith(below) or at in covered)}


class FrameKeys:
    """The keys of what MkDocs is given to put around each page's text."""

    def __init__(self, stage: StagedEdition, config: Mapping[str, Any]) -> None:
        self._stage, self._config = stage, config

    @cached_property
    def shows_whole_nav(self) -> bool:
        features = map(str, self._config["theme"]["features"])
        is_featured = any(each.startswith(_NAVIGATING_FEATURES) for each in features)
        return is_featured or self._stage.theme.overrides_frame

    @cached_property
    def shared(self) -> str:
        if self.shows_whole_nav:
            return key_of(self._config, self._stage.paths)
        return key_of({**self._config, "nav": None})

    @property
    def of_all(self) -> str:
        """Return a key that is another whenever `of` may be, for any page with the same `meta`."""
        stage = self._stage
        links = _history_key(stage), stage.version_links("")
        return key_of(self.shared, self._config["nav"], stage.paths, links)

    def of(self, path: str, meta_key: str, links: Mapping[str, object] | None = None) -> str:
        links = links or self._stage.version_links(path)
        return key_of(self.shared, meta_key, links, self.places.get(file_of(path)))[:16]

    @cached_property
    def places(self) -> Mapping[str, Place]:
        return places_in(self._config["nav"])


def _history_key(stage: StagedEdition) -> str:
    """Return the key of what an edition knows of its book's other editions."""
    site_book = stage.site_book
    releases = [_without_book(each) for each in site_book.editions if each.version]
    moves = site_book.history.moves_by_page(stage.edition)
    return key_of(replace(site_book, editions=(), cache=NO_CACHE), releases, moves)


def _without_book(edition: Edition) -> Edition:
    return replace(edition, content=Book("", ""), files={})


def _draft_key(draft: Edition, fingerprints: Fingerprints) -> list[str]:
    """Return the key of each field. One that cannot be compared counts as changed."""
    book, rest = draft.book, _without_book(draft)
    # Pages and rows are taken one by one, since the pages' reads need their fingerprints too.
    bare = (replace(e, rows=()) if isinstance(e, Table) else e for e in book.definitions.values())
    parts = [
        *(replace(book, pages=(), definitions={}), book.pages, *bare),
        *(table.rows for table in book.tables),
        *(getattr(rest, each.name) for each in fields(rest)),
    ]
    return [fingerprints.of(each) or uuid4().hex for each in parts]
