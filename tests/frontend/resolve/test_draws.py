"""A `draw` of more than there are is found before anyone rolls it."""

from support.marked import assert_faults


def test_a_draw_that_must_fail_is_a_warning(project):
    assert_faults(
        project,
        """
        constants: {hand: 4, suits: [red, black]}
        tables:
          pair: {deck: true, columns: {name: text}, rows: [[Sun], [Moon]]}
          three: {deck: true, weights: n, columns: {name: text, n: int}, rows: [[Sun, 2], [Fog, 1]]}
          moods: {roll: d6, rows: {1-5: Grim, 6: Wry, never: Glad}}
        rules:
          cards: {result: "«bad-call: draws 3 from only 2»draw(pair, 3)"}
          copies: {result: "«bad-call: draws 4 from only 3»len(draw(three, hand))"}
          rolled: {result: "«bad-call: draws 3 from only 2»draw(moods, 3)"}
          listed: {result: "«bad-call: draws 2 from only 1»draw([7], 2)"}
          named: {inputs: {n: 3..5}, result: "«bad-call: draws 3 from only 2»draw(suits, n)"}
          all_there_are: {gives: {a: "draw(pair, 2)", b: "draw(three, 3)", c: "draw(moods, 2)"}}
          may_be_few: {inputs: {n: 2..5}, result: "draw(pair, n)"}
        """,
    )
