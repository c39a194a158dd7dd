"""Reads the values in a page's front matter that may be an entry's cells."""

import re

from ...frontend.source import nodes
from ...frontend.source.front_matter import PAGE_KEYS
from ...model.display import folded, title_of
from ..front_matter_keys import settings_of
from ..imported_page import ImportedPage
from .pieces import Piece, PieceForm, is_label

LIST_SEPARATOR = "\n"  # between the items of a value that is a list

# Keys that steer a site or a notebook, and keys whose values are likely the author's own.
_NO_CELL = re.compile(
    r"""(?x) name | tags? | layout | (grand)?parent | (nav|sidebar|redirect|dg|obsidian|og|seo).*
      | has(children|toc)
      | order | position | section | group | slug | permalink | url | u?u?id | cssclass(es)? | icon
      | image | cover | banner | (last)?(date|created|modified|updated|edited).* | lastmod
      | authors?
      | description | summary | excerpt | keywords | publish(ed)? | draft | status | template | toc
      | lang(uage)? | search.* | hide | comments? | statblock | .*(secret|private|spoiler|note).*
      | [gd]m.*"""
)
_LONGEST_VALUE = 100


def setting_pieces(page: ImportedPage) -> list[Piece]:
    """Return a piece for each short value, or list of them, that is no tool's setting."""
    pieces = []
    for key, node in settings_of(page).items():
        items = node if isinstance(node, nodes.Sequence) else [node]
        label = key.replace("_", " ")
        if key in PAGE_KEYS or _NO_CELL.fullmatch(folded(key)) or not is_label(label):
            continue
        if items and all(isinstance(item, nodes.Scalar) and _is_plain(item) for item in items):
            ending = LIST_SEPARATOR if items is node else ""
            value, label = "".join(f"{item}{ending}" for item in items), title_of(label)
            pieces.append(Piece(PieceForm.SETTING, label, value, f"**{label}** "))
    return pieces


def _is_plain(value: str) -> bool:
    """Return whether a value is short, and has no link, which no step has pointed anywhere."""
    return 0 < len(value) <= _LONGEST_VALUE and not re.search(r"\[\[|\]\(|\{\{|[<\n]", value)
