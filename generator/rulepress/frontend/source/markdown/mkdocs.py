"""Respells what only Python-Markdown reads, so that the CommonMark parser can check it.

A tab becomes a call-out, since its indented text would otherwise be taken for code, in which
no link is checked and no comment dropped. The renderer turns it back.
"""

import re
from collections.abc import Container, Iterator

from ....diagnostics.places import Edit
from .blocks import Scanner, is_too_long
from .parser import block_parser

# These are named between colons, and may have attributes. A title is without them.
ICON = re.compile(r"(?<!\w):(?:material|fontawesome|octicons|simple)-[a-z0-9-]+:(?:\{[^{}]*\})?")
ICON_OR_EMOJI = re.compile(r"(?<!\w):[a-z][\w+-]*:(?!\w)(?:\{[^{}]*\})?")

_FENCE = re.compile(r"[ \t>]*+(?:(?:[-*+]|[0-9]+\.)[ \t]++)?(`{3,}+(?!.*`)|~{3,}+)(.*)")
_TAB = re.compile(r'(?m)^([ \t>]*+(?:[-*+] +)?)===([+!]{0,2}) +(?=".*" *$)')
_RESPELT_TAB = re.compile(r'!!! rp-tab( first)?( selected)? (?=")')
_TIGHT_BOX = re.compile(r"(?m)^[ \t>]*+(?:!!!|\?\?\?\+?+)(?=[\w\"])")
_ODD_INDENT = re.compile(r"\n *\n(?: {4})++ {1,3}\S")
_INDENTED_BY_FOUR = (
    "list_item",
    "admonition_open",
    "admonition_close",
    "dd_",
    "footnote_reference",
)
_TIGHT_HEADING = re.compile(r"(?m)^#{1,6}(?=[^\s#])")
_ATTRIBUTES = r"""\{:?(?=\ *(?:[.\#][^\s{}]|[\w-]+=))(?P<list>[^{}\n]*)\}"""
_ATTRIBUTE_LIST = re.compile(
    rf"""(?P<heading>^[ \t>]*+\#++\ .*?\S)\ +(?={_ATTRIBUTES.replace("?P<list>", "")}\ *$)\{{.*
      | (?P<empty>\[\]\(\))?(?<![{{\\]){_ATTRIBUTES}""",
    re.VERBOSE | re.MULTILINE,
)
_ID = re.compile(r"""(?<![^\s{:])(?:\#|id=["']?)([^\s{}<>"'`]+)""")
_MATHS = re.compile(
    r"(?s)\$\$.+?\$\$|\$(?!\s)[^$\n]+(?<!\s)\$|\\\([^\n]+?\\\)"
    r"|(?m:^)\\\[(?:(?!\n\\\[).)+?\\\]"
)
_LIKE_A_MARK = re.compile(r"\{(?=\{[^ ])|\[(?=\[)|\](?=\()")


def tab_edits(text: str) -> list[Edit]:
    """Return the edits that make a call-out of each tab, and of each `!!!note` too."""
    tabs = list(_TAB.finditer(text)) if "===" in text else []
    boxes = list(_TIGHT_BOX.finditer(text)) if "!!!" in text or "???" in text else []
    code = fenced_lines(text) if tabs or boxes else ()
    edits = [Edit(box.end(), box.end(), " ") for box in boxes if box.start() not in code]
    for tab in (each for each in tabs if each.start() not in code):
        kind = " first" * ("!" in tab[2]) + " selected" * ("+" in tab[2])
        edits.append(Edit(tab.end(1), tab.end(), f"!!! rp-tab{kind} "))
    return sorted(edits)


def indent_edits(text: str) -> list[Edit]:
    """Return the edits that unindent what is prose to Python-Markdown but code to CommonMark."""
    if not _ODD_INDENT.search(text) or is_too_long(text):
        return []
    lines, edits, depth = list(re.finditer(r"(?m)^( *).*", text)), list[Edit](), 0
    for token in block_parser().parse(text):
        depth += token.nesting * token.type.startswith(_INDENTED_BY_FOUR)
        if token.type == "code_block" and token.map:
            extra = len(lines[token.map[0]][1]) - 4 * depth
            inside = lines[slice(*token.map)] if 0 < extra < 4 else []
            edits += (Edit(e.start(), e.start() + extra, "") for e in inside if len(e[1]) >= extra)
    return edits


def with_tabs(text: str) -> str:
    """Return the text with its tabs as Python-Markdown spells them."""
    return _RESPELT_TAB.sub(lambda tab: f"==={'+' * bool(tab[2])}{'!' * bool(tab[1])} ", text)


def fenced_lines(text: str) -> set[int]:
    """Return where each line starts that lies between the fences of a block of code."""
    inside, waiting, opening = set[int](), list[int](), ""
    for line in re.finditer(r"(?m)^.*$", text) if "```" in text or "~~~" in text else ():
        fence = _FENCE.fullmatch(line[0])
        if opening and fence and fence[1] == opening and not fence[2].strip():
            inside.update(waiting)
            waiting, opening = [], ""
        elif opening:
            waiting.append(line.start())
        elif fence:
            opening = fence[1]
    return inside


def mark_edits(text: str, extensions: Container[str]) -> list[Edit]:
    """Return the edits that show the checker each heading and anchor, and no mark in maths."""
    found: list[Iterator[Edit]] = []
    if "pymdownx.saneheaders" not in extensions and _TIGHT_HEADING.search(text):
        found.append(Edit(m.end(), m.end(), " ") for m in Scanner(text).matches(_TIGHT_HEADING))
    if "attr_list" in extensions and "{" in text:
        found.append(_anchor_edits(text))
    if "pymdownx.arithmatex" in extensions and _LIKE_A_MARK.search(text):
        spans = (maths.span() for maths in Scanner(text).matches(_MATHS))
        signs = (sign for span in spans for sign in _LIKE_A_MARK.finditer(text, *span))
        found.append(Edit(sign.end(), sign.end(), " ") for sign in signs)  # TeX ignores spaces
    edits: list[Edit] = []
    for edit in sorted(edit for each in found for edit in each):
        edits += [edit] if not edits or edits[-1].end <= edit.start else []
    return edits


def _anchor_edits(text: str) -> Iterator[Edit]:
    """Yield edits that leave a heading only its id, and make an HTML anchor of any other id."""
    for found in Scanner(text).matches(_ATTRIBUTE_LIST):
        start = found.end("heading") if found["heading"] else found.start()
        id = _ID.search(text, start, found.end())
        if found["heading"]:
            yield Edit(start, found.end(), f" {{#{id[1]}}}" if id else "")
        elif id and f'<a id="{id[1]}">' in text[max(0, start - 200) : found.end() + 200]:
            continue  # an import has put it there
        elif id and found["empty"]:
            yield Edit(*found.span(), f'<a id="{id[1]}"></a>')
        elif id and text.endswith("\n", 0, start):  # the list must stay its block's last line
            yield Edit(start - 1, start - 1, f'<a id="{id[1]}"></a>')
        elif id:
            yield Edit(found.end(), found.end(), f'<a id="{id[1]}"></a>')
