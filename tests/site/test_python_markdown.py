"""Books with `markdown: mkdocs`."""

import json
import sys

import pytest
from pypdf import PdfReader

from releases.frozen import seal_again
from rulepress.errata import Pairing, compare
from support.marked import assert_faults
from support.scratch import Scratch

BOOK = {"book.yaml": "title: Demo\nmarkdown: mkdocs\n", "data.yaml": "constants: {reach: 7}\n"}
SETTINGS = """
    markdown_extensions:
      - extra
      - admonition
      - codehilite
      - pymdownx.b64
      - pymdownx.details
      - pymdownx.arithmatex
      - pymdownx.snippets: {auto_append: [_short.md]}
      - pymdownx.tasklist: {custom_checkbox: true}
      - pymdownx.tabbed:
          slugify: !!python/object/apply:os.system [exit 1]
      - pymdownx.emoji:
          emoji_generator: !!python/name:material.extensions.emoji.to_svg
      - pymdownx.superfences:
          custom_fences:
            - name: mermaid
              class: mermaid
              format: !!python/name:pymdownx.superfences.fence_code_format
    """
SEA = r"""
    # Sea { .wide }

    === "Calm"

        Row {{ reach }} miles. <!-- the kraken wakes -->

    ===+ "Storm"

        Lose HP.[^1] [Top](#gale){ .md-button onclick="steal()" }

        --8<-- "_parts.md:rope"

    ## Gale {: #gale .big }

    :material-sword: :smile: $\frac{{a}}{2}$ $\href{javascript:steal()}{b}$

    - [x] Bail

    ```mermaid
    graph LR; A-->B
    ```

    <input type="text" name="secret"> <label for="__drawer">Menu</label> <your name>

    [^1]: At once.
    """
PARTS = "Not this.\n<!-- --8<-- [start:rope] -->\nWear a [rope](data.md).\n--8<-- [end:rope]\n"


def book(project, settings=SETTINGS):
    return project.write(BOOK).put({"mkdocs.yml": settings})


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    project = book(Scratch(tmp_path_factory.mktemp("mkdocs")))
    project.write({"sea.md": SEA, "_parts.md": PARTS, "_short.md": "*[HP]: Hull points\n"})
    project.release("1.0.0")
    # The release must need neither the snippets nor mkdocs.yml.
    project.write({"sea.md": "Gone.", "_parts.md": "", "_short.md": ""}).put({"mkdocs.yml": ""})
    return project, project.build().article("demo/1.0.0/sea")


def test_tabs_hold_values_links_and_snippets(released):
    _, page = released
    assert page.one(".tabbed-labels").texts("label") == ["Calm", "Storm"]
    assert page.texts(".tabbed-block") == ["Row 7 miles.", "Lose HP.1 Top Wear a rope."]
    inputs = page.one(".tabbed-set").all("input")
    assert [each["id"] for each in inputs] == [e["for"] for e in page.all("label")[:2]]
    assert [bool(each["checked"]) for each in inputs] == [False, True]
    assert page.links()["rope"] == "../data/"


def test_attributes_abbreviations_icons_maths_and_diagrams_are_drawn(released):
    _, page = released
    assert page.one(".md-button")["href"] == "#gale"
    assert [(e["id"], e.text) for e in (page.one("h1"), page.one("h2"))] == [
        ("sea", "Sea"),
        ("gale", "Gale"),
    ]
    assert page.one("abbr")["title"] == "Hull points"
    assert page.one(".twemoji").one("svg") and "😄" in page.text
    assert page.one("mfrac").text == "a2"
    assert page.one(".mermaid").text == "graph LR; A-->B"
    assert page.one(".task-list-item").one("input")["type"] == "checkbox"


def test_nothing_runs_leaks_or_is_fetched(released):
    project, page = released
    values = [value for each in page for key, value in each.attributes.items() if key != "alttext"]
    assert [v for v in values if v and ("steal" in v or "__drawer" in v or "https:" in v)] == []
    assert '<input type="text" name="secret">' in page.text and "<your name>" in page.text
    files = [
        *project.root.glob("site/demo/**/*.*"),
        *project.root.glob("rules_src/*/_rel*/*/*.json"),
    ]
    assert [path for path in files if path.is_file() and b"kraken" in path.read_bytes()] == []


def test_an_export_has_each_tab_under_its_own_title(released, tmp_path):
    released[0].run("export", "json", "--at", "1.0.0", "--out", str(tmp_path / "book.json"))
    pages = json.loads((tmp_path / "book.json").read_bytes())["pages"]
    html = next(each["html"] for each in pages if each["path"] == "sea")
    assert html.index("Calm") < html.index("Row 7") < html.index("Storm") < html.index("Lose")
    assert "<input" not in html and "[sword]" in html


def test_the_pdf_has_tabs_icons_and_maths_as_words(released, tmp_path):
    released[0].run("export", "pdf", "--at", "1.0.0", "--out", str(tmp_path / "book.pdf"))
    text = " ".join(page.extract_text() for page in PdfReader(tmp_path / "book.pdf").pages)
    assert all(words in text for words in ("Storm", "[sword]", r"\frac", "At once."))


def test_faults_in_tabs_and_snippets_are_found_at_their_own_lines(project):
    (project.root / "outside.md").write_text("Secret.")
    tab = """
        === "Calm"

            {{ «unknown-name»nothing }} [x](#here) [y](#there)

            --8<-- "_fault.md"

            <!--
            --8<-- "_not_yet.md"
            -->

        - A list

              [is prose](«dead-link»nowhere.md)

        !!!note

            {{ «unknown-name»nobody }}

        [](){ #here }Words.
        { #there }

        --8<--
        «outside-sources»outside.md
        «outside-sources»../../outside.md
        «outside-sources»https://example.org/a.md
        «missing-file»_none.md
        «bad-embed: hidden»plot.md
        «bad-embed: no section»_fault.md:none
        rules_src/demo/_loop.md
        --8<--
        """
    files = {
        "a.md": tab,
        "_fault.md": "One.\n\nSee [two](«dead-link»two.md).\n",
        "_loop.md": '--8<-- "«cycle»rules_src/demo/_loop.md"\n',
        "plot.md": "---\nhidden: true\n---\nThe reeve did it.\n",
    }
    assert_faults(book(project), files)


@pytest.mark.parametrize(
    ("part", "shown"), [("2:3", "b\nc"), (":1", "a"), ("-1", "d"), ("1:1,4", "a\nd")]
)
def test_a_snippet_may_be_some_lines_of_a_file_that_is_then_not_published(project, part, shown):
    files = {"a.md": f'# A\n\n--8<-- "lines.txt:{part}"\n', "lines.txt": "a\nb\nc\nd\n"}
    made = book(project).write(files).book()
    assert made.page_at["a"].prose.parts[-1] == f"A\n\n{shown}"
    assert made.files == {}


def test_a_cell_of_several_lines_may_have_tabs(project):
    cell = json.dumps('=== "A"\n\n    {{ reach }} <!-- hush -->')
    table = f"tables:\n  t:\n    columns: {{name: text, note: text}}\n    rows: [[a, {cell}]]\n"
    (row,) = book(project).write({"t.yaml": table}).book().table("t").rows
    assert row.cells[1].endswith("7") and "hush" not in repr(row)


def test_snippets_that_multiply_are_refused(project):
    files = {f"_{n}.md": f'--8<-- "_{n + 1}.md"\n' * 10 for n in range(9)} | {"_9.md": "Ha."}
    found = book(project).write(files | {"a.md": '--8<-- "_0.md"'}).diagnostics()
    assert [str(each.code) for each in found] == ["limit"]


def test_a_release_loads_another_extension_only_while_mkdocs_yml_lists_it(project, monkeypatch):
    shouting = """
        import markdown
        class Shout(markdown.Extension):
            def __init__(self, **settings): pass
            def extendMarkdown(self, md): md.postprocessors.register(self, "shout", 0)
            def run(self, text): return text.replace("ahoy", "AHOY")
        makeExtension = Shout
        """
    monkeypatch.syspath_prepend(project.put({"shouting.py": shouting}).root)
    book(project, "markdown_extensions: [shouting: {key: s3cret}]").write({"a.md": "ahoy"})
    project.release("1.0.0")
    assert "AHOY" in project.build("--strict").article("demo/1.0.0/a").text
    assert "s3cret" not in (project.root / "rules_src/demo/_releases/1.0.0/book.json").read_text()
    del sys.modules["shouting"]
    assert "ahoy" in project.put({"mkdocs.yml": ""}).build().article("demo/1.0.0/a").text
    assert [str(each.code) for each in project.diagnostics()] == ["plugin-failed"]
    assert "shouting" not in sys.modules


def test_a_release_cannot_make_an_extension_read_or_write_files(project):
    secret, written = project.root / "secret.png", project.root / "written.css"
    secret.write_text("Secret.")
    book(project, "").write({"a.md": "Words."}).release("1.0.0")
    release = project.root / "rules_src/demo/_releases/1.0.0"
    stored = json.loads((release / "book.json").read_bytes())
    settings = json.dumps({"base_path": "/"})
    names = ["pymdownx.snippets", "pymdownx.b64", "codehilite", "attr_list"]
    stored["markdown_extensions"] = [{"name": name, "settings": settings} for name in names]
    fence = f'``` {{ .py full=true cssfile="{written}" }}\na\n```'
    stored["pages"][0]["prose"].append(f'\n\n--8<-- "{secret}"\n\n![a]({secret})\n\n{fence}')
    seal_again(release, stored)
    project.build()
    html = project.page("demo/1.0.0/a")
    assert "--8&lt;--" in html and "Secret." not in html and "base64" not in html
    assert not written.exists()


def test_an_extension_that_cannot_be_loaded_is_a_warning(project):
    book(project, "markdown_extensions:\n  - no_such\n  - pymdownx.keys: {colour: red}\n")
    found = [(str(each.severity), each.span.line) for each in project.diagnostics()]
    assert found == [("warning", 2), ("warning", 3)]


def test_errata_tell_of_a_change_of_extensions(project):
    old, new = (book(project, f"markdown_extensions: [{n}]").book() for n in ("abbr", "nl2br"))
    assert [each.new.text for each in compare(Pairing(old, new))] == ["Python-Markdown, nl2br"]
