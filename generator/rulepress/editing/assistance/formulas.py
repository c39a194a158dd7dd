"""The formula at a cursor, read as far as it is typed."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from ...diagnostics import Refusal, Report, Text
from ...diagnostics.places import Edit
from ...frontend.resolve.locals import Locals
from ...language import syntax, tree, types
from ...language.checker import check
from ...language.lexer import KEYWORDS
from ...language.parser import MAX_DEPTH, parse
from ...language.scope import Scope
from ...model import Rule, Slot, Table
from .books import OpenBook
from .cursor import Cursor
from .locals import holds_formula, locals_at

_OPENING = re.compile(r"\{\{|\{%-?\s*(?:(?:if|elif|for\s+\S+\s+in)\s)?|!\[\[([^\[\]]*?)\swhere\s")
_CLOSINGS = {"{{": r"\}\}", "{%": r"-?%\}", "![": r"\]\](?!\])"}
_BLOCK = re.compile(r"\{%-?\s*(?:for\s+(\w+)\s+in\s(.*?)|endfor\s*)-?%\}", re.DOTALL)
_TOKEN = re.compile(r""""(?:[^"\\]|\\.)*+"?|'(?:[^'\\]|\\.)*+'?|[^\s!-/:-@\[-^`{-~]+|[=!<>]=|\S""")


class RoughToken(NamedTuple):
    """A word, a sign, or a text with whichever of its quotes are typed."""

    text: str
    start: int
    end: int

    @property
    def is_word(self) -> bool:
        return self.text[0].isalnum() or self.text[0] == "_"

    @property
    def ends_value(self) -> bool:
        return self.text in ")]" or self.is_text or (self.is_word and self.text not in KEYWORDS)

    @property
    def is_text(self) -> bool:
        return self.text[0] in "\"'"

    def is_being_typed(self, cursor: int) -> bool:
        """Return whether the cursor is in this word or text, or at its end while that is open."""
        is_closed = self.is_text and re.fullmatch(r"(?s)(.)(?:\\.|[^\\])*\1", self.text)
        last = self.end - 1 if is_closed else self.end
        return (self.is_word or self.is_text) and self.start < cursor <= last


class Bracket(NamedTuple):
    """A bracket that is not closed yet. `commas` are the places of its own among the tokens."""

    at: int
    commas: list[int]


@dataclass(frozen=True)
class Formula:
    """A formula with a cursor in it. It need not parse."""

    book: OpenBook
    text: Text
    at: int  # the cursor, counted in `text`
    around: Locals  # without the names of its own loops

    @cached_property
    def tokens(self) -> list[RoughToken]:
        return [RoughToken(each[0], *each.span()) for each in _TOKEN.finditer(self.text)]

    @cached_property
    def typing(self) -> RoughToken | None:
        """Return the word or the quoted text that the cursor is in, or has just typed."""
        return next((each for each in self.tokens if each.is_being_typed(self.at)), None)

    @cached_property
    def before(self) -> list[RoughToken]:
        """Return the tokens before the cursor, but for the one that is being typed."""
        return [each for each in self.tokens if each.end <= self.at and each != self.typing]

    @cached_property
    def brackets(self) -> list[Bracket]:
        """Return the brackets that are open at the cursor, from the outermost."""
        brackets: list[Bracket] = []
        for at, token in enumerate(self.before):
            if token.text in "([":
                brackets.append(Bracket(at, []))
            elif brackets and token.text in ")]":
                brackets.pop()
            elif brackets and token.text == ",":
                brackets[-1].commas.append(at)
        return brackets

    @cached_property
    def locals(self) -> Locals:
        """Return the names around the formula, with those of its loops."""
        locals, words = self.around, [each.text for each in self.tokens]
        loops = [at for at in range(len(words)) if words[at : at + 3 : 2] == ["for", "in"]]
        for at in loops[:MAX_DEPTH]:
            start = self.tokens[at + 2].end
            source = self.text.part(start, self._end_of_source(at + 3))
            locals = _with_item(self.book, locals, words[at + 1], source)
        return locals

    def checked(self, node: syntax.Expr, *, keep_dice: bool = False) -> tree.Expr | None:
        """Return the typed tree of a part of the formula, or None if that has a fault."""
        return _checked(self.book, self.locals, node, keep_dice)

    def value_before(self, end: int) -> tree.Expr | None:
        """Return the value that ends before a token, such as `weapons["Axe"]` before its dot."""
        start, depth = end, 0
        for token in reversed(self.tokens[:end]):
            following = self.tokens[start].text if start < end else "."
            if not depth and not (token.text == "." or (token.ends_value and following in ".[(")):
                break
            depth += (token.text in ")]") - (token.text in "([")
            start -= 1
        with suppress(Refusal):
            if start < end:
                typed = self.text.part(self.tokens[start].start, self.tokens[end - 1].end)
                return self.checked(parse(typed))
        return None

    def callee_of(self, bracket: Bracket) -> str:
        """Return the name that a bracket calls, if it calls any."""
        match self.tokens[: bracket.at + 1][-4:]:
            case [RoughToken(book), RoughToken("."), RoughToken(name), RoughToken("(")]:
                return f"{book}.{name}"
            case [*_, name_token, RoughToken("(")] if name_token.is_word:
                return name_token.text
        return ""

    def keyword_in(self, bracket: Bracket) -> str:
        """Return the name that is given for the argument at the cursor, if one is."""
        match self.before[max([bracket.at, *bracket.commas]) + 1 :]:
            case [RoughToken(name), RoughToken("="), *_]:
                return name
        return ""

    def _end_of_source(self, first: int) -> int:
        depth = 0
        for token in self.tokens[first:]:
            depth += (token.text in "([") - (token.text in ")]")
            if depth < 0 or (not depth and token.text in ("if", "for", ",")):
                return token.start
        return len(self.text)


def formula_at(book: OpenBook, cursor: Cursor) -> Formula | None:
    """Return the formula that holds the cursor: a YAML value, or one between marks in prose."""
    text, at = cursor.text, cursor.at
    if holds_formula(cursor):
        return Formula(book, text, at, locals_at(book, cursor))
    *_, opening = None, *_OPENING.finditer(text, 0, at)
    if not opening:
        return None
    closing = re.compile(_CLOSINGS[opening[0][:2]]).search(text, opening.end())
    if closing and closing.start() < at:
        return None
    is_closed = closing and not _OPENING.search(text, at, closing.start())
    start, end = opening.end(), closing.start() if closing and is_closed else at
    locals = _with_blocks(book, locals_at(book, cursor), cursor)
    if opening[1]:
        picked = tuple(_picked_by(book, opening[1].strip()))
        locals = replace(locals, slots=(*picked, *locals.slots), row_is_implied=True)
    # Unlike `part`, this keeps the spaces, in which the cursor may be.
    inside = text.edited([Edit(0, start, ""), Edit(end, len(text), "")])
    return Formula(book, inside, at - start, locals)


def _picked_by(book: OpenBook, name: str) -> Iterator[Slot]:
    """Yield the names that follow `![[name where`: a table's columns, or the rules' facts."""
    by_title = book.outline.find_definitions(name)
    found = book.definition(name.replace(":", ".")) or next(iter(by_title), None)
    if isinstance(found, Table):
        yield from found.columns
    elif name == "rules":
        rules = (each for each in book.definitions.values() if isinstance(each, Rule))
        yield from {fact.name: fact for rule in rules for fact in rule.facts}.values()


def _with_blocks(book: OpenBook, locals: Locals, cursor: Cursor) -> Locals:
    """Return the names with the item of each `{% for %}` of a card that is open at the cursor."""
    nested = [locals]
    for tag in _BLOCK.finditer(cursor.file.text, 0, cursor.offset):
        if tag[1]:
            nested.append(_with_item(book, nested[-1], tag[1], Text.without_file(tag[2])))
        elif nested[1:]:
            nested.pop()
    return nested[-1]


def _with_item(book: OpenBook, locals: Locals, name: str, source: Text) -> Locals:
    """Return the names inside the loop `for name in source`."""
    items = None
    with suppress(Refusal):
        items = _checked(book, locals, parse(source), keep_dice=True)
    item = Slot(name, "", types.as_list(items.type).item if items else types.UNKNOWN)
    values = {each: value for each, value in locals.values.items() if each != name}
    return replace(locals.with_slot(item), values=values)


def _checked(
    book: OpenBook, locals: Locals, node: syntax.Expr, keep_dice: bool
) -> tree.Expr | None:
    # A condition elsewhere in the formula or the rule may have shown that a name is not none.
    present = {name: types.required(type) for name, type in locals.types.items()}
    for names in (locals.types, present):
        with suppress(Refusal):
            scope = Scope(book, names, row_is_implied=locals.row_is_implied)
            return check(node, scope, Report(), keep_dice=keep_dice)
    return None
