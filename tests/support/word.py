"""Builds small Word documents from the XML of their parts."""

import io
import zipfile

_MAIN = "http://schemas.openxmlformats.org"
_NAMESPACES = (
    f'xmlns:w="{_MAIN}/wordprocessingml/2006/main" xmlns:a="{_MAIN}/drawingml/2006/main" '
    f'xmlns:r="{_MAIN}/officeDocument/2006/relationships" '
    f'xmlns:wp="{_MAIN}/drawingml/2006/wordprocessingDrawing" '
    f'xmlns:pic="{_MAIN}/drawingml/2006/picture" xmlns:m="{_MAIN}/officeDocument/2006/math"'
)


def run(words, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{words}</w:t></w:r>'


def paragraph(inside, style="", properties=""):
    named = f'<w:pStyle w:val="{style}"/>' if style else ""
    runs = inside if inside.startswith("<") else run(inside)
    return f"<w:p><w:pPr>{named}{properties}</w:pPr>{runs}</w:p>"


def numbered(words, list_id=1):
    return paragraph(
        words, "", f'<w:numPr><w:ilvl w:val="0"/><w:numId w:val="{list_id}"/></w:numPr>'
    )


def table(*rows):
    def cell(inside):
        return f"<w:tc>{inside if inside.startswith('<w:p>') else paragraph(inside)}</w:tc>"

    inside = "".join(f"<w:tr>{''.join(map(cell, row))}</w:tr>" for row in rows)
    return f"<w:tbl>{inside}</w:tbl>"


def picture(reference, properties="", crop=""):
    return (
        f"<w:r><w:rPr>{properties}</w:rPr><w:drawing><wp:inline>"
        '<wp:extent cx="952500" cy="952500"/><wp:docPr id="1" descr="A map"/>'
        f"<a:graphic><a:graphicData><pic:pic><pic:blipFill><a:blip {reference}/>{crop}"
        "</pic:blipFill></pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing></w:r>"
    )


def document(*body, files=None, targets=None, **parts):
    """`parts` are the insides of others, such as `styles`, and `targets` what each `r:id` names."""
    links = "".join(
        f'<Relationship Id="{id}" Type="x" Target="{to}"/>' for id, to in (targets or {}).items()
    )
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, inside in {"document": f"<w:body>{''.join(body)}</w:body>", **parts}.items():
            archive.writestr(f"word/{name}.xml", f"<w:{name} {_NAMESPACES}>{inside}</w:{name}>")
        archive.writestr(
            "word/_rels/document.xml.rels",
            f'<Relationships xmlns="{_MAIN}/package/2006/relationships">{links}</Relationships>',
        )
        for name, data in (files or {}).items():
            archive.writestr(name, data)
    return content.getvalue()
