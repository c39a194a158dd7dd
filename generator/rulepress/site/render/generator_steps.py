"""A generator for a reader who has no scripts: its steps in words, and its card to fill in."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from markupsafe import Markup

from ...language import tree, types
from ...language.builtins import throws_dice
from ...language.printer import formula_text
from ...model import (
    Blank,
    BlockTag,
    Book,
    Constant,
    InlineValue,
    Link,
    Mark,
    Prose,
    Rule,
    Table,
    Visibility,
)
from ...model.generators import Part, Parts
from ...model.labels import Labels
from ...model.used_books import has_public_title

_LINE = InlineValue("________")
_LINES_IN_A_LIST = 3
_AMOUNT = re.compile(r'[\w.]+\("([^"]*)"\)')  # as a formula spells one: `money("1 sp")`


@dataclass(frozen=True)
class GeneratorSteps:
    """Tells in words how to roll a book's generators by hand."""

    book: Book
    labels: Labels
    visibility: Visibility
    link: Callable[[str], Markup]  # gives a definition's linked title, or nothing if it has no home

    def of(self, rule: Rule) -> list[tuple[str, Markup]]:
        """Return the parts' titles, each with what it comes from. Like neighbours share a line."""
        parts = Parts(rule).all
        titles = {each.key: each.title_in(self.labels) for each in parts}
        lines = []
        for origins, run in groupby(parts, lambda part: self._origins(part, titles)):
            names = [titles[each.key] for each in run]
            if origins:
                label = "step_each_from" if names[1:] else "step_from"
                lines.append((", ".join(names), self._words(label) + " " + origins))
        return lines

    def _origins(self, part: Part, titles: dict[str, str]) -> Markup:
        """Return the words for the part's own rolls, and for the parts that it depends on."""
        rolls = (words for formula in part.formulas for words in self._rolls(formula))
        own = Markup(", ").join(dict.fromkeys(rolls))
        sources = Markup(", ").join(titles[key] for key in part.sources)
        if own and sources:
            return own + ", " + self._words("step_depending", sources)
        return own or sources

    def _rolls(self, formula: tree.Expr) -> Iterator[Markup]:
        """Yield the words for each roll, table and rule in the formula."""
        match formula:
            case tree.Call(_, id) if isinstance(self.book.definitions[id], Table):
                yield self._about("step_table", id)
            case tree.Call(_, id) if isinstance(self.book.definitions[id], Rule):
                yield self._title(id) or self._words("step_rule")
            case tree.Lookup(_, id) | tree.AllRows(_, id):
                yield self._title(id) or self._words("a_table")
            case tree.Function(_, "pick", (source,)):
                yield self._about("step_pick", _table_of(source))
                return
            case tree.Function(_, "draw", (source, count)):
                yield from self._rolls(count)
                yield self._times(count, self._draw(source))
                return
            case tree.Comprehension(
                _, (tree.Loop(_, _, tree.Function(_, "range", (count,)), None),), element
            ):
                yield from self._rolls(count)
                yield from (self._times(count, words) for words in self._rolls(element))
                return
            case tree.Roll(_, dice) | tree.Function(_, "pool", (dice,)):
                yield self._dice(dice)
                return
            case tree.Binary() if throws_dice(formula) and _is_plain_dice(formula):
                yield self._dice(formula)
                return
        for child in tree.children(formula):
            yield from self._rolls(child)

    def _draw(self, source: tree.Expr) -> Markup:
        id = _table_of(source)
        is_rolled = isinstance(source, tree.Call) and source.id == id
        if is_rolled and self.book.table(id).deck:
            return self._about("step_card", id)
        each = self._about("step_table" if is_rolled else "step_pick", id)
        return self._words("step_no_repeats", each)

    def _dice(self, dice: tree.Expr) -> Markup:
        written = self._written(dice)
        return self._words("step_dice", written) if written else self._words("step_some_dice")

    def _times(self, count: tree.Expr, words: Markup) -> Markup:
        """Return the words after their count, if that is a plain number."""
        written = self._written(count)
        return Markup("{} × {}").format(written, words) if written.isdigit() else words

    def _written(self, formula: tree.Expr) -> str:
        """Return dice or a number as any reader can follow them, or else nothing."""
        if _is_plain_dice(formula):
            return _AMOUNT.sub(r"\1", formula_text(formula))
        if isinstance(formula, tree.ConstantValue) and self.visibility.shows(formula.id):
            constant = self.book.definitions[formula.id]
            assert isinstance(constant, Constant)
            return str(constant.value)
        return ""

    def _about(self, label: str, table: str) -> Markup:
        """Return a label's words about a table or, if `table` is empty, about a list."""
        if not table:
            return self._words(label, self.labels("a_list"))
        return self._words(label, self._title(table) or self.labels("a_table"))

    def _title(self, id: str) -> Markup:
        """Return a definition's title, or nothing if its book hides it."""
        definition = self.book.definitions[id]
        return Markup.escape(definition.title) if has_public_title(definition) else self.link(id)

    def _words(self, label: str, what: str = "") -> Markup:
        return Markup.escape(self.labels(label)).replace("{what}", what)


def _table_of(items: tree.Expr) -> str:
    row = types.innermost(items.type)
    return row.table if isinstance(row, types.RowType) else ""


def _is_plain_dice(formula: tree.Expr) -> bool:
    """Return whether it is only dice, numbers and signs, which any reader can follow."""
    plain = tree.Throw | tree.Literal | tree.Roll | tree.Binary | tree.Convert
    return all(isinstance(node, plain) for node in tree.walk(formula))


def blank_card(card: Prose) -> Prose:
    """Return the card with a line to write on for each value. It leaves out each `if` block."""
    blocks: list[list[str | Mark]] = [[]]
    for part in card.parts:
        match part:
            case BlockTag("for" | "if"):
                blocks.append([])
            case BlockTag("endfor"):
                body = blocks.pop()
                blocks[-1] += body * (_LINES_IN_A_LIST if len(blocks) == 1 else 1)
            case BlockTag("endif"):
                body = blocks.pop()
                is_inline = not any(isinstance(each, str) and "\n" in each for each in body)
                blocks[-1] += [_LINE] * (is_inline and blocks[-1][-1:] != [_LINE])
            case BlockTag():
                pass
            case Link(_, label):
                blocks[-1].append(replace(part, label=blank_card(label)))
            case _:
                blocks[-1].append(_LINE if isinstance(part, Blank) else part)
    return Prose(tuple(blocks[0]))
