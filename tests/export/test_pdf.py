import re
import shutil
import sys
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfReader

from support.scratch import Scratch

SAMPLES = Path(__file__).parents[2] / "rules_src"


class Printed:
    """A book exported as a PDF, and read back by another library."""

    def __init__(self, project, *options):
        self.file = project.root / "book.pdf"
        self.diagnostics = project.json("export", "pdf", "--out", str(self.file), *options)[
            "diagnostics"
        ]
        if self.file.exists():
            self.pdf = PdfReader(self.file)
            self.pages = [" ".join(page.extract_text().split()) for page in self.pdf.pages]
            self.text = " ".join(self.pages)

    def pages_with(self, words):
        return [number for number, text in enumerate(self.pages, 1) if words in text]

    @property
    def codes(self):
        return [each["code"] for each in self.diagnostics]


def picture(format):
    content = BytesIO()
    Image.new("RGB", (40, 3000), "red").save(content, format)
    return content.getvalue()


def squeezed(text):
    return re.sub(r"\W", "", text)


def test_a_release_has_cover_credits_contents_running_heads_and_bookmarks(project):
    settings = "title: Demo\ndescription: A small game\ncredit: By Ann\nlicense: Free to copy"
    project.write({"book.yaml": settings, "camp.md": "# Camp\n\n## Sleep\n\nOld words."})
    project.release("1.2")
    project.edit("camp.md", "Old", "New")
    book = Printed(project, "--at", "1.2")
    cover, credits, contents, camp, _ = book.pages
    assert "A small game" in cover
    assert "By Ann" in credits and "Free to copy" in credits
    assert re.search(r"Camp 4 Sleep[ .]+4", contents)
    assert "Ver. 1.2" in camp and "Old words." in camp
    _, chapter, (section,), index = book.pdf.outline
    assert (chapter.title, section.title, index.title) == ("Camp", "Sleep", "Index")


@pytest.mark.parametrize(
    ("paper", "size"), [("a4", (595, 842)), ("Letter", (612, 792)), ("a5", (420, 595))]
)
def test_paper(project, paper, size):
    sheets = Printed(project, "--paper", paper).pdf.pages
    assert {(round(each.mediabox.width), round(each.mediabox.height)) for each in sheets} == {size}


def test_a_long_table_repeats_its_header_and_a_link_gives_the_page_of_its_row(project):
    rows = "".join(f"\n      - [Item{n}x, {'a long story ' * 6}]" for n in range(90))
    project.data(f"tables:\n  gear:\n    columns: {{name: text, lore: text}}\n    rows:{rows}")
    book = Printed(project.write({"index.md": "Take [[gear#Item89x|it]]."}), "--paper", "a5")
    *table, index = book.pages_with("Item89x")
    assert f"Take it (p. {table[0]})" in book.pages[3]
    assert f"Item89x, 4, {table[0]}" in book.pages[index - 1]
    assert book.pages_with("Name Lore") == book.pages_with("a long story") != table


def test_a_table_too_wide_for_the_page_is_cut_into_parts_that_repeat_its_first_column(project):
    lines = [[f"Heading{n}x" for n in range(30)], ["-"] * 30, [f"Cell{n}x" for n in range(30)]]
    book = Printed(project.write({"index.md": "\n".join(map("|".join, lines))}), "--paper", "a5")
    assert [cell for cell in lines[2] if cell not in book.text] == []
    assert book.text.count("Cell0x") > 1


@pytest.mark.parametrize("id", ["knave", "armory"])
def test_every_cell_of_a_sample_book_is_in_the_text(tmp_path, id):
    project = Scratch(tmp_path)
    no_releases = shutil.ignore_patterns("_releases")
    shutil.copytree(SAMPLES / id, tmp_path / "rules_src" / id, ignore=no_releases)
    book, printed = project.book(id), Printed(project, "--book", id, "--paper", "a5")
    cells = [
        cell
        for table in book.tables
        for row in table.rows
        for column, cell in zip(table.columns, row.cells, strict=True)
        if table.id in book.homes and not column.hidden and column.name not in row.prose
        if isinstance(cell, str | int) and not isinstance(cell, bool)
    ]
    text = squeezed(printed.text)
    assert cells and [cell for cell in cells if squeezed(str(cell)) not in text] == []
    assert printed.diagnostics == []


def test_nothing_runs_off_the_page(project):
    page = f"{'x' * 300}\n\n| a | b |\n|-|-|\n| Start | {'many words ' * 900} End |"
    book = Printed(project.write({"index.md": page}), "--paper", "a5")
    assert book.pages_with("Start") < book.pages_with("End")
    assert "x" * 100 not in book.text


def test_a_rule_with_no_words_shows_its_formula(project):
    bare = "{result: d6 + 1, examples: [{rolls: [2], expect: 3}]}"
    book = Printed(project.data(f"rules: {{bare: {bare}, told: {{text: Hi, result: d8}}}}"))
    assert "result = d6 + 1" in book.text and "d8" not in book.text


def test_outcomes_and_footnotes_are_printed_in_the_books_language(project):
    project.data("rules: {hit: {outcomes: {success: {when: d6 > 3, text: Blut.}, failure: Luft.}}}")
    page = "Siehe [[hit]].[^a] Nochmal.[^a]\n\n[^a]: Notiz."
    book = Printed(project.write({"book.yaml": "title: Demo\nlanguage: de", "index.md": page}))
    for words in ("hit (S. 4).1 Nochmal.1", "1Notiz.", "Erfolg Wenn d6 > 3 Blut.", "Register"):
        assert squeezed(words) in squeezed(book.text)


def test_text_is_never_read_as_typst(project):
    words = '#panic("x") $y$ @z // = w'
    book = Printed(project.write({"book.yaml": f"title: '{words}'", "index.md": f"So {words}"}))
    assert f"So {words}" in book.text
    assert book.pdf.metadata.title == words


@pytest.mark.parametrize(
    "html",
    [
        "<div><b>" * 60 + "Kept",
        "<ul><li>" * 30 + "Kept",
        "<blockquote>" * 30 + "Kept",
        "<table><tr><td>" * 12 + "Kept",
        "<table><tr><th rowspan=9>a<th>b<tr><td>c<td rowspan=0>d<tr><td colspan=9999>Kept",
        "<table></table><ol>Kept</ol><img><a href=''></a><h2></h2>",
        "<dl class=rp-outcomes><dt></dt><dd><b>Kept</b></dd></dl>",
    ],
    ids=lambda html: html[:20],
)
def test_odd_html_loses_no_words(project, html):
    assert "Kept" in Printed(project.write({"index.md": html})).text


def test_any_image_is_printed_or_else_described_with_a_warning(project):
    files = {f"a.{kind}": picture(kind) for kind in ("png", "jpeg", "gif", "avif")}
    files |= {"misnamed.png": picture("webp"), "bad.png": b"no", "bad.svg": b"<no-drawing/>"}
    page = "\n\n".join(f"![Of {name}]({name})" for name in [*files, "https://example.org/a.png"])
    book = Printed(project.write(files | {"index.md": page}))
    assert book.codes == ["unprintable"] * 3
    assert re.findall(r"\[Of (.*?)]", book.text) == [
        "bad.png",
        "bad.svg",
        "https://example.org/a.png",
    ]
    assert sum(len(page.images) for page in book.pdf.pages) == 5


def test_characters_that_no_font_has_are_named(project):
    (warning,) = Printed(project.write({"index.md": "Жук é → 竜 🎲"})).diagnostics
    assert warning["message"] == "no font of the PDF has 竜 (U+7ADC), 🎲 (U+1F3B2)"


def test_a_book_names_its_fonts(project):
    fonts = "fonts: {text: New Computer Modern, fallback: [No Such Face]}"
    book = Printed(project.write({"book.yaml": f"title: Demo\n{fonts}"}))
    assert [each["message"] for each in book.diagnostics] == ["there is no font `No Such Face`"]
    assert b"NewCM" in book.file.read_bytes()


def test_a_later_release_is_printed_without_marks_of_its_changes(project):
    project.data("constants: {reach: 5}").release("1.0")
    project.edit("data.yaml", "5", "77")
    project.release("1.1")
    assert "Reach 77" in Printed(project, "--at", "1.1").text


def test_the_same_book_gives_the_same_bytes(project):
    project.write({"index.md": "# Camp\n\n![Map](a.png)", "a.png": picture("png")})
    assert Printed(project).file.read_bytes() == Printed(project).file.read_bytes()


def test_a_project_replaces_the_layout(project):
    project.put({"site_templates/pdf/book.typ": 'Only #json("/book.json").title'})
    assert Printed(project).pages == ["Only Demo"]


@pytest.mark.parametrize(
    "line", ["#nothing", '#import "@local/absent:1.0.0"', '#read("../../outside.txt")']
)
def test_a_fault_in_a_layout_is_reported_at_its_line(project, line):
    book = Printed(project.put({"site_templates/pdf/book.typ": f"Fine\n{line}"}))
    (error,) = book.diagnostics
    assert (error["file"], error["line"]) == ("site_templates/pdf/book.typ", 2)
    assert not book.file.exists()


def test_without_typst_it_says_what_to_install(project, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    (error,) = Printed(project).diagnostics
    assert "pip install '.[pdf]'" in error["hints"][0]


def test_a_card_is_printed_whole_and_once_and_its_headings_are_not_the_books(project):
    project.data("""
        records: {blow: {fields: {name: text, harm: dice}}}
        tables:
          foes:
            source: foes/
            layout: cards
            columns: {name: text, hp: int, armor: int, lair: text, blows: list of blow}
        """)
    cells = "hp: 7\narmor: 12\nlair: '#pagebreak()'\nblows: [[Bite, d6]]"
    book = Printed(project.write({"foes/wolf.md": f"---\n{cells}\n---\nIt hunts."}))
    assert "wolfhp7armor12lairpagebreakblowsbiteharmd6ithunts" in squeezed(book.text).lower()
    assert book.text.count("Bite") == 1
    assert "Blows" not in book.pages[book.pages_with("Contents")[0] - 1]
