"""Values, types and formulas as an author would type them."""

from collections.abc import Mapping
from fractions import Fraction

from ...frontend.source.trees import LIST, QUOTED, mapping_tree
from ...frontend.source.written_form import Tree
from ...language import tree, types
from ...language.printer import formula_text
from ...model import ValueFormat
from ...model.display import spell_type
from ...runtime import text


def quoted(words: str) -> Tree:
    return (QUOTED, words)


def keys_tree(**keys: Tree | bool | None) -> Tree:
    """Return a set of keys, less those that are empty or false."""
    given = ((key, "true" if value is True else value) for key, value in keys.items())
    return mapping_tree((key, value) for key, value in given if value)


def formula_tree(formula: tree.Expr | None) -> Tree | None:
    return quoted(formula_text(formula)) if formula else None


def formulas_tree(formulas: Mapping[str, tree.Expr]) -> Tree | None:
    named = [(name, quoted(formula_text(each))) for name, each in formulas.items()]
    return mapping_tree(named) if named else None


def number_tree(number: int | Fraction, type: types.Type) -> Tree:
    denominations = types.denominations_in(type)
    return denominations.spell(number) if denominations else text(number)


def type_tree(type: types.Type) -> Tree:
    if isinstance(type, types.TextType) and type.choices:
        return (LIST, *map(quoted, type.choices))
    if types.innermost(type) == types.UNKNOWN:  # as of an empty list, which any type fits
        type = types.with_innermost(type, types.TEXT)
    return quoted(spell_type(type))


def stated_type(type: types.Type, formula: tree.Expr | None) -> Tree | None:
    """Return the type, unless the formula gives it unasked."""
    is_implied = formula and formula.type == type and not isinstance(formula, tree.Convert)
    return None if is_implied else type_tree(type)


def format_keys(format: ValueFormat, is_computed: bool = False) -> dict[str, Tree | None]:
    """Return the keys that give a format. A formula's own must be overruled where it differs."""
    forms = [*format.forms, ("other", format.plural)]
    plural = mapping_tree((category, quoted(unit)) for category, unit in forms if unit)
    has_unit = not format.denominations and (format.unit or is_computed)
    signed = {"signed": "true", "plain": "false" if is_computed else None}
    return {
        "unit": quoted(format.unit) if has_unit else None,
        "plural": plural if format.forms else format.plural and quoted(format.plural),
        "signed": signed.get(format.style),
        "fractions": "true" if format.style == "fraction" else None,
    }
