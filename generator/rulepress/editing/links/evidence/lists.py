"""Evidence from lists: a gap between links to one folder is likely another page of that folder."""

import posixpath
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice, pairwise

from ....model import Target
from ....model.display import folded
from ....util.grouping import grouped
from ..mentions import Mention
from ..places import LinkTargets
from ..words import is_word
from .clues import Clue

_LEFT_OUT = 0.6
_IN_ORDER = 0.6
_MOSTLY = 0.75  # of its steps go up in a list that is sorted
_MOST_PAGES = 50  # that the list alone puts forward for one gap
_NEXT_TO = 40  # characters
_SHORTEST_INDEX = 8  # links


class SortedPages:
    """The pages of each folder, in the order of their titles."""

    def __init__(self, places: LinkTargets) -> None:
        self.titles = {path: folded(page.title) for path, page in places.outline.pages.items()}
        in_order = sorted(self.titles, key=self.titles.__getitem__)
        self.folders = grouped((posixpath.dirname(path), path) for path in in_order)


class LinkList:
    """The working links of one passage, read as a list of pages."""

    def __init__(self, targets: dict[Mention, Target], pages: SortedPages) -> None:
        self._links = list(targets)
        self._paths = [target.path for target in targets.values()]
        self._linked = {*self._paths}
        self._is_index = len({*targets.values()}) == len(targets) >= _SHORTEST_INDEX
        self._listed = {"", *self._paths}
        self._titles, self._folders = pages.titles, pages.folders
        self._listed_in = Counter(map(posixpath.dirname, self._listed))

    def beside(self, link: Mention) -> set[str]:
        """Return where the links next to this one lead, or all of them if none is repeated."""
        if self._is_index:
            return self._linked
        at = self._count_before(link)
        near = slice(max(0, at - _NEXT_TO), at + _NEXT_TO)
        return {
            path
            for other, path in zip(self._links[near], self._paths[near], strict=True)
            if max(other.start - link.end, link.start - other.end) < _NEXT_TO
        }

    def at_gap(self, link: Mention, likely: Iterable[str]) -> Iterator[Clue]:
        """Yield the pages that may be missing at `link`, with any of the `likely` ones."""
        at, opens_item = self._count_before(link), not any(map(is_word, link.around.block[0]))
        if not opens_item or not 0 < at < len(self._paths):
            return
        above, below = self._paths[at - 1 : at + 1]
        folder = posixpath.dirname(above)
        if folder != posixpath.dirname(below) or above == below:
            return
        pages, title = self._folders[folder], self._titles.__getitem__
        start = bisect_right(pages, title(above), key=title)
        end = bisect_left(pages, title(below), key=title) if self._is_sorted else start
        considered = {
            *islice((path for path in pages if path not in self._listed), _MOST_PAGES),
            *pages[start : min(end, start + _MOST_PAGES)],
            *(path for path in likely if posixpath.dirname(path) == folder),
        }
        for path in sorted(considered):
            if path not in self._listed:
                strength = _LEFT_OUT / (len(pages) - self._listed_in[folder])
                yield Clue(Target(path), strength, "the list leaves out this page of the folder")
            if start < end and title(above) < title(path) < title(below):
                strength = _IN_ORDER * (1 + 1 / (end - start))
                yield Clue(Target(path), strength, "it sorts between the links on either side")

    def _count_before(self, link: Mention) -> int:
        return bisect_left(self._links, link.start, key=lambda each: each.start)

    @cached_property
    def _is_sorted(self) -> bool:
        steps = [one < other for one, other in pairwise(self._titles[each] for each in self._paths)]
        return sum(steps) >= _MOSTLY * len(steps)
