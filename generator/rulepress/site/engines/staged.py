"""A MkDocs project, ready to build.

Each page is `path/index.md`, so that a relative link means the same beside the source as beside
the built page.
"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from .blocks import Article, as_markdown

Nav = list[dict[str, Any]]  # as mkdocs.yml has it

# Nothing loads these, and they are nine tenths of Material's size.
UNUSED = re.compile(r"assets/javascripts/(lunr|workers)/|assets/.*\.map$|sitemap\.xml\.gz$")


@dataclass(frozen=True)
class StagedPage:
    meta: Mapping[str, object]
    html: str
    article: Article  # the same text, for the engine that needs no Markdown

    @property
    def markdown(self) -> str:
        return f"---\n{_as_yaml(self.meta)}---\n\n{as_markdown(self.html)}"


@dataclass(frozen=True)
class StagedProject:
    config: Mapping[str, Any]
    paths: Sequence[str]  # of all its pages
    pages: Mapping[str, StagedPage]  # those to build now

    def narrowed(self) -> "StagedProject":
        """Return it with only the first page, those to build and their neighbours, to save time."""
        order, built = (
            [file for file, _ in titles_in(self.config["nav"])],
            {*map(file_of, self.pages)},
        )
        beside = (order[max(0, at - 1) : at + 2] for at, file in enumerate(order) if file in built)
        kept = built.union([file_of("")], *beside)
        paths = [path for path in self.paths if file_of(path) in kept]
        return StagedProject(
            {**self.config, "nav": _pruned(self.config["nav"], kept)}, paths, self.pages
        )

    def as_files(self) -> dict[str, str]:
        pages = {f"docs/{file_of(path)}": page.markdown for path, page in self.pages.items()}
        return {"mkdocs.yml": _as_yaml(self.config), **pages}


def file_of(path: str) -> str:
    return f"{path}/index.md".lstrip("/")


def built_file_of(path: str) -> str:
    return f"{path}/index.html".lstrip("/")


def encoded(html: str) -> bytes:
    """Return a page as MkDocs writes it."""
    return html.encode(errors="xmlcharrefreplace")


def titles_in(nav: Nav) -> Iterator[tuple[str, str]]:
    """Yield the file and the title of each page in the navigation, in reading order."""
    for entry in nav:
        for title, below in entry.items():
            yield from titles_in(below) if isinstance(below, list) else [(below, title)]


def neighbours_in(nav: Nav) -> dict[str, list[tuple[str, str]]]:
    """Return each listed page's own file and title, between those of the pages beside it."""
    listed = list(titles_in(nav))
    titles = dict(listed)  # a page that is listed twice goes by its last place
    order = [(file, titles[file]) for file, _ in listed]
    return {file: order[max(0, at - 1) : at + 2] for at, (file, _) in enumerate(order)}


def _pruned(nav: Nav, kept: Collection[str]) -> Nav:
    entries = ((title, below) for entry in nav for title, below in entry.items())
    left = (
        (title, _pruned(below, kept) if isinstance(below, list) else below in kept and below)
        for title, below in entries
    )
    return [{title: below} for title, below in left if below]


def files_in(site: Path) -> dict[str, bytes]:
    paths = {path.relative_to(site).as_posix(): path for path in site.rglob("*") if path.is_file()}
    return {name: path.read_bytes() for name, path in paths.items() if not UNUSED.match(name)}


def _as_yaml(value: Mapping[str, object]) -> str:
    dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
    return yaml.dump(dict(value), Dumper=dumper, allow_unicode=True, sort_keys=False)
