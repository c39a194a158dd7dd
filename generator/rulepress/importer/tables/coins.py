"""Finds the columns that hold prices in mixed coins, whose worth the `coins` label knows."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from ...language.denominations import AmountError, Denominations
from ...model.display import show
from ...model.labels import built_in
from ...model.values import ValueFormat

_LANGUAGES = ("en", "de", "es", "fr")
_COIN = re.compile(r"[^\W\d_½⅓⅔¼¾⅛]+")
_DOUBTFUL = re.compile(r"\d\.\d{3}|\d,\d")  # either mark may be the decimal one
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")


def coins_in(columns: Iterable[Sequence[str]], id: str) -> Denominations | None:
    """Return the coins that these columns' filled cells use, unless their worth is in doubt."""
    short = [cells for cells in columns if cells and all(len(cell) < 40 for cell in cells)]
    found: dict[Denominations, int] = {}
    for language in _LANGUAGES:
        label = built_in(f"labels/{language}.yaml")["coins"]
        worths = [(name, int(worth)) for name, worth in re.findall(r"(\w+) (\d+)", label)]
        known = Denominations(id, tuple(sorted(worths, key=lambda each: -each[1])))
        if priced := [cells for cells in short if are_prices(cells, known)]:
            found[_used(priced, known)] = len(priced)
    best = [coins for coins, count in found.items() if count == max(found.values())]
    return best[0] if len(best) == 1 else None


def are_prices(cells: Sequence[str], coins: Denominations) -> bool:
    """Return whether every cell is an amount, and they name more than one coin between them."""
    names = {name.casefold() for name, _ in coins.worths}
    is_english = coins.smallest.casefold() == "cp"
    try:
        for cell in cells:
            coins.read_whole(cell)
            if _DOUBTFUL.search(_THOUSANDS.sub("", cell) if is_english else cell):
                return False
    except AmountError:
        return False
    return len(names & _words(cells)) > 1


def reprinted(cells: Sequence[str], coins: Denominations) -> tuple[str, str] | None:
    """Return the first price that the page will give in other coins, and what it will say."""
    for cell in cells:
        printed = show(coins.read_whole(cell), ValueFormat.of_amounts(coins))
        if _words([printed]) != _words([cell]) - {"and"} and coins.read(cell):
            return cell, printed
    return None


def units_yaml(coins: Denominations) -> str:
    worths = ", ".join(f"{name}: {worth}" for name, worth in reversed(coins.worths))
    return f"units:\n  {coins.id}: {{{worths}}}\n"


def _used(columns: list[Sequence[str]], known: Denominations) -> Denominations:
    """Return the coins that the columns name, spelt as they spell them.

    One short column's rare coin is left out if the longer ones would be printed in it.
    """
    spelt = {w.casefold(): w for cells in columns for cell in cells for w in _COIN.findall(cell)}
    known = replace(known, worths=tuple((spelt.get(n.casefold(), n), w) for n, w in known.worths))
    coins, earlier = replace(known, worths=known.worths[-1:]), list[int]()
    for cells in sorted(columns, key=len, reverse=True):
        named = _words(cells)
        worths = (
            pair for pair in known.worths if pair in coins.worths or pair[0].casefold() in named
        )
        wider = replace(known, worths=tuple(worths))
        if wider == coins or all(wider.spell(each) == coins.spell(each) for each in earlier):
            coins = wider
            earlier += map(known.read_whole, cells)
    return coins


def _words(cells: Sequence[str]) -> set[str]:
    return {word.casefold() for cell in cells for word in _COIN.findall(cell)}
