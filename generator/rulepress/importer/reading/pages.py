"""The steps that turn one original into drafts."""

import posixpath
import re

from ...diagnostics import Code, Refusal, Report
from ...model.display import folded
from ..drafts import Draft
from ..names import FileNames
from ..originals import PASTED, SHEETS, Originals
from ..tables.grids import repair_tables
from .callouts import rewrite_callouts
from .dialects import keep_line_breaks, repair_margins, rewrite_dialects
from .front_matter import first_draft
from .pasted import rewrite_pasted_text, rewrite_tabbed_tables
from .pictures import extract_pictures, keep_sizes
from .sheets import read_sheets


def read_drafts(originals: Originals, origin: str, names: FileNames, report: Report) -> list[Draft]:
    path, name = originals.files[origin], _page_name(originals, origin, names)
    if origin.lower().endswith(SHEETS):
        return read_sheets(originals, origin, name, names, report)
    file = originals.sources.read_foreign_text(path, originals.encoding, report)
    if "\0" in file.text:
        hint = "save it as plain text, choosing UTF-8 as its encoding"
        raise Refusal.of(Code.UNREADABLE_FILE, file.top, "this is not a text file", hint)
    draft = first_draft(origin, name, file, report)
    extract_pictures(draft, originals, report)
    repair_margins(draft)
    if origin.lower().endswith(PASTED):
        rewrite_pasted_text(draft)
    else:
        rewrite_tabbed_tables(draft)
    rewrite_callouts(draft)
    rewrite_dialects(draft)
    keep_sizes(draft, report)
    repair_tables(draft)
    if _breaks_lines(originals):
        keep_line_breaks(draft)
    _raise_title(draft)
    return [draft]


def _page_name(originals: Originals, origin: str, names: FileNames) -> str:
    """Return a page's name. A README stands for its folder, unless another page does."""
    folder, name = posixpath.split(origin)
    if name.lower() == "readme.md":
        rivals = {f"{folder}.md", *(posixpath.join(folder, f"{i}ndex.md") for i in "iI")}
        if not rivals & originals.files.keys():
            return names.page_for(posixpath.join(folder, "index.md"))
    return names.page_for(re.sub(r"(?<=[0-9a-f]{32})_all(?=\.csv$)", "", origin))


def _breaks_lines(originals: Originals) -> bool:
    """Return whether this is an Obsidian vault that shows line ends as breaks."""
    folder = originals.sources.root / ".obsidian"
    try:
        return not re.search(rb'"strictLineBreaks":\s*true', (folder / "app.json").read_bytes())
    except OSError:
        return folder.is_dir()


def _raise_title(draft: Draft) -> None:
    """Make a title of an opening heading that is the page's own name."""
    if draft.text.lstrip("\n").startswith("# "):  # as most do, which then need no parse
        return
    for first in draft.headings[:1]:
        is_named = folded(draft.title).startswith(folded(first.words))
        if first.level > 1 and is_named and not draft.text[: first.start].strip():
            draft.edit([first.at_level(1)])
