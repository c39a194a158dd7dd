"""Reads a rule's `card`, which makes the rule a generator."""

from dataclasses import replace

from ...diagnostics import Code, Refusal
from ...model import RESULT, Prose, Rule, Slot
from ..source import nodes
from ..source.folder import read_markdown
from ..source.nodes import Node
from .always import symbols_in
from .cards import CardTemplate
from .context import FAULTY, Context
from .formats import sure_format_of
from .locals import Locals


def read_rule_card(context: Context, rule: Rule, node: Node | None) -> Prose:
    """Return the card with a blank for each value that a roll gives, or nothing if it has none."""
    if node is None:
        return Prose()
    with context.report.catching():
        name = nodes.words(node)
        if "{{" in name or "\n" in name.strip():
            message = "`card` names a Markdown file, but this is the card itself"
            hint = f"move it to a file, and write `card: _{rule.id}.md`"
            raise Refusal.of(Code.MISSING_FILE, node.span, message, hint)
        path = context.file(name, context.registry.written[rule.id].page.folder)
        text, _ = read_markdown(context.book.sources.read_text(path), context.report)
        if not text.strip():
            hint = f"print the rule's result in it, as in `{{{{ {RESULT} }}}}`"
            raise Refusal.of(Code.MISSING_KEY, node.span, f"the card `{name}` is empty", hint)
        return CardTemplate.of(context, text, _card_locals(context, rule)).with_blanks()
    return Prose()


def _card_locals(context: Context, rule: Rule) -> Locals:
    """Return the rule's own names and `result`, each with the unit that its formula gives it."""
    inside = context.with_slots((*rule.facts, *rule.inputs)).with_steps(rule.lets)
    slots = [slot for slot in inside.slots if slot.name != RESULT]
    format = sure_format_of(rule.result or FAULTY, context.registry, inside.slots)
    slots.append(Slot(RESULT, "", rule.type, format))
    # No formula can spell `result.hp` as one name, so such a slot only lends the field its unit.
    fields = [*inside.with_steps(rule.gives).slots][len(inside.slots) :]
    slots += (replace(each, name=f"{RESULT}.{each.name}") for each in fields)
    facts = {fact.name: fact.value for fact in rule.facts if fact.name != RESULT}
    symbols = {name: each for name, each in symbols_in(rule).items() if name in rule.local_types()}
    return Locals(tuple(slots), facts, has_blanks=True, symbols=symbols)
