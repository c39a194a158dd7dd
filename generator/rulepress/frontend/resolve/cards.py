"""Checks a book's own card once, and then drafts it for each row, or for a generator."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count
from typing import TypeAlias, assert_never

from ...diagnostics import Code, Refusal, Span, Text, did_you_mean
from ...evaluate import from_runtime
from ...language import tree, types
from ...language.narrowing import assuming
from ...model import RESULT, BlockTag, Prose, RowRef, Slot
from ..source import markdown
from ..source.markdown.tags import Tag, split_tags
from ..source.markdown.tidying import tidy_prose
from ..source.nodes import Scalar
from .certainty import check_in_generator
from .context import FAULTY, Context
from .drafted import CardValue, DraftedText, LoopTurn, TextPiece
from .formats import format_of
from .locals import Locals
from .mkdocs_prose import prepared
from .names import check_name
from .prose import Drafter, PrintedFormula, check_printed, warn_of_markup

MAX_REPEATS = 10_000
MAX_NESTING = 20

_WORDS = ("for", "endfor", "if", "elif", "else", "endif")
_OPENER = {"endfor": "for", "endif": "if", "elif": "if", "else": "if"}
_LOOP = re.compile(r"(?s)(\S+)\s+in\b(.+)")


@dataclass(frozen=True)
class _Loop:
    item: Slot
    items: tree.Expr
    span: Span
    body: list[CardPiece]


@dataclass(frozen=True)
class _Branch:
    condition: tree.Expr | None  # None after `else`
    span: Span
    body: list[CardPiece]

    def holds(self, drafter: Drafter) -> bool:
        return self.condition is None or bool(drafter.certain(self.condition, self.span))


@dataclass(frozen=True)
class _Choice:
    branches: list[_Branch]


CardPiece: TypeAlias = TextPiece | PrintedFormula | markdown.FoundMark | _Loop | _Choice


@dataclass(frozen=True)
class CardTemplate:
    """A checked card. Its formulas are typed, even in a branch that no row takes."""

    context: Context
    text: Text
    locals: Locals
    pieces: list[CardPiece]

    @classmethod
    def of(cls, context: Context, written: Text, locals: Locals) -> CardTemplate:
        """Return the checked card, or refuse if its blocks do not fit together."""
        prose = tidy_prose(prepared(context, written))
        warn_of_markup(context, [prose], is_card=True)
        text, tags = split_tags(context.translator.card(prose) if context.translator else prose)
        parser = _Parser(context, _tokens(context, text, tags))
        pieces, _ = parser.block(locals, None)
        return cls(context, text, locals, pieces)

    def draft(self, row: RowRef) -> Prose:
        """Return the card of a row."""
        locals = replace(self.locals, values={"row": row})
        drafter = Drafter(self.context, locals, case=f" for {row.key}")
        pieces = list(self._filled(self.pieces, drafter, count(1), ()))
        self.context.keep_for_patterns(lambda: [DraftedText(pieces, row.key, row)])
        return Prose(tuple(part for each in pieces for part in each.parts if part != "") or ("",))

    def with_blanks(self) -> Prose:
        """Return a generator's card, which keeps its tags, and a blank for each rolled value."""
        pieces = list(self._with_tags(self.pieces, self.locals))
        self.context.keep_for_patterns(lambda: [DraftedText(pieces)])
        return Prose(tuple(part for each in pieces for part in each.parts if part != ""))

    def _with_tags(self, pieces: list[CardPiece], locals: Locals) -> Iterator[TextPiece]:
        for piece in pieces:
            with self.context.report.catching():
                match piece:
                    case _Loop(item, items, span, body):
                        yield self._tag(BlockTag("for", items, item.name), span)
                        yield from self._with_tags(body, locals.with_slot(item))
                        yield self._tag(BlockTag("endfor"), span)
                    case _Choice(branches):
                        for at, each in enumerate(branches):
                            tag = BlockTag("elif" if at else "if", each.condition)
                            yield self._tag(tag if each.condition else BlockTag("else"), each.span)
                            yield from self._with_tags(each.body, locals)
                        yield self._tag(BlockTag("endif"), branches[0].span)
                    case _:
                        yield from self._filled([piece], Drafter(self.context, locals), count(), ())

    def _tag(self, tag: BlockTag, span: Span) -> TextPiece:
        if tag.formula:
            with self.context.report.catching():
                check_in_generator(self.context, tag.formula, span)
        return TextPiece.computed(span, [tag])

    def formulas(self) -> Iterator[tree.Expr]:
        """Yield each formula that the card may print."""
        waiting = [*self.pieces]
        for piece in waiting:
            if isinstance(piece, PrintedFormula):
                yield piece.expr
            elif isinstance(piece, _Loop):
                waiting += piece.body
            elif isinstance(piece, _Choice):
                waiting += (inner for branch in piece.branches for inner in branch.body)

    def _filled(
        self,
        pieces: list[CardPiece],
        drafter: Drafter,
        repeats: Iterator[int],
        turns: tuple[LoopTurn, ...],
    ) -> Iterator[TextPiece]:
        """Yield the pieces with their values. `repeats` counts the turns of all the loops."""
        for piece in pieces:
            match piece:
                case TextPiece():
                    yield piece
                case PrintedFormula():
                    filling, value = drafter.printed(piece), CardValue(piece.expr, turns)
                    yield TextPiece(piece.source, 0, len(piece.source), filling, value)
                case markdown.FoundMark():
                    filling = tuple(drafter.parts(piece, self.text))
                    yield TextPiece(self.text, piece.start, piece.end, filling)
                case _Loop():
                    yield from self._repeated(piece, drafter, repeats, turns)
                case _Choice(branches):
                    taken = (each.body for each in branches if each.holds(drafter))
                    yield from self._filled(next(taken, []), drafter, repeats, turns)
                case _:
                    assert_never(piece)

    def _repeated(
        self, loop: _Loop, drafter: Drafter, repeats: Iterator[int], turns: tuple[LoopTurn, ...]
    ) -> Iterator[TextPiece]:
        outer = drafter.locals
        items = from_runtime(drafter.certain(loop.items, loop.span))
        for at, item in enumerate(items if isinstance(items, tuple) else ()):
            if next(repeats) > MAX_REPEATS:
                message = f"a card's loops may repeat {MAX_REPEATS:,} times in all"
                raise Refusal.of(Code.LIMIT, loop.span, message, "loop over a shorter list")
            values = {**outer.values, loop.item.name: item}
            inner = replace(outer.with_slot(loop.item), values=values)
            within = (*turns, LoopTurn(loop.item.name, loop.items, at))
            yield from self._filled(loop.body, replace(drafter, locals=inner), repeats, within)


def _tokens(
    context: Context, text: Text, tags: list[Tag]
) -> Iterator[TextPiece | Tag | markdown.FoundMark]:
    """Yield the card's words, tags and marks in order. Its headings get no anchors."""
    marks: list[Tag | markdown.FoundMark] = [*tags, *markdown.find_marks(text, context.report)]
    at = 0
    for found in sorted(marks, key=lambda each: each.start):
        if isinstance(found, Tag) and found.start < at:
            message = "a tag cannot stand inside a link or a formula"
            raise Refusal.of(Code.BAD_BLOCK, found.span, message, "put it around the whole of that")
        yield TextPiece(text, at, max(at, found.start))
        at = found.start if isinstance(found, Tag) else max(at, found.end)
        if not isinstance(found, markdown.HeadingStart | markdown.HeadingEnd):
            yield found
    yield TextPiece(text, at, max(at, len(text.rstrip())))


@dataclass
class _Parser:
    context: Context
    tokens: Iterator[TextPiece | Tag | markdown.FoundMark]
    _depth: int = 0  # how many blocks are open

    def block(self, locals: Locals, opener: Tag | None) -> tuple[list[CardPiece], Tag | None]:
        """Return the pieces up to the tag that ends this block, and that tag."""
        pieces: list[CardPiece] = []
        for token in self.tokens:
            if isinstance(token, markdown.FormulaMark):
                with self.context.report.catching():
                    pieces.append(check_printed(self.context, token.source, locals))
            elif not isinstance(token, Tag):
                pieces.append(token)
            elif token.word in ("for", "if"):
                pieces.append(self._nested(token, locals))
            else:
                _check_ending(token, opener)
                return pieces, token
        if opener:
            message = f"this `{opener.word}` is never closed"
            hint = f"end it with `{{% end{opener.word} %}}`"
            raise Refusal.of(Code.BAD_BLOCK, opener.span, message, hint)
        return pieces, None

    def _nested(self, tag: Tag, locals: Locals) -> _Loop | _Choice:
        if self._depth == MAX_NESTING:
            message = f"a card's blocks may nest {MAX_NESTING} deep"
            raise Refusal.of(Code.LIMIT, tag.span, message, "join some conditions with `and`")
        self._depth += 1
        block = self._loop(tag, locals) if tag.word == "for" else self._choice(tag, locals)
        self._depth -= 1
        return block

    def _loop(self, tag: Tag, locals: Locals) -> _Loop:
        context = self.context
        if not (match := _LOOP.fullmatch(tag.rest)):
            message = "this loop does not say what it goes through"
            example = "item in result.gear" if locals.has_blanks else "attack in row.attacks"
            hint = f"write it as `{{% for {example} %}}`"
            raise Refusal.of(Code.BAD_BLOCK, tag.span, message, hint)
        name, source = tag.rest.part(*match.span(1)), tag.rest.part(*match.span(2))
        check_name(Scalar(name, name.span), context.report, locals.types)
        items = context.formula(source, locals.scope(context), keep_dice=True)
        listed = types.required(items.type)
        if not isinstance(listed, types.ListType) and listed != types.UNKNOWN:
            message = f"`for` goes through a list, but this is {types.describe(listed)}"
            hint = f"print it alone: `{{{{ {source} }}}}`"
            context.report.error(Code.WRONG_TYPE, source.span, message, hint)
            items = FAULTY
        type = listed.item if isinstance(listed, types.ListType) else types.UNKNOWN
        item = Slot(str(name), "", type, format_of(items, context.registry, locals.slots))
        return _Loop(item, items, source.span, self.block(locals.with_slot(item), tag)[0])

    def _choice(self, opener: Tag, locals: Locals) -> _Choice:
        branches: list[_Branch] = []
        tag: Tag | None = opener
        while tag and tag.word != "endif":
            if branches and branches[-1].condition is None:
                message = f"this `{tag.word}` comes after the `else`, so it is never reached"
                raise Refusal.of(Code.BAD_BLOCK, tag.span, message, "make `else` the last part")
            condition = None if tag.word == "else" else self._condition(tag, locals)
            body, ending = self.block(self._assuming(locals, condition, True), opener)
            branches.append(_Branch(condition, tag.rest.span, body))
            locals, tag = self._assuming(locals, condition, False), ending
        return _Choice(branches)

    def _assuming(self, locals: Locals, condition: tree.Expr | None, holds: bool) -> Locals:
        scope = assuming(locals.scope(self.context), condition or FAULTY, holds)
        return replace(locals, not_none=scope.not_none)

    def _condition(self, tag: Tag, locals: Locals) -> tree.Expr:
        source = tag.rest
        if not source:
            owner = RESULT if locals.has_blanks else "row"
            hint = f"write it as `{{% {tag.word} {owner}.hp > 9 %}}`"
            raise Refusal.of(Code.BAD_BLOCK, tag.span, f"this `{tag.word}` has no condition", hint)
        condition = self.context.formula(source, locals.scope(self.context))
        if condition.type in (types.BOOL, types.UNKNOWN):
            return condition
        message = f"a condition is true or false, but this is {types.describe(condition.type)}"
        hint = f"say what to test, as in `{_test_of(source, condition.type)}`"
        self.context.report.error(Code.WRONG_TYPE, source.span, message, hint)
        return FAULTY


def _test_of(source: str, type: types.Type) -> str:
    """Return the condition that is likely meant by a bare value."""
    if isinstance(type, types.OptionalType):
        return f"{source} is not none"
    if isinstance(type, types.ListType):
        return f"len({source}) > 0"
    return f"{source} > 0" if types.is_numeric(type) else f'{source} != ""'


def _check_ending(tag: Tag, opener: Tag | None) -> None:
    """Refuse a tag that cannot end or continue the block that `opener` began."""
    if tag.word not in _OPENER:
        message = f"a card knows no `{tag.span.text}`"
        hint = did_you_mean(tag.word, _WORDS, "a tag starts with one of {}")
        if tag.span.text.startswith(("{%-", "{%+")):
            hint = "write it with a plain `{%` and `%}`; a line of tags leaves no gap anyway"
        elif opener and tag.word == "end":
            hint = f"did you mean `end{opener.word}`?"
    elif not opener:
        message, hint = f"this `{tag.word}` has no `{_OPENER[tag.word]}` before it", "remove it"
    elif opener.word != _OPENER[tag.word]:
        message = f"the `{opener.word}` on line {opener.span.line} is still open here"
        hint = f"end it first with `{{% end{opener.word} %}}`"
    elif tag.rest and tag.word != "elif":
        message = f"nothing may follow `{tag.word}`"
        hint = "`else if` is written `elif`" if tag.word == "else" else f"remove `{tag.rest}`"
    else:
        return
    raise Refusal.of(Code.BAD_BLOCK, tag.span, message, hint)
