"""Guesses which removals and additions are renames that lack a `formerly`."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher

from ..language.printer import formula_text
from ..model import Constant, Definition, Row, Rule, Table
from ..model.display import plain, show
from .model import Subject
from .pairing import Pairing, written_pages
from .words import body_of, words_in

_ALIKE = 0.75
_MOST_COMPARISONS = 10_000
_MOST_WORDS = 300


@dataclass(frozen=True)
class LikelyRename:
    subject: Subject
    old: str

    @property
    def message(self) -> str:
        subject = self.subject
        name = f"`{subject.id}`" if subject.row is None else f"`{subject.row}` in `{subject.id}`"
        return (
            f"the {'row' if subject.row else subject.sort} {name} looks like `{self.old}`, renamed"
        )

    @property
    def hint(self) -> str:
        line = f"formerly: {self.old}"
        if self.subject.row is not None:
            line = f"overrides: {{{self.subject.row}: {{{line}}}}}"
        return f"if so, add `{line}` to the {self.subject.sort}, which keeps old links working"


def likely_renames(pairing: Pairing) -> Iterator[LikelyRename]:
    old, new, ids = pairing.old, pairing.new, pairing.ids
    for sort in dict.fromkeys(map(type, old.definitions.values())):
        before, after = (
            {
                id: _gist(each)
                for id, each in book.definitions.items()
                if type(each) is sort and id not in kept
            }
            for book, kept in ((old, {*ids}), (new, {*ids.values()}))
        )
        for was, id in _alike(before, after):
            yield LikelyRename(Subject.of(new.definitions[id]), was)
    for earlier, table in pairing.tables():
        if not (table.by_range or table.derived_from):
            keys = pairing.rows(earlier.id)
            before, after = (
                {row.key: _row_gist(row) for row in each.rows if row.key not in kept}
                for each, kept in ((earlier, {*keys}), (table, {*keys.values()}))
            )
            for was, key in _alike(before, after):
                yield LikelyRename(Subject.of(table).at_row(table, table.by_key[key]), was)
    yield from _of_pages(pairing)


def _of_pages(pairing: Pairing) -> Iterator[LikelyRename]:
    paths = pairing.pages
    before, after = (
        {p.path: words_in(body_of(p)) for p in written_pages(book) if p.path not in kept}
        for book, kept in ((pairing.old, {*paths}), (pairing.new, {*paths.values()}))
    )
    moved = [(p.path, paths[p.path]) for p in written_pages(pairing.old) if p.path in paths]
    for was, path in (*moved, *_alike(before, after)):
        page = pairing.new.page_at[path]
        if was not in (path, *page.formerly) and path not in pairing.old.page_at[was].formerly:
            yield LikelyRename(Subject("page", path, page.title), was)


def _alike(old: Mapping[str, list[str]], new: Mapping[str, list[str]]) -> Iterator[tuple[str, str]]:
    """The best matches first, and each name once."""
    if len(old) * len(new) > _MOST_COMPARISONS:
        return
    scores = [
        (SequenceMatcher(None, old[was][:_MOST_WORDS], new[name][:_MOST_WORDS]).ratio(), was, name)
        for was in old
        for name in new
        if old[was]
    ]
    taken: set[str] = set()
    for score, was, name in sorted(scores, key=lambda each: -each[0]):
        if score >= _ALIKE and not taken & {was, name}:
            taken |= {was, name}
            yield was, name


def _gist(definition: Definition) -> list[str]:
    """What a definition says, apart from its name."""
    words = words_in(plain(definition.text))
    match definition:
        case Constant():
            return [show(definition.value, definition.look), *words]
        case Table():
            return [*(show(cell) for row in definition.rows for cell in row.cells), *words]
        case Rule():
            return [*words_in(" ".join(map(formula_text, definition.formulas()))), *words]
    return words


def _row_gist(row: Row) -> list[str]:
    return [show(cell) for cell in row.cells[1:]]
