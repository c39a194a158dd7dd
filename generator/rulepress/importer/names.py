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


def yaml_file_of(page: str) -> str:
    """Return the file for a page's tables. It has the page's name, unless that is book.yaml's."""
    return "book.tables.yaml" if page.casefold() == "book" else f"{page}.yaml"


def free_yaml_file(wanted: str, pages: Iterable[str]) -> str:
    """Return a file at the book's top that the tables of no page or folder will need."""
    taken = {folded(page.partition("/")[0]): 1 for page in pages}
    return yaml_file_of(claim(wanted, taken, folded, " "))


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
        """Return a free name for a page, numbered if `wanted` is taken."""
        if wanted.casefold() == "book":  # whose tables could not go into book.yaml
            wanted += " page"
        return _claim_path(wanted, self._pages)

    def file_for(self, origin: str) -> str:
        """Return a free name for an original that is only copied, such as a picture."""
        folder, name = posixpath.split(origin)
        stem, ending = posixpath.splitext(name)
        if ending.lower() in (".yaml", ".yml"):
            ending += ".txt"  # or it would be a page
        wanted = posixpath.join(self._stem(folder), cleaned(stem))
        names = (f"{wanted}-{n}{ending}" if n > 1 else wanted + ending for n in count(1))
        free = next(name for name in names if name.casefold() not in self._files)
        self._files.add(free.casefold())
        return free

    def _stem(self, original: str) -> str:
        """Return the name that a page shares with the folder of its subpages."""
        if original not in self._stems:
            folder, name = posixpath.split(original)
            wanted = posixpath.join(self._stem(folder), cleaned(name))
            self._stems[original] = _claim_path(wanted, self._taken_stems)
        return self._stems[original]


def claim(wanted: str, taken: dict[str, int], key: Callable[[str], str], gap: str) -> str:
    """Return `wanted`, numbered if it is taken. `taken` has the last number of each key."""
    number = taken.get(key(wanted), 1)
    while key(free := f"{wanted}{gap}{number}" if number > 1 else wanted) in taken:
        number += 1
    taken[key(free)], taken[key(wanted)] = 1, number
    return free


def _claim_path(wanted: str, taken: dict[str, int]) -> str:
    if not slug(posixpath.basename(wanted)):  # a name of signs alone would have no address
        wanted += " page"
    return claim(
        wanted, taken, lambda name: "/".join(map(folded, address_of(name).split("/"))), " "
    )
