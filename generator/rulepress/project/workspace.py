"""A project that stays open while its files change, as it does in an editor or under `serve`."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from ..frontend.source.provider import FileProvider
from ..util.cache import NO_CACHE, Cache
from ..util.memo import Memo
from .driver import Project
from .run import Run

Content = str | bytes | None


class Workspace:
    """Gives the project as it stands now. It notices changes on disk, and is told of buffers.

    Each project does again only the work that an edit has made stale, and gives the very same
    pages and definitions for the rest. Use it from one thread at a time, and use only the latest
    project that it gave.
    """

    def __init__(
        self, root: Path, settings_file: Path | None = None, cache: Cache = NO_CACHE
    ) -> None:
        self.root, self._settings_file = root, settings_file
        self._cache = cache if cache.is_on else Cache(in_memory={})  # so releases are vetted once
        self._buffers: dict[Path, bytes | None] = {}
        self._memo = Memo()

    def edit(self, path: Path, content: Content) -> None:
        """Read `content` in place of the file, which need not exist. None hides the file."""
        encoded = content.encode(errors="replace") if isinstance(content, str) else content
        self._buffers[self._absolute(path)] = encoded

    def revert(self, path: Path) -> None:
        """Read the file from the disk again."""
        self._buffers.pop(self._absolute(path), None)

    @contextmanager
    def trying(self, edits: Mapping[Path, Content]) -> Iterator[None]:
        """Make these edits for the length of the block."""
        before = dict(self._buffers)
        try:
            for path, content in edits.items():
                self.edit(path, content)
            yield
        finally:
            self._buffers = before

    def project(self, run: Run) -> Project:
        """Return the project as it stands, which reports to `run`."""
        provider = FileProvider(dict(self._buffers))
        self._memo = self._memo.for_next_check()
        return Project(self.root, run, self._settings_file, self._cache, provider, self._memo)

    def check(self, run: Run | None = None) -> Project:
        """Return the project once it is checked. Its `run.report` holds every diagnostic."""
        project = self.project(run or Run())
        with project.run.catching_everything():
            project.check()
        return project

    def _absolute(self, path: Path) -> Path:
        return Path(os.path.normpath(self.root / path))
