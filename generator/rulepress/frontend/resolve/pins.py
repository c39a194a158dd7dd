"""What `extends` and `uses` name: one release of another book, or its draft."""

import unicodedata
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import NoReturn, TypeVar

from ...diagnostics import Code, Refusal, Span
from ...model import Book
from ...model.used_books import DRAFT
from ..source import nodes

MAX_DRAFTS = 20  # in a chain, each building on the next

T = TypeVar("T")


@dataclass(frozen=True)
class Pin:
    """A book, and one of its releases unless its draft is meant."""

    book: str
    version: str | None
    span: Span | None = field(default=None, compare=False)

    @classmethod
    def of(cls, typed: str, span: Span | None = None) -> "Pin":
        """Return the pin that is typed as `knave@1.0.0` or `knave`."""
        book, at, version = (each.strip() for each in typed.partition("@"))
        if not book or (at and not version):
            hint = "name a book's folder and one of its releases, as in `knave@1.0.0`"
            raise Refusal.of(Code.BAD_VALUE, span, f"`{typed}` names no release", hint)
        is_draft = version in ("", DRAFT)
        return cls(unicodedata.normalize("NFC", book), None if is_draft else version, span)

    @classmethod
    def read(cls, node: nodes.Node) -> "Pin":
        """Return the pin under `extends`, or one of those under `uses`."""
        if isinstance(node, nodes.Mapping) and len(node) == 1:
            spelt = "@".join(each.span.text for each in (*node, *node.values())).rstrip("@")
            message, hint = "a book and its version are joined by `@`", f"write `{spelt}`"
            raise Refusal.of(Code.WRONG_SHAPE, node.span, message, hint)
        if isinstance(node, nodes.Sequence):
            hint = "name it without brackets or a `-`, as in `knave@1.0.0`"
            message = "this should be one book, but it is a list"
            raise Refusal.of(Code.WRONG_SHAPE, node.span, message, hint)
        return cls.of(nodes.words(node), node.span)

    def __str__(self) -> str:
        return f"{self.book}@{self.version}" if self.version else self.book


def pins_used_by(book: Book, span: Span | None = None) -> list[Pin]:
    """Return a pin for each book that a checked one uses."""
    return [Pin.of(f"{id}@{version}", span) for id, version in book.uses.items()]


def no_release(pin: Pin) -> NoReturn:
    """Refuse any release, as a resolver does that is given no project."""
    raise Refusal.of(Code.NO_BOOK, pin.span, f"there is no `{pin}`")


class DraftChain:
    """The drafts that are being resolved, each of which extends or uses the next."""

    def __init__(self, books: Collection[str]) -> None:
        self._books = books  # the ids of those that have sources
        self._chain: list[str] = []

    def must_wait(self, id: str) -> bool:
        """Return whether the book can have no draft for now, since another is being resolved.

        A parent may link to its hack, which cannot be outlined before the parent is finished.
        """
        return bool(self._chain) and id != self._chain[-1]

    def find(
        self, id: str, key: str, pin: Pin, release: Callable[[Pin], T], draft: Callable[[str], T]
    ) -> T:
        """Return the release or the draft that the book `id` names under `key`."""
        if pin.version:
            return release(pin)
        if self.must_wait(id):
            raise Refusal
        if pin.book in (chain := self._chain or [id]):
            path = " → ".join(f"`{each}`" for each in [*chain[chain.index(pin.book) :], pin.book])
            hint = f"remove one `{key}`, or have it name a release"
            raise Refusal.of(Code.CYCLE, pin.span, f"`{pin.book}` {key} itself: {path}", hint)
        if pin.book not in self._books:
            return release(pin)  # which says what there is instead
        if len(chain) > MAX_DRAFTS:
            message = f"a chain of drafts, each building on the next, may have {MAX_DRAFTS} books"
            raise Refusal.of(Code.LIMIT, pin.span, message, "release one, and name its release")
        before, self._chain = self._chain, [*chain, pin.book]
        try:
            return draft(pin.book)
        finally:
            self._chain = before
