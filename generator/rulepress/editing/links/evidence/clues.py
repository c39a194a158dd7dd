"""What all kinds of evidence have in common."""

from dataclasses import dataclass

from ....model import Target
from ..words import Surroundings


@dataclass(frozen=True)
class Clue:
    """`strength` is 1 for a good sign and 3 for an exact name. Only a proof lets `--fix` write."""

    target: Target
    strength: float
    reason: str
    is_proof: bool = False


@dataclass(frozen=True, eq=False)
class Survivor:
    """A link that works, or that did in a release."""

    page: str | None
    label: str
    around: Surroundings
    target: Target


def place_of(target: Target, page: str | None) -> Target:
    """What clues are added up by: a whole page, or a section of the link's own `page`."""
    return target if target.path == page else Target(target.path)
