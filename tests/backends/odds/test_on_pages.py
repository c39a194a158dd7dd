import re
from fractions import Fraction
from html import unescape

from rulepress.model.display import plain


def built(project, yaml):
    """The page's HTML, and the words that a reader sees on it."""
    assert project.data(yaml).run("build").exit_code == 0
    html = re.search("(?s)<article.*</article>", project.page("demo/draft/data"))[0]
    return html, " ".join(unescape(re.sub("<[^>]+>", " ", html)).split())


def test_chances_averages_and_a_chart(project):
    html, words = built(
        project,
        """
        text: Saves {{ chance(save(1)) }}, heals {{ mean(4d6kh3) }}.
        tables:
          mood: {roll: 2d6, rows: {2: Hostile, 3-11: Unsure, 12: Helpful}}
          quiet: {roll: d8, chances: false, rows: {1: Rare, 2-8: Common}}
          arms:
            columns:
              name: text
              hurt: {type: dice, average: true}
              kills: {formula: chance(hurt >= 6)}
            rows: [[Axe, d8+1]]
        rules:
          save: {inputs: {bonus: 0..2}, result: d20 + bonus > 15, chart: bonus}
        """,
    )
    assert "Saves 30%, heals 12.24." in words
    assert "2 Hostile 2.8% 3-11 Unsure 94.4% 12 Helpful 2.8%" in words
    assert "1 Rare 2-8 Common" in words
    assert "Axe d8+1 (avg 5.5) 50%" in words
    label = re.search('<svg role="img"[^>]* aria-label="([^"]*)"', html)[1]
    assert label == "Bonus 0: yes 25%, no 75%. Bonus 1: yes 30%, no 70%. Bonus 2: yes 35%, no 65%."


def test_a_modified_roll_has_a_column_for_each_input_or_else_a_span(project):
    table = "tables: {t: {inputs: {size: %s}, roll: d6 + size, rows: {6 or less: a, 7+: b}}}"
    few = project.data(table % "1..2").book().table("t").chances
    assert [(each.given, each.rows[1]) for each in few] == [
        ({"size": 1}, Fraction(1, 6)),
        ({"size": 2}, Fraction(2, 6)),
    ]
    (span,) = project.data(table % "-3..3").book().table("t").chances
    assert (span.rows[1], span.most[1]) == (0, Fraction(1, 2))


def test_a_chart_of_outcomes_or_of_a_mean(project):
    project.data("""
        rules:
          hit:
            inputs: {skill: int, armor: {type: int, default: 11}}
            gives: {hurt: 0}
            outcomes:
              success: {when: d20 + skill >= armor, gives: {hurt: d6}}
              failure: Miss.
            chart:
              - {over: skill, values: [0, 5]}
              - {over: skill, values: 0..0, of: hurt, given: {armor: 16}}
    """)
    outcomes, mean = project.book().rule("hit").charts
    assert outcomes.series == ("success", "failure")
    assert outcomes.bars == ((0.5, 0.5), (0.75, 0.25))
    assert mean.bars == ((Fraction(7, 8),),)


def test_a_chart_says_what_it_lacks(project):
    rule = "rules: {r: {inputs: {a: int, b: 1..3}, result: d6 + a > b, chart: %s}}"
    assert [d.message for d in project.data(rule % "b").diagnostics()] == ["this chart needs `a`"]
    assert "values: 0..10" in project.data(rule % "a").diagnostics()[0].hints[0]


def test_costly_odds_on_a_page_are_a_warning(project):
    project.data("""
        text: About {{ mean(9999d9999kh5000) }}.
        rules:
          huge: {inputs: {n: 1..2}, result: 9999d9999kh5000 > n, chart: n}
    """)
    assert [(d.severity, d.code) for d in project.diagnostics()] == [("warning", "too-costly")] * 2
    book = project.book()
    assert book.rule("huge").charts == ()
    assert "About mean(9999d9999kh5000)." in plain(book.page_at["data"].prose)
