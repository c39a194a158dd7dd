"""The steps of an import, in order: read, split, relink, make data, write."""

import shutil
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from ..diagnostics import Code, Progress, Refusal, Report, plural
from ..model.display import folded
from ..util.files import make_folders_for, write_files, writing
from ..util.folders import atomic_folder
from .account import Account, Note
from .book_yaml import book_yaml
from .data import make_data, outline_of
from .formats.readers import read_dialect, read_other_formats
from .imported_page import ImportedPage
from .links.embeds import PageEmbeds
from .links.private_files import hide_private_sheets, keep_files_private
from .links.rewriting import Relinker
from .links.targets import TargetFinder
from .names import FileNames, free_yaml_file, top_page
from .originals import Originals, find_originals
from .patterns import proposed_patterns
from .reading.comments import with_comments
from .reading.dialects import escape_marks
from .reading.front_matter import written_front_matter
from .reading.pages import read_pages
from .reading.splitting import split
from .sites import OldSite, ProjectChanges, find_site
from .tables.ids import table_ids
from .tables.notation import die_letters_in

T = TypeVar("T")


@dataclass(frozen=True)
class Imported:
    folder: Path
    pages: list[ImportedPage]
    account: Account
    files: int
    site: ProjectChanges | None  # if what was imported is a site

    @property
    def summary(self) -> str:
        pages, files = plural(len(self.pages), "page"), plural(self.files, "other file")
        return f"{pages}, {self.account.of_tables}, {files}"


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
        books = [folder.name, *(each.parent.name for each in folder.parent.glob("*/book.y*ml"))]
        site = find_site(originals, books, report)
        originals = site.originals if site else originals
        names = FileNames(top_page(originals.files))
        pages = _read(originals, site, names, report, progress)
        hide_private_sheets(pages, report)
        letters = die_letters_in(pages)

        progress("Finding headings", 0, 0)
        texts = {f"{page.name}.md": page.front_matter + page.outline_text for page in pages}
        targets = TargetFinder(originals, pages, outline_of(scratch, texts), names)
        keep_files_private(pages, targets)
        taken_names = {folded(id) for page in pages for id in page.ids}
        unfinished = [page for page in pages if not page.is_finished]
        embeds = PageEmbeds(report)
        for page in _counted("Following links", unfinished, progress):
            Relinker(page, targets, report, taken_names, embeds).relink()
            escape_marks(page)  # taking a link away may leave a bracket open
            page.die_letters = letters

        page_names = [page.name for page in pages]
        data = _patterns(unfinished, free_yaml_file("proofreading", page_names), taken_names)
        units_file = free_yaml_file("units", page_names)
        made, account = make_data(
            unfinished, pages, taken_names, scratch, report, progress, units_file=units_file
        )
        data |= made
        embeds.settle(lambda faults: outline_of(scratch, _texts(pages) | data, faults))
        settings = {"book.yaml": book_yaml(originals.name, [p for p in pages if not p.is_hidden])}
        prose = {
            f"{p.name}.md": f"{written_front_matter(p)}{with_comments(p).rstrip()}\n" for p in pages
        }
        if site:
            prose = {name: site.as_written(text) for name, text in prose.items()} | site.book_files
            settings["book.yaml"] = site.book_yaml(settings["book.yaml"], pages, targets.file)
        with atomic_folder(folder, replace=False) as fresh:
            write_files(fresh, prose | data | settings)
            make_folders_for(fresh, targets.files)
            for name in _counted("Copying files", list(targets.files), progress):
                shutil.copyfile(targets.files[name], fresh / name)
    ready = ((page, id) for page in pages for id, kind in page.ids.items() if kind == "tables")
    account.tables += (Note(page.file.top, f"holds the table `{id}`") for page, id in ready)
    left = site.changes.left_behind if site else []
    account.left_behind += (Note(None, f"`{name}`") for name in left)
    return Imported(folder, pages, account, len(targets.files), site.changes if site else None)


def _read(
    originals: Originals, site: OldSite | None, names: FileNames, report: Report, progress: Progress
) -> list[ImportedPage]:
    pages: list[ImportedPage] = []
    reader = site.read if site else read_dialect
    with report.all_or_nothing():
        for origin in _counted("Reading", originals.pages(), progress):
            with report.catching():
                for page in read_pages(originals, origin, names, reader, report):
                    escape_marks(page)
                    pages.append(page)
        pages += read_other_formats(originals, pages, names, report)
    if not any(page.text.strip() or page.comments for page in pages):
        message = f"`{originals.name}` is empty"
        raise Refusal.of(Code.UNREADABLE_FILE, None, message, "check that it is the right one")
    if site:
        site.finish(pages)
    if site or len(pages) > 1 or pages[0].is_sheet or pages[0].is_hidden or pages[0].is_finished:
        return pages
    # A book of one file opens on that file, whose name is then free for a chapter.
    (page,) = pages
    page.name, chapters = "index", FileNames()
    chapters.page(page.name)
    return split(page, chapters)


def _patterns(pages: list[ImportedPage], file: str, taken_names: set[str]) -> dict[str, str]:
    """Return the file of the proposed patterns, if there are any, and note their id as taken."""
    (id,) = table_ids([["printed average"]], taken_names)
    yaml = proposed_patterns((page.text for page in pages if not page.is_hidden), id)
    if not yaml:
        return {}
    taken_names.add(folded(id))
    return {file: yaml}


def _texts(pages: list[ImportedPage]) -> dict[str, str]:
    return {f"{page.name}.md": page.front_matter + page.text for page in pages}


def _counted(step: str, items: Sequence[T], progress: Progress) -> Iterator[T]:
    for done, item in enumerate(items):
        progress(step, done, len(items))
        yield item
