"""Moves and requirements: what is refused, what is skipped, and what errata tell."""

import pytest

from support.moves import DEFY, REFUSAL


@pytest.mark.parametrize(
    ("old", "new", "code", "words"),
    [
        ("7-9", "7-8", "table-gap", "no outcome of `defy` covers a total of 9"),
        ("7-9", "7-10", "table-overlap", "two outcomes of `defy` cover a total of 10"),
        ("10+", "10-12", "table-gap", "13, 14 or 15"),
        ("7-9", "9-7", "bad-range", "runs backwards"),
        ("    by: 2d6 + stat\n", "", "missing-key", "no roll"),
        ("2d6 + stat", "2d6 / 2", "wrong-type", "`by`"),
        ("stat: -1..3", "stat: -1..3\n      total: int", "repeated-id", "what `by` rolls"),
        ("range: 7-9", "when: push", "outcome-order", "must stand before"),
        ("range: 7-9, ", "", "outcome-order", "has no `range`"),
        ("range: 10+", "range: 10+, when: push", "conflicting-keys", "cannot have a `when`"),
        ("You are quiet", "''", "bad-value", "option is empty"),
        ("Push or", "{{ stat }} or", "bad-value", "plain words"),
        ("choose: 2", "choose: 4", "bad-value", "has 3 options"),
        ("not (push and bargain)", "d6 > stat", "cannot-roll-here", "cannot roll dice"),
        ("not (push and bargain)", "stat", "wrong-type", "a requirement"),
        (f", text: '{REFUSAL}'", "", "missing-key", "needs a `text`"),
    ],
)
def test_one_mistake_gives_one_message(project, old, new, code, words):
    (found,) = project.data(DEFY.replace(old, new)).diagnostics()
    assert (found.code, words in found.message) == (code, True), found.message


@pytest.mark.parametrize(
    "rule",
    [
        "by: d6, outcomes: {a: {when: total == 1}, b: {range: 2-3}, c: {range: 4-6}}",
        "by: d6, outcomes: {a: {range: '1, 6'}, b: Anything else.}",
        "inputs: {n: 0..9}, requires: {that: n < 2, text: No.}, by: d4 + n,"
        " outcomes: {a: {range: 1-2}, b: {range: 3-5}}",
        "inputs: {n: number}, by: d6 + floor(n), outcomes: {a: {range: 6-}, b: {range: 7+}}",
        "inputs: {n: optional int}, requires: {that: n is not none, text: No.}, result: n + 1",
    ],
)
def test_these_are_sound(project, rule):
    assert project.data(f"rules:\n  r: {{{rule}}}").diagnostics() == []


SPEND = """
rules:
  spend:
    inputs: {have: 0..3, cost: 0..3}
    requires: [{that: cost <= have, text: You cannot afford it.}]
    result: have - cost
    always: [result >= 0]
    chart: [{over: cost, given: {have: 2}}]
"""


def test_charts_and_proofs_skip_refused_inputs(project):
    (chart,) = project.data(SPEND).book().rule("spend").charts
    assert (chart.values, chart.bars) == ((0, 1, 2), ((2,), (1,), (0,)))
    assert "10 cases, every roll" in str(project.json("test"))
    project.edit("data.yaml", "result >= 0", "result > 0")
    assert [each.code for each in project.diagnostics()] == ["always-failed"]


def test_a_promise_is_broken_by_calling_a_rule_with_inputs_that_it_refuses(project):
    project.data(SPEND + "  buy: {inputs: {n: 0..3}, result: 'spend(2, n)', always: result < 9}")
    (found,) = project.diagnostics()
    assert "{n: 3}" in found.message and "You cannot afford it." in found.message


def test_a_promise_is_not_proved_by_refusing_every_input(project):
    project.data(SPEND.replace("cost <= have", "cost > 9").partition("    chart")[0])
    (found,) = project.diagnostics()
    assert "refuses every input" in found.message


def test_roll_refuses_in_the_books_words(project):
    result = project.data(DEFY).run("roll", "defy(0, push=true, bargain=true)")
    assert result.exit_code == 1 and f"these inputs are refused: {REFUSAL}" in result.output


def test_errata_tell_of_each_part_and_not_of_spelling(project):
    project.data(DEFY).release("1.0.0")
    project.edit("data.yaml", "6 or less", "6-")
    assert project.json("diff", "1.0.0")["changes"] == []
    for old, new in [("6-", "5-"), ("7-9", "6-9"), ("choose: 2", "choose: 3"), ("quiet", "calm")]:
        project.edit("data.yaml", old, new)
    project.edit("data.yaml", "not (push and bargain)", "not bargain")
    assert {each["field"] for each in project.json("diff", "1.0.0")["changes"]} >= {
        "outcome.miss",
        "outcome.weak",
        "outcome.strong.choose",
        "option.2",
        "requires.1",
    }


def test_a_grid_of_odds_skips_refused_inputs(project):
    cases = project.data(SPEND).json("odds", "spend", "--over=cost", "--given=have=1")["cases"]
    assert [each["given"]["cost"] for each in cases] == [0, 1]


def test_comments_in_a_move_are_not_published(project):
    text = DEFY.replace("You are quiet", "You are <!-- secret --> quiet")
    rule = project.data(text.replace("Push or", "Push <!-- secret --> or")).book().rule("defy")
    assert "secret" not in repr(rule)
