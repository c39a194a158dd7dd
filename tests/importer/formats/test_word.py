"""A Word document keeps its structure, and publishes nothing that Word does not show."""

import pytest

from rulepress.importer.formats.word import parts
from support.files import holding
from support.word import document, numbered, paragraph, picture, run, table

BOLD, HIDDEN = "<w:b/>", "<w:vanish/>"
NUMBERING = (
    '<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="1"/>'
    '<w:numFmt w:val="decimal"/><w:lvlText w:val="%1."/></w:lvl></w:abstractNum>'
    '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
)


def test_headings_links_and_footnotes(bring):
    styles = '<w:style w:type="paragraph" w:styleId="Kapitel">{}</w:style>'.format(
        '<w:pPr><w:outlineLvl w:val="0"/></w:pPr>'
    )
    docx = document(
        paragraph("Fen", "Title"),
        paragraph(
            f'<w:hyperlink w:anchor="_Toc1">{run("Rest")}'
            f"<w:r><w:tab/></w:r>{run('4')}</w:hyperlink>"
        ),
        paragraph(run("Guard", BOLD) + run(": ", BOLD) + run("3 [*]")),
        paragraph(f'<w:fldSimple w:instr="REF _Ref2 \\h">{run("Sleep")}</w:fldSimple>'),
        paragraph('<w:bookmarkStart w:name="_Toc1"/>' + run("Rest", BOLD), "Kapitel"),
        paragraph(
            f'<w:bookmarkStart w:name="_Ref2"/><w:hyperlink r:id="web">{run("Shop")}</w:hyperlink>'
            '<w:r><w:footnoteReference w:id="7"/></w:r>'
        ),
        styles=styles,
        footnotes=f'<w:footnote w:id="7">{paragraph("By day.")}</w:footnote>',
        targets={"web": "https://example.org/"},
    )
    assert [each[1] for each in bring({"a.docx": docx}, "a.docx")] == ["old/a.docx:2"]
    assert bring.source("index.md").split("\n\n") == [
        "# Fen",
        "- [Rest](#rest)",
        "**Guard:** 3 \\[\\*\\]",
        "[Sleep](#_Ref2)",
        "## Rest",
        '<a id="_Ref2"></a>[Shop](https://example.org/)[^1]',
        "[^1]: By day.\n",
    ]


def test_numbers_that_word_counts(bring):
    steps = [numbered("Move"), paragraph("Then:"), numbered("Act")]
    rolls = table([run("d2", BOLD), "Result"], [numbered(""), "Rats"], [numbered(""), "Bats"])
    bring(
        {
            "a.docx": document(*steps, numbering=NUMBERING),
            "b.docx": document(paragraph("Foes", "Heading1"), rolls, numbering=NUMBERING),
        }
    )
    assert bring.source("a.md") == "1. Move\n\nThen:\n\n2. Act\n"
    assert bring.roll("foes().result", "2") == "Bats"


def test_paragraphs_with_tabs_make_a_table(bring):
    cells = [("d4", "Result"), ("1-3", "Rain"), ("4", "Fog")]
    rows = (paragraph(f"{run(a)}<w:r><w:tab/></w:r>{run(b)}") for a, b in cells)
    bring({"a.docx": document(paragraph("Sky", "Heading1"), *rows)})
    assert bring.roll("sky().result", "4") == "Fog"


def test_what_word_hides_is_not_published(bring, project):
    note = '<w:footnoteReference w:id="1"/>'
    docx = document(
        paragraph(
            run("Shown") + run(" SECRET1", HIDDEN) + '<w:r><w:commentReference w:id="0"/></w:r>'
        ),
        paragraph(
            "<w:del><w:r><w:delText>SECRET2</w:delText></w:r></w:del>"
            + f"<w:ins>{run('Added')}</w:ins>"
        ),
        paragraph("SECRET3", "Aside"),
        paragraph(f"<w:r><w:rPr>{HIDDEN}</w:rPr>{note}</w:r>" + picture('r:embed="map"', HIDDEN)),
        styles=f'<w:style w:type="paragraph" w:styleId="GM"><w:rPr>{HIDDEN}</w:rPr></w:style>'
        '<w:style w:type="paragraph" w:styleId="Aside"><w:basedOn w:val="GM"/></w:style>',
        comments=f'<w:comment w:id="0" w:author="Ann">{paragraph("SECRET4")}</w:comment>',
        footnotes=f'<w:footnote w:id="1">{paragraph("SECRET5")}</w:footnote>',
        targets={"map": "media/map.png"},
        files={"word/media/map.png": "SECRET6"},
    )
    assert len(bring({"a.docx": docx})) == 3
    assert bring.names() == ["book.yaml", "index.md"]
    assert "<!-- Ann: SECRET4 -->" in bring.source("index.md")
    files = project.build().files()
    site = b"".join(files.values())
    assert b"Shown" in site and b"Added" in site and not holding("secret", files)


def test_a_document_that_only_a_hidden_page_links_to_stays_private(bring):
    pages = {"a.md": "A.", "gm.md": "---\nhidden: true\n---\n[Plot](plot.docx)"}
    bring(pages | {"plot.docx": document(paragraph("The reeve."))})
    assert bring.names() == ["_private/plot.docx", "a.md", "book.yaml", "gm.md"]


def test_pictures_and_what_cannot_be_shown(bring):
    docx = document(
        paragraph(picture('r:embed="map"', crop='<a:srcRect l="500"/>')),
        paragraph(picture('r:link="far"')),
        paragraph(
            "<m:oMath><m:f><m:num><m:t>a+1</m:t></m:num><m:den><m:t>2</m:t></m:den></m:f></m:oMath>"
        ),
        ftr=paragraph("Draft three"),
        targets={"map": "media/map.png", "far": "far.png"},
        files={"word/media/map.png": "picture"},
    )
    told = " ".join(message for *_, message in bring({"a.docx": docx}))
    assert all(words in told for words in ("crops", "only linked", "`(a+1)/2`", "`Draft three`"))
    name = bring.names()[-1]
    assert bring.source(name) == "picture"
    assert bring.source("index.md").startswith(f"![[{name}|A map|100]]")


def test_large_lines_are_headings_if_no_style_says_so(bring):
    large = paragraph(run("Rest", '<w:sz w:val="36"/>'))
    ((_, _, message),) = bring({"a.docx": document(large, paragraph("Sleep for eight hours."))})
    assert "no heading styles" in message
    assert bring.source("index.md") == "# Rest\n\nSleep for eight hours.\n"


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (b"words", "not a Word document"),
        (b"\xd0\xcf\x11\xe0....", "password"),
        (document("<w:sdt>" * 200, "</w:sdt>" * 200), "100 deep"),
        (document(paragraph("a" * 20_000)), "at most 10,000 bytes"),
        (document(files={"word/a.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a/>'}), "document type"),
    ],
    ids=["no zip", "locked", "deep", "huge", "entities"],
)
def test_a_bad_document_is_refused(bring, monkeypatch, content, says):
    monkeypatch.setattr(parts, "MAX_XML_BYTES", 10_000)
    assert says in bring.refusal("a.docx", content)
