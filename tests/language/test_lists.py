"""Picking, drawing, sorting and joining, and the case of text."""

import pytest

from rulepress import runtime
from rulepress.diagnostics import Refusal, Report
from rulepress.language.printer import formula_text
from rulepress.project.questions import Question, roll
from support.draws import DRAWN_FROM
from support.scratch import Scratch


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    return Scratch(tmp_path_factory.mktemp("draws")).data(DRAWN_FROM).book()


def rolled(book, formula, rolls=None):
    return runtime.text(roll(Question.ask(formula, book, Report()), rolls, 0).value)


def fault_of(book, formula):
    report = Report()
    with pytest.raises(Refusal) as refused:
        roll(Question.ask(formula, book, report), None, 0)
    (fault,) = [*refused.value.diagnostics, *report]
    return " ".join([fault.message, *fault.hints])


@pytest.mark.parametrize(
    ("formula", "rolls", "value"),
    [
        ("pick(names)", [3], "Oak"),
        ("pick(moods)", [4], "Dead"),
        ("pick(names).hurt", [2, 3], "3"),
        ("draw(names, 4)", [2, 2, 1, 1], "Elm, Oak, Ash, Yew"),
        ("draw(names, d2)", [1, 4], "Yew"),
        ("len(draw(names, 0))", [], "0"),
        ("draw([1, 1, 2], 2)", [1, 1], "1, 1"),
        ("draw(moods, 2)", [1, 3, 6], "Grim, Merry"),
        ("draw(tracks, 2)", [4, 5, 1], "Boar, Deer"),
        ('draw(lanes(roll="night"), 2)', [6, 6, 2], "Ghost, Wolf"),
        ("draw(crowd(d6), 2)", [5, 1, 2, 1, 3], "7 riots, Tense"),
        ("draw(loot, 2)", [4, 2, 1, 2, 4, 3], "1 gems, Map"),
        ('sorted(["😀", "ｚ", "é", "a", "Z"])', [], "Z, a, é, ｚ, 😀"),
        ("sorted(names, [n.size for n in names])", [], "Elm, Ash, Oak, Yew"),
        ('join(names, ", ", " and ")', [], "Ash, Elm, Oak and Yew"),
        ('join([1], ", ", " and ") + join([], "-")', [], "1"),
        ('upper("straße") + lower("İ𐐀")', [], "STRASSEi\u0307𐐨"),
        (
            '[capitalize(t) for t in ["old McCoy", "ﬁre", "1st", "ანა"]]',
            [],
            "Old McCoy, Fire, 1st, ანა",
        ),
    ],
)
def test_what_they_give(book, formula, rolls, value):
    assert rolled(book, formula, rolls) == value


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("pick([])", "cannot pick from an empty list"),
        ("pick(3)", "must be a list"),
        ("pick(moods())", "drop the brackets"),
        ("draw(names, 5)", "cannot draw 5 from 4"),
        ("draw(names, -1)", "cannot draw -1 from 4"),
        ("draw(moods, 4)", "cannot draw more than 3 from `moods`"),
        ("draw(crowd, 2)", "write `draw(crowd(row=…), …)`"),
        ("sorted(names)", "`sorted(names, [x.name for x in names])`"),
        ("sorted([1, none])", "say where an empty one goes"),
        ("sorted([1, 2], [1])", "a key for each of 2 items, not 1"),
        ('join(["a", none], "")', "leave out the empty ones"),
        ('join(range(99999), join(range(9999), ""))', "at most 100,000 characters"),
        ("upper(3)", "`text(3)`"),
    ],
)
def test_each_mistake_has_one_message(book, formula, words):
    assert words in fault_of(book, formula)


@pytest.mark.parametrize("formula", ["draw(moods, 2)", "draw(crowd(row=1), d2)", "pick(names)"])
def test_they_print_as_they_were_written(book, formula):
    assert formula_text(Question.ask(formula, book, Report()).formula) == formula


def test_a_books_own_names_hide_them(project):
    project.data("""
        constants: {upper: 7}
        rules:
          draw: {result: d4 + 10}
          turn: {inputs: {lower: int}, let: {pick: "draw()"}, result: pick + lower + upper}
    """)
    assert project.rules().turn(1, rng=runtime.Rolls([2])) == 20


def test_items_keep_their_unit_and_keys_lend_none(project):
    project.data(DRAWN_FROM).write(
        {
            "more.yaml": """
        constants:
          cheapest: {formula: "sorted(prices)[0]"}
          first: {formula: "sorted([7, 8, 9], prices)[0]"}
    """
        }
    )
    found = project.book().definitions
    assert (found["cheapest"].format.unit, found["first"].format.unit) == ("gp", "")


def test_a_broken_promise_is_shown_without_repeats(project):
    project.data("""
        tables: {moods: {roll: d6, rows: {1-3: Grim, 4-5: Wry, 6: Merry}}}
        rules:
          pair:
            result: join(draw(moods, 2), " ")
            always: ['result != "Merry Wry"', 'result != "Grim Grim"']
    """)
    printed = project.run("test").output
    assert "rolls: [6, 4], the result is Merry Wry" in printed
    assert "1 passed, 1 failed" in printed


def test_a_cell_prints_what_it_draws_from(project, tmp_path):
    town = """
        tables:
          town:
            roll: d4
            rows:
              - "Led by {{ pick(names).name }}"
              - '{{ capitalize(join([m.result for m in draw(moods, d2)], ", ")) }} folk'
              - 'To the {{ pick(["north", "south"]) }}'
              - "Worth {{ pick(prices) + 1 }}"
    """
    project.data(DRAWN_FROM).write({"town.yaml": town})
    assert [row.cells[0] for row in project.book().table("town").rows] == [
        *("Led by Names", "d2 × Moods folk", "To the north / south", "Worth pick(prices) + 1 gp")
    ]
    project.run("export", "csv", "--out", str(tmp_path / "out"))
    assert "Led by {{ pick(names).name }}" in (tmp_path / "out/town.csv").read_text("utf-8")
