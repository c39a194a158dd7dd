"""A chart is read by `check`, and worked out only for what shows it."""

from fractions import Fraction

import pytest

from rulepress.project import charts
from rulepress.project.driver import Project
from rulepress.project.run import Run
from rulepress.util.cache import Cache

BOOK = """
    constants: {target: 15, other: 1}
    tables:
      mood: {roll: d2, rows: {1: Calm, 2: Angry}}
    rules:
      die: {result: d20}
      save:
        text: Roll high.
        inputs: {bonus: 0..1}
        result: die() + bonus > target
        chart: {over: bonus, of: result}
"""


@pytest.fixture
def weighed(monkeypatch):
    """The id of the rule of each chart that has been weighed."""
    ids, weigh = [], charts._Weigher._weigh
    monkeypatch.setattr(
        charts._Weigher, "_weigh", lambda *given: ids.append(given[1].id) or weigh(*given)
    )
    return ids


def cached(project):
    """The charts of `save` and the warnings, as a build finds them."""
    run = Run()
    edition = Project(project.root, run, cache=Cache(project.root / "cache")).edition("demo")
    return edition.book.rule("save").charts, list(run.report)


def test_only_what_shows_or_tests_a_chart_weighs_it(project, weighed):
    project.data(BOOK)
    for command in (["check"], ["roll", "save(1)"], ["odds", "save(1)"]):
        assert project.run(*command).exit_code == 0
    project.rules()
    assert weighed == []
    assert project.run("test").exit_code == 0
    assert weighed == ["save"]


@pytest.mark.parametrize(
    ("chart", "code"),
    [
        ("{over: bonsu}", "unknown-name"),
        ("{over: bonus, of: reslt}", "unknown-name"),
        ("{over: bonus, of: result + 'a'}", "wrong-type"),
        ("{over: bonus, values: 0..5}", "formula-failed"),
    ],
)
def test_check_reports_a_fault_of_spelling_or_type(project, chart, code):
    project.data(BOOK.replace("{over: bonus, of: result}", chart))
    assert [each["code"] for each in project.json("check")["diagnostics"]] == [code]


def test_a_bar_that_fails_stops_a_build_at_its_chart(project):
    project.data(BOOK.replace("of: result", "of: 1 / bonus"))
    (fault,) = project.json("build")["diagnostics"]
    assert (fault["code"], fault["line"]) == ("formula-failed", 10)


def test_a_release_freezes_its_bars_and_check_sees_that_the_draft_is_the_same(project, weighed):
    project.data(BOOK).release("1.0.0")
    weighed.clear()
    (release,) = Project(project.root, Run()).check()["demo"]
    assert weighed == []
    assert release.book.rule("save").charts[0].bars[0] == (Fraction(1, 4), Fraction(3, 4))
    project.edit("data.yaml", "of: result", "of: not result")
    assert [each.name for each in Project(project.root, Run()).test()["demo"]] == ["1.0.0", "draft"]


@pytest.mark.parametrize(
    ("old", "new", "times"),
    [
        ("Roll high", "Roll well", 1),
        ("other: 1", "other: 2", 1),
        ("target: 15", "target: 10", 2),
        ("result: d20", "result: d20 + 1", 2),
        ("of: result", "of: mood()", 2),
        ("0..1", "1..2", 2),
    ],
)
def test_a_chart_is_weighed_again_only_if_what_it_reads_changes(project, weighed, old, new, times):
    cached(project.data(BOOK))
    project.edit("data.yaml", old, new)
    first, second = cached(project), cached(project)
    assert len(weighed) == times
    assert repr(first) == repr(second) == repr((project.book().rule("save").charts, []))


def test_a_chart_that_costs_too_much_is_tried_once_and_warned_of_each_time(project, weighed):
    project.data(BOOK.replace("result: d20", "result: 9999d9999kh5000"))
    first, second = cached(project), cached(project)
    assert list(map(str, first[1])) == list(map(str, second[1]))
    assert (second[0], [each.code for each in second[1]], weighed) == ((), ["too-costly"], ["save"])
