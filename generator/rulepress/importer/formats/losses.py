"""Gathers what one original loses, so that each kind of loss gives one warning."""

from collections import Counter
from typing import NamedTuple

from ...diagnostics import Code, Report, SourceFile, Span


class Loss(NamedTuple):
    message: str  # in which `{}` may stand for the first example
    hint: str


HIDDEN = Loss(
    "the original hides this, so only a comment now holds it",
    "to publish it, move it out of the comment in the book",
)
PAGE_NUMBERS = Loss(
    "a site has no page numbers, so those in the contents are left out",
    "each line still links to its heading",
)
EQUATION = Loss(
    "the equation `{}` is kept as plain characters", "check that it still reads rightly"
)
FOOTERS = Loss(
    "a site has no running headers, footers or page numbers, so `{}` is left out",
    "words for the foot of every page go under `credit` or `license` in book.yaml",
)


class Losses:
    def __init__(self, file: SourceFile) -> None:
        self.file = file
        self._first: dict[Loss, tuple[int, str]] = {}
        self._counts = Counter[Loss]()
        self.lines = set[int]()  # all on which something is lost

    def add(self, loss: Loss, line: int, example: str = "") -> None:
        """Count a loss on a line of the original, which is counted from 0."""
        if loss not in self._first or line < self._first[loss][0]:
            self._first[loss] = line, example
        self._counts[loss] += 1
        self.lines.add(line)

    def warn(self, report: Report) -> None:
        """Report each kind at its first line, with the number of others."""
        for loss, (number, example) in self._first.items():
            words = " ".join(example.split())
            message = loss.message.replace("{}", words if len(words) < 60 else f"{words[:56]}…")
            if others := self._counts[loss] - 1:
                message += f" (and {others} more like it)"
            line = self.file.line(number)
            # A report keeps one warning for each place, and a whole file may be one line.
            own_file = SourceFile(self.file.name, self.file.text)
            place = Span(own_file, line.start, line.end)
            report.warning(Code.LOST_IN_IMPORT, place, message, loss.hint)
