"""A rule's card: what is kept of it, its faults, and its way through releases and errata."""

import json

import pytest

from releases.frozen import seal_again
from rulepress.model import Blank, pieces_of
from rulepress.model.display import plain

DATA = """
units:
  money: {sp: 1, gp: 10}
constants:
  most: {value: 6, hidden: true}
tables:
  kit:
    roll: d2
    columns: {name: text, bonus: {type: int, signed: true}, price: money, reach: optional int}
    rows: {1: [rope, 1, 3 sp, 50], 2: [lamp, 0, 2 gp, none]}
rules:
  hero:
    card: _hero.md
    facts: {size: {value: 5, unit: ft}}
    inputs: {level: {type: 1..3, default: 1}}
    let: {item: kit()}
    gives: {hp: d6, gear: [item], bonus: item.bonus, purse: item.price * 2}
"""


def with_card(project, card):
    return project.data(DATA).write({"_hero.md": card})


def test_what_is_certain_is_printed_once_and_the_rest_is_kept(project):
    card = """
        {{ size }} tall, with {{ result.hp }} of {{ most }}, or {{ mean(d6) }} on average.
        {% for each in result.gear %}
        {% if each.reach is none %}[[kit|{{ each }}]]{% else %}![[_reach]]{% endif %}
        {% endfor %}
        """
    with_card(project, card).write({"_reach.md": "{{ each.name }} at {{ level }}"})
    assert project.diagnostics() == []
    assert plain(project.book().rule("hero").card) == (
        "5 ft tall, with {{ result.hp }} of 6, or 3.5 on average.\n"
        "{% for each in result.gear %}"
        "{% if each.reach is none %}{{ each }}{% else %}{{ each.name }} at {{ level }}{% endif %}\n"
        "{% endfor %}"
    )


def test_a_field_has_the_unit_and_the_sign_of_its_formula(project):
    card = with_card(project, "{{ result.bonus }} {{ result.purse }}").book().rule("hero").card
    bonus, purse = (each.format for each in pieces_of(card) if isinstance(each, Blank))
    assert (bonus.style, purse.denominations.id) == ("signed", "money")


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("{{ result.hpp }}", "unknown-name"),
        ("{{ hp }}", "unknown-name"),
        ("{{ pick(result.gear) }}", "cannot-roll-here"),
        ("{{ kit().name }}", "cannot-roll-here"),
        ("{% if d6 > 3 %}a{% endif %}", "cannot-roll-here"),
        ("{% for each in draw(kit, 2) %}a{% endfor %}", "cannot-roll-here"),
        ("{{ chance(d6 > result.hp) }}", "odds-in-rule"),
        ("{% for each in result.hp %}a{% endfor %}", "wrong-type"),
        ("{% if result.hp > 9 %}{{ item.reach + 1 }}{% endif %}", "wrong-type"),
        ("{% if result.hp > 3 %}", "bad-block"),
        ("{% if result.hp > 9 %}[[nowhere]]{% endif %}", "dead-link"),
        ("![[kit]]", "bad-embed"),
    ],
)
def test_a_fault_is_reported_once_at_its_line(project, line, code):
    (fault,) = with_card(project, f"A hero.\n\n{line}\n").diagnostics()
    assert (fault.code, fault.span.file.name, fault.span.line) == (
        code,
        "rules_src/demo/_hero.md",
        3,
    )


@pytest.mark.parametrize(
    ("blank", "hint"),
    [
        ("purse", "did you mean `result.purse`?"),
        ("lower(item)", "`text(item)`"),
        ("lower(result.gear)", '`join(result.gear, ", ")`'),
        ("lower(kit)", "`kit` is the whole table"),
    ],
)
def test_a_usual_slip_gets_a_hint_that_mends_it(project, blank, hint):
    (fault,) = with_card(project, "{{ " + blank + " }}").diagnostics()
    assert hint in fault.hints[0]


def test_a_fault_of_the_rule_is_not_repeated_by_its_card(project):
    with_card(project, "{{ result.hp }} {% for e in result.gear %}{{ e.name }}{% endfor %}")
    project.edit("data.yaml", "item: kit()", "item: kitt()")
    assert [each.span.file.name for each in project.diagnostics()] == ["rules_src/demo/data.yaml"]


def test_a_card_is_no_page_whatever_its_name(project):
    project.data(DATA.replace("_hero.md", "hero.md")).write({"hero.md": "{{ result.hp }}"})
    assert "hero" not in project.book().page_at


def test_a_changed_blank_is_in_the_errata(project):
    with_card(project, "Hit points: {{ result.hp }}").release("1.0.0")
    assert project.json("diff", "1.0.0")["changes"] == []
    project.edit("_hero.md", "result.hp", "result.hp + 1")
    (change,) = project.json("diff", "1.0.0")["changes"]
    assert change["new"] == "Hit points: {{ result.hp + 1 }}"


def test_the_errata_weigh_a_number_apart_from_the_other_parts(project):
    with_card(project, "{{ result.hp }}")
    project.edit("data.yaml", "hp: d6,", "hp: d6, a: d1000, b: d1000, c: d1000,")
    project.release("1.0.0")
    project.edit("data.yaml", "hp: d6", "hp: d8")
    changes = project.json("diff", "1.0.0")["changes"]
    (odds,) = (each for change in changes for each in change["odds"])
    assert (odds["of"], odds["old"], odds["new"]) == ("Hp", "7/2", "9/2")


def read_a_global(book, card):
    card[0]["formula"] = [{"kind": "local", "type": {"kind": "int"}, "name": "window"}]


def leave_a_block_open(book, card):
    card.pop()


def put_a_blank_on_a_page(book, card):
    book["pages"][0]["prose"].append(card[0])


@pytest.mark.parametrize("forge", [read_a_global, leave_a_block_open, put_a_blank_on_a_page])
def test_a_release_with_a_card_that_no_source_could_make_is_refused(project, forge):
    with_card(project, "{{ result.hp }}{% if level > 1 %}a{% endif %}").release("1.0.0")
    folder = project.root / "rules_src/demo/_releases/1.0.0"
    book = json.loads((folder / "book.json").read_bytes())
    forge(book, book["definitions"]["hero"]["card"])
    seal_again(folder, book)
    (fault,) = project.json("roll", "hero()", "--at", "1.0.0")["diagnostics"]
    assert fault["code"] == "release-unreadable"
