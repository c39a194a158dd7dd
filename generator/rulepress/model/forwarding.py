"""The addresses of an earlier site, counted from this site's root, and which of them are free."""

import re
from collections.abc import Iterable

from ..util.files import case_blind, fits_on_disk, is_refused_by_windows

# Files that a host looks for at the top of a site. MkDocs takes them from beside the books.
HOST_FILES = ("CNAME", "robots.txt", "_headers", "_redirects")

_SITES_OWN = {case_blind(n) for n in ("", "index.html", "404.html", "sitemap.xml", *HOST_FILES)}
_UNFIT = re.compile(r"[\\:?#\x00-\x1f\x7f]|(?:^|/)\.|//|^/|/$")


def is_plain_address(address: str) -> bool:
    """Return whether the address names a file or folder inside the site, on any disk."""
    is_refused = any(map(is_refused_by_windows, address.split("/")))
    return bool(address) and not (is_refused or _UNFIT.search(address)) and fits_on_disk(address)


def forwarding_file(address: str) -> str:
    """Return the file that a host serves for the address."""
    return address if address.lower().endswith((".html", ".htm")) else f"{address}/index.html"


class FreeAddresses:
    """Gives each address to one page, and none that the site needs for itself."""

    def __init__(self, book_addresses: Iterable[str]) -> None:
        self._reserved = {*map(case_blind, book_addresses), "assets"}
        self._files: dict[str, object] = {}  # with the page that each forwards to
        self._folders: set[str] = set()

    def claim(self, address: str, page: object) -> str | None:
        """Take the address for a page and return None, or else return why it cannot be had."""
        top, file = address.partition("/")[0], case_blind(forwarding_file(address))
        folders = {file[: slash.start()] for slash in re.finditer("/", file)}
        if case_blind(top) in self._reserved:
            return f"lies under `{top}/`, which the site itself fills"
        if case_blind(top) in _SITES_OWN:
            return "is one of the site's own"
        is_in_the_way = file in self._folders or any(each in self._files for each in folders)
        if is_in_the_way or self._files.setdefault(file, page) != page:
            return "is taken by another page"
        self._folders |= folders
        return None
