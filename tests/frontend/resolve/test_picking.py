"""`![[… where …]]`, which an index answers when it starts with `==` or `in`."""

import pytest

from rulepress.frontend.resolve.context import Context
from rulepress.model import Embed
from support.marked import assert_faults

DATA = """
tables:
  folk:
    page: _person.md
    columns: {name: text, age: int, wants: list of text}
    rows: [[Ann, 1, [Cup, Axe]], [Bob, 2, []]]
  gear:
    columns: {name: text, owner: optional folk, users: list of folk, cost: number}
    rows:
      - [Axe, Ann, [Bob, Ann, Bob], 1]
      - [Bow, Bob, [], 2.0]
      - [Cup, Ann, [Ann], 1/2]
      - [Dye, "", [Bob], 2]
rules:
  hew: {facts: {who: Ann, level: 1}, result: 1}
  aim: {facts: {who: Bob, level: 1.5}, result: 1}
  sip: {facts: {who: Ann, level: 2}, result: 1}
  nap: {result: 1}
"""
# What Ann's page shows, and what Bob's does.
PICKED = {
    "gear where owner == row": ("Axe Cup", "Bow"),
    "gear where row == owner and cost < 1": ("Cup", ""),
    "gear where row in users": ("Axe Cup", "Axe Dye"),
    "gear where name in row.wants": ("Axe Cup", ""),
    "gear where cost == row.age": ("Axe", "Bow Dye"),
    "gear where cost * row.age == 2": ("Bow Dye", "Axe"),
    "gear where owner == row or cost == 2": ("Axe Bow Cup Dye", "Bow Dye"),
    'gear where "e" in name': ("Axe Dye", "Axe Dye"),
    "rules where who == row.name": ("hew sip", "aim"),
    "rules where level >= row.age": ("hew aim sip", "sip"),
}


def test_each_page_gets_what_meets_its_condition(project):
    embeds = "".join(f"![[{each}]]\n\n" for each in PICKED)
    book = project.data(DATA).write({"_person.md": embeds}).book()
    for at, page in enumerate(["folk/ann", "folk/bob"]):
        shown = [each for each in book.page_at[page].prose.parts if isinstance(each, Embed)]
        names = [" ".join(each.ids if each.rows is None else each.rows) for each in shown]
        assert names == [each[at] for each in PICKED.values()]


def test_a_failure_names_its_row(project):
    embed = "![[gear where «formula-failed: for Bow»1 / (cost - 2) == row.age]]"
    assert_faults(project, {"data.yaml": DATA, "_person.md": embed})


@pytest.mark.parametrize("embed", ["folk where friend == row", "rules where who == row.name"])
def test_a_page_does_not_try_every_row_or_rule(project, monkeypatch, embed):
    rows = ", ".join(f"[P{n}, P{n}]" for n in range(20))
    rules = ", ".join(f"r{n}: {{facts: {{who: P{n}}}, result: 1}}" for n in range(20))
    table = f"{{page: _person.md, columns: {{name: text, friend: folk}}, rows: [{rows}]}}"
    project.data(f"tables: {{folk: {table}}}\nrules: {{{rules}}}")
    asked, evaluate = [], Context.evaluate
    monkeypatch.setattr(Context, "evaluate", lambda *all: asked.append(all) or evaluate(*all))
    project.write({"_person.md": f"![[{embed}]]"}).book()
    assert 20 <= len(asked) < 20 * 5
