"""A book in other formats. Each kind has a function that says which files to write."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from pathlib import Path

from ..files import replace_files
from ..releases import Edition
from .code import as_javascript, as_python


class Kind(StrEnum):
    PYTHON = "python"
    JAVASCRIPT = "javascript"
    PDF = "pdf"


_EXPORTERS: dict[Kind, Callable[[Edition, Path], Mapping[Path, str | bytes]]] = {
    Kind.PYTHON: as_python,
    Kind.JAVASCRIPT: as_javascript,
}


def export(edition: Edition, kind: Kind, out: Path) -> None:
    replace_files(_EXPORTERS[kind](edition, out))
