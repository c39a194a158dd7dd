"""Everything that Rulepress uses of MkDocs beyond its documented API, nearly all of it for speed.

tests/site/test_mkdocs_internals.py fails if MkDocs changes any of it.
"""

import os
import traceback
from pathlib import Path

from jinja2 import FileSystemLoader
from markdown.extensions.toc import nest_toc_tokens
from markupsafe import Markup
from mkdocs.commands.build import build
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import get_toc

from .staged import StagedPage, file_of


def page_file(
    path: str, title: str | None, staged: StagedPage | None, config: MkDocsConfig
) -> File:
    """Return the file of a page. Without `staged`, the page is linked to but not built."""
    file = _PageFile(file_of(path), config.docs_dir, config.site_dir, use_directory_urls=True)
    file.staged = staged
    place = staged and staged.place
    file.page = _RenderedPage(place.title if place else title, file, config)
    if place:  # it stands for other pages, so the sitemap must pass it over
        file.url, file.page.canonical_url = place.url or "./", None
    return file


def build_staged_pages(config: MkDocsConfig) -> None:
    """Run MkDocs' build, which lists the theme's files before any plugin can change its loader."""
    templates = config.theme.get_env()
    templates.loader = _QuickLoader(config.theme.dirs)
    config.theme.get_env = lambda: templates  # type: ignore[method-assign]
    build(config, dirty=True)


def failed_plugin(config: MkDocsConfig, error: BaseException) -> str:
    """Return the name of the plugin or hook in whose event the error arose, or "" if in none."""
    cause = error.__context__ if isinstance(error, Abort) and error.__context__ else error
    frames = (frame for frame, _ in traceback.walk_tb(cause.__traceback__))
    methods = [each.f_locals.get("method") for each in frames if each.f_code.co_name == "run_event"]
    return config.plugins._event_origins.get(methods[-1], "") if methods and methods[-1] else ""


class _PageFile(File):
    """A file that a "dirty" build skips, as not modified, unless it is staged."""

    staged: StagedPage | None = None

    def is_modified(self) -> bool:
        return self.staged is not None


class _RenderedPage(Page):
    """A page that holds what MkDocs would make of its Markdown, so that none is parsed."""

    file: _PageFile

    def read_source(self, config: MkDocsConfig) -> None:
        assert self.file.staged
        self.markdown, self.meta = "", dict(self.file.staged.meta)

    def render(self, config: MkDocsConfig, files: Files) -> None:
        assert self.file.staged
        self.content, listed = self.file.staged.article
        # The names are HTML already, which Material would otherwise escape again.
        headings = [{"level": level, "id": id, "name": Markup(name)} for level, id, name in listed]
        self.toc = get_toc(nest_toc_tokens(headings))  # type: ignore[arg-type]
        if place := self.file.staged.place:
            self.previous_page, self.next_page = place.previous, place.next  # type: ignore[assignment]


class _QuickLoader(FileSystemLoader):
    """A loader that does not list Material's 14,000 icons, which MkDocs would only pass over."""

    def list_templates(self) -> list[str]:
        found = set()
        for top in self.searchpath:
            for folder, below, names in os.walk(top):
                below[:] = [name for name in below if not name.startswith(".")]
                prefix = Path(folder).relative_to(top).as_posix()
                found |= {f"{prefix}/{name}".removeprefix("./") for name in names}
        return sorted(found)
