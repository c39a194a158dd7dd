"""Describes a definition, one of its parts, a row or a page, as Markdown."""

import re
from collections.abc import Iterable, Iterator
from typing import assert_never

from ...diagnostics import Kind, Symbol, plural
from ...frontend.resolve.draft_marks import printed
from ...frontend.resolve.pages.drafts import DraftPage
from ...frontend.source.markdown import plain_text
from ...language import tree, types
from ...language.printer import formula_text
from ...model import (
    Constant,
    Definition,
    Input,
    Record,
    Row,
    Rule,
    Slot,
    Table,
    Term,
    Value,
    kind_of,
)
from ...model.display import percent, show
from .books import OpenBook
from .completion_items import type_words
from .evaluation import as_code, as_text, odds_in_words
from .headings import headings_of
from .locals import slots_of

_MOST_LISTED = 24


def describe(book: OpenBook, symbol: Symbol) -> list[str]:
    """Return the paragraphs that say what a symbol of this book is."""
    owner = book.definition(symbol.owner or symbol.name)
    match symbol.kind, owner:
        case Kind.PAGE, _ if page := book.outline.page_at(symbol.name):
            return describe_page(page)
        case Kind.DEFINITION, _ if owner:
            return [_heading(owner.title, kind_of(owner)), *_facts(book, owner)]
        case Kind.ROW, Table() as table if symbol.name in table.by_key:
            return _row(table, table.by_key[symbol.name])
        case Kind.OUTCOME, Rule() as rule:
            return list(_outcome(book, rule, symbol.name))
        case Kind.COLUMN | Kind.INPUT | Kind.STEP, _ if owner:
            return list(_part(owner, symbol))
    return []


def describe_page(page: DraftPage, anchor: str = "") -> list[str]:
    """Return a page's title and its first words, or those of one of its sections."""
    if heading := headings_of(page).get(anchor):
        below = heading.file.text[heading.file.line_at(heading.end).end :]
        title = page.sections.get(anchor, anchor)
        return [_heading(title, f"section of {page.title}"), _opening(below)]
    texts = (each for each in (page.written.prose if page.written else ()) if isinstance(each, str))
    return [_heading(page.title, "page"), _opening(next(texts, ""))]


def _row(table: Table, row: Row) -> list[str]:
    lines = [_heading(plain_text(show(row.cells[0])), f"row of {table.title}")]
    if len(table.chances) == 1 and not table.chances[0].most:
        chance = table.chances[0].rows[table.rows.index(row)]
        lines.append(as_text(f"Rolled on {row.label or row.key}: {percent(chance)}"))
    cells = zip(table.columns[1:], row.cells[1:], strict=True)
    filled = ((column, cell) for column, cell in cells if cell not in (None, "", ()))
    return [*lines, _list(f"{as_text(c.title)}: {_value(cell, c)}" for c, cell in filled)]


def describe_slot(slot: Slot, kind: str) -> str:
    return f"{as_code(slot.name)}, {kind}: {as_text(type_words(slot.type))}"


def _facts(book: OpenBook, definition: Definition) -> Iterator[str]:
    yield _opening(printed(book.context, definition.text))
    match definition:
        case Constant(value=value, format=format, type=type, id=id):
            yield f"{as_code(id)} = **{as_text(show(value, format))}**"
            if type == types.DICE:
                yield odds_in_words(book, tree.Roll(types.INT, tree.ConstantValue(type, id)))
        case Table(roll=roll, rows=rows, columns=columns):
            rolled = f", rolled on {as_code(formula_text(roll))}" if roll else ""
            yield plural(len(rows), "row") + rolled
            yield _slots(columns)
        case Rule(id=id, inputs=inputs):
            usage = as_code(f"{id}({', '.join(each.name for each in inputs)})")
            yield f"{usage} gives {as_text(type_words(definition.type))}"
            yield _slots(inputs)
            if not any(each.required for each in inputs):
                yield odds_in_words(book, definition.call({}))
        case Record(fields=fields):
            yield _slots(fields)
        case Term():
            pass
        case _:
            assert_never(definition)


def _part(owner: Definition, symbol: Symbol) -> Iterator[str]:
    """Yield what a column, a field, an input or a step is, and the formula that gives it."""
    slots: Iterable[Slot] = ()
    formulas: dict[str, tree.Expr | None] = {}
    match owner, symbol.kind:
        case Table() | Rule(), Kind.INPUT:
            slots = owner.inputs
        case Table(columns=columns) | Record(fields=columns), _:
            slots, formulas = columns, {each.name: each.formula for each in columns}
        case Rule(lets=lets, gives=gives), kind:
            steps = lets if kind is Kind.STEP else gives
            slots = slots_of((each.name, each.type) for each in steps)
            formulas = {each.name: each.formula for each in lets if kind is Kind.STEP}
    noun = "field" if symbol.kind is Kind.COLUMN and not isinstance(owner, Table) else symbol.kind
    for slot in (each for each in slots if each.name == symbol.name):
        yield describe_slot(slot, f"{noun} of {as_text(owner.title)}")
        if (formula := formulas.get(slot.name)) and formula.type != types.UNKNOWN:
            yield as_code(formula_text(formula))
        if isinstance(slot, Input) and not slot.required:
            yield f"If left out, it is {_value(slot.default, slot)}."


def _outcome(book: OpenBook, rule: Rule, name: str) -> Iterator[str]:
    for outcome in (each for each in rule.outcomes if each.name == name):
        yield _heading(outcome.title, f"outcome of {rule.title}")
        yield _opening(printed(book.context, outcome.text))
        if not any(each.required for each in rule.inputs):
            yield odds_in_words(book, rule.call({}))


def _heading(title: str, kind: str) -> str:
    return f"**{as_text(title)}** ({as_text(kind)})"


def _slots(slots: Iterable[Slot]) -> str:
    return _list(f"{as_code(each.name)}: {as_text(type_words(each.type))}" for each in slots)


def _list(items: Iterable[str]) -> str:
    lines = [f"- {item}" for item in items]
    more = len(lines) - _MOST_LISTED
    return "\n".join(lines if more < 2 else [*lines[:_MOST_LISTED], f"- and {more:,} more"])


def _value(value: Value, slot: Slot) -> str:
    return as_text(plain_text(show(value, slot.format)[:200]), 80)


def _opening(prose: str) -> str:
    """Return the first paragraph that is neither a heading, a table nor a rule across the page."""
    paragraphs = re.sub(r"(?m)^(?:[#|].*|[-=*_ ]+)$", "", prose[:5000]).split("\n\n")
    return as_text(next(filter(None, (plain_text(each[:600]) for each in paragraphs)), ""))
