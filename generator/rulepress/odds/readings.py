"""A formula over a rule's result, as a rule of its own that can be weighed and run like any."""

from dataclasses import dataclass, replace

from ..book import Rule, Step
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
    return _asking_record(rule, question)


def _asking_record(rule: Rule, question: Expr) -> Rule:
    """The answer becomes one more field, in which `result.outcome` is each outcome's own name."""
    # A field that shares its name with an input or a step could not be read, so it is renamed.
    own = rule.local_types()
    names = {s.name: f"the {s.name}" if s.name in own else s.name for s in rule.gives}
    fields: dict[str, Expr] = {s.name: tree.Local(s.type, names[s.name]) for s in rule.gives}
    outcomes = []
    for outcome in rule.outcomes:
        fields["outcome"] = tree.Literal(types.TEXT, outcome.name)
        given = {names[name]: formula for name, formula in outcome.gives.items()}
        outcomes.append(replace(outcome, gives={**given, _ANSWER: _with_result(question, fields)}))
    gives = [replace(step, name=names[step.name]) for step in rule.gives]
    gives.append(Step(_ANSWER, question.type, _with_result(question, fields)))
    return replace(rule, gives=(*gives,), outcomes=(*outcomes,), type=types.RecordType(rule.id))


def _with_result(expr: Expr, parts: dict[str, Expr]) -> Expr:
    """Puts each field in place of `result.field`, or the whole (named "") in place of `result`."""
    match expr:
        case tree.Local(_, name) if name == RESULT and "" in parts:
            return parts[""]
        case tree.Field(_, tree.Local(_, name), field) if name == RESULT and "" not in parts:
            return parts[field]
    return tree.with_children(expr, lambda child: _with_result(child, parts))
