"""A release that was edited and sealed again is refused, or else is harmless."""

import json
from hashlib import sha256

import pytest

from releases.test_store import EVERY_FEATURE
from rulepress.backends.javascript.module import print_module as print_javascript
from rulepress.backends.python.package import print_module as print_python
from rulepress.diagnostics import Refusal
from rulepress.ir.lowering import lower_book
from rulepress.project.driver import Project
from rulepress.project.run import Run

FORGED = "\"'><img src=x onerror=forged()>/../{{forged}}"


class Release:
    def __init__(self, project):
        project.write(EVERY_FEATURE).release("1.0")
        self.project, self.folder = project, project.root / "rules_src/demo/_releases/1.0"
        self.book = json.loads((self.folder / "book.json").read_bytes())

    def seal(self):
        content = json.dumps(self.book).encode()
        manifest = json.loads((self.folder / "release.json").read_bytes())
        del manifest["seal"]
        manifest["book"] = sha256(content).hexdigest()
        manifest["seal"] = sha256(json.dumps(manifest, sort_keys=True).encode()).hexdigest()
        (self.folder / "book.json").write_bytes(content)
        (self.folder / "release.json").write_text(json.dumps(manifest))

    def thawed(self):
        self.seal()
        try:
            return Project(self.project.root, Run()).edition("demo", "1.0").book
        except Refusal as refusal:
            assert [each.code for each in refusal.diagnostics] == ["release-edited"]
            return None


def texts(data, field=""):
    """Each text in the JSON, as its holder, its key there, and the field that it belongs to."""
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        own = f"{data['$']}.{key}" if isinstance(data, dict) else field
        if isinstance(value, dict | list):
            yield from texts(value, own)
        elif isinstance(value, str) and key != "$":
            yield data, key, own


@pytest.fixture
def release(project):
    return Release(project)


def test_no_forged_text_becomes_code(release):
    assert release.thawed()
    for holder, key, field in {each[2]: each for each in texts(release.book)}.values():
        own, holder[key] = holder[key], "forged()"
        if book := release.thawed():
            try:
                python, javascript = (
                    print_python(lower_book(book)),
                    print_javascript(lower_book(book)),
                )
            except (LookupError, ValueError):
                python = javascript = ""
            assert "forged" not in names_in(compile(python, field, "exec")), field
            for line in javascript.splitlines():
                before, found, _ = line.partition("forged()")
                assert not found or before.count('"') % 2 or "*" in before, field
        holder[key] = own


def names_in(code):
    inner = (each for each in code.co_consts if hasattr(each, "co_names"))
    return {*code.co_names}.union(*map(names_in, inner))


def test_no_forged_text_becomes_html(release):
    free = ("title", "parts", "unit", "label", "anchor", "Anchor.name")
    for holder, key, field in texts(release.book):
        if field.endswith(free) or (field == "Page.anchors" and key == 1):
            holder[key] += FORGED
    release.seal()
    site = release.project.build()
    pages = [page for name, page in site.files().items() if name.endswith(".html")]
    assert any(b"forged" in page for page in pages)
    assert not any(b"<img src=x" in page or b' onerror="' in page for page in pages)


@pytest.mark.parametrize(
    ("field", "forged"),
    [
        ("Binary.operator", "+ print() +"),
        ("Function.name", "eval"),
        ("Local.name", "document"),
        ("Fraction.text", "1e999999999"),
        ("Book.language", "../../x"),
        ("Page.path", "../x"),
        ("Page.path", "c:/x"),
        ("Page.path", "x" * 300),
        ("Row.page", "javascript:alert(1)"),
        ("NavEntry.page", "javascript:alert(1)//"),
        ("Target.path", "//example.test"),
    ],
)
def test_what_sources_could_not_have_made_is_refused(release, field, forged):
    for holder, key, _ in [each for each in texts(release.book) if each[2] == field]:
        holder[key] = forged
    assert release.thawed() is None


def test_a_page_of_html_among_its_files_is_refused(release):
    (release.folder / "files/x.html").write_bytes(b"<p>")
    release.book["files"].append(["x.html", sha256(b"<p>").hexdigest()])
    assert release.thawed() is None
