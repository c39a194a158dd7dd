"""Cuts one long file into pages at its headings."""

import posixpath
import re
from collections import Counter
from itertools import pairwise

from ...diagnostics.places import Edit
from ...model.display import slug
from ..drafts import Draft, line_starts
from ..names import FileNames, cleaned

_LONG_FILE = 8_000  # characters
_LONG_CHAPTER = 40_000
_MANY_LINES = 200
_CITATION = re.compile(r"\[\^([^\]\s]+)\]")


def split(draft: Draft, names: FileNames) -> list[Draft]:
    """Return a long file's pages. The first keeps the front matter and the opening."""
    if len(draft.text) < _LONG_FILE and len(draft.lines) < _MANY_LINES:
        return [draft]
    notes = _take_footnotes(draft)
    pages = _chapters(draft, "", names)
    for position, page in enumerate(pages):
        page.position = position
        _add_footnotes(page, notes)
    return [page for page in pages if page.text.strip() or page.front_matter or page.comments]


def _chapters(draft: Draft, folder: str, names: FileNames) -> list[Draft]:
    headings = draft.headings
    counts = Counter(heading.level for heading in headings)
    level = min((level for level, count in counts.items() if count > 1), default=0)
    cuts = [at for at, h in enumerate(headings) if h.level == level or (h.level < level and at > 0)]
    if not cuts:
        return [draft]
    opening, pages, links = draft.part(0, headings[cuts[0]].start), list[Draft](), list[str]()
    for first, last in pairwise([*cuts, len(headings)]):
        heading, start = headings[first], headings[first].start
        end = headings[last].start if last < len(headings) else len(draft.text)
        page = draft.part(start, end)
        page.name = names.page(posixpath.join(folder, cleaned(slug(heading.words))))
        page.front_matter, page.settings = "", {}
        raised = (each.at_level(each.level - heading.level + 1) for each in headings[first:last])
        page.edit(Edit(at - start, to - start, new) for at, to, new in raised)
        pages += _chapters(page, page.name, names) if end - start > _LONG_CHAPTER else [page]
        links.append(f"- [[{page.name}|{heading.words}]]\n")
    if opening.headings and not opening.text[opening.headings[0].end :].strip():
        opening.edit([Edit(len(opening.text), len(opening.text), "".join(links))])
    return [opening, *pages]


def _take_footnotes(draft: Draft) -> dict[str, str]:
    starts = line_starts(draft.text)
    places = {
        token.meta["label"]: (starts[token.map[0]], starts[token.map[1]])
        for token in draft.blocks
        if token.type == "footnote_reference_open" and token.map
    }
    notes = {label: draft.text[start:end].rstrip() for label, (start, end) in places.items()}
    draft.edit(Edit(start, end, "") for start, end in places.values())
    return notes


def _add_footnotes(page: Draft, notes: dict[str, str]) -> None:
    """Add the notes that a page cites, and those that they cite."""
    cited, added = _CITATION.findall(page.text), dict[str, str]()
    for name in cited:  # which grows
        if name in notes and name not in added:
            added[name] = f"\n{notes[name]}\n"
            cited += _CITATION.findall(notes[name])
    page.edit([Edit(len(page.text), len(page.text), "".join(added.values()))])
