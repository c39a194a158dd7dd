"""Goes through a book's links, and pairs each broken one with its suggestions."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, cached_property

from ...diagnostics import Code, Diagnostic, Refusal, Report, Span, Text
from ...frontend.resolve.library import BookResolver
from ...frontend.resolve.pages.dead_links import NAME_ANYTHING, lost_link
from ...frontend.source.markdown import page_placeholder
from ...model import Book, Target
from ...releases import Edition
from ...util.collector import making_lasting_objects
from ..quiet_linker import QuietLinker
from .mentions import LinkSyntax, Mention, mentions_in, mentions_of
from .passages import line_at
from .places import LinkTargets
from .ranking import Ranker
from .suggestions import Suggester, Suggestion

_LOST = (Code.LOST_LINK, Code.PAGE_PLACEHOLDER)
LINK_FAULTS = (*_LOST, Code.DEAD_LINK, Code.DEAD_ANCHOR, Code.AMBIGUOUS_LINK)
_MOST_HINTS = 3

Releases = Callable[[], list[Edition]]  # newest first; read only if a link is broken


@dataclass(frozen=True)
class BrokenLink:
    mention: Mention
    fault: Diagnostic
    suggester: Suggester

    @cached_property
    def suggestions(self) -> list[Suggestion]:
        return self.suggester.suggestions(self.mention, self.fault)

    @property
    def confident(self) -> Suggestion | None:
        return next((each for each in self.suggestions if each.is_confident), None)

    @property
    def is_writable(self) -> bool:
        return self.mention.passage.path is not None

    def as_typed(self, suggestion: Suggestion) -> str:
        """Return the suggestion in the style of this link."""
        if self.mention.syntax in (LinkSyntax.ADDRESS, LinkSyntax.EMPTY_IMAGE):
            return suggestion.address
        return f"{'!' if self.mention.syntax is LinkSyntax.EMBED else ''}[[{suggestion.target}]]"


@making_lasting_objects()
def broken_links(
    library: BookResolver, book: Book, report: Report, releases: Releases
) -> list[BrokenLink]:
    """Return the broken links in file order. `report` holds the book's faults."""
    outline = library.outline(book.id)
    assert outline
    places, linker = LinkTargets(outline), QuietLinker(outline, library.outline)
    mentions = list(mentions_of(outline))
    faults = dict(_faults(places, mentions, report))
    if not faults:
        return []

    def target_of(link: Mention) -> Target | None:
        assert link.name is not None
        page = None if link.page is None else places.outline.pages[link.page]
        with suppress(Refusal):
            return linker.target_of(link.name, page, is_ordinary=link.syntax is LinkSyntax.ADDRESS)
        return None

    targets = {
        each: target_of(each)
        for each in mentions
        if each.name and each not in faults and each.syntax is not LinkSyntax.EMBED
    }
    working = {
        link: places.canonical(target)
        for link, target in targets.items()
        if target and not target.book and not target.is_file
    }
    other_book = cache(lambda id: LinkTargets(other) if (other := library.outline(id)) else None)
    suggester = Suggester(places, Ranker(places, book, working, releases()), other_book, target_of)
    links = (BrokenLink(link, fault, suggester) for link, fault in faults.items())
    return sorted(links, key=lambda each: (each.mention.span.file.name, each.mention.span.start))


def add_hints(library: BookResolver, book: Book, report: Report, releases: Releases) -> None:
    """Give suggestions to each link in `report` that lacks them."""
    faults = (each for each in report if each.code in LINK_FAULTS)
    lacking = {each for each in faults if each.code in _LOST or each.hints == (NAME_ANYTHING,)}
    for link in broken_links(library, book, report, releases) if lacking else ():
        if link.fault in lacking and link.suggestions:
            kept = () if link.fault.code in _LOST else link.fault.hints
            report.revise(replace(link.fault, hints=(*_hints(link), *kept)))


def _hints(link: BrokenLink) -> Iterator[str]:
    for each in [link.confident] if link.confident else link.suggestions[:_MOST_HINTS]:
        yield f"did you mean `{link.as_typed(each)}`? ({each.reason})"
    if link.confident:
        yield "`rulepress links --fix` writes it"


def _faults(
    places: LinkTargets, mentions: Iterable[Mention], report: Report
) -> Iterator[tuple[Mention, Diagnostic]]:
    """Yield each fault with its link, and the lost links that the compiler did not reach."""
    reported = ((each.span, each) for each in report if each.span and each.code in LINK_FAULTS)
    prefix = f"{places.folder}/"
    waiting = {(at.file.name, at.start): f for at, f in reported if at.file.name.startswith(prefix)}
    lines_with_lost: set[str] = set()
    for link in mentions:
        if link.name is None:
            lines_with_lost.add(str(link.span))
        if fault := waiting.pop((link.span.file.name, link.span.start), None):
            yield link, fault
        elif link.syntax is LinkSyntax.PAGE_NUMBER:
            yield link, page_placeholder(link.span)
        elif link.name is None:
            yield link, lost_link(places.outline, link.label, link.span).diagnostics[0]
    for fault in waiting.values():
        # The compiler places a link in a CSV cell with quotes only roughly.
        if fault.span and not (fault.code in _LOST and str(fault.span) in lines_with_lost):
            yield _unwritable(fault.span), fault


def _unwritable(span: Span) -> Mention:
    """Return a link in a workbook or in `nav`, which is never rewritten."""
    line, at = line_at(span), span.column - 1
    near = min(mentions_in(line), key=lambda each: abs(each.start - at), default=None)
    return near or Mention(line, LinkSyntax.WIKI, at, at, name=Text(span.text, span))
