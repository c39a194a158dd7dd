"""The type rules of formulas in which the word of a choice picks something."""

from collections.abc import Mapping

from ..diagnostics import Code, Refusal, did_you_mean, listed
from . import tree, types
from .conversions import Checked, fit, optional_hint
from .scope import Scope
from .types import BOOL, INT, TEXT, UNKNOWN, Type

LIST_THE_WORDS = "give its input or column a list of words as its type, such as `[low, high]`"


def possible_words(expr: tree.Expr) -> tuple[str, ...]:
    """Return every word that the formula can give, or nothing if they cannot be listed."""
    match expr:
        case tree.Literal(_, str(word)):
            return (word,)
        case tree.Conditional(_, _, then, otherwise):
            first, second = possible_words(then), possible_words(otherwise)
            return tuple(dict.fromkeys(first + second)) if first and second else ()
    return expr.type.choices if isinstance(expr.type, types.TextType) else ()


def chosen_field(owner: Checked, fields: Mapping[str, Type], word: Checked) -> tree.Expr:
    """Return `row[word]`, for a row or a record."""
    noun = "column" if isinstance(owner.type, types.RowType) else "field"
    type, names = _named_by(word, fields, types.describe(owner.type), noun)
    return tree.ChosenField(type, owner.expr, word.expr, names)


def chosen_cell(cells: Mapping[str, Type], word: Checked) -> tree.Expr:
    """Return `row[word]` for the row at hand, whose cells are local names."""
    type, names = _named_by(word, cells, "this row", "column")
    if not names:
        return word.expr
    if any(isinstance(node, tree.Roll | tree.Call) for node in tree.walk(word.expr)):
        message = "the word that picks one of this row's own cells cannot roll dice or call a rule"
        hint = "put the word in a column of its own, or pass the row to a rule"
        raise Refusal.of(Code.CANNOT_ROLL_HERE, word.span, message, hint)
    chosen: tree.Expr = tree.Local(cells[names[-1]], names[-1])
    for name in reversed(names[:-1]):
        is_named = tree.Compare(BOOL, ("==",), (word.expr, tree.Literal(TEXT, name)))
        chosen = tree.Conditional(type, is_named, tree.Local(cells[name], name), chosen)
    return chosen


def _named_by(
    word: Checked, fields: Mapping[str, Type], owner: str, noun: str
) -> tuple[Type, tuple[str, ...]]:
    """Return the type and the names of the fields that the word can name, if they are alike."""
    if word.type == UNKNOWN:
        return UNKNOWN, ()
    if not (names := possible_words(word.expr)):
        raise _not_a_choice(word, f"what picks a {noun}")
    if missing := [name for name in names if name not in fields]:
        message = f"{owner} has no {noun} {listed(missing, 'or')}"
        message += f", which `{word.span.text}` can be" if names[1:] else ""
        hint = did_you_mean(missing[0], fields, "it has {}")
        raise Refusal.of(Code.UNKNOWN_NAME, word.span, message, hint)
    common = fields[names[0]]
    for name in names[1:]:
        joined = types.join(common, fields[name])
        if joined is None or _needs_conversion(common, fields[name]):
            message = (
                f"the {noun}s that `{word.span.text}` picks from must be of one type, but "
                f"`{names[0]}` is {types.describe(fields[names[0]])} "
                f"and `{name}` is {types.describe(fields[name])}"
            )
            raise Refusal.of(Code.WRONG_TYPE, word.span, message, "give them the same `type`")
        common = joined
    return common, names


def step(name: str, values: list[Checked], scope: Scope) -> tree.Expr:
    """Return a call of `step`, which gives another word of the same choice."""
    word, places = values
    if word.type != UNKNOWN and not (isinstance(word.type, types.TextType) and word.type.choices):
        raise _not_a_choice(word, f"what `{name}` moves along")
    return tree.Function(word.type, name, (word.expr, fit(places, INT, scope, "how many places")))


def _needs_conversion(left: Type, right: Type) -> bool:
    inner = types.innermost(left), types.innermost(right)
    return UNKNOWN not in inner and type(inner[0]) is not type(inner[1])


def _not_a_choice(value: Checked, subject: str) -> Refusal:
    found = "plain text" if value.type == TEXT else types.describe(value.type)
    hint = LIST_THE_WORDS
    if isinstance(value.type, types.OptionalType):
        hint = optional_hint(value)
    message = f"{subject} must be a choice of words, but this is {found}"
    return Refusal.of(Code.WRONG_TYPE, value.span, message, hint)
