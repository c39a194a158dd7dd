"""Completes YAML and sheets outside formulas and links: keys, cells, types and named things."""

import posixpath
import re
from collections.abc import Iterable, Iterator

from ...diagnostics import Code
from ...frontend.resolve.pages.links import IMAGE
from ...frontend.source.files import folder_of
from ...frontend.source.json_values import JSON_ENDING
from ...frontend.source.sheets.grids import SHEET_ENDINGS
from ...language import types
from ...model import Record, Rule, Table
from .books import OpenBook
from .cells import expected_at
from .completion_items import (
    DEFINITION_KINDS,
    Completion,
    CompletionList,
    NameKind,
    choices_of,
    rows_of,
    slot_completion,
)
from .cursor import Cursor
from .keys import is_in_book_file, schema_at
from .unfinished import definition_at

_TYPE_KEYS = re.compile(
    r"(?:constants|rules/[^/]+/facts)/[^/]+/type"
    r"|\w+/[^/]+/(?:columns|fields|inputs)/[^/]+(?:/type)?"
)
_BEFORE_TYPE = re.compile(r"(?:optional +|list +of +)*")
_FLAGS = [Completion("true", NameKind.KEYWORD), Completion("false", NameKind.KEYWORD)]


def complete_data(book: OpenBook, cursor: Cursor) -> CompletionList | None:
    text, start = cursor.text, 0
    if cursor.path is None and not cursor.delimiter:
        return None
    is_type = _TYPE_KEYS.fullmatch("/".join(map(str, cursor.path or ())))
    if is_type and (before := _BEFORE_TYPE.match(text, 0, cursor.at)):
        start = before.end()
    keys = list(_keys(book, cursor)) if cursor.may_be_key else []
    items = [each._replace(typed=each.typed + ": " * (not cursor.is_key)) for each in keys]
    if not cursor.is_key and not (keys and isinstance((cursor.path or ("",))[-1], str)):
        values = _types(book, cursor) if is_type else _values(book, cursor)
        items += [each._replace(typed=cursor.as_value(each.label)) for each in values]
    return CompletionList(cursor.place(start, max(cursor.at, len(text.rstrip()))), items)


def _keys(book: OpenBook, cursor: Cursor) -> Iterator[Completion]:
    expected = expected_at(book, cursor)
    items = [slot_completion(each, NameKind.COLUMN) for each in (expected.keys if expected else ())]
    for key, schema in schema_at(cursor).get("properties", {}).items():
        items.append(Completion(key, NameKind.KEY, schema["description"].replace("`", "")))
    match definition_at(book, cursor), cursor.keys[2:]:
        case Table() as table, ("overrides",) | ("amend", "change"):
            items += rows_of(table)
        case Rule() as rule, ("outcomes", _, "gives"):
            items += [Completion(step.name, NameKind.COLUMN) for step in rule.gives]
        case Rule() as rule, ("examples", "odds"):
            items += [Completion(outcome.name, NameKind.CHOICE) for outcome in rule.outcomes]
        case _ if cursor.keys == ("accept",):
            items += [Completion(str(code), NameKind.KEY) for code in Code]
    return (each._replace(typed=cursor.as_value(each.label)) for each in items)


def _types(book: OpenBook, cursor: Cursor) -> Iterator[Completion]:
    registry = book.context.registry
    plain = (*types.BY_WORD, "optional", "list of")
    yield from (Completion(word, NameKind.KEYWORD) for word in plain)
    yield from _definitions(book, Table, Record)
    yield from (each for each in _definitions(book, Rule) if each.label in registry.record_types)
    yield from (Completion(id, NameKind.KEYWORD) for id in registry.units)


def _values(book: OpenBook, cursor: Cursor) -> Iterable[Completion]:
    if expected := expected_at(book, cursor):
        if cursor.delimiter and expected.keys:
            return [slot_completion(each, NameKind.COLUMN) for each in expected.keys]
        type = expected.slot.type if expected.slot else types.UNKNOWN
        return _FLAGS if types.innermost(type) == types.BOOL else choices_of(book, type)
    schema = schema_at(cursor)
    if schema.get("type", [""])[0] == "boolean":
        return _FLAGS
    named = _in_settings(book, cursor) if is_in_book_file(cursor) else _in_definition(book, cursor)
    return [*named, *(Completion(word, NameKind.CHOICE) for word in schema.get("examples", ()))]


def _in_settings(book: OpenBook, cursor: Cursor) -> Iterator[Completion]:
    match cursor.keys:
        case ("nav" | "not_in_nav", *_):
            pages = (page for page in book.outline.pages.values() if page.written)
            yield from (Completion(page.name, NameKind.PAGE, page.title) for page in pages)
        case ("logo" | "cover",):
            yield from _files(cursor, filter(IMAGE.search, book.outline.book.files))
        case ("extends" | "uses",):
            yield from (Completion(id, NameKind.BOOK) for id in book.books if id != book.id)


def _in_definition(book: OpenBook, cursor: Cursor) -> Iterator[Completion]:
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
            yield from (slot_completion(each, NameKind.COLUMN) for each in table.columns)
        case Table() as table, ("amend", "remove"):
            yield from rows_of(table)
        case Rule() as rule, ("chart",) | ("chart", "over"):
            yield from (slot_completion(each, NameKind.LOCAL) for each in rule.inputs)


def _definitions(book: OpenBook, *kinds: type) -> Iterator[Completion]:
    for id, each in book.with_used().items():
        if isinstance(each, kinds):
            yield Completion(id, DEFINITION_KINDS[type(each)], each.title)


def _files(cursor: Cursor, names: Iterable[str]) -> Iterator[Completion]:
    """Yield each path from the cursor's own folder if it is in that, or else from the book's."""
    folder = folder_of(cursor.text.span) + "/"
    return (Completion(name.removeprefix(folder) or "./", NameKind.FILE) for name in names)
