"""Puts Material's frame around many pages, and has MkDocs render only one page of each shape.

Pages of one depth, with headings of the same levels, differ only in texts that the templates print
as they are. So MkDocs is given a page with a blank for each such text, and the result is a stencil
that is filled in for all of them. This holds for the theme's own templates, but for no project's.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from secrets import randbits
from typing import Any

from mkdocs.utils import get_relative_url

from .blocks import Article
from .staged import (
    Neighbour,
    Place,
    StagedPage,
    StagedProject,
    built_file_of,
    encoded,
    file_of,
    url_of,
)

# The pieces of a built page, with the number of a blank at each odd place. It is None if a
# template has altered a blank, as one that puts a title into an address would.
Stencil = list[Any] | None

_MARK = str(randbits(96))  # which no book can hold
_BLANK = re.compile(f"#{_MARK}Xx·([0-9]+)·".encode())  # a filter of any kind would change this
_UNESCAPED = re.compile(r"""[^\s&<>"'\\]+(?: [^\s&<>"'\\]+)*""")
_HEADINGS_PLACE, _TITLE_TAG = "<!--headings-->", "<h1"  # which the templates look for


def framed(
    staged: StagedProject,
    places: Mapping[str, Place],
    run: Callable[[StagedProject, bool], dict[str, bytes]],
    stencils: dict[str, Stencil],
    with_theme: bool,
) -> dict[str, bytes]:
    """Return what `run` would build of the project. `stencils` gains those that it lacked."""
    shapes: dict[str, tuple[str, list[str]]] = {}
    unknown: dict[str, StagedPage] = {}
    for path in staged.pages:
        blanks = _Blanks(staged.config["site_name"])
        page = blanks.page(path, staged.pages[path], places.get(file_of(path), Place()))
        shapes[path] = (shape := repr(page)), blanks.texts
        if shape not in stencils:
            unknown[shape] = page
    files: dict[str, bytes] = {}
    if unknown or with_theme:
        pages = {f"{_MARK}-{number}": page for number, page in enumerate(unknown.values())}
        listed = staged.paths if with_theme else [""]  # for the sitemap
        config = {**staged.config, "nav": [{"": file_of("")}]}
        files = run(StagedProject(config, [*listed, *pages], pages), with_theme)
        for shape, path in zip(unknown, pages, strict=True):
            stencils[shape] = _stencil_of(files.pop(built_file_of(path)))
    for path, (shape, texts) in shapes.items():
        if stencil := stencils[shape]:
            pieces = stencil.copy()
            pieces[1::2] = (encoded(texts[number]) for number in stencil[1::2])
            files[built_file_of(path)] = b"".join(pieces)
    left = {path: staged.pages[path] for path in shapes if built_file_of(path) not in files}
    return files | run(replace(staged, pages=left), False) if left else files


def _stencil_of(built: bytes) -> Stencil:
    pieces: list[Any] = _BLANK.split(built)
    pieces[1::2] = map(int, pieces[1::2])
    return None if any(_MARK.encode() in each for each in pieces[::2]) else pieces


class _Blanks:
    """Takes the texts out of one page, and leaves a numbered blank in place of each."""

    def __init__(self, site_name: str) -> None:
        self.texts: list[str] = []
        self._site_name = site_name

    def page(self, path: str, page: StagedPage, place: Place) -> StagedPage:
        url, (html, headings) = url_of(path), page.article
        listed = [(level, self._text(id), self._text(name)) for level, id, name in headings]
        place = Place(
            place.title and self._text(place.title),
            self._neighbour(place.previous, url),
            self._neighbour(place.next, url),
            "/".join(map(self._text, url.split("/"))),
        )
        article = Article(self._html(html, _TITLE_TAG), listed)
        return StagedPage(self._meta(page.meta), "", article, place)

    def _meta(self, meta: Mapping[str, object]) -> dict[str, object]:
        """Return it with blanks for its title, its HTML and its addresses. The rest is shape."""
        blanked: dict[str, object] = {}
        for key, value in meta.items():
            if isinstance(value, list):
                value = [self._meta(each) if isinstance(each, dict) else each for each in value]
            elif isinstance(value, str) and key in ("nav", "source"):
                value = self._html(value, _HEADINGS_PLACE)
            elif isinstance(value, str) and (key == "title" or "/" in value):
                value = self._text(value)
            blanked[key] = value
        return blanked

    def _neighbour(self, neighbour: Neighbour | None, url: str) -> Neighbour | None:
        if not neighbour:
            return None
        address = get_relative_url(neighbour.url or ".", url)
        return Neighbour(self._blank(address), self._text(neighbour.title))

    def _text(self, text: str) -> str:
        """Return a blank for the text, unless a template would escape it or tell it from others."""
        is_plain = _UNESCAPED.fullmatch(text) and text != self._site_name
        return self._blank(text) if is_plain else text

    def _html(self, html: str, kept: str) -> str:
        return kept.join(each and self._blank(each) for each in html.split(kept))

    def _blank(self, text: str) -> str:
        self.texts.append(text)
        return f"#{_MARK}Xx·{len(self.texts) - 1}·"
