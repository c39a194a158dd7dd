"""Reads each original into drafts, in the Markdown that Rulepress reads."""

import posixpath
import re

from ..diagnostics import Code, Refusal, Report
from ..model.display import folded
from .callouts import rewrite_callouts
from .dialects import keep_line_breaks, mend_margins, rewrite_dialects
from .drafts import Draft
from .front_matter import first_draft
from .grids import mend_tables
from .names import NOTION_ID, Names
from .originals import PAGES, PASTED, SHEETS, Originals
from .pasted import rewrite_pasted_text, rewrite_tabbed_tables
from .pictures import extract_pictures, keep_sizes
from .sheets import read_sheets


def page_origins(originals: Originals) -> list[str]:
    """Notion exports a database twice: as it was last viewed, and whole as `…_all.csv`."""
    return [
        origin
        for origin in originals.files
        if origin.lower().endswith(PAGES)
        and not (NOTION_ID.search(origin) and whole_database(origin) in originals.files)
    ]


def whole_database(origin: str) -> str:
    return f"{origin.removesuffix('.csv')}_all.csv"


def read_drafts(originals: Originals, origin: str, names: Names, report: Report) -> list[Draft]:
    path, name = originals.files[origin], _page_name(originals, origin, names)
    if origin.lower().endswith(SHEETS):
        return read_sheets(originals, origin, name, names, report)
    file = originals.sources.read_foreign_text(path, originals.encoding, report)
    if "\0" in file.text:
        hint = "save it as plain text, choosing UTF-8 as its encoding"
        raise Refusal.of(Code.UNREADABLE_FILE, file.top, "this is not a text file", hint)
    draft = first_draft(origin, name, file, report)
    extract_pictures(draft, originals, report)
    mend_margins(draft)
    if origin.lower().endswith(PASTED):
        rewrite_pasted_text(draft)
    else:
        rewrite_tabbed_tables(draft)
    rewrite_callouts(draft)
    rewrite_dialects(draft)
    keep_sizes(draft, report)
    mend_tables(draft)
    if _breaks_lines(originals):
        keep_line_breaks(draft)
    _raise_title(draft)
    return [draft]


def _page_name(originals: Originals, origin: str, names: Names) -> str:
    """A README stands for its folder, as it does on GitHub, unless another page does."""
    folder, name = posixpath.split(origin)
    if name.lower() == "readme.md":
        rivals = {f"{folder}.md", *(posixpath.join(folder, f"{i}ndex.md") for i in "iI")}
        if not rivals & originals.files.keys():
            return names.page_for(posixpath.join(folder, "index.md"))
    return names.page_for(re.sub(r"(?<=[0-9a-f]{32})_all(?=\.csv$)", "", origin))


def _breaks_lines(originals: Originals) -> bool:
    """Obsidian shows the end of each line as a break, unless its settings say otherwise."""
    folder = originals.sources.root / ".obsidian"
    try:
        return not re.search(rb'"strictLineBreaks":\s*true', (folder / "app.json").read_bytes())
    except OSError:
        return folder.is_dir()


def _raise_title(draft: Draft) -> None:
    """A page that opens with its own name as a lesser heading would show that name twice."""
    for first in draft.headings[:1]:
        is_named = folded(draft.title).startswith(folded(first.words))
        if first.level > 1 and is_named and not draft.text[: first.start].strip():
            draft.edit([first.at_level(1)])
