"""Counts the work of one question, so that a hopeless one is refused at once."""

from ..formula import tree
from ..formula.printer import formula_text

STEPS = 5_000_000


class TooCostlyError(ValueError):
    """`part` is the innermost formula that was being weighed, and `rule` the one that holds it."""

    part: tree.Expr | None = None
    rule: str | None = None

    def __str__(self) -> str:
        part = f"`{formula_text(self.part)}`" if self.part else "this"
        where = f" in `{self.rule}`" if self.rule else ""
        return f"weighing {part}{where} exactly would take more than {STEPS:,} steps"


class Budget:
    def __init__(self) -> None:
        self.left = STEPS

    def spend(self, steps: int, total: int = 1) -> None:
        """Pays for steps on weights as large as `total`, before they are taken."""
        self.left -= steps * (1 + total.bit_length() // 512)
        if self.left < 0:
            raise TooCostlyError
