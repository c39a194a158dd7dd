"""Draws one page of an edition, through the theme's templates."""

from dataclasses import dataclass, fields
from fractions import Fraction
from itertools import groupby, zip_longest
from operator import itemgetter

from markupsafe import Markup

from ...language import types
from ...language.printer import formula_text
from ...model import (
    Anchor,
    Column,
    Constant,
    Definition,
    Embed,
    Example,
    Look,
    Mark,
    Page,
    Prose,
    Row,
    RowRef,
    Rule,
    Table,
    Target,
    Value,
)
from ...model.display import percent, show, title_of
from ..addresses import Addresses
from ..theme import Theme
from .charts import ChartView
from .guide import Guide
from .prose import Parts, ProseRenderer
from .references import Referrer
from .sorting import sort_value
from .tables import TableView

_PLAIN = Look()


@dataclass(frozen=True)
class Heading:
    """How a definition is headed where it is drawn. With no level, it has no heading of its own."""

    level: int | None
    anchor: str
    text_level: int


class PageDrawer:
    """Templates know this object as `page`."""

    def __init__(self, theme: Theme, addresses: Addresses, page: Page, guide: Guide) -> None:
        self.book = addresses.edition.book
        self.path = page.path
        self.title = page.title
        self.labels = guide.labels
        self.guide = guide
        self.chronicle = addresses.shelf[self.book.id].chronicle
        self.errata = self.chronicle.errata[addresses.edition.name]
        self._theme = theme
        self._addresses = addresses
        self._page = page
        self._parts = Parts(*(theme.macro("book/parts.html", part.name) for part in fields(Parts)))
        self._prose = ProseRenderer(addresses, self.labels, self._parts, self._draw_block)
        self._headings = {part.name for part in page.prose.parts if isinstance(part, Anchor)}
        self._drawn: set[str] = set()

    def draw(self) -> str:
        return str(self._prose.block(self._page.prose))  # Markup is slow to cut up

    def text(self, prose: Prose, level: int = 6) -> Markup:
        return self._prose.block(prose, level)

    def line(self, prose: Prose | str) -> Markup:
        return self._prose.inline(prose)

    def address(self, target: Target | str) -> str | None:
        return self._addresses.of(target if isinstance(target, Target) else Target(target))

    def file(self, path: str) -> str | None:
        return self.address(Target(path, is_file=True))

    def mark(self, definition: Definition, row: Row | None = None) -> Markup:
        """Says so if it changed in this edition, and keeps the anchors that it once had."""
        return Markup(self._theme.macro("errata/parts.html", "mark")(self, definition, row))

    def referrers(self, definition: Definition, heading: Heading) -> list[Referrer]:
        """Only its home lists them, so that a rule on a thousand pages is no thousand lists."""
        is_home = self.book.homes.get(definition.id) == Target(self.path, heading.anchor)
        return self.guide.referrers[definition.id] if is_home else []

    def percent(self, chance: Fraction) -> str:
        return percent(chance, self.labels)

    def average(self, mean: Fraction) -> str:
        return show(mean, Look(style="rounded"), self.labels)

    def value(self, value: Value, look: Look = _PLAIN) -> Markup:
        """A value, in which each row is a link."""
        if isinstance(value, tuple) and value:
            return Markup(", ").join(self.value(item, look) for item in value)
        if not isinstance(value, RowRef):
            return self._prose.value(value, look)
        table = self.book.table(value.table)
        row = table.row_for(value.key)
        link = self._parts.link(
            self._row_address(table, row), self.cell(table, row, table.columns[0])
        )
        return Markup(link)

    def cell(self, table: Table, row: Row, column: Column) -> Markup:
        value = row.cells[table.columns.index(column)]
        if column.name in row.prose or (isinstance(value, str) and not column.look.unit):
            return self.line(row.prose.get(column.name) or str(value))
        return self.value(value, column.look)

    def _row_address(self, table: Table, row: Row) -> str | None:
        if row.page is not None:
            return None if row.page == self.path else self.address(row.page)
        home = self.book.homes.get(table.id)
        anchor = home and self.guide.row_anchors[table.id][row.key]
        return self._addresses.of(Target(home.path, anchor)) if home and anchor else None

    def _draw_block(self, mark: Mark, level: int) -> str:
        if not isinstance(mark, Embed):
            return self.render("book/contents.html")
        definitions = [self.book.definitions[id] for id in mark.ids]
        if all(isinstance(each, Constant) for each in definitions):
            constants = [(each, self._heading(each, mark, level).anchor) for each in definitions]
            return self.render("book/constants.html", constants=constants) if constants else ""
        return "".join(self._draw_definition(each, mark, level) for each in definitions)

    def _draw_definition(self, definition: Definition, embed: Embed, level: int) -> str:
        heading = self._heading(definition, embed, level)
        if isinstance(definition, Table):
            return self._draw_table(definition, embed, heading)
        if isinstance(definition, Rule):
            return self.render("book/rule.html", rule=definition, heading=heading)
        return self.render("book/term.html", term=definition, heading=heading)

    def _draw_table(self, table: Table, embed: Embed, heading: Heading) -> str:
        view = TableView(table, embed.rows, heading.anchor, self.labels)
        return self.render("book/table.html", table=table, heading=heading, view=view)

    def _heading(self, definition: Definition, embed: Embed, level: int) -> Heading:
        if embed.rows is not None:
            return Heading(None, "", level)
        anchor = "" if definition.id in self._drawn else self._page.anchors.get(definition.id, "")
        self._drawn.add(definition.id)
        if anchor in self._headings:
            return Heading(None, anchor, level)
        own_level = 2 if embed.appended else min(level + 1, 6)
        return Heading(own_level, anchor, own_level)

    def render(self, template: str, **values: object) -> str:
        return self._theme.render(template, page=self, label=self.labels, **_HELPERS, **values)


def _is_numeric(column: Column) -> bool:
    return types.is_numeric(types.required(column.type))


def _throws(example: Example) -> list[tuple[str, list[int]]]:
    """The example's rolls, with those of like dice together: `2d8`, 3 and 4."""
    runs = groupby(zip_longest(example.dice, example.rolls, fillvalue=""), key=itemgetter(0))
    throws = [(str(die), [int(roll) for _, roll in run]) for die, run in runs]
    return [(f"{len(rolls)}{die}" if die and rolls[1:] else die, rolls) for die, rolls in throws]


_HELPERS = {
    "formula": formula_text,
    "title_of": title_of,
    "chart_view": ChartView,
    "sort_value": sort_value,
    "throws": _throws,
    "is_numeric": _is_numeric,
}
