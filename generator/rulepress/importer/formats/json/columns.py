"""Infers the columns of a list of JSON objects. A nested object becomes a record."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from decimal import Context, Decimal

from ....language.parser import MAX_DIGITS
from ....model.display import NONE_SIGN, folded, title_of
from ...tables.columns import infer_column, is_empty
from ...tables.ids import column_ids
from ...yaml_text import declaration
from ..losses import Loss
from .files import Json, Number

MIXED = Loss(
    "`{}` holds values of different kinds, so it is kept as text",
    "to reckon with it, make its values alike and give its column a type",
)
PRIVATE_KEY = Loss(
    "`{}` is taken for a private key, so it is left out",
    "to publish it, give it a name that starts with a letter and import again",
)
_LOCATOR = Loss(
    "`{}` only repeats the name or gives a path on another site, so readers do not see it",
    "to show it, take `hidden: true` off its column",
)
_UNLABELLED = Loss(
    "`{}` is its record's first field, which a card prints as a name, without its label",
    "to show the label, give the table a `card` of its own",
)

NAMES: tuple[str, ...] = ("name", "title", "label")

_DEEPEST_RECORD = 4
_MOST_FIELDS = 60
_PLAIN_NUMBER = re.compile(r"-?[0-9]{1,25}(?:\.[0-9]{1,25})?(?:[eE][-+]?[0-9])?")
_EXACT = Context(prec=50)  # so that no plain number is rounded
_FRACTION = re.compile(r"(?:0|[1-9][0-9]{0,5})(?:/[1-9][0-9]{0,3})?")
_SHORT_WORDS = ("as", "at", "by", "if", "in", "is", "no", "of", "on", "to", "up")
_CAMEL_CASE = re.compile(r"(?<=[a-z]{2})(?=[A-Z])")


@dataclass(frozen=True)
class JsonColumn:
    title: str
    type: str
    cells: list[object]  # None where a row has no value
    settings: dict[str, object] = field(default_factory=dict)
    fields: int = 0  # how many a reader sees, if it holds records

    @property
    def is_hidden(self) -> bool:
        return "hidden" in self.settings


def is_private(key: str) -> bool:
    return key.startswith(("_", "$", "//", "#")) and key != "#"


def is_blank(value: Json) -> bool:
    """Return whether a value holds nothing that a reader would see."""
    if isinstance(value, dict):
        return all(is_private(key) or is_blank(each) for key, each in value.items())
    if isinstance(value, list):
        return all(map(is_blank, value))
    return value is None or (isinstance(value, str) and not value.strip())


def shown_in(value: dict[str, Json]) -> dict[str, Json]:
    return {key: each for key, each in value.items() if not (is_private(key) or is_blank(each))}


def title_for(key: str) -> str:
    """Return a key as a title: `hitPoints` gives `Hit Points`, and `hp` gives `HP`."""
    words = " ".join(_CAMEL_CASE.sub(" ", key).replace("_", " ").split()) or "Value"
    is_initials = len(words) == 2 and words.isascii() and words not in _SHORT_WORDS
    if is_initials:
        return words.upper()
    return title_of(words) if words.islower() and "-" not in words else words[0].upper() + words[1:]


def declared(columns: dict[str, JsonColumn]) -> dict[str, object]:
    return {id: declaration(id, c.title, c.type, c.settings) for id, c in columns.items()}


def rows_of(columns: dict[str, JsonColumn]) -> list[dict[str, object]]:
    return [
        {id: cell for id, cell in zip(columns, cells, strict=True) if cell is not None}
        for cells in zip(*(column.cells for column in columns.values()), strict=True)
    ]


@dataclass
class TypeInference:
    """The inference of one file's types, which gathers the records that they need."""

    prose: Callable[[str], str]
    lose: Callable[[Loss, str], None]
    claim_id: Callable[[list[str]], str]
    records: dict[str, object] = field(default_factory=dict)

    def columns(self, objects: list[dict[str, Json]], path: list[str]) -> dict[str, JsonColumn]:
        """Return by its id a column for each key that has a value somewhere."""
        columns = []
        for key in dict.fromkeys(key for each in objects for key in each):
            values = [each.get(key) for each in objects]
            if is_private(key):
                self.lose(PRIVATE_KEY, key)
            elif not all(map(is_blank, values)):
                columns.append(self._column(values, [*path, title_for(key)]))
        found = dict(zip(column_ids([column.title for column in columns]), columns, strict=True))
        for id, column in found.items():
            if id != "name" and "name" in found and _only_locates(column, found["name"]):
                found[id] = replace(column, settings=column.settings | {"hidden": "true"})
                self.lose(_LOCATOR, column.title)
        return found

    def text(self, value: Json) -> str:
        """Return any value as prose."""
        if isinstance(value, dict):
            own = shown_in(value).items()
            parts = [f"{self.prose(title_for(key))}: {self.text(each)}" for key, each in own]
        elif isinstance(value, list):
            parts = [self.text(each) for each in value if not is_blank(each)]
        else:
            return ("yes" if value else "no") if isinstance(value, bool) else self.prose(value)
        gap = "; " if isinstance(value, dict) else ", "
        return ("\n\n" if any(len(part) > 80 for part in parts) else gap).join(parts)

    def _column(self, values: list[Json], path: list[str]) -> JsonColumn:
        are_blank = list(map(is_blank, values))
        filled = [value for value, blank in zip(values, are_blank, strict=True) if not blank]
        column = self._filled_column(filled, path)
        type, settings, cells = column.type, column.settings, iter(column.cells)
        if type.startswith("list") and any(are_blank):
            settings = settings | {"default": []}
        elif any(are_blank) and not type.startswith("optional"):
            type = f"optional {type}"
        spread = [None if blank else next(cells) for blank in are_blank]
        return JsonColumn(column.title, type, spread, settings, column.fields)

    def _filled_column(self, values: list[Json], path: list[str]) -> JsonColumn:
        kinds = {type(value) for value in values}
        if list in kinds:
            lists = [value if isinstance(value, list) else [value] for value in values]
            return self._list([[each for each in own if not is_blank(each)] for own in lists], path)
        if kinds == {dict}:
            keys = {key for value in values for key in value}
            are_fields = len(keys) <= _MOST_FIELDS and not all(key.isdecimal() for key in keys)
            if are_fields and len(path) <= _DEEPEST_RECORD + 1:
                return self._record(values, path)
        elif kinds == {bool}:
            return JsonColumn(path[-1], "bool", [str(value).lower() for value in values])
        elif kinds <= {str, Number} and (
            typed := _numbers(values, path[-1]) or _amounts(values, path[-1])
        ):
            return typed
        if len(kinds) > 1:
            self.lose(MIXED, path[-1])
        return JsonColumn(path[-1], "text", list(map(self.text, values)))

    def _list(self, lists: list[list[Json]], path: list[str]) -> JsonColumn:
        items = [item for own in lists for item in own]
        items = [self.text(item) if isinstance(item, list) else item for item in items]
        inner = self._filled_column(items, path)
        if inner.type.startswith("optional"):
            inner = JsonColumn(inner.title, "text", list(map(self.text, items)))
        if inner.type == "text" and _are_paragraphs([str(cell) for cell in inner.cells]):
            return JsonColumn(path[-1], "text", ["\n\n".join(map(self.text, own)) for own in lists])
        cells = iter(inner.cells)
        grouped: list[object] = [[next(cells) for _ in own] for own in lists]
        return JsonColumn(
            inner.title, f"list of {inner.type}", grouped, inner.settings, inner.fields
        )

    def _record(self, objects: list[dict[str, Json]], path: list[str]) -> JsonColumn:
        fields = self.columns(objects, path)
        # A record prints as its first field, which a card takes for its name if it is text.
        named = (id for id in NAMES if id in fields)
        plain = (id for id, each in fields.items() if "text" not in each.type and not each.fields)
        first = next(named, None) or next(plain, None)
        if first is None and len(fields) > 1:
            self.lose(_UNLABELLED, next(iter(fields.values())).title)
        fields = dict(sorted(fields.items(), key=lambda pair: pair[0] != first))
        shown = sum(not each.is_hidden for each in fields.values())
        id = self.claim_id([" ".join(path[-2:]), " ".join(path)])
        self.records[id] = {"fields": declared(fields)}
        return JsonColumn(path[-1], id, list(rows_of(fields)), fields=shown)


def _only_locates(column: JsonColumn, names: JsonColumn) -> bool:
    """Return whether a column tells a program where a row is, as `acid-arrow` or `/api/7` does."""
    pairs = [pair for pair in zip(column.cells, names.cells, strict=True) if pair[0] is not None]
    if column.type != "text" or not all(re.fullmatch(r"[a-z0-9/_-]+", str(c)) for c, _ in pairs):
        return False
    are_slugs = sum(folded(str(cell)) == folded(str(name)) for cell, name in pairs)
    return all(str(cell).startswith("/") for cell, _ in pairs) or 2 * are_slugs > len(pairs)


def _are_paragraphs(texts: list[str]) -> bool:
    return any(len(text) > 120 or "\n" in text for text in texts)


def _numbers(values: list[str], title: str) -> JsonColumn | None:
    """Return a column of JSON's own numbers, or of fractions as small as `1/4`."""
    cells: list[object] = []
    for value in values:
        if isinstance(value, Number) and _PLAIN_NUMBER.fullmatch(value):
            cells.append(f"{Decimal(value).normalize(_EXACT):f}")
        elif _FRACTION.fullmatch(value) and (value.startswith("1/") or "/" not in value):
            cells.append(value)
        else:
            return None
    if any(sum(map(str.isdigit, str(cell))) > MAX_DIGITS for cell in cells):
        return None
    is_whole = not any(re.search("[./]", str(cell)) for cell in cells)
    return JsonColumn(title, "int" if is_whole else "number", cells)


def _amounts(values: list[str], title: str) -> JsonColumn | None:
    """Return a column of dice, or of numbers that were written as text, perhaps with a unit."""
    if any(len(value) > 40 or "\n" in value for value in values) or all(map(is_empty, values)):
        return None
    typed = infer_column(title, [value.strip() for value in values], None, False, "")
    if typed.type.endswith("text"):
        return None
    cells: list[object] = [None if cell == NONE_SIGN else cell for cell in typed.cells]
    return JsonColumn(typed.title, typed.type, cells, dict(typed.format))
