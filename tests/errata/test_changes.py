"""What `diff` finds between a release and the draft."""

import pytest
from markdown_it import MarkdownIt

from support.built import parse

FORGE = """
    constants:
      markup: 2
      doubled: {formula: markup * 2}
    tables:
      metals:
        columns: {name: text, bonus: int, cost: int}
        rows: [[Iron, 0, 5], [Steel, 1, 9]]
      shapes:
        columns: {name: text, die: dice}
        rows: [[Knife, d4]]
      blades:
        from: {shape: shapes, metal: metals}
        columns:
          name: {formula: metal.name + " " + shape.name}
          damage: {formula: shape.die + metal.bonus}
          price: {formula: metal.cost * markup}
    """


def changes(project, before, after):
    """Each side is the text of data.yaml, or files by name, where None deletes one."""
    for files in (before, after):
        for name, text in ({"data.yaml": files} if isinstance(files, str) else files).items():
            if text is None:
                (project.root / "rules_src/demo" / name).unlink()
            else:
                project.write({name: text})
        if files is before:
            project.release("1.0")
    return project.json("diff", "1.0")["changes"]


def brief(found, *keys):
    return [tuple(change[key] for key in keys) for change in found]


def odds(change):
    return brief(change["odds"], "of", "old", "new")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("constants: {a: 1, b: 2}", "# Two.\nconstants:\n  b: 2\n  a: 1"),
        ("rules: {heal: {result: 1D8+(2)}}", "rules: {heal: {result: d8 + 2}}"),
        (
            "tables: {t: {roll: d4, rows: {1-2: A, 3-4: B}}}",
            "tables: {t: {rows: {3–4: B, 01-02: A}, roll: 1d4}}",
        ),
        ({"a.md": "One *two*\nthree.\n\n* x"}, {"a.md": "One _two_ three.\n\n\n- x\n"}),
        (
            {"a.yaml": "terms: {prone: Down., held: Stuck.}", "c.md": "See [[prone]]."},
            {"a.yaml": None, "b.yaml": "terms: {prone: Down.}", "c.yaml": "terms: {held: Stuck.}"},
        ),
    ],
)
def test_another_spelling_or_another_file_is_no_change(project, before, after):
    assert changes(project, before, after) == []


def test_a_changed_row_is_the_cause_of_the_rows_derived_from_it(project):
    steel, blade = changes(project, FORGE, FORGE.replace("Steel, 1", "Steel, 2"))
    assert brief([steel, blade], "id", "row", "field", "old", "new") == [
        ("metals", "Steel", "bonus", 1, 2),
        ("blades", "Steel Knife", "damage", "d4+1", "d4+2"),
    ]
    assert blade["cause"] == {"of": "table", "id": "metals", "row": "Steel"}
    assert odds(blade) == [("", "7/2", "9/2")]


def test_a_constant_is_the_cause_of_what_is_worked_out_from_it(project):
    before = {"data.yaml": FORGE, "shop.md": "Pay {{ doubled }} now."}
    first, *effects = changes(project, before, FORGE.replace("markup: 2", "markup: 3"))
    assert (first["id"], first["cause"]) == ("markup", None)
    assert [each["new"] for each in effects] == [6, 15, 27, "Pay 6 now."]
    assert {each["cause"]["id"] for each in effects} == {"markup"}


def test_derived_rows_come_go_and_are_renamed_with_their_source(project):
    rows = "[{name: Pig Iron, bonus: 0, cost: 5, formerly: Iron}, [Gold, -1, 70]]"
    found = changes(project, FORGE, FORGE.replace("[[Iron, 0, 5], [Steel, 1, 9]]", rows))
    assert [(c["kind"], c["row"], c["cause"]["row"]) for c in found if c["id"] == "blades"] == [
        ("renamed", "Pig Iron Knife", "Pig Iron"),
        ("added", "Gold Knife", "Gold"),
        ("removed", "Steel Knife", "Steel"),
    ]


def test_a_constant_reaches_a_rule_through_another(project):
    book = """
        constants: {armor: 15}
        rules:
          hits: {result: d20 > armor}
          attack:
            gives: {damage: 0}
            outcomes: {hit: {when: hits(), gives: {damage: 10}}, miss: No.}
          rest: {result: d6}
        """
    _, hits, attack = changes(project, book, book.replace("15", "12"))
    assert odds(hits) == [("", "1/4", "2/5")]
    assert odds(attack) == [("Hit", "1/4", "2/5"), ("Miss", "3/4", "3/5"), ("Damage", "5/2", 4)]


def test_a_chance_in_prose_follows_the_constant_in_it(project):
    before = {"data.yaml": "constants: {target: 15}", "save.md": "{{ chance(d20 > target) }}"}
    _, page = changes(project, before, "constants: {target: 12}")
    assert (page["old"], page["new"], page["cause"]["id"]) == ("25%", "40%", "target")


def test_a_rule_is_listed_under_the_row_that_it_reads(project):
    book = FORGE + """rules: {ring: {result: 'd6 + metals["Steel"].cost'}}"""
    *_, ring = changes(project, book, book.replace("5]", "6]").replace("9]", "8]"))
    assert (ring["id"], ring["cause"]["row"]) == ("ring", "Steel")


def test_odds_are_told_for_inputs_at_which_they_moved(project):
    book = "rules: {heal: {inputs: {level: 1..9}, result: d6 if level < 9 else d8}}"
    _, moved = changes(project, book, book.replace("d8", "d10"))
    assert brief(moved["odds"], "given", "old", "new") == [("Level 9", "9/2", "11/2")]


def test_a_row_put_into_a_numbered_list_marks_no_other(project):
    book = "tables: {sky: {roll: d3, rows: [Rain, Fog, Sun]}}"
    found = changes(project, book, book.replace("d3", "d4").replace("Rain,", "Rain, Hail,"))
    assert brief(found, "kind", "row", "new") == [("changed", None, "d4"), ("added", "2", "Hail")]


def test_a_wider_range_tells_its_chance(project):
    book = "tables: {sky: {roll: d4, rows: {1: Rain, 2-4: Sun}}}"
    rain, sun = changes(project, book, book.replace("1: Rain, 2", "1-2: Rain, 3"))
    assert odds(rain) + odds(sun) == [("", "1/4", "1/2"), ("", "3/4", "1/2")]


def test_a_new_example_marks_no_other(project):
    book = "rules: {heal: {result: d8, examples: [{rolls: [2], expect: 2}]}}"
    found = changes(project, book, book.replace("[{", "[{rolls: [5], expect: 5}, {"))
    assert brief(found, "kind", "field") == [("added", "example.1")]


def test_the_order_and_titles_of_the_contents_are_compared(project):
    before = {"a.md": "A.", "b.md": "B."}
    found = changes(project, before, {"book.yaml": "title: Demo\nnav: [{Part: [b, a]}]"})
    assert brief(found, "field", "new") == [("contents", "Part"), ("page_order", "Demo, B, A")]


def test_an_edit_to_a_page_template_is_told_once(project):
    table = "tables: {gear: {page: _row.md, columns: {name: text}, rows: [Rope, Pole]}}"
    before = {"data.yaml": table, "_row.md": "Buy a {{ row }}."}
    found = changes(project, before, {"_row.md": "Steal a {{ row }}."})
    assert brief(found, "id", "field") == [("gear", "row_page.text")]


def test_prose_is_compared_word_by_word_and_cut_to_the_edit(project):
    text = "Far away.\n\nYou heal **2d6+1** hit points.\n\nFar below."
    changes(project, {"camp.md": text}, {"camp.md": text.replace("2d6+1", "2d8")})
    printed = project.run("diff", "1.0").stdout
    assert printed.splitlines()[-1] == "  Text: You heal [-2d6+1-] {+2d8+} hit points."


def test_a_books_words_stay_words_in_markdown(project):
    title = "<b>*[x](y)* `z` &amp; ~~w~~"
    changes(project, "terms: {a: {title: A}}", f"terms: {{a: {{title: '{title}'}}}}")
    printed = project.run("diff", "1.0", "--format", "markdown").stdout
    html = parse(MarkdownIt().enable("strikethrough").render(printed))
    assert html.texts("strong") == [title]
    assert html.texts("li")[-1] == f"Title: A → {title}"
