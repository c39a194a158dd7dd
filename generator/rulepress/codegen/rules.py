"""Prints a rule as one plain function."""

from ..book import Outcome, Rule, Step
from ..display import plain
from ..formula import tree, types
from . import inputs
from .expressions import Module, PythonPrinter, loop_names, may_roll, quoted
from .layout import bracketed, docstring, indented
from .metering import does_work, roller_function
from .names import python_name


def print_rule(rule: Rule, module: Module, explain: bool) -> list[str]:
    """With `explain`, the function also tells its roller the value of each `let`."""
    function = _RuleFunction(rule, module, explain).lines()
    return function if rule.result else [*_result_class(rule, module), "", "", *function]


def _result_class(rule: Rule, module: Module) -> list[str]:
    fields = {"outcome": types.TEXT} if rule.outcomes else dict[str, types.Type]()
    printer = PythonPrinter(module, [step.name for step in rule.gives])
    lines = [
        f"{python_name(name)}: {printer.annotation(type)}"
        for name, type in {**fields, **{step.name: step.type for step in rule.gives}}.items()
    ]
    return [
        f"@{printer.imported('dataclass')}(frozen=True, eq=False)",
        f"class {module.names.of(rule.id, 'Result')}(rt.Record):",
        *indented(lines),
    ]


class _RuleFunction:
    def __init__(self, rule: Rule, module: Module, explain: bool) -> None:
        self._rule = rule
        self._explain = explain
        self._steps = rule.steps()
        formulas = list(rule.formulas())
        self._used = {name for formula in formulas for name in tree.free_locals(formula)}
        uses_roller = any(may_roll(formula) or does_work(formula) for formula in formulas)
        self._needs_roller = explain or bool(rule.max_depth) or uses_roller
        own = inputs.hidden_by(rule.inputs) | {step.name for step in self._steps}
        self._shared_fields = [step for step in rule.gives if step.name in self._used - own]
        local = own | loop_names(formulas) | {step.name for step in self._shared_fields}
        self._printer = PythonPrinter(module, local)
        self._outside = PythonPrinter(module)

    def lines(self) -> list[str]:
        rule, roller = self._rule, roller_function(self._rule.formulas())
        body = [line for step in self._steps for line in self._let(step)] + self._ending()
        if rule.max_depth:
            body = [f"with rng.inside({quoted(rule.id)}, {rule.max_depth}):", *indented(body)]
        return [
            *bracketed(
                f"def {python_name(rule.id)}(",
                inputs.parameters(rule.inputs, self._outside),
                f") -> {self._outside.annotation(rule.type)}:",
            ),
            *indented(docstring(plain(rule.text) or rule.title)),
            *indented(inputs.checks(rule.inputs, self._printer)),
            *indented([f"rng = rt.{roller}(rng)"] * self._needs_roller + body),
        ]

    def _let(self, step: Step) -> list[str]:
        name, value = python_name(step.name), self._printer.code(step.formula)
        if self._explain:
            return [f"{name} = {value}", f"rng.note({quoted(step.name)}, {name})"]
        if step.name not in self._used:
            return [f"_ = {value}" if may_roll(step.formula) else f"# `{name}` is never used."]
        is_plain = not isinstance(step.type, types.ListType | types.OptionalType)
        return [f"{name}{'' if is_plain else f': {self._printer.annotation(step.type)}'} = {value}"]

    def _ending(self) -> list[str]:
        if self._rule.result:
            return [f"return {self._printer.code(self._rule.result)}"]
        lines = [
            f"{python_name(step.name)}: {self._printer.annotation(step.type)}"
            for step in self._shared_fields
        ]
        for outcome in self._rule.outcomes or [None]:
            if outcome and outcome.when:
                lines += [f"if {self._printer.code(outcome.when)}:"]
                lines += indented(self._record(outcome))
            else:
                lines += self._record(outcome)
        return lines

    def _record(self, outcome: Outcome | None) -> list[str]:
        """A field that a later one uses is assigned in place, which keeps the dice in order."""
        arguments = [f"outcome={quoted(outcome.name)}"] if outcome else []
        shared = {step.name for step in self._shared_fields}
        for step in self._rule.fields(outcome):
            name, value = python_name(step.name), self._printer.code(step.formula)
            arguments.append(
                f"{name}=({name} := {value})" if step.name in shared else f"{name}={value}"
            )
        return bracketed(f"return {self._printer.annotation(self._rule.type)}(", arguments, ")", 2)
