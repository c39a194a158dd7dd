"""Dice and ranges come in as other languages write them. The examples are model-translated."""

import pytest

from rulepress.frontend.source.spellings import usual_ranges
from rulepress.runtime.ranges import read_ranges, write_ranges

RANGES = {
    "6-8": "6 bis 8|von 6 bis 8|6 à 8|de 6 a 8|6～8|６〜８|6~8|от 6 до 8|od 6 do 8|6 t/m 8|6至8",
    "5 or less": "5 oder weniger|5 ou moins|5 o menos|5以下|5 이하|до 5|5 или меньше|～5|6未満",
    "9+": "9 oder mehr|9 et plus|9 o più|9以上|ab 9|9 и выше|9 lub więcej|9～|９＋|9 and up",
    "1, 2": "1 oder 2|1、2|1 или 2",
    "96-100": "96 bis 00",
}


@pytest.mark.parametrize("meant", RANGES)
def test_ranges_in_words(meant):
    for typed in RANGES[meant].split("|"):
        assert write_ranges(read_ranges(usual_ranges(typed))) == meant, typed


@pytest.mark.parametrize("die", ["к6", "1Д6", "W6", "1T6", "k6", "１Ｄ６", "Wurf"])
def test_a_roll_table_under_another_die(bring, die):
    rows = "| 2 oder weniger | a |\n| 3 bis 4 | b |\n| 5以上 | c |"
    rows = (
        rows.replace("2 oder weniger", "1～2").replace("5以上", "5 à 6") if die == "Wurf" else rows
    )
    assert bring({"a.md": f"# Sky\n\n| {die} | Result |\n|-|-|\n{rows}"}) == []
    assert [bring.roll("sky().result", face) for face in "245"] == ["a", "b", "c"]


@pytest.mark.parametrize(
    ("cells", "prose", "type"),
    [
        (("1W4", "W8+1"), "", "dice"),
        (("к4", "2д6х10"), "", "dice"),
        (("１ｄ４", "２Ｄ６＋１"), "", "dice"),
        (("T4", "T6"), "Slå 2T6.", "dice"),
        (("T4", "T6"), "", "text"),
        (("W3", "W4"), "", "text"),
        (("6k4", "8k3"), "", "text"),
    ],
)
def test_cells_are_dice_only_where_the_book_uses_that_letter_so(bring, cells, prose, type):
    table = "# Arms\n\n| Arm | Hurt |\n|-|-|\n| Axe | {} |\n| Bow | {} |".format(*cells)
    assert bring({"a.md": table, "b.md": prose}) == []
    assert f"hurt: {type}\n" in bring.source("a.yaml")
