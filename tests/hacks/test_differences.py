"""A hack's page of differences, and the marks on its other pages."""

import pytest

from support.hacks import write_hack
from support.scratch import Scratch

PARENT = {
    "book.yaml": "title: Delve <b>\n",
    "fight.md": "# Fight\n\nBeat {{ target }}.\n",
    "lore.md": "# Lore\n\nOld kings.\n",
    "sea.md": "# Sea\n\nSalt.\n",
    "fight.yaml": """
        constants: {target: 15}
        tables:
          weapons:
            columns: {name: text, damage: dice, price: int}
            rows: [[Dagger, d4, 2], [Sword, d8, 14], [Axe, d6, 5]]
        rules:
          save:
            result: d20 > target
            examples:
              - {text: A near miss., rolls: [14], expect: false}
              - {text: A sure thing., rolls: [20], expect: true}
    """,
}
HACK = {
    "magic.md": "# Magic\n\nSparks.\n",
    "house.yaml": """
        constants: {target: 12}
        tables:
          weapons:
            amend: {add: [[Flail, d10, 9]], change: {Sword: {damage: d6}}, remove: [Dagger]}
    """,
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Scratch(tmp_path_factory.mktemp("hack")).write(PARENT)
    project.release("1.0.0")
    write_hack(project, HACK, "without: [lore]\ndescription: Grimmer.")
    project.run("translate", "de", "--book", "hack")
    for old, new in {"Sword": "Schwert", "Salt.": "Salz."}.items():
        empty = f'msgid "{old}"\nmsgstr "'
        project.edit("_translations/de.po", empty, empty + new, book="hack")
    return project


@pytest.fixture(scope="module")
def site(project):
    return project.build("--strict")


def entries(article):
    return {each.one("h3").text: each.text for each in article.all(".rp-erratum") if each["id"]}


def test_it_tells_rules_rows_cells_and_odds_but_no_settings(site):
    article = site.article("hack/draft/differences")
    told = entries(article)
    rows = {f"{name} Weapons" for name in ("Sword", "Flail", "Dagger")}
    assert told.keys() == {"Target", "Magic", "Lore", *rows}
    assert "25% → 40%" in told["Target"]  # 5 and then 8 faces of 20
    assert "d8 → d6" in told["Sword Weapons"]
    assert "This is a hack of Delve <b> 1.0.0." in article.text
    assert "../../../demo/1.0.0/" in [each["href"] for each in article.all("a")]
    assert site.faults() == []


def test_an_example_that_no_longer_holds_moves_to_the_differences(site):
    lost, kept = (site.article(f"hack/draft/{page}").text for page in ("differences", "fight"))
    assert ("A near miss." in lost, "A near miss." in kept) == (True, False)
    assert ("A sure thing." in lost, "A sure thing." in kept) == (False, True)


def test_what_differs_is_marked_where_it_stands(site):
    fight = site.article("hack/draft/fight")
    marks = {row.one("th").text for row in fight.one("tbody").all("tr")}
    assert marks == {"Sword changed in this hack", "Axe", "Flail new in this hack"}
    assert "#table-weapons-dagger" in "".join(each["href"] for each in fight.all(".rp-changed"))
    assert fight.texts(".rp-differs") == ["d6"]
    assert site.article("hack/draft/magic").texts(".rp-changed") == ["new in this hack"]
    assert site.article("hack/draft/sea").texts(".rp-changed") == []
    assert site.article("demo/1.0.0/fight").texts(".rp-changed") == []


def test_a_translation_has_the_same_differences(site):
    told = entries(site.article("hack/de/draft/differences"))
    assert len(told) == len(entries(site.article("hack/draft/differences")))
    assert "Schwert Weapons" in told
    assert site.article("hack/de/draft/sea").texts(".rp-changed") == []


def test_a_rebuild_follows_an_edit_to_the_parents_draft_alone(tmp_path):
    project = Scratch(tmp_path).data("constants: {target: 15}")
    files = {"house.yaml": "constants: {target: 12}", "differences.md": "# Mine\n"}
    write_hack(project, files, extends="demo").build()
    project.edit("data.yaml", "15", "14")
    assert "14 → 12" in project.build().article("hack/draft/differences-1").text
    project.edit("data.yaml", "14", "12")
    assert project.build().article("hack/draft/data").texts(".rp-changed") == []
