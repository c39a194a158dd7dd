"""Takes out of an old site's pages the HTML that a book may not hold."""

import re

from ...diagnostics import Code, Report
from ...diagnostics.places import Edit
from ...util.html import is_outside_link
from ..imported_page import ImportedPage

_ACTIVE = re.compile(
    r"""(?is)<(?P<tag>script|style|iframe|svg|video|audio|noscript|template)\b[^<>]*>
          (?:(?!<(?P=tag)\b).)*?</(?P=tag)\s*>
      | <(?P<lone>link|meta)\s[^<>]*>""",
    re.VERBOSE,
)
_SOURCE = re.compile(r"""\bsrc=["']([^"']+)""")
_PLAYERS = ("iframe", "video", "audio")


def remove_active_html(page: ImportedPage, report: Report) -> None:
    """Remove scripts and styles, and make a link of each frame or player."""
    edits = []
    for found in page.matches(_ACTIVE):
        tag, source = (found["tag"] or found["lone"]).lower(), _SOURCE.search(found[0])
        address = re.sub("^//", "https://", source[1]) if source and tag in _PLAYERS else ""
        is_linked = is_outside_link(address) or re.fullmatch(r"[\w/.%-]+", address)
        link = f'<a href="{address}">{address}</a>' if is_linked else ""
        page.note_unprinted(*found.span())
        edits.append(Edit(*found.span(), link))
        message = f"a book cannot hold `<{tag}>`, so this is {'now a link' if link else 'left out'}"
        hint = "`extra_css` and `extra_javascript` in mkdocs.yml add styles and scripts to the site"
        report.warning(Code.LOST_IN_IMPORT, page.place(found.start(), f"<{tag}"), message, hint)
    page.edit(edits)
