"""Runs MkDocs on a staged project."""

import logging
import os
import re
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from functools import partial
from io import StringIO
from logging.handlers import BufferingHandler
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from jinja2 import TemplateNotFound
from markdown.extensions.toc import nest_toc_tokens
from markupsafe import Markup
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import get_toc

from ...diagnostics import Code, Refusal
from ...util.cache import Cache
from ..quick_jinja import CompiledTemplates, QuickLoader
from ..settings import Settings
from .blocks import as_html
from .staged import UNUSED, Staged, StagedPage, file_of, files_in


class _ReadyPage(Page):
    """Gives MkDocs what it would make of the page's Markdown, without making it parse any."""

    def __init__(
        self, title: str | None, file: File, config: MkDocsConfig, staged: StagedPage | None
    ) -> None:
        super().__init__(title, file, config)
        self._staged = staged

    def read_source(self, config: MkDocsConfig) -> None:
        assert self._staged
        self.markdown, self.meta = "", dict(self._staged.meta)

    def render(self, config: MkDocsConfig, files: Files) -> None:
        assert self._staged
        self.content, headings = as_html(self._staged.html)
        # The names are HTML already, which Material would otherwise escape again.
        headings = [{**each, "name": Markup(each["name"])} for each in headings]
        self.toc = get_toc(nest_toc_tokens(headings))  # type: ignore[arg-type]


class _PageFile(File):
    """MkDocs' "dirty" build leaves out a page that is not modified, but still links to it."""

    is_wanted = False

    def is_modified(self) -> bool:
        return self.is_wanted


def run_mkdocs(
    staged: Staged, theme: Path, settings: Settings, cache: Cache, *, with_theme: bool
) -> dict[str, bytes]:
    """The built pages by address, and `with_theme` all the other files too."""
    os.environ.setdefault("NO_MKDOCS_2_WARNING", "1")  # the version of MkDocs is pinned
    built: dict[str, bytes] = {}

    def keep(html: str, page: Page, config: MkDocsConfig) -> str:
        built[page.file.dest_uri] = html.encode(errors="xmlcharrefreplace")
        return ""  # so that nothing is written

    with TemporaryDirectory(prefix="rulepress-") as temporary, _captured_log() as log:
        docs, output = Path(temporary, "docs"), Path(temporary, "site")
        docs.mkdir()
        values = deepcopy(dict(staged.config))
        values |= {"docs_dir": str(docs), "site_dir": str(output)}
        values["theme"]["custom_dir"] = str(theme)
        try:
            config = load_config(
                StringIO(), config_file_path=str(docs.with_name("mkdocs.yml")), **values
            )
            templates = config.theme.get_env()
            templates.loader = QuickLoader(config.theme.dirs)
            templates.bytecode_cache = CompiledTemplates(cache)
            config.theme.get_env = lambda: templates  # type: ignore[method-assign]
            if not with_theme:
                config.theme.static_templates.clear()
            config.plugins.events["files"].append(partial(_with_pages, staged, with_theme))
            config.plugins.events["post_page"].append(keep)
            build(config, dirty=True)
        except MkDocsException as error:
            message = log.buffer[0].getMessage() if log.buffer else str(error)
            key = re.match(r"Config value '(\w+)'", message)
            place = settings.place_of(key[1] if key else "theme")
            hint = "correct this setting; MkDocs' manual lists the values that it takes"
            raise Refusal.of(Code.BAD_SETTING, place, message, hint) from None
        return files_in(output) | built


def _with_pages(staged: Staged, with_theme: bool, files: Files, config: MkDocsConfig) -> Files:
    statics = (file for file in files if file.src_uri not in config.theme.static_templates)
    kept = [file for file in statics if with_theme and not UNUSED.match(file.dest_uri)]
    titles = dict(_titles(config.nav or []))
    for path in staged.paths:
        file = _PageFile(file_of(path), config.docs_dir, config.site_dir, use_directory_urls=True)
        file.is_wanted = path in staged.pages
        _ReadyPage(titles.get(file.src_uri), file, config, staged.pages.get(path))
        kept.append(file)
    return Files(kept)


def _titles(nav: list[dict[str, Any]]) -> Iterator[tuple[str, str]]:
    for entry in nav:
        for title, below in entry.items():
            yield from _titles(below) if isinstance(below, list) else [(below, title)]


@contextmanager
def settings_blamed(settings: Settings) -> Iterator[None]:
    """Material does not check its settings: a bad one fails in the template that uses it."""
    try:
        yield
    except TemplateNotFound as error:
        icon = str(error.name).removeprefix(".icons/").removesuffix(".svg")
        hint = "name one of Material's icons, such as `material/sword`"
        message = f"there is no icon `{icon}`"
        raise Refusal.of(Code.BAD_SETTING, settings.place_of(icon), message, hint) from None
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        if not any("material" in Path(f.filename).parts and ".html" in f.filename for f in frames):
            raise
        hint = "compare `theme` and `extra` with Material's manual"
        message = f"Material cannot use these settings: {error}"
        place = settings.place_of("theme", "extra")
        raise Refusal.of(Code.BAD_SETTING, place, message, hint) from None


@contextmanager
def _captured_log() -> Iterator[BufferingHandler]:
    """Keeps these runs out of the log of a `mkdocs` command that started them."""
    logger, errors = logging.getLogger("mkdocs"), BufferingHandler(capacity=1000)
    errors.setLevel(logging.ERROR)
    before = logger.handlers, logger.propagate
    logger.handlers, logger.propagate = [errors], False
    try:
        yield errors
    finally:
        logger.handlers, logger.propagate = before
