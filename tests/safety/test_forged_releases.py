"""A release that was edited and sealed again is refused, or else is harmless."""

import json
import shutil
from hashlib import sha256

import pytest

from releases.frozen import HERE, seal_again
from releases.test_store import EVERY_FEATURE
from rulepress.backends.javascript.module import print_module as print_javascript
from rulepress.backends.python.package import print_module as print_python
from rulepress.diagnostics import Refusal
from rulepress.ir.lowering import lower_book
from rulepress.project.driver import Project
from rulepress.project.run import Run

FORGED = "\"'><img src=x onerror=forged()>/../{{forged}}"
UNREADABLE = "release-unreadable"


class Release:
    """The one release of the book `demo`, whose JSON a test may change."""

    def __init__(self, project):
        self.project, self.folder = project, project.root / "rules_src/demo/_releases/1.0.0"
        self.book = json.loads((self.folder / "book.json").read_bytes())

    def opened(self):
        """Seal it again, and return its book, or else the code with which it is refused."""
        seal_again(self.folder, self.book)
        try:
            return Project(self.project.root, Run()).edition("demo", "1.0.0").book
        except Refusal as refusal:
            (fault,) = refusal.diagnostics
            return fault.code


def texts(data, field="book"):
    """Yield each text in the JSON: its holder, its key, and a name like `link.target.path`."""
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        own = (
            f"{data.get('$') or data.get('kind', field)}.{key}" if isinstance(data, dict) else field
        )
        if isinstance(value, dict | list):
            yield from texts(value, own)
        elif isinstance(value, str):
            yield data, key, own


@pytest.fixture
def release(project):
    project.write(EVERY_FEATURE).release("1.0.0")
    return Release(project)


@pytest.fixture
def old_release(project):
    shutil.copytree(HERE / "format_1/ferry", project.root / "rules_src/demo", dirs_exist_ok=True)
    return Release(project)


@pytest.fixture
def kennel(project):
    shutil.copytree(HERE / "format_2/kennel", project.root / "rules_src/demo", dirs_exist_ok=True)
    return Release(project)


@pytest.mark.parametrize(
    "forge",
    [
        lambda book: book["ally"]["fields"][1].update(type={"kind": "record", "record": "ally"}),
        lambda book: book["ally"]["fields"][1].update(type={"kind": "record", "record": "size"}),
        lambda book: book["attack"]["fields"][-1]["formula"][-1].update(name="usual"),
        lambda book: book["attack"]["fields"][-1]["formula"][-1].update(name="open"),
        lambda book: book["attack"].pop("weighed"),
        lambda book: book["wolf_size"]["value"]["fields"].update(huge=True),
    ],
)
def test_a_forged_record_is_refused(kennel, forge):
    assert kennel.opened().title
    forge(kennel.book["definitions"])
    assert kennel.opened() == UNREADABLE


@pytest.mark.parametrize("which", ["release", "old_release", "kennel"])
def test_no_forged_text_becomes_code(request, which):
    release = request.getfixturevalue(which)
    assert release.opened().title
    for holder, key, field in {each[2]: each for each in texts(release.book)}.values():
        own, holder[key] = holder[key], "forged()"
        if (book := release.opened()) not in (UNREADABLE, "release-edited"):
            try:
                lowered = lower_book(book)
                python, javascript = print_python(lowered), print_javascript(lowered)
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
    free = ("title", "prose", "credit", "outcomes.text", "unit", "label", "anchor", "anchor.name")
    for holder, key, field in texts(release.book):
        if field.endswith(free) or ".anchors." in field or ".prose." in field:
            holder[key] += FORGED
    seal_again(release.folder, release.book)
    site = release.project.build()
    pages = [page for name, page in site.files().items() if name.endswith(".html")]
    assert any(b"forged" in page for page in pages)
    assert not any(b"<img src=x" in page or b' onerror="' in page for page in pages)


@pytest.mark.parametrize(
    ("field", "old_field", "forged"),
    [
        ("binary.operator", "Binary.operator", "+ print() +"),
        ("function.name", "Function.name", "eval()"),
        ("function.name", "Function.name", "mean"),
        ("local.name", "Local.name", "document"),
        ("field.name", "Field.name", "price\n"),
        ("row.table", "RowType.table", "nowhere"),
        ("throw.term", "Dice.text", "d6 + d8"),
        ("fraction.text", "Fraction.text", "1e999999999"),
        ("fraction.text", "Fraction.text", "1/0"),
        ("book.title", "Book.title", None),
        ("book.language", "Appearance.primary", "../../x"),
        ("book.pages.path", "Page.path", "../x"),
        ("book.pages.path", "Page.path", "c:/x"),
        ("book.pages.path", "Page.path", "x" * 300),
        ("table.rows.page", "Row.page", "javascript:alert(1)"),
        ("book.nav.children.page", "NavEntry.page", "javascript:alert(1)//"),
        ("link.target.path", "Target.path", "//example.test"),
    ],
)
@pytest.mark.parametrize("which", ["release", "old_release"])
def test_what_sources_could_not_have_made_is_refused(request, which, field, old_field, forged):
    release = request.getfixturevalue(which)
    for holder, key, _ in [each for each in texts(release.book) if each[2] in (field, old_field)]:
        holder[key] = forged
    assert release.opened() == UNREADABLE


def test_a_function_of_python_is_not_called(release):
    for holder, key, _ in [each for each in texts(release.book) if each[2] == "function.name"]:
        holder[key] = "eval"
    assert release.opened() == "release-too-new"


@pytest.mark.parametrize("change", [list.pop, list.clear, lambda parts: parts.append(parts[-1])])
def test_a_formula_or_a_row_of_the_wrong_length_is_refused(release, change):
    definitions = release.book["definitions"]
    for parts in (definitions["weather"]["roll"], definitions["gear"]["rows"][0]["cells"]):
        own = parts.copy()
        change(parts)
        assert release.opened() == UNREADABLE
        parts[:] = own


@pytest.mark.parametrize("address", ["x.html", "x.md", "../x.png"])
def test_a_file_that_could_do_harm_is_refused(release, address):
    name = release.book["files"][address] = sha256(b"<p>").hexdigest()
    (release.folder.parent / "files" / f"{name}.{address.rpartition('.')[2]}").write_bytes(b"<p>")
    assert release.opened() == UNREADABLE
