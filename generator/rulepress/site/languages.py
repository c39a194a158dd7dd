"""A book's translations on the site, and the ways from a page to itself in another language."""

from dataclasses import replace
from urllib.parse import quote

from ..model import Target
from ..model.plurals import is_right_to_left, locale_of
from ..releases import DRAFT, LATEST, Edition
from ..releases.lineage import edition_before
from .books import SiteBook
from .errata.history import address_of


def in_all_languages(original: SiteBook) -> list[SiteBook]:
    """Return the book, and then a book for each language that any of its editions has."""
    languages = sorted({language for each in original.editions for language in each.translations})
    books = [original, *(_translated(original, language) for language in languages)]
    if not languages:
        return books
    return [
        replace(book, shares_latest=tuple(e.language for e in books if _same_latest(e, book)))
        for book in books
    ]


def _same_latest(one: SiteBook, other: SiteBook) -> bool:
    return one.latest.name == other.latest.name


def _translated(original: SiteBook, language: str) -> SiteBook:
    having = [each for each in original.editions if language in each.translations]
    steps = ((edition_before(each, original.editions), each) for each in having)
    return replace(
        original,
        editions=tuple(each.in_language(language) for each in having),
        entrance=original.entrance if having[-1].name == DRAFT else LATEST,
        language=language,
        originals={each.name: (before, each) for before, each in steps if before},
        is_left_behind=original.is_old(having[-1]),
    )


def name_of(language: str) -> str:
    """Return what a language calls itself, or its code if that is not known."""
    locale = locale_of(language)
    name = (locale and locale.get_display_name()) or language
    return name[:1].upper() + name[1:] if locale else name


def book_list_link(translated: SiteBook) -> dict[str, str]:
    """Return the book list's link to a translation."""
    language = translated.language
    return {"language": language, "name": name_of(language), "entrance": translated.entrance}


def language_links(
    site_book: SiteBook, edition: Edition, path: str, site_url: str
) -> list[dict[str, object]]:
    """Return a link to the page in each language. Its `address` starts at the edition's folder."""
    errata, book = site_book.history.errata[edition.name], edition.book
    if path == errata.history_path and not edition.version:  # a language may have no release yet
        path = errata.path
    page, top = address_of(Target(path)), "../" * (1 + bool(edition.language))
    url = site_url and f"{site_url}{quote(site_book.root)}/"
    is_latest = edition.name == site_book.latest.name
    links: list[dict[str, object]] = []
    for folder in ("", *edition.translations):
        language = folder or book.lexicon.original_language or book.language
        own, shares_latest = f"{folder}/".lstrip("/"), folder in site_book.shares_latest
        indexed = LATEST if is_latest and shares_latest and path != errata.path else edition.name
        links.append(
            {
                "language": language,
                "name": name_of(language),
                "direction": "rtl" if is_right_to_left(language) else "ltr",
                "is_current": folder == edition.language,
                "address": f"{top}{own}{edition.name}/{page}",
                "latest": is_latest and shares_latest and f"{top}{own}{LATEST}/{page}",
                "url": url and f"{url}{own}{indexed}/{page}",
            }
        )
    return links
