"""Rewrites the XML that mammoth would publish though it is hidden, or drop without a word.

What must reach the HTML travels there as a run of text in one of the styles of `Marker`.
"""

import re
from enum import StrEnum
from xml.etree.ElementTree import Element

from .numbering import ListNumbering
from .parts import W, WordArchive, find, is_on, new_run, set_value, value, words_in
from .styles import Styles

_EMUS_IN_A_PIXEL = 9525
_FIELD_PARTS = (f"{W}fldChar", f"{W}instrText")
_CROSS_REFERENCE = re.compile(r"^\s*REF\s+(\w+).*\\h.*", re.DOTALL)
_OTHER_DRAWINGS = ("chart", "relIds", "OLEObject", "altChunk", "contentPart")


class Marker(StrEnum):
    HIDDEN = "rulepress-hidden"
    COMMENT = "rulepress-comment"
    DELETION = "rulepress-deletion"
    NUMBER = "rulepress-number"
    EQUATION = "rulepress-equation"
    DRAWING = "rulepress-drawing"
    CROPPED = "rulepress-cropped"


class Preparer:
    def __init__(self, parts: WordArchive) -> None:
        self.styles, self._numbering = Styles(parts), ListNumbering(parts)
        comments = (comment for root in parts.of_kind("comments") for comment in root)
        self._comments = {each.get(f"{W}id"): each for each in comments}

    def prepare(self, parent: Element, paragraph: Element | None = None) -> None:
        """Rewrite all that lies inside `parent`, which is in `paragraph` or in none."""
        parent[:] = [new for child in parent for new in self._rewritten(child, paragraph)]

    def _rewritten(self, element: Element, paragraph: Element | None) -> list[Element]:
        tag = _local(element)
        if tag.endswith("Pr") and tag != "docPr" and element.tag.startswith(W):
            return [element]
        match tag:
            case "r" if element.tag.startswith(W):
                return self._run(element, paragraph)
            case "del" | "moveFrom":
                return [new_run("…", Marker.DELETION)] if tag == "del" and len(element) else []
            case "tr" if is_on(value(element, "trPr/hidden")):
                for run in element.iter(f"{W}r"):
                    set_value(run, "rPr/vanish", "1")
            case "oMath" | "oMathPara":
                return [new_run(self._equation(element, paragraph), Marker.EQUATION)]
            case "instrText":
                element.text = _CROSS_REFERENCE.sub(r'HYPERLINK \\l "\1"', element.text or "")
            case "cr" | "ptab":
                element.tag = f"{W}br" if tag == "cr" else f"{W}tab"
            case "inline" | "anchor":
                _keep_width(element)
            case _ if tag in _OTHER_DRAWINGS:
                return [new_run("…", Marker.DRAWING)] if tag == "altChunk" else []
        is_paragraph = element.tag == f"{W}p"
        label = self._label(element) if is_paragraph else []
        self.prepare(element, element if is_paragraph else paragraph)
        element[:0] = label
        if tag == "fldSimple" and (to := _CROSS_REFERENCE.match(element.get(f"{W}instr", ""))):
            element.tag, element.attrib = f"{W}hyperlink", {f"{W}anchor": to[1]}
        elif tag in ("fldSimple", "dir", "bdo", "ruby", "rubyBase"):
            return list(element)
        return [element]

    def _run(self, run: Element, paragraph: Element | None) -> list[Element]:
        notes = [
            new_run(f"{comment.get(f'{W}author', '')}:{words_in(comment)} ", Marker.COMMENT)
            for reference in run.iter(f"{W}commentReference")
            if (comment := self._comments.get(reference.get(f"{W}id"))) is not None
        ]
        if is_on(self.styles.of_run(run, paragraph, "vanish")):
            words = words_in(run) or ("…" if _holds_object(run) else "")
            notes.append(new_run(words, Marker.HIDDEN))
            run[:] = [child for child in run if child.tag in _FIELD_PARTS]
            return [run, *notes]
        for drawing in (child for child in run if child.tag not in (f"{W}t", f"{W}rPr")):
            inside = {_local(each): each for each in drawing.iter()}
            is_bare_shape = "graphicData" in inside and not inside.keys() & {"blip", "txbxContent"}
            if inside.keys() & {*_OTHER_DRAWINGS} or is_bare_shape:
                notes.append(new_run("…", Marker.DRAWING))
            elif "srcRect" in inside and {*inside["srcRect"].attrib.values()} - {"0"}:
                notes.append(new_run("…", Marker.CROPPED))
        self.styles.keep_emphasis(run)
        self.prepare(run, paragraph)
        return [run, *notes]

    def _equation(self, element: Element, paragraph: Element | None) -> str:
        """Return an equation on one line, with its fractions and powers spelt out."""
        tag = _local(element)
        is_hidden = tag == "r" and is_on(self.styles.of_run(element, paragraph, "vanish"))
        if tag == "t":
            return element.text or ""
        if tag == "del" or is_hidden:
            return ""
        inside = "".join(self._equation(child, paragraph) for child in element)
        grouped = inside if inside.isalnum() else f"({inside})"
        forms = {"num": grouped, "den": f"/{grouped}", "sup": f"^{grouped}", "sub": f"_{grouped}"}
        forms |= {"d": f"({inside})", "rad": f"√{grouped}"}
        return forms.get(tag, inside) if inside else ""

    def _label(self, paragraph: Element) -> list[Element]:
        """Return a run that holds the paragraph's number and its label, if Word numbers it."""
        list_id = self.styles.of_paragraph(paragraph, "pPr/numPr/numId")
        depth = self.styles.of_paragraph(paragraph, "pPr/numPr/ilvl") or "0"
        is_gone = find(paragraph, "pPr/rPr/del") is not None
        if not list_id or not re.fullmatch("[0-8]", depth) or is_gone:
            return []
        counted = self._numbering.count(list_id, int(depth))
        return [new_run(f"{counted[0]} {counted[1]}\n", Marker.NUMBER)] if counted else []


def _local(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _holds_object(run: Element) -> bool:
    return any(_local(each) in ("drawing", "pict", "footnoteReference") for each in run.iter())


def _keep_width(drawing: Element) -> None:
    """End the picture's description with its width, which mammoth does not read."""
    parts = {_local(child): child for child in drawing}
    if "docPr" in parts and "extent" in parts:
        width, about = parts["extent"].get("cx", ""), parts["docPr"]
        pixels = round(int(width) / _EMUS_IN_A_PIXEL) if width.isdecimal() else ""
        about.set("descr", f"{about.get('descr') or about.get('title', '')}|{pixels}")
