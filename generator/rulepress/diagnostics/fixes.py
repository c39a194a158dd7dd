"""Hints that a program can carry out, and what each would change."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self, TypeAlias

from .places import Edit, SourceFile, Span


@dataclass(frozen=True)
class Respelling:
    """Other words inside a value. They get the quotes and escapes that the value's file needs."""

    typed: str
    meant: str
    is_certain: bool = False  # what was typed has no other reading
    span: Span | None = None  # that holds `typed`, unless the diagnostic's own does

    @property
    def title(self) -> str:
        return f"Change `{self.typed.strip()}` to `{self.meant.strip()}`"


@dataclass(frozen=True)
class Rewrite:
    """Edits to a file's own syntax, which are written just as they are."""

    title: str
    file: SourceFile
    edits: tuple[Edit, ...]
    is_certain: bool = False

    @classmethod
    def of(cls, span: Span, new: str, is_certain: bool = False, title: str = "") -> Self:
        title = title or (f"Change `{span.text}` to `{new}`" if new else f"Remove `{span.text}`")
        return cls(title, span.file, (Edit(span.start, span.end, new),), is_certain)


Fix: TypeAlias = Respelling | Rewrite


class Hint(str):
    """A hint's words, with the fix that they describe."""

    fix: Fix | None

    def __new__(cls, words: str, fix: Fix | None = None) -> Self:
        hint = super().__new__(cls, words)
        hint.fix = fix
        return hint


def fixes_in(hints: Iterable[str]) -> list[Fix]:
    return [hint.fix for hint in hints if isinstance(hint, Hint) and hint.fix]
