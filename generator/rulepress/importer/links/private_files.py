"""Keeps unpublished the files that only hidden pages and comments use."""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator
from urllib.parse import unquote

from ...diagnostics import Report
from ...frontend.resolve.addresses import folders_above
from ...frontend.source.markdown import Destination, WikiLink
from ..imported_page import ImportedPage, warn_of_hidden
from ..markdown_text import marks_in
from .targets import TargetFinder


def hide_private_sheets(pages: list[ImportedPage], report: Report) -> None:
    """Hide the page of each sheet that only hidden pages and comments link to."""
    sheets = [page for page in pages if page.is_sheet and not page.is_hidden]
    private = _privately_linked(pages) if sheets else set()
    for sheet in sheets:
        if posixpath.basename(sheet.origin).casefold() in private:
            sheet.is_hidden = True
            warn_of_hidden(sheet, "the page that links to this sheet", report)


def private_origins(origins: list[str], pages: list[ImportedPage]) -> set[str]:
    """Return the originals that only hidden text links to, or that lie beside it."""
    if not origins:
        return set()
    linked, is_beside = _privately_linked(pages), _beside_hidden(pages)
    return {o for o in origins if posixpath.basename(o).casefold() in linked or is_beside(o)}


def keep_files_private(pages: list[ImportedPage], targets: TargetFinder) -> None:
    """Make private what hidden text uses or lies beside, unless a published page uses it too."""
    if not (texts := _private_texts(pages)):
        return
    shown = set(_files_in(((page, page.text) for page in pages if not page.is_hidden), targets))
    private, is_beside = set(_files_in(texts, targets)), _beside_hidden(pages)
    for name, origin in targets.origin_of.items():
        if name not in shown and (name in private or is_beside(origin)):
            targets.keep_private(name)


def _privately_linked(pages: list[ImportedPage]) -> set[str]:
    """Return the names of the files that only hidden pages and comments link to, in lower case."""
    if not (texts := _private_texts(pages)):
        return set()
    public = [(page, page.text) for page in pages if not page.is_hidden]
    private, shown = (
        {posixpath.basename(path).casefold() for _, path in _links_in(each)}
        for each in (texts, public)
    )
    return private - shown


def _beside_hidden(pages: list[ImportedPage]) -> Callable[[str], bool]:
    """Return a test of whether a file has a hidden page's name, or only such pages near it."""
    hidden = [page.origin for page in pages if page.is_hidden]
    stems = {posixpath.splitext(origin)[0] for origin in hidden}
    folders = {folder for origin in hidden for folder in folders_above(origin)[1:]}
    folders -= {f for page in pages if not page.is_hidden for f in folders_above(page.origin)}
    return lambda origin: (
        posixpath.splitext(origin)[0] in stems or not folders.isdisjoint(folders_above(origin))
    )


def _private_texts(pages: list[ImportedPage]) -> list[tuple[ImportedPage, str]]:
    comments = [(page, comment.words) for page in pages for comment in page.comments]
    hidden = (page for page in pages if page.is_hidden)
    return comments + [(page, text) for page in hidden for text in (page.text, _named_in(page))]


def _files_in(
    texts: Iterable[tuple[ImportedPage, str]], targets: TargetFinder
) -> Iterator[str | None]:
    return (targets.file(path, page) for page, path in _links_in(texts))


def _links_in(texts: Iterable[tuple[ImportedPage, str]]) -> Iterator[tuple[ImportedPage, str]]:
    """Yield the path that each link names, with the page that it stands in."""
    for page, text in texts:
        for mark in marks_in(text):
            if isinstance(mark, WikiLink | Destination):
                path = mark.target if isinstance(mark, WikiLink) else unquote(mark.address)
                yield page, re.split("[#?]", path)[0].strip()


def _named_in(page: ImportedPage) -> str:
    """Return links to what the front matter may name, such as `cover: map.png`."""
    names = re.findall(r"""[^\s:=,'"\[\]!][^\n:=,'"\[\]]*\.\w+""", page.front_matter)
    return "\n".join(f"[[{name.removeprefix('- ')}]]" for name in names)
