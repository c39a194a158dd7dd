"""Each fault that a hack causes is reported once, in the hack's own files."""

import pytest

from support.hacks import write_hack

PARENT = {
    "fight.md": """
        # Fight

        A dagger does {{ weapons["Dagger"].damage }}, or {{ double }}. See [[lore#Kings]].
    """,
    "lore.md": "# Lore\n\n## Kings\n\nSee page XX.\n",
    "data.yaml": """
        constants: {target: 15, double: {formula: 30 // target}}
        tables:
          weapons:
            columns: {name: text, damage: dice, price: int}
            rows: [[Dagger, d4, 2], [Sword, d8, 14], [Axe, d6, 5]]
            always: price > 0
          moods: {roll: d4, rows: [Grim, Wry, Calm, Merry]}
          weather: {roll: d6, rows: {1-3: Sun, 4-6: Rain}}
        rules:
          save:
            let: {die: d20}
            result: die > target
            always: die > 10 or not result
            examples: [{rolls: [14], expect: false}, {rolls: [20], expect: true}]
          hit:
            inputs: {weapon: weapons}
            result: weapon.damage + target
            examples: [{given: {weapon: Axe}, rolls: [1], expect: 16}]
    """,
}


def found(project, house="", settings="", **files):
    project.write(PARENT).release("1.0.0")
    files = {f"{name}.md": text for name, text in files.items()}
    write_hack(project, {"house.yaml": house, **files} if house else files, settings)
    return [each for each in project.diagnostics() if "/demo/" not in each.span.file.name]


def amend(table, changes):
    return f"tables: {{{table}: {{amend: {changes}}}}}"


@pytest.mark.parametrize(
    ("house", "settings", "code", "at", "says"),
    [
        ("constants: {target: high}", "", "wrong-type", "target", "`demo@1.0.0`"),
        ("constants: {target: 0}", "", "formula-failed", "target", "the constant `double`"),
        (amend("weapons", "{remove: [Dagger]}"), "", "unknown-row", "Dagger", "`fight.md`"),
        (amend("weapons", "{remove: [Dager]}"), "", "unknown-row", "Dager", "`Dagger`?"),
        (amend("weapons", "{change: {Axe: {cost: 1}}}"), "", "unknown-key", "cost", "`price`"),
        (amend("weapons", "{change: {Axe: {price: x}}}"), "", "bad-value", "x", "whole number"),
        (amend("weapons", "{change: {Axe: 3}}"), "", "wrong-shape", "3", "which cell"),
        (amend("weapons", "{add: [[Axe, d6, 1]]}"), "", "repeated-row", "[Axe, d6, 1]", "`Axe`"),
        (amend("weapons", "{add: [Pike, d6, 1]}"), "", "wrong-shape", "[Pike, d6, 1]", "[["),
        (amend("weapon", "{remove: [Axe]}"), "", "unknown-name", "weapon", "`weapons`?"),
        (amend("target", "{remove: [Axe]}"), "", "wrong-type", "target", "no table"),
        (amend("moods", "{remove: [Wry]}"), "", "table-gap", "moods", "4"),
        (amend("weather", "{add: [Hail]}"), "", "wrong-shape", "[Hail]", "range"),
        ("tables: {moods: {amend: {}, rows: [A]}}", "", "conflicting-keys", "moods", "`rows`"),
        ("tables: {moods: {remove: [Wry]}}", "", "unknown-key", "remove", "`amend`"),
        ("", "without: [target]", "unknown-name", "target", "the rule `save`"),
        ("", "without: [lore]", "dead-link", "lore", "`fight.md`"),
        ("", "without: [lor]", "unknown-name", "lor", "`lore`?"),
    ],
)
def test_an_error_stands_at_its_cause(project, house, settings, code, at, says):
    (fault,) = found(project, house, settings)
    assert (fault.severity, fault.code, fault.span.text) == ("error", code, at)
    assert fault.span.file.name == f"rules_src/hack/{'house' if house else 'book'}.yaml"
    assert says in str(fault)


def test_a_replaced_page_answers_for_the_heading_that_it_lacks(project):
    (fault,) = found(project, lore="# Lore\n")
    assert (fault.code, fault.span.file.name) == ("dead-anchor", "rules_src/hack/lore.md")


def test_the_parents_own_warnings_are_not_repeated(project):
    assert found(project, "constants: {target: 14}") == []


@pytest.mark.parametrize(
    "house", ["constants: {target: 12}", "rules: {save: {let: {die: d20}, result: die > 12}}"]
)
def test_an_example_that_no_longer_holds_is_left_out(project, house):
    assert found(project, house) == []
    assert [each.rolls for each in project.book("hack").rule("save").examples] == [(20,)]


def test_an_example_that_names_a_removed_row_is_left_out(project):
    assert found(project, amend("weapons", "{remove: [Axe]}")) == []
    assert project.book("hack").rule("hit").examples == ()


def test_an_example_of_the_hacks_own_must_hold(project):
    (fault,) = found(project, "rules: {hit: {result: d4, examples: [{rolls: [1], expect: 2}]}}")
    assert (fault.severity, fault.code) == ("error", "example-failed")


@pytest.mark.parametrize(
    ("house", "id", "at"),
    [
        ("constants: {target: 5}", "save", "target"),
        ("rules: {save: {result: d6 > 3}}", "save", "save"),
        (amend("weapons", "{change: {Axe: {price: 0}}}"), "weapons", "Axe"),
    ],
)
def test_a_broken_promise_is_a_warning_and_is_no_longer_made(project, house, id, at):
    (fault,) = found(project, house)
    assert (fault.severity, fault.code, fault.span.text) == ("warning", "always-failed", at)
    assert project.book("hack").definitions[id].promises == ()
    project.release("1.0.0", "--book", "hack")
    write_hack(project, extends="hack@1.0.0", id="grandchild")
    assert not [each for each in project.diagnostics() if "grandchild" in str(each.span)]


@pytest.mark.parametrize(
    ("pin", "code", "says"),
    [
        ("demo@2.0.0", "unknown-release", "`demo@1.0.0`"),
        ("demo@latest", "unknown-release", "`demo@1.0.0`"),
        ("dmeo@1.0.0", "no-book", "`demo`?"),
        ("../demo", "no-book", "rulepress import"),
        ("demo 1.0.0", "no-book", "`demo@1.0.0`"),
        ("demo@", "bad-value", "knave@1.0.0"),
        ("[demo, other]", "wrong-shape", "list"),
        ("hack", "cycle", "`hack` → `hack`"),
    ],
)
def test_a_parent_that_cannot_be_had_is_the_only_error(project, pin, code, says):
    project.write({"a.md": "# A\n"}).release("1.0.0")
    files = {"book.yaml": f"title: H\nextends: {pin}\n", "b.md": "[[a]] {{ target }}"}
    (fault,) = project.write(files, book="hack").diagnostics()
    assert (fault.code, str(fault.span)) == (code, "rules_src/hack/book.yaml:2")
    assert says in str(fault)


def test_a_circle_of_drafts_is_one_error(project):
    for id, parent in {"demo": "b", "b": "c", "c": "demo"}.items():
        project.write({"book.yaml": f"title: T\nextends: {parent}\n"}, book=id)
    (fault,) = project.diagnostics()
    assert "`b` → `c` → `demo` → `b`" in fault.message


def test_a_fault_in_a_parents_draft_is_reported_there_alone(project):
    project.data("constants: {a: {formula: b}}")
    project.write({"book.yaml": "title: H\nextends: demo\n", "b.md": "{{ a }}"}, book="hack")
    assert [str(each.span) for each in project.diagnostics()] == ["rules_src/demo/data.yaml:1"]
    assert "demo/data.yaml" in project.run("check", "--book", "hack").output


def test_a_book_that_extends_none_can_neither_amend_nor_drop(project):
    project.write({"book.yaml": "title: D\nwithout: [a]\n"}).data(amend("a", "{remove: [b]}"))
    assert ["extends none" in each.message for each in project.diagnostics()] == [True, True]


def test_a_withdrawn_parent_gets_a_warning(project):
    write_hack(project.data("constants: {a: 1}"))
    project.release("1.0.0", "--book", "demo")
    project.run("withdraw", "1.0.0", "--book", "demo", "--notes", "Broken.")
    (fault,) = project.diagnostics()
    assert (fault.severity, fault.span.text) == ("warning", "demo@1.0.0")
