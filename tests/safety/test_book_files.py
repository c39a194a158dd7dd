"""A book's other files cannot run, and its names fit any disk."""

import pytest

from rulepress.frontend.source.attachments import danger_in_file
from rulepress.site.theme import Theme

SVG = '<svg xmlns="http://www.w3.org/2000/svg" xmlns:l="http://www.w3.org/1999/xlink">{}</svg>'


def codes(project):
    return [each.code for each in project.diagnostics()]


@pytest.mark.parametrize(
    "svg",
    [
        SVG.format("<script>alert(1)</script>"),
        SVG.format('<s:script xmlns:s="http://www.w3.org/2000/svg"/>'),
        SVG.format('<g onload="alert(1)"/>'),
        SVG.format('<a l:href=" java&#9;script:alert(1)"/>'),
        SVG.format('<use href="data:image/svg+xml,x"/>'),
        SVG.format('<a><set attributeName="l:href" to="javascript:alert(1)"/></a>'),
        SVG.format("<foreignObject/>"),
        SVG.format('<img xmlns="http://www.w3.org/1999/xhtml"/>'),
        '<?xml-stylesheet href="a.txt" type="text/xsl"?>' + SVG,
        '<!DOCTYPE svg [<!ENTITY a "b">]>' + SVG,
        '<?xml version="1.0" encoding="none"?>' + SVG,
        "<svg",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_an_svg_that_could_run(svg, encoding):
    assert danger_in_file("map.SVG", svg.encode(encoding))


def test_only_harmless_files_are_published(project):
    drawing = SVG.format('<style>g{fill:red}</style><use l:href="#a"/><a href="https://a.test"/>')
    active = ["a/index.html", "b.xhtml", "c.js", "d.xml", "e.svg", "f.svgz", "g"]
    project.write({"a.md": "Mine.", "map.svg": drawing, "sheet.pdf": "%PDF"})
    project.write(dict.fromkeys(active, SVG.format("<script>alert('run')</script>")))
    assert codes(project) == ["unsafe-file"] * len(active)
    files = project.build().files()
    assert files["demo/draft/map.svg"] == drawing.encode()
    assert b"Mine." in files["demo/draft/a/index.html"]
    assert not any(b"alert('run')" in content for content in files.values())


@pytest.mark.parametrize(
    "files",
    [
        {"t.yaml": f"tables: {{t: {{page: _t.md, columns: {{a: text}}, rows: [[{'剣' * 90}]]}}}}"},
        {"a.md": f"---\nformerly: {'a' * 300}\n---\nA."},
        {"/".join(["a" * 150] * 5) + ".md": "A."},
    ],
)
def test_an_address_too_long_for_a_disk(project, files):
    assert codes(project.write({"_t.md": "A row.", **files})) == ["limit"]


@pytest.mark.parametrize(
    "names",
    [("Map.png", "map.png"), ("Art/a.md", "art/b.md"), ("a b/Map.png", "a-b/map.png")],
)
def test_names_that_differ_only_in_case(project, names):
    assert codes(project.write(dict.fromkeys(names, "A."))) == ["address-clash"]


def test_folders_that_link_to_each_other_have_an_end(project):
    book = project.write({"a/x.md": "X.", "b/y.md": "Y."}).root / "rules_src/demo"
    for link, target in {"a/1": "../b", "a/2": "../b", "b/1": "../a", "b/2": "../a"}.items():
        (book / link).symlink_to(target)
    assert codes(project) == []


def test_a_release_is_not_written_through_a_link(project):
    (project.root / "outside").mkdir()
    (project.root / "rules_src/demo/_releases").symlink_to(project.root / "outside")
    assert project.run("release", "1.0").exit_code == 1
    assert not any((project.root / "outside").iterdir())


def test_the_overlay_shows_an_error_as_text():
    overlay = Theme(None).render("book/overlay.html", errors=["</pre><script>run()</script>"])
    assert "&lt;script&gt;run()" in overlay
    assert "<script>run()" not in overlay
