"""Reads a Word document. It has no lines, so messages count its paragraphs instead."""

import re
from functools import partial
from html import unescape
from typing import Any

from ....diagnostics import Code, Refusal, Report, SourceFile, Span
from ....util.html import HEADINGS
from ...imported_page import ImportedPage
from ...originals import Originals
from ...reading.front_matter import start_page
from ...reading.pictures import picture_ending
from ..html.cleaning import take_private
from ..html.conversion import write_page
from ..html.tree import COMMENT, Element, parse
from ..losses import EQUATION, FOOTERS, Loss, Losses
from .parts import W, WordArchive, words_in
from .preparing import Marker, Preparer

_AS_PICTURE = "in Word, choose Save as Picture on it, and add that file to the page"
_MARKED_LOSSES = {
    Marker.COMMENT: Loss(
        "a reviewer's comment is not published, so only a comment in the book now holds it",
        "delete it there once it is dealt with",
    ),
    Marker.DELETION: Loss(
        "tracked changes are taken as accepted, so the words deleted here are left out",
        "to keep them, reject the change in Word and import again",
    ),
    Marker.EQUATION: EQUATION,
    Marker.DRAWING: Loss("a chart, shape or embedded object is left out", _AS_PICTURE),
    Marker.CROPPED: Loss(
        "Word crops this picture, but the book shows all of it",
        "if the rest is a secret, crop the file in `pictures/` before you publish",
    ),
}
_PICTURE = Loss("a picture is only linked, or of a kind that pages cannot show", _AS_PICTURE)
_GUESSED = Loss(
    "this document has no heading styles, so its larger lines were taken for headings",
    "check the headings in the book, or give them heading styles in Word and import again",
)
_UNKNOWN = "mend it in Word and import again, or add what is missing to the book"

_IN_ITEM = "ul|ol > li > "
_STYLE_MAP = "\n".join(
    [
        *(f"r.{marker} => span.{marker}" for marker in Marker),
        *(f"p[style-name='{name}'] => blockquote > p:fresh" for name in ("Quote", "Intense Quote")),
        *(
            f"p[style-name='List {kind} {depth}'] => {_IN_ITEM * (depth - 1)}{tag} > li:fresh"
            for kind, tag in (("Bullet", "ul"), ("Number", "ol"))
            for depth in range(2, 6)
        ),
        "p[style-name='Block Text'] => blockquote > p:fresh",
        "p[style-name='Caption'] => p:fresh > strong",
        "p[style-name='Source Code'] => pre:separator('\\n')",
        "r[style-name='Verbatim Char'] => code",
        "highlight => mark",
    ]
)
_NO_LOSS = re.compile(r"Unrecognised \w+ style|.* style with ID |Image of type|.*(?:v:|office:)")
_BEFORE_PARAGRAPH = re.compile(r"(?<=.)(?<!<td>)(?<!<th>)(?=<(?:p|h[1-6]|li|tr)[ >])")
_MARKERS_AND_TAGS = re.compile(r'<span class="rulepress-(?!equation)[^<]*|<[^>]*>')
_OLD_OR_LOCKED = b"\xd0\xcf\x11\xe0"


def read_document(originals: Originals, origin: str, name: str, report: Report) -> ImportedPage:
    top = originals.top_of(origin)
    html, running_words, is_guessed = _as_html(originals, origin, top, report)
    html = _BEFORE_PARAGRAPH.sub("\n", html.replace("\n", " "))
    file = SourceFile(top.file.name, unescape(_MARKERS_AND_TAGS.sub("", html)))
    page = start_page(origin, name, top.file, report)
    page.file, losses = file, Losses(file)
    root = parse(SourceFile(file.name, html), lambda _: "")
    _read_markers(root, losses)
    _keep_tabs(root)
    page.comments += take_private(root, losses)
    write_page(page, root, "", losses)
    for words in running_words:
        losses.add(FOOTERS, 0, words)
    if is_guessed:
        losses.add(_GUESSED, 0)
    losses.warn(report)
    return page


def _as_html(
    originals: Originals, origin: str, top: Span, report: Report
) -> tuple[str, list[str], bool]:
    """Return the HTML, the words of the headers and footers, and whether headings were guessed."""
    import mammoth  # slow to import, and few books need it

    content = originals.sources.read_bytes(originals.files[origin], is_source=False)
    if content.startswith(_OLD_OR_LOCKED):
        message = "this document has a password, or is in Word's older format"
        hint = "save it as a Word document (.docx) without a password"
        raise Refusal.of(Code.UNREADABLE_FILE, top, message, hint)
    try:
        parts = WordArchive(content, top)
        preparer = Preparer(parts)
        for root in parts.of_kind("document", "footnotes", "endnotes"):
            preparer.prepare(root)
        is_guessed = any(map(preparer.styles.mark_headings, parts.of_kind("document")))
        result = mammoth.convert_to_html(
            parts.packed(),
            style_map=_STYLE_MAP,
            include_embedded_style_map=False,
            convert_image=mammoth.images.img_element(partial(_saved_picture, originals)),
        )
    except Refusal:
        raise
    except Exception as error:  # mammoth lets through whatever its XML and zip readers raise
        message = f"this is not a Word document that can be read: {error}"
        hint = "open it in Word, and save it again as a Word document (.docx)"
        raise Refusal.of(Code.UNREADABLE_FILE, top, message, hint) from None
    if lost := sorted({m.message for m in result.messages if not _NO_LOSS.match(m.message)}):
        message = f"a part of this document is left out: {'; '.join(lost)}"
        report.warning(Code.LOST_IN_IMPORT, top, message, _UNKNOWN)
    paragraphs = (each for root in parts.of_kind("hdr", "ftr") for each in root.iter(f"{W}p"))
    running = dict.fromkeys(words_in(each).strip() for each in paragraphs)
    return result.value, [words for words in running if words.strip("0123456789")], is_guessed


def _saved_picture(originals: Originals, picture: Any) -> dict[str, str]:
    """Return the attributes of a picture, once it is among the files. A lost one has no `src`."""
    from mammoth.docx.files import InvalidFileReferenceError

    if not (ending := picture_ending(picture.content_type or "")):
        return {}
    try:
        with picture.open() as opened:  # mammoth opens no file but the document's own
            content = opened.read()
    except (InvalidFileReferenceError, KeyError):
        return {}
    return {"src": originals.add_picture(content, ending)}


def _read_markers(root: Element, losses: Losses) -> None:
    for parent in (root, *root.find()):
        for element in parent.elements:
            marker = element["class"]
            if element.tag == "img":
                words, has_width, width = element["alt"].rpartition("|")
                element.attributes |= {"alt": words, "width": width} if has_width else {}
                if not element["src"]:
                    losses.add(_PICTURE, element.line)
            elif marker == Marker.HIDDEN:
                element.attributes["hidden"] = ""
            elif marker == Marker.NUMBER:
                _number(parent, element)
            elif marker in _MARKED_LOSSES:
                losses.add(_MARKED_LOSSES[Marker(marker)], element.line, element.words)
                if marker == Marker.COMMENT:
                    element.tag = COMMENT
                elif marker != Marker.EQUATION:
                    element.empty()
    for cell in root.find("td", "th"):
        _number_empty_cell(cell)


def _number(paragraph: Element, marker: Element) -> None:
    """Give a list's item its number. Any other paragraph starts with its label."""
    number, _, label = marker.words.partition(" ")
    marker.empty()
    if paragraph.tag == "li":
        paragraph.attributes["value"] = number
    elif paragraph.words or paragraph.tag not in HEADINGS:
        marker.children = [f"{label} "]


def _number_empty_cell(cell: Element) -> None:
    """Write out the number of a cell that holds nothing else, as a roll table's first may."""
    items = list(cell.find("li"))
    if len(items) == 1 and not cell.words and not any(cell.find("img", COMMENT)):
        cell.children = [items[0]["value"]]


def _keep_tabs(root: Element) -> None:
    """Keep the tabs that part a paragraph into cells, or a line of contents from its page."""
    for element in list(root.find()):
        children: list[Element | str] = []
        for child in element.children:
            if isinstance(child, str) and element.tag not in (COMMENT, "pre"):
                pieces = re.split("(\t+)", child)
                children += [
                    Element("#tab", element.line, {}, [" "]) if "\t" in p else p for p in pieces
                ]
            else:
                children.append(child)
        element.children = children
