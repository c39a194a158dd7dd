"""Reads a unit with its plurals, and makes the formula that prints a rolled number with it."""

import json
import re
from dataclasses import replace

from ...diagnostics import Code, SourceFile, Text, did_you_mean, listed
from ...language import tree, types
from ...language.denominations import Denominations
from ...model import AMOUNT, ValueFormat
from ...model.display import show, spaced
from ...model.plurals import CATEGORIES, conditions_in, counts_like_english, examples_in
from ..source import nodes
from ..source.nodes import Node, Scalar
from .context import Context

_RELATION = re.compile(r"\b([nivwftce])(?: mod (\d+))? (not )?in ([\d.,]+)")
# The CLDR's operands. Of the decimals, only the first is told apart.
_HAS_DECIMALS = f"(0 if {AMOUNT} == floor({AMOUNT}) else 1)"
_OPERANDS = {
    **dict.fromkeys("ni", f"floor(abs({AMOUNT}))"),
    **dict.fromkeys("vw", _HAS_DECIMALS),
    **dict.fromkeys("ft", f"(ceil(abs({AMOUNT}) * 10) - floor(abs({AMOUNT})) * 10)"),
    **dict.fromkeys("ce", "0"),
}


def with_unit(
    context: Context, format: ValueFormat, unit: Node, plural: Node | None
) -> ValueFormat:
    """Return the format with this unit. `plural` is one word, or a word for each category."""
    code = context.book.shape and context.book.shape.language
    language = code.strip().replace("_", "-") if isinstance(code, Scalar) and code else "en"
    format = replace(
        format, unit=context.words(unit), language=language, forms=(), denominations=None
    )
    if not isinstance(plural, nodes.Mapping):
        return replace(format, plural=context.words(plural))
    _check_categories(context, plural, format.language)
    words = {str(category): context.words(node) for category, node in plural.items()}
    forms = tuple((each, words[each]) for each in CATEGORIES[:-1] if words.get(each))
    return replace(format, plural=words.get("other", ""), forms=forms)


def amount_with_unit(context: Context, rolled: tree.Expr, format: ValueFormat) -> tree.Expr | None:
    """Return a formula for the rolled number with its unit, or None if one form always serves."""
    if format.denominations and isinstance(rolled.type, types.IntType):
        return _named_once(rolled, _amount_in_words(context, format.denominations))
    is_plain = counts_like_english(format.language) and not format.forms
    if is_plain or not format.plural or not types.is_numeric(rolled.type):
        return None
    unit: tree.Expr = tree.Literal(types.TEXT, spaced(format.plural))
    scope = context.scope({AMOUNT: rolled.type})
    for category, condition in sorted(conditions_in(format.language).items(), reverse=True):
        if (form := format.unit_for(category)) != format.plural:
            source = Text.of(SourceFile("<plural>", _RELATION.sub(_as_formula, condition)))
            holds = context.formula(source, scope, types.BOOL)
            unit = tree.Conditional(types.TEXT, holds, tree.Literal(types.TEXT, spaced(form)), unit)
    number = tree.Function(types.TEXT, "text", (tree.Local(rolled.type, AMOUNT),))
    return _named_once(rolled, tree.Binary(types.TEXT, "+", number, unit))


def _amount_in_words(context: Context, denominations: Denominations) -> tree.Expr:
    """Return a formula that spells AMOUNT. It ends in the smallest unit, for `without_counting`."""
    left, pieces = f"abs({AMOUNT})", [f'("-" if {AMOUNT} < 0 else "" if {AMOUNT} > 0 else "0")']
    for name, worth in denominations.worths:
        unit = json.dumps(f" {name}", ensure_ascii=False)
        gap = f'(" " if {left} % {worth} > 0 else "")'
        pieces.append(f'(text({left} // {worth}) + {unit} + {gap} if {left} >= {worth} else "")')
        left = f"{left} % {worth}"
    smallest = json.dumps(f" {denominations.smallest}", ensure_ascii=False)
    pieces.append(f'("" if {AMOUNT} != 0 else {smallest})')
    source = Text.of(SourceFile("<amount>", " + ".join(pieces)))
    return context.formula(source, context.scope({AMOUNT: types.INT}))


def _named_once(rolled: tree.Expr, words: tree.Expr) -> tree.Expr:
    """Return `words` in a loop over one item, which names the number and rolls it only once."""
    loop = tree.Loop(rolled.type, AMOUNT, tree.List(types.ListType(rolled.type), (rolled,)))
    once = tree.Comprehension(types.ListType(types.TEXT), (loop,), words)
    return tree.Index(types.TEXT, once, tree.Literal(types.INT, 0))


def _as_formula(relation: re.Match[str]) -> str:
    """Return a relation of the CLDR, such as `i mod 10 in 2..4`, in the language of formulas."""
    operand, modulus, negation, ranges = relation.groups("")
    value = _OPERANDS[operand] + (modulus and f" % {modulus}")
    ends = (each.partition("..") for each in ranges.split(","))
    holds = " or ".join(
        f"{low} <= {value} <= {high}" if high else f"{value} == {low}" for low, _, high in ends
    )
    return f"{negation}({f'{_HAS_DECIMALS} == 0 and ({holds})' if operand == 'n' else holds})"


def _check_categories(context: Context, plural: nodes.Mapping, language: str) -> None:
    report, examples = context.report, examples_in(language)
    needed = [each for each in CATEGORIES[:-1] if each in examples and each != "one"] + ["other"]
    wanted = f"in the language `{language}`, `plural` takes {listed(needed)}; `unit` is for `one`"
    if unknown := [each for each in plural if each not in CATEGORIES]:
        for name in unknown:
            message = f"`{name}` is not a category of plural"
            report.error(Code.UNKNOWN_KEY, name.span, message, did_you_mean(name, needed, wanted))
        return
    for name in plural:
        if name not in ("other", *conditions_in(language)):
            message = f"no number is `{name}` in the book's language, so this form is never used"
            report.warning(Code.UNKNOWN_KEY, name.span, message, wanted)
    given = {str(name) for name, node in plural.items() if not nodes.is_blank(node)}
    for category in (each for each in needed if each not in given):
        numbers = [show(number) for number in examples.get(category, ())]
        numbers += ["dice"] if category == "other" else []
        message = f"`plural` lacks `{category}`, the form for {listed(numbers, quote='')}"
        complain = report.error if category == "other" else report.warning
        complain(Code.MISSING_KEY, plural.span, message, wanted)
