"""The search for a slipped indent, which tries others and sees how far the parser gets.

The parser only stops at the first line that cannot fit, which is often below the slip.
"""

from dataclasses import replace

from ..shapes import RuleShape, TableShape
from .lines import Line, Lines
from .parser import reach

_DEFINITION_KEYS = {*RuleShape.model_fields, *TableShape.model_fields}
_FAR_ENOUGH = 2000  # characters past the fault


def slipped_line(lines: Lines, stopped: int, suspects: list[int]) -> tuple[int, Line]:
    """Return the suspect to blame for a stop on a line: its index, and the line as it was meant."""
    step, limit = lines.usual_step, lines[stopped].end + _FAR_ENOUGH

    def score(trial: tuple[int, Line]) -> tuple[int, bool, bool]:
        number, meant = trial
        start = lines.text.rfind("\n", 0, meant.start) + 1
        text = lines.text[:start] + " " * meant.indent + lines.text[meant.start :]
        growth = len(text) - len(lines.text)
        reached = reach(text, limit + growth) - growth
        is_in_its_place = meant.key in _DEFINITION_KEYS and meant.indent == 2 * step
        return reached, is_in_its_place, lines[number].indent % step != 0

    trials = [
        (number, replace(lines[number], indent=indent))
        for number in dict.fromkeys(suspects)
        if number >= 0
        for indent in _likely_indents(lines, number, step)
    ]
    return max(trials, key=score, default=(stopped, lines[stopped]))


def _likely_indents(lines: Lines, number: int, step: int) -> list[int]:
    """Return the indents that suit a line's neighbours. A key without a value has lines below."""
    line = lines[number]
    above = lines[number - 1].indent if number else -step
    below = lines[number + 1].indent if number + 1 < len(lines) else 0
    indents = {above, above + step, below, below - step, line.indent - 1, line.indent + 1}
    if line.key and not line.has_value:
        indents = {indent for indent in indents if indent < below}
    return sorted((n for n in indents if n >= 0), key=lambda indent: abs(indent - line.indent))
