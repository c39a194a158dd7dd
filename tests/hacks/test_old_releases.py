"""Hacks of frozen releases. Most lack a written form, which is then worked out from the book."""

import json
import shutil
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest

from releases.frozen import FORMAT_2, HERE, opened, seal_again
from rulepress.errata import Pairing, compare
from rulepress.model.display import plain
from support.hacks import as_stored, write_hack

SAMPLES = Path(__file__).parents[2] / "rules_src"
STANDING_ALONE = [*(each for each in FORMAT_2 if each.name != "annex"), HERE / "with_comments"]


def extend(project, folder, title, house=None):
    shutil.copytree(folder / "_releases", project.root / "rules_src/_imported/old/_releases")
    book = {"book.yaml": f"title: {json.dumps(title)}\nextends: old@1.0.0\n"}
    return project.write(book | ({"house.yaml": house} if house else {}))


def pages_of(book):
    return as_stored(replace(book, definitions={}, pages=sorted(book.pages, key=lambda p: p.path)))


@pytest.mark.parametrize("folder", STANDING_ALONE, ids=lambda folder: folder.name)
def test_an_empty_hack_is_the_same_book(project, folder):
    parent = opened(folder).book
    hack = extend(project, folder, title=parent.title).book()
    assert pages_of(hack) == pages_of(parent)
    assert [e for e in compare(Pairing(parent, hack)) if e.field.facet != "redirect_from"] == []


def test_formulas_and_charts_follow_a_change_and_a_lost_formula_gets_a_warning(project):
    house = "constants: {save_target: 12}"
    book = extend(project, SAMPLES / "knave", "Knave", house).book()
    assert book.rule("save").charts[0].bars[0] == (Fraction(8, 20), Fraction(12, 20))  # at +0
    assert "over 12" in plain(book.rule("save").outcomes[0].text)
    assert book.rule("level_up").charts == opened(SAMPLES / "knave").book.rule("level_up").charts
    (fault,) = project.diagnostics()
    assert (fault.severity, fault.code) == ("warning", "may-not-follow")
    assert fault.span.text == "save_target"
    assert "`saves.md`" in fault.message


def test_links_in_a_folder_and_a_hack_of_the_hack_lead_where_they_did(project):
    files = {"a/b.md": "# B\n\n[Up](../c.md) ![Map](map.svg)\n", "a/map.svg": "<svg/>"}
    for name, top in {"a/b": "../", "c": ""}.items():
        rows = f"['[Up]({top}c.md) [Here](#end)', '[Maps](<{top}a/map.svg>): {{{{ d4 }}}}']"
        files[f"{name}.yaml"] = (
            f"text: '## End'\ntables: {{{name[-1]}: {{roll: d2, rows: {rows}}}}}"
        )
    project.write(files | {"c.md": "# C\n"}).release("1.0.0")
    release = project.root / "rules_src/demo/_releases/1.0.0"
    manifest = json.loads((release / "release.json").read_bytes())
    del manifest["written"]
    (release / "release.json").write_text(json.dumps(manifest))
    seal_again(release)
    write_hack(project).release("1.0.0", "--book", "hack")
    write_hack(project, extends="hack@1.0.0", id="grandchild")
    assert as_stored(project.book("grandchild")) == as_stored(project.book())


def test_a_hack_of_a_supplement_is_told_to_import_the_book_that_it_uses(project):
    (fault,) = extend(project, HERE / "format_2/annex", "Annex").diagnostics()
    assert (fault.code, fault.span.text) == ("no-book", "old@1.0.0")
    assert "rulepress import" in fault.hints[-1]


def test_a_frozen_hack_keeps_its_original_and_its_formulas(project):
    """`squall` is a hack of `ferry` that raised the fare from 2 to 3, and made the pike an eel."""
    frozen = opened(HERE / "format_2/squall")
    assert frozen.original.name == "ferry@1.0.0"
    assert frozen.original.book == opened(HERE / "format_2/ferry").book
    book = extend(project, HERE / "format_2/squall", "Gale", "constants: {fare: 5}").book()
    assert "doubles the fare to 10" in plain(book.page_at["storms"].prose)
    assert "a calm day are 41.7%" in plain(book.page_at["crossing"].prose)
    assert book.table("fish").by_key["4"].cells == ("Eel",)
