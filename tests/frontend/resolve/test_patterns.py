"""Patterns: how they are written, which phrases they find, and what proofreading says."""

import sys
from fractions import Fraction

import pytest

from rulepress.frontend.resolve.patterns.matching import PhraseFinder
from rulepress.language import types
from rulepress.model import Input, Pattern, RowRef
from rulepress.model.labels import Labels
from support.marked import assert_faults

AVERAGE = """
patterns:
  average:
    match: "{printed} ({dice})"
    inputs: {printed: int, dice: dice}
    always: ["printed == floor(mean(dice))"]
"""
WRONG = "«wrong-phrase»"


def finder(wording, type, language="en"):
    pattern = Pattern(id="p", title="", wordings=(wording,), inputs=(Input("x", "", type),))
    return PhraseFinder(pattern, Labels.of(language, {}), lambda _: ["Axe", "Axe of War"])


def found(wording, type, text, language="en"):
    values = [phrase.values["x"] for phrase in finder(wording, type, language).find(text)]
    return list(map(str, values)) if type == types.DICE else values


@pytest.mark.parametrize(
    ("text", "values"),
    [
        (
            "+4 to hit, −1 to hit, –2 to hit, -3 to hit, ‑5 to hit, + 6 to hit",
            [4, -1, -2, -3, -5, 6],
        ),
        ("1,125 to hit; 2\u202f500 to hit; 7\u00a0to\u00a0hit; 8 to\nhit", [1125, 2500, 7, 8]),
        ("1.5 to hit, 1/2 to hit, 5-7 to hit, d6 to hit, d8 − 1 to hit, 4 to hitch", []),
        ("a blow—4 to hit, - 2 to hit", [4, 2]),
    ],
)
def test_a_whole_number_is_taken_whole_or_not_at_all(text, values):
    assert found("{x} to hit", types.INT, text) == values


def test_dice_are_read_as_a_cell_would_be_and_must_hold_a_die():
    text = "(2d6 + 3) (1d8 − 1) (2W6) (1d4 × 1,000) ((d6+1)*10) (max(1, d4-1)) (-1) (3) (d0) (a)"
    spelt = ["2d6+3", "d8-1", "2d6", "d4*1000", "(d6+1)*10", "max(1, d4-1)"]
    assert found("({x})", types.DICE, text) == spelt


def test_numbers_follow_the_books_language():
    assert found(
        "weighs {x}", types.NUMBER, "weighs 1.5, weighs 1 1/2, weighs ½, weighs 1,250."
    ) == [*(Fraction(3, 2), Fraction(3, 2), Fraction(1, 2), 1250)]
    assert found("wiegt {x}", types.NUMBER, "wiegt 1,5 wiegt 1.250", "de") == [Fraction(3, 2), 1250]


@pytest.mark.parametrize(
    ("type", "text", "values"),
    [
        (types.TEXT, "with half-elf’s hand, with Öl, with हिन्दी.", ["half-elf’s", "Öl", "हिन्दी"]),
        (
            types.TextType(("fire", "cold_iron")),
            "with Fire, with cold iron, with firework",
            ["fire", "cold_iron"],
        ),
        (types.IntType(1, 5), "with 5, with 6, with 5d6, forthwith 2", [5]),
        (
            types.RowType("t"),
            "with Axe of War, with axe",
            [RowRef("t", "Axe of War"), RowRef("t", "Axe")],
        ),
        (types.BOOL, "with yes, with no, with nothing", [True, False]),
    ],
)
def test_a_blank_takes_only_what_its_type_does(type, text, values):
    assert found("with {x}", type, text) == values


def test_a_script_without_spaces_has_no_edges_of_words():
    assert found("命中{x}点", types.INT, "攻击命中＋４点伤害") == [4]


def test_signs_in_a_wording_are_plain_text():
    assert found("a.c+ ({x})?", types.INT, "abcc 1, a.c+ (2)?") == [2]


@pytest.mark.parametrize("unit", ["(", "1 (", "1", "1d6+", "1 (1d6+1d6", "1,000,", " "])
def test_no_text_makes_matching_worse_than_linear(unit):
    def attempts(count):
        calls = []
        sys.setprofile(lambda *_: calls.append(1))
        try:
            search.find(unit * count + "(")
        finally:
            sys.setprofile(None)
        return len(calls)

    search = finder("{x} (", types.DICE)
    assert attempts(5000) <= 11 * attempts(500)


def test_a_wrong_phrase_is_found_across_markup_and_outside_code(project):
    page = f"""
        # Blows {WRONG}9 (1d4)

        Right are 2 (1d4), **4** (1d4 + 2) and 35 (1d6*10).
        Wrong is **«wrong-phrase: is 3»7** (1d8 − 1).

        *Hit:* _{WRONG}8_ <b>(2d6)</b>, {WRONG}8&nbsp;\\(2d6),
        [{WRONG}8](b.md) (2d6), {WRONG}8 (*2d6*).

        > Over {WRONG}8
        > (2d6) lines, and {{{{ {WRONG}4 + 4 }}}} (2d6) filled in.

        | Harm | More |
        |---|---|
        | {WRONG}8 (2d6) | 8 |
        | 8 | (2d6) |

        Not `8 (2d6)`, <code>8 (2d6)</code>, `8` (2d6), <!-- 8 (2d6) --> page 12 (above) or 8 (-1).

        ```
        8 (2d6)
        ```

            8 (2d6)

        - 8
        - (2d6), and 8

        (2d6)
        """.replace(f"{{{{ {WRONG}", f"{WRONG}{{{{ ")
    assert_faults(project, {"proof.yaml": AVERAGE, "a.md": page, "b.md": "# B"})


def test_every_kind_of_text_is_read_and_each_place_is_reported_once(project):
    data = f"""
        constants:
          blow: {WRONG}1 (d8)
        terms:
          burn: It does {WRONG}2 (d8).
        tables:
          beasts:
            card: _card.md
            page: _page.md
            footnotes: [Or {WRONG}3 (d8).]
            columns:
              name: text
              hp: int
              dice: dice
              note: text
              traits: list of text
              sum: {{formula: «wrong-phrase: for Bear»'"2 (d4)" if hp < 9 else "1 (d4)"'}}
            rows:
              - [Wolf, 4, d8, {WRONG}5 (d8), [Keen, {WRONG}6 (d8)]]
              - [Bear, «wrong-phrase: the card of Bear prints `9 (d8)`»9, d8, "", []]
              - [Boar, «wrong-phrase: _card.md:2»8, d8, "", []]
          loot: {{source: loot.csv, columns: {{name: text, note: text}}}}
        """
    files = {
        "proof.yaml": AVERAGE,
        "data.yaml": data,
        "loot.csv": f"name,note\nOrb,Deals {WRONG}7 (d8)\n",
        "_card.md": """
            {% if row.hp > 0 %}
            Hits {{ row.hp }} ({{ row.dice }}).
            {% endif %}
            {{ row.note }}
            """,
        "_page.md": f"Always {WRONG}9 (d8). {{{{ row.note }}}} {{{{ blow }}}}",
    }
    assert_faults(project, files)


def test_a_cards_wrong_phrase_is_the_entrys_fault_unless_most_rows_have_it(project):
    data = """
        records: {blow: {fields: {name: text, usual: int, dice: dice}}}
        tables:
          beasts: {source: b/, card: _card.md, columns: {name: text, blows: list of blow}}
        """
    entry = "---\nblows:\n  - [Bite, 4, d8]\n  - {name: Claw, dice: d6, usual: %s}\n---\n"
    card = "{% for b in row.blows %}{{ b.usual }} ({{ b.dice }}) {% endfor %}"
    files = {"proof.yaml": AVERAGE, "data.yaml": data, "_card.md": card}
    files |= {f"b/{name}.md": entry % 3 for name in ("ape", "bat", "cat")}
    assert_faults(project, files | {"b/bat.md": entry % f"{WRONG}5"})
    wrong = card.replace("b.usual", "«wrong-phrase: also fails for Bat»b.usual + 9")
    assert_faults(project, files | {"_card.md": wrong})


def test_a_phrase_that_cannot_be_worked_out_is_a_warning_at_the_phrase(project):
    data = 'patterns: {p: {match: "{a} in {b}", inputs: {a: int, b: int}, always: [a / b < 1]}}'
    page = "It is «wrong-phrase: cannot be checked»1 in 0."
    assert_faults(project, {"data.yaml": data, "a.md": page})


def test_the_mean_of_every_kind_of_dice_is_exact(project):
    means = {"2d6 - d4 + 1": "5.5", "3dF": "0", "d%": "50.5", "d66": "38.5", "2d2kh1": "1.75"}
    means |= {"d4r1": "2.875", "2d4 * 10": "50", "9999d9999": "49,995,000"}
    data = AVERAGE.replace("printed: int", "printed: number").replace("floor", "")
    page = " ".join(f"{mean} ({dice}), {WRONG}9 ({dice})," for dice, mean in means.items())
    assert_faults(project, {"proof.yaml": data, "a.md": page})


def test_a_wording_may_leave_out_an_input_that_has_a_default(project):
    data = """
        patterns:
          range:
            match: ["range {near}/{far} ft.", "range {near} ft."]
            inputs: {near: int, far: {type: int, default: 100}}
            always: near < far
        """
    page = "A range 2/6 ft., «wrong-phrase: `far` is 100»range 120 ft., «wrong-phrase»range 9/8 ft."
    assert_faults(project, {"data.yaml": data, "a.md": page})


@pytest.mark.parametrize(
    "pattern",
    [
        'match: "«bad-pattern: `bonus`»{bonsu} to hit"',
        'match: «bad-pattern: no blank for»"to hit"',
        'match: «bad-pattern: no text of its own»"{bonus}"',
        'match: "{bonus} to «bad-pattern: twice»{bonus}"',
        'match: "{bonus} «bad-pattern: no blank»{to hit"',
        "match: '{bonus}«bad-pattern: regular expression»\\s+hit'",
        "match: «bad-pattern: empty»[]",
        'match: «limit»"{bonus} ' + "x" * 300 + '"',
    ],
)
def test_a_wording_that_cannot_work_is_explained(project, pattern):
    assert_faults(
        project, f"patterns:\n  p:\n    {pattern}\n    inputs: {{bonus: int}}\n    roll: d20"
    )


@pytest.mark.parametrize(
    "source",
    [
        'patterns: {p: {match: "a {x}", inputs: {x: «wrong-type: one word»list of int}, roll: d4}}',
        'patterns: {p: {match: "a {x}", inputs: {x: int}, roll: d20 + «unknown-name»y}}',
        'patterns: {p: {match: "a {x}", inputs: {x: dice}, always: «cannot-roll-here»x > 2}}',
        'patterns: {«missing-key: does nothing»p: {match: "a"}}',
        'constants: {p: 1}\npatterns: {«repeated-id: data.yaml:1»p: {match: "a", roll: d4}}',
        "patterns:\n  p:\n    match: «needs-quotes»{x} to hit\n    inputs: {x: int}\n    roll: d4",
    ],
)
def test_other_faults_of_a_pattern(project, source):
    assert_faults(project, source)


def test_a_file_of_patterns_makes_no_page(project):
    assert [page.path for page in project.write({"proof.yaml": AVERAGE}).book().pages] == [""]
