"""A hack is published as a whole book, with its parent's credit and none of its secrets."""

import io
import shutil

import openpyxl
import pytest

from support.hacks import write_hack
from support.scratch import Scratch

PARENT = {
    "book.yaml": "title: Delve\nlicense: '[CC BY](https://example.org/by)'\ncredit: By Ann */.\n",
    "inn.md": """
        # Inn

        Beds cost {{ price }}. <!-- unsaid plot -->

        ![[guests#Tinker]]

        ![[_notes#Open]]
    """,
    "_notes.md": "## Open\n\nKnock twice.\n\n## Closed\n\nUnsaid cellar.\n",
    "plot.md": "---\nhidden: true\n---\n# Plot\n\nUnsaid villain. ![Map](lair.svg)\n",
    "lair.svg": "<svg><title>unsaid lair</title></svg>",
    "gear.csv": "name,cost,unsaid\nRope,2,unsaid supplier\nLamp,5,\n",
    "data.yaml": """
        # unsaid remark
        constants:
          price: 2
          bribe: {value: 7771, hidden: true, title: Secret bribe}
        tables:
          gear: {source: gear.csv, unused: [unsaid], columns: {name: text, cost: int}}
          doors:
            columns: {name: text, trap: {type: text, hidden: true}}
            rows: [[Oak, secret needle], [Iron, secret gas]]
          guests: {hidden: true, columns: {name: text}, rows: [Tinker, Secret spy, Secret thief]}
        rules:
          ambush: {hidden: true, result: d6, examples: [{text: Secret odds, rolls: [1], expect: 1}]}
    """,
}
HOUSE = """
    constants: {price: 3, bribe: 7772}
    tables:
      doors: {amend: {change: {Oak: {trap: secret pit}}, remove: [Iron]}}
      guests: {amend: {remove: [Secret thief]}}
    rules: {ambush: {result: d8}}
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """A hack with a release, whose parent and own sources are both gone."""
    project = Scratch(tmp_path_factory.mktemp("hack")).write(PARENT)
    project.release("1.0.0")
    write_hack(project, {"house.yaml": HOUSE}, "credit: Hacked by Bo.")
    project.release("1.0.0", "--book", "hack")
    shutil.rmtree(project.root / "rules_src/demo")
    for name in ("book.yaml", "house.yaml"):
        (project.root / "rules_src/hack" / name).unlink()
    return project.put({"mkdocs.yml": "extra: {downloads: [json, csv, javascript]}\n"})


@pytest.fixture(scope="module")
def site(project):
    return project.build("--strict")


def test_its_release_opens_whole_without_its_parent(project, site):
    assert "Beds cost 3." in site.article("hack/1.0.0/inn").text
    assert "Knock twice." in site.article("hack/1.0.0/inn").text
    assert "2 → 3" in site.article("hack/1.0.0/differences").text
    changes = project.json("diff", "demo@1.0.0", "1.0.0")["changes"]
    assert ("price", 2, 3) in [(each["id"], each["old"], each["new"]) for each in changes]


def test_what_the_parent_hid_stays_hidden(project, site):
    words = (b"secret", b"unsaid", b"7771", b"7772", b"7,77", b"ambush")
    own = {at: data.lower() for at, data in site.files().items() if "/assets/java" not in at}
    assert [(at, word) for at in own for word in words if word in own[at]] == []
    frozen = (project.root / "rules_src").rglob("*.*")
    assert [p for p in frozen if p.is_file() and b"unsaid" in p.read_bytes().lower()] == []


@pytest.mark.parametrize("kind", ["python", "javascript", "json", "csv", "xlsx", "foundry"])
def test_every_export_carries_the_licence_and_the_credit(project, tmp_path, kind):
    assert project.run("export", kind, "--out", str(tmp_path)).exit_code == 0
    content = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    if kind == "xlsx":
        content = openpyxl.load_workbook(io.BytesIO(content)).properties.description.encode()
    for words in (b"Hacked by Bo.", b"By Ann", b"https://example.org/by"):
        assert words in content
