"""Describes a generator to the theme's play/generator/, in the shapes that its scripts declare."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from markupsafe import Markup

from ...backends.javascript.names import javascript_name
from ...ir import nodes as ir
from ...ir.lowering import lower_generator
from ...language import tree, types
from ...language.builtins import throws_dice
from ...model import (
    Address,
    Blank,
    BlockTag,
    Book,
    InlineValue,
    Link,
    Mark,
    Prose,
    Rule,
    filling_of,
    parts_of,
    pieces_of,
    with_prose,
)
from ...model.display import show_as_it_is
from ...model.generators import Part, Parts, generator_id
from ...releases import DRAFT
from ...util.hashing import key_of
from .formats import Json, format_as_json
from .pages import PageRenderer
from .sanitising import allowed_html

_STAMP_LENGTH = 8

_Loops = list[tuple[str, list[str]]]  # each open loop's item, and the keys of the parts behind it


@dataclass
class GeneratorScript:
    """What the scripts need of one generator. `book` is the public part, which holds `rule`."""

    rule: Rule
    book: Book
    renderer: PageRenderer

    def function(self) -> ir.Function:
        """Return the function that rolls it. Where the card prints a cell, it gives the row."""
        return lower_generator(replace(self.rule, card=_with_rows(self.rule.card)))

    def described(self) -> Json:
        """Return the `Card` that generator.js declares."""
        home, edition = self.book.homes.get(self.rule.id), self.renderer.edition_name
        columns = dict.fromkeys(filter(None, map(self._column_of, self._blanks)))
        return {
            "exported": javascript_name(generator_id(self.rule.id)),
            "edition": edition,
            "page": home and self.renderer.address(home.path),
            "stamp": self._digest() if edition == DRAFT else edition,
            "pieces": list(self._pieces()),
            "parts": list(map(self._part, self._parts.all)),
            "cells": [self._cells(table, column) for table, column in columns],
            "allowed": allowed_html(),
        }

    @cached_property
    def _parts(self) -> Parts:
        return Parts(self.rule)

    @cached_property
    def _blanks(self) -> list[Blank]:
        return [each for each in pieces_of(self.rule.card) if isinstance(each, Blank)]

    def _digest(self) -> str:
        """Return a digest of all that the rule reaches, less its words."""
        filling = filling_of(self.rule.card)
        reached = [self.rule.id, *tree.named_ids([filling])]
        definitions = []
        for id in reached:
            definitions.append(with_prose(self.book.definitions[id], lambda _: Prose()))
            named = (each for each in parts_of(definitions[-1]) if isinstance(each, str))
            reached += sorted({*named} & self.book.definitions.keys() - {*reached})
        return key_of(filling, definitions)[:_STAMP_LENGTH]

    def _pieces(self) -> Iterator[object]:
        loops: _Loops = []
        for piece in pieces_of(self.rule.card):
            if isinstance(piece, BlockTag) and piece.word == "for" and piece.formula:
                loops.append((piece.name, self._parts_behind(piece.formula, loops)))
            elif isinstance(piece, BlockTag) and piece.word == "endfor":
                loops.pop()
            yield self._piece(piece, loops)

    def _piece(self, piece: str | Mark, loops: _Loops) -> object:
        """Return a piece of the card as JSON. A block's tag is null, since the rule runs those."""
        match piece:
            case str():
                return piece
            case Link(target):
                return {"link": self.renderer.address(target)}
            case Address(target):
                return {"address": self.renderer.address(target) or "#"}
            case InlineValue(value, format):
                return {"shown": show_as_it_is(value, format, self.renderer.labels)}
            case Blank(formula, format):
                parts = self._parts_behind(formula, loops)
                described = {"format": format_as_json(format), "parts": parts}
                return described | ({"cell": cell.name} if (cell := _cell_in(formula)) else {})
        return None

    def _parts_behind(self, formula: tree.Expr, loops: _Loops) -> list[str]:
        """Return the keys of the parts that a formula's value comes from."""
        names = tree.free_locals(formula)
        looped = (key for name, keys in loops if name in names for key in keys)
        return list(dict.fromkeys([*self._parts.behind(formula), *looped]))

    def _part(self, part: Part) -> Json:
        printing = (each for each in self._blanks if self._parts.is_whole(part, each.formula))
        return {
            "key": part.key,
            "title": part.title_in(self.renderer.labels),
            "format": format_as_json(next((each.format for each in printing), part.format)),
            "sources": part.sources,
            "cells": list(self._rolled_cells(part.formulas, {self.rule.id})),
        }

    def _rolled_cells(self, formulas: Iterable[tree.Expr], seen: set[str]) -> Iterator[list[str]]:
        """Yield the table and the column of each cell that is read from a row as it comes up."""
        for node in (node for formula in formulas for node in tree.walk(formula)):
            match node:
                case tree.Field(_, tree.Node(types.RowType(id)) as row, name) if _is_rolled(row):
                    yield [id, name]
                case tree.Call(_, id) if id not in seen:
                    if isinstance(called := self.book.definitions[id], Rule):
                        seen.add(id)
                        yield from self._rolled_cells(called.formulas(), seen)

    def _column_of(self, blank: Blank) -> tuple[str, str] | None:
        """Return the table and the column whose cells the blank prints, if it prints any."""
        cell = _cell_in(blank.formula)
        row = types.innermost(cell.owner.type if cell else blank.formula.type)
        if not isinstance(row, types.RowType):
            return None
        return row.table, cell.name if cell else self.book.table(row.table).columns[0].name

    def _cells(self, id: str, name: str) -> Json:
        """Return the HTML of each cell that is more than its value, and that is never rolled."""
        public, full = self.book.table(id), self.renderer.book.table(id)
        column = full.columns[full.places[name]]
        # Only what a page shows has a rule for its `roll`, and the public part holds no `roll`.
        table = full if id in self.renderer.book.homes and not column.hidden else public
        column, html = table.columns[table.places[name]], dict[str, str]()
        for row in (table.by_key[each.key] for each in public.rows):
            value = row.cells[table.places[name]]
            if name not in row.rolled and not row.again and (column.roll or isinstance(value, str)):
                cell = self.renderer.cell(table, row, column)
                html |= {row.key: cell} if cell != Markup.escape(value) else {}
        return {"table": id, "column": name, "html": html}


def _is_rolled(row: tree.Expr) -> bool:
    return isinstance(row, tree.Call) or throws_dice(row)


def _cell_in(formula: tree.Expr) -> tree.Field | None:
    """Return the reading of a row's cell, if that is all that the formula does."""
    match formula:
        case tree.Convert(type, inner) if inner.type == types.optional(type):
            return _cell_in(inner)
        case tree.Field(_, tree.Node(types.RowType())):
            return formula
    return None


def _with_rows(card: Prose) -> Prose:
    """Return the card in which each blank that prints a cell gives the cell's row instead."""

    def changed(part: str | Mark) -> str | Mark:
        if isinstance(part, Blank) and (cell := _cell_in(part.formula)):
            return replace(part, formula=cell.owner)
        return replace(part, label=_with_rows(part.label)) if isinstance(part, Link) else part

    return Prose(tuple(map(changed, card.parts)))
