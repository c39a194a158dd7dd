"""Exploding dice are only followed so far, but a page prints their exact odds."""

from fractions import Fraction

import pytest

RULES = """
    rules:
      burst: {inputs: {bonus: int}, result: 5d6! + bonus}
      tries: {max_depth: 40, result: 1 if d2 == 1 else 1 + tries()}
"""


# An exploding die of n sides has the mean n(n + 1) / 2(n - 1).
@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("floor(mean(5d6!))", 21),
        ("ceil(mean(-5d6!))", -21),
        ("floor(mean(100d6!))", 420),
        ("floor(mean(d2!))", 3),
        ("mean(d20!)", Fraction(210, 19)),
        ("floor(mean(burst(4)))", 25),
        ("mean(tries())", 2),
        ("chance(d6! > 6)", Fraction(1, 6)),
        ("chance(d6! > 72)", Fraction(1, 6**12)),
        ("chance(d6! > 0)", 1),
        ("chance(d6! == 6)", 0),
    ],
)
def test_a_mean_or_a_chance_is_exact(project, formula, value):
    project.data(RULES).write({"answer.yaml": f"constants: {{answer: {{formula: '{formula}'}}}}"})
    assert project.book().definitions["answer"].value == value


def test_a_page_shows_0_and_100_per_cent_only_when_they_are_so(project):
    formulas = ["d6! > 70", "d6! > 2000", "d6! < 70", "d6! < 1", "d6! > 0", "2d6! + d8! > 200"]
    project.write({"a.md": " | ".join(f"{{{{ chance({each}) }}}}" for each in formulas)}).build()
    shown = "&lt;0.1% | &lt;0.1% | &gt;99.9% | 0% | 100% | &lt;0.1%"
    assert shown in project.page("demo/draft/a")


def test_a_rare_row_and_a_rare_bar_have_their_chances(project):
    project.data("""
        tables:
          blast: {roll: d6!, rows: {1-6: A spark, 7-72: A fire, 73+: The end}}
        rules:
          beat:
            inputs: {mark: [low, high]}
            result: d6! > (0 if mark == "low" else 72)
            chart: mark
    """)
    book, rare = project.book(), Fraction(1, 6**12)
    assert book.table("blast").chances[0].rows == (Fraction(5, 6), Fraction(1, 6) - rare, rare)
    assert book.rule("beat").charts[0].bars == ((1, 0), (rare, 1 - rare))
