import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulepress import Refusal
from rulepress.diagnostics import Report
from rulepress.language.printer import formula_text
from rulepress.project.questions import NO_BOOK, Question, roll
from support.formulas import BOOK, random_formula


@pytest.mark.parametrize(
    ("formula", "rolls", "value"),
    [
        ("2 + 3 * 4 - -1", [], 15),
        ("-2 * 3 % 4", [], 2),
        ("7 / 4", [], "7/4"),
        ("[-7 // 2, -7 % 3, 7.5 // 2]", [], [-4, 2, 3]),
        ("0.1 + 0.2 == 0.3", [], True),
        ("[round(2.5), round(-2.5), round(2.4), floor(-0.5), ceil(0.1)]", [], [3, -3, 2, -1, 1]),
        ("[1 < 2 < 2, not 1 == 2, 3 not in [1, 2], 'a' in 'cat']", [], [False, True, True, True]),
        ("true or false and false", [], True),
        ("1 if false else 2 if false else 3", [], 3),
        ("2 × 3 − 1 ≥ 5", [], True),
        ("[clamp(9, 1, 5), abs(-2), min([3, 1]), max(1, 2, 3), sum([])]", [], [5, 2, 1, 3, 0]),
        ("[highest([5, 1, 3], 2), lowest([5, 1, 3], 2)]", [], [[3, 5], [1, 3]]),
        ('"a" + text(1.5) + "\\"b"', [], 'a1.5"b'),
        ("2D6 + 1", [3, 4], 8),
        ("(1 + 1)d(2 * 4)kh1", [7, 8], 8),
        ("(d2)d6", [2, 5, 6], 11),
        ("d% + d66 + d666", [100, 4, 1, 1, 2, 3], 264),
        ("4dF", [-1, 0, 1, 1], 1),
        ("[4d6kh3, 2d20kl1, 3d6dl1, 3d6dh1]", [1, 2, 3, 4, 9, 5, 1, 2, 3, 1, 2, 3], [9, 5, 5, 3]),
        ("2d6! - d4", [6, 6, 1, 2, 3], 12),
        ("d6!=3", [6], True),
        ("d6! == 7", [6, 1], True),
        ("2d6r1", [1, 1, 4], 5),
        ("die([0, 0, 5])", [5], 5),
        ("pool(4d6kh3)", [5, 1, 6, 2], [2, 5, 6]),
        ("pool(3d6)[-1]", [2, 6, 4], 6),
        ("[f * 2 for f in pool(3d6) if f > 1]", [4, 1, 2], [4, 8]),
        ("d4 if d20 > 10 else d8", [3, 7], 7),
        ("d2 == 1 or d6 == 1", [1], True),
        ("any(d6 == 6 for n in range(3))", [6, 1, 1], True),
        ("[x + x for x in [d6, d6]]", [1, 2], [2, 4]),
        ("[mean(2d6), chance(d6 > 4)]", [], [7, "1/3"]),
        ("-3 + d6", [4], 1),
    ],
)
def test_values(project, formula, rolls, value):
    assert project.roll(formula, rolls) == value


@pytest.mark.parametrize(
    ("formula", "rolls", "value"),
    [
        ("shiv + shiv", [1, 3], 6),
        ('gear["Club"]', [], {"name": "Club", "hurt": "d2", "spare": "d3", "weight": "3/2"}),
        ('gear["Club"].spare + 1', [3], 4),
        ("[row.spare is none for row in gear]", [], [False, True]),
        ("[row.hurt for row in gear]", [2], [2, 1]),
        ('["Club" in gear, "Axe" in gear, gear["Club"] == "Club"]', [], [True, False, True]),
        ("[omens().word, omens[3].word]", [3, 2], ["2 owls", "d2 owls"]),
        ("twice(extra=d4, n=d6)", [4, 6, 2], 14),
        ("hit(0)", [3, 1, 2], {"outcome": "success", "hurt": 2, "more": 4}),
    ],
)
def test_values_from_a_book(project, formula, rolls, value):
    assert project.data(BOOK).roll(formula, rolls) == value


@pytest.mark.parametrize(
    ("formula", "code", "at", "hint"),
    [
        ("2 +", "formula-syntax", "", "finish"),
        ("(d6 + 1", "formula-syntax", "(", "`)`"),
        ("1 if true", "formula-syntax", "", "else"),
        ("d6 = 3", "formula-syntax", "=", "`==`"),
        ("1,000", "formula-syntax", ",", "without commas"),
        ("true && true", "formula-syntax", "&", "`and`"),
        ("“hit”", "formula-syntax", "“", "straight quotes"),
        ("2 ** 3", "formula-syntax", "*", "multiply"),
        ("shiv d8", "formula-syntax", "d8", "(level)d8"),
        ("d0", "bad-dice", "d0", "2d6"),
        ("d1!", "bad-dice", "d1!", "2d6"),
        ("99999d6", "limit", "99999d6", "fewer"),
        ("1" + "+1" * 200, "limit", "1" + "+1" * 200, "let"),
        ("shvi + 1", "unknown-name", "shvi", "`shiv`"),
        ("True", "unknown-name", "True", "`true`"),
        ("''.__class__", "wrong-type", "''", "fields"),
        ('gear["Clbu"]', "unknown-row", '"Clbu"', "`Club`"),
        ("omens[5]", "unknown-row", "5", "2-4"),
        ("omens().wrod", "unknown-name", "wrod", "`word`"),
        ('hit(1).outcome == "sucess"', "unknown-choice", '"sucess"', "`success`"),
        ("twice(half)", "wrong-type", "half", "round"),
        ("twice()", "bad-call", "twice()", "twice(n, extra)"),
        ("twice(1, extar=2)", "bad-call", "extar=2", "`extra`"),
        ("twice", "bad-call", "twice", "twice(n, extra)"),
        ("gear()", "bad-call", "gear()", "look a row up"),
        ("1 if d6 else 2", "wrong-type", "d6", "d6 > 0"),
        ('1 if true else "a"', "wrong-type", '"a"', "whole number"),
        ('"hp" * d6', "wrong-type", '"hp"', "number"),
        ("sum(r.spare for r in gear)", "wrong-type", "r.spare for r in gear", "is not none"),
        ("sum(f == 6 for f in pool(2d6))", "wrong-type", "f == 6 for f in pool(2d6)", "count"),
        ("pool(2d6 + 1)", "wrong-type", "2d6 + 1", "pool(2d6) +"),
    ],
)
def test_one_fault_gives_one_error_at_its_place(project, formula, code, at, hint):
    report = Report()
    with report.catching():
        Question.ask(formula, project.data(BOOK).book(), report)
    (fault,) = report
    assert (fault.code, fault.span.text) == (code, at)
    assert hint in " ".join(fault.hints)


def test_a_printed_formula_reads_back_as_the_same_tree(project):
    book = project.data(BOOK).book()
    for seed in range(500):
        tree = Question.ask(random_formula(seed), book, Report()).formula
        assert Question.ask(formula_text(tree), book, Report()).formula == tree


WORDS = "d6 2d4kh1 d ( ) [ ] , . + - * / // % == < ! 0 1 2.5 'a' x if else for in not is and none"
FUNCTIONS = " true pool( min( max( sum( len( count( die( mean( chance( text( highest( range( []"


@settings(max_examples=600)
@given(st.text(max_size=20) | st.lists(st.sampled_from((WORDS + FUNCTIONS).split())).map(" ".join))
def test_any_text_gives_a_value_or_a_diagnostic(formula):
    report, working = Report(), None
    with report.catching():
        working = roll(Question.ask(formula, NO_BOOK, report), None, 1)
    assert (working is None) == bool(list(report))


def test_the_working_names_each_throw_and_step(project):
    assert project.data(BOOK).run(
        "roll", "twice(3d6kh2)", "--rolls=5,1,4,2"
    ).stdout.splitlines() == [
        "  3d6kh2: 5, 1, 4, keeping [4, 5] = 9",
        "  d2: 2",
        "  one = 2",
        "14",
    ]


@pytest.mark.parametrize("rolls", [[], [7], [1, 2]])
def test_scripted_rolls_must_fit_exactly(rolls):
    with pytest.raises(Refusal, match="bad-rolls"):
        roll(Question.ask("d6", NO_BOOK, Report()), rolls, None)


def test_a_name_may_be_a_keyword_where_it_cannot_be_one(project):
    project.data("""
        tables: {t: {columns: {name: text, for: int}, rows: [[a, 1]]}}
        rules: {r: {inputs: {in: int, is: int}, result: in * 10 + is}}
    """)
    assert project.roll('r(is=t["a"].for, in=2)') == 21
