from rulepress.model import Row, Table
from rulepress.model.display import row_anchors
from rulepress.util.numbering import Numbering


class CountingSet(set):
    look_ups = 0

    def __contains__(self, name):
        self.look_ups += 1
        return super().__contains__(name)


def test_each_equal_name_costs_two_look_ups():
    taken = CountingSet()
    numbering = Numbering(taken)
    for _ in range(1000):
        taken.add(numbering.unclaimed("rope"))
    assert taken == {"rope", *(f"rope-{number}" for number in range(1, 1000))}
    assert taken.look_ups <= 2 * 1000


def test_rows_with_one_slug_are_numbered_around_a_number_that_is_in_use():
    rows = tuple(Row(key, ()) for key in ["Rope", "Rope 2", "Rope!", "Rope?"])
    anchors = row_anchors(Table(id="gear", title="", columns=(), rows=rows), "gear")
    assert [*anchors.values()] == ["gear--rope", "gear--rope-2", "gear--rope-1", "gear--rope-3"]
