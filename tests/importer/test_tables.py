"""Which tables become YAML, how that YAML looks, and what is said of the others."""

from textwrap import dedent

import pytest


def table(*rows):
    header, *body = (f"| {row} |" for row in rows)
    return "\n".join([header, "|" + "---|" * (rows[0].count("|") + 1), *body, ""])


def page(*rows, above=""):
    return {"camp.md": f"# Camp\n\n## Omens\n\n{above}{table(*rows)}", "other.md": "Other.\n"}


def test_a_dice_table_is_embedded_where_it_stood(bring):
    omens = table("d6 | Result", "1–5 | No", "6 | Fog: thick")
    text = f"# Camp\n\nBefore.\n\n## Omens\n\n{omens}After.\n"
    assert bring({"camp.md": text, "other.md": "Other."}) == []
    assert bring.source("camp.md") == "# Camp\n\nBefore.\n\n## Omens\n\n![[omens]]\n\nAfter.\n"
    assert bring.source("camp.yaml") == dedent("""\
        tables:
          omens:
            title: Omens
            roll: d6
            rows:
              1–5: No
              6: "Fog: thick"
        """)


def test_a_data_table_gets_types_and_units(bring):
    rows = (
        "Item | Cost | Weight (kg) | Damage | Bonus | Lasts | Rare",
        "Rope, silk | 1,200 gp | 2.5 | — | +1 | 1 day | No",
        "Axe | 5 gp | 3 | 1d6+1 | −2 | 3 days | Yes",
    )
    assert bring(page(*rows, above="**Gear**\n\n")) == []
    assert bring.source("camp.yaml") == dedent("""\
        tables:
          gear:
            title: Gear
            columns:
              item: text
              cost: {type: int, unit: gp}
              weight: {type: number, unit: kg}
              damage: optional dice
              bonus: {type: int, signed: true}
              lasts: {type: int, unit: day, plural: days}
              rare: bool
            rows:
              - ["Rope, silk", 1200, 2.5, —,     +1, 1, no]
              - [Axe,          5,    3,   1d6+1, -2, 3, yes]
        """)


@pytest.mark.parametrize(
    "cells", [("1st", "2nd"), ("007", "12"), ("1 oz", "2 lb"), ("1-4", "5-8"), ("+1", "2")]
)
def test_cells_that_a_type_would_change_stay_text(bring, cells):
    bring(page("Name | Mark", f"A | {cells[0]}", f"B | {cells[1]}"))
    assert bring.roll("[row.mark for row in omens]") == list(cells)


@pytest.mark.parametrize(
    "cell",
    ["*a* b", "a #1", "- a", "[a] b", "'a' \"b\" \\c", "a: b", "1,2 c", "(a", "{a}", "? a", "null"],
)
def test_any_cell_comes_through_yaml_whole(bring, cell):
    rows = table("d2 | Result", f"1 | {cell}", "2 | x") + "\n## Pairs\n\n"
    bring({"camp.md": "## Omens\n\n" + rows + table("A | B", f"a | {cell}", "b | x")})
    assert bring.roll('[omens[1].result, pairs["a"].b]') == [cell, cell]


@pytest.mark.parametrize(
    ("rows", "formula", "rolls", "result"),
    [
        (("**1d4** | Result", "**1-3** | a", "**4** | b"), "omens()", "4", "b"),
        (("d% | Result", "01–95 | a", "96–00 | b"), "omens()", "100", "b"),
        (("d66 | Result", "11-36 | a", "41-66 | b"), "omens()", "4,1", "b"),
        (("Roll | Result", "2-7 | a", "8-12 | b"), "omens()", "4,4", "b"),
        (("W6 | Result", "1-3 | a", "4-6 | b"), "omens()", "4", "b"),
        (("d10 | Result", "1-9 | a", "0 | b"), "omens()", "10", "b"),
        (("Result | d4", "a | 1-3", "b | 4"), "omens()", "4", "b"),
        (("2d6 + Luck | Result", "6- | a", "7-9 | b", "10+ | c"), "omens(3)", "3,4", "c"),
        (("d4 | Result | d4 | Result", "1 | a | 3 | c", "2 | b | 4 | d"), "omens()", "3", "c"),
        (("d4 \\ d6 | 1-3 | 4-6", "1-2 | a | b", "3-4 | c | d"), "omens()", "3,4", "d"),
        (("Day d4 | Night d6 | Result", "1-4 | 1 | a", "— | 2-6 | b"), 'omens("Night")', "2", "b"),
        (("d4 | Result", "1-4 | a", "— | b"), "omens()", "2", "a"),
    ],
)
def test_kinds_of_dice_table(bring, rows, formula, rolls, result):
    assert bring(page(*rows)) == []
    assert bring.roll(f"{formula}.result", rolls) == result


@pytest.mark.parametrize(
    ("rows", "code", "line", "says"),
    [
        (("d6 | Result", "1-2 | a", "5-6 | b"), "table-gap", 8, "3 or 4"),
        (("d6 | Result", "1-4 | a", "4-6 | b"), "table-overlap", 8, "`4-6`, and `1-4`"),
        (("d8 | Result", "1-3 | a", "4-6 | b"), "wrong-die", 5, "from 1 to 6"),
        (("d6 | Result", "1-3 | a", "4-8 | b"), "wrong-die", 5, "from 1 to 8"),
        (("d6 | Result", "1-3 | a", "6-4 | b"), "bad-range", 8, "backwards"),
        (("d6 | Result", "1-2 | a", "05-Mar | b", "6 | c"), "bad-range", 8, "date"),
        (("Roll | Result", "1-2 | a", "5-6 | b"), "table-gap", 8, "3 or 4"),
    ],
)
def test_a_faulty_table_stays_plain_and_is_reported(bring, rows, code, line, says):
    files = page(*rows)
    ((found, place, message),) = bring(files)
    assert (found, place) == (code, f"old/camp.md:{line}")
    assert says in message
    assert bring.source("camp.md") == files["camp.md"]


@pytest.mark.parametrize(
    "rows",
    [
        ("d4 | Result", "1-2 | a", "**Rare** | ", "3-4 | b"),
        ("STR | DEX", "10 | 12"),
        ("HP | Job", "1 | a", "1 | b"),
        ("Name | [Cost](https://example.org)", "a | 1", "b | 2"),
    ],
)
def test_a_table_that_yaml_cannot_hold_stays_without_a_word(bring, rows):
    files = page(*rows)
    assert bring(files) == []
    assert bring.source("camp.md") == files["camp.md"]


def test_tables_that_share_a_frame_are_rolled_apart(bring):
    assert bring(page("d2 | Look | d3 | Job", "1 | a | 1 | c", "2 | b | 2 | d", " | | 3 | e")) == []
    assert bring.roll("[omens().look, job().job]", "1,3") == ["a", "e"]


def test_the_line_above_may_name_the_dice(bring):
    found = bring(page("Roll | Result", "1-4 | a", "5-8 | b", above="Roll a d20:\n\n"))
    assert [each[0] for each in found] == ["wrong-die"]


def test_fused_tables_are_taken_apart(bring):
    found = bring(page("d2 | Bond", "1 | a", "2 | b", "**d4** | **Flaw**", "1-3 | c", "4 | d"))
    assert [each[:2] for each in found] == [("fused-tables", "old/camp.md:9")]
    assert bring.roll("[omens().bond, flaw().flaw]", "2,4") == ["b", "d"]


def test_cells_past_the_header_and_bars_in_links_are_kept(bring):
    bring(page("Name | See", "a | [[other|there]] | extra", "b | `x|y`"))
    assert bring.roll('[omens["a"].see, omens["a"].notes, omens["b"].see]') == [
        "there",
        "extra",
        "`x|y`",
    ]


def test_a_cell_of_several_lines_stays_in_its_row(bring):
    assert bring(page("d2 | Result", "1 | a\n\nb", "2 | c")) == []
    assert bring.roll("[row.result for row in omens]") == ["a<br>b", "c"]


def test_ids_tell_like_tables_apart_and_take_no_link_over(bring):
    weather = table("d2 | Result", "1 | a", "2 | b")
    seasons = "".join(f"## {name}\n### Weather\n{weather}\n" for name in ("Spring", "Fall"))
    bring({"year.md": f"# Year\n[[Loot]]\n{seasons}", "Loot.md": f"# Loot\n{weather}"})
    assert bring.roll(
        "[spring_weather[1].result, fall_weather[2].result, loot_table[1].result]"
    ) == [*"aba"]


def test_a_doubtful_column_beside_an_empty_one_gets_one_warning(bring):
    found = bring({"a.md": "| Item | Weight | |\n|-|-|-|\n| Axe | 1.125 | |\n| Oil | 2.250 | |\n"})
    assert [code for code, *_ in found] == ["bad-value"]
