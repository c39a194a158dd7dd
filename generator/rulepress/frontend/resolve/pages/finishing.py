"""Gives the pages and definitions of an outline their links."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import TypeVar

from ....model import Definition, Page, with_prose
from .drafts import DraftPage
from .links import Linker
from .outline import Asset, Outline

T = TypeVar("T")


class Finisher:
    """Links a text again only if it has changed, or any name that a link may use has."""

    def __init__(self, outline: Outline, new_linker: Callable[[], Linker]) -> None:
        self._outline, self._new_linker = outline, new_linker
        self._names = outline.digest if outline.context.registry.memo.is_on else ""
        self.linked_assets: set[Asset] = set()

    def definition(self, id: str) -> Definition:
        draft, page = self._outline.definitions[id], self._outline.page_of(id)

        def finished(linker: Linker) -> Definition:
            return with_prose(draft, partial(linker.finish, page=page))

        return self._recall(("linked definition", id), draft, finished)

    def page(self, draft: DraftPage, redirect_from: tuple[str, ...]) -> Page:
        rest = draft.anchors, draft.formerly, not draft.is_listed, redirect_from

        def finished(linker: Linker) -> Page:
            return Page(draft.path, draft.title, linker.finish(draft.prose, draft), *rest)

        return self._recall(("linked page", draft.path), (draft.prose, rest), finished)

    def _recall(self, key: tuple[Hashable, ...], inputs: object, work: Callable[[Linker], T]) -> T:
        def linked() -> tuple[T, set[Asset]]:
            linker = self._new_linker()
            return work(linker), linker.linked_assets

        finished, assets = self._outline.context.recall(key, (self._names, inputs), linked)
        self.linked_assets |= assets
        return finished
