"""Fills each embed of a page or a section with a copy, once all pages have their links."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache

from ....diagnostics import Code, Refusal
from ....model import Anchor, Book, Card, Embed, Excerpt, Mark, Page, Prose, Table, Target
from ....model.display import folded
from ....model.used_books import shows_borrowed
from ....util.numbering import Numbering
from .anchors import anchor_on
from .dead_links import dead_anchor
from .drafts import DraftPage
from .embeds import DraftCopy
from .nesting import Nesting
from .outline import Outline
from .sections import Section, Sections


def with_copies(outline: Outline, book: Book) -> Book:
    """Return the book with a copy in place of each embed of a page or a section."""
    texts = (*(page.prose for page in book.pages), *(d.text for d in book.definitions.values()))
    parts = (part for text in texts if text.has(DraftCopy, Excerpt) for part in text.walk())
    if not any(isinstance(part, DraftCopy) for part in parts):
        return book
    copier = _Copier(outline, book)
    pages = tuple(replace(page, prose=copier.of_page(page)) for page in book.pages)
    definitions = {id: replace(d, text=copier.of_text(id)) for id, d in book.definitions.items()}
    return replace(book, pages=pages, definitions=definitions)


class _FreeAnchors:
    """Gives copies the anchors that a page's own headings and definitions have left."""

    def __init__(self, page: DraftPage) -> None:
        self._taken = {*page.sections}
        self._numbering = Numbering(self._taken)

    def claim(self, name: str) -> str:
        self._taken.add(claimed := self._numbering.unclaimed(name))
        return claimed


@dataclass
class _Scope:
    """A text that is being filled: a page's own, a definition's, or one copy."""

    page: DraftPage | None  # that it was written on
    free: _FreeAnchors | None  # None in a definition's text, which may stand on many pages
    is_copy: bool = False
    headings: dict[str, str] = field(default_factory=dict)  # a copy's anchors, by the original's
    shown: list[str] = field(default_factory=list)  # the ids of the definitions in it


class _Copier:
    def __init__(self, outline: Outline, book: Book) -> None:
        self._outline, self._book = outline, book
        self._nesting = Nesting()
        self._sections = cache(lambda path: list(_sections_in(book.page_at[path].prose)))

    def of_page(self, page: Page) -> Prose:
        draft = self._outline.pages[page.path]
        return self._outermost(page.prose, _Scope(draft, _FreeAnchors(draft)))

    def of_text(self, id: str) -> Prose:
        text = self._book.definitions[id].text
        return self._outermost(text, _Scope(self._outline.page_of(id), None))

    def _outermost(self, prose: Prose, scope: _Scope) -> Prose:
        if not prose.has(DraftCopy, Excerpt, Embed):
            return prose
        self._nesting.start_text()
        with self._outline.report.catching():
            return self._filled(prose, scope)
        return Prose(tuple(p for p in prose.parts if not isinstance(p, DraftCopy | Excerpt)))

    def _filled(self, prose: Prose, scope: _Scope, above: str = "") -> Prose:
        """Return the prose with its copies. `above` is the heading that it stands under."""
        self._nesting.count(prose)
        parts: list[str | Mark] = []
        for part in prose.parts:
            match part:
                case Anchor(name):
                    above = scope.page.sections.get(name, "") if scope.page else ""
                    parts += self._heading(part, scope)
                    continue
                case Embed() if not shows_borrowed(part):
                    self._follow(part, scope)
                case Excerpt(inner, span=span):
                    with self._nesting.inside(span.text if span else "", span):
                        part = replace(part, prose=self._filled(inner, scope, above))
                case DraftCopy():
                    part = self._copy(part, scope, above)
            above = "" if isinstance(part, Embed | Excerpt) else above
            parts.append(part)
        return Prose(tuple(parts))

    def _heading(self, anchor: Anchor, scope: _Scope) -> list[Anchor]:
        if not scope.is_copy:
            return [anchor]
        name = scope.headings[anchor.name] = scope.free.claim(anchor.name) if scope.free else ""
        return [Anchor(name)] if name else []

    def _follow(self, embed: Embed, scope: _Scope) -> None:
        """Count what the definitions show, and refuse one that leads back to this embed."""
        for id in embed.ids:
            definition = self._book.definitions[id]
            with self._nesting.inside(id, embed.span, is_prose=False):
                if isinstance(definition, Table):
                    rows = embed.rows or definition.rows
                    self._nesting.count(len(rows) * len(definition.columns))
                if embed.rows is None:
                    scope.shown.append(id)
                    inner = _Scope(self._outline.page_of(id), None, shown=scope.shown)
                    self._filled(definition.text, inner)

    def _copy(self, draft: DraftCopy, outer: _Scope, above: str) -> Mark:
        page = draft.page or outer.page or self._outline.pages[""]
        anchor = _anchor(self._outline, page, draft)
        scope = _Scope(page, outer.free, is_copy=True)
        name = self._outline.link_name(page) + (f"#{draft.section}" if draft.section else "")
        with self._nesting.inside(name, draft.span):
            prose = self._filled(self._cut(draft, scope, anchor, above), scope)
        return Excerpt(prose, Target(page.path, anchor), _definition_anchors(page, scope))

    def _cut(self, draft: DraftCopy, scope: _Scope, anchor: str, above: str) -> Prose:
        """Return the part of a page that an anchor names, or with none, the whole page."""
        assert scope.page
        page, texts = scope.page, self._sections(scope.page.path)
        title = next(iter(texts[0].by_anchor), "")
        if title and anchor in ("", title):
            body, scope.headings[title] = texts[0].without_heading(texts[0].by_anchor[title]), ""
            is_entry = page.path in self._book.entry_at
            has_card = is_entry and any(isinstance(part, Card) for part in body.parts[:1])
            is_named = has_card or folded(above) == folded(page.sections[title])
            return body if is_named else texts[0].prose
        if not anchor:
            return texts[0].prose
        for text in texts:
            found = text.by_anchor.get(anchor) or text.block_at(anchor)
            if isinstance(found, Section) and isinstance(found.mark, Anchor):
                is_named = folded(above) == folded(page.sections[found.mark.name])
                scope.headings[found.mark.name] = ""
                return _without_appendix(text.cut(found, with_heading=not is_named), page, anchor)
            if isinstance(found, Prose):
                return found
        if ids := [id for id, name in page.anchors.items() if name == anchor]:
            return Prose((Embed(tuple(ids), span=draft.span),))
        message = f"`{draft.section}` is no section of `{page.name}`, so it cannot be embedded"
        raise Refusal.of(Code.BAD_EMBED, draft.span, message, "give it a heading")


def _sections_in(prose: Prose) -> Iterator[Sections]:
    """Yield the sections of a page, and then those of each snippet on it."""
    yield Sections(prose)
    yield from (Sections(part.prose) for part in prose.walk() if isinstance(part, Excerpt))


def _anchor(outline: Outline, page: DraftPage, draft: DraftCopy) -> str:
    """Return the anchor that the embed names on the page, which is empty for all of it."""
    if (anchor := anchor_on(page, draft.section.removeprefix("^"))) is not None:
        return anchor
    hint = ""
    if outline.page_index(page).anchor_of_row(draft.section):
        hint = f"for a row's card, put its table's id before the `#`: `![[table#{draft.section}]]`"
    raise dead_anchor(outline, page, draft.section, draft.span, draft.table, hint)


def _without_appendix(section: Prose, page: DraftPage, anchor: str) -> Prose:
    """Return a page's last section without the definitions that only come after it."""
    own = {anchor, *(part.name for part in section.parts if isinstance(part, Anchor))}

    def follows(part: str | Mark) -> bool:
        return isinstance(part, Embed) and part.appended and page.anchors[part.ids[0]] not in own

    return Prose(tuple(part for part in section.parts if not follows(part)))


def _definition_anchors(page: DraftPage, scope: _Scope) -> dict[str, str]:
    """Return the anchors of a copy's definitions. One that shares a heading still does."""
    anchors = {}
    for id in filter(page.anchors.__contains__, dict.fromkeys(scope.shown)):
        if (original := page.anchors[id]) in scope.headings:
            anchors[id] = scope.headings[original]
        elif scope.free:
            anchors[id] = scope.free.claim(original)
    return anchors
