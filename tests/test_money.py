"""Amounts in the book's own `units`, from the cell to the page, the release and the exports."""

import csv
import json

import pytest

from rulepress.model.display import plain, show

UNITS = "units: {money: {cp: 1, sp: 10, gp: 100}, weight: {oz: 1, lb: 16}}\n"
GEAR = """
tables:
  gear:
    columns: {name: text, price: money}
    rows: [[Sword, 15 gp], [Rope, 1 gp 5 sp], [Chalk, 4 cp]]
"""


def faults(project):
    return [(each.code, " ".join([each.message, *each.hints])) for each in project.diagnostics()]


def prices(project, id="gear"):
    return [row.cells[1] for row in project.book().table(id).rows]


def test_an_amount_is_read_as_people_type_it(project):
    typed = {
        "15gp": 1500,
        "15 GP.": 1500,
        "1gp5sp": 150,
        "5 sp, 1 gp": 150,
        "1 gp and 5 sp": 150,
        "1\u00a0gp + 5 sp": 150,
        "1.5 gp": 150,
        "½ gp": 50,
        "1,500 gp": 150_000,
        "−1 gp 5 sp": -150,
        "0": 0,
    }
    rows = json.dumps([[f"r{at}", each] for at, each in enumerate(typed)], ensure_ascii=False)
    project.data(
        UNITS + f"tables: {{gear: {{columns: {{name: text, price: money}}, rows: {rows}}}}}"
    )
    assert prices(project) == list(typed.values())


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("4 cp", "4 pp", "has no unit `pp` its units are `gp`, `sp` and `cp`"),
        ("4 cp", "4", "`4 gp` or `4 cp`"),
        ("4 cp", "1 gp 4", "is not an amount"),
        ("4 cp", "1 gp 4 gp", "twice"),
        ("4 cp", "0.5 cp", "not a whole number of `cp`"),
        ("cp: 1", "cp: 2", "worth 1"),
        ("sp: 10", "sp: 0.1", "whole number"),
        ("sp: 10", "10: sp", "cannot name a unit"),
        ("{oz: 1, lb: 16}", "[oz, lb]", "must name its units"),
        ("weight", "gear", "already defined"),
        ("price: money", "price: {type: money, unit: gp}", "takes no `unit`"),
        ("price: money", "price: mony", "did you mean `money`"),
        ("tables:", "constants: {a: {formula: money(2)}}\ntables:", "in quotes"),
        ("tables:", """constants: {a: {formula: 'money("2 lb")'}}\ntables:""", "no unit `lb`"),
    ],
)
def test_one_mistake_gives_one_message(project, old, new, says):
    ((_, message),) = faults(project.data((UNITS + GEAR).replace(old, new)))
    assert says in message


def test_sheets_json_entries_and_records_take_amounts(project):
    columns = "columns: {name: text, price: money}"
    project.data(f"""{UNITS}
records: {{offer: {{fields: {{name: text, price: money}}}}}}
constants: {{deal: {{type: offer, value: [Rope, 1 gp 5 sp]}}}}
tables:
  sheet: {{source: a.csv, {columns}}}
  listed: {{source: b.json, {columns}}}
  entries: {{source: c, {columns}}}
""")
    project.write(
        {
            "a.csv": "name;price\nRope;1,5 gp\n",
            "b.json": '[{"name": "Rope", "price": "15 sp"}]',
            "c/rope.md": "---\nprice: 150 cp\n---\n# Rope\n",
        }
    )
    assert [prices(project, id) for id in ("sheet", "listed", "entries")] == [[150]] * 3
    assert project.roll("deal.price") == 150


def test_what_is_worked_out_from_amounts_prints_as_one(project):
    printed = {
        "sum(g.price for g in gear)": "16 gp 5 sp 4 cp",
        '100 * gear["Sword"].price': "1,500 gp",
        'gear["Rope"].price / 4': "3 sp 7.5 cp",
        'gear["Chalk"].price - gear["Rope"].price': "-1 gp 4 sp 6 cp",
        'days * money("2 sp")': "6 sp",
        'max([money("2 sp"), 0])': "2 sp",
        'money("1 gp") // money("2 sp")': "5",
        'mean(d4 * money("1 gp")) + money("1 cp")': "2 gp 5 sp 1 cp",
        '2d6 * money("10 gp")': "2d6*10 gp",
        'weight("20 oz")': "1 lb 4 oz",
        'money("0 gp")': "0 cp",
        'twice(money("6 cp"))': "1 sp 2 cp",
    }
    project.data(
        UNITS
        + GEAR
        + "constants: {days: {value: 3, unit: day}}\n"
        + "rules: {twice: {inputs: {fee: money}, let: {both: fee + fee}, result: both}}"
    )
    project.write({"index.md": " | ".join(f"{{{{ {each} }}}}" for each in printed)})
    assert plain(project.book().page_at[""].prose).splitlines()[-1].split(" | ") == list(
        printed.values()
    )
    assert faults(project) == []


@pytest.mark.parametrize(
    ("face", "found"), [(1, "-7 sp 5 cp"), (2, "0 cp"), (4, "1 gp 5 sp"), (6, "3 gp")]
)
def test_a_rolled_cell_spells_its_amount(project, face, found):
    cell = """'Find {{ (d6 - 2) * money("75 cp") }}.'"""
    project.data(UNITS + f"tables: {{loot: {{roll: d2, rows: {{1-2: {cell}}}}}}}")
    assert project.roll("loot().result", [1, face]) == f"Find {found}."


@pytest.mark.parametrize(
    ("formula", "is_mixed"),
    [
        ("gold + copper", True),
        ("gold > copper", True),
        ("max(gold, step)", True),
        ("purse - gold", True),
        ('purse + weight("1 lb")', True),
        ("gold * 100 + copper", False),
        ("converted + copper", False),
        ("purse + copper + 1", False),
        ("gold + more_gold", False),
    ],
)
def test_mixing_two_units_is_only_a_warning(project, formula, is_mixed):
    project.data(f"""{UNITS}
rules:
  pay:
    inputs:
      gold: {{type: int, unit: gp}}
      more_gold: {{type: int, unit: GP.}}
      copper: {{type: int, unit: cp}}
      purse: money
    let: {{step: copper, converted: gold * 100}}
    result: {formula}
""")
    assert [code for code, _ in faults(project)] == ["mixed-units"] * is_mixed
    assert "pay" in project.book().definitions


def test_one_amount_shows_a_sheets_decimal_mark(project):
    project.data(UNITS + GEAR.partition("rows:")[0] + "source: gear.csv")
    project.write({"gear.csv": "name;price\nShip;1.500 gp\nRope;2,5 gp\nSack;1,250 gp\n"})
    assert prices(project) == [150_000, 250, 125]


def test_a_patterns_blank_takes_an_amount(project):
    pattern = """{match: "costs {price}", inputs: {price: money}, always: 'price == 150'}"""
    project.data(f"{UNITS}patterns: {{cost: {pattern}}}")
    project.write(
        {"index.md": "It costs 1 gp 5 sp, costs 15 SP or costs 3 spells. It costs 150 gp."}
    )
    ((code, message),) = faults(project)
    assert code == "wrong-phrase" and "150 gp" in message


def test_the_command_line_prints_a_rolled_amount(project):
    project.data(UNITS + GEAR)
    assert project.run("roll", "sum(g.price for g in gear)").stdout.strip() == "16 gp 5 sp 4 cp"
    assert "price: 1 gp 5 sp" in project.run("roll", 'gear["Rope"]').stdout


def test_odds_are_printed_as_amounts(project):
    rules = "rules: {tip: {inputs: {item: gear}, result: d2 * item.price}}"
    project.data(UNITS + GEAR + rules)
    bars = project.run("odds", 'd2 * gear["Rope"].price').stdout
    assert "1 gp 5 sp" in bars and "mean 2 gp 2 sp 5 cp" in bars
    chalk = project.run("odds", "tip", "--over", "item").stdout.splitlines()[-1]
    assert chalk.split() == ["Chalk", "6", "cp", "4", "cp", "8", "cp"]
    sheet = project.run("odds", 'gear["Rope"].price', "--format", "csv").stdout
    assert sheet.splitlines() == ["mean,150", "150,1"]


def test_a_stated_unit_ends_an_amount(project):
    project.data(UNITS + GEAR.replace("money}", "money, gold: {formula: price / 100, unit: gp}}"))
    table = project.book().table("gear")
    assert show(table.rows[1].cells[2], table.columns[2].format) == "1.5 gp"


def test_a_release_keeps_its_units_and_errata_speak_in_them(project):
    project.data(UNITS + GEAR).release("1.0.0")
    project.edit("data.yaml", "4 cp", "2 sp 1 cp")
    assert "4 cp → 2 sp 1 cp" in project.run("diff", "1.0.0").stdout
    assert project.json("roll", 'money("2 gp")', "--at", "1.0.0")["value"] == 200
    project.edit("data.yaml", "gp: 100", "gp: 200")
    changes = project.run("diff", "1.0.0").stdout
    assert "cp 1, sp 10, gp 100 → cp 1, sp 10, gp 200" in changes
    assert "15 gp → 15 gp" not in changes


def test_exports_hold_amounts_that_can_be_read_again(project, tmp_path):
    project.data(UNITS + GEAR)
    project.run("export", "json", "--out", str(tmp_path / "book.json"))
    (table,) = json.loads((tmp_path / "book.json").read_bytes())["tables"]
    assert table["rows"][1]["cells"]["price"] == 150
    assert table["columns"][1]["type"]["units"]["worths"] == {"gp": 100, "sp": 10, "cp": 1}
    project.run("export", "csv", "--out", str(tmp_path / "sheets"))
    sheet = (tmp_path / "sheets/gear.csv").read_text("utf-8-sig")
    assert [*csv.reader(sheet.splitlines())][2] == ["Rope", "1 gp 5 sp"]
    project.write({"gear.csv": sheet}).data(UNITS + GEAR.partition("rows:")[0] + "source: gear.csv")
    assert prices(project) == [1500, 150, 4]
