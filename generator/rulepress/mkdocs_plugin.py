"""Lets `mkdocs build`, `serve` and `gh-deploy` start the driver. It adds nothing of its own."""

import logging
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import Files

from .diagnostics import Severity
from .project.build_options import BuildOptions
from .project.building import build
from .project.folder import ProjectFolder
from .project.run import Run
from .project.serving import Previewer, watched
from .site.preview import Preview

_log = logging.getLogger("mkdocs.plugins.rulepress")


class RulepressConfig(Config):  # type: ignore[no-untyped-call]
    """The plugin's settings, of which there are none."""


class RulepressPlugin(BasePlugin[RulepressConfig]):  # type: ignore[no-untyped-call]
    _is_serving = False
    _previewer: Previewer | None = None

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self._is_serving, self._previewer = command == "serve", None

    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        settings = Path(config.config_file_path).resolve()
        run = Run(strict=config.strict)
        self._project = ProjectFolder(settings.parent, run, settings)
        if self._is_serving:
            if not self._previewer:
                self._previewer = Previewer(self._project, Preview(Path(config.site_dir)))
            run = self._previewer.refresh(config.site_url or "")
        else:
            with run.catching_everything():
                build(self._project, BuildOptions(site=Path(config.site_dir)))
        # A preview's faults go in as notes, which `--strict` does not stop for.
        for each in run.report:
            level = logging.ERROR if each.severity is Severity.ERROR else logging.WARNING
            _log.log(logging.INFO if self._is_serving and config.strict else level, "%s", each)
        if not run.is_ok and not self._is_serving:
            raise PluginError("the rulebooks have faults, so the site is left as it was")
        # MkDocs now clears and fills its site_dir, so it gets one that is thrown away.
        self._site_dir, self._scratch = config.site_dir, TemporaryDirectory(prefix="rulepress-")
        config.site_dir, config.nav = self._scratch.name, None

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        return Files([])

    @event_priority(-100)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        config.site_dir = self._site_dir
        self._scratch.cleanup()

    def on_serve(
        self, server: LiveReloadServer, /, *, config: MkDocsConfig, builder: Any
    ) -> LiveReloadServer:
        if self._previewer:
            self._previewer.preview.attach(server)
        for path in filter(Path.exists, watched(self._project)):
            server.watch(str(path))
        return server
