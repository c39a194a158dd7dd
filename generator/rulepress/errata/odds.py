"""How the odds moved: of dice, of a table's rows, and of a rule's results."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import islice

from ..backends.python.names import python_name
from ..evaluate import FAILURES, Calculator, Case, Cases, Distribution, TooCostlyError, from_runtime
from ..frontend.source.markdown import plain_text
from ..language import tree, types
from ..model import Definition, RecordValue, RowRef, Rule, Table, Value, ValueFormat, as_printed
from ..model.display import show, title_of
from ..runtime import Dice
from .definitions import spell_given
from .model import PERCENT, ROUNDED, OddsChange
from .pairing import Pairing

_MOST_CASES = 120
_CASES_FOR_A_ROW = 24
_CASES_FOR_A_GENERATOR = 4
_MOST_CHANCES = 6
_ROLL = tree.Roll(types.INT, tree.Local(types.DICE, "dice"))

_FieldOdds = Mapping[str, Distribution]  # by name, where a rule's one `result` has none


class OddsComparer:
    """The odds of one thing in two books. What costs too much to work out is passed over."""

    def __init__(self, pairing: Pairing) -> None:
        self._pairing = pairing
        self._old, self._new = (Calculator.of(b) for b in (pairing.old, pairing.new))
        self._dice_odds = cache(lambda dice: self._new.odds(_ROLL, {"dice": dice}))

    def of_dice(self, old: Value, new: Value) -> tuple[OddsChange, ...]:
        has_dice = isinstance(old, Dice) or isinstance(new, Dice)
        if has_dice and isinstance(old, Dice | int) and isinstance(new, Dice | int):
            with suppress(*FAILURES):
                return tuple(_of_numbers(self._rolled(old), self._rolled(new)))
        return ()

    def of_definition(self, was: Definition, now: Definition) -> tuple[OddsChange, ...]:
        """Return how the odds of a rule or a roll table moved."""
        if isinstance(was, Rule) and isinstance(now, Rule):
            return self._of_rule(was, now)
        assert isinstance(was, Table) and isinstance(now, Table)
        pairs = self._pairing.rows(was.id)
        # A row whose range moved gives its own chance, and a new row thins out all others alike.
        if len(was.rows) == len(pairs) == len(now.rows):
            return row_odds_changes(was, now, {key: key for key in pairs if pairs[key] == key})
        return ()

    def of_rule_with(self, was: Rule, rule: Rule, name: str, row: RowRef) -> tuple[OddsChange, ...]:
        """Return how a rule's odds moved when its input `name` is this row."""
        return self._of_rule(was, rule, {name: row}, _CASES_FOR_A_ROW)

    def _of_rule(
        self, was: Rule, rule: Rule, fixed: Case | None = None, most: int | None = None
    ) -> tuple[OddsChange, ...]:
        """Return the changes at the first inputs that show any, trying the examples first."""
        with self._old.one_budget(), self._new.one_budget():
            most = _CASES_FOR_A_GENERATOR if was.card or rule.card else most
            for some in islice(_cases(was, rule, self._new), most):
                case = some | (fixed or {})
                try:
                    old, new = _odds_of(self._old, was, case), _odds_of(self._new, rule, case)
                except TooCostlyError:
                    break
                except (*FAILURES, TypeError):  # only one of the books takes these inputs
                    continue
                if odds := list(self._of_results(was, rule, old, new)):
                    given = spell_given(case, rule.inputs)
                    return tuple(replace(each, given=given) for each in odds)
        return ()

    def _rolled(self, value: Dice | int) -> Distribution:
        return Distribution.certain(value) if isinstance(value, int) else self._dice_odds(value)

    def _of_results(
        self, was: Rule, rule: Rule, old: _FieldOdds, new: _FieldOdds
    ) -> Iterator[OddsChange]:
        if "" in old and "" in new:
            yield from self._of_values(old[""], new[""], rule.format_at())
        if was.outcomes and rule.outcomes:
            titles = {each.name: each.title for each in (*was.outcomes, *rule.outcomes)}
            before, after = (each["outcome"].map(titles.get) for each in (old, new))
            yield from _of_chances(before, after, order=[*titles.values()])
        for name in (step.name for step in rule.gives if step.name in old and step.name in new):
            format = rule.format_at((name,))
            for change in self._of_values(old[name], new[name], format):
                yield replace(change, of=f"{title_of(name)} {change.of}".strip())

    def _of_values(
        self, old: Distribution, new: Distribution, format: ValueFormat
    ) -> list[OddsChange]:
        values = [*old.weights, *new.weights]
        if all(type(value) in (int, Fraction) for value in values):
            return [replace(each, format=format) for each in _of_numbers(old, new)]
        old = old.map(lambda value: self._pairing.renamed(_printed(value)))
        odds = _of_chances(old, new.map(_printed))
        if all(isinstance(value, bool) for value in values):
            return [replace(each, of="") for each in odds if each.of != show(False)]
        return odds


def row_odds_changes(was: Table, table: Table, keys: Mapping[str, str]) -> tuple[OddsChange, ...]:
    """Return how the chances of the rows `keys` (old to new) moved, at the first inputs."""
    old_places, places = was.row_places, table.row_places
    for before, after in zip(was.chances, table.chances, strict=False):
        given = spell_given(after.given, table.inputs)
        odds = (
            OddsChange(
                "chance",
                before.rows[old_places[old_key]],
                after.rows[places[key]],
                plain_text(show(table.name_of(table.by_key[key]))),
                given,
            )
            for old_key, key in sorted(keys.items(), key=lambda pair: places[pair[1]])
        )
        if before.given == after.given and (moved := list(filter(_is_visible, odds))):
            return tuple(moved[: 2 * _MOST_CHANCES])
    return ()


def _cases(was: Rule, rule: Rule, calculator: Calculator) -> Iterator[Case]:
    yield from (dict(example.given) for example in (*rule.examples, *was.examples))
    for inputs in ([each for each in rule.inputs if each.required], rule.inputs):
        cases = Cases(inputs, calculator)
        yield from cases if cases.count <= _MOST_CASES else cases.sample(_MOST_CASES)


def _odds_of(calculator: Calculator, rule: Rule, case: Case) -> _FieldOdds:
    """Return the odds of each field. Raise ValueError if it does not take these inputs."""
    if any(each.required and each.name not in case for each in rule.inputs):
        raise ValueError
    inputs = [each for each in rule.inputs if each.name in case]
    given = calculator.env({e.name: _remade(calculator, case[e.name], e.type) for e in inputs})
    calculator.check_inputs(rule.id, given)
    arguments = tuple(tree.Local(each.type, each.name) for each in inputs)
    call = tree.Call(rule.type, rule.id, tuple(given), arguments)
    if rule.card:  # its results are too many to list, and its words are those of its tables
        fields = rule.result_types().items()
        asked: dict[str, tree.Expr] = {name: tree.Field(type, call, name) for name, type in fields}
        return {
            name: calculator.odds(each, given)
            for name, each in (asked or {"": call}).items()
            if types.is_numeric(each.type) or each.type == types.BOOL or name == "outcome"
        }
    whole = calculator.odds(call, given)
    return {name: _field(whole, name) for name in rule.result_types()} or {"": whole}


def _remade(calculator: Calculator, value: Value, type: types.Type) -> Value:
    """Return an input with its records made by this book, whose fields may be other ones."""
    if isinstance(value, tuple):
        return tuple(_remade(calculator, item, type) for item in value)
    if not isinstance(value, RecordValue):
        return value
    if not (record := types.record_in(type)):
        raise ValueError
    taken = (each for each in calculator.given_fields(record) if each.name in value.fields)
    given = {each.name: _remade(calculator, value.fields[each.name], each.type) for each in taken}
    return calculator.record(record, given)


def _printed(value: object) -> Value:
    return as_printed(from_runtime(value))


def _field(records: Distribution, name: str) -> Distribution:
    return records.map(lambda record: from_runtime(getattr(record, python_name(name))))


def _of_numbers(old: Distribution, new: Distribution) -> list[OddsChange]:
    """Return the mean if that moved, else the range, else the chances that moved most."""
    if len(old.weights) + len(new.weights) > 2:
        if show(old.mean(), ROUNDED) != show(new.mean(), ROUNDED):
            return [OddsChange("mean", old.mean(), new.mean())]
        before, after = ((min(each.weights), max(each.weights)) for each in (old, new))
        if before != after and not (old.cut_off or new.cut_off):
            return [OddsChange("range", before, after)]
    return _of_chances(old, new)


def _of_chances(
    old: Distribution, new: Distribution, order: Sequence[str] = ()
) -> list[OddsChange]:
    if len(old.weights) == len(new.weights) == 1:
        (before,), (after,) = old.weights, new.weights
        return [] if before == after else [OddsChange("result", before, after)]
    values = order or sorted(
        {*old.weights, *new.weights}, key=lambda v: (-abs(old.chance(v) - new.chance(v)), show(v))
    )
    odds = (OddsChange("chance", old.chance(each), new.chance(each), show(each)) for each in values)
    return list(islice(filter(_is_visible, odds), _MOST_CHANCES))


def _is_visible(chance: OddsChange) -> bool:
    return show(chance.old, PERCENT) != show(chance.new, PERCENT)
