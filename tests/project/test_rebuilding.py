"""A build that reuses earlier work, or shares it among cores, gives the very same site."""

import shutil
from random import Random

import pytest

from built import Site
from rulepress.site import crew, editions

BOOK = {
    "index.md": "# Start\n\nGo to [[camp]] with {{ torches }} torches.",
    "camp.md": "# Camp\n\n## Sleep\n\nYou may fall [[prone]].\n\n![[omens]]",
    "road.md": "# Road\n\nIt leads to [[camp#Sleep]].",
    "lore/gods.md": "# Gods\n\nThere are none.",
    "data.yaml": """
        constants: {torches: 3}
        tables: {omens: {roll: d4, rows: {1-2: Crows, 3-4: Fog}}}
        terms: {prone: On the ground.}
    """,
}
EDITS = [
    ("data.yaml", "torches: 3", "torches: 4"),
    ("data.yaml", "Crows", '"Owls and [[road]]"'),
    ("data.yaml", "On the ground.", "Flat."),
    ("camp.md", "# Camp", "# Night Camp"),
    ("camp.md", "\n\n![[omens]]", "\n\nNo omens."),
    ("lore/gods.md", "none", "[[prone]] ones"),
    ("road.md", "It leads", "## Tolls\n\nIt leads"),
    ("book.yaml", "Demo", "Demo\nlanguage: de"),
]


def cold(project):
    for made in ("site", "build"):
        shutil.rmtree(project.root / made, ignore_errors=True)
    return project.build().files()


@pytest.fixture
def built_pages(monkeypatch):
    """The pages that go to MkDocs."""
    pages, run = [], editions.run_mkdocs

    def listening(staged, *arguments, **options):
        pages.extend(staged.pages)
        return run(staged, *arguments, **options)

    monkeypatch.setattr(editions, "run_mkdocs", listening)
    return pages


@pytest.mark.parametrize("seed", range(2))
def test_a_build_after_any_edit_is_the_cold_one(project, seed):
    project.write(BOOK)
    if seed:
        assert project.run("release", "1.0").exit_code == 0
    project.build()
    for edit in Random(seed).sample(EDITS, len(EDITS)):
        project.edit(*edit)
        assert project.build().files() == cold(project), edit


def test_only_what_changed_is_built_again(project, built_pages):
    project.write(BOOK).build()
    built_pages.clear()
    project.edit("data.yaml", "Crows", "Owls")
    project.build()
    assert built_pages == ["camp"]


def test_with_nothing_changed_nothing_is_written(project):
    project.data("rules: {r: {result: d4, always: result > 0}}")
    first = project.json("build")
    written = (project.root / "site").stat().st_ino
    assert project.json("build") == first and first["passed"] == 1
    assert (project.root / "site").stat().st_ino == written


def test_a_warning_is_shown_by_every_build(project):
    project.data("tables: {t: {roll: d2, rows: [a, b, c]}}")
    assert [len(project.json("build")["diagnostics"]) for _ in range(2)] == [1, 1]


@pytest.mark.parametrize("damaged", ["build/cache/*", "site/demo/draft/*/index.html"])
def test_damage_is_mended_without_a_word(project, damaged):
    whole = project.write(BOOK).build().files()
    for path in list(project.root.glob(damaged)):
        path.write_bytes(path.read_bytes().replace(b"a", b"o"))
    assert project.json("build")["diagnostics"] == []
    assert Site(project.root / "site").files() == whole


def test_workers_build_the_same_site(project, monkeypatch, built_pages):
    alone = project.write(BOOK).build().files()
    all_pages = len(built_pages)
    built_pages.clear()
    monkeypatch.setattr(crew, "SMALLEST_SHARE", 1)
    monkeypatch.setattr(crew, "cores", lambda: 2)
    assert cold(project) == alone
    assert 0 < len(built_pages) < all_pages
