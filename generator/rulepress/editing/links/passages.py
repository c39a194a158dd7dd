"""Reads a book's files again as passages of prose, whatever else is wrong with them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path

from ...diagnostics import Refusal, Report, SourceFile, Span, Text
from ...frontend.resolve.pages.outline import Outline
from ...frontend.resolve.tables.sheet_rows import encoding_of
from ...frontend.source.folder import is_private, read_markdown
from ...frontend.source.front_matter import PAGE_KEYS, read_front_matter
from ...frontend.source.nodes import Faulty, Mapping, Node, Scalar, words
from ...frontend.source.shapes import TableShape
from ...frontend.source.sheets.grids import DELIMITED_ENDINGS
from ...frontend.source.yaml.reader import read_yaml

YAML_ENDINGS = (".yaml", ".yml")

_PROSE_KEYS = {"text", "footnote", "footnotes", "options", "license", "credit"}
_KEYS_OF_CELLS = {"rows", "overrides"}
_KEYS_OF_SHORT_TEXTS = {"terms", "outcomes"}


class Notation(Enum):
    """What a passage is written in, which decides how a link must be spelt there."""

    MARKDOWN = auto()
    YAML = auto()
    YAML_IN_BRACKETS = auto()
    DELIMITED = auto()


@dataclass(frozen=True, eq=False)
class Passage:
    text: Text
    notation: Notation
    path: Path | None  # None if it cannot be rewritten, like a workbook's cell
    page: str | None = None  # the address of the page that shows it
    topic: str = ""  # the id of the definition that it belongs to
    is_inline: bool = False


def passages_of(outline: Outline) -> Iterator[Passage]:
    sources = outline.context.registry.book.sources
    by_name = {page.written.name: page.path for page in outline.pages.values() if page.written}
    encodings = _named_encodings(outline)
    for path in _source_files(outline):
        page = by_name.get(sources.name_of(path.with_suffix("")).split("/", 2)[-1])
        with suppress(Refusal):  # `check` says why a file cannot be read
            if path.suffix.lower() in DELIMITED_ENDINGS:
                file = sources.read_foreign_text(path, encodings.get(path), Report())
            else:
                file = sources.read_text(path)
            for passage in passages_in(file, path):
                home = outline.homes.get(passage.topic)
                yield replace(passage, page=home.path if home else page)


def passages_in(file: SourceFile, path: Path) -> Iterator[Passage]:
    if path.suffix.lower() in YAML_ENDINGS:
        for text, keys, notation in scalars_in(file):
            if _is_prose(keys):
                is_inline = bool(_KEYS_OF_CELLS & {*keys}) and "\n" not in text.strip()
                topic = keys[1] if len(keys) > 1 else ""
                value = _without_comment(text)
                writable = path if _is_one_value(value, notation) else None
                yield Passage(value, notation, writable, topic=topic, is_inline=is_inline)
    elif path.suffix.lower() in DELIMITED_ENDINGS:
        yield from (line_at(Span(file, at, at), path) for at in file.line_starts)
    else:
        for text, keys, notation in scalars_in(file):  # an entry's cells
            if keys[0] not in PAGE_KEYS:
                value = _without_comment(text)
                writable = path if _is_one_value(value, notation) else None
                yield Passage(value, notation, writable, is_inline="\n" not in text.strip())
        yield Passage(read_markdown(file, Report())[0], Notation.MARKDOWN, path)


def line_at(span: Span, path: Path | None = None) -> Passage:
    line = span.file.line_at(span.start)
    return Passage(Text(line.text, line), Notation.DELIMITED, path, is_inline=True)


def scalars_in(file: SourceFile) -> list[tuple[Scalar, tuple[str, ...], Notation]]:
    """Return each value of a YAML file or of front matter, once, with the keys above it."""
    found: dict[int, tuple[Scalar, tuple[str, ...], Notation]] = {}

    def visit(node: Node, keys: tuple[str, ...], notation: Notation) -> None:
        if isinstance(node, Scalar):
            if not _is_prose(found.get(node.span.start, (node, ()))[1]):
                first_notation = found.get(node.span.start, (node, keys, notation))[2]
                found[node.span.start] = node, keys, first_notation
            return
        if _is_bracketed(node.span):
            notation = Notation.YAML_IN_BRACKETS
        if isinstance(node, Mapping):
            for key, value in node.pairs:
                visit(value, (*keys, str(key)), notation)
        else:
            for item in node:
                visit(item, keys, notation)

    if file.name.lower().endswith(YAML_ENDINGS):
        visit(read_yaml(Text.of(file), Report()), (), Notation.YAML)
    else:
        for key, value in read_front_matter(file, Report()).values.items():
            visit(value, (str(key),), Notation.YAML)
    return list(found.values())


def _is_bracketed(span: Span) -> bool:
    opening = span.file.text[span.start : min(span.end, span.start + 200)]
    after_anchor = opening.split(None, 1)[-1] if opening.startswith("&") else opening
    return after_anchor.startswith(("[", "{"))


def _is_prose(keys: tuple[str, ...]) -> bool:
    if keys[2:3] == ("requires",):  # its `text` is plain words
        return False
    is_cell = len(keys) > 2 and keys[2] in _KEYS_OF_CELLS
    is_short_text = len(keys) > 1 and keys[-2] in _KEYS_OF_SHORT_TEXTS
    return is_cell or is_short_text or (bool(keys) and keys[-1] in _PROSE_KEYS)


def _without_comment(text: Scalar) -> Scalar:
    """Return a value without the comment that a faulty one is read with."""
    comment = re.search(r"\s+#\s", text) if isinstance(text, Faulty) else None
    return Faulty(text[: comment.start()], text.locate(0, comment.start())) if comment else text


def _is_one_value(text: Scalar, notation: Notation) -> bool:
    """Return whether a value is sound or only lacks quotes, as `@Missing file` does."""
    if not isinstance(text, Faulty):
        return True
    if notation is Notation.YAML_IN_BRACKETS and "," in text:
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
    snippets = {book.sources.root.parent / file.name for file in outline.snippet_files}
    return sorted(written | named | snippets)
