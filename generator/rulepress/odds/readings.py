"""A formula over a rule's result, as a rule of its own that can be weighed and run like any."""

from dataclasses import dataclass, replace

from ..book import Outcome, Rule, Step
from ..codegen.program import Program
from ..formula import tree, types
from ..formula.tree import Expr
from .calculator import Calculator
from .shapes import rule_formula

RESULT = "result"
_ANSWER = "the answer"


@dataclass(frozen=True)
class Reading:
    """`formula` gives the answer from the rule's inputs, with `calculator`."""

    calculator: Calculator
    formula: Expr
    needed: frozenset[str]  # the inputs on which the answer depends

    @classmethod
    def of(cls, program: Program, rule: Rule, question: Expr) -> "Reading":
        """`question` reads the rule's inputs and steps, and `result`."""
        asked = _asking(replace(rule, id=f"{rule.id}()", max_depth=None), question)
        given = tuple(tree.Local(each.type, each.name) for each in rule.inputs)
        formula: Expr = tree.Call(asked.type, asked.id, tuple(each.name for each in given), given)
        if asked.result is None:
            formula = tree.Field(question.type, formula, _ANSWER)
        needed = tree.free_locals(rule_formula(asked, None if asked.result else _ANSWER))
        return cls(Calculator(program.with_definition(asked)), formula, frozenset(needed))


def _asking(rule: Rule, question: Expr) -> Rule:
    if rule.result:
        last = Step("the result", rule.type, rule.result)
        answer = _with_result(question, {"": tree.Local(rule.type, last.name)})
        return replace(rule, lets=(*rule.lets, last), result=answer, type=question.type)
    # A field that shares its name with an input or a step could not be read, so it is renamed.
    own = rule.local_types()
    names = {
        step.name: f"the {step.name}" if step.name in own else step.name for step in rule.gives
    }
    fields: dict[str, Expr] = {s.name: tree.Local(s.type, names[s.name]) for s in rule.gives}

    def answered(outcome: Outcome) -> Outcome:
        answer = _with_result(
            question, {**fields, "outcome": tree.Literal(types.TEXT, outcome.name)}
        )
        return replace(
            outcome, gives={names[n]: f for n, f in outcome.gives.items()} | {_ANSWER: answer}
        )

    outcomes = tuple(map(answered, rule.outcomes))
    usual = outcomes[-1].gives[_ANSWER] if outcomes else _with_result(question, fields)
    gives = (
        *(replace(s, name=names[s.name]) for s in rule.gives),
        Step(_ANSWER, question.type, usual),
    )
    return replace(rule, gives=gives, outcomes=outcomes, type=types.RecordType(rule.id))


def _with_result(expr: Expr, parts: dict[str, Expr]) -> Expr:
    """Puts each field in place of `result.field`, or the whole (named "") in place of `result`."""
    match expr:
        case tree.Local(_, name) if name == RESULT and "" in parts:
            return parts[""]
        case tree.Field(_, tree.Local(_, name), field) if name == RESULT and "" not in parts:
            return parts[field]
    return tree.with_children(expr, lambda child: _with_result(child, parts))
