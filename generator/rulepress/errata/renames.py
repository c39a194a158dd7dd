"""Guesses which removals and additions are renames that lack a `formerly`."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import product
from typing import TypeVar, assert_never

from ..language.printer import formula_text
from ..model import Constant, Definition, Record, Row, Rule, Table, Term
from ..model.display import plain, show
from .model import Subject
from .pairing import Pairing, written_pages
from .words import body_of, words_in

T = TypeVar("T")
_ALIKE = 0.75
_MOST_COMPARISONS = 10_000
_MOST_WORDS = 300


@dataclass(frozen=True)
class LikelyRename:
    subject: Subject
    old: str
    is_entry: bool = False

    @property
    def message(self) -> str:
        subject = self.subject
        name = f"`{subject.id}`" if subject.row is None else f"`{subject.row}` in `{subject.id}`"
        sort = "row" if subject.row else subject.sort
        return f"the {sort} {name} looks like `{self.old}`, renamed"

    @property
    def hint(self) -> str:
        line = f"formerly: {self.old}"
        if self.is_entry:
            return f"if so, add `{line}` to its front matter, which keeps old links working"
        if self.subject.row is not None:
            line = f"overrides: {{{self.subject.row}: {{{line}}}}}"
        return f"if so, add `{line}` to the {self.subject.sort}, which keeps old links working"


def likely_renames(pairing: Pairing) -> Iterator[LikelyRename]:
    """Yield each new definition, row or page that says much the same as a removed one."""
    old, new = pairing.old, pairing.new
    for sort in dict.fromkeys(map(type, old.definitions.values())):
        before = {id: each for id, each in old.definitions.items() if type(each) is sort}
        after = {id: each for id, each in new.definitions.items() if type(each) is sort}
        for was, id in _alike(before, after, pairing.ids, _definition_words):
            yield LikelyRename(Subject.of(after[id]), was)
    for earlier, table in pairing.tables():
        if not (table.by_range or table.derived_from):
            keys = pairing.rows(earlier.id)
            for was, key in _alike(earlier.by_key, table.by_key, keys, _row_words):
                subject = Subject.of(table).at_row(table, table.by_key[key])
                yield LikelyRename(subject, was, table.has_entries)
    pages, paths = written_pages(old), pairing.pages
    moved = [(was, paths[was]) for was in pages if was in paths]
    alike = _alike(pages, written_pages(new), paths, lambda page: words_in(body_of(page)))
    for was, path in (*moved, *alike):
        page = new.page_at[path]
        if was not in (path, *page.formerly) and path not in pages[was].formerly:
            yield LikelyRename(Subject("page", path, page.title), was)


def _alike(
    old: Mapping[str, T],
    new: Mapping[str, T],
    paired: Mapping[str, str],
    words: Callable[[T], list[str]],
) -> Iterator[tuple[str, str]]:
    """Yield the unpaired names whose words match: the best first, and each name once."""
    removed, added = (
        {name: words(each)[:_MOST_WORDS] for name, each in side.items() if name not in kept}
        for side, kept in ((old, {*paired}), (new, {*paired.values()}))
    )
    if len(removed) * len(added) > _MOST_COMPARISONS:
        return
    pairs = product(filter(removed.get, removed), added)
    scores = {(a, b): SequenceMatcher(None, removed[a], added[b]).ratio() for a, b in pairs}
    taken: set[str] = set()
    for pair in sorted(scores, key=lambda pair: -scores[pair]):
        if scores[pair] >= _ALIKE and taken.isdisjoint(pair):
            taken.update(pair)
            yield pair


def _definition_words(definition: Definition) -> list[str]:
    """Return the words of a definition, apart from its name."""
    words = words_in(plain(definition.text))
    match definition:
        case Constant():
            return [show(definition.value, definition.format), *words]
        case Table():
            return [*(show(cell) for row in definition.rows for cell in row.cells), *words]
        case Rule():
            return [*words_in(" ".join(map(formula_text, definition.formulas()))), *words]
        case Record():
            return [*(field.name for field in definition.fields), *words]
        case Term():
            return words
    assert_never(definition)


def _row_words(row: Row) -> list[str]:
    return [show(cell) for cell in row.cells[1:]]
