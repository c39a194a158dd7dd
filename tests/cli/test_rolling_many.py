"""`roll` prints a generator's card, and `--times` makes many of anything."""

import csv

import pytest

DATA = """
units:
  money: {sp: 1, gp: 10}
records:
  score: {fields: {bonus: {type: int, signed: true}, note: text}}
tables:
  loot:
    roll: d4
    columns: {name: text, price: money}
    rows:
      1: ["{{ d6 }} **gems**", 25 sp]
      2: ["=1+1 | <your name>", 1 sp]
      3: ["# [[loot|Not]] a heading", 0]
      4: ["1-2", 3 gp]
rules:
  hoard:
    card: _hoard.md
    inputs: {finds: {type: 0..3, default: 1}}
    let: {result: 7}
    gives:
      items: "[loot() for each in range(finds)]"
      luck: score(d4 - 2, "fair")
    outcomes:
      bare: {when: finds == 0}
      rich: {}
"""
CARD = """
A {{ result.outcome }} [[loot|hoard of {{ finds }}]], at {{ result.luck }}.

{% if len(result.items) > 0 %}
| Item | Worth |
|---|---|
{% for item in result.items %}
| {{ item }} | {{ item.price }} |
{% endfor %}
{% else %}
Nothing.
{% endif %}

{% for item in result.items %}
- {{ item.name }}
{% endfor %}
"""


@pytest.fixture
def roll(project):
    project.data(DATA).write({"_hoard.md": CARD})
    return lambda *words: project.run("roll", *words)


def test_a_generator_prints_only_its_card(roll):
    assert roll("hoard(0)", "--rolls=1").stdout == "A bare hoard of 0, at -1.\n\nNothing.\n"


def test_a_value_keeps_its_rolled_text_and_its_emphasis_but_breaks_no_layout(roll):
    assert roll("hoard(3)", "--rolls=1,5,2,3,4").stdout.splitlines() == [
        "A rich hoard of 3, at +2.",
        "",
        "| Item | Worth |",
        "|---|---|",
        "| 5 **gems** | 2 gp 5 sp |",
        r"| =1+1 \| \<your name> | 1 sp |",
        "| # Not a heading | 0 sp |",
        "",
        "- 5 **gems**",
        r"- =1+1 | \<your name>",
        r"- \# Not a heading",
    ]


def test_its_name_alone_rolls_it_and_a_part_of_it_is_a_plain_value(roll):
    assert roll("hoard", "--rolls=4,2").stdout.startswith("A rich hoard of 1, at +0.")
    assert roll("hoard(0).luck.bonus", "--rolls=4").stdout.endswith("\n2\n")


def test_many_cards_are_parted_by_a_rule(roll):
    cards = roll("hoard(0)", "--times=2", "--rolls=1,4").stdout.split("\n\n---\n\n")
    assert [card.split("\n")[0][-3:] for card in cards] == ["-1.", "+2."]


def test_many_values_as_text_json_and_markdown(roll, project):
    assert roll("2d6", "--times=2", "--rolls=1,2,6,6").stdout == "3\n12\n"
    answer = project.json("roll", "2d6", "--times=2", "--rolls=1,2,6,6")
    assert answer == {"values": [3, 12], "rolls": [[1, 2], [6, 6]]}
    assert roll("loot", "--times=1", "--rolls=2", "--format=markdown").stdout.splitlines() == [
        "| name | price |",
        "| --- | --- |",
        r"| =1+1 \| \<your name> | 1 sp |",
    ]


def test_a_spreadsheet_gets_numbers_as_numbers_and_no_text_as_a_formula_or_a_date(roll):
    printed = roll("hoard()", "--times=2", "--rolls=2,1,4,3", "--format=csv").stdout
    assert list(csv.reader(printed.splitlines())) == [
        ["outcome", "items", "luck.bonus", "luck.note"],
        ["rich", "'=1+1 | <your name>", "-1", "fair"],
        ["rich", "'1-2", "1", "fair"],
    ]


def test_a_seed_gives_the_same_dice_in_every_format_and_for_any_number(roll, project):
    many = project.json("roll", "hoard(2)", "--times=5", "--seed=3")
    assert many["values"][0] == project.json("roll", "hoard(2)", "--seed=3")["value"]
    assert len({str(each) for each in many["rolls"]}) > 1
    script = ",".join(str(face) for each in many["rolls"] for face in each)
    cards = roll("hoard(2)", "--times=5", "--seed=3").stdout
    assert cards == roll("hoard(2)", "--times=5", f"--rolls={script}").stdout


@pytest.mark.parametrize(
    ("formula", "times"), [("d6", 0), ("d6", 10_001), ("len(range(9000))", 9000)]
)
def test_too_many_are_refused(project, formula, times):
    (fault,) = project.json("roll", formula, f"--times={times}")["diagnostics"]
    assert fault["code"] == "limit"


def test_a_card_that_would_fill_a_book_is_refused(project):
    card = "{% for a in range(result) %}{% for b in range(result) %}Lorem {% endfor %}{% endfor %}"
    project.data("rules: {long: {card: _long.md, result: 200}}").write({"_long.md": card})
    assert "at most 100,000 characters" in project.run("roll", "long").stderr
