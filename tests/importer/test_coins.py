"""Columns of prices in mixed coins."""

import pytest

from rulepress.importer.tables.coins import coins_in


@pytest.mark.parametrize(
    ("columns", "worths"),
    [
        ([["1,500 GP", "4 CP"]], {"GP": 100, "CP": 1}),
        ([["2 GM", "1 GM 5 SM"]], {"GM": 100, "SM": 10, "KM": 1}),
        ([["2 po", "5 pc"]], {"po": 100, "pc": 1}),
        ([["15 gp", "5 sp", "1 cp"], ["1 ep", "1 gp"]], {"gp": 100, "sp": 10, "cp": 1}),
        ([["2 po", "5 pp"]], None),  # platinum in French, and silver in Spanish
        ([["1.000 GM", "5 SM"]], None),
        ([["2 gp", "5 gp"]], None),
        ([["2 gp", "5 sp", "Varies"]], None),
        ([["2 gp", "5 lb"]], None),
    ],
)
def test_the_coins_are_those_that_the_columns_surely_use(columns, worths):
    coins = coins_in(columns, "money")
    assert (coins and dict(coins.worths)) == worths


def test_an_imported_price_list_adds_up(project, tmp_path):
    original = tmp_path / "shop.md"
    rows = "| Sword | 15 gp |\n| Rope | 15 sp |\n| Air | — |\n| Chalk | 4 cp |\n"
    original.write_text(f"# Shop\n\n## Gear\n\n| Item | Cost |\n|---|---|\n{rows}", "utf-8")
    result = project.run("import", str(original), "--book", "shop")
    assert "`15 sp` reads `1 gp 5 sp`" in result.output
    assert [row.cells[1] for row in project.book("shop").table("gear").rows] == [1500, 150, None, 4]
    assert project.diagnostics() == []
