"""What a broken link may have meant: a page, a heading, a definition to embed, or a file."""

import posixpath
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from urllib.parse import unquote

from ...diagnostics import Code, Diagnostic, Text
from ...diagnostics.similarity import Spellings
from ...frontend.resolve.addresses import without_ending
from ...frontend.resolve.pages.dead_links import FILE_ENDING, WEB_SITE, names_a_hidden_page
from ...frontend.resolve.pages.outline import Outline
from ...model import Target
from ...model.display import folded
from ...util.grouping import grouped
from .mentions import LinkSyntax, Mention, is_placeholder
from .places import LinkTargets, relative
from .ranking import Ranked, Ranker
from .spelling import SpellingIndex, close_spellings

MOST_SUGGESTIONS = 5

_ALIKE = "it is spelt much alike"
_EXPORT_SUFFIX = re.compile(r"[ -][0-9a-f]{32}$|\.html?$")


@dataclass(frozen=True)
class Suggestion:
    target: str  # what goes between `[[ ]]`
    address: str  # the same, for an ordinary link
    file: str  # where it is defined
    reason: str
    is_confident: bool = False


@dataclass(frozen=True)
class Suggester:
    places: LinkTargets
    ranker: Ranker
    other_book: Callable[[str], LinkTargets | None]
    target_of: Callable[[Mention], Target | None]

    def suggestions(self, link: Mention, fault: Diagnostic) -> list[Suggestion]:
        distinct: dict[str, Suggestion] = {}
        for each in self._candidates(link, fault):
            distinct.setdefault(each.target, each)
        found = list(distinct.values())[:MOST_SUGGESTIONS]
        # "Page xx" may be a Roman numeral, and its sentence may need other words around a link.
        is_doubtful = link.syntax in (LinkSyntax.PAGE_NUMBER, LinkSyntax.EMPTY_IMAGE)
        if is_doubtful or link.passage.path is None:
            return [replace(each, is_confident=False) for each in found]
        return found

    def _candidates(self, link: Mention, fault: Diagnostic) -> list[Suggestion]:
        typed = str(link.name or "")
        typed = unquote(typed) if link.syntax is LinkSyntax.ADDRESS else typed
        name, _, section = (each.strip() for each in typed.partition("#"))
        if link.syntax is LinkSyntax.EMPTY_IMAGE:
            return self._files(link, link.label)
        if link.syntax is LinkSyntax.ADDRESS and WEB_SITE.match(name):
            return []
        if FILE_ENDING.search(_EXPORT_SUFFIX.sub("", name)):
            return self._files(link, name)
        if link.syntax is LinkSyntax.EMBED:
            return self._definitions(embedded_name(typed))
        if fault.code is Code.DEAD_ANCHOR:
            return self._sections(link, name, section)
        book, colon, rest = name.partition(":")
        if colon and (other := self.other_book(book.strip())):
            return _in_other_book(link, other, rest.strip(), section)
        return self._pages(link, "" if is_placeholder(name) else name, section, fault.code)

    def _pages(self, link: Mention, name: str, section: str, code: Code) -> list[Suggestion]:
        outline = self.places.outline
        ranked = self.ranker.rank(link, _EXPORT_SUFFIX.sub("", without_ending(name)))
        if code is Code.AMBIGUOUS_LINK:
            order = {each.target.path: at for at, each in enumerate(ranked)}
            meant = filter(None, map(self.places.target_of, outline.find(name)))
            targets = sorted(meant, key=lambda target: order.get(target.path, len(order)))
            ranked = [Ranked(target, "it is one of those with this name") for target in targets]
        elif name and _is_hidden(outline, name):
            ranked = _doubtful(ranked)
        best = (self._with_section(link, each, section) for each in ranked[:MOST_SUGGESTIONS])
        return [_suggestion(self.places, link, each) for each in best]

    def _with_section(self, link: Mention, ranked: Ranked, section: str) -> Ranked:
        if not section:
            return ranked
        name = Text(f"{self.places.link_name(ranked.target)}#{section}", link.span)
        if target := self.target_of(replace(link, syntax=LinkSyntax.WIKI, name=name)):
            return replace(ranked, target=target)
        return Ranked(ranked.target, f"{ranked.reason}, but it has no heading `{section}`")

    def _sections(self, link: Mention, name: str, section: str) -> list[Suggestion]:
        """Return a heading that was renamed, is misspelt or has moved, and then the page."""
        whole_page = replace(link, name=Text(name, link.span))
        page = self.target_of(whole_page) if name else Target(link.page or "")
        if page is None or page.is_file:
            return []
        other = self.other_book(page.book) if page.book else None
        places = other or self.places
        close = places.spellings_by_page[page.path].close_to(section)
        misspelt = [Ranked(target, _ALIKE, is_sure) for target, is_sure in close]
        namesakes = places.by_spelling.get(folded(section), [])[: 4 * MOST_SUGGESTIONS]
        moved = [Ranked(each.target, "this page has a heading of that name") for each in namesakes]
        if not other and (successor := self.ranker.successor_of(page.path, section)):
            ranked = [successor, *_doubtful(moved + misspelt)]
        else:
            ranked = [*moved, *_doubtful(misspelt)] if moved else misspelt
        ranked.append(Ranked(Target(page.path), "the page is there, without that heading"))
        return [_suggestion(places, link, each, page.book) for each in ranked]

    def _definitions(self, name: str) -> list[Suggestion]:
        written = self.places.outline.context.registry.written
        return [
            Suggestion(id, id, written[id].id.span.file.name, _ALIKE, is_sure)
            for id, is_sure in self._definition_spellings.close_to(name)
        ]

    @cached_property
    def _definition_spellings(self) -> SpellingIndex[str]:
        definitions = self.places.outline.definitions.items()
        return SpellingIndex((text, id) for id, each in definitions for text in (id, each.title))

    @cached_property
    def _file_spellings(self) -> Spellings:
        return Spellings(self._paths_by_name)

    @cached_property
    def _paths_by_name(self) -> dict[str, list[str]]:
        paths = self.places.outline.assets
        return grouped((posixpath.basename(path).casefold(), path) for path in paths)

    def _files(self, link: Mention, name: str) -> list[Suggestion]:
        """Return files with a like name. Only a moved one is sure, as others may be a series."""
        typed = posixpath.basename(name.replace("\\", "/")).casefold()
        found = []
        for spelling in close_spellings(typed, self._file_spellings):
            paths = self._paths_by_name[spelling]
            is_same = spelling == typed
            reason = "this file has the same name" if is_same else _ALIKE
            for path in paths[:MOST_SUGGESTIONS]:
                file = f"{self.places.folder}/{path}"
                address = relative(file, link.span.file.name)
                is_confident = is_same and len(paths) == 1
                found.append(Suggestion(path, address, file, reason, is_confident))
        return found


def embedded_name(target: str) -> str:
    """Return `gear` in `![[gear where cost < 5]]`."""
    return re.split(r"\s+where\s", target)[0]


def _doubtful(ranked: list[Ranked]) -> list[Ranked]:
    return [replace(each, is_confident=False) for each in ranked]


def _in_other_book(link: Mention, places: LinkTargets, name: str, section: str) -> list[Suggestion]:
    book = places.outline.context.registry.book.id
    return [
        _suggestion(places, link, Ranked(target, _ALIKE, is_sure and not section), book)
        for target, is_sure in places.spellings.close_to(posixpath.basename(name))
    ]


def _suggestion(places: LinkTargets, link: Mention, ranked: Ranked, book: str = "") -> Suggestion:
    target = ranked.target
    return Suggestion(
        (f"{book}:" if book else "") + places.link_name(target),
        places.address(target, link.span.file.name),
        places.file_of(target),
        ranked.reason,
        ranked.is_confident,
    )


def _is_hidden(outline: Outline, name: str) -> bool:
    """Return whether the link is right, but its target is hidden."""
    homeless = (each for each in outline.find_definitions(name) if each.id not in outline.homes)
    return any(homeless) or names_a_hidden_page(outline, name)
