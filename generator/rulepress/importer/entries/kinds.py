"""Takes a line of kind apart, such as `3rd-level evocation` or `Small beast, unaligned`."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from .columns import Cells, EntryColumns, are_choices, commonest, when
from .values import add_quantities, quantity_in

_COMMA = re.compile(r", (?![^()]*\))")
_NOTED = re.compile(r"(.+?) \(([^()]+)\)")
_NUMBERED = re.compile(r"(?P<before>\D*?)(?P<number>[0-9]{1,3}[^\W\d_]{0,3})\b(?P<after>\D*)")
_MOST_PARTS = 4
_MOST = 0.8


@dataclass(frozen=True)
class KindReader:
    """A reader of one table's lines. `title_for` names a column by the words that it holds."""

    columns: EntryColumns
    title_for: Callable[[set[str]], str]

    def read(self, lines: Cells) -> str:
        """Add the columns that hold the lines, and return the card's text for them."""
        lengths = sorted(len(_COMMA.split(line)) for line in lines.values())
        count = min(lengths[len(lengths) // 2], _MOST_PARTS)
        parts = {
            at: _COMMA.split(line, count - 1) if count > 1 else [line] for at, line in lines.items()
        }
        by_place = [{at: p[n] for at, p in parts.items() if p[n:]} for n in range(count)]
        return "".join(self._part(cells, ", " if n else "") for n, cells in enumerate(by_place))

    def _part(self, cells: Cells, before: str) -> str:
        noted = {at: match for at, cell in cells.items() if (match := _NOTED.fullmatch(cell))}
        words = cells | {at: match[1] for at, match in noted.items()}
        text = self._numbered(words, before) or self._words(words, before)
        title = f"{self.columns[-1].title} note"
        return text + self.columns.add_text(title, {a: m[2] for a, m in noted.items()}, " (", ")")

    def _words(self, cells: Cells, before: str) -> str:
        """Return the card's text for words. `Small beast` gives two columns if both vary."""
        pairs = {at: cell.split(" ", 1) for at, cell in cells.items() if " " in cell}
        firsts, rests = ({at: pair[n] for at, pair in pairs.items()} for n in (0, 1))
        varied = max(len({*firsts.values()}), len({*rests.values()}))
        varies_alone = len({*map(tuple, pairs.values())}) > varied
        if len(pairs) >= _MOST * len(cells) and varies_alone and are_choices(firsts.values()):
            return self._choices(cells | firsts, before) + self._choices(rests, " ")
        return self._choices(cells, before)

    def _choices(self, cells: Cells, before: str) -> str:
        """Return the text for a column in which words that differ only in case are spelt alike."""
        spelt = {word.casefold(): word for word, _ in Counter(cells.values()).most_common()[::-1]}
        cells = {at: spelt[cell.casefold()] for at, cell in cells.items()}
        return self.columns.add_text(self.title_for({*spelt}) or "Kind", cells, before)

    def _numbered(self, cells: Cells, before: str) -> str:
        """Return the card's text for cells like `3rd-level evocation`, or "" if few are like it.

        The number and the word that varies each get a column. So does what other cells say in
        the number's place, as `cantrip` does in `Evocation cantrip`.
        """
        found = {at: match for at, cell in cells.items() if (match := _NUMBERED.fullmatch(cell))}
        if 2 * len(found) <= len(cells):
            return ""
        lead = _shared([re.search(r"(?:\S+ )?$", match["before"]) for match in found.values()])
        tail = _shared([re.match(r"(?:[- ][^\s-]+)?", match["after"]) for match in found.values()])
        quantities, words, is_leading = {}, Cells(), list[bool]()
        for at, match in found.items():
            first, last = match["before"].removesuffix(lead), match["after"].removeprefix(tail)
            is_framed = match["before"].endswith(lead) and match["after"].startswith(tail)
            if is_framed and not (first and last) and (quantity := quantity_in(match["number"])):
                quantities[at] = quantity
                if word := (first + last).strip():
                    words[at] = word
                is_leading.append(bool(first))
        if len({each.figure for each in quantities.values()}) < 2:
            return ""
        column, number = add_quantities(
            self.columns, (lead + tail).strip(" -") or "Rank", quantities
        )
        others = {at: cell for at, cell in cells.items() if at not in quantities}
        others_lead = _take_known_words(others, words)
        spaces = (" ", "") if others_lead else ("", " ")
        other = self.columns.add_text(f"{column.title} text", others, *spaces)
        word, numbered = self._choices(words, ""), lead + number + tail
        in_order = [word, numbered] if commonest(is_leading) else [numbered, word]
        usual = " ".join(filter(None, in_order))
        unusual = word + other if others_lead else other + word
        text = when(column.is_filled, usual, unusual) if column.is_optional else usual
        return before + text


def _shared(found: list[re.Match[str] | None]) -> str:
    """Return the words that nearly all of the matches have, if there are any."""
    words, count = Counter(match[0] for match in found if match).most_common(1)[0]
    return words if count >= _MOST * len(found) else ""


def _take_known_words(others: Cells, words: Cells) -> bool:
    """Move each word that the usual lines have from `others`, and return whether most led."""
    known = {word.casefold() for word in words.values()}
    is_leading = [True]
    for at, cell in list(others.items()):
        first, _, after = cell.partition(" ")
        before, _, last = cell.rpartition(" ")
        for word, rest, leads in ((first, after, True), (last, before, False)):
            if word.casefold() in known and rest:
                words[at], others[at] = word, rest
                is_leading.append(leads)
                break
    return commonest(is_leading[1:] or is_leading)
