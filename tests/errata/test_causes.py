"""A computed value is put down only to an edit that its formula really read."""

import pytest

BOOK = """
    constants: {tax: 1, toll: 1}
    tables:
      metals:
        columns: {name: text, weight: int, cost: int}
        rows: [[Iron, 10, 20], [Steel, 30, 40]]
      blades:
        from: {metal: metals}
        columns:
          name: {formula: metal.name + " blade"}
          price: {formula: 'FORMULA'}
    rules:
      worth: {inputs: {of: metals}, result: of.cost * 2}
      by_name: {inputs: {name: text}, result: 'metals[name].cost'}
      both: {inputs: {of: metals}, gives: {heavy: of.weight + toll, dear: of.cost}}
      gamble: {inputs: {of: metals}, result: d6 + of.cost}
    """
STEEL, TAX = ("metals", "Steel"), ("tax", None)


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("worth(metal)", STEEL),
        ("by_name(metal.name)", STEEL),
        ("metals[metal.name].cost", STEEL),
        ("both(metal).dear", STEEL),
        ("mean(gamble(metal))", STEEL),
        ('toll if metal.name == "Iron" else tax', TAX),
        ('metals["Iron"].weight if metal.name == "Iron" else tax + metal.weight', TAX),
        ("sum([each.cost for each in metals if each.name == metal.name])", STEEL),
    ],
)
def test_a_cell_is_put_down_to_what_it_read(project, formula, cause):
    project.data(BOOK.replace("FORMULA", formula)).release("1.0")
    project.edit("data.yaml", "tax: 1, toll: 1", "tax: 2, toll: 3")
    project.edit("data.yaml", "[Iron, 10, 20], [Steel, 30, 40]", "[Iron, 11, 21], [Steel, 30, 41]")
    changes = project.json("diff", "1.0")["changes"]
    (change,) = (each for each in changes if each["row"] == "Steel blade")
    assert (change["cause"]["id"], change["cause"]["row"]) == cause


def test_an_overridden_cell_has_no_cause(project):
    book = BOOK.replace("FORMULA", "tax").replace(
        "from:", "overrides: {Iron blade: {price: 70}}\n        from:"
    )
    project.data(book).release("1.0")
    project.edit("data.yaml", "tax: 1", "tax: 2")
    project.edit("data.yaml", "70", "80")
    changes = project.json("diff", "1.0")["changes"]
    assert [each["cause"] for each in changes if each["row"] == "Iron blade"] == [None]


def test_a_rules_odds_are_not_put_down_to_a_column_that_it_never_reads(project):
    project.data("""
        tables:
          gear: {columns: {name: text, cost: int, bonus: int}, rows: [[Axe, 5, 1], [Bow, 6, 2]]}
        rules: {best: {result: 'd6 + max([each.bonus for each in gear])'}}
        """).release("1.0")
    project.edit("data.yaml", "[Axe, 5, 1], [Bow, 6, 2]", "[Axe, 9, 1], [Bow, 6, 3]")
    changes = project.json("diff", "1.0")["changes"]
    assert [each["cause"]["row"] for each in changes if each["id"] == "best"] == ["Bow"]


@pytest.mark.parametrize(("weight", "cause"), [(1, "toll"), (2, "tax"), (3, "tithe")])
def test_a_field_is_put_down_to_the_outcome_that_holds_or_to_its_default(project, weight, cause):
    project.data(f"""
        constants: {{toll: 1, tax: 1, tithe: 1, due: {{formula: "fee({weight}).coins"}}}}
        rules:
          fee:
            inputs: {{weight: int}}
            let: {{share: tithe * weight}}
            gives: {{coins: tax}}
            outcomes:
              light: {{when: weight == 1, gives: {{coins: toll}}}}
              usual: {{when: weight == 2}}
              heavy: {{gives: {{coins: share}}}}
        """).release("1.0")
    project.edit("data.yaml", "toll: 1, tax: 1, tithe: 1", "toll: 2, tax: 2, tithe: 2")
    changes = project.json("diff", "1.0")["changes"]
    assert [each["cause"]["id"] for each in changes if each["id"] == "due"] == [cause]
