"""Evidence from lists: a gap between links to one folder is likely another page of that folder."""

import posixpath
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import islice, pairwise

from ....book import Target
from ....display import folded
from ..atlas import Atlas
from .clues import Clue

_LEFT_OUT = 0.6
_IN_ORDER = 0.6
_MOSTLY = 0.75  # of its steps go up in a list that is sorted
_MOST_PAGES = 50  # a gap that more pages could fill says next to nothing of any


class SortedPages:
    """The pages of each folder, in the order of their titles."""

    def __init__(self, atlas: Atlas) -> None:
        self.titles = {path: folded(page.title) for path, page in atlas.outline.pages.items()}
        self.folders: dict[str, list[str]] = defaultdict(list)
        for path in sorted(self.titles, key=self.titles.__getitem__):
            self.folders[posixpath.dirname(path)].append(path)


class LinkList:
    """The working links of one passage, read as a list of pages."""

    def __init__(self, targets: list[Target], pages: SortedPages) -> None:
        self._paths = [target.path for target in targets]
        self._listed = {"", *self._paths}
        self._titles, self._folders = pages.titles, pages.folders
        self._left_out = cache(self._find_left_out)

    def at_gap(self, at: int) -> Iterator[Clue]:
        """Yield the pages that may be missing after the first `at` links."""
        if not 0 < at < len(self._paths):
            return
        above, below = self._paths[at - 1 : at + 1]
        folder = posixpath.dirname(above)
        if folder != posixpath.dirname(below) or above == below:
            return
        for path in (left_out := self._left_out(folder)):
            reason = "the list leaves out this page of the folder"
            yield Clue(Target(path), _LEFT_OUT / len(left_out), reason)
        if self._is_sorted:
            pages, title = self._folders[folder], self._titles.__getitem__
            start = bisect_right(pages, title(above), key=title)
            count = bisect_left(pages, title(below), key=title) - start
            for path in pages[start : start + min(count, _MOST_PAGES)]:
                reason = "it sorts between the links on either side"
                yield Clue(Target(path), _IN_ORDER * (1 + 1 / count), reason)

    def _find_left_out(self, folder: str) -> list[str]:
        unlisted = (path for path in self._folders[folder] if path not in self._listed)
        left_out = list(islice(unlisted, _MOST_PAGES + 1))
        return left_out if len(left_out) <= _MOST_PAGES else []

    @cached_property
    def _is_sorted(self) -> bool:
        steps = [one < other for one, other in pairwise(self._titles[each] for each in self._paths)]
        return sum(steps) >= _MOSTLY * len(steps)
