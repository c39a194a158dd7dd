"""Records as an editor writes them, and each mistake that one may make."""

import pytest

from rulepress.model import Link, parts_of
from rulepress.model.display import plain
from support.marked import assert_faults
from support.records import BESTIARY

ATTACK = """
records:
  attack:
    fields: {name: text, bonus: int, damage: dice, note: optional text, usual: {formula: 2 * bonus}}
"""


def beasts(cell, type="list of attack"):
    columns = f"    columns: {{name: text, blows: {type}}}"
    return f"{ATTACK}tables:\n  beasts:\n{columns}\n    rows:\n      - [Wolf, {cell}]\n"


def fields(project, formula):
    return [[*each.values()] for each in project.roll(formula)]


def test_a_value_is_written_by_position_or_by_name(project):
    project.data(beasts("[[Bite, +4, 2d4, null], {damage: d6, name: Claw, bonus: 1, usual: 2}]"))
    expected = [["Bite", 4, "2d4", None, 8], ["Claw", 1, "d6", None, 2]]
    assert fields(project, 'beasts["Wolf"].blows') == expected


@pytest.mark.parametrize(
    ("cell", "names"),
    [("[]", []), ("{name: Bite, bonus: 1, damage: d4}", ["Bite"]), ("[[Bite, 1, d4]]", ["Bite"])],
)
def test_the_outer_brackets_are_the_list(project, cell, names):
    assert project.data(beasts(cell)).roll('[each.name for each in beasts["Wolf"].blows]') == names


def test_a_row_of_one_column_may_be_written_as_its_record(project):
    project.data(f"""{ATTACK}tables:
  blows: {{roll: d3, columns: {{it: attack}}, rows: [[A, 1, d4], [[B, 2, d4]], {{it: [C, 3, d4]}}]}}
  named: {{columns: {{it: attack}}, rows: [{{name: D, bonus: 4, damage: d4}}]}}
""")
    assert project.roll('[each.it.bonus for each in blows] + [named["D"].it.bonus]') == [1, 2, 3, 4]


@pytest.mark.parametrize(
    "cell",
    [
        '"Bite, 4, 2d4; Claw, 1, d6,"',
        '"Bite,4,2d4\nClaw,1,d6"',
        '"[[Bite, 4, 2d4], {name: Claw, bonus: 1, damage: d6}]"',
        '"[{""name"": ""Bite"", ""bonus"": 4, ""damage"": ""2d4""}, [""Claw"", 1, ""d6"", null]]"',
    ],
)
def test_a_sheet_holds_records(project, cell):
    table = "tables: {beasts: {source: b.csv, columns: {name: text, blows: list of attack}}}"
    project.data(ATTACK + table).write({"b.csv": f"name,blows\nWolf,{cell}\nRat,\n"})
    expected = [["Bite", 4, "2d4", None, 8], ["Claw", 1, "d6", None, 2]]
    assert fields(project, 'beasts["Wolf"].blows + beasts["Rat"].blows') == expected


def test_a_mistake_in_a_sheet_names_its_cell(project):
    table = "tables: {beasts: {source: b.csv, columns: {name: text, blows: list of attack}}}"
    cell = "Bite, «bad-value: row 2, column B»four, d4; «row-length: lacks»Claw, 1"
    cell += "; Hug, «split-by-comma: one number or two»1,125, d4"
    sheet = f'name,blows\nWolf,"{cell}"\n'
    assert_faults(project, {"data.yaml": ATTACK + table, "b.csv": sheet})


def test_a_default_may_name_a_row_of_the_table_that_holds_the_record(project):
    project.data("""
        records: {ally: {fields: {count: int, beast: {type: beasts, default: Wolf}}}}
        tables: {beasts: {columns: {name: text, calls: ally}, rows: [[Wolf, [2]]]}}
    """)
    assert project.roll('beasts["Wolf"].calls.beast.calls.count') == 2
    project.edit("data.yaml", "default: Wolf", "default: Wofl")
    assert [each.code for each in project.diagnostics()] == ["unknown-row"]


def test_prose_prints_a_field_with_its_unit_and_its_links(project):
    bite = '[each for each in beasts["Wolf"].attacks if each.bonus > 0][0]'
    text = "{{ X }}, {{ X.bonus }}, {{ X.reach }}, {{ X.save }}, {{ small }}. {{ X.effect }}"
    project.data(BESTIARY).write({"index.md": "# Den\n\n" + text.replace("X", bite)})
    prose = project.book().page_at[""].prose
    assert plain(prose).endswith("Bite, +4, 5 ft, Str, small. Falls prone.")
    assert [each.target.anchor for each in parts_of(prose) if isinstance(each, Link)] == ["prone"]


def test_a_record_is_shown_only_if_it_has_words(project):
    project.data("""
        records:
          bare: {fields: {name: text}}
          told: {text: A blow., fields: {name: text}}
          noted: {fields: {name: {type: text, footnote: In capitals.}}}
    """)
    assert [*project.book().homes] == ["told", "noted"]


def test_a_record_without_words_takes_no_link_from_a_page(project):
    records = "records: {attack: {fields: {name: text}}, trait: {fields: {name: text}}}"
    page = "# Attack\n\n[[attack]], [[Attack#Reach]], [[«dead-link: a `text`»trait]]\n\n## Reach"
    assert_faults(project, {"data.yaml": records, "attack.md": page})


def test_examples_and_promises_take_and_expect_records(project):
    assert_faults(
        project,
        """
        records:
          save: {fields: {ability: [Str, Con], dc: 5..30}}
        rules:
          harden:
            inputs: {need: save}
            result: save(need.ability, min(30, need.dc + d2))
            examples:
              - {given: {need: [Str, 9]}, rolls: [2], expect: [Str, 11]}
              - {given: {need: [Str, 9]}, rolls: [2], expect: {dc: 11}}
              - {given: {need: [Str, 9]}, rolls: [2], expect: Str}
              - {given: {need: [Str, 9]}, odds: {Str: 1}}
              - {given: {need: [Str, 9]}, rolls: [1], expect: «example-failed: dc: 10}»[Str, 11]}
            always:
              - result.dc >= need.dc
              - «always-failed: given: {need: {ability: Str, dc: 30}}»result.dc > need.dc
        """,
    )


@pytest.mark.parametrize(
    "cell",
    [
        "«wrong-shape: `[[Bite, 4, d6]]`»[Bite, 4, d6]",
        "[«row-length: lacks `damage`»[Bite, 4]]",
        "[«row-length: add `damage: …`»{name: Bite, bonus: 4}]",
        "[«row-length: put it in quotes»[Bite, 4, d6, hurts, a lot]]",
        "[{name: Bite, «unknown-key: did you mean `bonus`?»bonsu: 4, damage: d6}]",
        "[{name: Bite, bonus: 4, damage: d6, «unknown-key: it has `name`»colour: red}]",
        "[[Bite, «bad-value»four, d6], [Claw, 1, «bad-value»six]]",
        "[{name: Bite, bonus: 4, damage: d6, usual: «bad-value: gives 8»9}]",
        "[[Bite, 4, d6, 'Falls [[«dead-link»prnoe]]']]",
        "«row-length: write `[name, bonus, damage, note]`»Bite",
    ],
)
def test_a_mistake_in_a_list_of_records(project, cell):
    assert_faults(project, beasts(cell))


@pytest.mark.parametrize(
    "cell",
    [
        "«wrong-shape: `list of attack`»[[Bite, 4, d6], [Claw, 1, d4]]",
        "«wrong-shape: `list of attack`»[[Bite, 4, d6]]",
        "«bad-value: `optional`»'-'",
    ],
)
def test_a_mistake_in_one_record(project, cell):
    assert_faults(project, beasts(cell, "attack"))


@pytest.mark.parametrize(
    "records",
    [
        "a: {fields: {name: text, next: optional «cycle: make it a table»a}}",
        "a: {fields: {b: b}}\n  b: {fields: {a: list of «cycle: `a` → `b` → `a`»a}}",
        "«missing-key: under `fields`»a: {fields: {}}",
        "a: «missing-key: needs a `fields`»{title: A}",
        "a: {«unknown-key: did you mean `fields`?»columns: {name: text}}",
        "a: {fields: {«missing-key: the field `name`»name: {title: Name}}}",
        "a: {fields: {name: «conflicting-keys: first field»{type: text, hidden: true}}}",
        "a: {fields: {n: {type: int, default: «bad-value»many}}}",
        "a: {fields: {n: {formula: 1, default: «conflicting-keys»2}}}",
        "a: {fields: {n: {type: int, average: «wrong-type: only dice»true}}}",
        "a: {fields: {d: dice, n: {formula: «cannot-roll-here»floor(d / 2)}}}",
        "a: {fields: {x: {formula: y}, y: {formula: «cycle: the field `x`»x}}}",
        "a: {fields: {name: text}}\n  b: {fields: {it: «unknown-type: did you mean `a`?»A}}",
    ],
)
def test_a_mistake_in_a_record_is_told_once(project, records):
    assert_faults(project, f"records:\n  {records}\nrules:\n  r: {{inputs: {{it: a}}, result: 1}}")


@pytest.mark.parametrize(
    "formula",
    [
        "sting.«unknown-name: did you mean `bonus`?»bonsu",
        '«wrong-type: pick one»beasts["Wolf"].attacks.bonus',
        "«wrong-type: is not none»sting.save.dc",
        "«bad-call: `save(ability, dc)`»save",
        '«bad-call: needs `dc`»save("Str")',
        '«bad-call: takes 2 fields»save("Str", 9, 1)',
        'save("Str", «bad-call: worked out»margin=1)',
        'save(«unknown-choice»"Dex", 9)',
        '«odds-in-rule: `usual`»attack("Kick", 0, d4)',
        'strike(«wrong-type: `attack(…)`»"Bite")',
        "strike(«wrong-type: a record of `save`»grip)",
        "«wrong-type: pick one of its values»sting + 1",
    ],
)
def test_a_mistake_in_a_formula(project, formula):
    rule = f"rules:\n  r:\n    result: >-\n      {formula}"
    assert_faults(project, {"data.yaml": BESTIARY, "more.yaml": rule})


def test_only_a_rule_with_several_values_is_a_type(project):
    assert_faults(
        project,
        """
        rules:
          one: {result: 1}
          two: {inputs: {it: «unknown-type: `gives` or `outcomes`»one}, result: 2}
          own: {inputs: {last: optional «cycle: its own result»own}, gives: {n: 1}}
        """,
    )


def test_a_file_of_records_makes_a_page_only_if_one_has_words(project):
    project.write({"bare.yaml": "records: {pair: {fields: {a: int}}}"})
    project.write({"told.yaml": "records: {trio: {text: Three., fields: {a: int}}}"})
    assert sorted(project.book().page_at) == ["", "told"]
