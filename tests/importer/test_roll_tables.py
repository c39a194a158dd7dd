"""Roll tables that were typed in some other form than a pipe table with its die in the header."""

import re

import pytest
import yaml

from .test_tables import table

FOUR = "1. a\n2. b\n3. c\n4. d\n"
ROWS = {"1": "a", "2": "b", "3": "c", "4": "d"}
HALVES = {"1-2": "a", "3-4": "b"}


def html(*rows, head=""):
    body = "".join(f"<tr>{row}</tr>\n" for row in rows)
    return f"<table>\n{head}{body}</table>\n"


def cells(text, tag="td"):
    return "".join(f"<{tag}>{cell}</{tag}>" for cell in text.split(" | "))


def brought(bring, sections, name="camp.md"):
    """Imports each text under its heading, and gives the tables by id and the warnings."""
    text = "".join(f"## {heading}\n\n{body}\n" for heading, body in sections.items())
    found = bring({name: f"# Camp\n\n{text}", "other.md": "Other.\n"})
    return tables_of(bring), found


def tables_of(bring, name="camp.yaml"):
    text = bring.source(name) if name in bring.names() else "tables: {}"
    return yaml.load(text, yaml.BaseLoader)["tables"]


def reasons(bring):
    account = (bring.project.root / "rules_src/new.import.md").read_text("utf-8")
    return dict(re.findall("“(.*)” stayed plain: (.*)", account))


def rolls(tables):
    return {id: (each.get("roll"), each["rows"]) for id, each in tables.items()}


def test_layouts_that_save_space(bring):
    sections = {
        "Raised": table(" | ", "**d4** | **Result**", "1-2 | a", "3-4 | b"),
        "Titled": table("Moods | ", "d4 | Result", "1-2 | a", "3-4 | b"),
        "Stacked": table("d4 | Result | | ", "**1** | a | **3** | c", "**2** | b | **4** | d"),
        "Zigzag": table(" | | | ", "1 | a | 2 | b", "3 | c | 4 | d"),
        "Traits (d4)": table("Hair | ", "1 | a", "2 | b", "3 | c", "4 | d")
        + "\n"
        + table("Armor | ", "1-2 | 3-4", "a | b"),
        "Sideways": table("d4 | 1-2 | 3-4", "Result | a | b"),
        "Headless": "Roll d4.\n\n" + table("1-2 | a", "3-4 | b"),
        "Counted": "Roll a d4:\n\n" + table("No. | Result", "1-2 | a", "3-4 | b"),
    }
    tables, found = brought(bring, sections)
    halves = ("raised", "moods", "armor", "sideways", "headless", "counted")
    expected = dict.fromkeys(halves, ("d4", HALVES))
    assert rolls(tables) == expected | dict.fromkeys(["stacked", "zigzag", "hair"], ("d4", ROWS))
    assert found == []


def test_numbers_that_no_die_is_named_for_are_not_rolled(bring):
    sections = {
        "Tiers": table("Level | ", "1-10 | a", "11-20 | b"),
        "Slots": table("1 | 2 | 3 | 4", "a | b | c | d"),
        "Depth": table("d2 | 1 | 2 | 3 | 4", "1 | a | b | c | d", "2 | e | f | g | h"),
    }
    tables, _ = brought(bring, sections)
    assert [(id, each.get("roll"), "across" in each) for id, each in tables.items()] == [
        ("tiers", None, False),
        ("depth", "d2", False),
    ]


def test_lists_under_their_dice(bring):
    sections = {
        "Told": f"Roll 1d4 at dusk. Ignore repeats.\n\n{FOUR}\nAfter.\n",
        "Heading (d4)": FOUR,
        "Label": f"**d4 Omens**\n\n{FOUR}",
        "Tight": f"What is here? (d4)\n{FOUR}",
        "Lazy": "Roll d4:\n\n1. a\n1. b\n\n1. c\n1. d\n",
        "Quoted": "> Roll d4:\n>\n" + re.sub("(?m)^(?=.)", "> ", FOUR),
        "German": f"Würfle 1W4:\n\n{FOUR}",
        "Bullets": "Roll d4:\n\n- **1-2:** a\n- **3-4:** b\n",
        "Lines": "Roll to see:\n\n1-2. a\n3-4. b\n",
        "Both": f"Roll d4 on each.\n\n**Look**\n\n{FOUR}\n**Job**\n\n{FOUR}\nNames (d4):\n\n{FOUR}",
        "Linked": "See [[#^last]]. Roll d4:\n\n1. a\n2. b\n3. c\n4. d ^last\n",
        "Wrapped": "Roll d2:\n\n1. a\n   b\n2. **c** d\n",
        "Move": "Roll 2d6+Wit:\n\n- 10+: a\n- 7-9: b\n- 6-: c\n",
    }
    tables, found = brought(bring, sections)
    assert rolls(tables) == {
        **dict.fromkeys(["heading", "omens", "tight", "lazy", "quoted"], ("d4", ROWS)),
        **dict.fromkeys(["look", "job", "names", "linked"], ("d4", ROWS)),
        **dict.fromkeys(["told", "german"], ("1d4", ROWS)),
        **dict.fromkeys(["bullets", "lines"], ("d4", HALVES)),
        "wrapped": ("d2", {"1": "a b", "2": "**c** d"}),
        "move": ("2d6 + wit", {"10+": "a", "7-9": "b", "6 or less": "c"}),
    }
    assert "Ignore repeats.\n\n![[told]]\n\nAfter.\n" in bring.source("camp.md")
    assert found == []


def test_other_lists_stay_and_those_like_a_roll_table_say_why(bring):
    sections = {
        "Order": FOUR,
        "Harm": f"A fall deals 1d4 damage, and then these follow.\n\n{FOUR}",
        "Code": f"Roll d4:\n\n```\n{FOUR}```\n",
        "Turn": f"Roll d4 for initiative. On your turn:\n\n{FOUR}",
        "Making": "You need a d2 to roll.\n\n1. Choose a name.\n2. Record your gear.\n",
        "Short": f"Roll d6:\n\n{FOUR}",
        "Tiers": "- 1-10: a\n- 11-20: b\n",
        "Nested": "Roll d2:\n\n1. a\n   - more\n2. b\n",
        "Gap": "Roll d6:\n\n- 1-2: a\n- 5-6: b\n",
    }
    tables, _ = brought(bring, sections)
    assert tables == {}
    assert reasons(bring) == {
        "Turn": "it reads as a list of steps",
        "Making": "it reads as a list of steps",
        "Short": "the list runs from 1 to 4, which does not fit d6",
        "Tiers": "nothing above the list says what to roll",
        "Nested": "an item holds a list or a second paragraph",
        "Gap": "its ranges do not fit its dice",
    }


def test_grids_of_two_dice(bring):
    def grid(corner, rows, columns):
        lines = (" | ".join([row, *(f"r{row}c{each}" for each in columns)]) for row in rows)
        return table(" | ".join([corner, *columns]), *lines)

    six, ten = "123456", "0123456789"
    sections = {
        "Pairs": grid("d66", six, six),
        "Twice": "Roll d6 twice.\n\n" + grid(" ", six, ["1-3", "4-6"]),
        "Swapped": grid("d6 → d4 ↓", "1234", six),
        "Tens": grid("d66", [f"{n}0" for n in six], six),
        "Hundred": grid("d100", [f"{n}0" for n in ten], ten),
        "Groups": table("d6 | d6 | Result", "1-3 | 1-2 | a", " | 3-6 | b", "4-6 | — | c"),
        "Uneven": table("d2 | d8 | Result", "1 | 1-7 | a", "1 | 8 | b", "2 | 1-8 | c"),
    }
    tables, found = brought(bring, sections)
    formula = ", ".join(f"{id}().result" for id in [*tables, "hundred"])
    results = ["r2c5", "r6c1-3", "r4c6", "r30c4", "r40c7", "b", "b", "r00c0"]
    assert bring.roll(f"[{formula}]", "2,5,6,1,4,6,3,4,47,2,3,1,8,100") == results
    assert found == []


def test_tables_of_html(bring):
    head = f"<caption>Winds</caption><thead><tr>{cells('d4 | Result', 'th')}</tr></thead>\n"
    spans = (
        cells("d4 | Foe | Mood"),
        '<td>1</td><td rowspan="2"><b>Rat</b></td><td>Shy</td>',
        cells("2 | Bold"),
        '<td>3-4</td><td colspan="2">None</td>',
        '<td colspan="3">Only by night.</td>',
    )
    sections = {
        "Weather": html(cells("1&ndash;2 | a"), cells("3-4 | b"), head=head),
        "Spans": html(*spans),
        "Unclear": html(
            cells("d2 | A | B | C"), cells("1 | a | b | c"), "<td>2<td colspan=2>d<td>e"
        ),
        "Secret": html(cells("d2 | A"), cells("1 | a"), cells("2 | b <i hidden>c</i>")),
        "Gap": html(cells("d4 | A"), cells("1 | a"), cells("3-4 | b")),
    }
    tables, found = brought(bring, sections)
    assert rolls(tables) == {
        "winds": ("d4", {"1–2": "a", "3-4": "b"}),
        "spans": ("d4", {"1": ["**Rat**", "Shy"], "2": ["**Rat**", "Bold"], "3-4": ["None", "—"]}),
    }
    assert "![[spans]]\n\nOnly by night.\n" in bring.source("camp.md")
    assert reasons(bring) == {
        "Unclear": "a merged cell may belong to more than one column",
        "Secret": "a part of it is hidden",
        "Gap": "its ranges do not fit its dice",
    }
    line = (
        (bring.folder / "camp.md").read_text().split("\n").index(f"<tr>{cells('3-4 | b')}</tr>", 20)
    )
    assert [each[:2] for each in found] == [("table-gap", f"old/camp.md:{line + 1}")]


@pytest.mark.parametrize("name", ["camp.txt", "camp.md"])
def test_tables_pasted_from_a_pdf(bring, name):
    text = (
        "Pockets\nd4 Result\n1 A key that opens\n2 doors in the\nOld Keep.\n2 A well-\nworn jar.\n"
        "3-4\xa0A bell worth\n20 Crowns.\nThe thief keeps the rest.\n\n"
        "d2  Name    Trade\n1   Ann of  Smith\n    Lea\n2   Bo      Cook\n\n"
        "d2\tHat\n1\tA tall\nfelt one\n2\tA cap\n"
    )
    assert bring({name: text, "other.md": "Other.\n"}) == []
    assert [each["rows"] for each in tables_of(bring).values()] == [
        {
            "1": "A key that opens 2 doors in the Old Keep.",
            "2": "A well-worn jar.",
            "3-4": "A bell worth 20 Crowns.",
        },
        {"1": ["Ann of Lea", "Smith"], "2": ["Bo", "Cook"]},
        {"1": "A tall felt one", "2": "A cap"},
    ]
    assert "\nThe thief keeps the rest." in bring.source("camp.md")


def test_the_prose_may_change_the_roll(bring):
    told = {
        "Roll 2d6 and use the lowest.": {"roll": "2d6kl1"},
        "Roll twice. Keep the higher result.": {"roll": "2d6kh1"},
        "Roll 3d6 and drop the two highest.": {"roll": "3d6dh2"},
        "In winter, roll 2d6 and take the lower.": {"roll": "d6", "chances": "false"},
        "Roll twice and take the worse.": {"roll": "d6", "chances": "false"},
        "Roll d6 and add your rank.": {"roll": "d6", "chances": "false"},
        "Würfle 2W6 und nimm den kleineren.": {"roll": "d6", "chances": "false"},
        "To save, roll 2d20 and take the lowest.": {"roll": "d6"},
        "Roll d6. A 4 or higher is good.": {"roll": "d6"},
        "Roll once for each column.": {"roll": "d6", "each_column": "true"},
        "Do not roll for each column.": {"roll": "d6"},
    }
    rows = table("d6 | Size | Age", "1-5 | a | b", "6 | c | d")
    tables, _ = brought(bring, {f"T{n}": f"{text}\n\n{rows}" for n, text in enumerate(told)})
    keys = ("roll", "chances", "each_column")
    assert [{k: each[k] for k in keys if k in each} for each in tables.values()] == [*told.values()]


def test_a_cell_that_names_a_table_rolls_it(bring):
    two = table("d2 | Result", "1 | a", "2 | b")
    written = {
        "Roll on Theme": "Roll on Theme ({{ theme() }})",
        "Roll twice on the **Theme** table, and flee": (
            "Roll twice on the **Theme** table ({{ theme() }}, {{ theme() }}), and flee"
        ),
        "Action + Theme": "{{ action() }} + {{ theme() }}",
        "[Theme](#theme)": "{{ theme() }}",
        "[a deed](#action)": "[a deed](#action) ({{ action() }})",
        "`dice: 2[[camp#^deeds]]`": "{{ action() }}, {{ action() }}",
        "`dice: 1d4+1` rats": "1d4+1 rats",
    }
    kept = ("Theme", "If it rains, roll on Theme", "Roll on Theme or Action", "Roll on Weather")
    written |= {cell: cell for cell in (*kept, "Roll on Finds", "Two of [them](#theme) wait")}
    sections = {
        "Finds": table("Roll | Result", *(f"{n} | {cell}" for n, cell in enumerate(written, 1))),
        "Action": f"{two}\n^deeds\n\nTry `dice: [[camp^deeds]]` or `dice: d20|text(luck)`.\n",
        "Theme": table("dice: 1d2 | Result", "1 | Fog", "2 | Roll on Finds"),
        "Spring": f"### Weather\n\n{two}",
        "Fall": f"### Weather\n\n{two}\n`dice: [[nowhere^gems]]`\n",
    }
    tables, found = brought(bring, sections)
    assert [*tables["finds"]["rows"].values()] == [*written.values()]
    assert tables["theme"]["rows"]["2"] == "Roll on Finds"  # which would be a cycle
    assert bring.roll("finds().result", "3,2,1") == "b + Fog"
    assert "Try [[action]] or luck (d20).\n" in bring.source("camp.md")
    assert [(code, "nowhere" in message) for code, _, message in found] == [
        ("lost-in-import", True)
    ]


def test_convert_reads_the_same_forms_and_rolls_the_tables_of_the_book(bring):
    brought(bring, {"Theme": table("d2 | Result", "1 | Fog", "2 | Sun")})
    late = (
        "## Finds\n\nRoll `dice: 1d2`:\n\n1. Roll on Theme\n2. `dice: [[late^gems]]`\n\n## Gems\n\n"
    )
    late += html(cells("d2 | Result"), cells("1 | Jet"), cells("2 | Opal")) + "\n^gems\n"
    (bring.project.root / "rules_src/new/late.md").write_text(late)
    assert bring.project.run("convert", "late", "--book", "new").exit_code == 0
    assert bring.roll("[finds().result, finds().result]", "1,2,2,2") == [
        "Roll on Theme (Sun)",
        "Opal",
    ]
    assert "^" not in bring.source("late.md")
