"""What a call may lead to, through every rule and table that it calls in turn."""

from collections.abc import Callable, Iterator

from ..book import Definition, Rule, Table
from ..formula import tree


class Reach:
    def __init__(self, definition: Callable[[str], Definition]) -> None:
        self._definition = definition
        self._known: dict[str, tuple[bool, bool]] = {}

    def rolls(self, id: str) -> bool:
        return self._explored(id)[0]

    def repeats(self, id: str) -> bool:
        """Whether it rolls and leads to a rule with a `max_depth`, which may cut a roll off."""
        return all(self._explored(id))

    def _explored(self, start: str) -> tuple[bool, bool]:
        if start not in self._known:
            rolls = is_bounded = False
            seen, waiting = {start}, [start]
            while waiting:
                definition = self._definition(waiting.pop())
                is_bounded |= isinstance(definition, Rule) and bool(definition.max_depth)
                for node in _nodes(definition):
                    rolls |= tree.throws_dice(node)
                    if isinstance(node, tree.Call) and node.id not in seen:
                        seen.add(node.id)
                        waiting.append(node.id)
            self._known[start] = rolls, is_bounded
        return self._known[start]


def _nodes(definition: Definition) -> Iterator[tree.Expr]:
    assert isinstance(definition, Rule | Table)
    for formula in definition.formulas():
        yield from tree.walk(formula)
