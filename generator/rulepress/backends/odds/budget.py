"""The work of one question: how much it may take, and what it has found so far."""

from collections.abc import Callable, Hashable
from typing import Any

from ...runtime import Roller

STEPS = 5_000_000
_FREE_WORK = 50  # reading a pool of dice is part of the step that made it
_WORK_PER_STEP = 2


class TooCostlyError(ValueError):
    """`part` is the innermost formula that was being weighed, and `rule` the one that holds it."""

    part: str | None = None
    rule: str | None = None

    def __str__(self) -> str:
        part = f"`{self.part}`" if self.part else "this"
        where = f" in `{self.rule}`" if self.rule else ""
        return f"weighing {part}{where} exactly would take more than {STEPS:,} steps"


class Budget:
    """Nothing is kept between questions, so whether one is refused never depends on another."""

    def __init__(self, steps: int = STEPS) -> None:
        self._steps = self._left = steps
        self.known: dict[Hashable, Any] = {}

    def renew(self) -> None:
        self._left = self._steps
        self.known.clear()

    def paying_for(self, compiled: Callable[..., Any]) -> Callable[..., Any]:
        """Return compiled code that pays for its loops and calls once they have run."""

        def run(*arguments: object) -> Any:
            rng = Roller()
            try:
                return compiled(*arguments, rng=rng)
            finally:
                if rng.work > _FREE_WORK:
                    self.spend((rng.work - _FREE_WORK) // _WORK_PER_STEP)

        return run

    def spend(self, steps: int, total: int = 1) -> None:
        """Pay for steps on weights as large as `total`, before they are taken."""
        # Multiplying long numbers takes more than linear time.
        self._left -= steps * (1 + int((total.bit_length() // 512) ** 1.6))
        if self._left < 0:
            raise TooCostlyError
