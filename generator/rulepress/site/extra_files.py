"""The files beside the built pages: feeds, lists of versions, redirects and the sitemap."""

import json
import re
from collections.abc import Iterable
from html import escape
from urllib.parse import quote

from ..errata import wording_of
from ..model import Target
from ..releases import Edition
from .books import SiteBook
from .errata.history import address_of
from .settings import Settings
from .theme import Theme

_SITEMAP = """\
<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
{}</urlset>
"""
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def feed_files(site_book: SiteBook, settings: Settings, theme: Theme) -> dict[str, str]:
    """Return the book's feed by its name. Without a `site_url`, its links are relative."""
    book, releases = site_book.latest.book, site_book.history.releases
    if not releases:
        return {}
    feed = theme.render(
        "errata/feed.xml",
        book=book,
        name=quote(site_book.address),
        folder=settings.site_url and f"{settings.site_url}{quote(site_book.address)}/",
        author=settings.values.get("site_author") or settings.site_name,
        releases=sorted(releases, key=lambda each: str(each.edition.date), reverse=True),
        wording_of=wording_of,
        label=theme.labels(book.language, book.labels),
    )
    return {"feed.xml": _NOT_IN_XML.sub("", feed)}


def newer_file(edition: Edition) -> str:
    """Return the name, in the book's folder, of the list of the editions that follow this one."""
    return f"newer-than-{edition.name}.json"


def version_files(site_book: SiteBook) -> dict[str, str]:
    """Return the lists of a book's editions: one for other tools, and one for each old edition."""
    old = filter(site_book.is_old, site_book.editions)
    return {
        "versions.json": json.dumps(site_book.versions_json(), indent=1),
        **{newer_file(each): json.dumps(site_book.history.newer_than(each)) for each in old},
    }


def redirect_files(edition: Edition, site_book: SiteBook, theme: Theme) -> dict[str, str]:
    return {
        f"{was}/index.html": theme.render(
            "errata/moved.html",
            book=edition.book,
            title=edition.book.page_at[path].title,
            top="../" * (was.count("/") + 1),
            address=address_of(Target(path)),
            departures=site_book.history.departures(edition, was),
        )
        for was, path in site_book.history.redirects(edition).items()
    }


def sitemap_files(site_url: str, addresses: Iterable[str]) -> dict[str, str]:
    """Return the sitemap by its name. It takes only whole URLs, so needs a `site_url`."""
    lines = (f"  <url><loc>{escape(site_url + each)}</loc></url>\n" for each in addresses)
    return {"sitemap.xml": _SITEMAP.format("".join(lines) if site_url else "")}
