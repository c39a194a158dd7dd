"""What to build, and how."""

from dataclasses import dataclass, field
from pathlib import Path

from ..diagnostics import Progress
from ..util.cache import Cache
from ..util.choices import Engine


@dataclass(frozen=True)
class BuildOptions:
    """The options of one build. A preview is built for its own address, and without the Python."""

    book: str | None = None
    site: Path | None = None
    engine: Engine = Engine.MKDOCS
    preview_url: str | None = None
    cache: Cache | None = field(default=None, repr=False)  # else the project's own
    progress: Progress = field(default=lambda step, done, total: None, repr=False)
