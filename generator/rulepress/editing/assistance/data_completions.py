"""Completes YAML and sheets outside formulas and links: keys, cells, types and named things."""

import posixpath
import re
from collections.abc import Iterable, Iterator

from ...diagnostics import Code
from ...frontend.resolve.pages.links import IMAGE
from ...frontend.source.inherited import folder_of
from ...frontend.source.json_values import JSON_ENDING
from ...frontend.source.sheets.grids import SHEET_ENDINGS
from ...language import types
from ...model import Record, Rule, Table
from .books import OpenBook
from .cells import cell_at
from .cursor import Cursor
from .keys import is_in_book_file, schema_at
from .offers import SORTS, Completions, Offer, Sort, rows_of, slot_offer, words_of
from .unfinished import definition_at

_TYPE_KEYS = re.compile(
    r"(?:constants|rules/[^/]+/facts)/[^/]+/type"
    r"|\w+/[^/]+/(?:columns|fields|inputs)/[^/]+(?:/type)?"
)
_BEFORE_TYPE = re.compile(r"(?:optional +|list +of +)*")
_FLAGS = [Offer("true", Sort.KEYWORD), Offer("false", Sort.KEYWORD)]


def complete_data(book: OpenBook, cursor: Cursor) -> Completions | None:
    text, start = cursor.text, 0
    if cursor.path is None and not cursor.delimiter:
        return None
    is_type = _TYPE_KEYS.fullmatch("/".join(map(str, cursor.path or ())))
    if is_type and (before := _BEFORE_TYPE.match(text, 0, cursor.at)):
        start = before.end()
    keys = list(_keys(book, cursor)) if cursor.may_be_key else []
    offers = [each._replace(typed=each.typed + ": " * (not cursor.is_key)) for each in keys]
    if not cursor.is_key and not (keys and isinstance((cursor.path or ("",))[-1], str)):
        values = _types(book, cursor) if is_type else _values(book, cursor)
        offers += [each._replace(typed=cursor.as_value(each.label)) for each in values]
    return Completions(cursor.place(start, max(cursor.at, len(text.rstrip()))), offers)


def _keys(book: OpenBook, cursor: Cursor) -> Iterator[Offer]:
    cell = cell_at(book, cursor)
    offers = [slot_offer(each, Sort.COLUMN) for each in (cell.keys if cell else ())]
    for key, schema in schema_at(cursor).get("properties", {}).items():
        offers.append(Offer(key, Sort.KEY, schema["description"].replace("`", "")))
    match definition_at(book, cursor), cursor.keys[2:]:
        case Table() as table, ("overrides",) | ("amend", "change"):
            offers += rows_of(table)
        case Rule() as rule, ("outcomes", _, "gives"):
            offers += [Offer(step.name, Sort.COLUMN) for step in rule.gives]
        case Rule() as rule, ("examples", "odds"):
            offers += [Offer(outcome.name, Sort.CHOICE) for outcome in rule.outcomes]
        case _ if cursor.keys == ("accept",):
            offers += [Offer(str(code), Sort.KEY) for code in Code]
    return (each._replace(typed=cursor.as_value(each.label)) for each in offers)


def _types(book: OpenBook, cursor: Cursor) -> Iterator[Offer]:
    registry = book.context.registry
    plain = ("int", "number", "text", "bool", "dice", "optional", "list of")
    yield from (Offer(word, Sort.KEYWORD) for word in plain)
    yield from _definitions(book, Table, Record)
    yield from (each for each in _definitions(book, Rule) if each.label in registry.record_types)
    yield from (Offer(id, Sort.KEYWORD) for id in registry.units)


def _values(book: OpenBook, cursor: Cursor) -> Iterable[Offer]:
    if cell := cell_at(book, cursor):
        if cursor.delimiter and cell.keys:
            return [slot_offer(each, Sort.COLUMN) for each in cell.keys]
        type = cell.slot.type if cell.slot else types.UNKNOWN
        return _FLAGS if types.innermost(type) == types.BOOL else words_of(book, type)
    schema = schema_at(cursor)
    if schema.get("type", [""])[0] == "boolean":
        return _FLAGS
    if is_in_book_file(cursor):
        named = _in_settings(book, cursor)
    else:
        named = _in_definition(book, cursor)
    return [*named, *(Offer(word, Sort.CHOICE) for word in schema.get("examples", ()))]


def _in_settings(book: OpenBook, cursor: Cursor) -> Iterator[Offer]:
    match cursor.keys:
        case ("nav" | "not_in_nav", *_):
            pages = (page for page in book.outline.pages.values() if page.written)
            yield from (Offer(page.name, Sort.PAGE, page.title) for page in pages)
        case ("logo" | "cover",):
            yield from _files(cursor, filter(IMAGE.search, book.outline.book.files))
        case ("extends" | "uses",):
            yield from (Offer(id, Sort.BOOK) for id in book.books if id != book.id)


def _in_definition(book: OpenBook, cursor: Cursor) -> Iterator[Offer]:
    written = book.outline.book
    match definition_at(book, cursor), cursor.keys[2:]:
        case _, ("from", _):
            yield from _definitions(book, Table)
        case _, ("source",):
            endings = (*SHEET_ENDINGS, JSON_ENDING)
            yield from _files(cursor, (n for n in written.files if n.lower().endswith(endings)))
            folders = {posixpath.dirname(name) for name in written.pages} - {""}
            yield from _files(cursor, (f"{folder}/" for folder in sorted(folders)))
        case _, ("card" | "page",):
            yield from _files(cursor, (n for n in written.files if n.lower().endswith(".md")))
        case Table() as table, ("filters" | "weights",):
            yield from (slot_offer(each, Sort.COLUMN) for each in table.columns)
        case Table() as table, ("amend", "remove"):
            yield from rows_of(table)
        case Rule() as rule, ("chart",) | ("chart", "over"):
            yield from (slot_offer(each, Sort.LOCAL) for each in rule.inputs)


def _definitions(book: OpenBook, *kinds: type) -> Iterator[Offer]:
    for id, each in book.with_used().items():
        if isinstance(each, kinds):
            yield Offer(id, SORTS[type(each)], each.title)


def _files(cursor: Cursor, names: Iterable[str]) -> Iterator[Offer]:
    """Yield each path from the cursor's own folder if it is in that, or else from the book's."""
    folder = folder_of(cursor.text.span) + "/"
    return (Offer(name.removeprefix(folder) or "./", Sort.FILE) for name in names)
