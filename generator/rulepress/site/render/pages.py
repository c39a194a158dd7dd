"""The renderer of one page of an edition, which works through the theme's templates."""

from dataclasses import dataclass, fields
from fractions import Fraction
from functools import cached_property
from itertools import groupby, zip_longest
from operator import itemgetter
from typing import assert_never

from markupsafe import Markup

from ...language import types
from ...language.printer import formula_text
from ...model import (
    Anchor,
    Card,
    CellRef,
    Column,
    Constant,
    Contents,
    Definition,
    Embed,
    Example,
    Excerpt,
    InlineValue,
    Mark,
    Page,
    Prose,
    Record,
    RecordValue,
    Row,
    RowRef,
    Rule,
    Table,
    Target,
    Term,
    Value,
    ValueFormat,
    as_printed,
)
from ...model.display import percent, show, title_of
from ...model.taps import find_cell
from ...runtime import Dice
from ..books import Addresses
from ..navigation.guide import Guide
from ..navigation.references import Referrer
from ..theme import Theme
from .cards import CardView, headed_cards
from .charts import ChartView
from .excerpts import unsearched
from .generator_steps import GeneratorSteps, blank_card
from .lists import is_numeric
from .prose import Macros, ProseRenderer
from .sorting import average_of, sort_value
from .tables import TableView

_PLAIN = ValueFormat()


@dataclass(frozen=True)
class DefinitionHeading:
    """How a definition is headed where it is shown. With no level, it has no heading of its own."""

    level: int | None
    anchor: str
    text_level: int


class PageRenderer:
    """The renderer of one page. Templates know it as `page`."""

    def __init__(self, theme: Theme, addresses: Addresses, page: Page, guide: Guide) -> None:
        self.book = addresses.edition.book
        self.edition_name = addresses.edition.name
        self.path = page.path
        self.title = page.title
        self.labels = guide.labels
        self.guide = guide
        self.history = addresses.books[self.book.id].history
        self.chronicle = self.history  # the name that a project's templates may use
        self.errata = self.history.errata[addresses.edition.name]
        self.differences = self.errata.differences if guide.is_hack else None
        self.source_links = addresses.edition.source_links
        self._theme = theme
        self._addresses = addresses
        self._page = page
        self._macros = Macros(
            *(theme.macro("book/parts.html", part.name) for part in fields(Macros))
        )
        self._prose = ProseRenderer(
            addresses, self.labels, self._macros, self._render_block, guide.roll_tags
        )
        self._anchors = page.anchors  # of the definitions on the page, or in the copy at hand
        self._rendered: set[str] = set()

    @cached_property
    def _headings(self) -> set[str]:
        return {"", *(each.name for each in self._page.prose.walk() if isinstance(each, Anchor))}

    @cached_property
    def _headed_cards(self) -> set[Card]:
        return headed_cards(self.book, self._page)

    def content(self) -> str:
        """Return the page's own text as HTML. In a hack, a note may follow its title."""
        html = str(self._prose.block(self._page.prose))  # Markup is slow to cut up
        if not self.differences:
            return html
        heading, end, rest = html.partition("</h1>")
        note = str(self._theme.macro("errata/differences.html", "page_note")(self))
        return heading + end + note + rest if end else note + html

    def text(self, prose: Prose, level: int = 6) -> Markup:
        """Return prose as HTML, with its headings below the given level."""
        return self._prose.block(prose, level)

    def line(self, prose: Prose | str) -> Markup:
        """Return a cell's or a note's Markdown as HTML, with no paragraph around it."""
        return self._prose.inline(prose)

    def address(self, target: Target | str) -> str | None:
        """Return the relative address of a target or a page, or None if it is gone."""
        return self._addresses.of(target if isinstance(target, Target) else Target(target))

    def file(self, path: str) -> str | None:
        return self.address(Target(path, is_file=True))

    def mark(self, definition: Definition, row: Row | None = None) -> Markup:
        """Return the badges of what this edition or hack changed, and the anchors it once had."""
        html = Markup(self._theme.macro("errata/parts.html", "mark")(self, definition, row))
        if self.differences and (found := self.differences.mark(definition, row)):
            html += Markup(self._theme.macro("errata/differences.html", "badge")(self, found))
        return html

    def original_address(self) -> str | None:
        """Return the address of the edition that a hack extends, if the site has that."""
        return self._addresses.of_original()

    def referrers(self, definition: Definition, heading: DefinitionHeading) -> list[Referrer]:
        """Return what refers to a definition. Only its home lists them, to keep pages small."""
        is_home = self.book.homes.get(definition.id) == Target(self.path, heading.anchor)
        return self.guide.referrers[definition.id] if is_home else []

    def steps(self, generator: Rule) -> list[tuple[str, Markup]]:
        """Return the titles of a generator's parts, each with what it comes from, in words."""
        steps = GeneratorSteps(self.book, self.labels, self.guide.visibility, self._link_to)
        return steps.of(generator)

    def _link_to(self, id: str) -> Markup:
        home = self.book.homes.get(id)
        title = self.book.definitions[id].title
        return Markup(self._macros.link(self.address(home), title) if home else "")

    def percent(self, chance: Fraction) -> str:
        return percent(chance, self.labels)

    def average(self, mean: Fraction) -> str:
        return show(mean, ValueFormat(style="rounded"), self.labels)

    def value(self, value: Value, format: ValueFormat = _PLAIN) -> Markup:
        """Return a value as HTML, in which each row is a link."""
        if isinstance(value, tuple) and value:
            return Markup(", ").join(self.value(item, format) for item in value)
        if isinstance(value, RecordValue):
            if value.type.is_result:
                return self.value(as_printed(value))
            return self.field(value, self.book.fields_of(value.type.id)[0])
        if not isinstance(value, RowRef):
            shown = self.labels.lexicon.text(value) if isinstance(value, str) else value
            html = self._prose.value(shown, format)
            return self.guide.roll_tags.with_phrases(html) if isinstance(value, str) else html
        table = self.book.table(value.table)
        row = table.row_for(value.key)
        name = self._plain_cell(table, row, table.columns[0])
        return Markup(self._macros.link(self._row_address(table, row), name))

    def cell(self, table: Table, row: Row, column: Column) -> Markup:
        """Return a cell as HTML, which can be tapped if its column has a `roll`."""
        html = self._plain_cell(table, row, column)
        return self._tappable(html, RowRef(table.id, row.key), column)

    def _plain_cell(self, table: Table, row: Row, column: Column) -> Markup:
        return self._plain(row.cells[table.places[column.name]], row, column)

    def field(self, record: RecordValue, column: Column) -> Markup:
        """Return one field of a record as HTML, as `cell` does for a row."""
        value, definition = record.fields[column.name], self.book.definitions[record.type.id]
        printed = self._tappable(self._plain_field(record, column), record, column)
        is_averaged = isinstance(definition, Record) and column.name in definition.averaged
        if is_averaged and isinstance(value, Dice) and (mean := average_of(value)) is not None:
            printed += Markup(self._theme.macro("book/fields.html", "average")(self, mean))
        return printed

    def _plain_field(self, record: RecordValue, column: Column) -> Markup:
        return self._plain(record.fields[column.name], record, column)

    def _plain(self, value: Value, owner: Row | RecordValue, column: Column) -> Markup:
        """Return a cell or a field as HTML that cannot be tapped. Its text is Markdown."""
        if column.name in owner.prose or (isinstance(value, str) and not column.format.unit):
            return self.line(owner.prose.get(column.name) or self.labels.lexicon.text(str(value)))
        return self.value(value, column.format)

    def _tappable(self, html: Markup, owner: Value, column: Column) -> Markup:
        tags = self.guide.roll_tags
        return tags.around(html, CellRef(owner, column.name)) if column.roll else html

    def card(
        self, table: Table, row: Row, level: int, anchor: str = "", is_listed: bool = False
    ) -> Markup:
        """Return a row's card, under a heading of this level that may be its name already."""
        is_named = is_listed or Card(table.id, row.key) not in self._headed_cards
        view = CardView(self.book, table, row, min(level + is_named, 6), is_named, is_listed)
        return Markup(self.render("book/card.html", card=view, anchor=anchor))

    def _row_address(self, table: Table, row: Row) -> str | None:
        if row.page is not None:
            return None if row.page == self.path else self.address(row.page)
        home = self.book.homes.get(table.id)
        anchor = home and self.guide.row_anchors[table.id][row.key]
        return self._addresses.of(Target(home.path, anchor)) if home and anchor else None

    def _render_block(self, mark: Mark, level: int) -> str:
        """Return the HTML of a mark that prose cannot render by itself."""
        match mark:
            case InlineValue(cell=CellRef() as cell):
                return self.guide.roll_tags.around(self._printed_cell(mark, cell), cell)
            case Card(id, key):
                table = self.book.table(id)
                return self.card(table, table.by_key[key], level)
            case Excerpt():
                return self._render_excerpt(mark, level)
            case Embed():
                return self._render_embed(mark, level)
        assert isinstance(mark, Contents)
        return self.render("book/contents.html")

    def _render_embed(self, embed: Embed, level: int) -> str:
        definitions = [self.book.definitions[id] for id in embed.ids]
        if all(isinstance(each, Constant) for each in definitions):
            constants = [(each, self._heading(each, embed, level).anchor) for each in definitions]
            return self.render("book/constants.html", constants=constants) if constants else ""
        return "".join(self._render_definition(each, embed, level) for each in definitions)

    def _printed_cell(self, mark: InlineValue, cell: CellRef) -> Markup:
        """Return a cell that prose prints. One of text keeps its links and emphasis."""
        found = find_cell(self.book, cell)
        if found and types.required(found.column.type) == types.TEXT:
            if isinstance(cell.owner, RecordValue):
                return self._plain_field(cell.owner, found.column)
            if isinstance(cell.owner, RowRef):
                table = self.book.table(found.owner)
                return self._plain_cell(table, table.by_key[cell.owner.key], found.column)
        return self._prose.value(mark.value, mark.format)

    def _render_excerpt(self, excerpt: Excerpt, level: int) -> str:
        source, outer = excerpt.source, (self._anchors, self._rendered)
        if not source:
            html = self._prose.block(excerpt.prose, level, excerpt)
            return unsearched(html) if excerpt.is_repeat else html
        self._anchors, self._rendered = excerpt.anchors, set()
        match excerpt.prose.parts:
            case (Card() as card, *rest) if source.path in self.book.entry_at:
                below = level + (card not in self._headed_cards)  # the card's name heads the rest
                html = Markup(self._render_block(card, level))
                html += self._prose.block(Prose(tuple(rest)), below, excerpt)
            case _:
                html = self._prose.block(excerpt.prose, level, excerpt)
        self._anchors, self._rendered = outer
        return unsearched(html)

    def _render_definition(self, definition: Definition, embed: Embed, level: int) -> str:
        heading = self._heading(definition, embed, level)
        match definition:
            case Table():
                view = TableView(
                    definition, embed.rows, heading.anchor, self.labels, self.guide.is_printed
                )
                return self.render("book/table.html", table=definition, heading=heading, view=view)
            case Rule():
                return self.render("book/rule.html", rule=definition, heading=heading)
            case Record():
                return self.render("book/record.html", record=definition, heading=heading)
            case Term() | Constant():
                return self.render("book/term.html", term=definition, heading=heading)
            case _:
                assert_never(definition)

    def _heading(self, definition: Definition, embed: Embed, level: int) -> DefinitionHeading:
        """Return how to head a definition. Only its first showing on a page gets its anchor."""
        if embed.rows is not None:
            return DefinitionHeading(None, "", level)
        anchor = None if definition.id in self._rendered else self._anchors.get(definition.id)
        self._rendered.add(definition.id)
        if anchor is not None and anchor in self._headings:
            return DefinitionHeading(None, anchor, level)
        own_level = 2 if embed.appended else min(level + 1, 6)
        return DefinitionHeading(own_level, anchor or "", own_level)

    def render(self, template: str, **values: object) -> str:
        """Return what one of the theme's templates makes of these values on this page."""
        helpers = {**_HELPERS, "title_of": self._title_of}
        return self._theme.render(template, page=self, label=self.labels, **helpers, **values)

    def _title_of(self, name: str) -> str:
        return self.labels.lexicon.text(title_of(name))


def _throws(example: Example) -> list[tuple[str, list[int]]]:
    """Return the example's rolls, with those of like dice together: `2d8`, 3 and 4."""
    runs = groupby(zip_longest(example.dice, example.rolls, fillvalue=""), key=itemgetter(0))
    throws = [(str(die), [int(roll) for _, roll in run]) for die, run in runs]
    return [(f"{len(rolls)}{die}" if die and rolls[1:] else die, rolls) for die, rolls in throws]


_HELPERS = {
    "formula": formula_text,
    "chart_view": ChartView,
    "sort_value": sort_value,
    "throws": _throws,
    "is_numeric": is_numeric,
    "blank_card": blank_card,
}
