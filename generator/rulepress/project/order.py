"""What to build, and how."""

from dataclasses import dataclass, field
from pathlib import Path

from ..cache import Cache
from ..choices import Engine
from ..diagnostics import Progress


@dataclass(frozen=True)
class Order:
    """A preview is built for its own address, and without the Python."""

    book: str | None = None
    site: Path | None = None
    engine: Engine = Engine.MKDOCS
    preview_url: str | None = None
    cache: Cache | None = field(default=None, repr=False)  # else the project's own
    progress: Progress = field(default=lambda step, done, total: None, repr=False)
