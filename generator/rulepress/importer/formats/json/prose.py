"""Makes a book's prose of text that comes from JSON."""

import re
from collections.abc import Callable

from ....diagnostics import SourceFile
from ...imported_page import ImportedPage
from ...reading.dialects import escape_marks

# Given a link's words and its address, returns what stands in its place.
Relink = Callable[[str, str], str]

_LINK = re.compile(
    r"""`[^`\n]*`|\\.|!?\[(?P<words>(?:[^\[\]]|\[[^\[\]]*\])*)\]\((?P<address>(?:[^()\n]|\([^()\n]*\))*)\)
      | \s(?:href|src)\s*=\s*(?P<quoted>"[^"]*"|'[^']*'|[^\s>]+)(?=[^<>]*>)
      | (?P<mark>\[(?=\[|\^)|%(?=%)|@(?=Missing\ file)|^\ *\[(?=[^\]\n]+\]:))""",
    re.VERBOSE | re.MULTILINE,
)
_OUTSIDE = re.compile(r"""[\s<"']*(?:https?://|mailto:)""", re.IGNORECASE)
_LONE_SURROGATE = re.compile("[\ud800-\udfff\x00-\x08\x0b-\x1f]")


def as_prose(text: str, relink: Relink) -> str:
    """Return Markdown in which nothing is a formula, and only `relink` makes links to the book."""

    def rewritten(match: re.Match[str]) -> str:
        address = match["quoted"] or match["address"]
        if match["mark"]:
            return f"{match[0][:-1]}\\{match[0][-1]}"
        if address is None or _OUTSIDE.match(address):
            return match[0]
        return relink(match["words"] or "", address.strip("\"' "))

    text = _LONE_SURROGATE.sub("", text.replace("\r\n", "\n")).strip()
    if "{{" in text:
        page = ImportedPage.generated("", "", SourceFile("", text), text)
        escape_marks(page)
        text = page.text
    return _LINK.sub(rewritten, text)
