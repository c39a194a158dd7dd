"""Reads a brew's `{{ }}` blocks and its `<div>`s into a tree."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ...imported_page import ImportedPage
from ..lines import MAX_DEPTH, PageLine, too_deep
from ..losses import Loss, Losses
from ..styles import hides, read_style

# What follows an opening brace: classes, `#id`s and styles, with no space outside quotes.
SETTINGS = r"""(?:[^\s"{}]|"[^"\n]*")*+"""
PAGE_BREAK = re.compile(
    r" *(?:\\page(?:break(?:num)?)?\b *(?:\{[^{}]*\})?|@=====) *", re.IGNORECASE
)
FENCE = re.compile(r" {0,3}(`{3,}|~{3,})[^`]*$")

_UNCLOSED = Loss(
    "`{}` is never closed, so it ends with its page", "check where it ends in the book"
)
_UNOPENED = Loss("this `}}` closes nothing, so it is left out", "check the blocks above it")

_OPENS = re.compile(rf" *\{{\{{({SETTINGS}|[^{{}}]*[,:;][^{{}}]*[^\s{{}}.!?]) *")
_CLOSES = re.compile(r" *\}\} *")
_DIV = re.compile(r"(</?div\b[^<>]*>)", re.IGNORECASE)
_CLASSES = re.compile(r"""\bclass\s*=\s*(?:"([^"]*)|'([^']*)|([\w-]+))""", re.IGNORECASE)
_ID = re.compile(r"""(?:^|,)#([\w-]+)|\bid\s*=\s*["']?([\w-]+)""")


@dataclass(frozen=True)
class BlockSettings:
    classes: frozenset[str] = frozenset()  # in lower case
    id: str = ""
    is_hidden: bool = False


@dataclass
class BrewBlock:
    opening: PageLine
    settings: BlockSettings
    inside: list[BrewBlock | PageLine] = field(default_factory=list)

    @property
    def is_div(self) -> bool:
        return self.opening.text.startswith("<")

    def lines(self) -> Iterator[PageLine]:
        for each in self.inside:
            yield from each.lines() if isinstance(each, BrewBlock) else [each]


def read_settings(written: str, hidden_names: set[str]) -> BlockSettings:
    """Return what a brace's settings or a tag says. `hidden_names` are `.class`es and `#id`s."""
    if written.startswith("<"):
        names = " ".join("".join(found) for found in _CLASSES.findall(written)).split()
    else:
        names = [each.strip() for each in written.split(",") if re.fullmatch(r" *[\w-]+ *", each)]
    id = "".join("".join(found) for found in _ID.findall(written)[:1])
    is_named = not hidden_names.isdisjoint([f"#{id}", *(f".{name}" for name in names)])
    is_marked = written.startswith("<") and bool(re.search(r"\shidden(?=[\s>=])", written))
    is_hidden = is_named or is_marked or hides(read_style(written.replace('"', " ")))
    return BlockSettings(frozenset(name.lower() for name in names), id, is_hidden)


def read_blocks(page: ImportedPage, hidden_names: set[str], losses: Losses) -> BrewBlock:
    """Return a block that holds the whole brew. As in a brew, a page's end closes all others."""
    open_blocks = [BrewBlock(PageLine(0, ""), BlockSettings())]

    def close(depth: int, is_expected: bool) -> None:
        """Close the blocks from `depth` on. All but an expected one were left open by mistake."""
        for block in open_blocks[depth + 1 if is_expected else depth :]:
            if not block.is_div:
                losses.add(_UNCLOSED, block.opening.number, block.opening.text)
        del open_blocks[depth:]

    for line, is_code in _lines(page):
        is_div = bool(_DIV.fullmatch(line.text))
        if is_code:
            open_blocks[-1].inside.append(line)
        elif _CLOSES.fullmatch(line.text) or (is_div and line.text[1] == "/"):
            depths = [at for at, each in enumerate(open_blocks) if at and each.is_div == is_div]
            if depths:
                close(depths[-1], is_expected=True)
            elif not is_div:
                losses.add(_UNOPENED, line.number)
        elif (opens := _OPENS.fullmatch(line.text)) or is_div:
            if len(open_blocks) > MAX_DEPTH:
                raise too_deep(page.file.line(line.number))
            block = BrewBlock(line, read_settings(opens[1] if opens else line.text, hidden_names))
            open_blocks[-1].inside.append(block)
            open_blocks.append(block)
        else:
            if PAGE_BREAK.fullmatch(line.text):
                close(1, is_expected=False)
            open_blocks[-1].inside.append(line)
    close(1, is_expected=False)
    return open_blocks[0]


def _lines(page: ImportedPage) -> Iterator[tuple[PageLine, bool]]:
    """Yield each line and whether it is code, with every `<div>` outside a table on its own."""
    fence = ""
    for number, text in zip(page.lines, page.text.split("\n"), strict=False):
        if marks := FENCE.match(text):
            fence = "" if fence and marks[1].startswith(fence) else fence or marks[1]
        if fence or marks:
            yield PageLine(number, text), True
        elif _DIV.search(text) and not re.match(r"\s*[>|]|.*`|.*\|.*\|", text):
            pieces = filter(None, (piece.strip() for piece in _DIV.split(text)))
            yield from ((PageLine(number, piece), False) for piece in pieces)
        elif (
            text.rstrip().endswith("}}") and text.count("}}") > text.count("{{") and "`" not in text
        ):
            # The Homebrewery wants this on a line of its own, but its meaning is plain.
            pieces = filter(str.strip, (text.rstrip()[:-2], "}}"))
            yield from ((PageLine(number, piece), False) for piece in pieces)
        else:
            yield PageLine(number, text), False
