"""Names the book's files after the originals, less what an address or a link cannot hold."""

import posixpath
import re
from collections.abc import Callable, Iterable
from itertools import count
from urllib.parse import unquote

from ..frontend.resolve.addresses import address_of
from ..model.display import folded, slug

NOTION_ID = re.compile(r"[ _-]?\b[0-9a-f]{32}(?:_all)?\b|^Export-[0-9a-f-]{36}.*")

_LONGEST = 80


def cleaned(name: str) -> str:
    """Return a file's or folder's name without what a link cannot hold."""
    words = re.sub(r"[#|\[\]^?:*\"<>\\/%{}\s\x00-\x1f]+", " ", NOTION_ID.sub("", unquote(name)))
    return words.lstrip("_.~ ")[:_LONGEST].rstrip(". ") or "Untitled"


def cleaned_path(path: str) -> str:
    return "/".join(cleaned(part) for part in path.split("/") if part.strip("."))


def linked_path(path: str, origin: str) -> str:
    """Return the path among the originals that a link in `origin` names."""
    folder = "" if path.startswith("/") else posixpath.dirname(origin)
    return posixpath.normpath(posixpath.join(folder, path.lstrip("/")))


def top_page(origins: Iterable[str]) -> str:
    """Return the name of a lone page that stands beside a folder of all the others."""
    tops = {origin.partition("/")[0] for origin in origins}
    stem = min(tops, key=len)
    return stem if tops == {stem, f"{stem}.md"} else ""


class FileNames:
    """Gives out paths in the book, no two of which a link or an address would confuse."""

    def __init__(self, top: str = "") -> None:
        """Start a book. `top` is an original page whose subpages are all of it."""
        self._stems: dict[str, str] = {"": "", top: ""}
        self._taken_stems: dict[str, int] = {}
        self._pages: dict[str, int] = {}
        self._files = {"book.yaml"}

    def page_for(self, origin: str) -> str:
        """Return a free name for an original page. An `index` stays its folder's page."""
        stem = posixpath.splitext(origin)[0]
        folder, name = posixpath.split(stem)
        if cleaned(name).lower() == "index":
            return self.page(posixpath.join(self._stem(folder), "index"))
        return self.page(self._stem(stem) or "index")

    def page(self, wanted: str) -> str:
        return _claim(wanted, self._pages)

    def file_for(self, origin: str) -> str:
        folder, name = posixpath.split(origin)
        stem, ending = posixpath.splitext(name)
        ending += ".txt" if ending.lower() in (".yaml", ".yml") else ""  # or it would be a page
        wanted = posixpath.join(self._stem(folder), cleaned(stem))
        names = (f"{wanted}{f'-{n}' * (n > 1)}{ending}" for n in count(1))
        free = next(name for name in names if name.casefold() not in self._files)
        self._files.add(free.casefold())
        return free

    def _stem(self, original: str) -> str:
        """Return the name that a page shares with the folder of its subpages."""
        if original not in self._stems:
            folder, name = posixpath.split(original)
            wanted = posixpath.join(self._stem(folder), cleaned(name))
            self._stems[original] = _claim(wanted, self._taken_stems)
        return self._stems[original]


def claim(wanted: str, taken: dict[str, int], key: Callable[[str], str], gap: str) -> str:
    """Return `wanted`, numbered if it is taken. `taken` has the last number of each key."""
    number = taken.get(key(wanted), 1)
    while key(free := f"{wanted}{gap}{number}" if number > 1 else wanted) in taken:
        number += 1
    taken[key(free)], taken[key(wanted)] = 1, number
    return free


def _claim(wanted: str, taken: dict[str, int]) -> str:
    wanted += "" if slug(wanted.rpartition("/")[2]) else " page"
    return claim(
        wanted, taken, lambda name: "/".join(map(folded, address_of(name).split("/"))), " "
    )
