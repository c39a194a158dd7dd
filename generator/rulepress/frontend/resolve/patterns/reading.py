"""Reads the patterns of a book: their wordings, their blanks and their formulas."""

import re
from dataclasses import replace
from functools import partial

from ....diagnostics import Code, Kind, Refusal, Symbol, did_you_mean
from ....language import types
from ....language.builtins import throws_dice
from ....language.scope import Scope
from ....model import Input, Pattern, Promise
from ....model.display import title_of
from ....model.patterns import BLANK, MAX_BLANKS, MAX_WORDING, fits_in_blank
from ...source import nodes
from ...source.nodes import Node, Scalar
from ...source.shapes import PatternShape
from ..certainty import without_odds
from ..context import FAULTY, Context
from ..names import claim_id
from ..rolls import read_roll
from ..slots import read_inputs
from ..values import items_of

_EXAMPLE = '`match: "{bonus} to hit"`'
_LOOKS_LIKE_REGEX = re.compile(r"\\[dswb]|\[[a0A]-[z9Z]\]|\(\?|\.[*+]")


def read_patterns(context: Context) -> dict[str, Pattern]:
    """Return the book's patterns by id, less those that have a fault."""
    taken = {id: each.id for id, each in context.registry.written.items()}
    patterns = {}
    for id, shape in context.book.patterns:
        if claim_id(id, taken, context.report) and shape and shape.is_complete:
            with context.report.catching():
                patterns[str(id)] = _pattern(context, id, shape)
    return patterns


def _pattern(context: Context, id: Scalar, shape: PatternShape) -> Pattern:
    with context.report.all_or_nothing():
        inputs = read_inputs(context, shape.inputs)
        for each, written in zip(inputs, shape.inputs.values(), strict=True):
            _check_type(context, each, written.type)
        read_wording = partial(_wording, context, str(id), inputs)
        wordings = context.map(read_wording, _texts_under(shape.match))
        blanks = {each.name: each.type for each in inputs}
        scope = context.scope().declaring(Kind.INPUT, str(id), blanks)
        roll = read_roll(context, shape.roll, replace(scope, allows_odds=False))
        promises = context.map(partial(_promise, context, scope), items_of(shape.always))
    if shape.roll is None and not promises:
        message = f"`{id}` has neither a `roll` nor an `always`, so it does nothing"
        hint = "say what a tap on the phrase rolls, or what must hold of its blanks"
        context.report.warning(Code.MISSING_KEY, id.span, message, hint)
    return Pattern(
        id=str(id),
        title=context.words(shape.title, title_of(id)),
        wordings=tuple(wordings),
        inputs=inputs,
        roll=roll,
        promises=tuple(promises),
    )


def _check_type(context: Context, input: Input, written: Node) -> None:
    if input.type != types.UNKNOWN and not fits_in_blank(input.type):
        message = f"a blank cannot take {types.describe(input.type)}"
        hint = "it takes one number, one word or some dice: try `int`, `text` or `dice`"
        context.report.error(Code.WRONG_TYPE, written.span, message, hint)


def _texts_under(match: Node) -> list[Node]:
    if not (texts := items_of(match)):
        raise Refusal.of(Code.BAD_PATTERN, match.span, "`match` is empty", f"write {_EXAMPLE}")
    return texts


def _wording(context: Context, id: str, inputs: tuple[Input, ...], node: Node) -> str:
    """Return one of the texts under `match`, and refuse one that could match no phrase."""
    if isinstance(node, nodes.Mapping):
        message = "YAML takes a text that starts with `{` for a set of keys"
        raise Refusal.of(Code.NEEDS_QUOTES, node.span, message, f"put it in quotes: {_EXAMPLE}")
    text = nodes.words(node)

    def refusal(message: str, hint: str, place: re.Match[str] | None = None) -> Refusal:
        span = text.locate(*place.span()) if place else text.span
        return Refusal.of(Code.BAD_PATTERN, span, message, hint)

    blanks, names = list(BLANK.finditer(text)), [each.name for each in inputs]
    if len(text) > MAX_WORDING or len(blanks) > MAX_BLANKS:
        message = f"a pattern may have {MAX_WORDING} characters and {MAX_BLANKS} blanks"
        raise Refusal.of(Code.LIMIT, text.span, message, "match a shorter phrase")
    if regex := _LOOKS_LIKE_REGEX.search(text):
        hint = f"type the phrase as it is printed, with a blank for what varies: {_EXAMPLE}"
        raise refusal("`match` is plain text, never a regular expression", hint, regex)
    if brace := re.search("[{}]", BLANK.sub(lambda blank: " " * len(blank[0]), text)):
        hint = "a blank is one input's name in single braces, such as `{bonus}`"
        raise refusal(f"this `{brace[0]}` belongs to no blank", hint, brace)
    if not BLANK.sub("", text).strip():
        hint = f"add the words or signs that go with it, as in {_EXAMPLE}"
        raise refusal("this has no text of its own, so it would match almost anywhere", hint)
    for at, blank in enumerate(blanks):
        if blank[1] not in names:
            hint = did_you_mean(
                blank[1], names, f"add it there, as in `inputs: {{{blank[1]}: int}}`"
            )
            raise refusal(f"the blank `{blank[0]}` is not under `inputs`", hint, blank)
        context.report.use(Symbol(Kind.INPUT, blank[1], id), text.locate(*blank.span(1)))
        if any(blank[1] == earlier[1] for earlier in blanks[:at]):
            hint = "give the second a name of its own, and compare the two under `always`"
            raise refusal(f"the blank `{blank[0]}` stands here twice", hint, blank)
        if at and blank.start() == blanks[at - 1].end():
            hint = "put a space or a sign between them"
            raise refusal("nothing says where one blank ends and this one starts", hint, blank)
    for each in inputs:
        if each.required and all(blank[1] != each.name for blank in blanks):
            hint = f"add `{{{each.name}}}` to it, or give the input a `default`"
            raise refusal(f"this has no blank for the input `{each.name}`", hint)
    return " ".join(text.split())


def _promise(context: Context, scope: Scope, node: Node) -> Promise:
    condition = context.formula(node, scope, types.BOOL, "a promise")
    if condition is FAULTY:
        raise Refusal
    if throws_dice(without_odds(condition)):
        hint = "ask for the `mean(…)` of the dice, or for a `chance(…)`"
        raise Refusal.of(Code.CANNOT_ROLL_HERE, node.span, "a promise cannot roll dice", hint)
    return Promise(condition, node.span)
