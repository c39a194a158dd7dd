"""Draws one page of an edition, through the theme's templates."""

from dataclasses import dataclass
from functools import partial

from markupsafe import Markup

from ..book import (
    Anchor,
    Column,
    Constant,
    Definition,
    Embed,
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
from ..display import percent, row_anchors, show, title_of
from ..formula import types
from ..formula.printer import formula_text
from .charts import ChartView
from .prose import ProseRenderer
from .shelf import Addresses
from .tables import TableView
from .theme import Theme

_PLAIN = Look()


@dataclass(frozen=True)
class Heading:
    """How a definition is headed where it is drawn. With no level, it has no heading of its own."""

    level: int | None
    anchor: str
    text_level: int


class PageDrawer:
    """Templates know this object as `page`."""

    def __init__(self, theme: Theme, addresses: Addresses, page: Page) -> None:
        self.book = addresses.edition.book
        self.path = page.path
        self.labels = theme.labels(self.book.language, self.book.labels)
        self._theme = theme
        self._addresses = addresses
        self._page = page
        self._link = theme.macro("book/parts.html", "link")
        self._prose = ProseRenderer(addresses, self._link, self._draw_block)
        self._headings = {part.name for part in page.prose.parts if isinstance(part, Anchor)}
        self._drawn: set[str] = set()

    def draw(self) -> str:
        return self._prose.block(self._page.prose)

    def text(self, prose: Prose, level: int = 6) -> Markup:
        return self._prose.block(prose, level)

    def line(self, prose: Prose | str) -> Markup:
        return self._prose.inline(prose)

    def address(self, path: str) -> str | None:
        return self._addresses.of(Target(path))

    def value(self, value: Value, look: Look = _PLAIN) -> Markup:
        """A value, in which each row is a link."""
        if isinstance(value, tuple) and value:
            return Markup(", ").join(self.value(item, look) for item in value)
        if not isinstance(value, RowRef):
            return Markup.escape(show(value, look))
        table = self.book.table(value.table)
        row = table.by_key.get(value.key) or next(r for r in table.rows if r.covers(int(value.key)))
        link = self._link(self._row_address(table, row), self.cell(table, row, table.columns[0]))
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
        anchor = home and row_anchors(table, home.anchor)[row.key]
        return self._addresses.of(Target(home.path, anchor)) if home and anchor else None

    def _draw_block(self, mark: Mark, level: int) -> str:
        if not isinstance(mark, Embed):
            return self._render("book/contents.html", entries=self.book.nav)
        definitions = [self.book.definitions[id] for id in mark.ids]
        if all(isinstance(each, Constant) for each in definitions):
            constants = [(each, self._heading(each, mark, level).anchor) for each in definitions]
            return self._render("book/constants.html", constants=constants) if constants else ""
        return "".join(self._draw_definition(each, mark, level) for each in definitions)

    def _draw_definition(self, definition: Definition, embed: Embed, level: int) -> str:
        heading = self._heading(definition, embed, level)
        if isinstance(definition, Table):
            return self._draw_table(definition, embed, heading)
        if isinstance(definition, Rule):
            return self._render("book/rule.html", rule=definition, heading=heading)
        return self._render("book/term.html", term=definition, heading=heading)

    def _draw_table(self, table: Table, embed: Embed, heading: Heading) -> str:
        view = TableView(table, embed.rows, heading.anchor)
        return self._render("book/table.html", table=table, heading=heading, view=view)

    def _heading(self, definition: Definition, embed: Embed, level: int) -> Heading:
        if embed.rows is not None:
            return Heading(None, "", level)
        anchor = "" if definition.id in self._drawn else self._page.anchors.get(definition.id, "")
        self._drawn.add(definition.id)
        if anchor in self._headings:
            return Heading(None, anchor, level)
        own_level = 2 if embed.appended else min(level + 1, 6)
        return Heading(own_level, anchor, own_level)

    def _render(self, template: str, **values: object) -> str:
        return self._theme.render(template, page=self, label=self.labels, **_HELPERS, **values)


def _is_numeric(column: Column) -> bool:
    return types.is_numeric(types.required(column.type))


_HELPERS = {
    "formula": formula_text,
    "title_of": title_of,
    "percent": percent,
    "chart_view": ChartView,
    "average": partial(show, look=Look(style="rounded")),
    "is_numeric": _is_numeric,
}
