"""Reads `extends`, and finds the release or the draft that it names."""

import unicodedata
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import NoReturn, TypeVar

from ....diagnostics import Code, Refusal, Report, Span
from ...source import nodes
from ...source.folder import WrittenBook
from ...source.written_form import Parent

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
        is_draft = version in ("", "draft")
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


def pin_of(book: WrittenBook) -> Pin | None:
    """Return what the book extends, if anything."""
    node = book.shape.extends if book.shape else None
    return None if node is None else Pin.read(node)


@dataclass
class ParentFinder:
    books: Collection[str]  # the ids of those that have sources
    release: Callable[[Pin], Parent]
    draft: Callable[[str], Parent]
    waiting: list[str] = field(default_factory=list)  # books, each for a draft that it builds on
    wanted: str = ""  # the draft for which the last of them waits

    def with_parent(self, own: WrittenBook, report: Report) -> WrittenBook:
        """Return the whole of a book, or nothing of a hack whose parent cannot be had."""
        with report.catching():
            if (pin := pin_of(own)) is None:
                _refuse_without(own, report)
                return own
            if pin.version or not self.must_wait(own.id):
                from .merging import merged  # which few books need

                return merged(own, self.find(own.id, pin, self.release, self.draft), report)
        return WrittenBook(own.id, own.folder, own.sources, is_lost=True)

    def must_wait(self, id: str) -> bool:
        """Return whether the book is only looked into while a draft that another needs is resolved.

        A parent may link to its hack, which cannot be outlined before the parent is finished.
        """
        return bool(self.waiting) and id != self.wanted

    def find(
        self,
        id: str,
        pin: Pin,
        release: Callable[[Pin], T],
        draft: Callable[[str], T],
        key: str = "extends",
    ) -> T:
        """Return the release or the draft that the book `id` names under `key`."""
        if pin.version:
            return release(pin)
        self.wanted = ""
        if pin.book in (chain := [*self.waiting, id]):
            path = " → ".join(f"`{each}`" for each in [*chain[chain.index(pin.book) :], pin.book])
            hint = f"remove one `{key}`, or have it name a release"
            raise Refusal.of(Code.CYCLE, pin.span, f"`{pin.book}` {key} itself: {path}", hint)
        if pin.book not in self.books:
            return release(pin)  # which says what there is instead
        if len(chain) > MAX_DRAFTS:
            message = f"a chain of drafts, each building on the next, may have {MAX_DRAFTS} books"
            raise Refusal.of(Code.LIMIT, pin.span, message, "release one, and name its release")
        self.waiting.append(id)
        self.wanted = pin.book
        try:
            return draft(pin.book)
        finally:
            self.waiting.pop()


def no_release(pin: Pin) -> NoReturn:
    """Refuse any release, as a resolver does that is given no project."""
    raise Refusal.of(Code.NO_BOOK, pin.span, f"there is no `{pin}`")


def _refuse_without(book: WrittenBook, report: Report) -> None:
    if book.shape and book.shape.without is not None and book.shape.is_complete:
        message = "`without` drops parts of another book, but this one extends none"
        hint = "name that book, as in `extends: knave@1.0.0`"
        report.error(Code.MISSING_KEY, book.shape.without.span, message, hint)
