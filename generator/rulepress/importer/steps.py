"""The steps of an import, in order: read, split, relink, move the tables, write."""

import shutil
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeVar

from ..diagnostics import Code, Progress, Refusal, Report
from ..frontend.resolve.library import Library
from ..frontend.resolve.pages.outline import Outline
from ..frontend.source.files import Sources
from ..util.files import write_files, writing
from ..util.folders import whole_folder
from .comments import with_comments
from .contents import book_yaml
from .dialects import escape_marks
from .drafts import Draft
from .found_tables import find_tables
from .front_matter import written_front_matter
from .links import Relinker
from .names import Names, top_page
from .originals import Originals, find_originals
from .private_files import keep_files_private
from .reading import page_origins, read_drafts
from .rolls import die_letters_in
from .splitting import split
from .tables import move_tables, sound_tables
from .targets import Targets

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
        names, try_out = Names(top_page(originals.files)), partial(_outline, scratch)
        drafts = _read(originals, names, report, progress)
        letters = die_letters_in(drafts)

        progress("Finding headings", 0, 0)
        texts = {f"{draft.name}.md": draft.front_matter + draft.skeleton for draft in drafts}
        targets = Targets(originals, drafts, try_out(texts), names)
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
        tables = sound_tables(public, linked_names, try_out, report)
        data = {f"{draft.name}.yaml": yaml for draft, yaml in move_tables(tables).items()}
        settings = {"book.yaml": book_yaml(originals.name, [d for d in drafts if not d.is_hidden])}
        with whole_folder(folder, replace=False) as fresh:
            write_files(fresh, _pages(drafts) | data | settings)
            for name in _counted("Copying files", list(targets.files), progress):
                (fresh / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(targets.files[name], fresh / name)
    return Imported(folder, len(drafts), len(tables), len(found) - len(tables), len(targets.files))


def _read(originals: Originals, names: Names, report: Report, progress: Progress) -> list[Draft]:
    drafts: list[Draft] = []
    with report.all_or_nothing():
        for origin in _counted("Reading", page_origins(originals), progress):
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
    draft.name, chapters = "index", Names()
    chapters.page(draft.name)
    return split(draft, chapters)


def _pages(drafts: list[Draft]) -> dict[str, str]:
    return {
        f"{d.name}.md": f"{written_front_matter(d)}{with_comments(d).rstrip()}\n" for d in drafts
    }


def _outline(scratch: Path, files: dict[str, str]) -> Outline:
    """What Rulepress makes of a book with these files."""
    folder = Path(tempfile.mkdtemp(dir=scratch), "book")
    write_files(folder, {"book.yaml": "title: Book\n", **files})
    outline = Library(Sources(folder.parent), [folder]).outline(folder.name)
    assert outline
    return outline


def _counted(step: str, items: Sequence[T], progress: Progress) -> Iterator[T]:
    for done, item in enumerate(items):
        progress(step, done, len(items))
        yield item
