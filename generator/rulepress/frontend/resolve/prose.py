"""Drafts prose: its formulas are worked out now, and its links once every page is known."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

from ...diagnostics import Code, Refusal, Span, Text
from ...evaluate import from_runtime
from ...language import tree, types
from ...language.printer import formula_text
from ...language.spaces import value_edits
from ...model import Blank, InlineValue, Mark, Prose, RecordValue, RowRef, Value, ValueFormat
from ...model.display import show, slug
from ...runtime import key
from ..source import markdown, nodes
from ..source.markdown.comments import warn_of_comments, warn_of_look_alikes
from ..source.markdown.extensions import names_of
from ..source.markdown.footnotes import warn_of_dead_footnotes
from ..source.markdown.foreign import warn_of_foreign_marks
from ..source.markdown.tidying import tidy_prose
from ..source.nodes import Node, Scalar
from .certainty import check_in_generator
from .context import FAULTY, Context, NeedsDice
from .draft_marks import (
    DraftAddress,
    DraftEmbed,
    DraftHeading,
    DraftHtmlAnchor,
    DraftLink,
    DraftLostLink,
    DraftMention,
    DraftRoll,
    is_file_embed,
    printed,
    title_for,
)
from .drafted import DraftedText, TextPiece
from .formats import format_of
from .kept_parts import kept_marks
from .locals import NO_LOCALS, Locals
from .mkdocs_prose import prepared
from .rolls import rolled_cell
from .slots import refuse_result
from .translated_cells import cell_draft, translated_cell, translated_value
from .unit_words import amount_with_unit
from .unrolled import source_of


@dataclass(frozen=True)
class PrintedFormula:
    """A checked `{{ formula }}`. `span` is its place as it was typed."""

    source: Text
    span: Span
    expr: tree.Expr
    format: ValueFormat

    @cached_property
    def ids(self) -> tuple[str, ...]:
        return tree.named_ids([self.expr])


def draft(context: Context, node: Node | Text | None, locals: Locals = NO_LOCALS) -> Prose:
    """Return the draft of a row's page, or of the `text` of anything."""
    return Prose() if node is None else draft_joined(context, [node], locals)


def draft_joined(context: Context, written: list[Node | Text], locals: Locals = NO_LOCALS) -> Prose:
    """Return the draft of texts that are shown as one, and so share their footnotes."""
    parts: list[str | Mark] = []
    texts: list[Text] = []
    for node in written:
        with context.report.catching():
            text = nodes.words(node) if isinstance(node, Node) else node
            typed = text.as_typed  # with the no-break spaces that a name loses
            texts.append(tidy_prose(prepared(context, typed)))
            prose = Drafter(context, locals).draft(texts[-1], inline=False)
            parts += ["\n\n", *prose.parts] if parts else prose.parts
    warn_of_markup(context, texts)
    return Prose(tuple(parts))


def draft_cell(context: Context, text: Scalar, locals: Locals, rolls: bool) -> Prose:
    """Return the draft of a text cell, which is one line of text unless it has several."""
    is_line = "\n" not in text.strip()
    may_have_tabs = not is_line and context.book.extensions is not None
    prose = tidy_prose(prepared(context, text)) if may_have_tabs else text
    warn_of_markup(context, [prose])
    again = partial(draft_cell, text=text, locals=locals, rolls=rolls)
    return cell_draft(Drafter(context, locals, rolls).draft(prose, inline=is_line), again)


def draft_body(context: Context, text: Text, locals: Locals) -> Prose:
    """Return an entry's prose as a cell holds it, which is without embeds other than files."""
    parts = Drafter(context, locals).draft(text, inline=False).parts
    prose = Prose(tuple(p for p in parts if not isinstance(p, DraftEmbed) or is_file_embed(p)))
    return cell_draft(prose, partial(draft_body, text=text, locals=locals))


def check_printed(
    context: Context, written: Text, locals: Locals, rolls: bool = False
) -> PrintedFormula:
    """Return a formula in prose with its type. It `rolls` in the cell of a roll table."""
    source = written.edited(value_edits(written))
    expr = context.with_slots(locals.slots).formula(source, locals.scope(context), keep_dice=True)
    if isinstance(expr, tree.AllRows):
        message = f"`{expr.table}` is a whole table"
        hint = f"roll it: `{expr.table}()`" if rolls else f"embed it: `![[{expr.table}]]`"
        raise Refusal.of(Code.WRONG_TYPE, written.span, message, hint)
    format = format_of(expr, context.registry, locals.slots)
    return PrintedFormula(source, written.span, expr, format)


def cell_prose(
    context: Context, expr: tree.Expr, values: Mapping[str, Value], span: Span
) -> Prose | None:
    """Return a text cell or field with its links and emphasis, if the formula only reads it."""
    match expr:
        case tree.Convert(_, inner):
            return cell_prose(context, inner, values, span)
        case tree.ChosenField(type, owner, word) if types.required(type) == types.TEXT:
            named = tree.Field(type, owner, context.evaluate(word, values, span))
            return cell_prose(context, named, values, span)
        case tree.Field(type, tree.Node(types.RowType(id)) as owner, column):
            if types.required(type) == types.TEXT:
                row = values.get(owner.name) if isinstance(owner, tree.Local) else None
                if not isinstance(row, RowRef):
                    row = RowRef(id, key(context.evaluate(owner, values, span)))
                return _prose_in(context, row, column)
        case tree.Field(type, tree.Node(types.RecordType(is_result=False)) as owner, name):
            if types.required(type) == types.TEXT:
                record = from_runtime(context.evaluate(owner, values, span))
                assert isinstance(record, RecordValue)
                cell = record.fields[name]
                return record.prose.get(name) or (Prose((cell,)) if isinstance(cell, str) else None)
    return None


def _prose_in(context: Context, row: RowRef, column: str) -> Prose | None:
    cells = context.registry.cells(row)
    assert cells
    if column in cells.with_prose and (prose := context.registry.cell_prose(row, column)):
        return prose
    cell = cells.values[cells.places[column]]
    return Prose((cell,)) if isinstance(cell, str) else None


def warn_of_markup(context: Context, texts: list[Text], is_card: bool = False) -> None:
    """Report comments that are not closed or not comments, dead footnotes, and foreign marks."""
    extensions = context.book.extensions
    names = None if extensions is None else names_of(extensions)
    for text in texts:
        warn_of_comments(text.as_typed, context.report)
        warn_of_look_alikes(text, context.report)
        warn_of_foreign_marks(text, names, context.report, is_card)
    warn_of_dead_footnotes(texts, context.report)


@dataclass(frozen=True)
class Drafter:
    """Turns the marks of a text into drafts. `case` is added to a failure's message."""

    context: Context
    locals: Locals
    rolls: bool = False
    case: str = ""
    translates: bool = True  # if its context has a translator

    def draft(self, text: Text, *, inline: bool) -> Prose:
        if not (translator := self.context.translator) or not self.translates:
            return self._draft(text, inline)
        parts = list(self._draft(translator.markdown(text, inline=inline), inline).parts)
        # Links and anchors go by the original's headings.
        headings = {at: part for at, part in enumerate(parts) if isinstance(part, DraftHeading)}
        original = replace(self, translates=False)._draft(text, inline).parts if headings else ()
        originals = (part for part in original if isinstance(part, DraftHeading))
        for (at, heading), own in zip(headings.items(), originals, strict=False):
            was, now = (markdown.plain_text(printed(self.context, h.text)) for h in (own, heading))
            parts[at], translator.headings[was] = own, now
        return Prose(tuple(parts))

    def _draft(self, text: Text, inline: bool) -> Prose:
        parts: list[str | Mark] = []
        filled: list[TextPiece] = []
        at = heading_at = level = 0
        for found in markdown.find_marks(text, self.context.report, inline=inline):
            parts.append(text[at : found.start])
            at = max(at, found.end)
            if isinstance(found, markdown.HeadingStart):
                heading_at, level = len(parts), found.level
            elif isinstance(found, markdown.HeadingEnd):
                words = Prose(tuple(parts[heading_at:]))
                anchor = self._anchor(words, found, text)
                parts.insert(heading_at, DraftHeading(level, words, anchor))
                parts += [DraftHtmlAnchor(found.anchor), found.tag] if found.tag else []
                filled.append(TextPiece(text, found.start, found.end, ["\n"]))
            else:
                with self.context.report.catching():
                    filling = tuple(self.parts(found, text))
                    filled.append(TextPiece(text, found.start, found.end, filling))
                    parts += filling
        self.context.keep_for_patterns(lambda: [DraftedText.of(text, filled, self.locals.row)])
        return Prose(tuple(part for part in [*parts, text[at:].rstrip()] if part != ""))

    def _anchor(self, words: Prose, end: markdown.HeadingEnd, text: Text) -> str:
        """Return a heading's anchor. Where its own is no plain word, it has both."""
        if not end.tag:
            return end.anchor
        return slug(markdown.plain_text(printed(self.context, words) + text[end.start : end.end]))

    def parts(self, found: markdown.FoundMark, text: Text) -> Iterator[str | Mark]:
        """Yield what stands in the draft for a mark that is no heading."""
        match found:
            case markdown.WikiLink(target=target, label=label, embeds=True):
                yield DraftEmbed(target, label, self.locals)
            case markdown.WikiLink(target=target, label=label):
                yield DraftLink(target, self._draft(label, inline=True) if label else None)
            case markdown.Destination(address=address):
                yield DraftAddress(address)
            case markdown.LostLink(start, end, label):
                yield DraftLostLink(text.locate(start, end), label)
            case markdown.HtmlAnchor(name=name):
                yield DraftHtmlAnchor(name)
            case markdown.FormulaMark(source=source):
                if (kept := kept_marks(self.context, source)) is not None:
                    yield from kept
                else:
                    formula = check_printed(self.context, source, self.locals, self.rolls)
                    yield from self.printed(formula)

    def printed(self, formula: PrintedFormula) -> tuple[str | Mark, ...]:
        """Return what a formula prints with the values of the locals."""
        context, span, expr, format = self.context, formula.span, formula.expr, formula.format
        if self.rolls and (roll := self._roll(formula.source, expr, format)):
            return (roll,)
        if self.locals.has_blanks and tree.free_locals(expr) - {*self.locals.values}:
            return (self._blank(formula),)
        try:
            value = from_runtime(self.certain(expr, span))
        except Refusal as refusal:
            context.warn_if_too_costly(refusal, "the page shows the formula instead")
            return (InlineValue(formula_text(expr)),)
        cell = rolled_cell(context, expr, self.locals.values, span, self.locals.implied_row)
        prose = None if cell else cell_prose(context, expr, self.locals.values, span)
        translates = self.translates and context.translator
        if prose is not None:
            prose = translated_cell(context, prose, span, "Printed cell") if translates else prose
            return tuple(p for p in prose.parts if not isinstance(p, DraftHeading))
        mark = InlineValue(context.first_column(value), format, formula.ids, cell)
        return translated_value(context, mark, span) if translates else (mark,)

    def certain(self, expr: tree.Expr, span: Span) -> Any:
        """Return a formula's value with those of the locals, and refuse one that rolls dice."""
        return self.context.certain(expr, self.locals.values, span, self.case)

    def _blank(self, formula: PrintedFormula) -> Blank:
        """Return the mark that each roll of a generator fills. A row prints as its first cell."""
        check_in_generator(self.context, formula.expr, formula.span)
        if isinstance(row := types.innermost(formula.expr.type), types.RowType):
            return Blank(formula.expr, self.context.table(row.table).columns[0].format)
        return Blank(formula.expr, formula.format)

    def _roll(self, source: Text, expr: tree.Expr, format: ValueFormat) -> DraftRoll | None:
        """Return the mark for a formula that rolls dice, or None if it is certain."""
        context = self.context
        try:
            if tree.free_locals(expr) - {*self.locals.values}:
                raise NeedsDice
            value = from_runtime(context.evaluate(expr, self.locals.values, source.span))
            if types.innermost(expr.type) != types.DICE:
                return None
            shown: Mark = InlineValue(value, format)
        except NeedsDice:
            found = source_of(expr, lambda id: title_for(context, id))
            id, words = found or (None, formula_text(expr))
            shown = DraftMention(id, words) if id else InlineValue(words, format)
        rolled = context.formula(source, context.scope(self.locals.types, allows_odds=False))
        refuse_result(rolled.type, source.span)
        if rolled is FAULTY:
            raise Refusal
        if amount := amount_with_unit(context, rolled, format):
            return DraftRoll(Prose((shown,)), amount, "")
        return DraftRoll(Prose((shown,)), rolled, show("", format))
