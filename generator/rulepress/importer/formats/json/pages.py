"""Makes a page of a JSON file: a table for each list in it, and a line for each other value."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, count

from ....diagnostics import Code, Refusal, Report
from ....frontend.source.sheets.workbooks import MAX_CELLS
from ...imported_page import Comment, ImportedPage
from ...markdown_text import escaped
from ...tables.ids import claim_table_id
from ...yaml_text import nested_yaml
from ..losses import HIDDEN, Loss, Losses
from .columns import NAMES, PRIVATE_KEY, TypeInference, is_blank, is_private, shown_in, title_for
from .files import Json, JsonFile
from .prose import as_prose
from .tables import table_of

_DEAD_LINK = Loss("the link to `{}` leads nowhere here, so it is kept as text", "link to a page")

# The marks with which 5etools and Foundry link from one object's text to another.
_TOOLS_LINK = re.compile(
    r"\{@\w+ (?P<first>[^{}|]*)(?:\|[^{}|]*(?:\|(?P<shown>[^{}|]+))?[^{}]*)?\}"
    r"|@\w+\[[^\[\]]*\]\{(?P<label>[^{}]*)\}"
)
_HIDING = {"hidden": True, "draft": True, "private": True, "secret": True}
_HIDING |= {"publish": False, "published": False, "visible": False}


def holds_list(value: Json) -> bool:
    """Return whether there is a list of rows in it, or an object that serves as one."""
    if isinstance(value, dict):
        return _is_keyed_list(value) or any(map(holds_list, value.values()))
    return isinstance(value, list) and any(isinstance(each, dict | list) for each in value)


def is_named_object(value: Json) -> bool:
    return isinstance(value, dict) and any(isinstance(value.get(key), str) for key in NAMES)


def read_lists(
    read: JsonFile, name: str, title: str, taken_names: set[str], report: Report
) -> ImportedPage:
    """Return the page, and add to `taken_names` the ids of its definitions, folded."""
    writer = _PageWriter(read, taken_names)
    value = writer.without_hidden(read.value)
    blocks = list(writer.blocks(value, title, 1))
    text = "\n\n".join([f"# {escaped(title)}", *blocks]) + "\n" if blocks else ""
    page = ImportedPage.generated(read.origin, name, read.file, text)
    sections = {"records": writer.inference.records, "tables": writer.tables}
    page.definitions = nested_yaml({key: own for key, own in sections.items() if own})
    page.comments = writer.comments
    page.ids = {id: section for section, own in sections.items() for id in own}
    page.visible_text = " ".join(" ".join(_phrases(value)).split())
    writer.losses.warn(report)
    return page


def _phrases(value: Json) -> Iterator[str]:
    """Yield each text of several words. A lone word may have become a number or a unit."""
    if isinstance(value, dict):
        value = [each for key, each in value.items() if not is_private(key)]
    if isinstance(value, list):
        for each in value:
            yield from _phrases(each)
    elif isinstance(value, str) and " " in value:
        yield _without_tools_links(value)


def _without_tools_links(text: str) -> str:
    return _TOOLS_LINK.sub(lambda m: m["label"] or m["shown"] or m["first"] or "", text)


def _is_keyed_list(value: dict[str, Json]) -> bool:
    """Return whether the values are objects of one kind, each under its own name."""
    own = [each for key, each in value.items() if not is_private(key)]
    if not own[1:] or not all(isinstance(each, dict) for each in own):
        return False
    plain = Counter(
        key for each in own for key, v in each.items() if not isinstance(v, dict | list)
    )
    return max(plain.values(), default=0) > len(own) / 2


def _with_their_keys(objects: dict[str, dict[str, Json]]) -> list[dict[str, Json]]:
    """Return the objects, each with its key in a field that none of them uses for another value."""
    usual = ["key"] if any(map(is_named_object, objects.values())) else ["name", "key"]
    fields = chain(usual, (f"key {number}" for number in count(2)))
    free = next(f for f in fields if all(each.get(f, key) == key for key, each in objects.items()))
    return [{free: key} | each for key, each in objects.items()]


class _PageWriter:
    def __init__(self, read: JsonFile, taken_names: set[str]) -> None:
        self.losses, self.comments = Losses(read.file), list[Comment]()
        self.inference = TypeInference(self._prose, self._lose, self._claim_id)
        self.tables: dict[str, object] = {}
        self._file, self._taken_names, self._met = read.file, taken_names, set[Loss]()

    def without_hidden(self, value: Json) -> Json:
        """Return the value less each object that is marked as hidden, which a comment keeps."""
        if isinstance(value, list):
            return [self.without_hidden(each) for each in value]
        if not isinstance(value, dict):
            return value
        marks = {key: each for key, each in value.items() if key.lower() in _HIDING}
        for key, each in marks.items():
            if str(each).lower() == str(_HIDING[key.lower()]).lower():
                self.comments.append(Comment(0, json.dumps(value, ensure_ascii=False)))
                self._lose(HIDDEN, f'"{key}": {json.dumps(each)}')
                return None
        own = (pair for pair in value.items() if not isinstance(marks.get(pair[0]), bool))
        return {key: self.without_hidden(each) for key, each in own}

    def blocks(self, value: Json, title: str, level: int) -> Iterator[str]:
        if isinstance(value, dict):
            shown = {key: each for key, each in value.items() if not is_blank(each)}
            if not _is_keyed_list(shown):
                yield from self._parts(value, level)
                return
            value = _with_their_keys({k: each for k, each in shown.items() if not is_private(k)})
        if isinstance(value, list) and (items := [each for each in value if not is_blank(each)]):
            yield f"![[{self._table(_as_objects(items), title)}]]"
        elif not is_blank(value):
            yield self.inference.text(value)

    def _parts(self, value: dict[str, Json], level: int) -> Iterator[str]:
        for key in filter(is_private, value):
            self._lose(PRIVATE_KEY, key)
        own = shown_in(value)
        sections = [k for k, each in own.items() if holds_list(each) or isinstance(each, list)]
        for key in (key for key in own if key not in sections):
            yield f"**{escaped(title_for(key))}** {self.inference.text(own[key])}"
        for key in sections:
            yield f"{'#' * min(6, level + 1)} {escaped(title_for(key))}"
            yield from self.blocks(own[key], title_for(key), level + 1)

    def _table(self, objects: list[dict[str, Json]], title: str) -> str:
        if len(objects) * len({key for each in objects for key in each}) > MAX_CELLS:
            message = f"a table may have at most {MAX_CELLS:,} cells"
            raise Refusal.of(Code.LIMIT, self._file.top, message, "split the list into several")
        id = self._claim_id([title])
        self.tables[id] = table_of(objects, title, self.inference)
        return id

    def _claim_id(self, names: list[str]) -> str:
        return claim_table_id(names, self._taken_names)

    def _prose(self, text: str) -> str:
        def unlinked(words: str, address: str) -> str:
            self._lose(_DEAD_LINK, address)
            return words

        return as_prose(_without_tools_links(text), unlinked)

    def _lose(self, loss: Loss, words: str) -> None:
        """Count a loss. Only the first of a kind is looked for, as a warning names no other."""
        line = len(self._file.line_starts)
        if loss not in self._met:
            pattern = r"[\s_]*".join(map(re.escape, words[:100].split()))
            found = re.search(pattern, self._file.text, re.IGNORECASE)
            line = self._file.line_index(found.start() if found else 0)
        self._met.add(loss)
        self.losses.add(loss, line, words)


def _as_objects(items: list[Json]) -> list[dict[str, Json]]:
    """Return the items as objects. Of a list of lists, a first row of words names the cells."""
    first = items[0]
    if all(isinstance(item, list) for item in items):
        are_titles = all(type(each) is str for each in first) and len({*first}) == len(first)
        if are_titles and items[1:] and all(len(item) <= len(first) for item in items):
            return [dict(zip(first, item, strict=False)) for item in items[1:]]
        return [{f"column {at}": each for at, each in enumerate(item, 1)} for item in items]
    return [item if isinstance(item, dict) else {"name": item} for item in items]
