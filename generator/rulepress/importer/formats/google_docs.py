"""Tidies the Markdown that Google Docs writes."""

import re
from urllib.parse import quote, unquote

from markdown_it.common.utils import unescapeAll

from ...diagnostics import Report
from ...diagnostics.places import Edit
from ..imported_page import ImportedPage
from ..markdown_text import anchor
from .headings import link_to_headings, list_contents, tidy_headings
from .losses import Loss, Losses

_BOOKMARK = Loss(
    "Google Docs did not save where the link `{}` leads, so it is kept as text",
    "link to a heading, as in `[[#Heading]]`",
)

_SIGNS = re.compile(
    r"^\[image[0-9]+\]: <data:|\t[0-9]+\**\]\(\\?#|^#+ \*\*.*\*\* \\?\{\\?#|^\| :-{4,5}:? \| :?-{4}"
    r"|^#+ .* \{#[^\s{}]*[(),&?!'’:/][^\s{}]*\}$|\]\(\\?#(?:heading=h|bookmark=id)\.",
    re.MULTILINE,
)
_HABITS = (r"(?m)^#+ \*\*.*\*\*$", r"\w \\[-+=] ?\w|\w\\!|[0-9]\\\.(?:\s|$)| \\[-+][0-9]")
_OWN_ANCHOR = re.compile(
    r"^((?:[ \t]*(?:[0-9]+\.|[-*]) +)?#+ )(.*?) *\\?\{\\?#(\S+?)\\?\} *$", re.M
)
_LINK_HERE = re.compile(r"\]\(\\?#((?:\\.|[^\s()\\]|\((?:\\.|[^\s()\\])*\))+)\)")
_TO_BOOKMARK = re.compile(
    r"\[([^\[\]\n]*)\]\((?:\?tab=[\w.]+)?#(?:heading|bookmark)(?:=|%3D)[\w.]+\)"
)
_NUMBERED_HEADING = re.compile(r'^[ \t]*([0-9]+\.) +(#+ (?:<a id="[^"]*"></a>)?)(\*\*)?', re.M)
_TAB_TITLE = re.compile(r"^# (?:Tab [0-9]+|(.*\S)(?= *\n *\n# \1 *$)) *\n *\n", re.MULTILINE)
_SPACER = re.compile(r"^&nbsp; *\n", re.MULTILINE)
_ESCAPE = re.compile(
    r"(?<=[^\s>|] )\\([-+=])(?![-=])|(?<=[\w)])\\([-+]|!(?!\[))|(?<=\w)\\(_)(?=[^\W_])"
    r"|(?<=[^0-9\s][ (])([0-9]+)\\([.)])|\\."
)


def is_from_google_docs(text: str) -> bool:
    if "\\" in text and "**\n" in text and all(re.search(habit, text) for habit in _HABITS):
        return True
    return any(sign in text for sign in ("[image", "#")) and bool(_SIGNS.search(text))


def rewrite_google_docs(page: ImportedPage, report: Report) -> None:
    losses = Losses(page.file)
    own = {_id(match[3]) for match in _OWN_ANCHOR.finditer(page.text)}
    for_other_pages = own - set(map(_id, _LINK_HERE.findall(page.text)))
    page.substitute(_OWN_ANCHOR, lambda match: match[1] + anchor(_id(match[3])) + match[2])
    page.substitute(_LINK_HERE, lambda match: f"](#{quote(_id(match[1]))})")
    page.substitute(_NUMBERED_HEADING, lambda match: f"{match[2]}{match[3] or ''}{match[1]} ")
    page.substitute(_SPACER, lambda _: "")
    tidy_headings(page)
    for title in _TAB_TITLE.finditer(page.text):
        page.note_unprinted(*title.span())
    page.substitute(_TAB_TITLE, lambda _: "")
    list_contents(page, losses)
    link_to_headings(page, for_other_pages)
    lost = list(_TO_BOOKMARK.finditer(page.masked))
    for link in lost:
        losses.add(_BOOKMARK, page.original_line(link.start()), link[1])
    page.edit(Edit(*link.span(), page.text[slice(*link.span(1))]) for link in lost)
    page.substitute(_ESCAPE, _unescaped)
    page.unprinted |= losses.lines
    losses.warn(report)


def _id(written: str) -> str:
    return re.sub('["<>]', "", unquote(unescapeAll(written)))


def _unescaped(match: re.Match[str]) -> str:
    """Return a character without a backslash that it does not need."""
    return "".join(filter(None, match.groups())) or match[0]
