"""A hint, if it is followed, mends the mistake that it is given for."""

import pytest

GOODS = "tables: {goods: {columns: {name: text, price: int}, rows: [[Salt, 2]]}}\n"
MISTAKES = {
    "`>=`": "rules: {r: {result: 2d6 => 8}}",
    "`<=`": "rules: {r: {result: 2d6 =< 8}}",
    "`*`": "rules: {r: {result: 2d6 x 10}}",
    '`goods["Salt"]`': GOODS + "rules: {r: {result: goods.Salt.price}}",
    '`goods["…"].price`': GOODS + "rules: {r: {result: goods.price}}",
    "[5, 5]": "rules: {r: {result: 2d6, examples: [{rolls: 5, 5, expect: 10}]}}",
    "`1/6`": "rules: {r: {result: d6 == 6, examples: [{odds: {true: 16.7%}}]}}",
    "`finds()`": 'tables: {finds: {roll: d1, rows: [a]}, t: {roll: d1, rows: ["{{ finds }}"]}}',
    "`roll`": 'tables: {t: {rows: {1: "{{ d6 > 3 }}"}}}',
}


@pytest.mark.parametrize("wanted", MISTAKES)
def test_the_hint_names_what_to_type(project, wanted):
    (fault,) = project.data(MISTAKES[wanted]).diagnostics()
    assert wanted in " ".join(fault.hints)
