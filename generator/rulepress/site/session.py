"""What a process keeps from one build to the next, and who waits for the pages."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field

from ..util.recording import Fingerprints
from .build_record import BuildRecord

# Takes a draft's address, the files that were just written there, and the names of all that are
# final, before its search index and its scripts are.
ShowPages = Callable[[str, Mapping[str, bytes], Collection[str]], None]


@dataclass
class Session:
    """The builds of one preview. Nothing else writes to its site."""

    show_pages: ShowPages | None = None
    fingerprints: Fingerprints = field(default_factory=Fingerprints)
    drafts: dict[str, BuildRecord] = field(default_factory=dict)  # by address
