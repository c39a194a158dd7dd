"""A slip in the layout is blamed on its own line, and spoils only its own definition."""

import pytest

from support.marked import assert_faults

BOOK = """\
constants:
  reach: 5
  speed: 30
tables:
  omens:
    title: Bad Signs
    roll: d4
    rows:
      1-2: Crows
      3: Fog
      4: Frost
  gear:
    columns: {name: text, cost: int}
    rows:
      - [Rope, 1]
      - {name: Torch, cost: 2}
rules:
  heal:
    inputs: {bonus: int}
    result: d8 + bonus
terms:
  prone: See [[«dead-link»nowhere]].
"""
USES = "[[Bad Signs]] [[gear#Rope]] ![[omens]] {{ reach + speed }} [[heal]] [[«dead-link»lost]]"


@pytest.mark.parametrize(
    ("line", "slip"),
    [
        ("  reach: 5", "   «yaml-syntax»reach: 5"),
        ("  reach: 5", " «yaml-syntax»reach: 5"),
        ("  reach: 5", "«yaml-syntax: wide»\u3000\u3000reach: 5"),
        ("  speed: 30", "  «yaml-syntax: `speed: 30`»speed = 30"),
        ("  speed: 30", "«tab-indent»\tspeed: 30"),
        ("tables:", " «yaml-syntax»tables:"),
        ("tables:", "  «yaml-syntax: to the left»tables:"),
        ("tables:", "«tab-indent»\ttables:"),
        ("tables:", "«yaml-syntax: `tables:`»tables"),
        ("  omens:", "   «yaml-syntax»omens:"),
        ("  omens:", "«yaml-syntax»omens:"),
        ("  omens:", "  «yaml-syntax: `omens:`»omens"),
        ("    title: Bad Signs", "      «yaml-syntax»title: Bad Signs"),
        ("    title: Bad Signs", '    title: «yaml-syntax: never closed»"Bad Signs'),
        ("    roll: d4", "  «yaml-syntax»roll: d4"),
        ("    roll: d4", "    «yaml-syntax: mix»- roll: d4"),
        ("      1-2: Crows", "      «yaml-syntax»1-2 Crows"),
        ("      3: Fog", "      «yaml-syntax: `3: Fog`»3:Fog"),
        ("      3: Fog", "       «yaml-syntax»3: Fog"),
        ("  gear:", "    «yaml-syntax: to the left»gear:"),
        ("      - [Rope, 1]", "      - «yaml-syntax: no end»[Rope, 1"),
        ("      - [Rope, 1]", "      - [Rope, 1]«yaml-syntax»]"),
        ("    inputs: {bonus: int}", "    inputs: «yaml-syntax: no end»{bonus: int"),
        ("    inputs: {bonus: int}", "    «yaml-syntax: `inputs: {»inputs:{bonus: int}"),
        ("    inputs: {bonus: int}", "    inputs:\n    «unknown-key: not indented»bonus: int"),
        ("    result: d8 + bonus", "  «unknown-key: not indented»result: d8 + bonus"),
        ("    result: d8 + bonus", "   «yaml-syntax»result: d8 + bonus"),
    ],
)
def test_one_slip_gives_one_error_and_hides_no_other(project, line, slip):
    assert f"\n{line}\n" in BOOK
    yaml = BOOK.replace(f"\n{line}\n", f"\n{slip}\n")
    assert_faults(project, {"data.yaml": yaml, "camp.md": USES})


def test_a_file_indented_with_tabs_gets_one_error_and_is_still_checked(project):
    yaml = BOOK.replace("  ", "\t").replace("\t", "«tab-indent»\t", 1)
    assert_faults(project, {"data.yaml": yaml, "camp.md": USES})


def test_an_item_that_is_indented_too_far_is_not_joined_to_the_one_above(project):
    yaml = """
        tables:
          names:
            columns: {name: text}
            rows:
              - Ash
               «yaml-syntax: line up»- Birch
    """
    assert_faults(project, yaml)


def test_a_section_of_the_wrong_shape_spoils_no_other(project):
    yaml = """
        constants:
          «wrong-shape»- reach: 5
        terms:
          prone: "{{ reach }} [[«dead-link»nowhere]]"
    """
    assert_faults(project, yaml)


def test_what_a_repeated_section_defines_is_not_missed(project):
    yaml = """
        text: "{{ speed }}"
        constants: {reach: 5}
        «repeated-key»constants: {speed: 30}
    """
    assert_faults(project, yaml)


def test_a_fault_in_one_definition_excuses_no_unknown_name_in_another(project):
    yaml = """
        rules:
          heal: {inputs: {bonus: int}, result: bonus}
          harm: {result: «unknown-name»bonus}
          rest:
            text: «needs-quotes»Then: sleep
            result: 1
    """
    assert_faults(project, yaml)
