"""Rules, with their outcomes, examples, promises and charts."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from ..diagnostics import Span
from ..language import tree
from ..language.denominations import Denominations
from ..language.tree import Expr
from ..language.types import TextType, Type, denominations_in
from .definitions import BaseDefinition, Input, Slot
from .prose import Prose
from .values import Value, ValueFormat, as_formula

TOTAL = "total"  # the step that holds a move's `by`


@dataclass(frozen=True)
class Fact(Slot):
    value: Value = None


@dataclass(frozen=True)
class Outcome:
    """An outcome of a rule. A `range` comes with the `when` that it means, except in the last."""

    name: str
    title: str
    when: Expr | None = None
    text: Prose = Prose()
    gives: Mapping[str, Expr] = field(default_factory=dict)
    range: str = ""  # in its standard spelling
    range_label: str = ""  # as it is printed
    choose: int = 0  # how many of the rule's options
    formerly: tuple[str, ...] = ()  # its earlier names


@dataclass(frozen=True)
class Requirement:
    """A condition on a rule's inputs, and the words with which other inputs are refused."""

    condition: Expr
    text: str
    span: Span | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Step:
    """A name under `let`, or a field under `gives` with its default."""

    name: str
    type: Type
    formula: Expr


@dataclass(frozen=True)
class Expectation:
    """The value of one field of the result, or of the whole result if `path` is empty."""

    path: tuple[str, ...]
    value: Value
    span: Span | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Chance:
    value: Value
    chance: Fraction
    span: Span | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Example:
    given: Mapping[str, Value] = field(default_factory=dict)
    rolls: tuple[int, ...] = ()
    dice: tuple[str, ...] = ()  # the die that shows each roll
    expect: tuple[Expectation, ...] = ()
    odds: tuple[Chance, ...] = ()
    text: Prose = Prose()
    span: Span | None = field(default=None, compare=False, repr=False)
    rolls_span: Span | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Promise:
    """A condition under `always`. It reads a row's cells, or a rule's own names and `result`."""

    condition: Expr
    span: Span | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class ChartQuestion:
    """What a chart weighs, and all of the rule's inputs for each of its bars."""

    formula: Expr
    cases: tuple[Mapping[str, Value], ...]
    span: Span | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Chart:
    """For each value of one input, the chance of each series; with no series, the mean.

    Checking gives it only a `question`, which `project.charts` turns into `series` and `bars`.
    """

    title: str
    over: str
    given: Mapping[str, Value]
    values: tuple[Value, ...]
    series: tuple[Value, ...]
    bars: tuple[tuple[Fraction, ...], ...]
    denominations: Denominations | None = None  # if what it weighs is an amount
    question: ChartQuestion | None = field(default=None, compare=False)


@dataclass(frozen=True, kw_only=True)
class Rule(BaseDefinition):
    """A rule has a `result`, or else `gives` and `outcomes`, which make a record."""

    type: Type
    inputs: tuple[Input, ...] = ()
    facts: tuple[Fact, ...] = ()
    lets: tuple[Step, ...] = ()
    result: Expr | None = None
    gives: tuple[Step, ...] = ()
    outcomes: tuple[Outcome, ...] = ()
    max_depth: int | None = None
    examples: tuple[Example, ...] = ()
    promises: tuple[Promise, ...] = ()
    charts: tuple[Chart, ...] = ()
    requirements: tuple[Requirement, ...] = ()
    options: tuple[Prose, ...] = ()
    card: Prose = Prose()  # which lays out its result, and makes it a generator

    @property
    def by(self) -> Expr | None:
        """Return the roll that its outcomes' ranges divide, if they have any."""
        if not any(each.range for each in self.outcomes):
            return None
        return next((step.formula for step in self.lets if step.name == TOTAL), None)

    def formulas(self) -> Iterator[Expr]:
        yield from (each.condition for each in self.requirements)
        yield from (step.formula for step in self.lets + self.gives)
        for outcome in self.outcomes:
            yield from filter(None, [outcome.when, *outcome.gives.values()])
        if self.result:
            yield self.result

    def call(self, given: Mapping[str, Value]) -> Expr:
        """Return the formula that calls it with these inputs."""
        declared = {each.name: each.type for each in self.inputs}
        arguments = (as_formula(value, declared[name]) for name, value in given.items())
        return tree.Call(self.type, self.id, tuple(given), tuple(arguments))

    def local_types(self) -> dict[str, Type]:
        """Return the names that the rule brings in: its facts, inputs and `let`."""
        slots = {each.name: each.type for each in (*self.facts, *self.inputs)}
        return slots | {step.name: step.type for step in self.lets}

    def result_types(self) -> dict[str, Type]:
        """Return the type of each field of its result. With `result`, it has none."""
        outcome = {"outcome": TextType(tuple(each.name for each in self.outcomes), self.id)}
        return {**(outcome if self.outcomes else {}), **{s.name: s.type for s in self.gives}}

    def format_at(self, path: tuple[str, ...] = ()) -> ValueFormat:
        """Return how its result prints, or the field of its result at `path`."""
        type = next((step.type for step in self.gives if path == (step.name,)), self.type)
        return ValueFormat.of_amounts(denominations_in(type))

    def steps(self) -> tuple[Step, ...]:
        """Return what is worked out before the result: the facts that formulas use, then `let`."""
        used = {name for formula in self.formulas() for name in tree.free_locals(formula)}
        facts = (fact for fact in self.facts if fact.name in used)
        return (*(Step(f.name, f.type, as_formula(f.value, f.type)) for f in facts), *self.lets)

    def fields(self, outcome: Outcome | None) -> list[Step]:
        """Return the formula of each field when `outcome` applies."""
        own = outcome.gives if outcome else {}
        return [Step(s.name, s.type, own.get(s.name, s.formula)) for s in self.gives]
