"""Gives the pages and definitions of an outline their links."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from ....model import Definition, NavEntry, Page, Table, with_prose
from .drafts import DraftPage
from .links import Linker
from .nav import read_nav
from .outline import Asset, Outline

T = TypeVar("T")


class Finisher:
    """Links a text again only if it has changed, or if it has a link and any name has."""

    def __init__(self, outline: Outline, new_linker: Callable[[], Linker]) -> None:
        self._outline, self._new_linker = outline, new_linker
        self.linked_assets: set[Asset] = set()

    def definition(self, id: str) -> Definition:
        draft, page = self._outline.definitions[id], self._outline.page_of(id)

        def linked(part: T, linker: Linker) -> T:
            return with_prose(part, partial(linker.finish, page=page))

        def finished(linker: Linker) -> Definition:
            if not isinstance(draft, Table) or not draft.has_entries:
                return linked(draft, linker)
            rows = tuple(  # each of which is edited on its own
                self._recall(("linked row", id, row.page), row, partial(linked, row), linker)
                for row in draft.rows
            )
            return replace(linked(replace(draft, rows=()), linker), rows=rows)

        return self._recall(("linked definition", id), draft, finished)

    def page(self, draft: DraftPage, redirect_from: tuple[str, ...]) -> Page:
        rest = draft.anchors, draft.formerly, not draft.is_listed, redirect_from

        def finished(linker: Linker) -> Page:
            return Page(draft.path, draft.title, linker.finish(draft.prose, draft), *rest)

        return self._recall(("linked page", draft.path), (draft.prose, draft.title, rest), finished)

    def nav(self) -> tuple[NavEntry, ...]:
        context, shape = self._outline.context, self._outline.book.shape
        written, left_out = (shape.nav, shape.not_in_nav) if shape else ([], [])
        read = partial(read_nav, self._outline, written, left_out)
        return context.recall(("nav",), context.registry.memo.is_on and self._outline.digest, read)

    def _recall(
        self,
        key: tuple[Hashable, ...],
        inputs: object,
        work: Callable[[Linker], T],
        outer: Linker | None = None,
    ) -> T:
        """Return what `work` gives, and tell any `outer` linker of the files that it links to."""

        def linked() -> tuple[T, set[Asset]]:
            linker = self._new_linker()
            return work(linker), linker.linked_assets

        finished, assets = self._outline.context.recall(key, inputs, linked)
        (outer or self).linked_assets.update(assets)
        return finished
