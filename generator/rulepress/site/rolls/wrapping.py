"""Puts a `<span>` around stretches of rendered text, even across emphasis and links."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from html import escape, unescape
from typing import NamedTuple, TypeAlias

from ...frontend.resolve.patterns.matching import BREAK
from ...frontend.source.markdown.html import INLINE_TAGS
from ...util.html import HEADINGS, HtmlNode

_NOT_PROSE = {"code", "pre", "kbd", "samp", "summary", "thead", *HEADINGS}

_Children: TypeAlias = list[HtmlNode | str]


class Stretch(NamedTuple):
    start: int
    end: int
    tag: str  # the `<span>` that opens it


def wrap_stretches(root: HtmlNode, find: Callable[[str], Sequence[Stretch]]) -> None:
    """Wrap what `find` gives, in order, of the words of each block."""
    blocks = [root]
    for block in blocks:
        if not (stretches := find(_words(block, blocks))):
            continue
        cuts = deque(at for each in stretches for at in (each.start, each.end))
        first, *runs = _Cutter(cuts).runs(block.children)
        for stretch, inside, after in zip(stretches, runs[::2], runs[1::2], strict=True):
            first += [HtmlNode("span", stretch.tag, "</span>", inside), *after]
        block.children = first


def _words(parent: HtmlNode, blocks: list[HtmlNode]) -> str:
    """Return an element's words with a BREAK for each block in it, which is added to `blocks`."""
    words = []
    for child in parent.children:
        if isinstance(child, str):
            words.append(unescape(child))
        elif child.tag in INLINE_TAGS:
            words.append(_words(child, blocks))
        else:
            words.append(BREAK)
            blocks += [child] if child.children and child.tag not in _NOT_PROSE else []
    return "".join(words)


@dataclass
class _Cutter:
    cuts: deque[int]  # the places in a block's words that are still to come
    at: int = 0

    def runs(self, children: _Children) -> list[_Children]:
        """Return the children in runs between the cuts. An element that is cut is in each run."""
        runs: list[_Children] = [[]]
        for child in children:
            first, *others = self._text(child) if isinstance(child, str) else self._element(child)
            runs[-1] += first
            runs += others
        return runs

    def _element(self, node: HtmlNode) -> list[_Children]:
        if node.tag not in INLINE_TAGS:
            self.at += len(BREAK)
            return [[node]]
        if len(runs := self.runs(node.children)) == 1:
            return [[node]]
        return [[replace(node, children=run)] if run else [] for run in runs]

    def _text(self, html: str) -> list[_Children]:
        words, start, edges = unescape(html), self.at, [0]
        self.at += len(words)
        while self.cuts and self.cuts[0] <= self.at:
            edges.append(self.cuts.popleft() - start)
        if len(edges) == 1:
            return [[html]]
        pieces = (words[a:b] for a, b in zip(edges, [*edges[1:], len(words)], strict=True))
        return [[escape(piece, quote=False)] if piece else [] for piece in pieces]
