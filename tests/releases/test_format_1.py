"""Releases in format 1, with no sources, which every later Rulepress must open.

Never freeze them again. If a test here fails, the change needs a new format and a migration.
`ferry` holds every kind of node, mark and table, and links to `atlas`. `press` and `blank` have
fonts, and each field that `ferry` always or never sets.
"""

import json
import shutil
from pathlib import Path

import pytest

import rulepress
from releases.frozen import FORMAT_1, opened, outline
from rulepress.releases.migrate.format_1 import DEFAULTS, KINDS, NODES, v1_to_v2
from support.built import destination

FROZEN = Path(__file__).parent / "format_1"


@pytest.fixture
def root(project):
    shutil.rmtree(project.root / "rules_src")
    shutil.copytree(FROZEN, project.root / "rules_src")
    return project.root


def test_its_rules_run(root):
    rules = rulepress.load(root, "ferry")
    assert rules.row("Skiff", rng=rules.Rolls([6, 1, 3])).distance == 3
    assert rules.takings(3, rng=rules.Rolls([1, 2, 3])) == 17
    assert rules.flotsam(rng=rules.Rolls([4, 1, 1, 3])).result == "Rope; Hat"
    assert rules.current(2, rng=rules.Rolls([2])).result == "Flood"
    assert (rules.toll, str(rules.hulls["Cedar Skiff"].speed)) == (2, "d4+1")


def test_it_passes_its_examples_and_is_published_with_its_images(project, root):
    site = project.build("--strict")
    article = site.article("ferry/1.0.0/crossing")
    assert "The fare is 2 coins, and the odds of a calm day are 41.7%." in article.text
    assert destination("ferry/1.0.0/crossing", article.links()["town"]) == "atlas/1.0.0/town/"
    assert (site.folder / "ferry/1.0.0/river.png").read_bytes().startswith(b"\x89PNG")
    assert site.faults() == []


@pytest.mark.parametrize("folder", FORMAT_1, ids=lambda folder: folder.name)
def test_it_holds_the_book_that_it_always_held(folder, snapshot):
    assert list(outline(opened(folder).book)) == snapshot


def stored_books(object_hook=None):
    paths = (folder / "_releases/1.0.0/book.json" for folder in FORMAT_1)
    return [json.loads(path.read_bytes(), object_hook=object_hook) for path in paths]


def test_these_releases_hold_every_class_and_every_field_at_and_away_from_its_default():
    objects = []
    stored_books(objects.append)
    assert {each["$"] for each in objects} >= {*DEFAULTS, *KINDS, *NODES}
    seen = {(o["$"], name, name in o) for o in objects for name in DEFAULTS.get(o["$"], ())}
    fields = [(tag, name) for tag, defaults in DEFAULTS.items() for name in defaults]
    assert [field for field in fields if (*field, True) not in seen] == []
    always_there = [field for field in fields if (*field, False) not in seen]
    assert always_there == [("Book", "pages"), ("Book", "nav")]  # every book has a first page


def test_the_migration_leaves_its_argument_alone():
    books = stored_books()
    assert [v1_to_v2(book) for book in books] == [v1_to_v2(book) for book in books]
    assert books == stored_books()
