"""Turns the fixes that diagnostics carry, and the repairs of links, into edits to files."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from ..diagnostics import Diagnostic, Respelling, Rewrite, SourceFile, Span, fixes_in
from ..diagnostics.places import Edit
from ..frontend.source.files import DecodedFile, Sources
from .changes import FileChange, path_of
from .changes.splicing import in_order
from .changes.values import Document, respelt_literal
from .links import BrokenLink, Repair, repair_edits


@dataclass(frozen=True)
class Offer:
    """A fix that is ready to be written. Only a certain one is written without asking."""

    title: str
    is_certain: bool
    change: FileChange


class OfferMaker:
    """Spells fixes as their files demand. It takes each file apart only once."""

    def __init__(self, sources: Sources) -> None:
        self._sources, self._document = sources, cache(Document)

    def of_hints(self, diagnostic: Diagnostic) -> Iterator[Offer]:
        """Yield the fixes that can be written, which none in a workbook or a release can."""
        place = diagnostic.span
        if not place or not isinstance(place.file, DecodedFile):
            return
        for fix in fixes_in(diagnostic.hints):
            if isinstance(fix, Rewrite):
                edits = list(fix.edits) if fix.file is place.file else []
            else:
                edits = self._respelt(fix, fix.span or place)
            if edits:
                yield self._offer(fix.title, fix.is_certain, place.file, edits)

    def of_link(self, link: BrokenLink) -> Iterator[Offer]:
        """Yield a repair for each of a writable link's suggestions."""
        file = link.mention.span.file
        for each in link.suggestions:
            if edits := repair_edits(self._document(file), [Repair(link.mention, each)]):
                title = f"Link to `{link.as_typed(each)}` ({each.reason})"
                yield self._offer(title, each is link.confident, file, edits)

    def _offer(self, title: str, is_certain: bool, file: SourceFile, edits: list[Edit]) -> Offer:
        path = path_of(self._sources, file.name)
        return Offer(title, is_certain, FileChange(path, file, in_order(edits)))

    def _respelt(self, fix: Respelling, span: Span) -> list[Edit]:
        """Return the edits, or none unless the old words stand there once and on their own."""
        value = self._document(span.file).value_at(span)
        start, end = value.range_of(span)
        typed = value.text[start:end]
        if (literal := respelt_literal(typed, fix.typed, fix.meant)) != typed:
            return value.in_file([Edit(start, end, literal)])
        found = list(re.finditer(rf"(?<![\w ]){re.escape(fix.typed)}(?![\w ])", typed))
        if len(found) != 1 or fix.typed == fix.meant:
            return []
        return value.in_file([Edit(start + found[0].start(), start + found[0].end(), fix.meant)])
