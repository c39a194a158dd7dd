"""The steps of an import, in order: read, split, relink, move the tables, write."""

import shutil
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeVar

from ..diagnostics import Code, Progress, Refusal, Report
from ..frontend.resolve.library import BookResolver
from ..frontend.resolve.pages.outline import Outline
from ..frontend.source.files import Sources
from ..model.display import folded
from ..util.files import make_folders_for, write_files, writing
from ..util.folders import atomic_folder
from .contents import book_yaml
from .formats.reading import read_export, read_other_formats
from .imported_page import ImportedPage
from .links.private_files import hide_private_sheets, keep_files_private
from .links.rewriting import Relinker
from .links.targets import TargetFinder
from .names import FileNames, top_page
from .originals import Originals, find_originals
from .reading.comments import with_comments
from .reading.dialects import escape_marks
from .reading.front_matter import written_front_matter
from .reading.pages import read_pages
from .reading.splitting import split
from .tables.finding import find_tables
from .tables.moving import move_tables, valid_tables
from .tables.rolls import die_letters_in

T = TypeVar("T")


@dataclass(frozen=True)
class Imported:
    folder: Path
    pages: int
    tables: int  # now in YAML
    plain_tables: int
    files: int


def import_book(
    path: Path,
    folder: Path,
    leave_out: list[Path],
    report: Report,
    progress: Progress,
    encoding: str | None = None,
) -> Imported:
    """Write the book `folder`, and return what it holds.

    `leave_out` is the project's own, should it lie inside `path`.
    """
    with writing(folder), tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary).resolve()
        originals = find_originals(path, scratch, leave_out, encoding, report)
        names, outline_of = FileNames(top_page(originals.files)), partial(_outline, scratch)
        pages = _read(originals, names, report, progress)
        hide_private_sheets(pages, report)
        letters = die_letters_in(pages)

        progress("Finding headings", 0, 0)
        texts = {f"{page.name}.md": page.front_matter + page.skeleton for page in pages}
        targets = TargetFinder(originals, pages, outline_of(texts), names)
        keep_files_private(pages, targets)
        linked_names, found = {folded(id) for page in pages for id in page.ids}, []
        unfinished = [page for page in pages if not page.is_finished]
        for page in _counted("Following links", unfinished, progress):
            Relinker(page, targets, report, linked_names).relink()
            escape_marks(page)  # taking a link away may leave a bracket open
            page.die_letters = letters
            found += find_tables(page, report)

        progress("Checking tables", 0, 0)
        # A table in YAML is compiled and published, whichever page shows it.
        public = [table for table in found if not table.page.is_hidden]
        tables = valid_tables(public, linked_names, outline_of, report)
        data = {f"{page.name}.yaml": yaml for page, yaml in move_tables(tables).items()}
        data |= {f"{page.name}.yaml": page.definitions for page in pages if page.definitions}
        settings = {"book.yaml": book_yaml(originals.name, [p for p in pages if not p.is_hidden])}
        prose = {
            f"{p.name}.md": f"{written_front_matter(p)}{with_comments(p).rstrip()}\n" for p in pages
        }
        with atomic_folder(folder, replace=False) as fresh:
            write_files(fresh, prose | data | settings)
            make_folders_for(fresh, targets.files)
            for name in _counted("Copying files", list(targets.files), progress):
                shutil.copyfile(targets.files[name], fresh / name)
    in_yaml = len(tables) + sum(kind == "tables" for page in pages for kind in page.ids.values())
    return Imported(folder, len(pages), in_yaml, len(found) - len(tables), len(targets.files))


def _read(
    originals: Originals, names: FileNames, report: Report, progress: Progress
) -> list[ImportedPage]:
    pages: list[ImportedPage] = []
    with report.all_or_nothing():
        for origin in _counted("Reading", originals.pages(), progress):
            with report.catching():
                for page in read_pages(originals, origin, names, read_export, report):
                    escape_marks(page)
                    pages.append(page)
        pages += read_other_formats(originals, pages, names, report)
    if not any(page.text.strip() or page.comments for page in pages):
        message = f"`{originals.name}` is empty"
        raise Refusal.of(Code.UNREADABLE_FILE, None, message, "check that it is the right one")
    if len(pages) > 1 or pages[0].is_sheet or pages[0].is_hidden or pages[0].is_finished:
        return pages
    # A book of one file opens on that file, whose name is then free for a chapter.
    (page,) = pages
    page.name, chapters = "index", FileNames()
    chapters.page(page.name)
    return split(page, chapters)


def _outline(scratch: Path, files: dict[str, str]) -> Outline:
    """Return what Rulepress makes of a book with these files."""
    folder = Path(tempfile.mkdtemp(dir=scratch), "book")
    write_files(folder, {"book.yaml": "title: Book\n", **files})
    outline = BookResolver(Sources(folder.parent), [folder]).outline(folder.name)
    assert outline
    return outline


def _counted(step: str, items: Sequence[T], progress: Progress) -> Iterator[T]:
    for done, item in enumerate(items):
        progress(step, done, len(items))
        yield item
