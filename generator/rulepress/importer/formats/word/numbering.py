"""Counts the paragraphs that Word numbers, whose numbers are nowhere in its text."""

import re
from xml.etree.ElementTree import Element

from .parts import W, WordArchive, find, value

_ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
_ROMAN |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}


class ListNumbering:
    def __init__(self, parts: WordArchive) -> None:
        roots = list(parts.of_kind("numbering"))
        self._lists = {e.get(f"{W}numId"): e for root in roots for e in root.iterfind(f"{W}num")}
        self._levels = {
            (scheme.get(f"{W}abstractNumId"), level.get(f"{W}ilvl")): level
            for root in roots
            for scheme in root.iterfind(f"{W}abstractNum")
            for level in scheme.iterfind(f"{W}lvl")
        }
        self._counts: dict[str | None, dict[int, int]] = {}  # lists of one scheme count together
        self._begun = set[tuple[str, int]]()

    def count(self, list_id: str, depth: int) -> tuple[int, str] | None:
        """Return the next paragraph's number and its label, unless it has a bullet."""
        own = self._lists.get(list_id)
        scheme = value(own, "abstractNumId")
        level = self._levels.get((scheme, str(depth)))
        if own is None or value(level, "numFmt") in (None, "bullet", "none"):
            return None
        counts = self._counts.setdefault(scheme, {})
        number = counts[depth] + 1 if depth in counts else _whole(value(level, "start"))
        if (list_id, depth) not in self._begun:
            self._begun.add((list_id, depth))
            for override in own.iterfind(f"{W}lvlOverride[@{W}ilvl='{depth}']"):
                if find(override, "startOverride") is not None:
                    number = _whole(value(override, "startOverride"))
        counts = self._counts[scheme] = {d: n for d, n in counts.items() if d < depth}
        counts[depth] = number

        def printed(blank: re.Match[str]) -> str:
            at = int(blank[1]) - 1
            return _printed(counts.get(at, 1), self._levels.get((scheme, str(at))))

        return number, re.sub("%([1-9])", printed, (value(level, "lvlText") or "")[:200])


def _whole(written: str | None) -> int:
    return int(written) if written and re.fullmatch("[0-9]{1,4}", written) else 1


def _printed(number: int, level: Element | None) -> str:
    form = value(level, "numFmt") or ""
    if form.endswith("Letter"):
        words = chr(ord("a") + (number - 1) % 26) * ((number + 25) // 26)
    elif form.endswith("Roman"):
        words = ""
        for letters, worth in _ROMAN.items():
            words, number = words + letters * (number // worth), number % worth
    else:
        words = f"{number:02}" if form == "decimalZero" else str(number)
    return words.upper() if form.startswith("upper") else words
