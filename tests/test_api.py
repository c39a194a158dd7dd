import pytest

import rulepress

HEAL = "constants: {bonus: 1}\nrules: {heal: {inputs: {level: 1..3}, result: (level)d8 + bonus}}"


def test_load_gives_a_books_rules(project):
    rules = rulepress.load(str(project.data(HEAL).root))
    assert rules.heal(level=2, rng=rules.Rolls([3, 4])) == 8
    assert rules.heal(level=1, rng=rulepress.Rolls([3])) == 4
    with pytest.raises(ValueError, match="level"):
        rules.heal(level=4)


def test_load_sees_an_edit_and_can_go_back_to_a_release(project):
    project.data(HEAL).release("1.0")
    assert rulepress.load(project.root).bonus == 1
    project.edit("data.yaml", "bonus: 1", "bonus: 2")
    assert rulepress.load(project.root).bonus == 2
    assert rulepress.load(project.root, at="latest").bonus == 1


def test_among_several_books_one_is_chosen_by_id_or_by_folder(project):
    project.data(HEAL).write({"book.yaml": "title: B", "a.yaml": "constants: {bonus: 5}"}, book="b")
    assert rulepress.load(project.root, "b").bonus == 5
    assert rulepress.load(project.root / "rules_src/demo").bonus == 1
    with pytest.raises(rulepress.Refusal, match="several books"):
        rulepress.load(project.root)


def test_a_faulty_book_is_refused_with_every_diagnostic(project):
    project.write({"a.md": "[[gone]] {{ lost }}"})
    with pytest.raises(rulepress.Refusal) as refusal:
        rulepress.load(project.root)
    assert [each.code for each in refusal.value.diagnostics] == ["dead-link", "unknown-name"]


@pytest.mark.parametrize("name", rulepress.__all__)
def test_every_public_name_can_be_imported(name):
    assert getattr(rulepress, name).__name__ == name
