"""Lowers a rule to one expression: its requirements, its steps, and the first outcome to hold."""

from collections.abc import Callable, Mapping
from functools import partial

from ...language import tree, types
from ...model import RESULT as RESULT
from ...model import Outcome, Rule
from ...model.definitions import by_former_name
from ...model.display import plain
from ...model.generators import OUTCOME, field_key
from ...model.signatures import rule_signature
from .. import nodes as ir
from ..operations import REFUSE
from .formulas import FALSE, TRUE, Lowerer, lower_input, lower_value

# Makes the end of a branch from the record's fields. A rule's one `result` is the field "".
Ending = Callable[[Mapping[str, ir.Expr]], ir.Expr]


def lower_rule(rule: Rule) -> ir.Function:
    return ir.Function(
        rule.id,
        "rule",
        plain(rule.text) or rule.title,
        tuple(map(lower_input, rule.inputs)),
        rule.type,
        RuleLowerer(rule).body(partial(result_from, rule)),
        rule_signature(rule).fields,
        rule.max_depth,
        former_outcomes=by_former_name(rule.outcomes),
    )


def result_from(rule: Rule, fields: Mapping[str, ir.Expr]) -> ir.Expr:
    return fields.get("") or ir.Record(rule.type, None, (*fields,), (*fields.values(),))


def lower_question(rule: Rule, question: tree.Expr) -> ir.Expr:
    """Return an expression over the rule's inputs that runs the rule and answers `question`.

    The question may read the rule's inputs, facts and steps, and `result`.
    """
    lowerer = RuleLowerer(rule, question)
    asked = lowerer.lower(question)
    return lowerer.body(lambda fields: _with_result(asked, fields))


def lower_requirements(rule: Rule) -> ir.Expr:
    """Return an expression over the rule's inputs that tells whether `requires` allows them."""
    return RuleLowerer(rule).requirements()


def _negated(condition: tree.Expr) -> tree.Expr:
    match condition:
        case tree.Unary(_, "not", operand):
            return operand
    return tree.Unary(types.BOOL, "not", condition)


def _with_result(question: ir.Expr, fields: Mapping[str, ir.Expr]) -> ir.Expr:
    match question:
        case ir.Local(_, name) if name == RESULT and "" in fields:
            return fields[""]
        case ir.Field(_, ir.Local(_, name), field) if name == RESULT and "" not in fields:
            return fields[field]
    return question.with_children(lambda part: _with_result(part, fields))


class RuleLowerer(Lowerer):
    def __init__(self, rule: Rule, question: tree.Expr | None = None) -> None:
        formulas = [*rule.formulas(), *filter(None, [question])]
        self._rule = rule
        self._own = set(rule.local_types())
        self._read = {name for formula in formulas for name in tree.free_locals(formula)}
        self._is_asked = question is not None
        super().__init__(formulas, [*self._own, *(step.name for step in rule.gives)])

    def body(self, ending: Ending) -> ir.Expr:
        rule = self._rule
        *earlier, last = rule.outcomes or [None]
        body = self._branch(last, ending)
        for outcome in reversed(earlier):
            assert outcome and outcome.when
            holds = self.part(field_key(OUTCOME), outcome.when)
            body = ir.If(body.type, holds, self._branch(outcome, ending), body)
        for step in reversed(rule.lets):
            body = ir.Let(body.type, step.name, self.part(step.name, step.formula), body, "let")
        for each in reversed(rule.requirements):
            refusal = ir.Apply(body.type, REFUSE, (ir.Literal(types.TEXT, each.text),))
            body = ir.If(body.type, self.lower(_negated(each.condition)), refusal, body)
        return self._with_facts(body)

    def part(self, key: str, formula: tree.Expr) -> ir.Expr:
        """Return a step, a condition or a field, which a generator would know by `key`."""
        return self.lower(formula)

    def requirements(self) -> ir.Expr:
        met: ir.Expr = TRUE
        for each in reversed(self._rule.requirements):
            met = ir.If(types.BOOL, self.lower(each.condition), met, FALSE)
        return self._with_facts(met)

    def _with_facts(self, body: ir.Expr) -> ir.Expr:
        for fact in reversed([fact for fact in self._rule.facts if fact.name in self._read]):
            body = ir.Let(body.type, fact.name, lower_value(fact.value, fact.type), body, "fact")
        return body

    def _branch(self, outcome: Outcome | None, ending: Ending) -> ir.Expr:
        """Return the fields when `outcome` applies, worked out in order, and then the ending."""
        rule = self._rule
        fields = {s.name: self.part(field_key(s.name), s.formula) for s in rule.fields(outcome)}
        if rule.result:
            fields = {"": self.part(field_key(""), rule.result)}
        # A field that is read needs a name, and so do those before it, to keep the dice in order.
        names = list(fields)
        while names and not self._is_asked and names[-1] not in self._read - self._own:
            names.pop()
        named = {name: self._local_for(name, fields[name].type) for name in names}
        chosen = {"outcome": ir.Literal(types.TEXT, outcome.name)} if outcome else {}
        body = ending({**chosen, **fields, **named})
        for name, local in reversed(named.items()):
            body = ir.Let(body.type, local.name, fields[name], body)
        return body

    def _local_for(self, field: str, type: types.Type) -> ir.Local:
        """Return the local that holds a field. Its own name may be an input's or a step's."""
        is_free = field and field not in self._own
        return ir.Local(type, field) if is_free else self.new_local(field or RESULT, type)
