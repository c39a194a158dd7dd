"""The odds of rolling a table: its row, the dice in that row's cells, and any "roll twice"."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial

from ..book import Again, Table
from ..codegen.names import python_name
from ..codegen.program import Env
from ..runtime import Row, again, key
from .budget import Budget
from .distribution import Distribution

Weigh = Callable[[Env], Distribution]


@dataclass(frozen=True)
class TableOdds:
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
