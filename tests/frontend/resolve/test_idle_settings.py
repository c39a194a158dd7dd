"""A setting that has no effect is reported, and never passed over in silence."""

from rulepress.model.display import show
from support.marked import assert_faults

DATA = """
constants:
  reach: &base {value: 5, unit: ft}
  far: {<<: «bad-value: *name»base, value: 10}
  feet: {value: 2, plural: «missing-key: `unit`»feet}
  bonus: {value: 0.25, signed: true, fractions: «conflicting-keys: no effect»true}
tables:
  gear:
    source: gear.csv
    without: «conflicting-keys: still read»[Rope]
    columns: {name: text, cost: {formula: 1, default: «conflicting-keys: never used»2}}
"""


def test_each_is_a_warning(project):
    files = {
        "book.yaml": "«conflicting-keys: book.yml»title: One",
        "book.yml": "title: Two",
        "data.yaml": DATA,
        "gear.csv": "name\nRope\n",
        "camp.md": "---\ntitle: Camp\nhidden: «repeated-key: camp.yaml:2»true\n---\nSleep.",
        "camp.yaml": "title: Camp\nhidden: false",
    }
    assert_faults(project, files)
    assert project.book().title == "Two"


def test_a_number_that_is_not_signed_keeps_its_fractions(project):
    book = project.data("constants: {cr: {value: 0.25, fractions: true, signed: false}}").book()
    assert show(book.definitions["cr"].value, book.definitions["cr"].format) == "1/4"


def test_a_hint_may_hold_braces(project):
    files = {
        "book.yaml": "title: Demo\nlanguage: «bad-value»'{de}'",
        "data.yaml": """
            constants: {a: {value: 2, unit: u, plural: {«unknown-key: `{de}`»zzz: us}}}
            patterns: {hit: {match: "hit «bad-pattern: `inputs: {n: int}`»{n}", roll: d6}}
        """,
    }
    assert_faults(project, files)
