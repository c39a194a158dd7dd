"""A link such as `[[table#37]]` finds the first row whose range holds that number."""

import pytest

from rulepress.frontend.resolve.pages.anchors import RowIndex
from rulepress.model import Row, Table
from rulepress.runtime.ranges import read_key


def index_of(keys):
    rows = tuple(Row(key, ("Fog",)) for key in keys)
    return RowIndex(Table(id="t", title="", columns=(), rows=rows, by_range=True), "t")


@pytest.mark.parametrize(
    "keys",
    [
        ["-2 or less", "1-3, 9", "4-5", "11+"],
        ["3-6", "1-8", "6+", "never 7"],
        ["1-2 / 1-5", "3-4 / -", "- / 6-9"],
        ["1-3 × 1-2", "1-3 × 0", "4-6 × 1-2", "4-6 × 0"],
    ],
)
def test_a_number_finds_the_first_row_that_covers_it(keys):
    index = index_of(keys)
    for number in range(-4, 14):
        first = next((row for row in index.table.rows if row.covers(number)), None)
        assert index.find(str(number)) is first


def test_many_links_read_each_range_once():
    index = index_of(f"{low}-{low + 1}" for low in range(1, 600, 2))
    read_key.cache_clear()
    for number in range(2, 601, 2):
        assert index.find(str(number)).key == f"{number - 1}-{number}"
    calls = read_key.cache_info()
    assert calls.hits + calls.misses == 300
