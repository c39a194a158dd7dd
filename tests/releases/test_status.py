"""Withdrawing a release, correcting its notes, and the links in notes."""

import json

import pytest

from support.built import Site
from support.scratch import Scratch

BOOK = {
    "fight.md": "# Fighting\n\n## To Hit\n\nBeat {{ target }}.\n",
    "fight.yaml": """
        constants: {target: 15}
        tables:
          blades:
            columns: {name: text}
            rows: [[Long Sword]]
        """,
}


def notes_of(project, version):
    path = project.root / f"rules_src/demo/_releases/{version}/release.json"
    return json.loads(path.read_text("utf-8"))["notes"]


def release_twice(project):
    project.write(BOOK).release("1.0.0", "--notes", "Frist printing.")
    project.edit("fight.yaml", "15", "51")
    project.release("1.0.1")
    return project


@pytest.fixture(scope="module")
def withdrawn(tmp_path_factory):
    """A project whose 1.0.1 was withdrawn, and whose 1.0.0 was amended, after a first build."""
    project = release_twice(Scratch(tmp_path_factory.mktemp("withdrawn")))
    project.build()
    project.frozen = Site(project.root / "rules_src/demo/_releases/1.0.1").files()
    project.run("withdraw", "1.0.1", "--notes", "A slip in [[target]].", "--date", "2025-04-01")
    project.release("1.0.0", "--amend", "--notes", "First printing.")
    project.build()
    return project


def test_a_withdrawn_release_is_not_the_latest_but_can_be_read(withdrawn):
    assert withdrawn.json("roll", "target", "--at", "latest")["value"] == 15
    assert withdrawn.json("roll", "target", "--at", "1.0.1")["value"] == 51
    assert "Beat 15" in withdrawn.page("demo/latest/fight")
    assert Site(withdrawn.root / "rules_src/demo/_releases/1.0.1").files() == withdrawn.frozen


def test_its_pages_say_so(withdrawn):
    page = withdrawn.page("demo/1.0.1/fight")
    assert "Beat 51" in page
    assert "This version was withdrawn" in page
    assert '<meta name="robots" content="noindex">' in page
    assert "old version" not in withdrawn.page("demo/1.0.0/fight")


@pytest.mark.parametrize("address", ["demo/latest/history", "demo/1.0.1/changes"])
def test_the_reason_links_into_the_release(withdrawn, address):
    page = withdrawn.page(address)
    assert "Withdrawn on 2025-04-01." in page
    assert 'href="../../1.0.1/fight/#target"' in page
    assert 'id="target"' in withdrawn.page("demo/1.0.1/fight")


def test_amended_notes_replace_the_frozen_ones(withdrawn):
    feed = (withdrawn.root / "site/demo/feed.xml").read_text("utf-8")
    for text in (withdrawn.page("demo/latest/history"), withdrawn.page("demo/1.0.0/changes"), feed):
        assert "First printing." in text
        assert "Frist" not in text
    assert "Demo 1.0.1 (withdrawn)" in feed


def test_the_next_number_counts_a_withdrawn_one(project):
    release_twice(project).run("withdraw", "1.0.1")
    project.edit("fight.yaml", "51", "15")
    assert "_releases/1.0.2" in project.run("release", "patch").output.replace("\\", "/")


def test_with_every_release_withdrawn_the_draft_is_the_latest(project):
    project.write(BOOK).release("1.0")
    project.run("withdraw", "1.0")
    project.build()
    assert "This is a draft" in project.page("demo/latest/fight")


def test_withdrawing_again_changes_only_what_is_given(project):
    project.release("1.0")
    project.run("withdraw", "1.0", "--notes", "Gone.")
    project.run("withdraw", "1.0", "--date", "2025-04-02")
    status = project.root / "rules_src/demo/_releases/1.0.status.json"
    assert json.loads(status.read_text()) == {"withdrawn": {"date": "2025-04-02", "notes": "Gone."}}


def test_a_withdrawal_can_be_undone_and_keeps_amended_notes(project):
    release_twice(project).release("1.0.1", "--amend", "--notes", "Kept.")
    project.run("withdraw", "1.0.1", "--notes", "Gone.")
    project.run("withdraw", "1.0.1", "--undo")
    status = project.root / "rules_src/demo/_releases/1.0.1.status.json"
    assert json.loads(status.read_text()) == {"notes": "Kept."}
    assert project.json("roll", "target", "--at", "latest")["value"] == 51


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["withdraw", "2.0"], "unknown-release"),
        (["withdraw", "draft"], "bad-version"),
        (["withdraw", "1.0", "--undo"], "no-change"),
        (["withdraw", "1.0", "--notes", "See [[targt]]."], "dead-link"),
        (["release", "1.0", "--amend"], "bad-value"),
        (["release", "patch", "--amend", "--notes", "x"], "bad-version"),
        (["release", "1.0", "--amend", "--notes", "[[blades#Axe]]"], "dead-anchor"),
        (["release", "1.0", "--amend", "--notes", "[Go](gone.md)"], "dead-link"),
        (["release", "1.0", "--amend", "--notes", "![[blades]]"], "bad-value"),
    ],
)
def test_a_mistake_writes_nothing(project, arguments, code):
    project.write(BOOK).release("1.0")
    assert [each["code"] for each in project.json(*arguments)["diagnostics"]] == [code]
    assert not [*project.root.glob("rules_src/demo/_releases/*.json")]


@pytest.mark.parametrize("text", ["{", "[]", '{"withdrawn": true}', '{"widthrawn": {}}'])
def test_a_damaged_status_is_an_error(project, text):
    project.write(BOOK).release("1.0")
    (fault,) = project.write({"_releases/1.0.status.json": text}).diagnostics()
    assert fault.span.file.name == "rules_src/demo/_releases/1.0.status.json"


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("[[target]]", "[target](../../1.0/fight/#target)"),
        ("[[fight]]", "[Fighting](../../1.0/fight/)"),
        ("[[Fighting#to hit|*here*]]", "[*here*](../../1.0/fight/#to-hit)"),
        ("[[blades#long sword]]", "[long sword](../../1.0/fight/#blades--long-sword)"),
        ("[A](fight.md) [B](index.md)", "[A](../../1.0/fight/) [B](../../1.0/)"),
        ("`[[code]]` <!-- [[secret]] -->", "`[[code]]`"),
        ("[Shop](https://example.org/a.md)", "[Shop](https://example.org/a.md)"),
    ],
)
def test_links_in_notes_lead_into_the_release(project, typed, stored):
    project.write(BOOK).release("1.0", "--notes", typed)
    assert notes_of(project, "1.0") == stored
