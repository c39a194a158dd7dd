"""The odds of calling a rule, and of rolling a table."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

from ..book import Again, Rule, Table
from ..codegen.names import python_name
from ..codegen.program import Env
from ..formula.types import ListType, required
from ..runtime import Row, again, key
from .budget import Budget, TooCostlyError
from .distribution import Distribution, frozen

Weigh = Callable[[Env], Distribution]


# The key, in an environment, of the calls in progress to rules that have a `max_depth`.
DEPTHS = "calls in progress"

_CUT_OFF = Distribution({}, 1)


@dataclass
class Callee:
    definition: Rule | Table
    bind: Callable[..., dict[str, Any]]  # checks the inputs, and fills in their defaults
    plan: Callable[[], Weigh]

    @cached_property
    def _body(self) -> Weigh:
        """Planned at the first call, since a rule may call itself."""
        return self.plan()

    def entrance(self, names: Sequence[str]) -> Callable[[Env, tuple[Any, ...]], Distribution]:
        """Takes the caller's environment, and a value for each of the inputs `names`."""
        id, keywords = self.definition.id, list(map(python_name, names))
        limit = self.definition.max_depth if isinstance(self.definition, Rule) else None
        lists = [e.name for e in self.definition.inputs if isinstance(required(e.type), ListType)]

        def enter(env: Env, arguments: tuple[Any, ...]) -> Distribution:
            inputs = self.bind(**dict(zip(keywords, arguments, strict=True)))
            depths: tuple[str, ...] = env[DEPTHS]
            if limit and depths.count(id) >= limit:
                return _CUT_OFF
            inputs[DEPTHS] = tuple(sorted([*depths, id])) if limit else depths
            for name in lists:
                inputs[name] = frozen(inputs[name])
            try:
                return self._body(inputs)
            except TooCostlyError as error:
                error.rule = error.rule or id
                raise

        return enter


@dataclass(frozen=True)
class TableOdds:
    """A table's row, the dice in that row's cells, and any "roll twice"."""

    table: Table
    draw: Weigh
    cells: Mapping[str, Weigh]  # the texts of a row's rolled cells, by its key
    budget: Budget

    def weigh(self, env: Env) -> Distribution:
        return self.draw(env).then(partial(self._result, env), self.budget)

    def _result(self, env: Env, row: Row) -> Distribution:
        policy = self.table.by_key[key(row)].again
        if policy is None:
            return self._filled(env, row)
        drawn = Distribution.certain(())
        for _ in range(policy.times):
            drawn = drawn.then(partial(self._one_more, env, policy), self.budget)
        columns = list(map(python_name, self.table.joined_columns))
        self.budget.spend(10 * len(drawn.weights))
        return drawn.map(lambda rows: again.joined(row, rows, columns))

    def _filled(self, env: Env, row: Row) -> Distribution:
        if key(row) not in self.cells:
            return Distribution.certain(row)
        names = list(map(python_name, self.table.by_key[key(row)].rolled))
        texts = self.cells[key(row)](env)
        return texts.map(lambda each: replace(row, **dict(zip(names, each, strict=True))))

    def _one_more(self, env: Env, policy: Again, drawn: tuple[Row, ...]) -> Distribution:
        so_far, skipped = list(map(key, drawn)), [row.key for row in self.table.rows if row.again]

        def added(row: Row) -> Distribution:
            if not again.counts(key(row), so_far, policy.repeats):
                return Distribution.certain(drawn)
            return self._filled(env, row).map(lambda filled: (*drawn, filled))

        self.budget.spend(20 * len(self.table.rows))
        standing = self.draw(env).given(
            lambda row: again.stands(key(row), so_far, policy.repeats, skipped)
        )
        return standing.then(added, self.budget)
