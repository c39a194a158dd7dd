"""Gives every definition its home, and every heading its anchor."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from ...book import Anchor, Constant, Embed, Mark, Prose, Target
from ...diagnostics import Code, Diagnostic
from ...display import folded, slug, unclaimed
from ..prose import DraftHeading, DraftHtmlAnchor, DraftMention
from .drafts import DraftPage, heading_words
from .embeds import with_embeds
from .outline import Outline

MAX_NESTING = 20
MAX_EMBEDDED = 2_000


def lay_out(outline: Outline) -> None:
    for id, definition in outline.definitions.items():
        outline.definitions[id] = replace(definition, text=with_embeds(outline, definition.text))
    sizes: dict[str, int] = {}
    for id in outline.definitions:
        _drop_endless_embeds(outline, [id], sizes)
    home_pages: dict[str, DraftPage] = {}
    for page in outline.pages.values():
        page.prose = with_embeds(outline, page.prose)
        _settle(outline, page, page.prose, home_pages)
    _append_the_homeless(outline, home_pages)
    for page in outline.pages.values():
        page.prose = _Anchors(outline, page).anchored(page.prose)
    outline.homes = {
        id: Target(home_pages[id].path, home_pages[id].anchors[id])
        for id in outline.definitions
        if id in home_pages
    }


def _embeds(prose: Prose) -> Iterator[Embed]:
    return (part for part in prose.parts if isinstance(part, Embed))


def _drop_endless_embeds(outline: Outline, path: list[str], sizes: dict[str, int]) -> int:
    """How many definitions the last on `path` shows, once those that never end are dropped."""
    definition = outline.definitions[path[-1]]
    if definition.id in sizes:
        return sizes[definition.id]
    size = 1
    for embed in _embeds(definition.text):
        again = next((id for id in embed.ids if id in path), None)
        if not again and len(path) < MAX_NESTING:
            size += sum(_drop_endless_embeds(outline, [*path, id], sizes) for id in embed.ids)
        if again or len(path) >= MAX_NESTING or size > MAX_EMBEDDED:
            outline.context.report.extend([_endless(embed, again)])
            outline.definitions[definition.id], size = replace(definition, text=Prose()), 1
            break
    sizes[definition.id] = size
    return size


def _endless(embed: Embed, again: str | None) -> Diagnostic:
    if again:
        message = f"`{again}` would be embedded inside itself"
        return Diagnostic.error(Code.CYCLE, embed.span, message, f"link to it: `[[{again}]]`")
    message = f"embeds may nest {MAX_NESTING} deep, and show {MAX_EMBEDDED:,} definitions in one"
    return Diagnostic.error(Code.LIMIT, embed.span, message, "link to some of them instead")


def _settle(outline: Outline, page: DraftPage, prose: Prose, homes: dict[str, DraftPage]) -> None:
    """Makes `page` the home of what `prose` embeds that has none. A row's page is no home."""
    for embed in _embeds(prose):
        for id in embed.ids if page.written and not embed.picked else ():
            if homes.setdefault(id, page) is page:
                _settle(outline, page, outline.definitions[id].text, homes)


def _append_the_homeless(outline: Outline, homes: dict[str, DraftPage]) -> None:
    context = outline.context
    pages = {page.written: page for page in outline.pages.values() if page.written}
    own: dict[DraftPage, list[str]] = {}
    for id, written in context.registry.written.items():
        if written.page in pages and not context.flag(
            written.shape.hidden if written.shape else None
        ):
            own.setdefault(pages[written.page], []).append(id)
    texts = (outline.definitions[id].text for ids in own.values() for id in ids)
    nested = {id for text in texts for each in _embeds(text) if not each.picked for id in each.ids}
    for page, ids in own.items():
        left = [id for id in ids if id not in homes and id not in nested]
        parts: list[str | Mark] = []
        for is_constant, run in groupby(
            left, lambda id: isinstance(outline.definitions[id], Constant)
        ):
            for group in [tuple(run)] if is_constant else [(id,) for id in run]:
                parts += ["\n\n", Embed(group, appended=True)]
        _settle(outline, page, Prose(tuple(parts)), homes)
        if not parts and page.written and not page.written.prose and page.path:
            # All that the file defines is shown elsewhere, so its page only points there.
            page.is_listed = False
            for id in ids:
                parts += ["\n- ", DraftMention(id, outline.definitions[id].title)]
        page.prose = Prose((*page.prose.parts, *parts))


class _Anchors:
    """Headings choose their anchors first, so embedding a table never moves one."""

    def __init__(self, outline: Outline, page: DraftPage) -> None:
        self._outline = outline
        self._page = page
        self._latest_heading = ""

    def anchored(self, prose: Prose) -> Prose:
        parts = [self._named(part) for part in prose.parts]
        for part in parts:
            if isinstance(part, Anchor):
                self._latest_heading = part.name
            elif isinstance(part, Embed):
                self._name_definitions(part)
        return Prose(tuple(filter(None, parts)))

    def _named(self, part: str | Mark) -> str | Mark:
        sections = self._page.sections
        if isinstance(part, DraftHtmlAnchor):
            sections.setdefault(part.name, part.name)
            return ""
        if not isinstance(part, DraftHeading):
            return part
        words = heading_words(self._outline.context, part)
        name = self._unclaimed(part.own_anchor or slug(words))
        sections[name] = words
        return Anchor(name)

    def _unclaimed(self, name: str) -> str:
        # The theme's own ids start with `__`.
        return unclaimed(name.lstrip("_") or "section", self._page.sections)

    def _name_definitions(self, embed: Embed) -> None:
        page = self._page
        for id in embed.ids if embed.rows is None else ():
            definition = self._outline.definitions[id]
            if id in page.anchors:
                continue
            # Under a heading that says the same, a definition shares it in place of having its own.
            heading = page.sections.get(self._latest_heading, "")
            if folded(heading) == folded(definition.title) and not isinstance(definition, Constant):
                page.anchors[id] = self._latest_heading
            else:
                page.anchors[id] = self._unclaimed(slug(id))
                page.sections[page.anchors[id]] = definition.title
            self._latest_heading = ""
            for inner in _embeds(definition.text):
                self._name_definitions(inner)
