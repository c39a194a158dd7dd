"""The work of one question: how much it may take, and what it has found so far."""

from collections.abc import Callable, Hashable
from fractions import Fraction
from typing import Any

from ...runtime import Roller

STEPS = 5_000_000
MAX_CUT_OFF = Fraction(1, 10**6)
_FREE_WORK = 50  # reading a pool of dice is part of the step that made it
_WORK_PER_STEP = 2


class TooCostlyError(ValueError):
    """`part` is the innermost formula that was being weighed, and `rule` the one that holds it."""

    part: str | None = None
    rule: str | None = None
    field: str | None = None  # one to ask about, if all of a result's fields were too many
    too_shallow: tuple[str, float] | None = None  # a rule, and the share that its depth cuts off

    @property
    def hint(self) -> str:
        if self.too_shallow:
            return f"raise the `max_depth` of `{self.too_shallow[0]}`"
        if self.field:
            return f"ask about one field at a time, as in `{self.rule}(…).{self.field}`"
        return "ask about fewer dice, or about a count or a total in place of every face"

    def __str__(self) -> str:
        if self.too_shallow:
            rule, share = self.too_shallow
            return f"`{rule}` passes its `max_depth` in {share:.2g} of its rolls, which is too many"
        part = f"`{self.part}`" if self.part else "this"
        part = "all the fields" if self.field else part
        where = f" in `{self.rule}`" if self.rule else ""
        return f"weighing {part}{where} exactly would take more than {STEPS:,} steps"


class Budget:
    """Nothing is kept between questions, so whether one is refused never depends on another."""

    def __init__(self, steps: int = STEPS) -> None:
        self._steps = self.left = steps
        self._spent_before = 0  # on what is known, by the earlier cases of a series
        self.known: dict[Hashable, Any] = {}
        self.has_passed_max_depth = False  # some rolls were followed further than they could go

    def renew(self) -> None:
        self.left, self._spent_before = self._steps, 0
        self.known.clear()
        self.has_passed_max_depth = False

    def top_up(self) -> None:
        """Give the next case of a series all the steps. Forget what is known once it is large."""
        self._spent_before += self._steps - self.left
        self.left = self._steps
        if self._spent_before > self._steps:
            self.renew()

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

    def foresee(self, steps: int) -> None:
        """Refuse at once if so many steps, which are sure to come, cannot be paid for."""
        if steps > self.left:
            raise TooCostlyError

    def spend(self, steps: int, total: int = 1) -> None:
        """Pay for steps on weights as large as `total`, before they are taken."""
        # Multiplying long numbers takes more than linear time.
        words = total.bit_length() // 512
        self.left -= steps * (1 + int(words**1.6)) if words else steps
        if self.left < 0:
            raise TooCostlyError
