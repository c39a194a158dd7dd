"""Makes each embed of a page show that page in the new book, or else turns it into a link."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from ...diagnostics import Code, Report
from ...diagnostics.places import Edit
from ...frontend.resolve.pages.outline import Outline
from ...frontend.source.files import path_in_book
from ...frontend.source.markdown import WikiLink
from ..imported_page import ImportedPage
from ..markdown_text import marks_in

_MOST_ROUNDS = 10  # each finds what the faults of the round before stood in the way of


@dataclass
class PageEmbeds:
    """The embeds of pages and sections that an import has kept so far."""

    report: Report
    _targets: dict[ImportedPage, set[str]] = field(default_factory=dict)

    def keep(self, page: ImportedPage, target: str) -> str:
        """Return the embed of this target, which `settle` will check."""
        self._targets.setdefault(page, set()).add(target)
        return f"![[{target}]]"

    def settle(self, check: Callable[[Report], Outline]) -> None:
        """Mend the embeds until `check`, which reads the pages as they stand, accepts them."""
        if not self._targets:
            return
        for _ in range(_MOST_ROUNDS):
            faults = Report()
            outline = check(faults)
            if not self._set_apart_from_tables(outline) and not self._unembed_faulty(faults):
                return
        for page in self._targets:
            reason = "too many embeds depend on each other"
            page.edit([self._as_link(page, embed, reason) for embed in self._embeds(page)])

    def _set_apart_from_tables(self, outline: Outline) -> bool:
        """Add `.md` to each name that a table has too, and return whether there was one."""
        is_changed = False
        for page, targets in self._targets.items():
            edits = []
            for embed in self._embeds(page):
                name, mark, section = embed.target.partition("#")
                if outline.find_definitions(name) or outline.find_definitions(embed.target):
                    targets.add(target := f"{name}.md{mark}{section}")
                    edits.append(Edit(embed.start, embed.end, f"![[{target}]]"))
            page.edit(edits)
            is_changed |= bool(edits)
        return is_changed

    def _unembed_faulty(self, faults: Report) -> bool:
        """Make a link of each embed that has a fault, and return whether there was one."""
        spans = ((fault.span, fault.message) for fault in faults if fault.span)
        reasons = {(path_in_book(at.file.name), at.text): message for at, message in spans}
        is_changed = False
        for page in self._targets:
            embeds = ((e, reasons.get((f"{page.name}.md", e.target))) for e in self._embeds(page))
            edits = [self._as_link(page, embed, reason) for embed, reason in embeds if reason]
            page.edit(edits)
            is_changed |= bool(edits)
        return is_changed

    def _embeds(self, page: ImportedPage) -> Iterator[WikiLink]:
        for mark in marks_in(page.text):
            if isinstance(mark, WikiLink) and mark.embeds and mark.target in self._targets[page]:
                yield mark

    def _as_link(self, page: ImportedPage, embed: WikiLink, reason: str) -> Edit:
        message = f"this embed is now a link, since {reason}"
        place = page.place(embed.start, embed.target)
        self.report.warning(Code.BAD_EMBED, place, message, "embed a smaller section, if you like")
        return Edit(embed.start, embed.start + len("!"), "")
