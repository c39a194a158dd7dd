"""How the odds moved: of dice, of a table's rows, and of a rule's results."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import islice

from ..backends.python.names import python_name
from ..evaluate import FAILURES, Calculator, Case, Cases, Distribution, TooCostlyError, from_runtime
from ..frontend.source.markdown import plain_text
from ..language import tree, types
from ..model import Book, Rule, Table, Value
from ..model.display import show, title_of
from ..runtime import Dice
from .definitions import spell_given
from .model import PERCENT, ROUNDED, Shift
from .pairing import Pairing

_MOST_CASES = 120
_MOST_CHANCES = 6
_ROLL = tree.Roll(types.INT, tree.Local(types.DICE, "dice"))


class Scales:
    """Weighs the same thing in two books. What costs too much to weigh is passed over."""

    def __init__(self, pairing: Pairing) -> None:
        self._pairing = pairing
        self._dice: dict[Dice, Distribution] = {}
        self._old, self._new = (Calculator.of(b) for b in (pairing.old, pairing.new))

    def of_dice(self, old: Value, new: Value) -> tuple[Shift, ...]:
        if isinstance(old, Dice | int) and isinstance(new, Dice | int):
            with suppress(*FAILURES):
                if isinstance(old, Dice) or isinstance(new, Dice):
                    return tuple(_of_numbers(self._rolled(old), self._rolled(new)))
        return ()

    def of_rule(self, was: Rule, rule: Rule) -> tuple[Shift, ...]:
        """The shifts for the first inputs that show any. A book's own examples are tried first."""
        with self._old.one_budget(), self._new.one_budget():
            for case in _cases(was, rule, self._pairing.new):
                try:
                    old, new = _weighed(self._old, was, case), _weighed(self._new, rule, case)
                except TooCostlyError:
                    break
                except (*FAILURES, TypeError):  # only one of the books takes these inputs
                    continue
                if shifts := list(self._of_results(was, rule, old, new)):
                    given = spell_given(case, rule.inputs)
                    return tuple(replace(shift, given=given) for shift in shifts)
        return ()

    def _rolled(self, value: Dice | int) -> Distribution:
        if isinstance(value, int):
            return Distribution.certain(value)
        if value not in self._dice:
            self._dice[value] = self._new.odds(_ROLL, {"dice": value})
        return self._dice[value]

    def _of_results(
        self, was: Rule, rule: Rule, old: Distribution, new: Distribution
    ) -> Iterator[Shift]:
        if was.result and rule.result:
            yield from self._of_values(old, new)
        if was.outcomes and rule.outcomes:
            titles = {each.name: each.title for each in (*was.outcomes, *rule.outcomes)}
            before, after = (_field(each, "outcome").map(titles.get) for each in (old, new))
            yield from _of_chances(before, after, order=[*titles.values()])
        for name in (step.name for step in rule.gives if step.name in {s.name for s in was.gives}):
            for shift in self._of_values(_field(old, name), _field(new, name)):
                yield replace(shift, of=f"{title_of(name)} {shift.of}".strip())

    def _of_values(self, old: Distribution, new: Distribution) -> Iterator[Shift]:
        values = [*old.weights, *new.weights]
        if all(type(value) in (int, Fraction) for value in values):
            return _of_numbers(old, new)
        old = old.map(lambda value: self._pairing.translated(from_runtime(value)))
        shifts = _of_chances(old, new.map(from_runtime))
        if all(isinstance(value, bool) for value in values):
            return (replace(each, of="") for each in shifts if each.of != show(False))
        return shifts


def row_shifts(was: Table, table: Table, keys: Mapping[str, str]) -> tuple[Shift, ...]:
    """The chances of the rows `keys`, old to new, for the first inputs at which any moved."""
    old_places, places = ({row.key: at for at, row in enumerate(t.rows)} for t in (was, table))
    for before, after in zip(was.chances, table.chances, strict=False):
        given = spell_given(after.given, table.inputs)
        shifts = (
            Shift(
                "chance",
                before.rows[old_places[old_key]],
                after.rows[places[key]],
                plain_text(show(table.name_of(table.by_key[key]))),
                given,
            )
            for old_key, key in sorted(keys.items(), key=lambda pair: places[pair[1]])
        )
        if before.given == after.given and (moved := list(filter(_is_visible, shifts))):
            return tuple(moved[: 2 * _MOST_CHANCES])
    return ()


def _cases(was: Rule, rule: Rule, book: Book) -> Iterator[Case]:
    yield from (dict(example.given) for example in (*rule.examples, *was.examples))
    for inputs in ([each for each in rule.inputs if each.required], rule.inputs):
        cases = Cases(inputs, book.table)
        yield from cases if cases.count <= _MOST_CASES else cases.sample(_MOST_CASES)


def _weighed(calculator: Calculator, rule: Rule, case: Case) -> Distribution:
    """Raises ValueError if the rule does not take these inputs."""
    if any(each.required and each.name not in case for each in rule.inputs):
        raise ValueError
    inputs = [each for each in rule.inputs if each.name in case]
    given = calculator.env({each.name: case[each.name] for each in inputs})
    calculator.check_inputs(rule.id, given)
    arguments = tuple(tree.Local(each.type, each.name) for each in inputs)
    return calculator.odds(tree.Call(rule.type, rule.id, tuple(given), arguments), given)


def _field(records: Distribution, name: str) -> Distribution:
    return records.map(lambda record: from_runtime(getattr(record, python_name(name))))


def _of_numbers(old: Distribution, new: Distribution) -> Iterator[Shift]:
    """The mean if that moved, else the range, else the chances that moved most."""
    if len(old.weights) + len(new.weights) > 2:
        if show(old.mean(), ROUNDED) != show(new.mean(), ROUNDED):
            return iter([Shift("mean", old.mean(), new.mean())])
        before, after = ((min(each.weights), max(each.weights)) for each in (old, new))
        if before != after and not (old.cut_off or new.cut_off):
            return iter([Shift("range", before, after)])
    return _of_chances(old, new)


def _of_chances(
    old: Distribution, new: Distribution, order: list[str] | None = None
) -> Iterator[Shift]:
    if len(old.weights) == len(new.weights) == 1:
        (before,), (after,) = old.weights, new.weights
        return iter([Shift("result", before, after)] * (before != after))
    values = order or sorted(
        {*old.weights, *new.weights}, key=lambda v: (-abs(old.chance(v) - new.chance(v)), show(v))
    )
    shifts = (Shift("chance", old.chance(each), new.chance(each), show(each)) for each in values)
    return islice(filter(_is_visible, shifts), _MOST_CHANCES)


def _is_visible(chance: Shift) -> bool:
    return show(chance.old, PERCENT) != show(chance.new, PERCENT)
