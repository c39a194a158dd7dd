"""The reading of one book's folder into written pages and definitions."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TypeVar

from ...diagnostics import Code, Refusal, Report, SourceFile, Span, Text
from ...model import MarkdownExtension
from ...model.display import folded
from ...util.files import case_blind
from ...util.grouping import grouped
from ...util.memo import Memo, recorded
from .files import Sources, in_listed_order, path_in_book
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
    def markdown_file(self) -> SourceFile:
        """Return its Markdown file. Only a page with `front_matter` has one."""
        return self.prose[0].span.file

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
    pageless: list[WrittenPage] = field(default_factory=list)  # with only patterns or units
    source_files: list[str] = field(default_factory=list)  # the paths of all those, in the book
    files: dict[str, Path] = field(default_factory=dict)  # all the others, by path in the book
    extensions: tuple[MarkdownExtension, ...] | None = None  # None if its prose is CommonMark
    left_out: set[str] = field(default_factory=set)  # of a release: addresses, with their folders
    inheritance: Inheritance | None = None  # of a hack, once it has its parent
    is_lost: bool = False  # it is a hack whose parent cannot be had
    _unread_names: set[str] = field(default_factory=set)

    @property
    def memo(self) -> Memo:
        return self.sources.memo

    @property
    def subject_name(self) -> tuple[str, str]:
        return self.id, "written book"

    def note_unread(self, text: str) -> None:
        """Remember what may be ids and titles in YAML that has a fault."""
        names = {"".join(found.groups("")) for found in _MAY_BE_NAME.finditer(text)}
        self._unread_names |= set(map(folded, names))

    @recorded
    def may_have_lost(self, name: str) -> bool:
        """Return whether this name may stand in YAML whose fault is already reported."""
        return self.is_lost or folded(name) in self._unread_names

    def share_unread(self, other: WrittenBook) -> None:
        """Remember also what may stand in the other book's faulty YAML."""
        self._unread_names |= other._unread_names


@dataclass(eq=False)
class _PageFile:
    """What one file gives its page and its book."""

    path: Path
    span: Span
    prose: Node | Text | None = None
    settings: dict[str, Node] = field(default_factory=dict)
    front_matter: FrontMatter | None = None
    shapes: list[tuple[Scalar, str, DefinitionShape | None]] = field(default_factory=list)
    patterns: list[tuple[Scalar, PatternShape | None]] = field(default_factory=list)
    units: list[tuple[Scalar, Node]] = field(default_factory=list)
    is_complete: bool = False
    unread: str = ""  # the YAML that a fault may have cost it


def is_private(name: str) -> bool:
    return name.startswith(("_", ".")) or "/_" in name or "/." in name


def read_book(sources: Sources, folder: Path, report: Report) -> WrittenBook:
    book = WrittenBook(unicodedata.normalize("NFC", folder.name), folder, sources)
    page_files: list[tuple[str, _PageFile]] = []
    for name, path in _files_in(folder, sources, report, set()):
        if name in BOOK_FILES:
            with report.catching():
                settings = partial(_read_settings, sources, path, book.id, report)
                book.shape, unread = sources.memo.recall(("settings", path), (), settings, report)
                book.note_unread(unread)
        elif name.lower().endswith((".md", ".yaml", ".yml")) and not is_private(name):
            read = partial(_read_page_file, sources, path, report)
            file = sources.memo.recall(("page file", path), (), read, report)
            page_files.append((name.rpartition(".")[0], file))
        else:
            book.files[name] = path
            continue
        book.source_files.append(name)
    _add_pages(book, page_files, report)
    place = sources.top_of(folder / BOOK_FILES[0])
    present = [name for name in BOOK_FILES if sources.is_file(folder / name)]
    if present[1:]:
        message = f"this file is not used, since the book has `{BOOK_FILES[1]}` too"
        report.warning(Code.CONFLICTING_KEYS, place, message, "keep one of the two")
    elif not present:
        hint = f"make it, with one line: `title: {book.id}`"
        report.error(Code.MISSING_FILE, place, "this book has no book.yaml", hint)
    return book


def read_markdown(file: SourceFile, report: Report) -> tuple[Text, FrontMatter]:
    """Return a Markdown file's prose as it was typed, and its front matter."""
    front = read_front_matter(file, report)
    warn_of_hiding(front, report)
    return Text(file.text[front.end :], Span(file, front.end, len(file.text))), front


def _read_settings(sources: Sources, path: Path, id: str, report: Report) -> tuple[BookShape, str]:
    """Return what book.yaml says, and its text if some of that could not be read."""
    file, failures = sources.read_text(path), report.failures
    root = read_yaml(Text.of(file), report, tidy=True)
    if report.failures > failures and "title" not in root:
        raise Refusal  # the title may stand in what could not be read
    shape = BookShape.read(root, report)
    with report.catching():
        if not words(shape.title):
            hint = f"name the book: `title: {id}`"
            report.error(Code.MISSING_KEY, shape.title.span, "the book's title is empty", hint)
    return shape, "" if shape.is_complete else file.text


def _files_in(
    folder: Path, sources: Sources, report: Report, linked: set[Path]
) -> Iterator[tuple[str, Path]]:
    """Yield each file below a folder, with its name in the book.

    A link is followed once, as links may form a loop.
    """
    names = sources.names_in(folder)
    listing = partial(_listed, folder, names, sources, report)
    for name, path in sources.memo.recall(("folder", folder), names, listing, report):
        is_top = "/" not in name  # and the book's own folder may be a link
        if names[path.name] and not is_top:
            sources.plain_files.add(path)
            yield name, path
            continue
        with report.catching():
            if is_top or path.is_symlink():  # else it is where its folder is
                sources.confine(path)
            if sources.is_file(path):
                yield name, path
            elif sources.is_folder(path) and not folder.resolve().is_relative_to(path.resolve()):
                link = folder.resolve() / path.name
                if link not in linked:
                    if path.is_symlink():
                        linked.add(link)
                    yield from _files_in(path, sources, report, linked)


def _listed(
    folder: Path, names: Iterable[str], sources: Sources, report: Report
) -> list[tuple[str, Path]]:
    """Return the name in the book and the path of all that a folder holds and that is read."""
    listed, firsts = [], dict[str, str]()
    for own in in_listed_order(names):
        if own.startswith((".", "~$")) or own == "_releases":
            continue
        path = folder / own
        if (first := firsts.setdefault(case_blind(own), own)) != own:
            message = f"this and `{first}` would be one file on a disk that ignores case"
            report.error(Code.ADDRESS_CLASH, sources.top_of(path), message, "rename one of them")
        else:
            listed.append((path_in_book(sources.name_of(path)), path))
    return listed


def _add_pages(book: WrittenBook, files: list[tuple[str, _PageFile]], report: Report) -> None:
    """Make a page of the files of each name, and add what they define."""
    for name, own in grouped(files).items():
        joined = partial(_page_of, name, own, report)
        page = book.memo.recall((book.id, "written page", name), own, joined, report)
        # No page shows patterns or units, so one with nothing else would be empty.
        is_shown = page.prose or any(each.shapes for each in own)
        if is_shown or not any(each.patterns or each.units for each in own):
            book.pages[name] = page
        else:
            book.pageless.append(page)
    for name, file in files:
        book.definitions += (WrittenDefinition(*each, book.pages[name]) for each in file.shapes)
        book.patterns += file.patterns
        book.units += file.units
        if file.unread:
            book.note_unread(file.unread)


def _page_of(name: str, files: list[_PageFile], report: Report) -> WrittenPage:
    page = WrittenPage(name, files[0].path.parent, files[0].span)
    for file in files:
        if file.prose is not None:
            page.prose.insert(0 if file.front_matter else len(page.prose), file.prose)
        page.front_matter = file.front_matter or page.front_matter
        for key, node in file.settings.items():
            if (lost := page.settings.get(key, node)) != node:
                message = f"this `{key}` is not used, since {node.span} gives the page another"
                report.warning(Code.REPEATED_KEY, lost.span, message, "keep one of the two")
        page.settings |= file.settings
        page.is_complete &= file.is_complete
    return page


def _read_page_file(sources: Sources, path: Path, report: Report) -> _PageFile:
    file, is_markdown = _PageFile(path, sources.top_of(path)), path.suffix.lower() == ".md"
    failures = report.failures
    with report.catching():
        (_read_prose if is_markdown else _read_data)(file, sources.read_text(path), report)
    file.is_complete = report.failures == failures
    if not file.is_complete and not is_markdown:
        with report.catching():
            file.unread = _unread_text(sources, file)
    return file


def _unread_text(sources: Sources, file: _PageFile) -> str:
    """Return a YAML file's text, less the definitions that were read whole."""
    text = sources.read_foreign_text(file.path, None, Report()).text
    shapes = (shape for _, _, shape in file.shapes if shape)
    spans = [e.span for e in shapes if e.is_complete and not isinstance(e.title, Faulty)]
    starts, ends = [0, *(span.end for span in spans)], [*(span.start for span in spans), None]
    return "\n".join(text[start:end] for start, end in zip(starts, ends, strict=True))


def _read_prose(file: _PageFile, source: SourceFile, report: Report) -> None:
    file.prose, file.front_matter = read_markdown(source, report)
    file.settings = file.front_matter.settings


def _read_data(file: _PageFile, source: SourceFile, report: Report) -> None:
    root = read_yaml(Text.of(source), report, tidy=True)
    data = DataFileShape.read(_sound_sections(root, report), report)
    settings = {key: getattr(data, key) for key in PAGE_SETTINGS}
    file.prose = data.text
    file.settings = {key: value for key, value in settings.items() if value is not None}
    shapes: list[tuple[Scalar, str, DefinitionShape | None]] = [
        (id, section, shape)
        for section, kind in SECTIONS.items()
        for id, shape in _read_section(getattr(data, section), kind, report).items()
    ]
    file.shapes = sorted(shapes, key=lambda each: each[0].span.start)
    file.patterns = list(_read_section(data.patterns, PatternShape, report).items())
    file.units = list(data.units.items())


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
