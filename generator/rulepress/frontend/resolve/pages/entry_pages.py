"""What sets an entry's page apart from any other: it knows its `row`, and shows its card."""

from dataclasses import dataclass

from ....diagnostics import Code, Form, Kind, Refusal, Symbol
from ....language import types
from ....model import Card, Definition, Mark, Prose, Slot, Table, Value
from ....model.display import folded
from ...source.folder import WrittenPage
from ...source.markdown import HEADING_END
from ..addresses import address_of
from ..context import Context
from ..draft_marks import DraftEmbed, DraftHeading, is_file_embed
from ..entries import entry_pages, has_lost_entries
from ..kept_parts import prints_kept_body, with_kept_rows
from ..locals import NO_LOCALS, Locals
from ..tables.row_cards import prints_body, read_card, row_locals, with_cards
from .link_uses import record_name, record_section


@dataclass(frozen=True)
class EntryPage:
    table: str
    key: str | None  # None if a fault has cost it its row
    name: str
    is_all_on_card: bool  # its card prints its prose

    @property
    def locals(self) -> Locals:
        return row_locals(self.table, self.key or "")


def read_entries(
    context: Context, definitions: dict[str, Definition]
) -> dict[WrittenPage, EntryPage]:
    """Return the pages that are rows, and give the tables in `definitions` their own cards."""
    entries: dict[WrittenPage, EntryPage] = {}
    for id in context.registry.table_ids:
        table, names, is_all_on_card = definitions[id], dict[str | None, tuple[str, Value]](), False
        if isinstance(table, Table):
            if card := read_card(context, table):
                definitions[id] = with_cards(context, table, card)
                is_all_on_card = prints_body(card, table)
            else:
                definitions[id] = with_kept_rows(context, table)
            names = {row.page: (row.key, row.cells[0]) for row in table.rows if row.page}
        with context.report.catching():
            for page in entry_pages(context, id) or ():
                key, name = names.get(address_of(page.name), (None, ""))
                is_printed = is_all_on_card or prints_kept_body(context, definitions[id], key)
                entry = EntryPage(id, key, name if isinstance(name, str) else "", is_printed)
                if (first := entries.setdefault(page, entry)) is not entry:
                    raise _taken(context, id, page, first)
    for id in {each.table for each in entries.values()}:
        _warn_if_file_is_hidden(context, id)
    return entries


def _warn_if_file_is_hidden(context: Context, id: str) -> None:
    written = context.registry.written[id]
    if context.is_hidden(written.page):
        message = f"this file is hidden, but the entries of `{id}` are published with their cards"
        hint = "hide each entry to keep it private; else hide the table in place of its file"
        context.report.warning(Code.HIDDEN_PAGE, written.id.span, message, hint)


def without_entry(context: Context) -> Locals:
    """Return the names of a page that is no entry, unless a fault has hidden its table."""
    may_be_entry = has_lost_entries(context)
    return Locals((Slot("row", "Row", types.UNKNOWN),)) if may_be_entry else NO_LOCALS


def with_card(context: Context, prose: Prose, entry: EntryPage) -> Prose:
    """Return a page's prose with the entry's card where it embeds that, or under its heading."""
    own = [p.target for p in prose.parts if isinstance(p, DraftEmbed) and _is_own_card(p, entry)]
    for target in own:
        record_name(context.report, Symbol(Kind.DEFINITION, entry.table), target, Form.LINK)
        record_section(context.report, Symbol(Kind.ROW, entry.key or "", entry.table), target)
    if own:
        card = "" if entry.key is None else Card(entry.table, entry.key)
        return Prose(tuple(card if _is_own_card(part, entry) else part for part in prose.parts))
    if entry.key is None:
        return prose
    before, after = _split_after_heading(prose)
    if entry.is_all_on_card:
        for embed in (each for each in after if isinstance(each, DraftEmbed)):
            if not is_file_embed(embed):
                message = "this prose is printed by a card, where nothing can be embedded"
                hint = f"link to it, or leave the prose out of the card of `{entry.table}`"
                context.report.warning(Code.BAD_EMBED, embed.target.span, message, hint)
        after = []
    return Prose((*before, "\n\n", Card(entry.table, entry.key), "\n\n", *after))


def _is_own_card(part: str | Mark, entry: EntryPage) -> bool:
    if not isinstance(part, DraftEmbed):
        return False
    table, _, row = part.target.partition("#")
    names = (entry.key, entry.name) if entry.key else (row,)  # a lost row has its own error
    return table.strip() == entry.table and bool(row) and folded(row) in map(folded, names)


def _split_after_heading(prose: Prose) -> tuple[list[str | Mark], list[str | Mark]]:
    parts = list(prose.parts)
    first = next(at for at, part in enumerate(parts) if isinstance(part, DraftHeading))
    for at, part in enumerate(parts[first:], first):
        if isinstance(part, str) and (end := HEADING_END.search(part)):
            return [*parts[:at], part[: end.end()]], [part[end.end() :], *parts[at + 1 :]]
    return parts, []


def _taken(context: Context, id: str, page: WrittenPage, first: EntryPage) -> Refusal:
    message = f"`{page.name}` is an entry of `{first.table}` already, and a page is only one row"
    hint = f"derive this table instead, with `from: {{entry: {first.table}}}` and a `where`"
    return Refusal.of(Code.REPEATED_ROW, context.registry.written[id].id.span, message, hint)
