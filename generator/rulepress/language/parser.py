"""A Pratt parser for formulas, with Python's precedence."""

import re
from dataclasses import replace
from fractions import Fraction
from itertools import islice

from ..diagnostics import Code, Hint, Refusal, Respelling, Span, Text
from ..runtime import RuleError, term
from ..runtime.dice_values import DiceTerm
from ..runtime.errors import LimitError
from . import syntax
from .lexer import Token, tokens
from .precedence import BINARY, Precedence

MAX_DEPTH = 80
MAX_DIGITS = 30

_CONSTANTS = {"true": True, "false": False, "none": None}
_COMPARISONS = {"==", "!=", "<", "<=", ">", ">=", "in", "not", "is"}
_ESCAPES = {"n": "\n", "\\": "\\", '"': '"', "'": "'"}


def parse(source: Text) -> syntax.Expr:
    """Return a formula's syntax tree. Refuse at the first fault, as the rest is then unclear."""
    root = _Parser(source).formula()
    # Each level takes a character at least.
    if len(source) >= MAX_DEPTH and next(islice(syntax.levels(root), MAX_DEPTH, None), None):
        raise _too_deep(root.span)
    return root


class _Parser:
    def __init__(self, source: Text) -> None:
        self._tokens = list(tokens(source))
        self._at, self._next = 0, self._tokens[0]
        self._depth = 0

    def formula(self) -> syntax.Expr:
        root = self._expression()
        if self._next.kind != "end":
            raise self._unexpected("an operator")
        return root

    def _expression(self, above: int = Precedence.LOWEST) -> syntax.Expr:
        """Return the expression that runs for as long as operators bind tighter than `above`."""
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise _too_deep(self._next.span)
        start = self._next.span
        left = self._prefix(above)
        while (precedence := self._infix_precedence()) > above:
            left = self._infix(left, start, precedence)
        self._depth -= 1
        return left

    def _prefix(self, above: int) -> syntax.Expr:
        token = self._next
        if self._take("-", "+"):
            operand = self._expression(Precedence.PRODUCT)
        elif above < Precedence.NOT and self._take("not"):
            operand = self._expression(Precedence.AND)
        else:
            return self._postfix(self._atom(), token.span)
        return syntax.Unary(self._since(token.span), token.text, operand)

    def _infix_precedence(self) -> int:
        symbol = self._next.text if self._next.kind == "symbol" else ""
        if symbol in _COMPARISONS:
            return Precedence.COMPARE
        return Precedence.CONDITIONAL if symbol == "if" else BINARY.get(symbol, Precedence.LOWEST)

    def _infix(self, left: syntax.Expr, start: Span, precedence: int) -> syntax.Expr:
        if precedence == Precedence.COMPARE:
            return self._comparison(left, start)
        operator = self._advance().text
        right = self._expression(precedence)
        if operator != "if":
            return syntax.Binary(self._since(start), operator, left, right)
        self._expect("else", "a choice reads `a if condition else b`")
        otherwise = self._expression()
        return syntax.Conditional(self._since(start), right, left, otherwise)

    def _comparison(self, left: syntax.Expr, start: Span) -> syntax.Expr:
        if self._take("is"):
            operator = "is not none" if self._take("not") else "is none"
            self._expect("none", "`is` only goes with `none`; compare other values with `==`")
            return syntax.Unary(self._since(start), operator, left)
        operators, operands = [], [left]
        while token := self._take(*_COMPARISONS - {"is"}):
            if token.text == "not":
                self._expect("in", "write `!=` for values that differ")
            operators.append("not in" if token.text == "not" else token.text)
            operands.append(self._expression(Precedence.COMPARE))
        return syntax.Compare(self._since(start), tuple(operators), tuple(operands))

    def _atom(self) -> syntax.Expr:
        token = self._next
        if token.kind in ("dice", "open_dice"):
            return self._throw(token.span, None)
        if self._take("("):
            inner = self._element()
            self._close(")", token)
            counted = self._next.kind in ("dice", "open_dice") and self._next.text[0] in "dD"
            return self._throw(token.span, inner) if counted else inner
        if self._take("["):
            return self._list(token)
        if self._take(*_CONSTANTS):
            return syntax.Literal(token.span, _CONSTANTS[token.text])
        if token.kind not in ("name", "number", "text"):
            raise self._unexpected("a value")
        self._advance()
        if token.kind == "name":
            return syntax.Name(token.span, token.text)
        return syntax.Literal(token.span, _text(token) if token.kind == "text" else _number(token))

    def _postfix(self, node: syntax.Expr, start: Span) -> syntax.Expr:
        while opener := self._take(".", "[", "("):
            if opener.text == ".":
                name = self._name("the name of a column or field")
                node = syntax.Attribute(self._since(start), node, name.text, name.span)
            elif opener.text == "[":
                index = self._index(opener)
                node = syntax.Subscript(self._since(start), node, index)
            elif callee := syntax.as_name(node):
                arguments = self._arguments(opener)
                node = syntax.Call(self._since(start), callee, arguments)
            else:
                message = "only a rule, a table or a function can be called"
                raise Refusal.of(Code.FORMULA_SYNTAX, opener.span, message, "to multiply, type `*`")
        return node

    def _index(self, opener: Token) -> syntax.Expr:
        """Return what stands in `[ ]`. For a table with two axes, `[roll, band]` is one key."""
        index = self._expression()
        if self._take(","):
            second = self._expression()
            index = syntax.List(index.span.to(second.span), (index, second))
        self._close("]", opener)
        return index

    def _throw(self, start: Span, count: syntax.Expr | None) -> syntax.Expr:
        token, sides = self._advance(), None
        notation = token.text
        if token.kind == "open_dice":
            opener = self._advance()
            sides = self._expression()
            self._close(")", opener)
            modifiers = self._advance().text if self._next.kind == "modifiers" else ""
            notation += f"6{modifiers}"  # any die will do: `sides` replaces it
        span = self._since(start)
        return syntax.Throw(span, _term(notation, span), count, sides)

    def _list(self, opener: Token) -> syntax.Expr:
        items: list[syntax.Expr] = []
        while not self._sees("]"):
            item = self._expression()
            if not items and self._sees("for"):
                comprehension = self._comprehension(item)
                self._close("]", opener)
                return replace(comprehension, span=self._since(opener.span))
            items.append(item)
            if not self._take(","):
                break
        self._close("]", opener)
        return syntax.List(self._since(opener.span), tuple(items))

    def _arguments(self, opener: Token) -> tuple[syntax.Argument, ...]:
        arguments = []
        while not self._sees(")"):
            start, keyword = self._next.span, None
            if self._next.kind == "name" and self._tokens[self._at + 1].text == "=":
                keyword = self._advance().text
                self._advance()
            value = self._element()
            arguments.append(syntax.Argument(self._since(start), keyword, value))
            if not self._take(","):
                break
        self._close(")", opener)
        return tuple(arguments)

    def _element(self) -> syntax.Expr:
        element = self._expression()
        return self._comprehension(element) if self._sees("for") else element

    def _comprehension(self, element: syntax.Expr) -> syntax.Comprehension:
        loops = []
        while keyword := self._take("for"):
            name = self._name("a name for each item")
            self._expect("in", "a loop reads `f * 2 for f in faces`")
            source = self._expression(Precedence.CONDITIONAL)
            condition = self._expression(Precedence.CONDITIONAL) if self._take("if") else None
            loops.append(syntax.Loop(self._since(keyword.span), name.text, source, condition))
        return syntax.Comprehension(self._since(element.span), element, tuple(loops))

    def _advance(self) -> Token:
        self._at += 1
        token, self._next = self._next, self._tokens[self._at]
        return token

    def _sees(self, *symbols: str) -> bool:
        return self._next.kind == "symbol" and self._next.text in symbols

    def _take(self, *symbols: str) -> Token | None:
        return (
            self._advance() if self._next.text in symbols and self._next.kind == "symbol" else None
        )

    def _since(self, start: Span) -> Span:
        return start.to(self._tokens[self._at - 1].span)

    def _name(self, wanted: str) -> Token:
        if self._next.kind != "name":
            raise self._unexpected(wanted)
        return self._advance()

    def _expect(self, symbol: str, hint: str) -> None:
        if not self._take(symbol):
            raise self._unexpected(f"`{symbol}`", hint)

    def _close(self, closer: str, opener: Token) -> None:
        if self._next.kind == "end":
            message = f"this `{opener.text}` is never closed"
            raise Refusal.of(Code.FORMULA_SYNTAX, opener.span, message, f"add the `{closer}`")
        if not self._take(closer):
            raise self._unexpected(f"`{closer}`")

    def _unexpected(self, wanted: str, hint: str | None = None) -> Refusal:
        token = self._next
        found = "the formula ends" if token.kind == "end" else f"`{token.text}` stands"
        message = f"{found} where {wanted} should be"
        return Refusal.of(Code.FORMULA_SYNTAX, token.span, message, hint or self._hint())

    def _hint(self) -> str:
        token = self._next
        if token.kind == "end":
            return "finish the formula, as in `d6 + 1`"
        if self._at == 0 and token.text == "if":
            return "a choice reads `a if condition else b`"
        if token.kind in ("dice", "open_dice"):
            return "for a number of dice that is worked out, use brackets: `(level)d8`"
        if token.kind == "name" and re.fullmatch("[xX][0-9]*", token.text):
            return "multiply with `*`, as in `2d6 * 10`"
        if token.text == "=" and (sign := re.match("[<>]", token.span.file.text[token.span.end :])):
            both = Span(token.span.file, token.span.start, token.span.end + 1)
            fix = Respelling(f"={sign[0]}", f"{sign[0]}=", True, both)
            return Hint(f"put the `=` second: `{fix.meant}`", fix)
        if token.kind == "name":
            return "put an operator such as `+` between two values, and quotes around text"
        hints = {
            "=": Hint("compare with `==`", Respelling("=", "==")),
            ",": "write numbers without commas (`1125`), and a list in brackets: `[1, 2]`",
            "not": "put the `not` and what follows it in brackets",
        }
        return hints.get(token.text, "look for a missing or doubled operator or bracket")


def _term(notation: str, span: Span) -> DiceTerm:
    try:
        return term(notation)
    except LimitError as error:
        raise Refusal.of(Code.LIMIT, span, str(error), "use fewer or smaller dice") from None
    except RuleError as error:
        hint = "dice look like `2d6`, `4d6kh3` or `d6!`"
        raise Refusal.of(Code.BAD_DICE, span, str(error), hint) from None


def _number(token: Token) -> int | Fraction:
    if len(token.text) > MAX_DIGITS:
        message = f"a number may have at most {MAX_DIGITS} digits"
        raise Refusal.of(Code.LIMIT, token.span, message, "use a larger unit")
    return Fraction(token.text) if "." in token.text else int(token.text)


def _text(token: Token) -> str:
    return re.sub(r"\\(.)", lambda match: _ESCAPES.get(match[1], match[0]), token.text[1:-1])


def _too_deep(span: Span) -> Refusal:
    message = f"a formula may be at most {MAX_DEPTH} steps deep"
    return Refusal.of(Code.LIMIT, span, message, "name its parts under `let`")
