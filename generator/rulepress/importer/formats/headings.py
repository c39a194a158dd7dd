"""Tidies the headings of a converted document, and the links and contents that lead to them."""

import re
from collections import Counter
from collections.abc import Collection
from urllib.parse import unquote

from ...diagnostics.places import Edit
from ...model.display import folded, slug
from ..imported_page import ImportedPage
from ..markdown_text import anchor
from ..names import claim
from .losses import PAGE_NUMBERS, Losses

_ANCHOR = re.compile(r'<a id="([^"]*)"></a>')
_LINK_HERE = re.compile(r"(?<=\]\(#)[^()\s]+(?=\))")
_BOLD = re.compile(r'^(#+ (?:<a id="[^"]*"></a>)*)\*\*((?:(?!\*\*).)+)\*\*[ \t]*$', re.MULTILINE)
_EMPTY = re.compile(r'^#+(?: +((?:<a id="[^"]*"></a>)*)[ \t*]*((?:!\[[^\n]*[\])])?)\** *)?$', re.M)
_CONTENTS_LINE = re.compile(
    r"^[* ]*\[\**(?P<label>[^\n]+?)\**\t+\**(?:[0-9]+|[ivxlc]+)\**\]\((?P<to>#\S+)\)[* ]*$\n*",
    re.MULTILINE,
)


def tidy_headings(page: ImportedPage) -> None:
    """Take the bold off headings, and unmake those that hold no words."""
    page.substitute(_EMPTY, lambda match: (match[1] or "") + (match[2] or ""))
    page.substitute(_BOLD, lambda match: match[1] + match[2].strip())


def list_contents(page: ImportedPage, losses: Losses) -> None:
    """Make a list of the links that a word processor wrote with a tab and a page number."""
    levels = {id: each.level for each in page.headings for id in _ANCHOR.findall(each.markdown)}
    edits, above = list[Edit](), list[int]()
    for match in _CONTENTS_LINE.finditer(page.text):
        if not edits or edits[-1].end < match.start():
            above = []
        level = levels.get(unquote(match["to"][1:]), 0)
        above = [*(each for each in above if each < level), level]
        label = " ".join(match["label"].replace("**", "").split())
        gap = "" if _CONTENTS_LINE.match(page.text, match.end()) else "\n"
        item = f"{'  ' * (len(above) - 1)}- [{label}]({match['to']})\n{gap}"
        edits.append(Edit(*match.span(), item))
        losses.add(PAGE_NUMBERS, page.original_line(match.start()))
    page.edit(edits)


def link_to_headings(page: ImportedPage, linked_from_outside: Collection[str] = ()) -> None:
    """Take the anchors out of headings, and point their links at the headings' own words."""
    headings, edits, renamed = page.headings, [], dict[str, str]()
    counts = Counter(folded(heading.words) for heading in headings)
    taken = dict.fromkeys(counts, 1)
    for heading in headings:
        if not (ids := _ANCHOR.findall(heading.markdown)) or not slug(heading.words):
            continue
        name, is_plain = slug(heading.words), counts[folded(heading.words)] == 1
        linked = (id for id in ids if id in linked_from_outside)
        kept = [id for id in linked if not (is_plain and folded(id) == folded(name))]
        if kept and re.fullmatch(r"[^\W_][^\s{}*`\\]*", kept[0]):
            name, is_plain = kept.pop(0), False
        elif not is_plain:
            name = claim(name, taken, folded, "-")
        renamed |= dict.fromkeys(ids, name)
        words = _ANCHOR.sub("", heading.markdown).strip() + ("" if is_plain else f" {{#{name}}}")
        below = f"\n{''.join(map(anchor, kept))}\n" if kept else ""
        edits.append(Edit(heading.start, heading.end, f"{'#' * heading.level} {words}\n{below}"))
    page.edit(edits)
    page.substitute(_LINK_HERE, lambda id: renamed.get(unquote(id[0]), id[0]))


def give_title(page: ImportedPage, title: str) -> None:
    """Open the page with its title as the one top heading, unless it has such a heading."""
    headings = page.headings
    tops = [heading for heading in headings if heading.level == 1]
    if not title or (tops and tops == headings[:1]):
        return
    own = [each for each in headings[:1] if folded(each.words) == folded(title)]
    edits = [each.at_level(1) for each in own] or [Edit(0, 0, f"# {title}\n\n")]
    if tops:
        edits += [each.at_level(min(6, each.level + 1)) for each in headings[len(own) :]]
    page.edit(edits)
