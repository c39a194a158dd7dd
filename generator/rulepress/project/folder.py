"""Where a project is, and its settings: what can be known without loading the compiler."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from ..diagnostics import Code, Refusal
from ..frontend.source.files import Sources
from ..frontend.source.provider import FileProvider
from ..site.settings import Settings
from ..site.settings_reader import read_extensions, read_settings
from ..util.memo import NO_MEMO, Memo
from .run import Run

if TYPE_CHECKING:
    from ..model import MarkdownExtension

SOURCES = "rules_src"


class ProjectFolder:
    def __init__(
        self,
        root: Path,
        run: Run,
        settings_file: Path | None = None,
        provider: FileProvider | None = None,
        memo: Memo = NO_MEMO,
    ) -> None:
        self.root = root
        self.run = run
        self.sources = Sources(root / SOURCES, provider or FileProvider(), memo)
        memo.consult(self.sources)
        usual = (root / name for name in ("mkdocs.yml", "mkdocs.yaml"))
        self.settings_file = settings_file or next(filter(Path.exists, usual), root / "mkdocs.yml")

    @classmethod
    def find(cls, start: Path, run: Run) -> Self:
        """Return the project at `start`, or the nearest one above it."""
        start = start.resolve()
        for folder in (start, *start.parents) if start.exists() else ():
            if (folder / SOURCES).is_dir():
                return cls(folder, run)
        hint = "go to the project's folder, name it with `-C`, or start one with `rulepress new`"
        raise Refusal.of(Code.NO_BOOK, None, f"there is no {SOURCES} folder in {start}", hint)

    @cached_property
    def settings(self) -> Settings:
        return read_settings(self.settings_file, self.sources, self.run.report)

    @cached_property
    def markdown_extensions(self) -> "tuple[MarkdownExtension, ...]":
        return read_extensions(self.settings_file)
