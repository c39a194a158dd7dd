"""Names the book's files after the originals, less what an address or a link cannot hold."""

import posixpath
import re
from collections.abc import Iterable
from itertools import count
from urllib.parse import unquote

from ..frontend.resolve.pages.drafts import address_of
from ..model.display import folded, slug

NOTION_ID = re.compile(r"[ _-]?\b[0-9a-f]{32}(?:_all)?\b|^Export-[0-9a-f-]{36}.*")

_LONGEST = 80


def cleaned(name: str) -> str:
    """One file's or folder's name, without its ending."""
    words = re.sub(r"[#|\[\]^?:*\"<>\\/%{}\s\x00-\x1f]+", " ", NOTION_ID.sub("", unquote(name)))
    return words.lstrip("_.~ ")[:_LONGEST].rstrip(". ") or "Untitled"


def cleaned_path(path: str) -> str:
    return "/".join(cleaned(part) for part in path.split("/") if part.strip("."))


def top_page(origins: Iterable[str]) -> str:
    """An export of one page is that page, beside a folder with all that is below it."""
    tops = {origin.partition("/")[0] for origin in origins}
    stem = min(tops, key=len)
    return stem if tops == {stem, f"{stem}.md"} else ""


class Names:
    """Gives out paths in the book, no two of which a link or an address would confuse."""

    def __init__(self, top: str = "") -> None:
        """`top` is an original page whose subpages are the whole book."""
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
        ending += ".txt" * (ending.lower() in (".yaml", ".yml"))  # or it would be read as a page
        wanted = posixpath.join(self._stem(folder), cleaned(stem))
        names = (f"{wanted}{f'-{n}' * (n > 1)}{ending}" for n in count(1))
        free = next(name for name in names if name.casefold() not in self._files)
        self._files.add(free.casefold())
        return free

    def _stem(self, original: str) -> str:
        """A page and the folder of its subpages get the same name."""
        if original not in self._stems:
            folder, name = posixpath.split(original)
            wanted = posixpath.join(self._stem(folder), cleaned(name))
            self._stems[original] = _claim(wanted, self._taken_stems)
        return self._stems[original]


def _claim(wanted: str, taken: dict[str, int]) -> str:
    """Return a free name. `taken` has the last number that each name was given."""
    wanted += "" if slug(wanted.rpartition("/")[2]) else " page"
    numbers = count(taken.get(_key(wanted), 1))
    names = ((number, wanted + f" {number}" * (number > 1)) for number in numbers)
    number, free = next(pair for pair in names if _key(pair[1]) not in taken)
    taken[_key(free)], taken[_key(wanted)] = 1, number
    return free


def _key(name: str) -> str:
    return "/".join(map(folded, address_of(name).split("/")))
