"""Gives every definition its home, which is where links to it lead, and headings anchors."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby

from ....diagnostics import Code, Refusal
from ....model import Anchor, Constant, Embed, Excerpt, Mark, Prose, Rule, Table, Target
from ....model.display import folded, slug
from ....model.used_books import shows_borrowed
from ....util.numbering import Numbering
from ..draft_marks import DraftEmbed, DraftHeading, DraftHtmlAnchor, DraftMention
from .drafts import DraftPage, heading_words
from .embeds import Embedder
from .outline import Outline

MAX_NESTING = 20
MAX_EMBEDDED = 2_000

_LINK_INSTEAD = "link to some of them instead"


def lay_out(outline: Outline) -> None:
    """Resolve the outline's embeds, and give it its homes and anchors."""
    embedder = Embedder(outline)
    for id, definition in outline.definitions.items():
        if isinstance(definition, Table) and any(r.card.has(DraftEmbed) for r in definition.rows):
            rows = (replace(r, card=embedder.with_snippets(r.card)) for r in definition.rows)
            definition = replace(definition, rows=tuple(rows))
        if isinstance(definition, Rule) and definition.card:
            definition = replace(definition, card=embedder.with_snippets(definition.card))
        if definition.text.has(DraftEmbed):
            definition = replace(definition, text=embedder.with_embeds(definition.text))
        outline.definitions[id] = definition
    limits = _EmbedLimits(outline)
    for id in outline.definitions:
        limits.enforce(id)
    home_pages: dict[str, DraftPage] = {}
    for page in outline.pages.values():
        page.prose = embedder.with_embeds(page.prose)
        _assign_homes(outline, page, page.prose, home_pages)
    _append_unembedded(outline, home_pages)
    for page in outline.pages.values():
        page.prose = _Anchors(outline, page).anchored(page.prose)
    for id in outline.definitions:
        if home := home_pages.get(id):
            outline.homes[id] = Target(home.path, home.anchors[id])


def _embeds(prose: Prose) -> Iterator[Embed]:
    parts = prose.walk() if prose.has(Embed, Excerpt) else ()
    return (part for part in parts if isinstance(part, Embed) and not shows_borrowed(part))


class _EmbedLimits:
    """The limits on embedded definitions, measured from the inside so that order never counts."""

    def __init__(self, outline: Outline) -> None:
        self._definitions = outline.definitions
        self._report = outline.report
        self._open: set[str] = set()
        self._sizes: dict[str, int] = {}  # how many definitions each shows, itself included
        self._levels: dict[str, int] = {}  # how deep the embeds in each nest

    def enforce(self, id: str) -> None:
        """Empty a text that would show too much or never end, and warn of a deep one."""
        if id in self._sizes:
            return
        self._sizes[id], self._levels[id] = 1, 0
        self._open.add(id)
        try:
            for embed in _embeds(self._definitions[id].text):
                self._add(id, embed)
        except Refusal as refusal:
            self._report.extend(refusal.diagnostics)
            self._definitions[id] = replace(self._definitions[id], text=Prose())
            self._sizes[id], self._levels[id] = 1, 0
        self._open.remove(id)

    def _add(self, id: str, embed: Embed) -> None:
        for inner in embed.ids:
            if inner in self._open:
                message = f"`{inner}` would be embedded inside itself"
                raise Refusal.of(Code.CYCLE, embed.span, message, f"link to it: `[[{inner}]]`")
            if len(self._open) >= MAX_EMBEDDED:
                raise _too_many(embed)
            self.enforce(inner)
            self._sizes[id] += self._sizes[inner]
            self._levels[id] = max(self._levels[id], self._levels[inner] + 1)
            if self._sizes[id] > MAX_EMBEDDED:
                raise _too_many(embed)
            if self._levels[inner] + 1 == MAX_NESTING:
                message = f"embeds nest {MAX_NESTING} deep here, which is hard to read and slow"
                self._report.warning(Code.LIMIT, embed.span, message, _LINK_INSTEAD)


def _too_many(embed: Embed) -> Refusal:
    message = f"one embed may show at most {MAX_EMBEDDED:,} definitions"
    return Refusal.of(Code.LIMIT, embed.span, message, _LINK_INSTEAD)


def _assign_homes(
    outline: Outline, page: DraftPage, prose: Prose, homes: dict[str, DraftPage]
) -> None:
    """Make `page` the home of what `prose` embeds that has none. A row's page is no home."""
    for embed in _embeds(prose):
        for id in embed.ids if page.written and not embed.picked else ():
            if homes.setdefault(id, page) is page:
                _assign_homes(outline, page, outline.definitions[id].text, homes)


def _append_unembedded(outline: Outline, homes: dict[str, DraftPage]) -> None:
    """Embed each definition that has no home yet at the end of its own file's page."""
    context = outline.context
    pages = {page.written: page for page in outline.pages.values() if page.written}
    own: dict[DraftPage, list[str]] = {}
    for id, written in context.registry.written.items():
        hidden = written.shape.hidden if written.shape else None
        if written.page in pages and not context.flag(hidden):
            ids = own.setdefault(pages[written.page], [])
            if outline.has_words(id):
                ids.append(id)
    texts = (outline.definitions[id].text for ids in own.values() for id in ids)
    nested = {id for text in texts for each in _embeds(text) if not each.picked for id in each.ids}
    for page, ids in own.items():
        left = [id for id in ids if id not in homes and id not in nested]
        parts: list[str | Mark] = []
        runs = groupby(left, lambda id: isinstance(outline.definitions[id], Constant))
        for is_constant, run in runs:
            for group in [tuple(run)] if is_constant else [(id,) for id in run]:
                parts += ["\n\n", Embed(group, appended=True)]
        _assign_homes(outline, page, Prose(tuple(parts)), homes)
        if not parts and page.written and not page.written.prose and page.path:
            # All that the file defines is shown elsewhere, so its page only points there.
            page.is_listed = False
            for id in ids:
                parts += ["\n- ", DraftMention(id, outline.definitions[id].title)]
        page.prose = Prose((*page.prose.parts, *parts)) if parts else page.prose


class _Anchors:
    """The anchors of one page. Headings choose first, so embedding a table never moves one."""

    def __init__(self, outline: Outline, page: DraftPage) -> None:
        self._outline = outline
        self._page = page
        self._numbering = Numbering(page.sections)
        self._latest_heading = ""

    def anchored(self, prose: Prose) -> Prose:
        key, work = ("headings", self._page.path), partial(self._headings_of, prose)
        prose, sections = self._outline.context.recall(key, prose, work)
        self._page.sections.update(sections)
        for part in prose.walk() if prose.has(Embed, Excerpt) else ():
            if isinstance(part, Anchor):
                self._latest_heading = part.name
            elif isinstance(part, Embed) and not shows_borrowed(part):
                self._name_definitions(part)
        return prose

    def _headings_of(self, prose: Prose) -> tuple[Prose, dict[str, str]]:
        return self._with_headings_named(prose), dict(self._page.sections)

    def _with_headings_named(self, prose: Prose) -> Prose:
        """Return the prose with anchors. Its own headings choose before those of its snippets."""
        parts = list(filter(None, map(self._named, prose.parts)))
        for at, part in enumerate(parts):
            if isinstance(part, Excerpt):
                parts[at] = replace(part, prose=self._with_headings_named(part.prose))
        return Prose(tuple(parts))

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
        return self._numbering.unclaimed(name.lstrip("_") or "section")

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
