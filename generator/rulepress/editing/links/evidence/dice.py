"""Evidence from dice: a sentence that names a table's roll and results points to that table."""

from collections.abc import Iterator
from dataclasses import dataclass

from ....diagnostics import listed
from ....language.printer import formula_text
from ....model import Table, Target
from ....model.display import show
from ..targets import Atlas
from ..words import Surroundings, is_telling, is_word, words_of
from .clues import Clue

_ROLL = 0.5
_RESULT = 0.4
_FEWEST_RESULTS = 2  # with the roll, to be a proof


@dataclass(frozen=True)
class _RollTable:
    target: Target
    roll: str
    roll_words: str
    results: dict[str, str]  # as they are printed, by their words


class Dice:
    def __init__(self, atlas: Atlas) -> None:
        self._tables = [
            _RollTable(target, roll, _spaced(words_of(roll)), _results(table))
            for table in atlas.outline.definitions.values()
            if isinstance(table, Table) and table.roll and (target := atlas.target_of(table))
            for roll in [formula_text(table.roll)]
        ]

    def named(self, around: Surroundings) -> Iterator[Clue]:
        if not around.is_pointer:
            return
        before, after = around.sentence
        sentence = _spaced((*reversed(before), *after))
        rolled = [each for each in self._tables if each.roll_words in sentence]
        for table in rolled:
            results = [text for words, text in table.results.items() if words in sentence]
            strength = _ROLL / len(rolled) + _RESULT * min(len(results), 3)
            reason = f"this table rolls {table.roll}"
            reason += f", and gives {listed(results[:3], quote='')}" if results else ""
            yield Clue(table.target, strength, reason, len(results) >= _FEWEST_RESULTS)


def _results(table: Table) -> dict[str, str]:
    firsts = (
        show(row.cells[0]) for row in table.rows if row.cells and isinstance(row.cells[0], str)
    )
    return {
        _spaced(words): text for text in firsts if any(map(is_telling, words := words_of(text)))
    }


def _spaced(tokens: tuple[str, ...]) -> str:
    return f" {' '.join(filter(is_word, tokens))} "
