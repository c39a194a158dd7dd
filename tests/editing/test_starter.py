"""`rulepress new`."""

import json
import re
import zipfile
from importlib import metadata

import pytest
import yaml
from typer.testing import CliRunner

from rulepress.cli.commands import app
from support.built import Site


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *words: CliRunner().invoke(app, words)


def test_a_new_project_builds_without_a_warning(run, tmp_path):
    assert run("new", "games/my rules").exit_code == 0
    answer = json.loads(run("build", "-C", "games/my rules", "--format", "json").stdout)
    assert answer["diagnostics"] == []
    assert answer["passed"] > 0
    assert Site(tmp_path / "games/my rules/site").faults() == []


def test_it_has_a_workflow_for_github_pages(run, tmp_path):
    run("new", "x")
    jobs = yaml.safe_load((tmp_path / "x/.github/workflows/pages.yml").read_bytes())["jobs"]
    steps = jobs["build"]["steps"]
    restoring = steps[steps.index({"run": "rulepress build --format github"}) - 1]
    assert restoring["with"]["path"] == "build/cache"
    assert jobs["deploy"]["steps"][0]["uses"].startswith("actions/deploy-pages")


def test_its_actions_run_on_node_24(run, tmp_path):
    first = {
        "cache": 5,
        "checkout": 5,
        "upload-artifact": 6,
        "setup-python": 6,
        "upload-pages-artifact": 5,
        "deploy-pages": 5,
    }
    run("new", "x")
    used = re.findall(
        r"actions/(.+)@v(.+)", (tmp_path / "x/.github/workflows/pages.yml").read_text()
    )
    assert {name for name, version in used if int(version) >= first[name]} == first.keys()


def requirement(run, tmp_path, monkeypatch, origin):
    read = metadata.PathDistribution.read_text

    def read_text(self, name):
        return json.dumps(origin) if name == "direct_url.json" else read(self, name)

    monkeypatch.setattr(metadata.PathDistribution, "read_text", read_text)
    run("new", "x")
    return (tmp_path / "x/requirements.txt").read_text().splitlines()[-1]


def test_it_pins_the_public_repository_that_rulepress_came_from(run, tmp_path, monkeypatch):
    origin = {"url": "https://example.org/rulepress", "vcs_info": {"commit_id": "abc"}}
    line = requirement(run, tmp_path, monkeypatch, origin)
    assert line == "rulepress[pdf] @ git+https://example.org/rulepress@abc"


@pytest.mark.parametrize("url", ["file:///clone", "https://me:secret@example.org/rulepress"])
def test_otherwise_it_holds_a_copy_of_rulepress(run, tmp_path, monkeypatch, url):
    line = requirement(run, tmp_path, monkeypatch, {"url": url, "vcs_info": {"commit_id": "abc"}})
    assert line.endswith(".whl[pdf]")
    with zipfile.ZipFile(tmp_path / "x" / line.removesuffix("[pdf]")) as wheel:
        assert {"rulepress/cli/commands.py", "rulepress_theme/main.html"} < set(wheel.namelist())
        (copy,) = metadata.distributions(path=[wheel.filename])
        assert "pdf" in copy.metadata.get_all("Provides-Extra")
        assert copy.entry_points.select(group="console_scripts").names == {"rulepress"}


def test_it_joins_an_existing_folder_and_replaces_nothing(run, tmp_path):
    (tmp_path / ".gitignore").write_text("mine")
    assert run("new", ".", "--book", "knave").exit_code == 0
    assert (tmp_path / ".gitignore").read_text() == "mine"
    assert run("check", "--book", "knave").exit_code == 0


@pytest.mark.parametrize("taken", ["x", "x/mkdocs.yml", "x/mkdocs.yaml", "x/rules_src/a"])
def test_it_refuses_a_place_that_is_taken(run, tmp_path, taken):
    (tmp_path / taken).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / taken).write_text("mine")
    assert "error[cannot-write]" in run("new", "x").stderr
    assert Site(tmp_path).files() == {taken: b"mine"}


@pytest.mark.parametrize("book", ["../up", "_hidden", "a/b"])
def test_it_refuses_an_id_that_is_no_books(run, tmp_path, book):
    assert run("new", "x", "--book", book).exit_code == 1
    assert not (tmp_path / "x").exists()


@pytest.mark.parametrize(
    ("folder", "id", "title"),
    [
        ("camping", "camping", "Camping"),
        ("Cats & Rats: 2e", "cats-rats-2e", "Cats & Rats 2e"),
        ("1984", "1984", "1984"),
        ("Грибы", "грибы", "Грибы"),
        ("assets", "my-game", "Assets"),
        ("+++", "my-game", "My Game"),
    ],
)
def test_the_book_and_the_site_are_named_after_the_folder(run, tmp_path, folder, id, title):
    run("new", folder)
    assert yaml.safe_load((tmp_path / folder / "mkdocs.yml").read_bytes())["site_name"] == title
    book = tmp_path / folder / "rules_src" / id
    assert (book / "book.yaml").read_text("utf-8").startswith(f"title: {title}\n")
    assert (book / "index.md").read_text("utf-8").startswith(f"# {title}\n")
    assert run("check", "--strict", "-C", folder).exit_code == 0
