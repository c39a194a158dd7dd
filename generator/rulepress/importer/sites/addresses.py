"""What each address of an old site led to."""

import posixpath
import re
from collections.abc import Container, Iterator
from urllib.parse import quote, unquote, urljoin

from ...diagnostics.places import Edit
from ...frontend.resolve.pages.old_addresses import normal_address
from ...frontend.source.markdown import Destination
from ...util.html import is_outside_link
from ..imported_page import ImportedPage
from ..markdown_text import marks_in

_WEB_ADDRESS = re.compile(r"""(?:(?<=\]\()|(?<=href=["'])|(?<=src=["']))https?://[^\s()"'<>]+""")


class OldAddresses:
    """The addresses of a site that stood at `site_url`, which may be just a path, or empty."""

    def __init__(self, site_url: str, files: Container[str]) -> None:
        found = re.fullmatch(r"(?:(?:\w+:)?//(?:www\.)?([^/]*))?(.*)", site_url)
        assert found
        self._host, self._base = (found[1] or "").lower(), normal_address(found[2])
        self._files = files
        self.own: dict[str, str] = {}  # each page's, by origin
        self.targets: dict[str, str] = {}  # an origin or a link to another site, by address

    def add_page(self, origin: str, address: str, target: str = "") -> None:
        """Note a page's address. With a `target`, the page only sent its reader there."""
        self.own[origin] = address
        self.add(address, target or origin)

    def add(self, address: str, target: str) -> None:
        self.targets.setdefault(normal_address(address), target)

    def target_of(self, link: str, origin: str) -> str | None:
        """Return the origin or the outside link that a link in `origin` led to, if it is known."""
        path = unquote(re.split("[#?]", link)[0])
        if host := re.match(r"(?i)https?://(?:www\.)?([^/]*)", path):
            path = path[host.end() :] or "/"
            base = f"/{self._base}/".replace("//", "/")
            if host[1].lower() != self._host or not f"{path}/".startswith(base):
                return None
        from_top = posixpath.join("/", posixpath.dirname(origin), path)
        as_file = posixpath.normpath(from_top).lstrip("/")
        if as_file in self._files:
            return as_file
        if as_file in self.own:  # a page that only sent its reader on
            path = self.own[as_file]
        whole = urljoin(self.own.get(origin, f"/{origin}"), quote(path))
        found = (self.targets.get(each, each) for each in self._spellings(normal_address(whole)))
        return next((each for each in found if each in self._files or is_outside_link(each)), None)

    def relink(self, page: ImportedPage) -> None:
        """Make each link that counts on the old addresses name its target's origin."""
        marks = marks_in(page.text)
        spans = [(mark.start, mark.end) for mark in marks if isinstance(mark, Destination)]
        if self._host and self._host in page.text:
            spans += [each.span() for each in page.matches(_WEB_ADDRESS)]
        edits = []
        for start, end in spans:
            path, sign, anchor = page.text[start:end].partition("#")
            if path and (target := self.target_of(path, page.origin)):
                edits.append(Edit(start, end, link_to(target) + sign + anchor))
        page.edit(edits)

    def _spellings(self, address: str) -> Iterator[str]:
        """Yield what a host would look for: `x` is also `x.html`."""
        is_under_base = self._base and f"{address}/".startswith(f"{self._base}/")
        for each in [address[len(self._base) + 1 :], address] if is_under_base else [address]:
            yield from (each, f"{each}.html", each.removesuffix(".html"))


def link_to(target: str) -> str:
    """Return the address by which a page being imported links to an origin or to another site."""
    if is_outside_link(target):
        return target.replace("(", "%28").replace(")", "%29")
    return "/" + re.sub(r"""[ ()%#?'"&]""", lambda sign: quote(sign[0]), target)
