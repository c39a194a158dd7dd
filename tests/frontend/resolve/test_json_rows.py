"""A JSON file as a table's `source`."""

import json
from fractions import Fraction

import pytest

from rulepress.frontend.resolve.tables import json_fields
from support.files import files_in, holding
from support.marked import assert_faults

PAIR = "columns: {name: text, n: int}"


def table(keys=PAIR):
    return f"tables:\n  t: {{source: a.json, {keys}}}\n"


def rows(project, content, keys=PAIR, more=""):
    project.write({"data.yaml": table(keys) + more, "a.json": content})
    assert project.diagnostics() == []
    return [row.cells for row in project.book().table("t").rows]


@pytest.mark.parametrize(
    ("content", "within"),
    [
        ('[{"name": "Axe", "n": 1, "other": [{}]}, {"N": 2, "Name": "Bow"}]', ""),
        ('{"a": {"name": "Axe", "n": 1}, "b": {"name": "Bow", "n": "2"}}', ""),
        ('{"Axe": {"n": 1}, "Bow": {"n": 2.0}}', ""),
        ('{"Axe": 1, "Bow": 2}', ""),
        ('[["Axe", 1], ["Bow", 2]]', ""),
        ('{"v": 1, "data": {"all": {"Axe": 1, "Bow": 2}}}', "data.all"),
        ('{"a.b": [["Axe", 1], ["Bow", 2]]}', "a.b"),
        ('[{"all": [{"name": "Axe", "n": 1}]}, {"all": [{"name": "Bow", "n": 2}]}]', "all"),
        ('[{"all": []}, {"all": {"Axe": 1, "Bow": 2}}]', "1.all"),
    ],
)
def test_each_way_to_hold_rows_gives_the_same_table(project, content, within):
    keys = f"{PAIR}, within: {within}" if within else PAIR
    assert rows(project, content, keys) == [("Axe", 1), ("Bow", 2)]


@pytest.mark.parametrize(
    ("column", "value", "cell"),
    [
        ("number", "0.1", Fraction(1, 10)),
        ("number", "1.125", Fraction(9, 8)),
        ("number", "25e-2", Fraction(1, 4)),
        ("number", '"1/8"', Fraction(1, 8)),
        ("int", "1E3", 1000),
        ("int", "9007199254740993", 2**53 + 1),
        ("text", "1.10", "1.10"),
        ("text", r'"Cafe\u0301 \ud83c\udfb2\r\n#1\u0000"', "Café 🎲\n#1"),
        ("text", '"Seen <!-- unseen -->"', "Seen"),
        ("[Big, Small]", '" Big "', "Big"),
        ("bool", "false", False),
        ("optional text", "null", None),
        ("{type: int, default: 7}", "null", 7),
        ("list of text", "null", ()),
        ("list of text", '"a, b"', ("a, b",)),
        ("list of optional int", "[1, null]", (1, None)),
        ("{type: optional int, field: x.a}", "null", None),
        ("{type: int, field: x.1.a}", '[{"a": 4}, {"a": 5}]', 5),
        ("{type: int, field: x.hit_points}", '{"hitPoints": 3}', 3),
        ("{type: list of optional int, field: x.a}", '[{"a": 4}, {}]', (4, None)),
        ("{type: list of int, field: x.a}", '[{"a": [1, 2]}, {"a": [3]}]', (1, 2, 3)),
        ("{type: list of list of int, field: x.a}", '[{"a": [1, 2]}, {"a": [3]}]', ((1, 2), (3,))),
        ("{type: text, field: $key}", "0", "axe"),
    ],
)
def test_a_cell_has_its_exact_value(project, column, value, cell):
    content = f'{{"axe": {{"name": "Axe", "x": {value}}}}}'
    assert rows(project, content, f"columns: {{name: text, x: {column}}}") == [("Axe", cell)]


def test_objects_and_lists_are_records_and_their_other_keys_are_skipped(project):
    more = """records:
  blow: {fields: {name: text, dice: {type: dice, field: damage.dice}, reach: optional int}}"""
    blows = [{"name": "Bite", "damage": {"dice": "d6"}, "note": "SECRET"}, ["Claw", "d4", 5]]
    content = json.dumps([{"name": "Wolf", "blows": blows, "best": blows[0]}])
    rows(project, content, "columns: {name: text, blows: list of blow, best: blow}", more)
    assert project.roll('[mean(b.dice) * 2 for b in t["Wolf"].blows]') == [7, 5]
    assert project.roll('[t["Wolf"].best.reach, t["Wolf"].blows[1].reach]') == [None, 5]
    assert "SECRET" not in repr(project.book())


@pytest.mark.parametrize(
    "content",
    [
        '{"1-3": "Rain", "4": "Sun"}',
        '[{"roll": "1-3", "result": "Rain"}, {"roll": 4, "result": "Sun"}]',
        '["Rain", "Rain", "Rain", "Sun"]',
    ],
)
def test_a_roll_table_finds_its_ranges(project, content):
    rows(project, content, "roll: d4")
    assert [project.roll("t().result", [n]) for n in (3, 4)] == ["Rain", "Sun"]


@pytest.mark.parametrize(
    ("encoding", "named"),
    [("utf-8-sig", ""), ("utf-16", ""), ("cp1251", ", encoding: windows-1251")],
)
def test_it_is_decoded_as_a_sheet_is(project, encoding, named):
    assert rows(project, '{"Меч":\r\n1}'.encode(encoding), PAIR + named) == [("Меч", 1)]


@pytest.mark.parametrize(
    "content",
    [
        "«json-syntax: empty»",
        '{"Axe": 1«json-syntax: between two values»,\n}',
        '{"Axe": «json-syntax: comma»1\n "Bow": 2}',
        '{"Axe": 1,\n «json-syntax: no comments»// old\n}',
        "{«json-syntax: straight»“Axe”: 1}",
        '{"Axe«json-syntax: not closed»\n: 1}',
        '{"A«json-syntax: backslash»\\xe": 1}',
        '[{"Axe": 1«json-syntax: cut short»}\n',
        '{"Axe": 1«json-syntax: does not match»]',
        '{"Axe": 1}\n«json-syntax: between `[` and `]`»{"Bow": 2}',
        '{"Axe": «json-syntax: `null`»None}',
        "[" * 100 + "«limit: 100 levels»" + "[" * 100_000,
        "«wrong-shape: not rows»7",
        '{"count": 1, "all": «wrong-shape: within: all»[{"name": "Axe", "n": 1}]}',
        '{"all": «wrong-shape: within: all»{"Axe": {"n": 1}}}',
        '[{"name": "Axe", "n": 1},\n«wrong-shape: null»null]',
        '{"Axe": {"n": 1},\n"Bow": {"n": «bad-value: whole number»1.5}}',
        '{"Axe": {"n": «bad-value: null»NaN}}',
        '{"Axe": {"n": «bad-value: whole number»1e999999999}}',
        '{«bad-value: half of a character»"\\ud83c": 1}',
        '{"Axe": {"n": 1},\n«missing-key: `n`»"Bow": {}}',
        '{"Axe": {"n": «missing-key: optional»null}}',
        '{"A": {"n": 1}, «missing-key: 3 other»"B": {}, "C": {}, "D": {}, "E": {}}',
        '{"Axe": {"n": «wrong-shape: field: n.gp»{"gp": 1}}, "Bow": {"n": {"gp": 2}}}',
        '{"Axe": {"n": «wrong-shape: list of»[1]}}',
        '{"Axe": {"n": 1, "x": 0, "x": 0,\n"n": «repeated-key: line 1»2}}',
        '{"Axe": 1,\n«repeated-row: line 1»"Axe": 2}',
        '{"\\"Axe\\"\\u00e9 [[«dead-link»nowhere]]": 1}',
        '{"«unsafe-html»<script>1</script>": 1}',
    ],
    ids=lambda content: content[:50],
)
def test_a_fault_in_the_file_is_reported_once_at_its_place(project, content):
    assert_faults(project, {"data.yaml": table(), "a.json": content})


@pytest.mark.parametrize(
    "keys",
    [
        "columns: {name: text, «missing-key: `price`»prise: int}, within: all",
        "columns: {name: text, «missing-key: `price`»prices: optional int}, within: all",
        "columns: {name: text, n: {type: int, field: «missing-key: `gp`»cost.g}}, within: all",
        "columns: {name: text, n: {type: text, field: «bad-value: list»$key}}, within: all",
        "columns: {name: text}, within: «missing-key: `all`»al",
        "columns: {name: text}, sheet: «conflicting-keys: within»all",
    ],
)
def test_a_fault_in_the_table_is_reported_there(project, keys):
    each = {"price": 1, "cost": {"gp": 1}}
    content = json.dumps({"all": [{"name": "Axe", **each}, {"name": "Bow", **each}]})
    assert_faults(project, {"data.yaml": table(keys), "a.json": content})


def test_paths_are_refused_where_nothing_would_follow_them(project):
    data = """
        tables:
          a: {columns: {name: {type: text, field: «conflicting-keys»x}}, rows: [Axe]}
          b: {columns: {name: text}, source: a.csv, within: «conflicting-keys»x}
    """
    assert_faults(project, {"data.yaml": data, "a.csv": "name\nAxe"})


def test_a_table_reads_only_so_many_values(project, monkeypatch):
    monkeypatch.setattr(json_fields, "MAX_CELLS", 5)
    content = '[{"name": "Axe", "skipped": [0, 0, 0, 0, 0, 0], "n": [1, 2, «limit»3, 4]}]'
    keys = "columns: {name: text, n: list of int}"
    assert_faults(project, {"data.yaml": table(keys), "a.json": content})


def test_its_text_is_prose_and_the_file_is_published_only_if_linked(project):
    text = r"*Hot*, [[camp]], {{ 1 + 1 }}, \[[/r 1d6]], <script>moss</script>"
    content = json.dumps([{"name": "Axe", "note": text, "plot": "SECRET"}])
    files = {"a.json": content, "camp.md": "# Camp"}
    project.write({"data.yaml": table("columns: {name: text, note: text}"), **files}).build()
    page = project.page("demo/draft/data")
    assert '<em>Hot</em>, <a href="../camp/">camp</a>, 2, [[/r 1d6]], &lt;script&gt;moss' in page
    assert holding("secret", files_in(project.root / "site/demo")) == []
    project.write({"camp.md": "# Camp\n\n[The data](a.json)"}).build()
    assert (project.root / "site/demo/draft/a.json").read_text() == content
