"""A table's second axis, whose bands are ranges of a number or the words of a choice."""

from ....diagnostics import Code, Refusal, Report, did_you_mean, listed
from ....language import tree, types
from ....language.choices import LIST_THE_WORDS, possible_words
from ....language.scope import Scope
from ....model import Across, Table
from ...source import nodes
from ...source.nodes import Scalar
from ...source.shapes import AcrossShape, TableShape
from ..context import Context


def bands_of(shape: TableShape) -> list[Scalar]:
    return _bands(shape.across) if shape.across else []


def read_across(context: Context, table: Table, shape: AcrossShape, scope: Scope) -> Across:
    """Return the second axis. Bands that are ranges are checked later, with the rows."""
    formula, bands = context.formula(shape.by, scope), _bands(shape)
    if not bands:
        hint = "list their ranges, as in `bands: [0-3, 4-5, 6+]`, or the words of a choice"
        raise Refusal.of(Code.MISSING_KEY, shape.span, "`across` has no bands", hint)
    written = shape.by.span.text
    usual_title = next((each.title for each in table.inputs if each.name == written), written)
    title = context.words(shape.title, usual_title)
    has_digits = any(letter.isdigit() for band in bands for letter in band)
    if isinstance(formula.type, types.TextType):
        _check_words(table.id, shape, formula, context.report)
    elif has_digits:
        if formula.type != types.UNKNOWN:
            formula = context.formula(shape.by, scope, types.INT, "the number that picks a row")
        return Across(title, formula, tuple(" ".join(band.split()) for band in bands))
    elif formula.type != types.UNKNOWN:
        message = f"the bands are words, but `{written}` is {types.describe(formula.type)}"
        hint = f"give it the type `[{', '.join(bands)}]`, or make the bands ranges, such as `0-3`"
        context.report.error(Code.WRONG_TYPE, shape.by.span, message, hint)
    return Across(title, formula, tuple(map(str, bands)), by_words=True)


def _bands(shape: AcrossShape) -> list[Scalar]:
    return [nodes.scalar(band, "a range or a word") for band in shape.bands]


def _check_words(id: str, shape: AcrossShape, formula: tree.Expr, report: Report) -> None:
    """Refuse the bands unless they are the words that the formula can give, each once."""
    written, bands, words = shape.by.span.text, _bands(shape), possible_words(formula)
    if not words:
        message = f"`{written}` can be any text, so no bands could cover it"
        raise Refusal.of(Code.WRONG_TYPE, shape.by.span, message, LIST_THE_WORDS)
    missing = [word for word in words if word not in bands]
    with report.all_or_nothing():
        for at, band in enumerate(bands):
            if band not in words:
                message = f"`{band}` is not one of the choices of `{written}`"
                hint = did_you_mean(band, words, "it can be {}")
                report.error(Code.UNKNOWN_CHOICE, band.span, message, hint)
            elif band in bands[:at]:
                hint = f"change one to {listed(missing, 'or')}" if missing else "remove one"
                report.error(Code.TABLE_OVERLAP, band.span, f"two bands are `{band}`", hint)
    if missing:
        message = f"no band of `{id}` covers {listed(missing, 'or')}, which `{written}` can be"
        hint = "give each word a band, and each row a result for it"
        raise Refusal.of(Code.TABLE_GAP, bands[-1].span, message, hint)
