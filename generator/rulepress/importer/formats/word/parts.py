"""Opens a Word document, which is a zip archive of XML parts, and packs it again."""

import io
import zipfile
from collections.abc import Iterator
from typing import NoReturn
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from ....diagnostics import Code, Refusal, Span
from ..lines import MAX_DEPTH, too_deep

MAX_UNZIPPED_BYTES = 500_000_000
MAX_XML_BYTES = 50_000_000
MAX_ELEMENTS = 1_000_000

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"

_STRICT = b"http://purl.oclc.org/ooxml/wordprocessingml/main"


class _Builder(ElementTree.TreeBuilder):
    def doctype(self, *_: object) -> NoReturn:
        raise ValueError("it declares a document type, which Word never does")


class WordArchive:
    def __init__(self, content: bytes, place: Span) -> None:
        self._archive, self._place = zipfile.ZipFile(io.BytesIO(content)), place
        entries = self._archive.infolist()
        xml = [each for each in entries if each.filename.endswith((".xml", ".rels"))]
        if sum(each.file_size for each in entries) > MAX_UNZIPPED_BYTES:
            self._refuse(f"unpack to at most {MAX_UNZIPPED_BYTES:,} bytes")
        if sum(each.file_size for each in xml) > MAX_XML_BYTES:
            self._refuse(f"hold at most {MAX_XML_BYTES:,} bytes of text and formatting")
        texts = {each.filename: self._archive.read(each) for each in xml}
        if sum(text.count(b"<") - text.count(b"</") for text in texts.values()) > MAX_ELEMENTS:
            self._refuse(f"hold at most {MAX_ELEMENTS:,} pieces of text and formatting")
        self._roots = {name: self._parsed(text) for name, text in texts.items() if text.strip()}

    def of_kind(self, *tags: str) -> Iterator[Element]:
        """Yield each part whose outermost element has one of Word's tags, but no template's."""
        own = (root for name, root in self._roots.items() if "glossary/" not in name)
        return (root for root in own if root.tag.removeprefix(W) in tags)

    def packed(self) -> io.BytesIO:
        """Return the document with its parts as they now are."""
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w") as archive:
            for name in dict.fromkeys(self._archive.namelist()):
                root = self._roots.get(name)
                own = self._archive.read(name) if root is None else ElementTree.tostring(root)
                archive.writestr(name, own)
        return content

    def _parsed(self, text: bytes) -> Element:
        parser = ElementTree.XMLParser(target=_Builder())
        root = ElementTree.fromstring(text.replace(_STRICT, W[1:-1].encode()), parser)
        level = [root]
        for _ in range(MAX_DEPTH):
            level = [child for element in level for child in element]
        if level:
            raise too_deep(self._place)
        return root

    def _refuse(self, limit: str) -> NoReturn:
        message, hint = f"a Word document may {limit}", "split it, and import the folder of parts"
        raise Refusal.of(Code.LIMIT, self._place, message, hint)


def find(element: Element | None, path: str) -> Element | None:
    """Return the element at a path of Word's tags, such as `pPr/pStyle`."""
    for tag in path.split("/"):
        element = None if element is None else element.find(W + tag)
    return element


def value(element: Element | None, path: str) -> str | None:
    """Return the setting at a path. One that is there without a value is switched on."""
    found = find(element, path)
    return None if found is None else found.get(f"{W}val", "1")


def is_on(setting: str | None) -> bool:
    return setting not in (None, "0", "false", "off")


def set_value(element: Element, path: str, setting: str) -> None:
    for tag in path.split("/"):
        if (child := element.find(W + tag)) is None:
            element.insert(0, child := Element(W + tag))
        element = child
    element.set(f"{W}val", setting)


def words_in(element: Element) -> str:
    """Return the text inside, with a space before each paragraph."""
    pieces = (each for each in element.iter() if each.tag in (f"{W}t", f"{W}p"))
    return "".join((each.text or "") if each.tag == f"{W}t" else " " for each in pieces)


def new_run(words: str, style: str = "") -> Element:
    run = Element(f"{W}r")
    ElementTree.SubElement(run, f"{W}t").text = words
    if style:
        set_value(run, "rPr/rStyle", style)
    return run
