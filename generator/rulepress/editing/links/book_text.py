"""What a resolved book says, section by section, and where its links stand in that."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from ...language.printer import formula_text
from ...model import (
    Address,
    Anchor,
    Book,
    Constant,
    Definition,
    InlineValue,
    Link,
    Mark,
    Prose,
    Table,
    Target,
    with_prose,
)
from ...model.display import plain, show
from ...util.memo import Memo

_TEXTS = Memo({})  # of the definitions, most of which an edit leaves as they were
_OPEN_LINK = re.compile(r"\[([^\[\]]*)\]\(<?\Z")


class FilledLink(NamedTuple):
    start: int
    end: int
    label: str
    target: Target


@dataclass
class FilledText:
    """Markdown with its values filled in."""

    text: str = ""
    links: list[FilledLink] = field(default_factory=list)

    def add(self, part: str | Mark) -> None:
        at = len(self.text)
        match part:
            case str():
                self.text += part
            case InlineValue(value, format):
                self.text += show(value, format)
            case Link(target, label):
                self.text += plain(label)
                self.links.append(FilledLink(at, len(self.text), plain(label), target))
            case Address(target) if opening := _OPEN_LINK.search(self.text, max(0, at - 300)):
                self.links.append(FilledLink(opening.start(), at, opening[1], target))


def filled(prose: Prose) -> FilledText:
    text = FilledText()
    for part in prose.parts:
        text.add(part)
    return text


def prose_in(definition: Definition) -> list[Prose]:
    found: list[Prose] = []

    def note(prose: Prose) -> Prose:
        found.append(prose)
        return prose

    with_prose(definition, note)
    return found


def sections_of(book: Book) -> Iterator[tuple[Target, str]]:
    """Yield the text under each heading, and of each definition at its home."""
    for page in book.pages:
        target, section = Target(page.path), FilledText()
        for part in page.prose.parts:
            if isinstance(part, Anchor):
                yield target, section.text
                target, section = Target(page.path, part.name), FilledText()
            section.add(part)
        yield target, section.text
    for id, home in book.homes.items():
        definition = book.definitions[id]
        yield home, _TEXTS.recall((book.id, id), definition, partial(_text_of, definition))


def _text_of(definition: Definition) -> str:
    return "\n\n".join(_said_by(definition))


def _said_by(definition: Definition) -> Iterator[str]:
    yield definition.title
    yield from (filled(prose).text for prose in prose_in(definition))
    if isinstance(definition, Constant):
        yield show(definition.value, definition.format)
    if isinstance(definition, Table):
        yield formula_text(definition.roll) if definition.roll else ""
        yield from (column.title for column in definition.columns)
        for row in definition.rows:
            cells = zip(definition.columns, row.cells, strict=False)
            yield " ".join(show(cell) for column, cell in cells if column.name not in row.prose)
