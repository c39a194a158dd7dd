"""The parts of a generator: the inputs, steps and fields that a reader can lock and reroll."""

from dataclasses import dataclass

from ..language import tree, types
from ..language.tree import Expr
from .definitions import title_of
from .labels import Labels
from .rules import Rule
from .taps import tap_rule_id
from .templates import RESULT
from .values import ValueFormat

OUTCOME = "outcome"


@dataclass(frozen=True)
class Part:
    key: str  # an input's or a step's name, or what `field_key` gives
    title: str
    format: ValueFormat
    formulas: tuple[Expr, ...] = ()  # more than one if outcomes differ in it; an input has none
    sources: tuple[str, ...] = ()  # the keys of the parts that it is worked out from

    def title_in(self, labels: Labels) -> str:
        """Return its title in a book's language. An input's is translated already."""
        title = labels.title(self.title.lower(), self.title)
        return labels.lexicon.text(title) if self.formulas else title


def generator_id(rule: str) -> str:
    """Return the id of the function that rolls a rule and fills in its card."""
    return tap_rule_id(rule)


def field_key(name: str) -> str:
    """Return the key of a field's part. A rule's one `result` is the field with no name."""
    return f"{RESULT}.{name}"


class Parts:
    """A generator's parts, in the order in which they are worked out."""

    def __init__(self, rule: Rule) -> None:
        self.all = [Part(each.name, each.title, each.format) for each in rule.inputs]
        self._keys = {each.name: each.name for each in rule.inputs}  # by how formulas name them
        for step in rule.lets:
            self._add(step.name, step.name, step.type, [step.formula])
            self._keys[step.name] = step.name
        if rule.result:
            self._add(field_key(""), RESULT, rule.type, [rule.result])
        if rule.outcomes:
            conditions = [each.when for each in rule.outcomes if each.when]
            self._add(field_key(OUTCOME), OUTCOME, types.TEXT, conditions)
        facts = {each.name for each in rule.facts}
        for step in rule.gives:
            others = [each.gives[step.name] for each in rule.outcomes if step.name in each.gives]
            if others or step.name not in self._keys or not _is_just_name(step.formula, step.name):
                decided = (field_key(OUTCOME),) if others else ()
                formulas = [step.formula, *others]
                self._add(field_key(step.name), step.name, step.type, formulas, decided)
            if step.name not in facts:
                self._keys.setdefault(step.name, field_key(step.name))
        self._all_keys = {each.key for each in self.all}

    def behind(self, formula: Expr) -> list[str]:
        """Return the keys of the parts that a formula of the card reads."""
        keys = [name for name in sorted(tree.free_locals(formula)) if name != RESULT]
        for node in tree.walk(formula):
            match node:
                case tree.Field(_, tree.Local(_, owner), name) if owner == RESULT:
                    keys.append(field_key(name) if field_key(name) in self._all_keys else name)
                case tree.Local(_, name) if name == RESULT:
                    keys.append(field_key(""))
        return [key for key in dict.fromkeys(keys) if key in self._all_keys]

    def is_whole(self, part: Part, formula: Expr) -> bool:
        """Return whether a formula of the card gives this part's value as it is."""
        is_name = isinstance(formula, tree.Local)
        is_field = isinstance(formula, tree.Field) and isinstance(formula.owner, tree.Local)
        whole = is_name or (is_field and tree.free_locals(formula) == {RESULT})
        return whole and self.behind(formula) == [part.key]

    def _add(
        self,
        key: str,
        name: str,
        type: types.Type,
        formulas: list[Expr],
        decided_by: tuple[str, ...] = (),
    ) -> None:
        read = {name for formula in formulas for name in tree.free_locals(formula)}
        sources = (key for name, key in self._keys.items() if name in read)
        format = ValueFormat.of_amounts(types.denominations_in(type))
        self.all.append(Part(key, title_of(name), format, (*formulas,), (*decided_by, *sources)))


def _is_just_name(formula: Expr, name: str) -> bool:
    return isinstance(formula, tree.Local) and formula.name == name
