"""Runs MkDocs on a staged project."""

import logging
import os
import re
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from io import StringIO
from logging.handlers import BufferingHandler
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from jinja2 import Environment, TemplateNotFound
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException
from mkdocs.plugins import BasePlugin
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page

from ...diagnostics import Code, Refusal
from ...util.cache import Cache
from ..settings import Settings
from ..theme import CompiledTemplates
from .mkdocs_internals import build_staged_pages, page_file
from .staged import UNUSED, StagedProject, encoded, file_of, files_in, titles_in


def run_mkdocs(
    staged: StagedProject, theme: Path, settings: Settings, cache: Cache, with_theme: bool
) -> dict[str, bytes]:
    """Return the built pages by address, and all the other files too if `with_theme`."""
    plugin = _StagedPlugin(staged, cache, with_theme)
    with TemporaryDirectory(prefix="rulepress-") as temporary, captured_log() as log:
        folder = Path(temporary)
        (folder / "docs").mkdir()
        try:
            config = load_settings(staged.config, theme, folder, folder / "mkdocs.yml")
            config.plugins["staged"] = plugin
            if not with_theme:
                config.theme.static_templates.clear()
            build_staged_pages(config)
        except MkDocsException as error:
            message = log.buffer[0].getMessage() if log.buffer else str(error)
            key = re.match(r"Config value '(\w+)'", message)
            place = settings.place_of(key[1] if key else "theme")
            hint = "correct this setting; MkDocs' manual lists the values that it takes"
            raise Refusal.of(Code.BAD_SETTING, place, message, hint) from None
        return files_in(folder / "site") | plugin.built


def load_settings(given: Mapping[str, Any], theme: Path, folder: Path, file: Path) -> MkDocsConfig:
    """Return MkDocs' settings for building `docs` into `site` in the folder. `file` is not read."""
    os.environ.setdefault("NO_MKDOCS_2_WARNING", "1")  # the version of MkDocs is pinned
    values = deepcopy(dict(given))
    values |= {"docs_dir": str(folder / "docs"), "site_dir": str(folder / "site")}
    values["theme"]["custom_dir"] = str(theme)
    return load_config(StringIO(), config_file_path=str(file), **values)


class _StagedPlugin(BasePlugin):  # type: ignore[type-arg, no-untyped-call]
    """The plugin that hands MkDocs the staged pages, and keeps what is built in memory."""

    def __init__(self, staged: StagedProject, cache: Cache, with_theme: bool) -> None:
        self._staged, self._cache, self._with_theme = staged, cache, with_theme
        self.built: dict[str, bytes] = {}

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        """Keep the theme's own files, which MkDocs would only copy, and return the pages."""
        for file in files if self._with_theme else ():
            is_template = file.src_uri in config.theme.static_templates
            if not is_template and not UNUSED.match(file.dest_uri):
                self.built[file.dest_uri] = file.content_bytes
        titles, staged = dict(titles_in(config.nav or [])), self._staged
        return Files(
            page_file(path, titles.get(file_of(path)), staged.pages.get(path), config)
            for path in staged.paths
        )

    def on_env(self, env: Environment, /, **_: object) -> None:
        env.bytecode_cache = CompiledTemplates(self._cache)

    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        self.built[page.file.dest_uri] = encoded(output)
        return ""  # so that nothing is written


@contextmanager
def blaming_settings(settings: Settings) -> Iterator[None]:
    """Turn a failure in one of Material's templates into a diagnostic at the bad setting."""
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
def captured_log(level: int = logging.ERROR) -> Iterator[BufferingHandler]:
    """Keep these runs out of the log of a `mkdocs` command that started them."""
    logger, errors = logging.getLogger("mkdocs"), BufferingHandler(capacity=1000)
    errors.setLevel(level)
    before = logger.handlers, logger.propagate
    logger.handlers, logger.propagate = [errors], False
    try:
        yield errors
    finally:
        logger.handlers, logger.propagate = before
