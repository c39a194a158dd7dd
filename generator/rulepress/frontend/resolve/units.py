"""Reads a unit with its plurals, and follows units and number styles through formulas."""

import re
from collections.abc import Collection
from dataclasses import replace
from functools import partial
from typing import assert_never

from ...diagnostics import Code, SourceFile, Text, did_you_mean, listed
from ...language import tree, types
from ...language.builtins import BUILTINS
from ...model import AMOUNT, Constant, Record, Slot, Table, ValueFormat
from ...model.display import show, spaced
from ...model.plurals import CATEGORIES, conditions_in, counts_like_english, examples_in
from ..source import nodes
from ..source.nodes import Node, Scalar
from .context import Context
from .registry import Registry

_PLAIN = ValueFormat()
_RELATION = re.compile(r"\b([nivwftce])(?: mod (\d+))? (not )?in ([\d.,]+)")
# The CLDR's operands. Of the decimals, only the first is told apart.
_HAS_DECIMALS = f"(0 if {AMOUNT} == floor({AMOUNT}) else 1)"
_OPERANDS = {
    **dict.fromkeys("ni", f"floor(abs({AMOUNT}))"),
    **dict.fromkeys("vw", _HAS_DECIMALS),
    **dict.fromkeys("ft", f"(ceil(abs({AMOUNT}) * 10) - floor(abs({AMOUNT})) * 10)"),
    **dict.fromkeys("ce", "0"),
}


def format_of(expr: tree.Expr, registry: Registry, locals: Collection[Slot] = ()) -> ValueFormat:
    """Return the unit and style that a formula takes on from what it reads."""
    of = partial(format_of, registry=registry, locals=locals)
    if record := types.record_in(expr.type):
        return _field_format(registry, record.id, None)
    match expr:
        case tree.Local(_, name):
            return _look_named(name, locals)
        case tree.ConstantValue(_, id):
            constant = registry.resolve(id).definition
            return constant.format if isinstance(constant, Constant) else _PLAIN
        case tree.Field(_, tree.Node(types.RowType(id)), name):
            table = registry.resolve(id).definition
            return _look_named(name, table.columns if isinstance(table, Table) else ())
        case tree.Field(_, tree.Node(types.RecordType(id)), name):
            return _field_format(registry, id, name)
        case tree.ChosenField():
            formats = set(map(of, expr.fields()))
            return formats.pop() if len(formats) == 1 else _PLAIN
        case tree.Odds(_, "chance"):
            return ValueFormat(style="percent")
        case tree.Odds(_, _, subject):
            return replace(of(subject), style="rounded")
        case tree.Convert(_, inner) | tree.Roll(_, inner) | tree.Unary(_, "-", inner):
            return of(inner)
        case tree.Index(_, inner) | tree.Comprehension(_, _, inner):
            return of(inner)
        case tree.Conditional(_, _, then, otherwise):
            return _shared([of(then), of(otherwise)])
        case tree.Function(_, name, arguments) if BUILTINS[name].keeps_unit:
            format = _shared(list(map(of, arguments)))
            return format if expr.type == types.NUMBER or format.style != "percent" else _PLAIN
        case tree.Binary(_, operator, left, right):
            format = _of_arithmetic(operator, of(left), of(right))
            # A bonus plus 1 is still a bonus, but a score plus a bonus is a score.
            named = (part for part in (left, right) if not isinstance(part, tree.Literal))
            return format if all(of(part).style == "signed" for part in named) else unsigned(format)
        case tree.Field() | tree.Unary() | tree.Function() | tree.Literal() | tree.Throw():
            return _PLAIN
        case tree.Record():
            return _PLAIN
        case tree.AllRows() | tree.List() | tree.Compare() | tree.Lookup() | tree.Call():
            return _PLAIN
    assert_never(expr)


def _field_format(registry: Registry, id: str, name: str | None) -> ValueFormat:
    """Return the format of a record's field. With no name, of the first, as which it prints."""
    record = registry.resolve(id).definition
    if not isinstance(record, Record):
        return _PLAIN
    return _look_named(name or record.fields[0].name, record.fields)


def _look_named(name: str, slots: Collection[Slot]) -> ValueFormat:
    return next((slot.format for slot in slots if slot.name == name), _PLAIN)


def unsigned(format: ValueFormat) -> ValueFormat:
    return replace(format, style="plain") if format.style == "signed" else format


def _of_arithmetic(operator: str, left: ValueFormat, right: ValueFormat) -> ValueFormat:
    if operator in ("+", "-", "%"):
        return _shared([left, right])
    if "percent" in (left.style, right.style):  # only a chance of two things is still a chance
        return left if operator == "*" and left == right else ValueFormat(style="rounded")
    if right.unit and (left.unit or operator != "*"):
        return _PLAIN
    return right if right.unit or left == _PLAIN else left


def _shared(formats: list[ValueFormat]) -> ValueFormat:
    """Return the one format that is not plain, as in `reach + 5`."""
    marked = set(formats) - {_PLAIN}
    return marked.pop() if len(marked) == 1 else _PLAIN


def with_unit(
    context: Context, format: ValueFormat, unit: Node, plural: Node | None
) -> ValueFormat:
    """Return the format with this unit. `plural` is one word, or a word for each category."""
    code = context.book.shape and context.book.shape.language
    language = code.strip().replace("_", "-") if isinstance(code, Scalar) and code else "en"
    format = replace(format, unit=context.words(unit), language=language, forms=())
    if not isinstance(plural, nodes.Mapping):
        return replace(format, plural=context.words(plural))
    _check_categories(context, plural, format.language)
    words = {str(category): context.words(node) for category, node in plural.items()}
    forms = tuple((each, words[each]) for each in CATEGORIES[:-1] if words.get(each))
    return replace(format, plural=words.get("other", ""), forms=forms)


def amount_with_unit(context: Context, rolled: tree.Expr, format: ValueFormat) -> tree.Expr | None:
    """Return a formula for the rolled number with its unit, or None if one form always serves."""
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
    # A loop over one item names the number, which is then rolled only once.
    loop = tree.Loop(rolled.type, AMOUNT, tree.List(types.ListType(rolled.type), (rolled,)))
    number = tree.Function(types.TEXT, "text", (tree.Local(rolled.type, AMOUNT),))
    words = tree.Binary(types.TEXT, "+", number, unit)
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
