"""The exported JavaScript gives what the Python gives, on the same scripted rolls."""

import json
import re
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest

from rulepress import runtime
from rulepress.backends.javascript.module import print_module, print_runtime
from rulepress.backends.javascript.names import javascript_name
from rulepress.backends.python.names import python_name
from rulepress.backends.python.package import load_module
from rulepress.evaluate import FAILURES
from rulepress.ir.lowering import lower_book
from rulepress.model import RowRef
from rulepress.project.driver import Project
from rulepress.project.run import Run
from support.choices import CHOICE_EDGES, DUELS, random_choice_formula
from support.draws import DRAW_EDGES, DRAWN_FROM, HAND_RULES, random_hand_rule, random_word_formula
from support.formulas import BOOK, EDGES, TABLES, random_formula, split
from support.money import MARKET, random_money_formula
from support.records import BESTIARY, random_record_formula
from support.runaways import RUNAWAYS, runaway_book

ROOT = Path(__file__).parents[2]
FAILED = "fails"

# Gives each call's value in a form that tells 0 from -0, and a plain number from a big one.
RUN_CALLS = """async ([source, calls]) => {
  const rules = await import(URL.createObjectURL(new Blob([source], {type: "text/javascript"})));
  const exact = (value, depth) => {
    if (typeof value === "bigint") return {big: String(value)};
    if (typeof value === "number") return {plain: Object.is(value, -0) ? "-0" : String(value)};
    if (value === null || typeof value !== "object") return value;
    if (Array.isArray(value)) return value.map((each) => exact(each, depth));
    if (typeof value.denominator === "bigint") return {fraction: value.toJSON()};
    if (typeof value.roll === "function") return {dice: String(value)};
    return depth > 1 ? "…" : Object.values(value).map((each) => exact(each, depth + 1));
  };
  return JSON.stringify(JSON.parse(calls).map(([name, given, script]) => {
    const rolls = new rules.Rolls(script);
    try {
      const value = (rules[name].roll ?? rules[name])(given, rolls);
      return [exact(value, 0), rolls.unused];
    } catch (error) {
      return error instanceof rules.RuleError ? "fails" : String(error);
    }
  }));
}"""

DICE = "d4; -d4; 2 - d4; d4 - (d6 - 2); 2 * (d4 + 1); d4 * 1; d6 // 2; max(d4 - 1, 1); (d2)d6; 3"

AWKWARD = r"""
    constants: {Math: 2, undefined: 3, given: "</script>\u2028`${x}`\\", Map: 1, class_: 5}
    tables:
      Object:
        roll: d2
        columns: {constructor: text, toString: int, toJSON: int, length: int, new: Object}
        rows: [[__proto__, 1, 2, 3, "1"], ["{{ d4 }} */", 4, 5, 6, "2"]]
    rules:
      then:
        text: Ends */ a comment
        inputs: {class: {type: int, default: 1}, valueOf: {type: int, default: 2}, rng: int}
        let: {rt: d4, this: "Object()", größe: "sum(item for item in [rt, Math])"}
        gives: {default: class + valueOf + rng, toString: default + größe, Map: this.toJSON}
      runtime:
        inputs: {Object: Object, Math: int}
        result: text(Object) + given + text(Math + undefined + class_ + then(rng=1).toString)
"""

RENAMED = """
    tables:
      blades:
        columns: {name: text, hurt: dice}
        rows: [{name: Shank, hurt: d4, formerly: Shiv}]
    rules:
      slash: {formerly: cut, inputs: {blade: blades}, result: blade.hurt}
"""

INPUTS = {
    "1..6": [1, 6, 0, 7, 1.5, "1", True, None],
    "int": [-3, [1]],
    "number": [0.1, 2, "1/3", " -1.50 ", "1e3", ".5", "1/0", "x", "", True, 1e-9, 1e21],
    "bool": [True, 0, "true"],
    "text": ["", "a", 1],
    "[plain, keen]": ["keen", "Keen"],
    "dice": [
        3,
        "2D6 + 1",
        "(d6+1)x10",
        "−d4",
        "max(d4,2)",
        "die([1,-1])",
        "d0",
        "d",
        "d1!",
        1.5,
        "4d6kh3kl1",
        "d6//0",
        "1//0",
        "10001d6",
        "d6 d6",
        "",
        "2*3",
        "d(66)",
        "d6!r1dl",
    ],
    "gear": ["Club", "club", 1, None],
    "omens": [3, "2-4", "Crows", 9, True],
    "optional int": [None, 1, "x"],
    "list of 1..6": [[], [1, 2], [9], 1],
}


class Recorder(runtime.Roller):
    def __init__(self, seed):
        super().__init__(Random(seed))
        self.rolls = []

    def face(self, die, faces):
        self.rolls.append(super().face(die, faces))
        return self.rolls[-1]


def exact(value, book, depth=0):
    if isinstance(value, int | Fraction) and not isinstance(value, bool):
        return exact_number(value)
    if isinstance(value, list):
        return [exact(each, book, depth) for each in value]
    if isinstance(value, runtime.Dice):
        return {"dice": str(value)}
    if not isinstance(value, runtime.Record | runtime.Row):
        return value
    names = value.__match_args__
    if isinstance(value, runtime.Row):
        names = [python_name(column.name) for column in book.table(value._table).columns]
    return "…" if depth > 1 else [exact(getattr(value, name), book, depth + 1) for name in names]


def exact_number(value):
    if value.denominator == 1:
        return {"plain" if abs(value) < 2**53 else "big": str(value)}
    if Fraction(repr(float(value))) == value:
        return {"plain": repr(float(value)).replace("e-0", "e-")}
    return {"fraction": str(value)}


def as_json(value):
    return value.key if isinstance(value, RowRef) else str(value)


def in_javascript(page, book, calls):
    named = [(javascript_name(id), given, rolls) for id, given, rolls in calls]
    arguments = [print_module(lower_book(book)), json.dumps(named, default=as_json)]
    return json.loads(page.evaluate(RUN_CALLS, arguments))


def assert_same(page, book, calls, labels=None):
    """A call is an id, its inputs, and its rolls or a seed for them. Gives Python's answers."""
    rules, scripted, answers = load_module(lower_book(book)), [], []
    for id, given, rolls in calls:
        rng = Recorder(rolls) if isinstance(rolls, int) else runtime.Rolls(rolls)
        plain = json.loads(json.dumps(given, default=as_json))
        try:
            named = {python_name(name): value for name, value in plain.items()}
            answers.append([exact(getattr(rules, python_name(id))(**named, rng=rng), book), []])
        except (*FAILURES, TypeError):
            answers.append(FAILED)
        # With spare rolls after a failure, JavaScript cannot fail merely by running out.
        spare = [1] * 20 * (answers[-1] == FAILED)
        scripted.append((id, given, [*rng.rolls, *spare] if isinstance(rolls, int) else rolls))
    found = zip(labels or scripted, answers, in_javascript(page, book, scripted), strict=True)
    assert [each for each in found if each[1] != each[2]] == []
    return answers


def assert_same_formulas(page, project, formulas, seeds, data=BOOK):
    rules = {f"f{at}": {"result": formula} for at, formula in enumerate(formulas)}
    book = project.data(data).write({"more.yaml": as_yaml(rules)}).book()
    calls = [(id, {}, at * seeds + seed) for at, id in enumerate(rules) for seed in range(seeds)]
    return assert_same(page, book, calls, [f for f in formulas for _ in range(seeds)])


def as_yaml(rules):
    return json.dumps({"rules": rules}, indent=1, ensure_ascii=False)


@pytest.mark.parametrize("id", ["armory", "knave"])
def test_every_example_and_table_of_the_samples(page, id):
    book = Project(ROOT, Run()).edition(id).book
    examples = [(rule.id, each) for rule in book.rules for each in rule.examples]
    calls = [(id, each.given, 0 if each.odds else each.rolls) for id, each in examples]
    tables = [each for each in book.definitions.values() if getattr(each, "roll", None)]
    calls += [(each.id, {}, seed) for each in tables if not each.inputs for seed in range(5)]
    assert FAILED not in assert_same(page, book, calls)


def test_two_thousand_random_formulas(page, project):
    # The checker would refuse a comparison of an outcome with a word that is no outcome.
    formulas = [random_formula(seed).replace('"a"', '"success"') for seed in range(2000)]
    answers = assert_same_formulas(page, project, formulas, seeds=1)
    assert answers.count(FAILED) < 20


def test_random_formulas_over_records(page, project):
    formulas = [random_record_formula(seed) for seed in range(300)]
    answers = assert_same_formulas(page, project, formulas, seeds=2, data=BESTIARY)
    assert answers.count(FAILED) < 60


def test_random_formulas_over_choices(page, project):
    formulas = [*map(random_choice_formula, range(200)), *split(CHOICE_EDGES)]
    answers = assert_same_formulas(page, project, formulas, seeds=3, data=DUELS)
    assert FAILED not in answers[:600] and FAILED in answers


def test_random_formulas_over_money(page, project):
    formulas = [*map(random_money_formula, range(100))]
    assert FAILED not in assert_same_formulas(page, project, formulas, seeds=3, data=MARKET)


def test_a_record_may_be_given_as_its_fields(page, project):
    kick = {"name": "Kick", "bonus": 2, "damage": "d4", "usual": 2}
    saves = [{"ability": "Con", "dc": 12, "margin": 99}, {"ability": "Con", "dc": 31}, {"dc": 9}, 4]
    blows = [kick, *({**kick, "save": each} for each in saves), {**kick, "bonnus": 1}, "Kick"]
    calls = [("strike", {"blow": blow, "armor": 10}, 0) for blow in blows]
    answers = assert_same(page, project.data(BESTIARY).book(), calls)
    assert [each != FAILED for each in answers] == [True, True, *[False] * 5]


def test_edges_and_limits(page, project):
    assert_same_formulas(page, project, split(EDGES), seeds=6)


def test_runaway_rules_meet_the_same_limits(page, project):
    refusals = """async ([source, ids]) => {
      const file = new Blob([source], {type: "text/javascript"});
      const rules = await import(URL.createObjectURL(file));
      return ids.map((id) => { try { rules[id](); } catch (error) { return String(error); } });
    }"""
    source = print_module(lower_book(project.data(runaway_book()).book()))
    for id, message in zip(RUNAWAYS, page.evaluate(refusals, [source, [*RUNAWAYS]]), strict=True):
        assert message.startswith("RuleError") and RUNAWAYS[id][1] in message, id


def test_dice_as_values(page, project):
    rules = {"same": {"inputs": {"x": "dice"}, "gives": {"kept": "text(x)", "total": "x + 0"}}}
    rules |= {f"f{at}": {"result": f"same({dice})"} for at, dice in enumerate(split(DICE))}
    book = project.data(as_yaml(rules)).book()
    assert FAILED not in assert_same(page, book, [(id, {}, 1) for id in list(rules)[1:]])


def test_every_kind_of_table(page, project):
    given = [("mood", {"size": size}) for size in (0, 3, 4, 9, 10)]
    given += [("loot", {"roll": roll}) for roll in ("poor", "rich")]
    given += [("lanes", {"roll": roll}) for roll in ("day", "night", "noon")]
    given += [(id, {}) for id in ("loot", "reroll", "keep", "ignore", "weighed", "ring", "deep")]
    calls = [(id, inputs, seed) for id, inputs in given for seed in range(40)]
    assert_same(page, project.data(TABLES).book(), calls)


def test_awkward_names(page, project):
    calls = [("then", {"rng": 1}, 0), ("runtime", {"Object": 1, "Math": 1}, 0)]
    calls += [("Object", {}, [1]), ("Object", {}, [2, 3])]
    assert FAILED not in assert_same(page, project.data(AWKWARD).book(), calls)


def test_no_id_can_hide_a_global_from_the_runtime(page):
    code = re.sub(r"(?s:/\*.*?\*/)|// .*", "", print_runtime())
    used = {*re.findall(r"(?<![.\w])[A-Z]\w+", code)} - {*re.findall(r"class (\w+)", code)}
    hidable = [name for name in used if javascript_name(name) == name]
    assert page.evaluate("(names) => names.filter((name) => name in globalThis)", hidable) == []


def test_a_step_that_nothing_reads_cannot_fail(page, project):
    book = project.data(
        "rules: {split: {inputs: {n: int}, let: {each: 6 // n}, result: d6}}"
    ).book()
    assert FAILED not in assert_same(page, book, [("split", {"n": 0}, [4])])


def test_former_names_still_work(page, project):
    book = project.data(RENAMED).book()
    assert FAILED not in assert_same(page, book, [("cut", {"blade": "Shiv"}, 0)])


def test_inputs_and_rolls_are_checked_alike(page, project):
    rules = {
        f"f{at}": {"inputs": {"x": type}, "result": "text(x)"} for at, type in enumerate(INPUTS)
    }
    rules["f5"]["inputs"]["x"] = ["plain", "keen"]
    book = project.data(BOOK).write({"more.yaml": as_yaml(rules)}).book()
    values = zip(rules, INPUTS.values(), strict=True)
    calls = [(id, {"x": value}, 0) for id, tried in values for value in tried]
    calls += [("twice", given, 0) for given in ({}, {"n": 1}, {"n": 1, "m": 1})]
    calls += [("twice", {"n": 1}, rolls) for rolls in ([], [3], [0], [1.5], ["1"], [True])]
    assert_same(page, book, calls)


def test_callers_get_plain_numbers_where_those_are_exact(page, project):
    rules = {"f": {"result": "[0.1 + 0.2, 6 / 3, 1 / 3, 4294967296 * 4294967296, 0 * -1]"}}
    [[values, _]] = in_javascript(page, project.data(as_yaml(rules)).book(), [("f", {}, [])])
    assert values == [
        *({"plain": "0.3"}, {"plain": "2"}, {"fraction": "1/3"}),
        *({"big": "18446744073709551616"}, {"plain": "0"}),
    ]


def test_picks_draws_order_and_case(page, project):
    answers = assert_same_formulas(page, project, split(DRAW_EDGES), 4, DRAWN_FROM)
    assert 0 < answers.count(FAILED) < len(answers) / 4


def test_random_texts(page, project):
    formulas = list(map(random_word_formula, range(100)))
    assert FAILED not in assert_same_formulas(page, project, formulas, 2, DRAWN_FROM)


def test_random_readings_of_a_hand(page, project):
    rules = {f"r{seed}": random_hand_rule(seed) for seed in range(60)}
    more = {"hands.yaml": HAND_RULES, "more.yaml": as_yaml(rules)}
    book = project.data(DRAWN_FROM).write(more).book()
    assert FAILED not in assert_same(page, book, [(id, {}, at) for at, id in enumerate(rules)])
