"""One small failing book for each code that a book's sources can earn."""

import pytest

from rulepress.diagnostics import Code
from support.marked import MARK, assert_faults

SHEET = "tables: {t: {columns: {name: text, n: int}, source: a.csv}}"

BOOKS = {
    # Files and YAML
    "unreadable-file": {"camp.md": "Caf«unreadable-file: UTF-8»\udce9"},
    "missing-file": "tables: {gear: {source: «missing-file»gear.csv}}",
    "outside-sources": "tables: {gear: {source: «outside-sources»../../gear.csv}}",
    "guessed-encoding": {"data.yaml": SHEET, "a.csv": "name,n\n«guessed-encoding»Caf\udce9,1"},
    "front-matter": {"a.md": "---\n«front-matter: hidden: true»hidden:true\n---\nA plot."},
    "yaml-syntax": "aliases: «yaml-syntax: no end»[camp, rest",
    "json-syntax": {"data.yaml": SHEET.replace("csv", "json"), "a.json": "[{}«json-syntax»,]"},
    "needs-quotes": 'text: «needs-quotes: "On a hit: push"»On a hit: push',
    "split-by-comma": 'constants: {cost: «split-by-comma: "1,125"»1,125}',
    "cut-by-comment": 'text: See table «cut-by-comment: "See table #3"»#3',
    "tab-indent": "constants:\n«tab-indent: spaces»\treach: 5",
    "repeated-key": "constants:\n  reach: 5\n  «repeated-key: line 2»reach: 10",
    "unknown-key": "«unknown-key: `title`»titel: Camp",
    "missing-key": "rules: {«missing-key: result»heal: {text: Rest.}}",
    "conflicting-keys": "constants: {«conflicting-keys»reach: {value: 5, formula: 2 + 3}}",
    "wrong-shape": "constants: «wrong-shape»[reach]",
    "limit": "aliases: " + "[" * 40 + "«limit: 40 levels»[" + "]" * 41,
    # Constants, tables and rules
    "bad-id": "constants: {«bad-id: `max_hp`»max-hp: 5}",
    "repeated-id": "constants: {reach: 5}\nterms: {«repeated-id: data.yaml:1»reach: How far.}",
    "unknown-type": "constants: {reach: {type: «unknown-type: `int`»integer, value: 5}}",
    "bad-value": "constants: {reach: {type: int, value: «bad-value: unit: ft»5 ft}}",
    "doubtful-value": {"data.yaml": SHEET, "a.csv": "name;n\nAxe;«doubtful-value»5,000"},
    "unused-column": {"data.yaml": SHEET, "a.csv": "name,n,«unused-column: unused»Notes\nAxe,1,x"},
    "total-row": {"data.yaml": SHEET, "a.csv": "name,n\nA,7\nB,2\n«total-row»Total,9"},
    "row-length": """
        tables:
          gear:
            columns: {name: text, cost: int}
            rows:
              - «row-length: `cost`»[Rope]
    """,
    "empty-row": "tables:\n  t:\n    roll: d2\n    rows:\n      «empty-row»1:\n      2: Fog",
    "repeated-row": "tables: {gear: {columns: {name: text}, rows: [Rope, «repeated-row»Rope]}}",
    "unknown-row": """
        tables: {gear: {columns: {name: text}, rows: [Rope]}}
        constants: {kit: {type: gear, value: «unknown-row: `Rope`»Roap}}
    """,
    "bad-range": "tables: {omens: {roll: d4, rows: {«bad-range: backwards»4-1: Fog}}}",
    "table-gap": "tables: {omens: {roll: d8, rows: {1-3: Crows, «table-gap: roll of 4»5-8: Fog}}}",
    "table-overlap": "tables: {omens: {roll: d4, rows: {1-3: Crows, «table-overlap: 3»3-4: Fog}}}",
    "unreachable-row": "tables: {omens: {roll: 2d6, rows: {«unreachable-row»1: Crows, 2+: Fog}}}",
    "outcome-order": "rules: {save: {outcomes: {«outcome-order: `when`»made: Yes., failed: No.}}}",
    "impossible-outcome": """
        rules:
          save:
            outcomes:
              «impossible-outcome»made: {when: d20 > 20}
              failed: No.
    """,
    "bad-pattern": 'patterns: {hit: {match: "«bad-pattern: inputs»{bonus} to hit", roll: d20}}',
    "hidden-in-roll": """
        tables:
          foes:
            columns:
              name: {type: text, roll: «hidden-in-roll»d4 + n}
              n: {type: int, hidden: true}
            rows: [[Rat, 1]]
    """,
    "cycle": "constants: {a: {formula: b}, b: {formula: «cycle: `a` → `b` → `a`»a}}",
    # Formulas
    "formula-syntax": "rules: {heal: {result: d8 + «formula-syntax»* 2}}",
    "bad-dice": "rules: {heal: {result: «bad-dice»d0}}",
    "unknown-name": "rules: {heal: {inputs: {bonus: int}, result: «unknown-name: `bonus`»bonsu}}",
    "shadowed-name": """
        rules:
          wound:
            inputs: {hp: 0..20}
            gives: {hp: hp - d6, is_down: «shadowed-name: input»hp <= 0}
    """,
    "mixed-units": """
        constants:
          fee: {value: 2, unit: gp}
          tip: {value: 4, unit: cp}
          bill: {formula: «mixed-units: `gp` and `cp`»fee + tip}
    """,
    "unknown-choice": """
        rules:
          check:
            inputs: {mode: [plain, advantage]}
            result: mode == «unknown-choice: advantage»"advantge"
    """,
    "wrong-type": "tables: {omens: {roll: «wrong-type»d4 > 2, rows: [Fog]}}",
    "bad-call": "rules: {heal: {result: «bad-call»abs()}}",
    "cannot-roll-here": {"camp.md": "You win: {{ «cannot-roll-here: chance»d6 > 3 }}"},
    "odds-in-rule": "rules: {heal: {result: mean(«odds-in-rule»d8)}}",
    "formula-failed": "constants: {none_left: 0, share: {formula: «formula-failed»1 / none_left}}",
    "too-costly": """
        tables:
          omens:
            inputs: {a: 1..100, b: 1..100, c: 1..100}
            roll: «too-costly»a + b + c
            rows: {3+: Fog}
    """,
    # Prose and pages
    "dead-link": {"camp.md": "See [[«dead-link: [[camp]]»cmap]]."},
    "dead-anchor": {"camp.md": "## Food\nSee [[«dead-anchor: `Food`»#Fod]]."},
    "dead-footnote": {"a.md": "Sleep.[^«dead-footnote»long]"},
    "ambiguous-link": {
        "camp.md": "[[«ambiguous-link: `gear/light` or `spells/light`»light]]",
        "gear/light.md": "A torch.",
        "spells/light.md": "A spell.",
    },
    "lost-link": {"camp.md": "Details in «lost-link»@Missing file."},
    "page-placeholder": {"camp.md": "Details on «page-placeholder»page XX."},
    "bad-block": {
        "data.yaml": "tables: {gear: {columns: {name: text}, rows: [Rope], card: _gear.md}}",
        "_gear.md": "«bad-block: endif»{% if true %}Sold here.",
    },
    "wrong-phrase": """
        text: It costs «wrong-phrase: `n` is 0»0 gp.
        patterns: {price: {match: "{n} gp", inputs: {n: int}, always: [n > 0]}}
    """,
    "bad-embed": {"camp.md": "![[«bad-embed: not a table»camp where 1 < 2]]"},
    "unclosed-mark": {"camp.md": "It costs «unclosed-mark: }}»{{ 1 + 2."},
    "foreign-mark": {"camp.md": "«foreign-mark»{: .note }"},
    "bad-redirect": {"camp.md": "---\nredirect_from: «bad-redirect»/assets/\n---\nRest."},
    "unsafe-html": {"camp.md": "«unsafe-html»<script>alert(1)</script>"},
    "unsafe-file": {"sheet.html": "«unsafe-file»<p>Name:</p>"},
    "address-clash": {"Food & Sleep.md": "Eat.", "food-sleep.md": "«address-clash»Rest."},
    "reserved-name": {"Nul.md": "«reserved-name»Nothing."},
    # Tests
    "example-failed": """
        rules:
          heal:
            result: d8
            examples:
              - {rolls: [4], expect: «example-failed: 4»5}
    """,
    "always-failed": "rules: {heal: {result: d8, always: [«always-failed: [1]»result > 1]}}",
    "bad-rolls": """
        rules:
          heal:
            result: d8
            examples:
              - {rolls: «bad-rolls: 9»[9], expect: 9}
    """,
}


@pytest.mark.parametrize("code", BOOKS)
def test_the_book_earns_its_code_and_no_other(project, code):
    assert {mark[1] for mark in MARK.finditer(str(BOOKS[code]))} == {code}
    assert_faults(project, BOOKS[code])


def test_every_code_of_a_books_sources_has_a_book():
    """The later codes need releases or a whole project, and are tested with those."""
    codes = list(Code)
    assert set(BOOKS) == set(codes[: codes.index(Code.MAY_NOT_FOLLOW)])
