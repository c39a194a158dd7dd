"""Reads a book's files again as passages of prose, whatever else is wrong with them."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ...diagnostics import Refusal, Report, SourceFile, Span, Text
from ...frontend.resolve.pages.outline import Outline
from ...frontend.resolve.tables.sheet_rows import encoding_of
from ...frontend.source.folder import is_private, read_markdown
from ...frontend.source.front_matter import PAGE_KEYS
from ...frontend.source.nodes import Faulty, words
from ...frontend.source.shapes import TableShape
from ...frontend.source.sheets.grids import DELIMITED_ENDINGS
from ..changes import path_of
from ..changes.values import YAML_ENDINGS, Document, YamlValue

_SIGN_OF_LINK = re.compile(r"\[\[|\][(:]|[<@]|XX|xx|\?\?|\$\$")  # the last four after "page"
_PROSE_KEYS = {"text", "footnote", "footnotes", "options", "license", "credit"}
_KEYS_OF_CELLS = {"rows", "overrides"}
_KEYS_OF_SHORT_TEXTS = {"terms", "outcomes"}


@dataclass(frozen=True, eq=False)
class SourcePassage:
    """A text that may hold links: a page's Markdown, a YAML value or a line of a sheet."""

    text: Text
    path: Path | None  # None if it cannot be rewritten, like a workbook's cell
    topic: str = ""  # the id of the definition that it belongs to
    is_inline: bool = False


def files_of(outline: Outline) -> Iterator[tuple[Path, SourceFile]]:
    """Yield each file of a book that may hold a link. Most hold none, and need no parsing."""
    sources, encodings = outline.book.sources, _named_encodings(outline)
    for path in _source_files(outline):
        with suppress(Refusal):  # `check` says why a file cannot be read
            if path.suffix.lower() in DELIMITED_ENDINGS:
                file = sources.read_foreign_text(path, encodings.get(path), Report())
            else:
                file = sources.read_text(path)
            if may_hold_link(file.text):
                yield path, file


def may_hold_link(text: str) -> bool:
    return bool(_SIGN_OF_LINK.search(text))


def passages_in(file: SourceFile, path: Path) -> Iterator[SourcePassage]:
    if path.suffix.lower() in YAML_ENDINGS:
        for value in _values_under(file, _is_prose):
            is_cell = bool(_KEYS_OF_CELLS & {*value.keys})
            topic = value.keys[1] if len(value.keys) > 1 else ""
            yield _yaml_passage(value, path, is_cell, topic)
    elif path.suffix.lower() in DELIMITED_ENDINGS:
        yield from (line_at(Span(file, at, at), path) for at in file.line_starts)
    else:
        prose, front_matter = read_markdown(file, Report())
        if may_hold_link(file.text[: front_matter.end]):
            for cell in _values_under(file, lambda keys: keys[0] not in PAGE_KEYS):  # of an entry
                yield _yaml_passage(cell, path, is_cell=True)
        yield SourcePassage(prose, path)


def line_at(span: Span, path: Path | None = None) -> SourcePassage:
    line = span.file.line_at(span.start)
    return SourcePassage(Text(line.text, line), path, is_inline=True)


def _values_under(
    file: SourceFile, are_wanted: Callable[[tuple[str, ...]], bool]
) -> list[YamlValue]:
    """Return the values under the wanted keys, each once, however many aliases repeat it."""
    found: dict[int, YamlValue] = {}
    for value in Document(file).yaml_values:
        if value.keys and are_wanted(value.keys):
            found.setdefault(value.text.span.start, value)
    return list(found.values())


def _yaml_passage(value: YamlValue, path: Path, is_cell: bool, topic: str = "") -> SourcePassage:
    is_inline = is_cell and "\n" not in value.text.strip()
    writable = path if _is_one_value(value) else None
    return SourcePassage(value.text, writable, topic=topic, is_inline=is_inline)


def _is_prose(keys: tuple[str, ...]) -> bool:
    if keys[2:3] == ("requires",):  # its `text` is plain words
        return False
    is_cell = len(keys) > 2 and keys[2] in _KEYS_OF_CELLS
    is_short_text = len(keys) > 1 and keys[-2] in _KEYS_OF_SHORT_TEXTS
    return is_cell or is_short_text or keys[-1] in _PROSE_KEYS


def _is_one_value(value: YamlValue) -> bool:
    """Return whether a value is sound or only lacks quotes, as `@Missing file` does."""
    if not isinstance(text := value.text, Faulty):
        return True
    if value.in_brackets and "," in text:
        return False
    return "\n" not in text and ": " not in text and not text.startswith(("'", '"', "{"))


def _named_encodings(outline: Outline) -> dict[Path, str | None]:
    """Return the encoding of each sheet for which a table names one."""
    context, encodings = outline.context, {}
    for written in context.registry.written.values():
        shape = written.shape
        if isinstance(shape, TableShape) and shape.source and shape.encoding:
            with suppress(Refusal):
                path = context.file(words(shape.source), written.page.folder)
                encodings[path] = encoding_of(shape)
    return encodings


def _source_files(outline: Outline) -> list[Path]:
    registry = outline.context.registry
    book = registry.book
    folders = {book.folder, *(page.folder for page in book.pages.values())}
    written = {
        path
        for folder in filter(book.sources.is_folder, folders)  # a hack may lack its parent's
        for path in book.sources.list_folder(folder)
        if path.suffix.lower() in (".md", *YAML_ENDINGS) and not is_private(path.name)
    }
    named = {p for p in registry.files_read if p.suffix.lower() in (".md", *DELIMITED_ENDINGS)}
    snippets = {path_of(book.sources, file.name) for file in outline.snippet_files}
    return sorted(written | named | snippets)
