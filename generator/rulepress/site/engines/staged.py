"""A MkDocs project, ready to build.

Each page is `path/index.md`, so that a relative link means the same beside the source as beside
the built page.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

import yaml

from .blocks import Article, as_markdown

Nav = list[dict[str, Any]]  # as mkdocs.yml has it

# Nothing loads these, and they are nine tenths of Material's size.
UNUSED = re.compile(r"assets/javascripts/(lunr|workers)/|assets/.*\.map$|sitemap\.xml\.gz$")


class Neighbour(NamedTuple):
    url: str
    title: str


class Place(NamedTuple):
    """What the navigation tells a page's frame."""

    title: str | None = None
    previous: Neighbour | None = None
    next: Neighbour | None = None
    url: str = ""


@dataclass(frozen=True)
class StagedPage:
    meta: Mapping[str, object]
    html: str
    article: Article  # the same text, for the engine that needs no Markdown
    place: Place | None = None  # if it is not to be taken from the navigation

    @property
    def markdown(self) -> str:
        return f"---\n{_as_yaml(self.meta)}---\n\n{as_markdown(self.html)}"


@dataclass(frozen=True)
class StagedProject:
    config: Mapping[str, Any]
    paths: Sequence[str]  # of all its pages
    pages: Mapping[str, StagedPage]  # those to build now

    def as_files(self) -> dict[str, str]:
        pages = {f"docs/{file_of(path)}": page.markdown for path, page in self.pages.items()}
        return {"mkdocs.yml": _as_yaml(self.config), **pages}


def file_of(path: str) -> str:
    return f"{path}/index.md".lstrip("/")


def built_file_of(path: str) -> str:
    return f"{path}/index.html".lstrip("/")


def url_of(path: str) -> str:
    return path and f"{quote(path)}/"


def encoded(html: str) -> bytes:
    """Return a page as MkDocs writes it."""
    return html.encode(errors="xmlcharrefreplace")


def titles_in(nav: Nav) -> Iterator[tuple[str, str]]:
    """Yield the file and the title of each page in the navigation, in reading order."""
    for entry in nav:
        for title, below in entry.items():
            yield from titles_in(below) if isinstance(below, list) else [(below, title)]


def places_in(nav: Nav) -> dict[str, Place]:
    """Return the place of each listed page, by its file. One that is listed twice has its last."""
    listed = list(titles_in(nav))
    titles = dict(listed)
    order = [Neighbour(quote(file.removesuffix("index.md")), titles[file]) for file, _ in listed]
    beside = [None, *order, None]
    return {
        file: Place(titles[file], beside[at], beside[at + 2], order[at].url)
        for at, (file, _) in enumerate(listed)
    }


def files_in(site: Path) -> dict[str, bytes]:
    paths = {path.relative_to(site).as_posix(): path for path in site.rglob("*") if path.is_file()}
    return {name: path.read_bytes() for name, path in paths.items() if not UNUSED.match(name)}


def _as_yaml(value: Mapping[str, object]) -> str:
    dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
    return yaml.dump(dict(value), Dumper=dumper, allow_unicode=True, sort_keys=False)
