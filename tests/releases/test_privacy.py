"""What an author hid reaches no published file.

`with_comments` has the word "secret" in a comment at every place that takes text. Its release was
frozen by a Rulepress that kept comments, so never freeze it again.
"""

import shutil
from pathlib import Path

import pytest

from rulepress.util.choices import DOWNLOADABLE
from support.files import holding

BOOK = Path(__file__).parent / "with_comments"


@pytest.fixture
def inn(project):
    shutil.copytree(BOOK, project.root / "rules_src/demo", dirs_exist_ok=True)
    return project


def test_no_published_file_holds_a_comment(inn):
    downloads = f"extra:\n  downloads: [{', '.join(DOWNLOADABLE)}]\n"
    inn.put({"mkdocs.yml": "site_url: https://example.org/\n" + downloads})
    inn.edit("data.yaml", "Heavy", "Light")
    inn.release("1.1.0", "--notes", "Second. <!-- secret notes -->")
    inn.edit("data.yaml", "A tinker", "A tailor")
    site = inn.build()
    made = (path for path in (inn.root / "build").rglob("*.py"))
    files = site.files() | {str(path.relative_to(inn.root)): path.read_bytes() for path in made}
    files["book.json"] = (inn.root / "rules_src/demo/_releases/1.1.0/book.json").read_bytes()
    assert holding("secret", files) == []
    kinds = {Path(name).suffix for name in holding("tinker", files)}
    assert kinds >= {".html", ".js", ".json", ".py", ".csv", ".xml", ".pdf"}
    assert site.faults() == []
    shown = site.article("demo/1.0.0/inn").text
    assert "Beds cost 2 coin.[1] Write <!-- this --> for a note." in shown
    assert "The cellar is dry. It is cold." in shown


def test_the_sources_of_an_old_release_are_no_change_even_with_other_comments(inn):
    for name in ("inn.md", "data.yaml", "gear.csv", "book.yaml"):
        inn.edit(name, "secret", "another")
    assert inn.json("diff", "1.0.0")["changes"] == []
    assert "draft" not in inn.build().folders("demo")


def test_markdown_is_published_only_as_a_page(project):
    names = ["_private.md", "b.markdown", "c.md.txt", "d.MDX"]
    project.write({"a.md": "# A\n\n[More](_private.md)\n"} | dict.fromkeys(names, "secret"))
    assert [each.code for each in project.diagnostics()] == ["unsafe-file"] * len(names)
    assert holding("secret", project.build().files()) == []


def test_a_file_that_only_a_hidden_page_shows_is_not_published(project):
    plot = "---\nhidden: true\n---\n![[lair.png]] ![](art/boss.png) <img src=map.png> [[gone]]\n"
    pictures = dict.fromkeys(["lair.png", "art/boss.png", "map.png", "spare.png"], b"x")
    project.write({"plot.md": plot, "town.md": "![[map.png]]"} | pictures)
    assert set(project.book().files) == {"map.png", "spare.png"}
