import pytest

from support.marked import assert_faults

GEAR = "columns: {name: text, cost: int}"
KG = "columns: {name: text, cost: int, kg: number}"
TWICE = "columns: {name: text, cost: int, twice: {formula: 2 * cost}}"
ACROSS = "roll: d2, inputs: {n: 1..2}, across: {by: n, bands: [1, 2]}"


def check(project, keys, sheet):
    data = f"tables: {{t: {{source: a.csv, {keys}}}}}"
    assert_faults(project, {"data.yaml": data, "a.csv": sheet})


def cells(project):
    return [row.cells for row in project.book().table("t").rows]


@pytest.mark.parametrize(
    "sheet",
    [
        "d2,Encounter,«unused-column: `Notes`»Notes\n1,Wolves,hungry\n2,Monks,lost",
        "d2,Encounter,«unused-column»Notes\n1,Wolves,\n2,Monks,lost",
        "1,Wolves\n2,Monks,«unused-column: `C`»lost",
        "Encounter,d2\nWolves,1\nMonks,2",
        "d2,,Encounter\n1,,Wolves\n2,,Monks",
        "Min,«unused-column»Max,Encounter\n1,1,Wolves\n2,2,Monks",
        "d2,«unused-column»Share,Encounter\n1,50%,Wolves\n2,50%,Monks",
    ],
)
def test_a_result_is_the_column_after_the_ranges(project, sheet):
    check(project, "roll: d2", sheet)
    assert cells(project) == [("Wolves",), ("Monks",)]


@pytest.mark.parametrize(
    ("keys", "sheet"),
    [
        (GEAR, 'name,cost,«unused-column: ["GM: note"]»GM: note\nAxe,1,x'),
        (GEAR, "name,,cost\nAxe,«unused-column: `unused: [B]`»x,1"),
        (f"{GEAR}, unused: [B, gm notes]", "name,,cost,GM Notes (secret)\nAxe,x,1,y"),
        (GEAR, "name,cost,Notes,\nAxe,1,,"),
        (f"{GEAR}, unused: Cost (sp)", "name,Cost (sp),Cost (gp)\nAxe,10,1"),
        (f"{GEAR}, unused: [Notes, «unused-column: `Notes`»Ntes]", "name,cost,Notes\nAxe,1,x"),
        (f"{GEAR}, unused: [«unused-column: does read»cost]", "name,cost\nAxe,1"),
        (
            "columns: {name: text, cost: {type: int, default: 0}}",
            "name,«unused-column: meant as `cost`»cots\nAxe,1",
        ),
        (TWICE, "name,cost,Twice\nAxe,1,2\nBow,2,"),
        (TWICE, "name,cost,«unused-column: gives `4`, not `5`»Twice\nAxe,1,2\nBow,2,5"),
        (f"{TWICE}, unused: twice", "name,cost,Twice\nAxe,1,3"),
        (ACROSS, "Omens\nd2,result 1,result 2,«unused-column»result 3\n1,a,b,c\n2,d,e,f"),
    ],
)
def test_a_column_that_nothing_reads_is_reported_unless_it_is_listed(project, keys, sheet):
    check(project, keys, sheet)


@pytest.mark.parametrize(
    ("keys", "sheet", "numbers"),
    [
        (KG, "name;cost;kg\nAnvil;5,000;«doubtful-value: may mean 1.25»1,250", (5000, 1250)),
        (f'{KG}, decimal: ","', "name;cost;kg\nAnvil;5,000;1,250", (5, 1.25)),
        (KG, "name;cost;kg\nAnvil;«doubtful-value: may mean 5»5,000;2", (5000, 2)),
        (KG, "name;cost;kg\nAnvil;«doubtful-value: may mean 5000»5.000;0.5", (5, 0.5)),
        (KG, "name;cost;kg\nAnvil;5.000;0,5", (5000, 0.5)),
        (KG, 'name,cost,kg\nAnvil,"5,000",2', (5000, 2)),
    ],
)
def test_a_number_with_two_readings_is_reported(project, keys, sheet, numbers):
    check(project, keys, sheet)
    assert cells(project) == [("Anvil", *numbers)]


@pytest.mark.parametrize(
    "rows",
    [
        "A,7\nB,2\n«total-row»Total,9",
        "A,7\nB,2\n«total-row»GRAND TOTAL:,8",
        "«total-row»Summe,9\nA,7\nB,2",
        "A,7\n«total-row»Итого,7\nB,2\n«total-row»合計,9",
        "A,7\nB,2\n«total-row»Total cost,9",
        "A,7\nB,2\nC,1\n«total-row»Everything,10",
        "A,1\nB,2\nC,3",
        "A,1\nB,2\nC,3\nD,6",
        "A,1\nB,1\nC,2\nD,4\nE,8\nF,16",
        "A,7\nB,2\nTotal darkness,3",
        "A,7\nB,2\nSummer,9",
    ],
)
def test_a_total_is_told_from_a_row_that_only_looks_like_one(project, rows):
    check(project, GEAR, f"name,cost\n{rows}")


@pytest.mark.parametrize(
    ("keys", "sheet"),
    [
        ("columns: {cover: text, effect: text}", "cover,effect\nHalf,+2\nTotal,No attack"),
        (GEAR, "«empty-row»name,cost"),
        ("roll: d2", "d2,Eclipse\n1,Partial\n2,Total"),
        ("columns: {a: text, b: text}", "a,b\nx,y\n«doubtful-value: repeats the header»a,b"),
        ("columns: {a: text, b: text}", "a,b\nx,«doubtful-value: `#REF!`»#REF!\ny,#1\nz,'#N/A"),
        ("columns: {a: text, b: list of number}", "a|b\nx|«doubtful-value: comma»0,5; 1,5"),
        ("columns: {a: text, b: {type: int, unit: cp}}", "a,«doubtful-value: `gp`»b (gp)\nx,1"),
        ("columns: {a: text, b: {type: int, unit: lb}}", "a,b (lbs)\nx,1"),
    ],
)
def test_only_a_doubtful_cell_is_reported(project, keys, sheet):
    check(project, keys, sheet)


PRICED = "rules: {r: {inputs: {n: {type: int, unit: cp}, m: 1..2}, result: n, %s}}"


@pytest.mark.parametrize(
    ("data", "hint"),
    [
        ("tables: {t: {columns: {n: {type: int, unit: gp}}, rows: [2 gp]}}", "type only `2`"),
        ("tables: {t: {columns: {n: {type: int, unit: cp}}, rows: [2 gp]}}", "many cp make 2 gp"),
        ("tables: {t: {columns: {n: {type: list of number, unit: cp}}, rows: [[2gp]]}}", "many cp"),
        ("constants: {c: {type: int, unit: cp, value: 2 gp}}", "many cp make 2 gp"),
        ("constants: {c: {type: int, unit: gp, value: 2 gp}}", "type only `2`"),
        ("constants: {c: {type: int, value: 2 gp}}", "convert"),
        ("rules: {r: {facts: {n: {type: int, unit: cp, value: 2 gp}}, result: n}}", "many cp"),
        ("rules: {r: {inputs: {n: {type: int, unit: cp, default: 2 gp}}, result: n}}", "many cp"),
        (PRICED % "examples: [{given: {n: 2 gp, m: 1}, expect: 2}]", "many cp make 2 gp"),
        (PRICED % "chart: {over: m, given: {n: 2 gp}}", "many cp make 2 gp"),
        (PRICED % "chart: {over: n, values: [2 gp]}", "many cp make 2 gp"),
    ],
)
def test_a_hint_drops_only_the_unit_of_its_place(project, data, hint):
    [fault] = project.data(data).diagnostics()
    assert hint in fault.hints[0]
    assert ("type only" in fault.hints[0]) == ("type only" in hint)


def test_a_sheet_that_needs_columns_is_reported_at_its_table(project):
    data = "tables: {t: {source: «unused-column: only `cost` is read, and not `name`»a.csv}}"
    assert_faults(project, {"data.yaml": data, "a.csv": "name,cost\nSword,6\nShield,5"})
