"""An import keeps pages, pictures and values, or says what it could not."""

import base64
import io
import zipfile

import pytest

SVG = b'<svg xmlns="http://www.w3.org/2000/svg"/>'
ENCODED = base64.b64encode(SVG).decode()


@pytest.mark.parametrize("name", ["index.md", "Index.md", "_index.md", "README.md"])
def test_a_subfolder_keeps_its_own_page(bring, name):
    assert bring({"a.md": "[Go](part/)", f"part/{name}": "Opening.", "part/x.md": "X."}) == []
    assert bring.names() == ["a.md", "book.yaml", "part/index.md", "part/x.md"]
    assert bring.source("a.md") == "[Go](part/index.md)\n"


@pytest.mark.parametrize(
    "typed",
    [
        f"![](data:image/svg+xml;base64,{ENCODED})",
        f"![][a]\n\n[a]: <data:image/svg+xml;base64,{ENCODED.rstrip('=')}>",
        f'<img src="data:image/svg+xml;charset=utf-8;base64,{ENCODED}">',
        f"<img src='data:image/svg+xml;utf8,{SVG.decode()}'>",
    ],
)
def test_a_picture_in_the_text_becomes_a_file(bring, typed):
    assert bring({"a.md": typed}) == []
    name = bring.names()[-1]
    assert bring.source(name) == SVG.decode()
    assert name in bring.source("index.md")


def test_data_that_is_no_picture_is_told(bring):
    found = bring({"a.md": "A.\n\n![](data:image/x-emf;base64,AAAA)"})
    assert [each[:2] for each in found] == [("lost-in-import", "old/a.md:3")]


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("![[a b.svg|64]]", "![[art/a b.svg|64]]"),
        ("![[a b.svg|Wolf|64x32]]", "![[art/a b.svg|Wolf|64x32]]"),
        ("![Wolf|64](art/a%20b.svg)", "![[art/a b.svg|Wolf|64]]"),
        ("![64](<art/a b.svg>)", "![[art/a b.svg|64]]"),
        ("![](art/a%20b.svg =64x)", "![[art/a b.svg|64]]"),
        ("![](art/a%20b.svg){width=64}", "![[art/a b.svg|64]]"),
        ('![](art/a%20b.svg){: width="1in" height="32px" }', "![[art/a b.svg|96x32]]"),
        ("![](art/a%20b.svg =x32)", '<span><img src="art/a%20b.svg" alt="" height="32"></span>'),
        (
            "![A](//x.example/a){width=50%}",
            '<span><img src="//x.example/a" alt="A" width="50%"></span>',
        ),
        ("![Map 2](art/a%20b.svg)", "![Map 2](art/a%20b.svg)"),
        ("| a |\n|-|\n| ![A\\|64](art/a%20b.svg) |", "| a |\n|-|\n| ![[art/a b.svg\\|A\\|64]] |"),
    ],
)
def test_a_picture_keeps_its_size(bring, typed, written):
    assert bring({"a.md": typed, "art/a b.svg": SVG}) == []
    assert bring.source("index.md") == f"{written}\n"


def test_escapes_and_unseen_spaces_make_no_other_value(bring):
    text = (
        "# Gear\n\n| Item | Bo\u200bnus | Cost | Loot |\n|\u00a0---|---|---|---|\n"
        "| War\u00a0axe \\(big\\) | \\+1 | 1000\u200b | 2d6\\*10 |\n"
        "| Club\u200b | \\-2 | \\- | d4\\+1 |\n| Net | &#43;0 | １２ | d4&nbsp; |\n"
    )
    assert bring({"a.md": text}) == []
    assert bring.roll('[gear["War axe (big)"], gear["Club"], gear["Net"]]') == [
        {"item": "War axe (big)", "bonus": 1, "cost": 1000, "loot": "2d6*10"},
        {"item": "Club", "bonus": -2, "cost": None, "loot": "d4+1"},
        {"item": "Net", "bonus": 0, "cost": 12, "loot": "d4"},
    ]


def test_a_link_finds_an_anchor_with_signs_in_it(bring):
    assert bring({"a.md": "[Go](b.md#kit-&-\\(cost\\))", "b.md": "## Gear {#kit-&-(cost)}"}) == []
    assert bring.source("a.md") == "[Go](b.md#kit-%26-%28cost%29)\n"


@pytest.mark.parametrize(
    ("heading", "title"),
    [("Faster. Louder. Better!", "Old"), ("Home", "Old"), ("Dr. Doom!", "Dr. Doom!")],
)
def test_a_slogan_is_no_title(bring, heading, title):
    bring({"README.md": f"# {heading}", "b.md": "B."})
    assert bring.source("book.yaml") == f"title: {title}\n"


def test_an_encoding_can_be_named(bring):
    bring.folder.mkdir()
    (bring.folder / "finds.csv").write_bytes("d2;Находка\n1;Меч\n2;Щит\n".encode("cp1251"))
    (bring.folder / "a.md").write_bytes("# Путь\n".encode("cp1251"))
    (bring.folder / "b.md").write_bytes("# Дом\n".encode())
    options = ("--book", "new", "--encoding", "windows-1251")
    assert bring.project.json("import", str(bring.folder), *options)["diagnostics"] == []
    assert (bring.source("a.md"), bring.source("b.md")) == ("# Путь\n", "# Дом\n")
    assert bring.roll("finds().находка", "1") == "Меч"


def test_a_damaged_archive_is_refused_whatever_its_compression(bring):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_LZMA) as archive:
        archive.writestr("a.md", str(list(range(999))))
    content.getbuffer()[60:80] = b"\xff" * 20
    assert "cannot unpack `a.zip`" in bring.refusal("a.zip", content.getvalue())


def test_the_key_of_a_json_object_is_kept_beside_its_own_field_named_key(bring):
    songs = '{"reel": {"name": "Hop", "key": "C"}, "dirge": {"name": "Woe", "key": "D"}}'
    bring({"songs.json": songs})
    assert bring.roll('[songs["Woe"].key, songs["Woe"].key_2]') == ["D", "dirge"]


@pytest.mark.parametrize("decimals", ["12345678", "123456789"])  # 30 digits are a number's limit
def test_a_long_number_in_json_keeps_all_its_digits(bring, decimals):
    digits = f"1234567890123456789012.{decimals}"
    bring({"sums.json": f'[{{"name": "All", "size": {digits}}}]'})
    assert digits in bring.source("sums.yaml")


def test_convert_puts_no_comment_into_code_that_shows_one(project):
    prose = "<!-- the reeve did it -->\n\nType `<!--0-->` or `<!--7-->`.\n\n"
    project.write({"sea.md": f"{prose}| d2 | Wind |\n|-|-|\n| 1 | Calm |\n| 2 | Gale |\n"})
    assert project.run("convert", "sea").exit_code == 0
    assert (project.root / "rules_src/demo/sea.md").read_text().startswith(f"{prose}![[")
