"""The steps that turn one original into pages."""

import posixpath
import re
from collections.abc import Callable

from ...diagnostics import Code, Refusal, Report, SourceFile
from ...model.display import folded
from ..imported_page import ImportedPage
from ..names import FileNames
from ..originals import PASTED, SHEETS, Originals
from ..tables.grids import repair_tables
from .callouts import rewrite_callouts
from .dialects import inline_references, keep_line_breaks, repair_margins, rewrite_dialects
from .front_matter import start_page
from .html_boxes import open_html_boxes
from .pasted import rewrite_pasted_text, rewrite_tabbed_tables
from .pictures import extract_pictures, keep_sizes
from .sheets import read_sheets

_OPENING = re.compile(r"\s*+(?!# )(?:##.*\n|(?:.+\n)+)")  # the first block, unless it is a title

# Reads a text as `start_page` does if some tool's own dialect shows in it, and else gives None.
DialectReader = Callable[[str, str, SourceFile, Report], ImportedPage | None]


def read_pages(
    originals: Originals, origin: str, names: FileNames, read_dialect: DialectReader, report: Report
) -> list[ImportedPage]:
    """Return the page of a Markdown or text file, or the pages of a spreadsheet."""
    path, name = originals.files[origin], _page_name(originals, origin, names)
    if origin.lower().endswith(SHEETS):
        return read_sheets(originals, origin, name, names, report)
    file = originals.sources.read_foreign_text(path, originals.encoding, report)
    if "\0" in file.text:
        hint = "save it as plain text, choosing UTF-8 as its encoding"
        raise Refusal.of(Code.UNREADABLE_FILE, file.top, "this is not a text file", hint)
    in_dialect = read_dialect(origin, name, file, report)
    page = in_dialect or start_page(origin, name, file, report)
    extract_pictures(page, originals, report)
    repair_margins(page)
    if originals.keeps_markdown:
        inline_references(page)
    else:
        _as_commonmark(page, origin.lower().endswith(PASTED) and not in_dialect, report)
    repair_tables(page)
    if originals.breaks_lines and not originals.site_pages:
        keep_line_breaks(page)
    _raise_title(page)
    return [page]


def _as_commonmark(page: ImportedPage, is_pasted: bool, report: Report) -> None:
    open_html_boxes(page)
    if is_pasted:
        rewrite_pasted_text(page)
    else:
        rewrite_tabbed_tables(page)
    rewrite_callouts(page)
    rewrite_dialects(page)
    keep_sizes(page, report)


def _page_name(originals: Originals, origin: str, names: FileNames) -> str:
    """Return a page's name. A README stands for its folder, unless another page does."""
    folder, name = posixpath.split(origin)
    if name.lower() == "readme.md":
        rivals = {f"{folder}.md", *(posixpath.join(folder, f"{i}ndex.md") for i in "iI")}
        if not rivals & originals.files.keys():
            return names.page_for(posixpath.join(folder, "index.md"))
    return names.page_for(re.sub(r"(?<=[0-9a-f]{32})_all(?=\.csv$)", "", origin))


def _raise_title(page: ImportedPage) -> None:
    """Make a title of an opening heading that is the page's own name."""
    if not (found := _OPENING.match(page.text)):
        return
    opening = page.part(0, found.end())  # a whole page is slow to parse
    for first in opening.headings[:1]:
        is_named = folded(opening.title).startswith(folded(first.words))
        if first.level > 1 and is_named and not page.text[: first.start].strip():
            page.edit([first.at_level(1)])
