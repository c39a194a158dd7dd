"""Rewrites other tools' callouts as `!!! note "Title"`, a box, or as `??? note`, which folds."""

import re

from ...diagnostics.places import Edit
from ...model.display import slug
from ..imported_page import ImportedPage
from ..markdown_text import MARGIN

_QUOTED = re.compile(rf"({MARGIN}?)> ?\[!([^\]\n]+)\]([+-]?)(.*)")  # Obsidian and GitHub
_FENCED = re.compile(rf"({MARGIN}):::+ *(?:\{{ *\.?)?([\w-]+)(?:[^{{}}\[\]]*\}}(?!.*\]))?(.*)")
_FENCE_END = re.compile(rf"{MARGIN}:::+\s*$")
_HINT = re.compile(rf"""({MARGIN})\{{% *hint(?: +style="(\w+)")?.*%\}}\s*$""")  # GitBook
_HINT_END = re.compile(rf"{MARGIN}\{{% *endhint")
_AS_CODE = re.compile(rf"({MARGIN})(```+|~~~+)ad-([\w-]+)\s*$")  # Obsidian's Admonition plugin
_ASIDE = re.compile(rf"({MARGIN})<aside>\s*$")  # Notion
_ASIDE_END = re.compile(rf"{MARGIN}</aside>\s*$")
_MAY_HAVE_ONE = re.compile(r"\[!|:::|<aside>|% *hint|[`~]ad-")
_OPTION = re.compile(rf"{MARGIN}(title|collapse|icon|color):(.*)")
_FOLDS = re.compile(r""":::+ *(?:details|spoiler)\b|\bcollapse=["']?true""")
_MARKERS = {"": "!!!", "-": "???", "+": "???+"}
_INDENT = "    "


def rewrite_callouts(page: ImportedPage) -> None:
    """Rewrite each callout in as many lines as it had."""
    if not _MAY_HAVE_ONE.search(page.text):
        return
    lines, masked = page.text.split("\n"), page.masked.split("\n")
    fences = {token.map[0] for token in page.blocks if token.type == "fence" and token.map}
    # From the last to the first, so that a callout inside another is rewritten before it.
    for at in reversed(range(len(lines))):
        if at in fences and (match := _AS_CODE.match(lines[at])):
            end = re.compile(rf"{MARGIN}{match[2]}\s*$")
            _unfence(lines, at, match[1], _opening(match[3], *_take_options(lines, at + 1)), end)
        elif masked[at].startswith("\0"):
            continue
        elif match := _QUOTED.match(lines[at]):
            _unquote(lines, at, match[1], _opening(match[2], match[4], match[3]))
        elif match := _FENCED.match(lines[at]):
            fold = "-" if _FOLDS.search(lines[at]) else ""
            _unfence(lines, at, match[1], _opening(match[2], match[3], fold), _FENCE_END)
        elif match := _HINT.match(lines[at]):
            _unfence(lines, at, match[1], _opening(match[2] or "", ""), _HINT_END)
        elif match := _ASIDE.match(lines[at]):
            _unfence(lines, at, match[1], '!!! note ""', _ASIDE_END)
    changes = zip(page.line_starts, page.text.split("\n"), lines, strict=False)
    page.edit(Edit(at, at + len(old), new) for at, old, new in changes if new != old)


def _take_options(lines: list[str], at: int) -> tuple[str, str]:
    """Return the title and the fold of an `ad-note` block, and blank the lines that gave them."""
    options = {}
    while at < len(lines) and (option := _OPTION.fullmatch(lines[at])):
        options[option[1]], lines[at] = option[2].strip(), ""
        at += 1
    fold = {"none": "", "false": "", "open": "+"}.get(options.get("collapse", "none"), "-")
    return options.get("title", ""), fold


def _opening(kind: str, title: str, fold: str = "") -> str:
    title = re.sub(r"^\[(.*)\]$", r"\1", title.strip())
    opening = f"{_MARKERS[fold]} {slug(kind.partition('|')[0]) or 'note'}"
    return f'{opening} "{title}"' if title else opening


def _unquote(lines: list[str], first: int, margin: str, opening: str) -> None:
    lines[first] = margin + opening
    is_in_paragraph = True
    for at in range(first + 1, len(lines)):
        if not lines[at].startswith(margin):
            break
        line = lines[at].removeprefix(margin)
        is_quoted = line.startswith(">")
        if not is_quoted and not (is_in_paragraph and line[:1].isalpha()):
            break
        line = re.sub("^> ?", "", line)
        lines[at], is_in_paragraph = _indented(margin, line), bool(line.strip())


def _unfence(lines: list[str], first: int, margin: str, opening: str, end: re.Pattern[str]) -> None:
    last = next((at for at in range(first + 1, len(lines)) if end.match(lines[at])), None)
    if last is not None:
        inside = [_indented(margin, line.removeprefix(margin)) for line in lines[first + 1 : last]]
        lines[first : last + 1] = [margin + opening, *inside, margin.rstrip()]


def _indented(margin: str, line: str) -> str:
    return margin + _INDENT + line if line.strip() else margin.rstrip()
