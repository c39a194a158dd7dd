"""Entries found by their shape. Each layout is one that some rulebook uses."""

import re
from fractions import Fraction
from types import SimpleNamespace

import pytest

from rulepress.frontend.source.markdown import plain_text
from rulepress.model import Card, Prose
from rulepress.model.display import plain, show

NAMES = ["Moth", "Toad", "Crow", "Pike", "Newt", "Boar"]
VALUES = {
    "hp": [3, 12, 4, 6, 2, 15],
    "ac": [11, 14, 12, 16, 10, 13],
    "bite": ["d4", "d6", "d6+1", "2d8", "d4", "d10"],
    "bonus": ["+1", "+2", "-1", "+0", "+3", "+2"],
    "size": ["Small", "Large", "Small", "Large", "Tiny", "Small"],
    "kind": ["beast", "beast", "spirit", "spirit", "beast", "spirit"],
    "nth": ["1st", "2nd", "3rd", "4th", "5th", "1st"],
    "cr": ["1/4", "2", "1/2", "3", "1/8", "10"],
}
HP, AC, BITE = (tuple(map(str, VALUES[name])) for name in ("hp", "ac", "bite"))
LAYOUTS = {
    "bold": "*{size} {kind}, wild*\n\n**Armor Class** {ac} (hide)\n\n**Hit Points** {hp} ({bite})",
    "colons": "Armor: {ac}  \nHealth: {hp}  \nBite: {bite} slashing",
    "list": "- **Armor:** {ac}\n- **Health**: {hp}\n- *Bite:* {bite}",
    "one line of bold": "**AC** {ac}; **HP** {hp}, **Bite** {bite} | **Speed** 30 feet",
    "one line of colons": "AC: {ac}, HP: {hp}, Bite: {bite}",
    "numbers first": "{hp} HP, {ac} STR, 8 WIL, bite ({bite})\n\n- It is shy.",
    "attached": "{hp}hp, STR {ac}, DEX 8\nAttacks: {bite} claw",
    "no separators": "HP {hp} AC {ac} Morale 7",
    "old school": "AC {ac} [7], HD 2 ({hp}hp), Att 1 × bite ({bite}), MV 60' (20'), ML 7",
    "capitals": "AC {ac}, HP {hp}, ATK 1 bite {bonus} ({bite}), MV near, S {bonus}, AL C, LV 1",
    "a line inside a label": "**Stats** HP {hp}, AC {ac}, ML 7\n\n**Bite** {bite}",
    "scores": "| HP | AC | Bite |\n|---|---|---|\n| {hp} | {ac} ({bonus}) | {bite} |",
    "two columns": "| | |\n|---|---|\n| **Health** | {hp} |\n| Armor | {ac} |\n| Bite | {bite} |",
    "pairs": "| | | | |\n|-|-|-|-|\n| **HP:** | {hp} | **AC:** | {ac} |\n| Bite | {bite} | | |",
    "figures": "**AC** {ac} **Initiative** {bonus} (12)\n\n| | | Mod | | | Mod |\n|-|-|-|-|-|-|\n"
    "| **Str** | {hp} | {bonus} | **Dex** | 9 | -1 |\n| **Int** | 3 | -4 | **Wis** | 8 | -1 |",
    "figures with labels": "| Score | Mod |  Save |\n|-|-|-|\n| **Str** {hp} | {bonus} | +1 |\n"
    "| **Dex** {ac} | +0 | {bonus} |",
    "no marks": "Armor Class {ac} (hide)\nHit Points {hp} ({bite})\nSpeed 30 ft.",
    "joined prose": "**Health** {hp}; **Armor** {ac}\n**Save** basic\nA {kind} of the fen.",
    "newer kind": "*Level {hp} {kind} (Druid, Witch)*\n\n**Range:** {ac} feet",
    "quoted": "> *{nth}-level {kind}*\n> ___\n> - **Health** {hp}\n> - **Armor** {ac}",
    "breaks": "**Health** {hp}<br>**Armor** {ac}<br>**Threat** {cr}",
    "plain kind": "{size} {kind}\n\n**Rüstung:** {ac}\n\n**Zähigkeit:** {hp} Punkte",
    "wrapped": "**Health** {hp}\n**Senses** it hears\nall that moves\n**Armor** {ac}",
    "prose between": "**Health** {hp}\n\nIt is {kind} through and through.\n\n**Armor** {ac}",
    "prose above": "It was a {kind} once.\n\n**Health** {hp}\n\n**Armor** {ac}",
    "under a heading": "It was a {kind}.\n\n## Statistics\n\n**Health** {hp}\n\n**Armor** {ac}",
}


@pytest.fixture
def imported(bring):
    def run(files):
        warnings = bring(files)
        return SimpleNamespace(warnings=warnings, book=bring.project.book("new"))

    return run


def written(layout, level=1):
    """Return the text of each entry, by its name."""
    filled = (layout.format(**{k: v[at] for k, v in VALUES.items()}) for at in range(len(NAMES)))
    return {
        name: f"{'#' * level} {name}\n\n{text}\n\nThe {name} waits.\n"
        for name, text in zip(NAMES, filled, strict=True)
    }


def as_pages(layout):
    return {f"foes/{name}.md": text for name, text in written(layout).items()} | {"a.md": "Hello."}


def typed_columns(table):
    """Return the numbers and dice in each column, in the order of NAMES."""
    rows = (table.by_key[name].cells for name in NAMES)
    typed = (each for each in zip(*rows, strict=True) if not any(isinstance(c, str) for c in each))
    return [tuple(map(show, cells)) for cells in typed]


def words(markdown):
    bare = re.sub(r"(?m)^(?:[>#]+|-) |<br>|[|*]|:?-[-:]+|___", " ", markdown)
    return re.findall(r"[-+]?[\w/]+", plain_text(bare.replace("\n", " ")))


def page_words(book, path):
    """Return the words of a page, with each card in its place."""
    parts = []
    for part in book.page_at[path].prose.parts:
        is_card = isinstance(part, Card)
        parts += book.table(part.table).by_key[part.key].card.parts if is_card else [part]
    return words(plain(Prose(tuple(parts))))


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_pages_of_one_shape_are_a_typed_table_and_read_as_they_did(imported, layout):
    book = imported(as_pages(layout)).book
    assert HP in typed_columns(book.table("foes"))
    assert AC in typed_columns(book.table("foes"))
    for name, text in written(layout).items():
        assert page_words(book, f"foes/{name.lower()}") == words(text)


@pytest.mark.parametrize("name", ["bold", "numbers first", "scores", "quoted"])
def test_sections_of_one_shape_are_rows_and_keep_their_headings(imported, name):
    text = "# Foes\n\n" + "\n".join(written(LAYOUTS[name], 2).values())
    book = imported({"foes.md": text, "a.md": "See [[foes#Crow]]."}).book
    (table,) = book.tables
    assert HP in typed_columns(table)
    assert page_words(book, "foes") == words(text)


def test_a_name_in_bold_may_head_each_entry(imported):
    blocks = (f"**{name}**\nHP {hp}, AC {ac}\n" for name, hp, ac in zip(NAMES, HP, AC, strict=True))
    (table,) = imported({"foes.md": "# Foes\n\n" + "\n".join(blocks), "a.md": "Hello."}).book.tables
    assert typed_columns(table) == [HP, AC]


def test_a_name_may_open_each_entrys_line(imported):
    lines = (
        f"- **{name}.** HP {hp}, AC {ac}\n" for name, hp, ac in zip(NAMES, HP, AC, strict=True)
    )
    (table,) = imported({"foes.md": "# Foes\n\n" + "".join(lines), "a.md": "Hello."}).book.tables
    assert typed_columns(table) == [HP, AC]


def test_entries_may_leave_out_any_value_but_their_first(imported):
    scores = [
        "14 STR, 9 DEX, 8 WIL, ",
        "",
        "12 STR, ",
        "6 DEX, 7 WIL, ",
        "3 STR, 5 DEX, 4 WIL, ",
    ] * 2
    pages = {
        f"foes/{n}.md": f"# Foe {n}\n\n{n + 1} HP, {each}bite (d6)" for n, each in enumerate(scores)
    }
    table = imported(pages).book.table("foes")
    assert [row.cells[1:3] for row in table.rows[:4]] == [(1, 14), (2, None), (3, 12), (4, None)]
    assert len(table.rows) == len(scores)


def test_a_value_is_a_number_with_its_dice_its_unit_and_its_note(imported):
    layout = (
        "**Life** {hp} ({bite})\n\n**Threat** {cr} (1,{ac}0 XP)\n\n**Pace** {ac} ft., fly 5 ft."
    )
    table = imported(as_pages(layout)).book.table("foes")
    cells = table.cells(table.by_key["Moth"])
    assert cells | {"life_dice": str(cells["life_dice"])} == {
        "name": "Moth",
        "life": 3,
        "life_dice": "d4",
        "threat": Fraction(1, 4),
        "threat_xp": 1110,
        "pace": 11,
        "pace_more": "fly 5 ft.",
    }


def test_a_line_of_kind_becomes_filters_named_by_the_book(imported):
    sizes = "# Sizes\n\n| Bulk | Space |\n|---|---|\n| Tiny | 1 |\n| Small | 2 |\n| Large | 3 |\n"
    pages = as_pages("*{nth}-circle {kind}, {size}*\n\n**Range** {ac} feet") | {"sizes.md": sizes}
    pages["foes/Boar.md"] = pages["foes/Boar.md"].replace("1st-circle spirit", "Spirit trick")
    table = imported(pages).book.table("foes")
    assert table.filters == ("circle", "kind", "bulk", "range")
    assert table.by_key["Crow"].cells == ("Crow", 3, None, "spirit", "Small", 12)
    assert table.by_key["Boar"].cells == ("Boar", None, "trick", "spirit", "Small", 13)


def test_an_odd_value_stays_as_text_beside_an_empty_cell(imported):
    pages = as_pages("**Guard** {hp}\n\n**Armor** {ac}")
    pages["foes/Pike.md"] = pages["foes/Pike.md"].replace("** 6", "** as its host")
    result = imported(pages)
    assert result.book.table("foes").by_key["Pike"].cells == ("Pike", None, "as its host", 16)
    assert [each[:2] for each in result.warnings] == [("doubtful-value", "old/foes/Pike.md:3")]


@pytest.mark.parametrize(
    "values",
    [
        ["Touch", "Touch", "Touch", "30 feet", "60 feet", "90 feet"],
        ["1 action", "1 action", "1 action", "1 action", "8 hours", "10 minutes"],
        ["1.500", "2.000", "1.250", "3.000", "1.125", "4.000"],
        ["1-4", "2-8", "1-6", "3-18", "2-12", "1-2"],
    ],
)
def test_values_that_are_not_one_kind_of_number_stay_text(imported, values):
    pages = as_pages("**Guard** {hp}\n\n**Reach** ?")
    for name, value in zip(NAMES, values, strict=True):
        pages[f"foes/{name}.md"] = pages[f"foes/{name}.md"].replace("?", value)
    table = imported(pages).book.table("foes")
    assert [table.by_key[name].cells[2] for name in NAMES] == values


@pytest.mark.parametrize(
    "layout",
    [
        "---\nHP: {hp}\nac: {ac} (hide)\nhomes: [fen, {kind}]\ngm_note: xyzzy\n---\n# {{}}",
        "# {{}}\n\nhp:: {hp}\nac:: {ac}",
        "# {{}}\n\n[hp:: {hp}] [ac:: {ac}]",
    ],
)
def test_front_matter_and_dataview_fields_are_cells(imported, layout):
    pages = {
        f"foes/{name}.md": layout.format(**{k: v[at] for k, v in VALUES.items()}).format(name)
        for at, name in enumerate(NAMES)
    }
    result = imported(pages | {"a.md": "Hello."})
    assert typed_columns(result.book.table("foes"))[:2] == [HP, AC]
    assert result.warnings == []
    assert "xyzzy" not in repr(result.book)


def test_other_pages_in_the_folder_stay_pages_and_links_still_lead_there(imported):
    others = {
        "foes/How to read.md": "# How to read\n\nSee [[Moth]].",
        "foes/Plot.md": "---\ndraft: true\n---\n**Health** 99\n\n**Armor** 99",
        "lore/Foes.md": "# Foes of old",
        "a.md": "See [[Foes]].",
    }
    book = imported(as_pages(LAYOUTS["list"]) | others).book
    (table,) = book.tables
    assert sorted(table.by_key) == sorted(NAMES)
    assert "foes/how-to-read" in book.page_at
    assert "lore/foes" in repr(book.page_at["a"].prose)


@pytest.mark.parametrize(
    "layout",
    [
        "**Question:** Why is the {kind} {size}, at {hp}?\n\n**Answer:** It was born so in {ac}.",
        "**Added:** a {kind}, number {hp}\n\n**Fixed:** page {ac}",
        "At {nth} level, you gain {hp} uses, and {ac} more at 10th, 14th, and 18th levels.",
        "*The {kind} sang {hp} songs that night*",
        "```\nHP: {hp}\nAC: {ac}\n```",
        "| d2 | Result |\n|---|---|\n| 1 | {kind} |",
    ],
)
def test_prose_that_only_looks_alike_is_left_alone(imported, layout):
    assert not any(table.has_entries for table in imported(as_pages(layout)).book.tables)


@pytest.mark.parametrize(
    ("right", "wrong", "lines"),
    [
        (["7 (2d6)"] * 10 + ["5 (1d8 + 1)"] * 9, ["6 (1d8 + 1)"], ["rules_src/new/index.md:39"]),
        (["d6 (4)"] * 19, ["d6 (3)"], ["rules_src/new/index.md:39"]),
        (["7 (2d6)"] * 18, ["8 (2d6)"] * 2, []),
        (["7 (2d6)"] * 18, ["8 (2d6)"], []),
    ],
)
def test_an_average_that_nearly_all_phrases_keep_is_proofread(bring, right, wrong, lines):
    warnings = bring({"a.md": "\n\n".join(f"It does {each} harm." for each in right + wrong)})
    assert [place for code, place, _ in warnings if code == "wrong-phrase"] == lines
