"""Whatever a rule computes, it ends soon, and a refusal names the limit."""

import pytest

from rulepress.backends.odds import budget
from rulepress.project.driver import Project
from rulepress.project.run import Run
from support.runaways import RUNAWAYS, runaway_book


def fault(project, *command):
    (found,) = project.json(*command)["diagnostics"]
    return found["code"], found["message"]


@pytest.mark.parametrize("id", RUNAWAYS)
def test_a_runaway_rule_is_stopped(project, id):
    code, message = fault(project.data(runaway_book()), "roll", f"{id}()")
    assert code == "limit"
    assert RUNAWAYS[id][1] in message


def test_the_package_and_the_odds_refuse_too(project):
    with pytest.raises(ValueError, match="1,000 digits"):
        project.data(runaway_book()).rules().squares()
    assert fault(project, "odds", "squares(d2 + 1)")[0] == "limit"


def test_loops_count_towards_the_budget_of_odds(project, monkeypatch):
    monkeypatch.setattr(budget, "STEPS", 50_000)
    assert fault(project, "odds", "sum(range(90000 + d100))")[0] == "too-costly"


def test_large_work_within_the_limits(project):
    assert project.roll("sum(1 for a in range(500) for b in range(500))") == 250_000
    project.data("rules: {r: {let: {xs: range(50000)}, result: 'sum(xs[i] for i in xs)'}}")
    assert project.roll("r()") == 49_999 * 25_000


def test_a_vast_exponent_is_no_number(project):
    rules = project.data("rules: {same: {inputs: {x: number}, result: x}}").rules()
    with pytest.raises(ValueError, match="must be a number"):
        rules.same("1e999999999")


def chain(step, length):
    lets = "".join(f"      x{n + 1}: {step.format(f'x{n}')}\n" for n in range(length))
    return f"rules:\n  r:\n    let:\n      x0: d2\n{lets}    result: x{length}"


@pytest.mark.parametrize(("step", "mean"), [("{0} + 1", "603/2"), ("{0} + {0} % 2", "2")])
def test_a_long_chain_of_lets_is_weighed(project, step, mean):
    assert project.data(chain(step, 300)).json("odds", "r()")["mean"] == mean


def test_too_many_lets(project):
    assert fault(project.data(chain("{0}", 500)), "check")[0] == "limit"


def test_a_promise_about_a_costly_rule_is_sampled_in_a_few_cases(project):
    project.data("""
        rules:
          r:
            inputs: {n: 50..100000}
            result: sum(1 for a in range(90000) for b in range(n))
            always: [result > 0]
    """)
    run = Run()
    Project(project.root, run).test()
    (proof,) = run.proofs
    assert proof.status == "sampled"
    assert int(proof.extent.split()[0]) < 20
