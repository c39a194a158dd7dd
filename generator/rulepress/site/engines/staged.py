"""A MkDocs project, ready to build.

Each page is `path/index.md`, so that a relative link means the same beside the source as beside
the built page.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from .blocks import as_markdown

# Nothing loads these, and they are nine tenths of Material's size.
UNUSED = re.compile(r"assets/javascripts/(lunr|workers)/|assets/.*\.map$|sitemap\.xml\.gz$")


@dataclass(frozen=True)
class StagedPage:
    meta: Mapping[str, object]
    html: str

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


def files_in(site: Path) -> dict[str, bytes]:
    paths = {path.relative_to(site).as_posix(): path for path in site.rglob("*") if path.is_file()}
    return {name: path.read_bytes() for name, path in paths.items() if not UNUSED.match(name)}


def _as_yaml(value: Mapping[str, object]) -> str:
    dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
    return yaml.dump(dict(value), Dumper=dumper, allow_unicode=True, sort_keys=False)
