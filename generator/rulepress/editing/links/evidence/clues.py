"""What all kinds of evidence have in common."""

from dataclasses import dataclass

from ....model import Target
from ..words import Surroundings


@dataclass(frozen=True)
class Clue:
    """A sign of where a link led. Only a proof lets `--fix` write."""

    target: Target
    strength: float  # 1 for a good sign, and 3 for an exact name
    reason: str
    is_proof: bool = False


@dataclass(frozen=True, eq=False)
class WorkingLink:
    """A link that works, or that did in a release."""

    page: str | None
    label: str
    around: Surroundings
    target: Target


def place_of(target: Target, page: str | None) -> Target:
    """Return what clues are added up by: a page, or a section of the link's own."""
    return target if target.path == page else Target(target.path)
