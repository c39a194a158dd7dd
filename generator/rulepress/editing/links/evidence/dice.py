"""Evidence from dice: a sentence that names a table's roll and results points to that table."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from ....diagnostics import listed
from ....language.printer import formula_text
from ....model import Table, Target
from ....model.display import show
from ..places import LinkTargets
from ..words import Surroundings, is_keyword, is_word, words_of
from .clues import Clue

_ROLL = 0.5
_RESULT = 0.4
_FEWEST_RESULTS = 2  # with the roll, to be a proof
_MOST_TABLES = 50  # that are read for one roll, or for one of its results

Phrase = tuple[str, ...]


@dataclass(frozen=True)
class _RollTable:
    target: Target
    roll: str
    results: dict[Phrase, str]  # as they are printed, by their words


class DiceClues:
    """The roll tables of a book, indexed by the words of their rolls and results."""

    def __init__(self, places: LinkTargets) -> None:
        self._tables = [
            _RollTable(target, formula_text(table.roll), _results(table))
            for table in places.outline.definitions.values()
            if isinstance(table, Table) and table.roll and (target := places.target_of(table))
        ]
        # The tables' numbers, by roll and then by result. Every table has the empty result.
        self._index: dict[Phrase, dict[Phrase, list[int]]] = defaultdict(dict)
        for number, table in enumerate(self._tables):
            for result in ((), *table.results):
                self._index[words_of(table.roll)].setdefault(result, []).append(number)
        self._lengths = {len(each) for roll, own in self._index.items() for each in (roll, *own)}

    def named(self, around: Surroundings) -> Iterator[Clue]:
        """Yield the tables whose roll is named in the sentence of a link such as "see …"."""
        if not around.is_pointer:
            return
        before, after = around.sentence
        words = tuple(filter(is_word, (*reversed(before), *after)))
        phrases = {words[at : at + n] for n in self._lengths for at in range(len(words))}
        rolls = [self._index[each] for each in phrases if each and each in self._index]
        count = sum(len(roll[()]) for roll in rolls)
        found = (roll.get(each, [])[:_MOST_TABLES] for roll in rolls for each in phrases)
        for table in (self._tables[number] for number in sorted({*chain(*found)})):
            results = [text for phrase, text in table.results.items() if phrase in phrases]
            strength = _ROLL / count + _RESULT * min(len(results), 3)
            reason = f"this table rolls {table.roll}"
            reason += f", and gives {listed(results[:3], quote='')}" if results else ""
            yield Clue(table.target, strength, reason, len(results) >= _FEWEST_RESULTS)


def _results(table: Table) -> dict[Phrase, str]:
    firsts = (show(cell) for row in table.rows for cell in row.cells[:1] if isinstance(cell, str))
    return {words: text for text in firsts if any(map(is_keyword, words := words_of(text)))}
