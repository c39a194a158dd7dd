"""What a page says about each cell, field and phrase that can be tapped."""

import json
import re

import pytest

from rulepress.errata import Pairing, compare
from rulepress.errata.comparison import compare_for_readers
from rulepress.util.html import parse_html
from support.files import files_in, holding
from support.marked import assert_faults
from support.scratch import Scratch

DATA = """
patterns:
  to_hit: {match: "{bonus} to hit", inputs: {bonus: int}, roll: d20 + bonus + edge}
  save: {title: Save, match: "DC {dc}", inputs: {dc: int}, roll: d20 >= dc}
  proof: {match: "{n} gp", inputs: {n: int}, always: [n > 0]}
constants: {edge: 0}
records:
  attack:
    fields:
      name: text
      bonus: {type: int, signed: true, roll: d20 + bonus}
      note: optional text
tables:
  arms:
    page: _arm.md
    columns:
      name: text
      harm: {type: optional dice, roll: "max(1, harm + extra)"}
      extra: int
      tags: list of text
      plot: {type: int, hidden: true}
    rows:
      - [Knife, d4-1, 0, [+1 to hit], 7770]
      - [Net, none, 0, [], 7771]
  beasts:
    layout: cards
    card: _beast.md
    columns: {name: text, attacks: list of attack}
    rows: [[Wolf, [[Bite, 4, "DC 11 or see [[arms]]"]]]]
"""
FILES = {
    "data.yaml": DATA,
    "_arm.md": "It does {{ row.harm }} and {{ row.extra + 1 }}.",
    "_beast.md": "{% for a in row.attacks %}{{ a.name }} {{ a.bonus }}, {{ a.note }}{% endfor %}",
    "index.md": """
        # Sword +3 to hit

        *Melee: **+4** to* hit &amp; −1 to hit, {{ 2 + 3 }} to hit,
        `+6 to hit`, +7 to [hit](data.md).
        """,
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = Scratch(tmp_path_factory.mktemp("taps")).write(FILES)
    project.build("--strict")
    return project


def taps(project, path):
    """Return the words of each tap on a page, with what it rolls."""
    spans = parse_html(project.page(f"demo/draft/{path}")).find_all("span")
    marked = ((each.escaped_text, each.attributes) for each in spans)
    return [
        (words, data.get("data-dice") or json.loads(data["data-given"]))
        for words, data in marked
        if "data-roll" in data
    ]


def test_phrases_are_marked_across_emphasis_but_not_in_code_or_headings(built):
    rolls = [("+4 to hit", "d20+4"), ("−1 to hit", "d20-1"), ("5 to hit", "d20+5")]
    assert taps(built, "") == [*rolls, ("+7 to hit", "d20+7")]
    page = built.page("demo/draft")
    assert "<em>Melee: </em><span" in page
    assert "><em><strong>+4</strong> to</em> hit</span> &amp; " in page


def test_cells_fields_and_the_phrases_in_them_are_marked_unless_empty(built):
    grid = [("d4-1", "max(1, d4-1)"), ("+1 to hit", "d20+1")]
    assert taps(built, "data") == [*grid, ("+4", "d20+4"), ("DC 11", {"dc": 11})]


def test_a_cell_keeps_its_roll_only_where_it_is_printed_alone(project):
    project.write(FILES)
    project.build()
    assert taps(project, "arms/knife") == [("d4-1", "max(1, d4-1)")]
    assert taps(project, "arms/net") == []
    project.edit("data.yaml", "harm + extra", "harm + extra + 2")
    project.edit("data.yaml", "edge: 0", "edge: 1")
    project.build()
    assert taps(project, "arms/knife") == [("d4-1", "max(1, d4+1)")]
    assert taps(project, "")[0] == ("+4 to hit", "d20+5")


def test_an_entrys_prose_keeps_its_rolls_on_its_page_and_in_its_list(project):
    data = """
        tables:
          foes:
            source: foes/
            layout: cards
            columns:
              name: text
              bonus: {type: int, roll: d20 + bonus}
              lore: {type: text, field: $body}
        """
    project.data(data).write({"foes/rat.md": "---\nbonus: 2\n---\nIt bites at {{ row.bonus }}."})
    project.build()
    assert taps(project, "foes/rat") == taps(project, "data") == [("2", "d20+2")] * 2


def test_a_cell_printed_from_a_hidden_row_gives_away_no_other(project):
    data = """
        records:
          blow: {fields: {name: text, bonus: {type: int, roll: d20 + bonus}}}
        tables:
          foes:
            hidden: true
            columns:
              name: text
              harm: {type: dice, roll: harm + edge}
              edge: int
              blow: blow
            rows: [[Reeve, d6, 40, [Garrote, 2]]]
        """
    page = '{{ foes["Reeve"].harm }} and {{ foes["Reeve"].blow.bonus }}'
    project.data(data).write({"index.md": page}).build()
    assert taps(project, "") == [("2", "d20+2")]
    assert not re.search("Reeve|Garrote", project.page("demo/draft"))


def test_no_hidden_cell_reaches_the_site(built):
    assert holding("7770", files_in(built.root / "site/demo")) == []


@pytest.mark.parametrize(
    "roll", ["d20 + plot", "d20 + blow.trick", "d20 + kin.plot", "d20 + blow.bonus > 9"]
)
def test_a_roll_that_would_give_something_hidden_away_is_left_out(project, roll):
    data = f"""
        records:
          blow_of: {{fields: {{bonus: int, trick: {{type: int, hidden: true}}}}}}
        tables:
          foes:
            columns:
              name: {{type: text, roll: «hidden-in-roll»{roll}}}
              blow: blow_of
              kin: foes
              plot: {{type: int, hidden: true}}
            rows: [[Rat, [1, 2], Rat, 3]]
        """
    assert_faults(project, data)
    assert project.book().table("foes").columns[0].roll is None


def test_each_column_needs_a_roll(project):
    assert_faults(
        project, "tables: {t: {each_column: «missing-key»true, columns: {a: text}, rows: [x]}}"
    )


@pytest.mark.parametrize(
    ("old", "new", "path", "is_for_readers"),
    [
        ("max(1,", "max(2,", "column.harm.tap", True),
        ("d20 >= dc", "d20 > dc", "pattern.save.tap", True),
        ("DC {dc}", "TN {dc}", "pattern.save", True),
        ("n > 0", "n > 1", "pattern.proof.always", False),
    ],
)
def test_the_errata_tell_of_rolls_and_patterns(project, built, old, new, path, is_for_readers):
    project.write(FILES).edit("data.yaml", old, new)
    pairing = Pairing(built.book(), project.book())
    assert [change.field.path for change in compare(pairing)] == [path]
    assert bool(compare_for_readers(pairing)) == is_for_readers
