"""The default card."""

import pytest

from support.scratch import Scratch

DATA = """
records:
  scores: {fields: {might: int, wits: int}}
  rider: {fields: {name: text, save: int}}
  attack:
    fields:
      name: text
      damage: dice
      rider: optional rider
      note: optional text
      trick: {type: optional text, hidden: true}
tables:
  beasts:
    layout: cards
    columns:
      name: text
      kind: text
      level: int
      lair: optional text
      secret: {type: text, hidden: true}
      scores: scores
      attacks: list of attack
    rows:
      - name: Wolf
        kind: <b>beast</b> & <i onclick="x()">hunter</i>
        level: 2
        secret: xyzzy
        scores: [12, 3]
        attacks:
          - {name: Bite, damage: d6, rider: [Trip, 11], note: It hangs on., trick: plugh}
          - [Claw, d4]
      - [Moth, bug, 0, lamps, xyzzy, [1, 1], []]
"""


@pytest.fixture(scope="module")
def cards(tmp_path_factory):
    project = Scratch(tmp_path_factory.mktemp("cards")).data(DATA)
    return project.build().article("demo/draft/data").all(".rp-card")


def test_it_labels_each_cell_and_leaves_out_the_empty_and_the_hidden(cards):
    wolf, moth = cards
    assert wolf.texts("dt") == ["Kind", "Level", "Might", "Wits"]
    assert wolf.texts("dd") == ["beast & hunter", "2", "12", "3"]
    assert moth.text == "Moth Kind bug Level 0 Lair lamps Might 1 Wits 1"


def test_only_neighbouring_figures_stand_side_by_side(cards):
    assert cards[0].one(".rp-card__figures").texts("dt") == ["Might", "Wits"]


def test_a_list_of_records_has_a_heading_and_a_line_for_each(cards):
    assert cards[0].texts("h4") == ["Attacks"]
    assert cards[0].texts(".rp-card__record") == [
        "Bite. Damage d6, Rider (Trip. Save 11). It hangs on.",
        "Claw. Damage d4",
    ]
