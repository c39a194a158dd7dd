"""Rows that are found by their ranges."""

from rulepress.runtime import RangeTable, Row, key
from rulepress.runtime.ranges import Range


class Found(Row):
    _table = "found"


def test_each_number_finds_the_row_that_covers_it():
    table = RangeTable("found", [Found(each) for each in ("9+", "2 or less", "3-4, 8", "6")])
    keys = [key(table[number]) if number in table else None for number in range(1, 11)]
    assert keys == [*["2 or less"] * 2, *["3-4, 8"] * 2, None, "6", None, "3-4, 8", "9+", "9+"]


def test_a_long_table_is_not_searched_row_by_row(monkeypatch):
    table = RangeTable("found", [Found(f"{low}-{low + 2}") for low in range(1, 900, 3)])
    tried = []
    monkeypatch.setattr(Range, "__contains__", lambda self, number: not tried.append(self))
    assert key(table[899]) == "898-900"
    assert len(tried) == 1
