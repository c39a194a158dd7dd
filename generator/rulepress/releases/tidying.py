"""The clean-up that makes a release in format 1 equal to what its sources give today.

Format 1 holds comments, stray invisible characters and raw Markdown files, which are dropped each
time that it is opened. Sources lose them as they are read, so format 2 needs no clean-up.
"""

import re
from collections.abc import Sequence
from dataclasses import fields, is_dataclass, replace
from functools import reduce
from typing import Any, TypeVar

from ..diagnostics import Report, Text
from ..diagnostics.places import Edit
from ..frontend.source import markdown
from ..frontend.source.attachments import is_markdown
from ..frontend.source.markdown import HOLE
from ..frontend.source.markdown.tidying import (
    may_need_tidying,
    tidy_name,
    tidy_prose,
    tidy_value,
    without_comments,
)
from ..language import tree, types
from ..model import (
    Appearance,
    Book,
    Constant,
    Page,
    Prose,
    Row,
    Rule,
    Table,
    Target,
    Term,
    parts_of,
)
from ..model.display import row_anchors, slug
from ..util.numbering import Numbering

T = TypeVar("T")

_MAY_HAVE_ANCHOR = re.compile(r"\{:? *#")


def tidied(book: Book, as_json: str) -> Book:
    """Return the book without comments, stray invisible characters and raw Markdown files.

    `as_json` is the same book, in which one search shows whether any text needs a look.
    """
    tidy = book if _is_tidy(as_json) else _Tidier({}).of(book)
    if moved := _moved_rows(book, tidy):
        tidy = _Tidier(moved).of(book)
    files = {address: digest for address, digest in book.files.items() if not is_markdown(address)}
    return replace(tidy, id=book.id, files=files)


def tidy_notes(notes: str) -> str:
    """Return a release's notes without their comments."""
    return without_comments(Text.without_file(notes)).strip()


class _Tidier:
    """A walk through a book. `moved` has the new address or anchor for each that changes."""

    def __init__(self, moved: dict[str, str]) -> None:
        self._moved = moved

    def of(self, part: T) -> T:
        """Return a tidy copy of any part of a book."""
        result: T = self._any(part)
        return result

    def _any(self, value: Any) -> Any:
        match value:
            case str():
                return self._moved.get(value) or tidy_name(value)
            case tuple():
                return tuple(map(self._any, value))
            case dict():
                return {self._any(key): self._any(item) for key, item in value.items()}
            case Target(is_file=True) | Appearance():
                return value
            case tree.Literal(type, str(text)):  # whose edges lie inside its quotes
                return tree.Literal(type, tidy_name(f'"{text}"')[1:].removesuffix('"'))
            case Prose(parts):
                return Prose(self._parts(parts))
            case Constant() | Table() | Rule() | Term() | Page() | Row() if (
                not self._moved and _is_tidy(value)
            ):
                return value
            case Row():
                return self._row(value)
            case Table():
                table = self._fields(value)
                rows = zip(value.rows, _numbered(table.rows), strict=True)
                return replace(table, rows=tuple(_with_blanks(table, *pair) for pair in rows))
        return self._fields(value) if is_dataclass(value) else value

    def _fields(self, value: Any) -> Any:
        return replace(value, **{f.name: self._any(getattr(value, f.name)) for f in fields(value)})

    def _row(self, row: Row) -> Row:
        prose = {name: Prose(self._parts(cell.parts, True)) for name, cell in row.prose.items()}
        rolled = {name: self._rolled(cell) for name, cell in row.rolled.items()}
        bare: Row = self._fields(replace(row, prose={}, rolled={}))
        return replace(bare, prose=prose, rolled=rolled)

    def _rolled(self, cell: tree.Expr) -> tree.Expr:
        """Return a rolled cell's formula, which adds up its words and its rolls, made tidy."""
        pieces: list[str | tree.Expr] = []
        while isinstance(cell, tree.Binary) and cell.operator == "+":
            pieces, cell = [cell.right, *pieces], cell.left
        words = (str(p.value) if isinstance(p, tree.Literal) else p for p in [cell, *pieces])
        parts = self._parts(list(words), True) or ("",)
        terms = (tree.Literal(types.TEXT, p) if isinstance(p, str) else p for p in parts)
        return reduce(lambda left, right: tree.Binary(types.TEXT, "+", left, right), terms)

    def _parts(self, parts: Sequence[str | T], is_cell: bool = False) -> tuple[str | T, ...]:
        """Return tidy prose. It is read as one text, since a comment may reach across marks."""
        typed = "".join(p.replace(HOLE, "") if isinstance(p, str) else HOLE for p in parts)
        if _is_tidy(typed):
            return tuple(part if isinstance(part, str) else self.of(part) for part in parts)
        holes = (match.start() for match in re.finditer(HOLE, typed))
        marks = dict(zip(holes, (p for p in parts if not isinstance(p, str)), strict=True))
        text = Text.without_file(typed)
        text = tidy_value(text) if is_cell else _anchored(tidy_prose(text))
        kept: list[str | T] = []
        for piece in re.finditer(f"{HOLE}|[^{HOLE}]+", text if text == typed else text.rstrip()):
            is_mark = piece[0] == HOLE
            kept.append(self.of(marks[text.locate(*piece.span()).start]) if is_mark else piece[0])
        return tuple(kept)


def _is_tidy(value: object) -> bool:
    """Return whether tidying would leave all the texts in `value` as they are."""
    texts = "\n".join(part for part in parts_of(value) if isinstance(part, str))
    return not may_need_tidying(texts) and not _MAY_HAVE_ANCHOR.search(texts)


def _anchored(text: Text) -> Text:
    """Return prose in which a heading's `{#gear-&-prices}` is an anchor, and is not printed."""
    marks = markdown.find_marks(text, Report()) if _MAY_HAVE_ANCHOR.search(text) else []
    ends = (mark for mark in marks if isinstance(mark, markdown.HeadingEnd) and mark.tag)
    return text.edited([Edit(end.start, end.end, end.tag) for end in ends])


def _numbered(rows: Sequence[Row]) -> list[Row]:
    """Return the rows, with a number after each key that has become the same as an earlier one."""
    by_key: dict[str, Row] = {}
    keys = Numbering(by_key)
    for row in rows:
        key = keys.unclaimed(row.key)
        by_key[key] = replace(row, key=key)
    return list(by_key.values())


def _with_blanks(table: Table, old: Row, new: Row) -> Row:
    """Return the row with no value in each optional cell that held nothing but a comment."""
    cells = []
    for column, before, cell in zip(table.columns, old.cells, new.cells, strict=True):
        became_blank = cell != before and cell in ("", "-", "–", "—")
        cells.append(None if became_blank and isinstance(column.type, types.OptionalType) else cell)
    return replace(new, cells=tuple(cells))


def _moved_rows(book: Book, tidy: Book) -> dict[str, str]:
    """Return the new anchors and page addresses of the rows whose keys have lost a comment."""
    moved: dict[str, str] = {}
    taken = set(book.page_at)
    paths = Numbering(taken)
    for old, new in zip(book.tables, tidy.tables, strict=True):
        rows = [(a, b) for a, b in zip(old.rows, new.rows, strict=True) if a.key != b.key]
        if rows and (home := book.homes.get(old.id)):
            before, after = row_anchors(old, home.anchor), row_anchors(new, home.anchor)
            moved |= {before[a.key]: after[b.key] for a, b in rows}
        for a, b in rows:
            if a.page and slug(a.key) != slug(b.key):
                moved[a.page] = paths.unclaimed(f"{a.page.split('/')[0]}/{slug(b.key) or 'row'}")
                taken.add(moved[a.page])
    return moved
