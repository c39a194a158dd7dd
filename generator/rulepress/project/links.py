"""Lists and repairs a project's broken links, whatever else is wrong with its books."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from ..diagnostics import Severity
from ..editing.links import LINK_FAULTS, BrokenLink, Repair, write_repairs
from .driver import Project
from .run import Run

Chooser = Callable[[list[BrokenLink]], Iterable[Repair]]


@dataclass(frozen=True)
class LinkSurvey:
    root: Path
    links: list[BrokenLink]
    other_errors: int
    repaired: list[Repair] = field(default_factory=list)


def survey_links(folder: Path, book: str | None) -> LinkSurvey:
    project = Project.find(folder, Run())  # a run of its own, which keeps the other faults out
    links = [link for id in project.chosen(book) for link in project.broken_links(id)]
    errors = (each for each in project.run.report if each.severity is Severity.ERROR)
    return LinkSurvey(project.root, links, sum(each.code not in LINK_FAULTS for each in errors))


def repair_links(folder: Path, book: str | None, run: Run, choose: Chooser | None) -> LinkSurvey:
    """Write the confident repairs and those that `choose` picks, and return what is left."""
    before = survey_links(folder, book)
    repairs = [Repair(link.mention, link.confident) for link in before.links if link.confident]
    doubtful = [link for link in before.links if link.is_writable and not link.confident]
    if choose and doubtful:
        repairs += choose(doubtful)
    written = write_repairs(repairs, run.report)
    after = survey_links(folder, book) if written else before
    return LinkSurvey(after.root, after.links, after.other_errors, written)
