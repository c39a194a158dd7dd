"""Reads a rule's `requires`: what its inputs must satisfy, and the words that refuse the rest."""

from ...diagnostics import Code, Refusal
from ...language import types
from ...language.narrowing import assuming
from ...language.scope import Scope
from ...model import Requirement, Rule
from ..source.shapes import RequirementShape, RuleShape
from .certainty import may_roll
from .context import Context
from .values import items_of


def read_requirements(
    context: Context, rule: RuleShape, scope: Scope
) -> tuple[tuple[Requirement, ...], Scope]:
    """Return the requirements, and the scope in which they all hold."""
    requirements = []
    for node in items_of(rule.requires):
        with context.report.catching():
            shape = RequirementShape.read(node, context.report)
            condition = context.formula(shape.that, scope, types.BOOL, "a requirement")
            scope = assuming(scope, condition, True)
            if not (text := context.words(shape.text)):
                message = "this requirement has no words to refuse with"
                hint = "tell the reader what is not allowed"
                raise Refusal.of(Code.BAD_VALUE, shape.text.span, message, hint)
            if "{{" in text:
                message = "a requirement's `text` is plain words, so `{{ }}` is not worked out here"
                hint = "type the value, or name it in words"
                raise Refusal.of(Code.BAD_VALUE, shape.text.span, message, hint)
            requirements.append(Requirement(condition, text, shape.that.span))
    return tuple(requirements), scope


def refuse_rolling_requirements(context: Context, rule: Rule) -> None:
    """Report each requirement that rolls dice, itself or through what it calls."""
    for each in rule.requirements:
        with context.report.catching():
            if may_roll(context, each.condition):
                message = "a requirement is about the inputs, so it cannot roll dice"
                hint = "for what the dice decide, add an outcome with a `when`"
                raise Refusal.of(Code.CANNOT_ROLL_HERE, each.span, message, hint)
