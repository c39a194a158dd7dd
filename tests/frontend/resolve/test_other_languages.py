"""A source may spell ranges and declared dice as its language does (model-translated)."""

import pytest

FILES = {
    "data.yaml": """
        constants: {code: 2W6}
        tables:
          mood:
            roll: 2d6
            columns: {hurt: dice}
            rows: {5 oder weniger: 1W4, от 6 до 8: 2к6+1, 9以上: ２Ｄ８}
          sky: {roll: d6, source: sky.csv}
          crowd:
            inputs: {size: 0..9}
            roll: d2
            across: {by: size, bands: [0 bis 3, ab 4]}
            rows: {1 à 2: [Calm, Riot]}
        """,
    "sky.csv": "1W6,Himmel\nbis 2,Regen\n３～４,Nebel\nab 5,Sonne\n",
}


@pytest.mark.parametrize(
    ("formula", "rolls", "value"),
    [
        ("mood().hurt > 3", "2,3,4", True),
        ("mood().hurt == 13", "3,3,6,6", True),
        ("mood().hurt == 16", "4,5,8,8", True),
        ("sky().result", "2", "Regen"),
        ("sky().result", "4", "Nebel"),
        ("crowd(4).result", "1", "Riot"),
        ("code", "", "2W6"),
    ],
)
def test_ranges_and_dice_are_read(project, formula, rolls, value):
    project.write(FILES)
    assert project.json("roll", formula, f"--rolls={rolls}")["value"] == value
