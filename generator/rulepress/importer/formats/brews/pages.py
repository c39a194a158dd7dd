"""Recognises a brew, and takes it through the steps that make plain Markdown of it."""

import re
from bisect import bisect_left

from ....diagnostics import Report, SourceFile
from ....diagnostics.places import Edit
from ....model.display import folded
from ....util.grouping import grouped
from ...imported_page import Comment, ImportedPage
from ...markdown_text import anchor, escaped
from ...reading.front_matter import plain_values, start_page
from ..headings import give_title, link_to_headings, tidy_headings
from ..lines import PageLine, set_lines
from ..losses import Loss, Losses
from ..styles import hides, read_rules
from .blocks import PAGE_BREAK, read_blocks
from .spans import Spans
from .variables import fill_variables
from .writing import BREAK, block_lines

_STYLES = Loss(
    "a book has a look of its own, so this brew's styles are left out",
    "set `colors`, `fonts` and `cover` in book.yaml",
)

_V3_SIGNS = (
    r"^renderer: *['\"]?V3|^ *\\column *$|^ *\{\{[\w#][^\s{}]* *\n(?=(?s:.{0,20000}?)^ *\}\} *$)"
    r"|^\{\{(?:pageNumber[, ]|footnote |frontCover\}\})"
)
_V3 = re.compile(_V3_SIGNS, re.MULTILINE)
_SIGNS = re.compile(
    rf"\A\s*```metadata *\n|{_V3_SIGNS}|^ *\\(?:page|pagebreak|pagebreak[nN]um|columnbreak) *$"
    r"|^___+ *\n> *## |^<div class=.(?:classTable|descriptive|pageNumber|spellList|wide)\b",
    re.MULTILINE,
)
_HINTS = ("{{", "\\page", "\\column", "___\n>", "___ \n>", "```metadata", "<div class=")
_FENCE = re.compile(r"^(```+|~~~+).*?^\1", re.MULTILINE | re.DOTALL)
_HEAD = re.compile(
    r"\s*(?:```metadata *\n(.*?)^``` *$)?\s*(?:```css *\n(.*?)^``` *$)?", re.M | re.S
)
_STYLE = re.compile(
    r"^```.*?^```|`[^`\n]*`|<style\b[^<>]*>(.*?)(?:</style>|(?=^\\page)|\Z)", re.I | re.M | re.S
)
_TO_PAGE = re.compile(r"\[([^\[\]\n]*)\]\(#p([0-9]{1,5})\)")


def is_brew(text: str) -> bool:
    if not (any(hint in text for hint in _HINTS) and _SIGNS.search(text)):
        return False
    return bool(_SIGNS.search(_FENCE.sub(lambda code: code[0].partition("\n")[0] + "\n", text)))


def read_brew(origin: str, name: str, file: SourceFile, report: Report) -> ImportedPage:
    losses, head = Losses(file), _HEAD.match(file.text)
    assert head
    sheets = [match for match in _STYLE.finditer(file.text, head.end()) if match[1] is not None]
    # Styles go first, as one of their comments would look like the start of one of MDX's.
    blanks = [Edit(*each.span(), "\n" * each[0].count("\n")) for each in (head, *sheets)]
    unstyled = SourceFile(file.name, Edit.applied(file.text, blanks))
    page = start_page(origin, name, unstyled, report)
    page.file = file
    css = [(head.start(2), head[2] or ""), *((each.start(), each[1]) for each in sheets)]
    for start in (start for start, text in css if text.strip()):
        losses.add(_STYLES, file.line_index(start))
    rules = (rule for _, text in css for rule in read_rules(text))
    hidden_names = {rule.subject for rule in rules if hides(rule.style)} - {".page", ".phb"}
    metadata = {key: " ".join(each.split()) for key, each in plain_values(head[1] or "").items()}
    looks_v3 = bool(_V3.search(file.text) or "::" in file.text or "}}" in file.text)
    is_v3 = looks_v3 and metadata.get("renderer") != "legacy"
    fill_variables(page, losses)
    breaks = [n for n, text in enumerate(file.text.split("\n")) if PAGE_BREAK.fullmatch(text)]
    linked_ids = set(re.findall(r"""(?:\]\(|href=["'])#([\w-]+)""", page.text))
    spans = Spans(is_v3, hidden_names, linked_ids, page.comments, losses)
    set_lines(page, _reflowed(block_lines(read_blocks(page, hidden_names, losses), spans)))
    tidy_headings(page)
    give_title(page, escaped(metadata.get("title", "")))
    _link_to_pages(page, [0, *breaks])
    link_to_headings(page)
    if head[1]:
        page.comments.append(Comment(0, head[1]))
    page.comments.sort()
    page.book_settings = {
        key: metadata[key] for key in ("title", "description") if metadata.get(key)
    }
    if re.fullmatch("[a-z]{2}(-[A-Z]{2})?", language := metadata.get("lang", "")):
        page.book_settings["language"] = language
    for each in (head, *sheets):
        first, last = (file.line_index(at) for at in each.span())
        page.unprinted.update(range(first, last + bool(each[0])))
    page.unprinted |= losses.lines
    losses.warn(report)
    return page


def _reflowed(lines: list[PageLine]) -> list[PageLine]:
    """Return the lines without breaks or doubled gaps, and with cut sentences joined again."""
    kept: list[PageLine] = []
    gap: list[PageLine] = []
    for line in lines:
        if line.text in ("", BREAK):
            gap.append(line)
            continue
        is_cut = any(each.text for each in gap) and line.text[0].islower()
        if kept and gap and not (is_cut and re.fullmatch(r"[^#|].*[\w,]", kept[-1].text.rstrip())):
            kept.append(PageLine(gap[0].number, ""))
        kept.append(line)
        gap = []
    return kept


def _link_to_pages(page: ImportedPage, page_starts: list[int]) -> None:
    """Point each link to a printed page, `#p3`, at the heading that it names or that opens it."""
    headings = page.headings
    numbers = [page.original_line(heading.start) for heading in headings]
    by_words = grouped((folded(heading.words), at) for at, heading in enumerate(headings))
    linked = set[int]()

    def relinked(link: re.Match[str]) -> str:
        if not headings or not 0 < int(link[2]) <= len(page_starts):
            return link[0]
        first = min(bisect_left(numbers, page_starts[int(link[2]) - 1]), len(headings) - 1)
        named = by_words.get(folded(link[1]), [])
        at = next((at for at in named if at >= first), named[-1] if named else first)
        linked.add(at)
        return f"[{link[1]}](#heading:{at})"

    page.substitute(_TO_PAGE, relinked)
    edits = []
    for at in linked:
        heading = page.headings[at]
        marked = heading._replace(markdown=anchor(f"heading:{at}") + heading.markdown)
        edits.append(marked.at_level(heading.level))
    page.edit(edits)
