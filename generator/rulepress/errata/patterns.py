"""Compares the patterns of two books, which the errata list among the book's own settings."""

from dataclasses import replace

from ..model import Book, Pattern, Visibility
from ..model.display import spell_type
from .fields import Fields, Side
from .model import Content, FieldName


def pattern_fields(side: Side) -> Fields:
    patterns = side.book.patterns.values()
    return {name: each for pattern in patterns for name, each in _fields(pattern, side).items()}


def concerns_readers(field: FieldName, book: Book, seen: Visibility) -> bool:
    """Return whether this part of a pattern bears on a tap, and names nothing that is hidden."""
    if (pattern := book.patterns.get(field.name)) is None:
        return True
    rolls_openly = pattern.roll is not None and not seen.is_given_away_by(pattern.roll)
    return rolls_openly and field.facet not in ("always", "blanks")


def _fields(pattern: Pattern, side: Side) -> Fields:
    field = FieldName(part="pattern", name=pattern.id, title=pattern.title)
    blanks = (
        f"{each.name}: {spell_type(side.renamed(each.type))}"
        + ("" if each.required else f" = {side.value(each.default).text}")
        for each in pattern.inputs
    )
    promises = (side.formula(each.condition).text for each in pattern.promises)
    fields = {
        field: Content.of(" | ".join(pattern.wordings), "formula"),
        replace(field, facet="title"): Content.of(pattern.title),
        replace(field, facet="blanks"): Content.of(", ".join(blanks), "formula"),
        replace(field, facet="always"): Content.of("; ".join(promises), "formula"),
    }
    if pattern.roll:
        fields[replace(field, facet="tap")] = side.formula(pattern.roll)
    return fields
