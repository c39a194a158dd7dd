"""Cuts one long file into pages at its headings."""

import posixpath
import re
from collections import Counter
from itertools import pairwise

from ...diagnostics.places import Edit
from ...model.display import slug
from ..imported_page import ImportedPage
from ..names import FileNames, cleaned

_LONG_FILE = 8_000  # characters
_LONG_CHAPTER = 40_000
_MANY_LINES = 200
_CITATION = re.compile(r"\[\^([^\]\s]+)\]")


def split(page: ImportedPage, names: FileNames) -> list[ImportedPage]:
    """Return a long file's pages. The first keeps the front matter and the opening."""
    if len(page.text) < _LONG_FILE and len(page.lines) < _MANY_LINES:
        return [page]
    notes = _take_footnotes(page)
    pages = _chapters(page, "", names)
    for position, each in enumerate(pages):
        each.position = position
        _add_footnotes(each, notes)
    return [each for each in pages if each.text.strip() or each.front_matter or each.comments]


def _chapters(page: ImportedPage, folder: str, names: FileNames) -> list[ImportedPage]:
    headings = page.headings
    counts = Counter(heading.level for heading in headings)
    level = min((level for level, count in counts.items() if count > 1), default=0)
    cuts = [at for at, h in enumerate(headings) if h.level == level or (h.level < level and at > 0)]
    if not cuts:
        return [page]
    opening, pages, links = page.part(0, headings[cuts[0]].start), list[ImportedPage](), list[str]()
    for first, last in pairwise([*cuts, len(headings)]):
        heading, start = headings[first], headings[first].start
        end = headings[last].start if last < len(headings) else len(page.text)
        chapter = page.part(start, end)
        chapter.name = names.page(posixpath.join(folder, cleaned(slug(heading.words))))
        chapter.front_matter, chapter.settings = "", {}
        raised = (each.at_level(each.level - heading.level + 1) for each in headings[first:last])
        chapter.edit(Edit(at - start, to - start, new) for at, to, new in raised)
        is_long = end - start > _LONG_CHAPTER
        pages += _chapters(chapter, chapter.name, names) if is_long else [chapter]
        links.append(f"- [[{chapter.name}|{heading.words}]]\n")
    if opening.headings and not opening.text[opening.headings[0].end :].strip():
        opening.append("".join(links))
    return [opening, *pages]


def _take_footnotes(page: ImportedPage) -> dict[str, str]:
    """Take the footnotes off the page, and return the Markdown of each by its label."""
    blocks = (each for each in page.blocks if each.type == "footnote_reference_open")
    places = {block.meta["label"]: page.extent_of(block) for block in blocks}
    notes = {label: page.text[start:end].rstrip() for label, (start, end) in places.items()}
    page.edit(Edit(start, end, "") for start, end in places.values())
    return notes


def _add_footnotes(page: ImportedPage, notes: dict[str, str]) -> None:
    """Add the notes that a page cites, and those that they cite."""
    cited, added = _CITATION.findall(page.text), dict[str, str]()
    for name in cited:  # which grows
        if name in notes and name not in added:
            added[name] = f"\n{notes[name]}\n"
            cited += _CITATION.findall(notes[name])
    page.append("".join(added.values()))
