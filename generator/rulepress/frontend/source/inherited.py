"""The places of what a hack inherits, which stand in no file that its author could open."""

from dataclasses import dataclass, field
from pathlib import Path

from ...diagnostics import SourceFile, Span
from .files import Sources


@dataclass(frozen=True, eq=False)
class InheritedFile(SourceFile):
    """One value or text of a parent. Its name is like `rules_src/knave@1.0.0/saves.md`."""

    definition: str = ""  # the id of the one that it belongs to, if any


@dataclass(frozen=True)
class HackSources(Sources):
    """A project's files, with the cards and snippets that one hack inherits or replaces."""

    inherited: dict[Path, InheritedFile] = field(default_factory=dict, compare=False, repr=False)

    def is_file(self, path: Path) -> bool:
        return path in self.inherited or super().is_file(path)

    def read_text(self, path: Path) -> SourceFile:
        is_own = path not in self.inherited or super().is_file(path)
        return super().read_text(path) if is_own else self.inherited[path]


def is_inherited(span: Span | None) -> bool:
    return span is not None and isinstance(span.file, InheritedFile)
