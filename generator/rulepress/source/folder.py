"""Reads one book's folder into written pages and definitions."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ..diagnostics import Code, Refusal, Report, SourceFile, Span, Text
from .nodes import Faulty, Mapping, Node, Scalar
from .shapes import SECTIONS, BookShape, DataFileShape, DefinitionShape
from .texts import Sources
from .yaml_reader import read_yaml

BOOK_FILES = ("book.yaml", "book.yml")

_FRONT_MATTER = re.compile(
    r"---[ \t]*\n(?=[\w#\"'-].*?:|---)(.*?)^(?:---|\.\.\.)[ \t]*$\n?", re.S | re.M
)


@dataclass(frozen=True)
class WrittenDefinition:
    id: Scalar
    section: str
    shape: DefinitionShape | None  # None if it could not be read
    page: WrittenPage


@dataclass(eq=False)
class WrittenPage:
    """`x.md`, `x.yaml`, or both. `name` is their path in the book, less the ending."""

    name: str
    folder: Path
    span: Span
    prose: list[Node | Text] = field(default_factory=list)
    settings: dict[str, Node] = field(default_factory=dict)  # title, aliases, hidden
    has_markdown: bool = False
    is_whole: bool = True


@dataclass
class WrittenBook:
    id: str
    folder: Path
    sources: Sources
    shape: BookShape | None = None
    pages: dict[str, WrittenPage] = field(default_factory=dict)
    definitions: list[WrittenDefinition] = field(default_factory=list)
    files: dict[str, Path] = field(default_factory=dict)  # all the others, by path in the book
    unread_words: set[str] = field(default_factory=set)  # what may be ids, in unreadable files


def is_private(name: str) -> bool:
    return any(part.startswith(("_", ".")) for part in name.split("/"))


def read_book(sources: Sources, folder: Path, report: Report) -> WrittenBook:
    book = WrittenBook(unicodedata.normalize("NFC", folder.name), folder, sources)
    for path in _files_in(folder, sources, report):
        name = sources.name_of(path).split("/", 2)[2]
        with report.catching():
            if name in BOOK_FILES:
                settings = read_yaml(Text.of(sources.read_text(path)), report)
                book.shape = BookShape.read(settings, report)
            elif path.suffix.lower() in (".md", ".yaml", ".yml") and not is_private(name):
                _read_page_file(book, path, name.removesuffix(path.suffix), report)
            else:
                book.files[name] = path
    if not any((folder / name).is_file() for name in BOOK_FILES):
        place = SourceFile(sources.name_of(folder / BOOK_FILES[0])).top
        hint = f"make it, with one line: `title: {book.id}`"
        report.error(Code.MISSING_FILE, place, "this book has no book.yaml", hint)
    return book


def read_markdown(file: SourceFile, report: Report) -> tuple[Text, dict[str, Node]]:
    """The prose, and its front matter. Keys that other tools put there are let be."""
    whole = Text.of(file)
    match = _FRONT_MATTER.match(file.text)
    if not match:
        return whole, {}
    settings: dict[str, Node] = {}
    with report.catching():
        front = read_yaml(Text(match[1], whole.locate(*match.span(1))), report)
        if not isinstance(front, Mapping):
            return whole, {}
        settings = {"aliases" if key == "alias" else key: value for key, value in front.items()}
    return Text(file.text[match.end() :], whole.locate(match.end(), len(whole))), settings


def _files_in(folder: Path, sources: Sources, report: Report) -> Iterator[Path]:
    for path in sorted(folder.iterdir(), key=lambda path: (path.name.casefold(), path.name)):
        if path.name.startswith((".", "~$")) or path.name == "_releases":
            continue
        with report.catching():
            sources.confine(path)
            if path.is_file():
                yield path
            elif path.is_dir() and not folder.resolve().is_relative_to(path.resolve()):
                yield from _files_in(path, sources, report)


def _read_page_file(book: WrittenBook, path: Path, name: str, report: Report) -> None:
    place = SourceFile(book.sources.name_of(path)).top
    page = book.pages.setdefault(name, WrittenPage(name, path.parent, place))
    file = None
    try:
        file = book.sources.read_text(path)
        if path.suffix.lower() == ".md":
            prose, settings = read_markdown(file, report)
            page.prose.insert(0, prose)
            page.settings |= settings
            page.has_markdown = True
        else:
            _read_data(book, page, read_yaml(Text.of(file), report), report)
    except Refusal:
        page.is_whole = False
        text = file.text if file else path.read_text(errors="replace")[:1_000_000]
        book.unread_words |= set(re.findall(r"(\w+)\s*:", text))
        raise


def _read_data(book: WrittenBook, page: WrittenPage, root: Node, report: Report) -> None:
    data = DataFileShape.read(root, report)
    if data.text is not None:
        page.prose.append(data.text)
    settings = {"title": data.title, "aliases": data.aliases, "hidden": data.hidden}
    page.settings |= {key: value for key, value in settings.items() if value is not None}
    written = [(s, id, node) for s in SECTIONS for id, node in getattr(data, s).items()]
    for section, id, node in sorted(written, key=lambda entry: entry[1].span.start):
        shape = None
        with report.catching():
            shape = None if isinstance(node, Faulty) else SECTIONS[section].read(node, report)
        book.definitions.append(WrittenDefinition(id, section, shape, page))
    if not data.is_whole:
        raise Refusal
