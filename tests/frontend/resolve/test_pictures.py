import re
from io import BytesIO

import pytest
from PIL import Image
from pypdf import PdfReader


def square():
    content = BytesIO()
    Image.new("RGB", (200, 200), "red").save(content, "PNG")
    return content.getvalue()


def test_an_embedded_picture_has_the_size_after_its_last_bar(project):
    page = r"""
        ![[a.png|64]]
        **Bold** under a picture.

        ![[a.png|64x32]] ![[a.png|A "big" <wolf> | 64px]] ![[a.png|Room 12]] ![[a.png|0x32]]

        | Token | Name |
        |---|---|
        | ![[a.png\|this\|that\|16]] | Wolf |
        """
    project.write({"a.png": square(), "wolf.md": page}).build()
    html = project.page("demo/draft/wolf").replace("&lt;wolf&gt;", "<wolf>")
    assert re.findall(r'<img src="../a.png" ((?:"[^"]*"|[^">])*)>', html) == [
        'alt="" width="64"',
        'alt="" width="64" height="32"',
        'alt="A &quot;big&quot; <wolf>" width="64"',
        'alt="Room 12"',
        'alt="" height="32"',
        'alt="this|that" width="16"',
    ]
    assert "<strong>Bold</strong>" in html and "<td>Wolf</td>" in html


@pytest.mark.parametrize(
    ("label", "points"), [("64", (48, 48)), ("Wolf|64x32", (48, 24)), ("0x32", (24, 24))]
)
def test_a_pixel_is_printed_as_three_quarters_of_a_point(project, label, points):
    project.write({"a.png": square(), "index.md": f"![[a.png|{label}]]"})
    project.run("export", "pdf", "--out", str(project.root / "book.pdf"))
    sizes = []

    def note(operator, operands, matrix, text_matrix):
        if operator == b"Do":
            sizes.append((round(abs(matrix[0])), round(abs(matrix[3]))))

    for page in PdfReader(project.root / "book.pdf").pages:
        page.extract_text(visitor_operand_before=note)
    assert sizes == [points]
