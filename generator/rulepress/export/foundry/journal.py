"""Pages as journal entries, in folders that follow the book's navigation."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping

from markupsafe import Markup

from ...model import NavEntry, Page, without_outside_links
from ..identity import lasting_id, page_id
from .documents import Document, document, html_of, sort_value
from .links import JOURNAL, Links, enriched
from .variants import Variant

_DEEPEST_FOLDER = 3  # in a compendium
_HTML = 1


def journal(links: Links, rolled: Mapping[str, list[Variant]]) -> Iterator[Document]:
    """Yield the folders, then each page with links to the tables that are `rolled` on it."""
    book, renderer = links.job.book, links.job.renderer(links.address)
    folders = _Folders()
    folders.add(without_outside_links(book.nav), ())
    yield from folders.documents
    rolled_on: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
    for id, variants in rolled.items():
        if home := book.homes.get(id):
            rolled_on[home.path] += [(links.table(each.id), each.name) for each in variants]
    order = {path: at for at, path in enumerate(dict.fromkeys([*folders.of_page, *book.page_at]))}
    for page in book.pages:
        body = Markup(renderer.page(page))
        html = html_of("page", body, links.job.labels("roll"), rolled_on[page.path])
        yield _entry(page, enriched(html), folders.holding(page.path), order[page.path])


def _entry(page: Page, html: str, folder: str | None, place: int) -> Document:
    id, name = page_id(page), page.title or page.path or "—"
    text = document(
        f"{JOURNAL}.pages",
        [id, id],
        name=name,
        type="text",
        title={"show": not html.startswith("<h1"), "level": 1},
        text={"content": html, "format": _HTML},
    )
    filed = {"folder": folder, "sort": sort_value(place)}
    return document(JOURNAL, [id], name=name, **filed, categories=[], pages=[text])


class _Folders:
    def __init__(self) -> None:
        self.documents: list[Document] = []
        self.of_page: dict[str, str | None] = {}
        self._namesakes: Counter[str] = Counter()

    def add(self, entries: Iterable[NavEntry], above: tuple[str, ...]) -> None:
        for entry in entries:
            is_folder = entry.children and len(above) < _DEEPEST_FOLDER
            inside = (*above, self._new(entry.title, above)) if is_folder else above
            if entry.page is not None:
                self.of_page[entry.page] = inside[-1] if inside else None
            self.add(entry.children, inside)

    def holding(self, path: str) -> str | None:
        """Return a page's folder. One that the navigation lacks goes with the page above it."""
        while path and path not in self.of_page:
            path = posixpath.dirname(path)
        return self.of_page.get(path)

    def _new(self, title: str, above: tuple[str, ...]) -> str:
        name = lasting_id("folder", above, title)
        id = lasting_id(name, self._namesakes[name])
        self._namesakes[name] += 1
        place = {"folder": above[-1] if above else None, "sort": sort_value(len(self.documents))}
        self.documents.append(
            document("folders", [id], name=title or "—", type="JournalEntry", sorting="m", **place)
        )
        return id
