"""What to build, and how."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from ..diagnostics import Progress
from ..util.cache import Cache
from ..util.choices import Engine

if TYPE_CHECKING:  # slow to load, and a build with nothing to do needs neither
    from ..site.session import Session
    from .workspace import Workspace


@dataclass(frozen=True)
class BuildOptions:
    """The options of one build. A preview is built for its own address, and without the Python."""

    book: str | None = None
    site: Path | None = None
    engine: Engine = Engine.MKDOCS
    preview_url: str | None = None
    cache: Cache | None = field(default=None, repr=False)  # else the project's own
    session: "Session | None" = field(default=None, repr=False)
    workspace: "Workspace | None" = field(default=None, repr=False)  # that remembers its checks
    progress: Progress = field(default=lambda step, done, total: None, repr=False)
