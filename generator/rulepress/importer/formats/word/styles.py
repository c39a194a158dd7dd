"""Works out what a Word document's styles mean: headings, hidden text, bold and italics."""

import re
from collections import Counter
from xml.etree.ElementTree import Element

from .parts import W, WordArchive, is_on, set_value, value, words_in

_LONGEST_HEADING = 80


class Styles:
    def __init__(self, parts: WordArchive) -> None:
        styles = [style for root in parts.of_kind("styles") for style in root.iter(f"{W}style")]
        self._by_id = {style.get(f"{W}styleId"): style for style in styles}
        defaults = (
            each for root in parts.of_kind("styles") for each in root.iter(f"{W}rPrDefault")
        )
        self._default = next(defaults, None)
        self._lineages: dict[str | None, list[Element]] = {}

    def of_paragraph(self, paragraph: Element, path: str) -> str | None:
        """Return a paragraph's own setting, or else its style's."""
        return self._first([paragraph, *self._lineage(value(paragraph, "pPr/pStyle"))], path)

    def of_run(self, run: Element, paragraph: Element | None, name: str) -> str | None:
        """Return a run's own setting, or else its style's, or else that of its paragraph's."""
        styles = [value(run, "rPr/rStyle"), value(paragraph, "pPr/pStyle") or "Normal"]
        inherited = (style for id in styles for style in self._lineage(id))
        return self._first([run, *inherited], f"rPr/{name}")

    def mark_headings(self, document: Element) -> bool:
        """Give each heading the style of its level, and return whether they were guessed."""
        paragraphs = list(document.iter(f"{W}p"))
        levels = {each: level for each in paragraphs if (level := self._level(each)) is not None}
        guessed = {} if any(levels.values()) else self._by_size(document)
        levels = guessed | levels
        shift = 0 in levels.values()  # a title stands above every heading
        for paragraph, level in levels.items():
            set_value(paragraph, "pPr/pStyle", f"Heading{min(6, level + shift)}")
        return bool(guessed)

    def _level(self, paragraph: Element) -> int | None:
        id = value(paragraph, "pPr/pStyle")
        names = [*(value(style, "name") or "" for style in self._lineage(id)), id or ""]
        outline = self.of_paragraph(paragraph, "pPr/outlineLvl") or ""
        if outline == "9" or not words_in(paragraph).strip():  # 9 is Word's "Body Text"
            return None
        if names[0].lower() == "title":
            return 0
        named = (re.fullmatch(r"(?i)heading ?([1-9])", name) for name in names)
        level = next((int(match[1]) for match in named if match), None)
        return level or (int(outline) + 1 if re.fullmatch("[0-8]", outline) else None)

    def _by_size(self, document: Element) -> dict[Element, int]:
        """Return a level for each short paragraph that is set larger than most of the text."""
        sizes = {each: self._size(each) for each in document.iterfind(f"{W}body/{W}p")}
        amounts = Counter[int]()
        for paragraph, size in sizes.items():
            amounts[size] += len(words_in(paragraph).strip())
        usual = max(amounts, key=amounts.__getitem__, default=0)
        large = {
            paragraph: size
            for paragraph, size in sizes.items()
            if size >= usual + 3
            and re.fullmatch(rf".{{0,{_LONGEST_HEADING}}}[^.,;]", words_in(paragraph).strip())
            and self._level(paragraph) is None
        }
        ranks = sorted({*large.values()}, reverse=True)
        return {paragraph: ranks.index(size) + 1 for paragraph, size in large.items()}

    def _size(self, paragraph: Element) -> int:
        """Return the size of the smallest letters, in half points."""
        runs = (run for run in paragraph.iter(f"{W}r") if words_in(run).strip())
        default = value(self._default, "rPr/sz") or "20"
        sizes = (self.of_run(run, paragraph, "sz") or default for run in runs)
        return min((int(size) for size in sizes if size.isdecimal()), default=0)

    def keep_emphasis(self, run: Element) -> None:
        """Set on a run the bold and the italics that its own style gives it."""
        if not (lineage := self._lineage(value(run, "rPr/rStyle"))):
            return
        for path in ("rPr/b", "rPr/i"):
            if is_on(self._first([run, *lineage], path)):
                set_value(run, path, "1")

    def _lineage(self, id: str | None) -> list[Element]:
        """Return a style, and then those that it is based on."""
        if id not in self._lineages:
            found: dict[Element, None] = {}
            style = self._by_id.get(id) if id else None
            while style is not None and style not in found and len(found) < 20:
                found[style] = None
                style = self._by_id.get(value(style, "basedOn") or "")
            self._lineages[id] = list(found)
        return self._lineages[id]

    @staticmethod
    def _first(elements: list[Element], path: str) -> str | None:
        return next((found for each in elements if (found := value(each, path)) is not None), None)
