"""The places that a link can lead to: what each is called, and how a link to it is spelt."""

import posixpath
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from urllib.parse import quote

from ...frontend.resolve.pages.drafts import DraftPage, aliases_of
from ...frontend.resolve.pages.outline import Linkable, Outline
from ...model import Definition, Table, Target
from ...model.display import folded, row_anchors
from ...util.grouping import grouped
from .spelling import SpellingIndex

_UNFIT_FOR_A_LINK = frozenset("#|[]{}")


@dataclass(frozen=True)
class PlaceName:
    text: str
    target: Target
    is_part: bool = False  # of a heading or a row, as against a page or a definition


class LinkTargets:
    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self._ids = {home: id for id, home in outline.homes.items()}

    @cached_property
    def names(self) -> list[PlaceName]:
        return [name for name in dict.fromkeys(self._names()) if name.text.strip()]

    @cached_property
    def by_spelling(self) -> dict[str, list[PlaceName]]:
        """Return the names by what is left of them when case and punctuation do not count."""
        return grouped((folded(name.text), name) for name in self.names)

    @cached_property
    def spellings(self) -> SpellingIndex[Target]:
        """Return the names of the pages and definitions, for looking up a mistyped one."""
        return SpellingIndex((each.text, each.target) for each in self.names if not each.is_part)

    @cached_property
    def spellings_by_page(self) -> dict[str, SpellingIndex[Target]]:
        """Return the names of all that is on each page, by the page's address."""
        names: dict[str, list[tuple[str, Target]]] = {path: [] for path in self.outline.pages}
        for name in self.names:
            names[name.target.path].append((name.text, name.target))
        return {path: SpellingIndex(own) for path, own in names.items()}

    def target_of(self, named: Linkable) -> Target | None:
        if isinstance(named, DraftPage):
            return Target(named.path)
        home = self.outline.homes.get(named.id)
        return home and self.canonical(home)

    def canonical(self, target: Target) -> Target:
        """Return the page in place of its first heading or of a definition with its name."""
        page = self.outline.pages[target.path]
        is_namesake = folded(self._ids.get(target, "")) == folded(posixpath.basename(page.name))
        is_top = target.anchor == next(iter(page.sections), "")
        return Target(page.path) if is_top or is_namesake else target

    def has(self, target: Target) -> bool:
        page = self.outline.pages.get(target.path)
        anchor = target.anchor.partition("--")[0]
        return bool(page and (not anchor or anchor in page.sections))

    def link_name(self, target: Target) -> str:
        """Return what goes between `[[ ]]`."""
        if target in self._ids:
            return self._ids[target]
        page = self.outline.pages[target.path]
        if not target.anchor:
            return self.outline.link_name(page)
        table, is_row, _ = target.anchor.partition("--")
        owner = self._ids.get(replace(target, anchor=table)) if is_row else None
        words = self._parts[target.path].get(target.anchor, "")
        is_unique = self._namesakes[target.path, folded(words)] == 1
        if words and is_unique and not _UNFIT_FOR_A_LINK & {*words}:
            return f"{owner or self.outline.link_name(page)}#{words}"
        return f"{self.outline.link_name(page)}#{target.anchor}"

    def file_of(self, target: Target) -> str:
        """Return the source file that defines it, from the project."""
        registry, page = self.outline.context.registry, self.outline.pages[target.path]
        id = self._ids.get(replace(target, anchor=target.anchor.partition("--")[0]))
        found = [] if target.anchor else self.outline.find(self.link_name(target))
        id = id or next((each.id for each in found if isinstance(each, Definition)), None)
        if not id and not page.written:
            id = self._tables_by_row_page.get(page.path)
        if id:
            return registry.written[id].id.span.file.name
        return page.written.span.file.name if page.written else f"{self.folder}/book.yaml"

    def address(self, target: Target, seen_from: str) -> str:
        """Return what goes between the brackets of an ordinary link in the file `seen_from`."""
        page = self.outline.pages[target.path]
        file = page.written.span.file.name if page.written else f"{self.folder}/{page.name}.md"
        anchor = f"#{target.anchor}" if target.anchor else ""
        return anchor if anchor and file == seen_from else relative(file, seen_from) + anchor

    @cached_property
    def folder(self) -> str:
        book = self.outline.context.registry.book
        return book.sources.name_of(book.folder)

    @cached_property
    def _tables(self) -> list[Table]:
        return [each for each in self.outline.definitions.values() if isinstance(each, Table)]

    @cached_property
    def _tables_by_row_page(self) -> dict[str, str]:
        return {row.page: table.id for table in self._tables for row in table.rows if row.page}

    @cached_property
    def _parts(self) -> dict[str, dict[str, str]]:
        """Return each page's headings and named rows, by anchor."""
        parts = {path: dict(page.sections) for path, page in self.outline.pages.items()}
        for table in self._tables:
            if (home := self.outline.homes.get(table.id)) and not table.by_range:
                anchors = row_anchors(table, home.anchor)
                parts[home.path] |= {anchor: key for key, anchor in anchors.items()}
        return parts

    @cached_property
    def _namesakes(self) -> Counter[tuple[str, str]]:
        """Return how many headings and rows have each folded name, by page and name."""
        pages = self._parts.items()
        return Counter((path, folded(words)) for path, parts in pages for words in parts.values())

    def _names(self) -> Iterator[PlaceName]:
        context = self.outline.context
        for page in self.outline.pages.values():
            file_name = posixpath.basename(page.name.removesuffix("/index"))
            for text in (page.title, file_name, *page.aliases):
                yield PlaceName(text, Target(page.path))
            for anchor, words in self._parts[page.path].items():
                yield PlaceName(words, self.canonical(Target(page.path, anchor)), is_part=True)
        for id, home in self.outline.homes.items():
            shape = context.registry.written[id].shape
            aliases = aliases_of(context, shape.aliases if shape else None)
            for text in (self.outline.definitions[id].title, id, *aliases):
                yield PlaceName(text, self.canonical(home))


def relative(file: str, seen_from: str) -> str:
    path = posixpath.relpath(f"/{file}", posixpath.dirname(f"/{seen_from}"))
    return "".join(each if not each.isascii() else quote(each) for each in path)
