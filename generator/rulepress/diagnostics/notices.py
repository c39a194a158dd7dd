"""What a run tells besides faults: how far it has come, and what it has proved."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

Progress = Callable[[str, int, int], None]  # a step, and how many of how many are done


@dataclass(frozen=True)
class Proof:
    """How far a promise was found to hold."""

    rule: str
    condition: str
    file: str | None
    line: int | None
    status: Literal["proved", "sampled"]
    extent: str

    def __str__(self) -> str:
        return f"{self.status}: {self.rule}: {self.condition} ({self.extent})"
