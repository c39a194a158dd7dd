"""What a hack takes as it is from a release that was frozen without its written form.

Such a release has the values that its prose printed, but not their formulas. Each gets a warning,
which `hacks/blame.py` keeps only if the hack changes something that the value came from.
"""

from collections.abc import Iterable
from dataclasses import replace

from ...diagnostics import Code, Refusal, Span, Text, listed
from ...model import (
    GLOSSARY,
    Book,
    Card,
    Definition,
    Embed,
    InlineValue,
    Mark,
    Row,
    Table,
    Target,
    parts_of,
    with_records,
)
from ...model.display import show
from ..source.inherited import is_inherited
from .addresses import address_of
from .context import Context
from .entries import templates_named

OLD_RELEASE = (
    "that release was frozen without the formulas of its prose: "
    "extend a later one, or write that part again in this book"
)


def kept_name(number: int, table: str = "") -> str:
    """Return what stands in a text for a kept mark. It may be about a row of `table`."""
    return f"kept.{number}.{table}".rstrip(".")


def where_name(table: str) -> str:
    """Return the name of the mark which says that a derived table's `where` is lost."""
    return f"kept.where.{table}"


def kept_marks(context: Context, source: Text) -> tuple[Mark, ...] | None:
    """Return what stands for a formula that is only the name of a kept mark, or else None."""
    inheritance = context.book.inheritance
    if not inheritance or not is_inherited(source.span):
        return None
    match mark := inheritance.parent.form.kept.get(source):
        case InlineValue(value, format, uses):
            what = f"the value “{show(value, format)}”"
            _warn(context, source.span, what, uses or source.split(".")[2:])
            return (replace(mark, uses=tuple(id for id in uses if id in context.registry.written)),)
        case Card(table, key):
            if table not in context.registry.table_ids or key not in context.table(table).by_key:
                raise Refusal.of(Code.UNKNOWN_ROW, source.span, f"`{table}` has no row `{key}`")
            return (mark,)
        case Embed():
            return _embeds(context, mark, source.span)
    return None


def with_kept_rows(context: Context, table: Table) -> Table:
    """Return the table with the parent's card for each unchanged row, and with its pages."""
    inheritance, written = context.book.inheritance, context.registry.written[table.id]
    was = inheritance and inheritance.parent.book.definitions.get(table.id)
    if not inheritance or not isinstance(was, Table):
        return table
    if not is_inherited(written.id.span) and table.id not in inheritance.amendments:
        return table  # it is replaced
    place = next(iter(getattr(written.shape, "columns", {})), written.id).span
    if isinstance(lost := inheritance.parent.form.kept.get(where_name(table.id)), Embed):
        _warn(context, place, "the choice of rows to derive", lost.ids)
    if "card" in templates_named(written.shape):
        return table  # its card has a fault
    if not any(row.card or (row.page and not was.has_entries) for row in was.rows):
        return table
    paths = {"", GLOSSARY, *map(address_of, context.book.pages)}
    rows = tuple(_kept_row(row, was, paths) for row in table.rows)
    if lacking := [row.key for row in rows if not row.card and any(r.card for r in was.rows[:1])]:
        message = f"`{table.id}` has no card for {listed(lacking)}, so the plain one is shown"
        hint = "that release was frozen without its card's template: give the table a `card`"
        context.report.warning(Code.MAY_NOT_FOLLOW, place, message, hint)
    printed = (e for row in rows for e in row.card.walk() if isinstance(e, InlineValue))
    uses = dict.fromkeys(id for each in printed for id in each.uses)
    _warn(context, Span(place.file, 0, 0), "what the cards print", uses)
    return replace(table, rows=rows)


def is_all_on_card(book: Book, table: Table, row: Row) -> bool:
    """Return whether an entry of a checked book has prose, which only its card shows."""
    if not (table.body and row.card and row.page and table.cells(row)[table.body]):
        return False
    shown = [e for e in book.page_at[row.page].prose.parts if not isinstance(e, str) or e.strip()]
    return shown[-1] == Card(table.id, row.key)


def prints_kept_body(context: Context, table: Definition, key: str | None) -> bool:
    """Return whether an entry has its parent's card, and that prints all its prose."""
    inheritance = context.book.inheritance
    row = table.by_key.get(key or "") if inheritance and isinstance(table, Table) else None
    if not inheritance or not row or not row.card or row.page in inheritance.pages:
        return False
    if "card" in templates_named(context.registry.written[table.id].shape):
        return False
    was, old = inheritance.parent.book.entry_at.get(row.page or "", (None, None))
    return bool(was and old and is_all_on_card(inheritance.parent.book, was, old))


def _kept_row(row: Row, was: Table, paths: set[str]) -> Row:
    if (old := was.by_key.get(row.key)) is None:
        return row
    if not was.has_entries and old.page and old.page in paths:
        row = replace(row, page=old.page)
    targets = (e for e in parts_of(old.card) if isinstance(e, Target) and not e.is_file)
    leads_on = all(each.book or each.path in paths for each in targets)
    is_same = _compared(old) == _compared(row)
    return replace(row, card=old.card) if is_same and leads_on else row


def _compared(row: Row) -> object:
    """Return a row's cells without the prose of its records, whose links may be unfinished."""
    return with_records(row.cells, lambda each: replace(each, prose={}))


def _embeds(context: Context, embed: Embed, span: Span) -> tuple[Embed, ...]:
    """Return the embed of as much as the hack still has."""
    if embed.picked:
        _warn(context, span, "what an embed picks", embed.ids)
    ids = tuple(id for id in embed.ids if id in context.registry.written)
    if ids and embed.rows is not None:
        if ids[0] not in context.registry.table_ids:
            return ()
        keys = context.table(ids[0]).by_key
        embed = replace(embed, rows=tuple(key for key in embed.rows if key in keys))
    return (replace(embed, ids=ids, span=span),) if ids or not embed.ids else ()


def _warn(context: Context, span: Span, what: str, ids: Iterable[str]) -> None:
    if ids := list(ids):
        message = f"{what} came from {listed(ids)}, and may not follow this change"
        context.report.warning(Code.MAY_NOT_FOLLOW, span, message, OLD_RELEASE)
