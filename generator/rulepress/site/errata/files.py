"""The files that stand beside a book's built pages: its feed, and forwards from old addresses."""

import re
from urllib.parse import quote

from ...errata import wording_of
from ...model import Target
from ...releases import Edition
from ..addresses import Shelved
from ..settings import Settings
from ..theme import Theme
from .history import address_of

FEED = "feed.xml"

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def feed_files(shelved: Shelved, settings: Settings, theme: Theme) -> dict[str, str]:
    """Without a `site_url`, its links are relative to the feed."""
    book, releases = shelved.latest.book, shelved.chronicle.releases
    if not releases:
        return {}
    feed = theme.render(
        "errata/feed.xml",
        book=book,
        name=quote(shelved.address),
        folder=settings.site_url and f"{settings.site_url}{quote(shelved.address)}/",
        author=settings.values.get("site_author") or settings.site_name,
        releases=sorted(releases, key=lambda each: str(each.edition.date), reverse=True),
        wording_of=wording_of,
        label=theme.labels(book.language, book.labels),
    )
    return {FEED: _NOT_IN_XML.sub("", feed)}


def forward_files(edition: Edition, shelved: Shelved, theme: Theme) -> dict[str, str]:
    return {
        f"{was}/index.html": theme.render(
            "errata/moved.html",
            book=edition.book,
            title=edition.book.page_at[path].title,
            top="../" * (was.count("/") + 1),
            address=address_of(Target(path)),
            departures=shelved.chronicle.departures(edition, was),
        )
        for was, path in shelved.chronicle.forwards(edition).items()
    }
