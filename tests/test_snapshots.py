"""Today's results, pinned so that a change in them is seen and meant.

Other tests say whether a result is right. After a change that is meant, run
`pytest --snapshot-update` and read the difference.
"""

from pathlib import Path

import pytest

from rulepress.cli.values import brief, trace_lines
from rulepress.diagnostics import Refusal, Report
from rulepress.language.printer import formula_text
from rulepress.project.driver import Project
from rulepress.project.questions import Question, odds_of, roll
from rulepress.project.run import Run
from support.formulas import BOOK, EDGES, TABLES, random_formula, split

ROOT = Path(__file__).parents[1]
TABLE_ROLLS = """
    mood(0); mood(9); loot(); loot("rich"); lanes("night"); reroll(); keep(); ignore(); weighed()
    ring().next; ring().all; deep(); ignore().drawn
"""


def rolled(book, formula, seed):
    """Return the working and the result of one roll, or why it failed."""
    try:
        trace = roll(Question.ask(formula, book, Report()), None, seed)
    except Refusal as refusal:
        return f"{formula} fails: {[each.message for each in refusal.diagnostics]}"
    steps = "; ".join(line.strip() for line in trace_lines(trace))
    return f"{formula} -> {steps[:150]} -> {brief(trace.value)[:150]}"


def weighed(book, formula):
    try:
        chances = odds_of(Question.ask(formula, book, Report())).chances
    except Refusal as refusal:
        return f"{formula} fails: {[each.message for each in refusal.diagnostics]}"
    shown = [f"{brief(value)}: {chance}" for value, chance in chances.items()]
    return f"{formula} -> {len(shown)} values: {', '.join(shown[:3] + shown[3:][-2:])}"


def test_formulas_roll_as_they_did(project, snapshot):
    book, formulas = project.data(BOOK).book(), [*split(EDGES), *map(random_formula, range(100))]
    assert [rolled(book, each, seed) for seed, each in enumerate(formulas)] == snapshot


def test_tables_roll_and_weigh_as_they_did(project, snapshot):
    book, formulas = project.data(TABLES).book(), split(TABLE_ROLLS)
    rolls = [rolled(book, each, seed) for each in formulas for seed in range(6)]
    assert [*rolls, *(weighed(book, each) for each in formulas)] == snapshot


@pytest.mark.parametrize("id", ["armory", "knave"])
def test_the_released_samples_roll_and_weigh_as_they_did(id, snapshot):
    book = Project(ROOT, Run()).edition(id, {"armory": "1.3.1", "knave": "1.0.0"}[id]).book
    calls = [formula_text(rule.call(each.given)) for rule in book.rules for each in rule.examples]
    calls += [f"{table.id}()" for table in book.tables if table.roll and not table.inputs]
    results = [(rolled(book, each, 1), weighed(book, each)) for each in dict.fromkeys(calls)]
    assert [line for pair in results for line in pair] == snapshot
