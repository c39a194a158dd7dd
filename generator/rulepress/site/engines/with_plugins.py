"""Runs MkDocs as usual, on real files, for a project that has plugins or hooks of its own."""

import logging
import re
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any

from mkdocs.commands.build import build
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort

from ...diagnostics import Code, Report, SourceFile, Span
from ...util.files import write_files
from ..settings import Settings
from .mkdocs_internals import failed_plugin
from .staged import StagedPage, StagedProject, files_in
from .with_mkdocs import captured_log, load_settings

_JINJA_OPENINGS = ("{{", "{%", "{#")


@dataclass
class Plugins:
    """The project's plugins and hooks. One that fails is reported and left out from then on."""

    settings: Settings
    report: Report
    _failed: set[str] = field(default_factory=set)

    def run_mkdocs(self, staged: StagedProject, theme: Path) -> dict[str, bytes] | None:
        """Return the built files by address, or None if no plugin or hook is left to run."""
        while names := [n for n in self.settings.plugins_and_hooks if n not in self._failed]:
            with (
                TemporaryDirectory(prefix="rulepress-") as temporary,
                captured_log(logging.WARNING) as log,
            ):
                if self._has_built(staged, theme, Path(temporary), names, log.buffer):
                    self._pass_on(log.buffer)
                    return files_in(Path(temporary, "site"))
        return None

    def _has_built(
        self,
        staged: StagedProject,
        theme: Path,
        folder: Path,
        names: list[str],
        log: list[logging.LogRecord],
    ) -> bool:
        pages = {path: self._without_jinja(page) for path, page in staged.pages.items()}
        write_files(folder, StagedProject({}, staged.paths, pages).as_files())
        config, blamed = None, names
        try:
            plugins = [name for name in names if name in self.settings.plugins]
            for name in plugins:  # each alone at first, to know which it is that cannot be loaded
                blamed = [name]
                self._config(staged, theme, folder, [name])
            config = self._config(staged, theme, folder, plugins)
            for name in (each for each in names if each not in plugins):
                blamed = [name]
                config.plugins[name] = _load_hook(self.settings.folder / name)  # type: ignore[assignment]
            blamed = names
            config.plugins.on_startup(command="build", dirty=False)
            build(config)
            config.plugins.on_shutdown()
        except (Exception, SystemExit) as error:
            running = config and failed_plugin(config, error).removeprefix("material/")
            errors = (record.getMessage() for record in log if record.levelno >= logging.ERROR)
            is_logged = isinstance(error, Abort)
            reason = next(errors, str(error)) if is_logged else f"{type(error).__name__}: {error}"
            for name in [running] if running and running in names else blamed:
                self._leave_out(name, reason, error)
            return False
        return True

    def _config(
        self, staged: StagedProject, theme: Path, folder: Path, plugins: list[str]
    ) -> MkDocsConfig:
        listed = [{name: self.settings.plugins[name]} for name in plugins]
        file = self.settings.folder / self.settings.file.name
        return load_settings({**staged.config, "plugins": listed}, theme, folder, file)

    def _leave_out(self, name: str, reason: str, error: BaseException) -> None:
        self._failed.add(name)
        place = self._line_in_hook(name, error) or self.settings.place_of(name)
        message = f"`{name}` failed, so the site is built without it: {reason}"
        hint = "correct it, or remove it from mkdocs.yml"
        self.report.warning(Code.PLUGIN_FAILED, place, message, hint)

    def _line_in_hook(self, name: str, error: BaseException) -> Span | None:
        path = self.settings.folder / name
        frames = [(f.filename, f.lineno) for f in traceback.extract_tb(error.__traceback__)]
        frames += [(error.filename or "", error.lineno)] if isinstance(error, SyntaxError) else []
        if not (lines := [line or 1 for file, line in frames if file == str(path)]):
            return None
        file = SourceFile(name, path.read_text("utf-8", errors="replace"))
        return file.line_at(file.line_starts[: lines[-1]][-1])

    def _pass_on(self, log: list[logging.LogRecord]) -> None:
        """Report what plugins and hooks warned of. MkDocs' own warnings are about staged files."""
        own = ("mkdocs.structure", "mkdocs.config", "mkdocs.commands", "mkdocs.material")
        for record in (each for each in log if not each.name.startswith(own)):
            hint = "this comes from a plugin or hook that mkdocs.yml lists"
            self.report.warning(Code.PLUGIN_FAILED, None, record.getMessage(), hint)

    def _without_jinja(self, page: StagedPage) -> StagedPage:
        """Return a page that looks the same, but that a plugin such as `macros` cannot run."""
        settings = (each for each in self.settings.plugins.values() if isinstance(each, dict))
        own = [
            str(v) for each in settings for k, v in each.items() if str(k).endswith("start_string")
        ]
        openings = "|".join(re.escape(each) for each in (*_JINJA_OPENINGS, *own) if each)

        def safe(value: Any) -> Any:
            is_text = isinstance(value, str)
            return (
                re.sub(f"(?={openings}).", lambda m: f"&#{ord(m[0])};", value) if is_text else value
            )

        meta = {key: safe(value) for key, value in page.meta.items()}
        return replace(page, meta=meta, html=safe(page.html))


def _load_hook(path: Path) -> ModuleType:
    """Return a hook as its file now stands. MkDocs' own loader would keep the first it read."""
    module = ModuleType(f"rulepress_hook_{path.stem}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # where dataclasses look for it
    with _importing_from(path.parent):
        exec(compile(path.read_bytes(), str(path), "exec"), vars(module))
    return module


@contextmanager
def _importing_from(folder: Path) -> Iterator[None]:
    before = sys.path[:]
    sys.path.insert(0, str(folder))
    try:
        yield
    finally:
        sys.path[:] = before
