"""The kinds of document that an import cannot read, each with a way that works."""

import posixpath
from typing import NamedTuple


class UnreadableKind(NamedTuple):
    name: str
    way: str


_AS_DOCX = "save it as a Word document (.docx), and import that"
_AS_XLSX = "save it as an Excel workbook (.xlsx) or as CSV, and import that"
_KINDS = {
    ".pdf": UnreadableKind(
        "a PDF",
        "import the document that it was made from; or open it in Word or Google Docs, " + _AS_DOCX,
    ),
    ".odt .fodt .ott": UnreadableKind("an OpenDocument text", f"in LibreOffice, {_AS_DOCX}"),
    ".doc .dot .rtf .wpd": UnreadableKind("an older word processor's file", _AS_DOCX),
    ".pages": UnreadableKind("a Pages document", "choose File > Export To > Word, and import that"),
    ".epub .mobi .azw3": UnreadableKind(
        "an e-book", "convert it to .docx with Calibre, and import that"
    ),
    ".indd .idml .icml": UnreadableKind(
        "an InDesign document", "choose File > Export, pick HTML, and import the folder"
    ),
    ".afpub .af .sla .pub": UnreadableKind(
        "a page layout", f"paste its text into a word processor, {_AS_DOCX}"
    ),
    ".gdoc": UnreadableKind(
        "a shortcut to Google Docs", "there, choose File > Download > Microsoft Word"
    ),
    ".gsheet": UnreadableKind(
        "a shortcut to Google Sheets", "there, choose File > Download > Microsoft Excel"
    ),
    ".ods .xls .xlsb .numbers": UnreadableKind("another kind of spreadsheet", _AS_XLSX),
    ".tex .rst .adoc .org .typ": UnreadableKind(
        "another kind of markup", "convert it with `pandoc FILE -t gfm -o book.md`, and import that"
    ),
    ".mht .mhtml .webarchive": UnreadableKind(
        "a web archive", "open it in a browser, save it as a complete web page, and import that"
    ),
    ".7z .rar .tar .gz .tgz": UnreadableKind(
        "an archive other than ZIP", "unpack it, and import the folder"
    ),
}
_BY_ENDING = {ending: kind for endings, kind in _KINDS.items() for ending in endings.split()}


def unreadable_kind(name: str) -> UnreadableKind | None:
    return _BY_ENDING.get(posixpath.splitext(name)[1].lower())
