"""Offers the fixes for a project's faults, and works out all that are certain."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from ..diagnostics import Code, Diagnostic, Span
from ..editing.changes import FileChange, contents_after, joined
from ..editing.fixes import Offer, OfferMaker
from ..editing.hidden_faults import with_hidden_faults
from ..editing.links import LINK_FAULTS, BrokenLink
from ..frontend.source.files import book_of
from .driver import Project
from .run import Run
from .workspace import Workspace

_MOST_ROUNDS = 40  # one fault may hide the next
# A fix after which its own lines have one of these has misread them.
_MISREADINGS = (
    *(Code.YAML_SYNTAX, Code.WRONG_SHAPE, Code.ROW_LENGTH, Code.UNKNOWN_TYPE),
    *(Code.REPEATED_KEY, Code.REPEATED_ROW, Code.REPEATED_ID),
)


class Fixed(NamedTuple):
    fault: Diagnostic
    offer: Offer

    @property
    def span(self) -> Span:
        assert self.fault.span
        return self.fault.span


class Fixer:
    """The fixes for a project that has been checked."""

    def __init__(self, project: Project) -> None:
        self._project, self._maker = project, OfferMaker(project.sources)
        self._links_in = cache(self._broken_links)

    def offers(self, fault: Diagnostic, *, surveys_links: bool = True) -> list[Offer]:
        """Return the fixes for one of the project's faults, the likeliest first.

        Without a survey, which reads the whole book, a link is mended by spelling alone.
        """
        if surveys_links and fault.span and fault.code in LINK_FAULTS:
            links = self._links_in(book_of(fault.span.file.name))
            link = links.get((fault.span.file.name, fault.span.start))
            if link and link.is_writable and link.suggestions:
                return list(self._maker.of_link(link))
        return list(self._maker.of_hints(fault))

    def certain(self, faults: Iterable[Diagnostic], *, surveys_links: bool = True) -> list[Fixed]:
        """Return the certain fixes for faults in file order. Of two that touch, only the first."""
        found = [
            Fixed(fault, offer)
            for fault in faults
            for offer in self.offers(fault, surveys_links=surveys_links)
            if offer.is_certain
        ]
        kept, reached = [], defaultdict[str, int](lambda: -1)
        for fixed in found:
            edits, file = fixed.offer.change.edits, fixed.span.file.name
            if edits[0].start > reached[file]:
                kept.append(fixed)
                reached[file] = edits[-1].end
        return kept

    def _broken_links(self, book: str) -> dict[tuple[str, int], BrokenLink]:
        links = self._project.broken_links(book) if book in self._project.folders else []
        return {(each.mention.span.file.name, each.mention.span.start): each for each in links}


@dataclass
class FixPlan:
    """Fixes that are not written yet. A file may have several changes, one after the other."""

    fixed: list[Fixed] = field(default_factory=list)
    changes: list[FileChange] = field(default_factory=list)


def plan_fixes(workspace: Workspace, book: str | None) -> FixPlan:
    """Return the certain fixes, with those for the faults that they bring to light.

    They are made in the workspace, where each is seen to cure its fault, but not on the disk.
    """
    plan, failed = FixPlan(), set[object]()
    project = _checked(workspace, book)
    faults = with_hidden_faults(project.run.report)
    offered = Fixer(project).certain(faults)
    for _ in range(_MOST_ROUNDS):
        if not (fixes := [each for each in offered if _identity(each.fault) not in failed]):
            break
        changes = joined(each.offer.change for each in fixes)
        contents = contents_after(project.sources, changes)
        with workspace.trying(contents):
            later = _checked(workspace, book)
            later_faults = with_hidden_faults(later.run.report)
            if failures := _failures(fixes, faults, later_faults):
                failed |= {_identity(each.fault) for each in failures}
                continue
            offered = Fixer(later).certain(later_faults)
        for path, content in contents.items():
            workspace.edit(path, content)
        project, faults = later, later_faults
        plan.fixed += fixes
        plan.changes += changes
    plan.fixed.sort(key=lambda each: (each.span.file.name, each.span.line))
    return plan


def _checked(workspace: Workspace, book: str | None) -> Project:
    project = workspace.project(Run())
    with project.run.report.catching():
        project.check(book)
    return project


def _identity(fault: Diagnostic) -> object:
    """Return what a fault is known by from one check to the next: its line, but not its column."""
    return fault.code, str(fault.span), fault.message


def _failures(fixes: list[Fixed], before: list[Diagnostic], after: list[Diagnostic]) -> list[Fixed]:
    """Return the fixes whose fault is still there, or that have spoilt their line or the next."""
    known = set(map(_identity, before))
    placed = [(each, each.span) for each in after if each.span]
    left = {(each.code, at.file.name, at.start) for each, at in placed}
    spoilt = {
        (at.file.name, at.line - above)
        for each, at in placed
        if each.code in _MISREADINGS and _identity(each) not in known
        for above in range(1 + (each.code is Code.YAML_SYNTAX))
    }
    failures, shifts = [], defaultdict[str, int](int)
    for each in fixes:
        name = each.span.file.name
        is_left = (each.fault.code, name, each.span.start + shifts[name]) in left
        if is_left or (name, each.span.line) in spoilt:
            failures.append(each)
        shifts[name] += sum(len(new) - end + start for start, end, new in each.offer.change.edits)
    return failures
