"""Finds the files to import: one file, a folder, or a zip archive."""

import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ..diagnostics import Code, Refusal, Report, Span
from ..frontend.source.files import Sources, check_encoding
from ..util.hashing import digest
from .names import NOTION_ID
from .unreadable import unreadable_kind

MARKDOWN = (".md", ".markdown", ".mdown", ".mdx")
PASTED = (".txt",)
SHEETS = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm")
PAGES = (*MARKDOWN, *PASTED, *SHEETS)
# Whether one of these becomes a page depends on what it holds, and on what links to it.
WORD = (".docx", ".docm", ".dotx")
WEB_PAGES = (".html", ".htm", ".xhtml")
JSON = (".json", ".jsonl", ".ndjson")

MAX_UNZIPPED_BYTES = 2_000_000_000

_CLUTTER = re.compile(r"\..*|~\$.*|__MACOSX|node_modules|Thumbs\.db|desktop\.ini")
_KINDS = (
    "give a Markdown, text, Word, HTML, JSON, CSV, TSV or XLSX file, "
    "or a folder or zip archive of them"
)


@dataclass(frozen=True)
class Originals:
    sources: Sources
    name: str  # what the file or the folder is called
    files: dict[str, Path]  # by their paths from `sources.root`
    scratch: Path
    encoding: str | None  # of those that are not Unicode
    is_folder: bool = False
    # Of a site: what it showed as pages, and what it offered as files, whatever their endings.
    site_pages: frozenset[str] = frozenset()
    attachments: frozenset[str] = frozenset()
    keeps_markdown: bool = False  # its pages are not to be rewritten as CommonMark

    @cached_property
    def breaks_lines(self) -> bool:
        """Return whether this is an Obsidian vault that shows line ends as breaks."""
        folder = self.sources.root / ".obsidian"
        try:
            return not re.search(rb'"strictLineBreaks":\s*true', (folder / "app.json").read_bytes())
        except OSError:
            return folder.is_dir()

    def add_picture(self, content: bytes, ending: str) -> str:
        """Count a picture among the files, as if it had been saved, and return its address."""
        name = f"pictures/{digest(content)[:12]}{ending}"
        self.files[name] = self.scratch / Path(name).name
        self.files[name].write_bytes(content)
        return f"/{name}"

    def top_of(self, origin: str) -> Span:
        return self.sources.top_of(self.files[origin])

    def is_page(self, name: str) -> bool:
        is_usual = name.lower().endswith(PAGES) and name not in self.attachments
        return is_usual or name in self.site_pages

    def pages(self) -> list[str]:
        """Return the files that become pages. Of a Notion database, only the whole one does."""
        views = {name for name in self.files if whole_database(name) in self.files}
        pages = (name for name in self.files if self.is_page(name))
        return [name for name in pages if not (name in views and NOTION_ID.search(name))]


def whole_database(origin: str) -> str:
    """Return the name of the file in which Notion saves all the rows of this view."""
    return f"{origin.removesuffix('.csv')}_all.csv"


def find_originals(
    path: Path, scratch: Path, leave_out: list[Path], encoding: str | None, report: Report
) -> Originals:
    """Return the files at `path`. An archive is unpacked in `scratch`."""
    if encoding is not None:
        check_encoding(encoding)
    if not path.exists():
        raise Refusal.of(Code.MISSING_FILE, None, f"there is no `{path}` to import", _KINDS)
    path = path.resolve()
    if path.is_file() and path.suffix.lower() == ".zip":
        path = _unwrapped(_unzip(path, scratch / "unzipped" / path.stem))
    sources = Sources(path if path.is_dir() else path.parent)
    found = _files_in(path, sources, leave_out, report) if path.is_dir() else [path]
    prefix = f"{sources.name_of(sources.root)}/"
    files = {sources.name_of(file).removeprefix(prefix): file for file in found}
    if not any(name.lower().endswith((*PAGES, *WORD, *WEB_PAGES, *JSON)) for name in files):
        for name in files:
            if kind := unreadable_kind(name):
                message = f"`{name}` is {kind.name}, which an import cannot read"
                raise Refusal.of(Code.UNREADABLE_FILE, None, message, kind.way)
        message = f"`{path.name}` holds nothing that can be imported"
        raise Refusal.of(Code.UNREADABLE_FILE, None, message, _KINDS)
    name = path.name if path.is_dir() else path.stem
    return Originals(sources, name, files, scratch, encoding, is_folder=path.is_dir())


def _files_in(
    folder: Path, sources: Sources, leave_out: list[Path], report: Report
) -> Iterator[Path]:
    for path in sources.list_folder(folder):
        if _CLUTTER.fullmatch(path.name) or path in leave_out:
            continue
        if path.is_symlink() and not (path.is_file() and sources.root in path.resolve().parents):
            message = f"`{path.name}` is a link to somewhere else, so it is left out"
            hint = "to bring it in, put a copy in its place"
            report.warning(Code.OUTSIDE_SOURCES, sources.top_of(path), message, hint)
        elif path.is_dir():
            yield from _files_in(path, sources, leave_out, report)
        elif path.is_file():
            yield path


def _unzip(archive: Path, folder: Path) -> Path:
    _extract([archive], folder)
    parts = list(folder.iterdir())
    if all(part.suffix == ".zip" for part in parts):  # Notion sends a zip of zips
        _extract(parts, folder)
        for part in parts:
            part.unlink()
    return folder


def _extract(archives: list[Path], folder: Path) -> None:
    size = 0
    for archive in archives:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            with zipfile.ZipFile(archive) as opened:
                size += sum(entry.file_size for entry in opened.infolist())
                if size > MAX_UNZIPPED_BYTES:
                    message = f"an archive may hold at most {MAX_UNZIPPED_BYTES:,} bytes"
                    raise Refusal.of(Code.LIMIT, None, message, "unpack it, and import the folder")
                for entry in opened.infolist():
                    entry.filename = _as_typed(entry.filename)
                    opened.extract(entry, folder)
        except Refusal:
            raise
        except Exception as error:  # each kind of compression raises errors of its own
            message = f"cannot unpack `{archive.name}`: {error}"
            hint = "download it again, or unpack it yourself and import the folder"
            raise Refusal.of(Code.UNREADABLE_FILE, None, message, hint) from None


def _as_typed(name: str) -> str:
    """Return a zipped name as UTF-8 with `/`, which many programs fail to declare."""
    try:
        return name.replace("\\", "/").encode("cp437").decode()
    except UnicodeError:
        return name


def _unwrapped(folder: Path) -> Path:
    """Return the folder, or the one inside it if that is all that it holds."""
    inside = [path for path in folder.iterdir() if not _CLUTTER.fullmatch(path.name)]
    return _unwrapped(inside[0]) if len(inside) == 1 and inside[0].is_dir() else folder
