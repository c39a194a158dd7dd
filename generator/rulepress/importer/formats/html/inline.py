"""Writes the words of one paragraph as Markdown."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple
from urllib.parse import quote

from ...markdown_text import anchor, escaped
from .tree import COMMENT, Element

BREAK = "\n"
NOTE = "#note"  # the tag of a reference to a footnote

_EMPHASIS = {"strong": "**", "em": "*", "del": "~~"}
_KEPT_TAGS = ("sup", "sub", "mark", "kbd", "ruby", "rt", "rp")
_MEANINGS = {"b": "strong", "i": "em", "cite": "em", "dfn": "em", "var": "em"}
_MEANINGS |= {"s": "del", "strike": "del"}
_OPENS_BLOCK = re.compile(r"^(?:[0-9]{1,9}(?=[.)](?:\s|$))|(?=[#>]|[-+:~](?:\s|$)|([-=!?])\1\1))")
_SPACES = re.compile(r"[ \t\r\n\f]+")


class _Run(NamedTuple):
    markdown: str
    emphasis: frozenset[str]


def as_line(markdown: str) -> str:
    """Return a line that cannot be taken for a list, a heading or another block."""
    return _OPENS_BLOCK.sub(r"\g<0>\\", markdown)


def inline(nodes: Iterable[Element | str], without: str = "") -> str:
    """Return the nodes' Markdown, in which a line's end is a break.

    `without` is an emphasis that goes without saying, as bold does in a heading.
    """
    runs = [_Run(md, emphasis - {without}) for md, emphasis in _runs(nodes, frozenset())]
    lines = (re.sub("  +", " ", line).strip() for line in _written(runs).split(BREAK))
    return BREAK.join(lines).strip(BREAK)


def _runs(nodes: Iterable[Element | str], emphasis: frozenset[str]) -> Iterator[_Run]:
    for node in nodes:
        if isinstance(node, str):
            yield _Run(escaped(_SPACES.sub(" ", node)), emphasis)
        elif node.tag != COMMENT:
            if node["id"]:
                yield _Run(anchor(node["id"]), emphasis)
            yield from _element_runs(node, _emphasis_in(node, emphasis))


def _emphasis_in(element: Element, around: frozenset[str]) -> frozenset[str]:
    emphasis = set(around) | ({_MEANINGS.get(element.tag, element.tag)} & _EMPHASIS.keys())
    if weight := element.style.get("font-weight", "").removeprefix("inherit"):
        is_bold = weight.startswith("bold") or (weight.isdecimal() and weight >= "600")
        emphasis = emphasis | {"strong"} if is_bold else emphasis - {"strong"}
    if slant := element.style.get("font-style", "").removeprefix("inherit"):
        emphasis = emphasis - {"em"} if slant == "normal" else emphasis | {"em"}
    return frozenset(emphasis)


def _element_runs(element: Element, emphasis: frozenset[str]) -> Iterator[_Run]:
    tag = element.tag
    if tag == "br":
        yield _Run(BREAK, frozenset())
    elif tag == "#tab":
        yield _Run("\t", emphasis)
    elif tag == NOTE:
        yield _Run(f"[^{element['label']}]", emphasis)
    elif tag == "img":
        yield _Run(_picture(element), emphasis)
    elif tag in ("code", "tt", "samp") and element.words and not any(element.find("a")):
        ticks = "`" * (1 + max(map(len, re.findall("`+", element.text)), default=0))
        pad = " " if len(ticks) > 1 else ""
        yield _Run(f"{ticks}{pad}{element.words}{pad}{ticks}", emphasis)
    elif tag == "a" and element["href"]:
        yield from _enclosed(element, "[", f"]({_address(element['href'])})", emphasis)
    elif tag in _KEPT_TAGS:
        yield from _enclosed(element, f"<{tag}>", f"</{tag}>", emphasis)
    elif tag == "q":
        yield from _runs(["“", *element.children, "”"], emphasis)
    else:
        yield from _runs(element.children, emphasis)


def _enclosed(element: Element, start: str, end: str, emphasis: frozenset[str]) -> Iterator[_Run]:
    """Yield the element's inside between two marks, with its outer spaces beyond them."""
    runs = list(_runs(element.children, emphasis))
    filled = [run.emphasis for run in runs if run.markdown.strip()]
    shared = frozenset.intersection(*filled) if filled else emphasis
    inside = _written([_Run(md, own - shared) for md, own in runs]).replace(BREAK, " ")
    before, words, after = _edges(inside)
    yield _Run(f"{before}{start}{words}{end}{after}" if words else before, shared)


def _picture(element: Element) -> str:
    width = element["width"].removesuffix("px")
    words = " ".join(re.sub(r"[\[\]|<>{}*`\\]", " ", element["alt"]).split())
    size = f"|{width}" if re.fullmatch("[1-9][0-9]{0,3}", width) else ""
    return f"![{words}{size}]({_address(element['src'])})" if element["src"] else escaped(words)


def _address(address: str) -> str:
    return re.sub(r"""[\s()<>"'\\{}|`\[\]]""", lambda mark: quote(mark[0]), address.strip())


def _edges(text: str) -> tuple[str, str, str]:
    words = text.strip()
    start = len(text) - len(text.lstrip())
    return text[:start], words, text[start + len(words) :]


def _written(runs: list[_Run], kinds: tuple[str, ...] = ("del", "strong", "em")) -> str:
    """Return the runs with their marks, or with tags where a mark would not be read as one."""
    kinds = tuple(kind for kind in kinds if any(kind in run.emphasis for run in runs))
    if not kinds:
        return _concatenated(run.markdown for run in runs)
    kind, pieces = kinds[0], list[str]()
    alike = groupby((run for run in runs if run.markdown), lambda run: kind in run.emphasis)
    groups = [(is_marked, _written(list(group), kinds[1:])) for is_marked, group in alike]
    for at, (is_marked, text) in enumerate(groups):
        before, words, after = _edges(text)
        if is_marked and words:
            last = (before or "".join(pieces[-1:]) or " ")[-1]
            next_one = (after or "".join(text for _, text in groups[at + 1 : at + 2]) or " ")[0]
            is_read = _may_flank(last, words[0]) and _may_flank(next_one, words[-1])
            start, end = (_EMPHASIS[kind],) * 2 if is_read else (f"<{kind}>", f"</{kind}>")
            text = f"{before}{start}{words}{end}{after}"
        pieces.append(text)
    return _concatenated(pieces)


def _concatenated(pieces: Iterable[str]) -> str:
    """Return the pieces as one text, in which none changes the meaning of the next."""
    kept = [piece for piece in pieces if piece]
    for at in range(1, len(kept)):
        if kept[at][0] == "[" and kept[at - 1][-1] in "!^":
            kept[at - 1] = f"{kept[at - 1][:-1]}\\{kept[at - 1][-1]}"
        elif kept[at][0] in "(:" and re.search(r"\[\^\w+\]$", kept[at - 1][-12:]):
            kept[at] = f"\\{kept[at]}"
    return "".join(kept)


def _may_flank(outside: str, inside: str) -> bool:
    """Return whether Markdown reads a mark between these two characters as emphasis."""
    if outside in "*~" or (outside.isdigit() and inside.isalnum()):  # `2*x` is a product
        return False
    return inside.isalnum() or not outside.isalnum()
