"""Random moves give what arithmetic says, in Python, in the odds and by brute force."""

from collections import Counter
from fractions import Fraction

import pytest

from rulepress import Rolls
from rulepress.diagnostics import Report
from rulepress.evaluate import Calculator
from rulepress.project.questions import Question
from rulepress.runtime import RuleError
from support.formulas import brute_force
from support.moves import RandomMove


@pytest.mark.parametrize("move", [RandomMove.of(seed) for seed in range(12)])
def test_a_random_move(project, move):
    book = project.data("rules:" + move.yaml("move")).book()
    rules, calculator = project.rules(), Calculator.of(book)
    for stat in range(-1, 3):
        asked = Question.ask(f"move({stat}).outcome", book, Report()).formula
        expected = [move.result(stat, faces) for faces in move.throws()]
        if stat == move.banned:
            with pytest.raises(RuleError, match=f"^{expected[0]}$"):
                rules.move(stat, rng=Rolls([]))
            with pytest.raises(RuleError, match=f"^{expected[0]}$"):
                calculator.odds(asked, {})
            continue
        rolled = (rules.move(stat, rng=Rolls(faces)) for faces in move.throws())
        assert [[each.outcome, each.twice] for each in rolled] == expected
        counts = Counter(outcome for outcome, _ in expected)
        chances = {name: Fraction(count, len(expected)) for name, count in counts.items()}
        assert calculator.odds(asked, {}).chances() == chances
        assert brute_force(lambda rng: calculator.value(asked, {}, rng)) == chances  # noqa: B023
