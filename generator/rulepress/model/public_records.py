"""Records and results cut down to what the site's scripts and downloads may hold of them."""

from collections.abc import Set
from dataclasses import dataclass, replace

from ..language import tree, types
from .prose import Prose
from .records import Record
from .rules import Outcome, Rule, Step
from .tables import Column
from .values import RecordValue
from .visibility import Visibility


@dataclass(frozen=True)
class CutRecord:
    """A record that has a hidden field only if a published formula needs it."""

    record: Record
    dropped: Set[str]
    blanked: Set[str]  # needed to make a new record, but never read from one that the book has

    @classmethod
    def of(
        cls, record: Record, seen: Visibility, read: Set[str], given: Set[str] | None
    ) -> "CutRecord":
        """Cut it for the fields that are `read`, and those `given` if a formula makes one."""
        kept = {each.name for each in record.fields if not each.hidden} | read
        needed = kept | (given or set())
        for field in reversed(record.computed) if given is not None else ():
            if field.name in needed and field.formula:
                needed |= tree.free_locals(field.formula)
        blanked = needed - kept

        def cut(field: Column) -> Column:
            formula = field.formula
            is_private = field.hidden or (formula and seen.is_given_away_by(formula, record))
            if given is None and (is_private or not seen.shows(record.id)):
                formula = None
            is_printed = record.id in seen.in_full and not field.hidden
            return replace(
                field,
                type=types.optional(field.type) if field.name in blanked else field.type,
                formula=formula and _with_optional(formula, blanked),
                footnote=field.footnote if is_printed else Prose(),
                roll=None,
            )

        fields = tuple(cut(each) for each in record.fields if each.name in needed)
        with_defaults = needed if given is not None else kept - record.hidden_fields
        public = replace(
            record,
            fields=fields,
            defaults={n: value for n, value in record.defaults.items() if n in with_defaults},
            weighed=tuple(f.name for f in fields if f.formula and f.name in record.weighed),
            averaged=tuple(name for name in record.averaged if name in kept),
        )
        return cls(public, record.hidden_fields - needed, blanked)

    def value(self, value: RecordValue) -> RecordValue:
        """Return one of the record's values, cut as the record is."""
        shown = value.without(self.dropped | self.blanked)
        return replace(shown, fields={f.name: shown.fields.get(f.name) for f in self.record.fields})


def result_alone(rule: Rule) -> Rule:
    """Return a hidden rule of which only a stored result is published. A call to it fails."""

    def missing(type: types.Type) -> tree.Expr:
        return tree.Convert(type, tree.Literal(types.OptionalType(type), None))

    return Rule(
        id=rule.id,
        title=rule.title,
        formerly=rule.formerly,
        type=rule.type,
        gives=tuple(Step(each.name, each.type, missing(each.type)) for each in rule.gives),
        outcomes=tuple(
            Outcome(o.name, o.title, o.when and missing(types.BOOL)) for o in rule.outcomes
        ),
    )


def _with_optional(formula: tree.Expr, names: Set[str]) -> tree.Expr:
    """Return the formula for when those of its names have become optional."""
    if isinstance(formula, tree.Local) and formula.name in names:
        optional = replace(formula, type=types.optional(formula.type))
        return formula if optional.type == formula.type else tree.Convert(formula.type, optional)
    free = names & tree.free_locals(formula)
    return tree.with_children(formula, lambda part: _with_optional(part, free))
