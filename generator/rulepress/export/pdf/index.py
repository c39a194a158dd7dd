"""The index: what a reader may look up, and the places where each thing is set out."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from ...frontend.source.markdown import plain_text
from ...model import Book, Table
from ...model.alphabets import initial_of, sort_key
from ...model.display import plain, row_anchors
from .elements import PrintElement
from .nodes import place_name
from .sections import PrintedSection


def index_of(book: Book, sections: list[PrintedSection]) -> list[dict[str, Any]]:
    """Return the entries under their initials. Those that differ only in case are one."""
    entries: dict[str, dict[str, Any]] = {}
    for title, where in (*_definitions(book), *_headings(sections)):
        if title:
            entry = entries.setdefault(title.casefold(), {"title": title, "places": []})
            entry["places"].append(where)
    ordered = sorted(entries.values(), key=lambda entry: sort_key(entry["title"], book.language))
    groups = groupby(ordered, key=lambda entry: _initial(entry["title"], book.language))
    return [{"initial": initial, "entries": list(group)} for initial, group in groups]


def _definitions(book: Book) -> Iterator[tuple[str, str]]:
    for id, home in book.homes.items():
        definition = book.definitions[id]
        yield definition.title, place_name(home.path, home.anchor)
        if isinstance(definition, Table) and not definition.has_entries:  # those are pages
            anchors = row_anchors(definition, home.anchor)
            yield from (
                (name, place_name(home.path, anchors[key])) for key, name in _names(definition)
            )


def _names(table: Table) -> Iterator[tuple[str, str]]:
    """Yield the key and name of each row that has its own name, as no derived row has."""
    if table.by_range or table.derived_from:
        return
    for row in table.rows:
        if isinstance(name := row.cells[0], str) and name[:1].isalpha():
            prose = row.prose.get(table.columns[0].name)
            yield row.key, plain_text(plain(prose) if prose else name)


def _headings(sections: list[PrintedSection]) -> Iterator[tuple[str, str]]:
    for section in sections:
        title, *headings = section.body.parts("h1", "h2", "h3")
        if section.path:
            yield _words(title), place_name(section.path)
        for heading in headings:
            is_copy = "data-unsearched" in heading.attributes
            if not is_copy and (anchor := heading.attributes.get("id")):
                yield _words(heading), place_name(section.path or "", anchor)


def _words(heading: PrintElement) -> str:
    """Return a heading's words, without the number of any footnote."""
    kept = [c for c in heading.children if isinstance(c, str) or "footnote-ref" not in c.classes]
    return PrintElement(heading.tag, children=kept).text.strip()


def _initial(title: str, language: str) -> str:
    """Return the letter to file under: none for digits, signs and scripts of many letters."""
    first = initial_of(title, language)
    return first if first.isalpha() and first < "\u2e80" else ""
