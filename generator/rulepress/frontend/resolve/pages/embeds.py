"""Resolves what each `![[…]]` names: definitions, some rows, a card, a snippet or a page."""

import posixpath
import re
from dataclasses import dataclass, field
from functools import cache

from ....diagnostics import Code, Form, Kind, Refusal, Span, Symbol, Text, did_you_mean, suggesting
from ....model import Card, Definition, Embed, Excerpt, Mark, Prose, Table
from ...source.files import folder_of
from ..draft_marks import DraftEmbed, DraftHeading, is_file_embed
from .anchors import RowIndex
from .dead_links import ambiguous_link, names_a_hidden_page
from .drafts import DraftPage, heading_words
from .link_uses import record_name, record_section
from .nesting import Nesting
from .outline import Outline
from .picking import rows_where, rules_where
from .snippets import Snippets, find_snippets, snippet_name
from .used_embeds import used_book_in, used_embed, used_spelling


@dataclass(frozen=True)
class DraftCopy(Mark):
    """A page or a section, which is copied once it has its links."""

    page: DraftPage | None = field(repr=False)  # None for the page on which it stands
    section: str
    span: Span = field(repr=False)
    table: str | None = None  # that has the page's name, but no such row


class Embedder:
    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._snippets = Snippets(outline)
        self._nesting = Nesting()
        self._rows = cache(lambda id: RowIndex(outline.context.table(id), ""))

    def with_embeds(self, prose: Prose) -> Prose:
        """Return the prose with its embeds resolved. Embedded files are left for the linker."""
        self._nesting.start_text()
        return self._resolved(prose, None) if prose.has(DraftEmbed) else prose

    def with_snippets(self, card: Prose) -> Prose:
        """Return a card with the words of the snippets that it embeds. It can embed no more."""
        self._nesting.start_text()
        return Prose(tuple(self._spliced(card))) if card.has(DraftEmbed) else card

    def _spliced(self, prose: Prose) -> list[str | Mark]:
        parts: list[str | Mark] = []
        for part in prose.parts:
            if not isinstance(part, DraftEmbed) or self._outline.find_assets(part.target):
                parts.append(part)
                continue
            with self._outline.report.catching():
                if not (snippets := find_snippets(self._outline, part.target)):
                    raise _unfit_for_card(self._outline, part)
                with self._nesting.inside(snippet_name(snippets[0]), part.target.span):
                    snippet = self._snippets.draft(snippets, part.target, part.locals, "")
                    self._nesting.count(snippet)
                    parts += self._spliced(snippet)
        return parts

    def _resolved(self, prose: Prose, above: DraftHeading | None) -> Prose:
        parts: list[str | Mark] = []
        for part in prose.parts:
            if isinstance(part, DraftEmbed) and not self._outline.find_assets(part.target):
                with self._outline.report.catching():
                    parts.append(self._embed(part, above))
                above = None
            else:
                above = part if isinstance(part, DraftHeading) else above
                parts.append(part)
        return Prose(tuple(parts))

    def _embed(self, draft: DraftEmbed, above: DraftHeading | None) -> Mark:
        """Return what is embedded. A definition comes before any prose of the same name."""
        outline, target = self._outline, draft.target
        if used := used_book_in(outline.context, target):
            return used_embed(outline.context, *used, draft)
        snippets = find_snippets(outline, target)
        if outline.find_definitions(target):
            definition = _definition(outline, target)
            if snippets:
                message = f"this shows `{definition.id}`, and not the file `{snippets[0].name}`"
                outline.report.warning(Code.AMBIGUOUS_LINK, target.span, message, "rename the file")
            return Embed((definition.id,), span=target.span)
        if snippets:
            words = heading_words(outline.context, above) if above else ""
            with self._nesting.inside(snippet_name(snippets[0]), target.span):
                prose = self._snippets.draft(snippets, target, draft.locals, words)
                self._nesting.count(prose)
                return Excerpt(self._resolved(prose, above), span=target.span)
        if split := re.search(r"\swhere\s", target):
            name = target.part(0, split.start())
            is_picking = name == "rules" or outline.find_definitions(name)
            if is_picking or not ("#" in name or self._pages(target)):
                return self._picked(name, target.part(split.end(), len(target)), draft)
        return self._card_or_copy(target)

    def _picked(self, name: Text, condition: Text, draft: DraftEmbed) -> Embed:
        outline, span = self._outline, draft.target.span
        if name == "rules" and name not in outline.definitions:
            return Embed(rules_where(outline, condition, draft.locals), picked=True, span=span)
        is_page = self._pages(name) and not outline.find_definitions(name)
        table = None if is_page else _definition(outline, name)
        if table is None or table.id not in outline.context.registry.table_ids:
            hint = "`where` picks rows of a table, or rules by their facts: `![[rules where …]]`"
            raise Refusal.of(Code.BAD_EMBED, name.span, f"`{name}` is not a table", hint)
        if not isinstance(table, Table):
            raise Refusal
        rows = rows_where(outline.context, table, condition, draft.locals)
        return Embed((table.id,), rows, picked=True, span=span)

    def _card_or_copy(self, target: Text) -> Card | DraftCopy:
        outline = self._outline
        name = target.part(0, len(target.partition("#")[0]))
        section = target.partition("#")[2].strip()
        if section and not name:
            return DraftCopy(None, section, target.span)
        named = outline.find_definitions(name) if section else []
        table = next((d.id for d in named if d.id in outline.context.registry.table_ids), None)
        if table and (row := self._rows(table).find(section)):
            record_name(outline.report, Symbol(Kind.DEFINITION, table), target, Form.LINK)
            record_section(outline.report, Symbol(Kind.ROW, row.key, table), target)
            if self._rows(table).table.has_entries and row.page in outline.pages:
                return DraftCopy(outline.pages[row.page], "", target.span)
            return Card(table, row.key)
        match self._pages(name):
            case [page]:
                record_name(outline.report, outline.symbol_of(page), target, Form.LINK)
                return DraftCopy(page, section, target.span, table)
            case [_, *_] as pages:
                names = [page.name for page in pages]
                raise ambiguous_link(name, names, name.span, f"say which, as in `![[{names[0]}]]`")
        if table:
            hint = did_you_mean(section, self._rows(table).table.by_key, "its rows are {}")
            message = f"`{table}` has no row `{section}`"
            raise Refusal.of(Code.UNKNOWN_ROW, target.span, message, hint)
        if named:
            message = f"`{name}` has no rows or sections to embed"
            raise Refusal.of(Code.BAD_EMBED, target.span, message, f"embed it whole: `![[{name}]]`")
        raise _not_found(outline, name)

    def _pages(self, name: Text) -> list[DraftPage]:
        if name.startswith(("./", "../")):
            path = posixpath.normpath(posixpath.join(folder_of(name.span), name))
            if not path.startswith("../") and (page := self._outline.page_at(path)):
                return [page]
        return self._outline.find_pages(name)


def _definition(outline: Outline, name: Text) -> Definition:
    found = outline.find_definitions(name)
    if len(found) == 1:
        outline.report.use(outline.symbol_of(found[0]), name.locate(0, len(name)), Form.LINK)
        return found[0]
    if found:
        raise ambiguous_link(name, [each.id for each in found], name.span, "embed it by its id")
    raise _not_found(outline, name)


def _unfit_for_card(outline: Outline, embed: DraftEmbed) -> Refusal:
    target = embed.target
    if target.startswith("_") or is_file_embed(embed):
        return _not_found(outline, target)
    message = "a card can embed only snippets and pictures"
    return Refusal.of(Code.BAD_EMBED, target.span, message, f"link to it: `[[{target}]]`")


def _not_found(outline: Outline, name: Text) -> Refusal:
    if outline.book.may_have_lost(name):
        return Refusal()
    if names_a_hidden_page(outline, name):
        message = f"`{name}` is hidden, so it cannot be embedded"
        hint = "move what readers may see to a snippet: a file whose name starts with `_`"
        return Refusal.of(Code.BAD_EMBED, name.span, message, hint)
    message = f"there is no page, snippet, table, rule or term `{name}`"
    hint = did_you_mean(name, outline.embed_spellings, "name a page, or give an id")
    if meant := used_spelling(outline.context, name, name.span):
        hint = suggesting(name, meant)
    elif book := re.match(r"([\w-]+):\w", name):
        hint = f"to embed from another book, add `uses: [{book[1]}]` to book.yaml"
    return Refusal.of(Code.DEAD_LINK, name.span, message, hint)
