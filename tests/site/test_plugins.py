"""A project's own plugins and hooks."""

import pytest

HOOK = """
    from pathlib import Path
    import jinja2

    def on_page_markdown(markdown, page, **_):
        assert Path(page.file.abs_src_path).is_file()
        edition = Path(__file__).with_name("edition.txt").read_text()
        return jinja2.Template(markdown.replace("STAMP", edition)).render()

    def on_post_build(config):
        pages = len(list(Path(config.site_dir).rglob("index.html")))
        Path(config.site_dir, "count.txt").write_text(str(pages))
    """


def test_a_hook_sees_the_real_pages_on_every_build_and_runs_none_of_their_text(project):
    project.write({"a.md": "# A \\{{ 6 * 7 }}\n\nEdition STAMP. \\{{ 2 + 3 }} {% if %}\n"})
    project.put({"mkdocs.yml": "hooks: [stamp.py]\n", "stamp.py": HOOK})
    for edition in ("one", "two"):
        site = project.put({"edition.txt": edition}).build("--strict")
        shown = f"A {{{{ 6 * 7 }}}} Edition {edition}. {{{{ 2 + 3 }}}} {{% if %}}"
        assert site.article("demo/draft/a").text == shown
    pages = list(project.root.glob("site/demo/draft/**/index.html"))
    assert (project.root / "site/demo/draft/count.txt").read_text() == str(len(pages))
    assert site.faults() == []


def test_one_that_fails_is_a_warning_at_its_line_and_the_others_still_run(project):
    files = {
        "mkdocs.yml": "plugins:\n  - offline: {enabled: maybe}\nhooks: [a.py, b.py, c.py]\n",
        "a.py": "\nimport no_such_module\n",
        "b.py": "def on_page_content(html, **_):\n    html\n    raise KeyError('b')\n",
        "c.py": "def on_post_page(output, **_):\n    return output.replace('STAMP', 'seven')\n",
    }
    found = project.write({"a.md": "STAMP"}).put(files).json("build")["diagnostics"]
    places = [(each["severity"], each["file"], each["line"]) for each in found]
    assert places == [("warning", "a.py", 1), ("warning", "b.py", 3), ("warning", "mkdocs.yml", 2)]
    assert "seven" in project.page("demo/draft/a")


@pytest.mark.parametrize("setting", ["hooks: [none.py]", "plugins: [no-such-plugin]"])
def test_check_warns_of_one_that_is_not_there(project, setting):
    found = project.put({"mkdocs.yml": setting}).diagnostics()
    assert [(str(each.severity), str(each.code)) for each in found] == [
        ("warning", "unused-setting")
    ]


def test_check_runs_no_hook(project):
    project.put({"mkdocs.yml": "hooks: [a.py]", "a.py": "open(__file__ + '.ran', 'w').close()"})
    assert project.diagnostics() == []
    assert not (project.root / "a.py.ran").exists()
