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
from ..util.files import make_folders_for, write_files, writing
from ..util.folders import atomic_folder
from .contents import book_yaml
from .drafts import Draft
from .links.private_files import hide_private_sheets, keep_files_private
from .links.rewriting import Relinker
from .links.targets import TargetFinder
from .names import FileNames, top_page
from .originals import Originals, find_originals
from .reading.comments import with_comments
from .reading.dialects import escape_marks
from .reading.front_matter import written_front_matter
from .reading.pages import read_drafts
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
        drafts = _read(originals, names, report, progress)
        hide_private_sheets(drafts, report)
        letters = die_letters_in(drafts)

        progress("Finding headings", 0, 0)
        texts = {f"{draft.name}.md": draft.front_matter + draft.skeleton for draft in drafts}
        targets = TargetFinder(originals, drafts, outline_of(texts), names)
        keep_files_private(drafts, targets)
        linked_names, found = set[str](), []
        for draft in _counted("Following links", drafts, progress):
            Relinker(draft, targets, report, linked_names).relink()
            escape_marks(draft)  # taking a link away may leave a bracket open
            draft.die_letters = letters
            found += find_tables(draft, report)

        progress("Checking tables", 0, 0)
        # A table in YAML is compiled and published, whichever page shows it.
        public = [table for table in found if not table.draft.is_hidden]
        tables = valid_tables(public, linked_names, outline_of, report)
        data = {f"{draft.name}.yaml": yaml for draft, yaml in move_tables(tables).items()}
        settings = {"book.yaml": book_yaml(originals.name, [d for d in drafts if not d.is_hidden])}
        pages = {
            f"{d.name}.md": f"{written_front_matter(d)}{with_comments(d).rstrip()}\n"
            for d in drafts
        }
        with atomic_folder(folder, replace=False) as fresh:
            write_files(fresh, pages | data | settings)
            make_folders_for(fresh, targets.files)
            for name in _counted("Copying files", list(targets.files), progress):
                shutil.copyfile(targets.files[name], fresh / name)
    return Imported(folder, len(drafts), len(tables), len(found) - len(tables), len(targets.files))


def _read(
    originals: Originals, names: FileNames, report: Report, progress: Progress
) -> list[Draft]:
    drafts: list[Draft] = []
    with report.all_or_nothing():
        for origin in _counted("Reading", originals.pages(), progress):
            with report.catching():
                for draft in read_drafts(originals, origin, names, report):
                    escape_marks(draft)
                    drafts.append(draft)
    if not any(draft.text.strip() or draft.comments for draft in drafts):
        message = f"`{originals.name}` is empty"
        raise Refusal.of(Code.UNREADABLE_FILE, None, message, "check that it is the right one")
    if len(drafts) > 1 or drafts[0].is_sheet or drafts[0].is_hidden:
        return drafts
    # A book of one file opens on that file, whose name is then free for a chapter.
    (draft,) = drafts
    draft.name, chapters = "index", FileNames()
    chapters.page(draft.name)
    return split(draft, chapters)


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
