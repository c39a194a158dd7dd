"""Any rename leaves the books sound and meaning the same, and renaming back restores them."""

import random

import pytest

from rulepress.diagnostics import Kind, Symbol
from rulepress.project.renaming import index_of
from rulepress.project.run import Run
from rulepress.project.workspace import Workspace
from support.everything import write_books
from support.renames import rename, sources, way_back

# Its examples hold the books' meaning, worked out by hand. Each rename has to rewrite them.
ORACLE = """\
rules:
  oracle:
    let:
      blow: strike("Axe", edge=1)
      gold: gilded["Gilded Axe"].price + far + reach
      bite: monsters["Bear"].prey.attacks[0].bonus + weapons["Club"].usual + spells["Light"].level
    result: blow.twice + gold + bite + (1000 if blow.outcome == "hit" else 0)
    examples:
      - {rolls: [4, 5], expect: 1630}  # 10 + 616 + 4 + 1000
      - {rolls: [1], expect: 620}
"""
# A definition comes last, since its parts are named by way of it.
KINDS = (Kind.OUTCOME, Kind.COLUMN, Kind.INPUT, Kind.ROW, Kind.PAGE, Kind.DEFINITION)
NEW_NAMES = {Kind.ROW: ["Zed", "Żółw Two", "O'Neil"], Kind.PAGE: ["zed", "Żółw two"]}
OTHER_NAMES = ["zed", "żółw_2", "a_much_longer_name"]


def renamable(project):
    """Every name but those of rows that have ranges, which are no names."""
    index = index_of(Workspace(project.root).project(Run()))
    pages = [Symbol(Kind.PAGE, name, book="demo") for name in index.outlines["demo"].book.pages]
    found = [each for each in (*index.declared(), *pages) if not each.name[0].isdigit()]
    return sorted(found, key=str)


@pytest.mark.parametrize("seed", range(2))
def test_renames_keep_the_meaning_and_can_be_undone(tmp_path, seed):
    project, chance = write_books(tmp_path).write({"oracle.yaml": ORACLE}), random.Random(seed)
    if seed % 2:
        project.release("1.0", "--book", "demo")
    before, symbols, undoing = sources(project), renamable(project), []
    for kind in KINDS[seed % 2 :: 2]:
        symbol = chance.choice([each for each in symbols if each.kind is kind])
        old, new = str(symbol), f"{chance.choice(NEW_NAMES.get(kind, OTHER_NAMES))}{len(undoing)}"
        if kind is Kind.PAGE:
            folder = "monsters" if old.startswith("monsters/") else "far away"
            old, new = f"{old}.md", f"{folder}/{new}.md"
            undoing.append((new, old))
        else:
            undoing.append(way_back(old, new))
        rename(project, old, new, "--book", "demo")
    assert not project.diagnostics()
    for arguments in reversed(undoing):
        rename(project, *arguments, "--book", "demo")
    assert sources(project) == before
