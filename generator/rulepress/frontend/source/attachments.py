"""The check that a book's other files hold nothing that a browser would run."""

import re
from pathlib import PurePosixPath
from xml.parsers import expat

_PASSIVE = """
    apng avif bmp gif heic ico jpeg jpg jxl png psd tif tiff webp xcf
    aac flac m4a mid mov mp3 mp4 oga ogg ogv opus vtt wav webm
    csv json markdown md tab tsv txt yaml yml
    doc docx epub odp ods odt pdf ppt pptx rtf xls xlsm xlsx
    otf ttf woff woff2 3mf glb obj stl dd2vtt uvtt 7z gz tar zip
"""
_PASSIVE_ENDINGS = {f".{ending}" for ending in _PASSIVE.split()}
_ACTIVE_NAMESPACES = ("http://www.w3.org/1999/", "http://www.w3.org/1998/")  # HTML, XSLT, MathML
_METADATA = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
_ACTIVE_ELEMENTS = {"script", "handler", "listener", "foreignobject", "iframe", "embed", "object"}
_SAFE_ADDRESS = re.compile(r"(?i)https?:|mailto:|data:image/(png|jpe?g|gif|webp|avif)[;,]|[^:]*\Z")


class _ActiveContent(Exception):
    """A part of an SVG that could run, which its argument names."""


def is_markdown(name: str) -> bool:
    """Return whether a file is Markdown, which as typed may hold comments or a hidden page."""
    return bool(re.search(r"(?i)\.(md|markdown|mdown|mdx|mkdn?)(\.(txt|bak|old|orig)|~)?$", name))


def danger_in_file(name: str, content: bytes) -> str | None:
    """Return why the file may not be published, if it may not."""
    ending = PurePosixPath(name).suffix.lower()
    if ending == ".svg":
        return _danger_in_svg(content)
    return None if ending in _PASSIVE_ENDINGS else "a file of its kind could run code"


def _danger_in_svg(content: bytes) -> str | None:
    parser = expat.ParserCreate(namespace_separator=" ")
    parser.StartElementHandler = _check_element
    parser.StartDoctypeDeclHandler = _check_doctype
    parser.ProcessingInstructionHandler = _check_instruction
    try:
        parser.Parse(content, True)
    except _ActiveContent as part:
        return f"its {part} could run code"
    except (expat.ExpatError, ValueError, LookupError):  # the last two, for an odd encoding
        return "it is not well-formed SVG"
    return None


def _check_element(full_name: str, attributes: dict[str, str]) -> None:
    namespace, _, name = full_name.rpartition(" ")
    is_foreign = namespace.startswith(_ACTIVE_NAMESPACES) and namespace != _METADATA
    if is_foreign or name.lower() in _ACTIVE_ELEMENTS:
        raise _ActiveContent(f"`<{name}>`")
    for full_key, value in attributes.items():
        key = full_key.rpartition(" ")[2]
        is_link = key in ("href", "base") and not _SAFE_ADDRESS.match(value)
        # An animation can set a link or a handler that the file itself does not have.
        sets_one = key == "attributeName" and re.search(r"(?i)href|(^|[\s:])on", value)
        if key.lower().startswith("on") or is_link or sets_one:
            raise _ActiveContent(f"`{key}`")


def _check_doctype(name: str, system: str | None, public: str | None, has_subset: bool) -> None:
    if has_subset:
        raise _ActiveContent("`<!DOCTYPE>`")


def _check_instruction(target: str, data: str) -> None:
    if target != "xpacket":  # which only brackets a drawing program's notes
        raise _ActiveContent(f"`<?{target}?>`")
