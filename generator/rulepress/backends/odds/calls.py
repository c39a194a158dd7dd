"""The odds of a call, and what a call may lead to."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ...ir import nodes as ir
from ...ir.module import Function
from ...language.types import ListType, required
from ..python.names import python_name
from ..python.program import Env, Program
from .budget import TooCostlyError
from .distribution import Distribution, frozen

Weigh = Callable[[Env], Distribution]


# The key, in an environment, of the calls in progress to rules that have a `max_depth`.
DEPTHS = "calls in progress"

_CUT_OFF = Distribution({}, 1)


@dataclass
class Callee:
    function: Function
    bind: Callable[..., dict[str, Any]]  # checks the inputs, and fills in their defaults
    plan: Callable[[], Weigh]

    @cached_property
    def _body(self) -> Weigh:
        """Return its plan, which is made at the first call, since a rule may call itself."""
        return self.plan()

    def entrance(self, names: Sequence[str]) -> Callable[[Env, tuple[Any, ...]], Distribution]:
        """Return a function of the caller's environment and a value for each of `names`."""
        id, limit, inputs = self.function.id, self.function.max_depth, self.function.parameters
        keywords = list(map(python_name, names))
        lists = [each.name for each in inputs if isinstance(required(each.type), ListType)]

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


class CallGraph:
    """Knows what a call leads to, through every rule and table that is called in turn."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._known: dict[tuple[str, ir.Role], tuple[bool, bool]] = {}

    def rolls(self, call: ir.Call) -> bool:
        return self._explored((call.id, call.role))[0]

    def may_be_cut_off(self, call: ir.Call) -> bool:
        """Return whether it rolls and leads to a rule with a `max_depth`."""
        return all(self._explored((call.id, call.role)))

    def _explored(self, start: tuple[str, ir.Role]) -> tuple[bool, bool]:
        if start not in self._known:
            rolls = is_bounded = False
            seen, waiting = {start}, [start]
            while waiting:
                function = self._program.function(*waiting.pop())
                is_bounded |= bool(function.max_depth)
                for node in ir.walk(function.body):
                    rolls |= ir.throws_dice(node)
                    if isinstance(node, ir.Call) and (node.id, node.role) not in seen:
                        seen.add((node.id, node.role))
                        waiting.append((node.id, node.role))
            self._known[start] = rolls, is_bounded
        return self._known[start]
