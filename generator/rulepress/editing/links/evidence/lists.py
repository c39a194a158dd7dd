"""Evidence from lists: a gap between links to one folder is likely another page of that folder."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from ....book import Target
from ....display import folded
from ..atlas import Atlas
from .clues import Clue

_LEFT_OUT = 0.6
_IN_ORDER = 0.6
_MOSTLY = 0.75  # of its steps go up in a list that is sorted


class Lists:
    def __init__(self, atlas: Atlas) -> None:
        self._titles = {path: folded(page.title) for path, page in atlas.outline.pages.items()}
        self._folders: dict[str, list[str]] = defaultdict(list)
        for path in self._titles:
            self._folders[posixpath.dirname(path)].append(path)

    def between(self, above: list[Target], below: list[Target]) -> Iterator[Clue]:
        """`above` and `below` are where the list's other links lead, in order."""
        folder = posixpath.dirname(above[-1].path)
        if folder != posixpath.dirname(below[0].path) or above[-1].path == below[0].path:
            return
        listed = [target.path for target in above + below]
        left_out = sorted({*self._folders[folder]} - {"", *listed})
        for path in left_out:
            reason = "the list leaves out this page of the folder"
            yield Clue(Target(path), _LEFT_OUT / len(left_out), reason)
        steps = [one < other for one, other in pairwise(self._titles[path] for path in listed)]
        if sum(steps) >= _MOSTLY * len(steps):
            first, last = self._titles[above[-1].path], self._titles[below[0].path]
            fitting = [path for path in self._folders[folder] if first < self._titles[path] < last]
            for path in fitting:
                reason = "it sorts between the links on either side"
                yield Clue(Target(path), _IN_ORDER * (1 + 1 / len(fitting)), reason)
