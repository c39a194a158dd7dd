"""The reading of one book's folder into written pages and definitions."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from ...diagnostics import Code, Refusal, Report, SourceFile, Span, Text
from ...model import MarkdownExtension
from ...model.display import folded
from ...util.files import case_blind
from .files import Sources
from .front_matter import PAGE_SETTINGS, FrontMatter, read_front_matter, warn_of_hiding
from .nodes import Faulty, Mapping, Node, Scalar, is_blank, overindented, words
from .shapes import SECTIONS, BookShape, DataFileShape, DefinitionShape, PatternShape
from .validation import Shape, report_unindented
from .written_form import Inheritance
from .yaml.reader import read_yaml

S = TypeVar("S", bound=Shape)

BOOK_FILES = ("book.yaml", "book.yml")

_MAY_BE_NAME = re.compile(
    r"""title:\ *([^\n,}]+)             # a title,
      | (?<![\w-])([\w-]+)(?=:)         # a key,
      | ^[ \t-]*+(?!title:)(\w+)        # or a key that has lost its colon""",
    re.VERBOSE | re.MULTILINE,
)


@dataclass(frozen=True)
class WrittenDefinition:
    id: Scalar
    section: str
    shape: DefinitionShape | None  # None if it could not be read
    page: WrittenPage


@dataclass(eq=False)
class WrittenPage:
    """A page: `x.md`, `x.yaml`, or both. `name` is their path in the book, less the ending."""

    name: str
    folder: Path
    span: Span
    prose: list[Node | Text] = field(default_factory=list)
    settings: dict[str, Node] = field(default_factory=dict)  # title, aliases and so on
    front_matter: FrontMatter | None = None  # None unless it has a Markdown file
    is_complete: bool = True  # False if a fault may have cost it a heading or a definition

    @property
    def has_slip(self) -> bool:
        """Return whether it is hidden by a mistyped line, which then stands for its `true`."""
        hidden = self.settings.get("hidden")
        return isinstance(hidden, Scalar) and hidden.span.text.strip("\"'") != hidden


@dataclass
class WrittenBook:
    id: str
    folder: Path
    sources: Sources
    shape: BookShape | None = None
    pages: dict[str, WrittenPage] = field(default_factory=dict)
    definitions: list[WrittenDefinition] = field(default_factory=list)
    patterns: list[tuple[Scalar, PatternShape | None]] = field(default_factory=list)
    units: list[tuple[Scalar, Node]] = field(default_factory=list)
    files: dict[str, Path] = field(default_factory=dict)  # all the others, by path in the book
    extensions: tuple[MarkdownExtension, ...] | None = None  # None if its prose is CommonMark
    left_out: set[str] = field(default_factory=set)  # of a release: addresses, with their folders
    inheritance: Inheritance | None = None  # of a hack, once it has its parent
    is_lost: bool = False  # it is a hack whose parent cannot be had
    _unread_names: set[str] = field(default_factory=set)

    def note_unread(self, text: str) -> None:
        """Remember what may be ids and titles in YAML that has a fault."""
        names = {"".join(found.groups("")) for found in _MAY_BE_NAME.finditer(text)}
        self._unread_names |= set(map(folded, names))

    def may_have_lost(self, name: str) -> bool:
        """Return whether this name may stand in YAML whose fault is already reported."""
        return self.is_lost or folded(name) in self._unread_names

    def share_unread(self, other: WrittenBook) -> None:
        """Remember also what may stand in the other book's faulty YAML."""
        self._unread_names |= other._unread_names


def is_private(name: str) -> bool:
    return any(part.startswith(("_", ".")) for part in name.split("/"))


def read_book(sources: Sources, folder: Path, report: Report) -> WrittenBook:
    book = WrittenBook(unicodedata.normalize("NFC", folder.name), folder, sources)
    for path in _files_in(folder, sources, report, set()):
        name = sources.name_of(path).split("/", 2)[2]
        with report.catching():
            if name in BOOK_FILES:
                book.shape = _read_settings(sources.read_text(path), book, report)
            elif path.suffix.lower() in (".md", ".yaml", ".yml") and not is_private(name):
                _read_page_file(book, path, name.removesuffix(path.suffix), report)
            else:
                book.files[name] = path
    if not any(sources.is_file(folder / name) for name in BOOK_FILES):
        place = sources.top_of(folder / BOOK_FILES[0])
        hint = f"make it, with one line: `title: {book.id}`"
        report.error(Code.MISSING_FILE, place, "this book has no book.yaml", hint)
    return book


def read_markdown(file: SourceFile, report: Report) -> tuple[Text, FrontMatter]:
    """Return a Markdown file's prose as it was typed, and its front matter."""
    front = read_front_matter(file, report)
    warn_of_hiding(front, report)
    return Text(file.text[front.end :], Span(file, front.end, len(file.text))), front


def _read_settings(file: SourceFile, book: WrittenBook, report: Report) -> BookShape:
    failures = report.failures
    root = read_yaml(Text.of(file), report, tidy=True)
    if report.failures > failures and "title" not in root:
        raise Refusal  # the title may stand in what could not be read
    shape = BookShape.read(root, report)
    if not shape.is_complete:
        book.note_unread(file.text)
    with report.catching():
        if not words(shape.title):
            hint = f"name the book: `title: {book.id}`"
            report.error(Code.MISSING_KEY, shape.title.span, "the book's title is empty", hint)
    return shape


def _files_in(folder: Path, sources: Sources, report: Report, linked: set[Path]) -> Iterator[Path]:
    """Yield every file below a folder. A link is followed once, as links may form a loop."""
    names: dict[str, str] = {}
    for path in sources.list_folder(folder):
        if path.name.startswith((".", "~$")) or path.name == "_releases":
            continue
        if (first := names.setdefault(case_blind(path.name), path.name)) != path.name:
            message = f"this and `{first}` would be one file on a disk that ignores case"
            report.error(Code.ADDRESS_CLASH, sources.top_of(path), message, "rename one of them")
            continue
        with report.catching():
            if path.is_symlink() or folder.parent == sources.root:  # else it is where its folder is
                sources.confine(path)
            if sources.is_file(path):
                yield path
            elif sources.is_folder(path) and not folder.resolve().is_relative_to(path.resolve()):
                link = folder.resolve() / path.name
                if link not in linked:
                    linked.update([link] if path.is_symlink() else [])
                    yield from _files_in(path, sources, report, linked)


def _read_page_file(book: WrittenBook, path: Path, name: str, report: Report) -> None:
    page = book.pages.setdefault(name, WrittenPage(name, path.parent, book.sources.top_of(path)))
    read = _read_prose if path.suffix.lower() == ".md" else _read_data
    try:
        with report.all_or_nothing():
            read(book, page, book.sources.read_text(path), report)
    except Refusal:
        page.is_complete = False
        if read is _read_data:
            book.note_unread(_unread_text(book, path))
        raise


def _unread_text(book: WrittenBook, path: Path) -> str:
    """Return a YAML file's text, less the definitions that were read whole."""
    file = book.sources.read_foreign_text(path, None, Report())
    shapes = (each.shape for each in book.definitions if each.shape)
    sound = (shape for shape in shapes if shape.is_complete and not isinstance(shape.title, Faulty))
    spans = [shape.span for shape in sound if shape.span.file.name == file.name]
    starts, ends = [0, *(span.end for span in spans)], [*(span.start for span in spans), None]
    return "\n".join(file.text[start:end] for start, end in zip(starts, ends, strict=True))


def _read_prose(book: WrittenBook, page: WrittenPage, file: SourceFile, report: Report) -> None:
    prose, page.front_matter = read_markdown(file, report)
    page.prose.insert(0, prose)
    page.settings |= page.front_matter.settings


def _read_data(book: WrittenBook, page: WrittenPage, file: SourceFile, report: Report) -> None:
    root = read_yaml(Text.of(file), report, tidy=True)
    data = DataFileShape.read(_sound_sections(root, report), report)
    if data.text is not None:
        page.prose.append(data.text)
    settings = {key: getattr(data, key) for key in PAGE_SETTINGS}
    page.settings |= {key: value for key, value in settings.items() if value is not None}
    definitions = [
        WrittenDefinition(id, section, shape, page)
        for section, kind in SECTIONS.items()
        for id, shape in _read_section(getattr(data, section), kind, report).items()
    ]
    book.definitions += sorted(definitions, key=lambda each: each.id.span.start)
    book.patterns += _read_section(data.patterns, PatternShape, report).items()
    book.units += data.units.items()
    if (data.patterns or data.units) and not (definitions or page.prose):
        del book.pages[page.name]  # no page shows patterns or units, so this one would be empty


def _sound_sections(root: Node, report: Report) -> Node:
    """Return the root without any section of the wrong shape, which would spoil the others."""
    if not isinstance(root, Mapping):
        return root
    sound = []
    for key, value in root.items():
        with report.catching():
            if key in SECTIONS or key in ("patterns", "units"):
                DataFileShape.read(Mapping.of([(key, value)], root.span), report)
            sound.append((key, value))
    return Mapping.of(sound, root.span)


def _read_section(
    nodes: dict[Scalar, Node], kind: type[S], report: Report
) -> dict[Scalar, S | None]:
    shapes: dict[Scalar, S | None] = {}
    for id, node in nodes.items():
        if id in SECTIONS and is_blank(node):
            report.extend([overindented(id)])
            break
        owner = next(reversed(shapes), None)
        if owner is not None and _is_stray_key(id, node, kind):
            if shapes[owner]:
                report_unindented(id, owner, report)
            shapes[owner] = None
            continue
        shapes[id] = None
        with report.catching():
            shapes[id] = None if isinstance(node, Faulty) else kind.read(node, report)
    return shapes


def _is_stray_key(id: Scalar, node: Node, kind: type[Shape]) -> bool:
    """Return whether this is no definition, but a key of the one above that lacks its indent."""
    keys = kind.model_fields
    could_be_definition = kind.short_form or (isinstance(node, Mapping) and node.keys() & keys)
    return id in keys and not could_be_definition
