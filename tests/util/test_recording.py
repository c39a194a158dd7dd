"""Work that runs on stand-ins gives what it would without, and depends on just what it read."""

import json
from dataclasses import dataclass, field, replace
from functools import cached_property

import pytest

from rulepress.util.recording import Recorder


class Adder:
    """Has no `repr`, and remembers its answers."""

    def __init__(self, shop):
        self._shop, self._known = shop, {}

    def doubled(self, name):
        if name not in self._known:
            self._known[name] = 2 * self._shop.prices[name]
        return self._known[name]


@dataclass(frozen=True)
class Shop:
    name: str = "Inn"
    prices: dict = field(default_factory=lambda: {"ale": 1, "pie": 3})
    closed: frozenset = frozenset({"Monday"})
    branches: tuple = ()
    bell: object = None

    @cached_property
    def dearest(self):
        return max(self.prices, key=self.prices.get)

    @cached_property
    def adder(self):
        return Adder(self)

    def price(self, name):
        return self.prices.get(name, 0)


SHOP = Shop(branches=(Shop("Stall"),))
CHANGES = {
    "name": replace(SHOP, name="Pub"),
    "ale": replace(SHOP, prices={"ale": 2, "pie": 3}),
    "pie": replace(SHOP, prices={"ale": 1, "pie": 0}),
    "new": replace(SHOP, prices={"ale": 1, "pie": 3, "tea": 1}),
    "order": replace(SHOP, prices={"pie": 3, "ale": 1}),
    "days": replace(SHOP, closed=frozenset({"Monday", "Friday"})),
    "branch": replace(SHOP, branches=(Shop("Stall", {}),)),
    "none": replace(SHOP),
}
PRICES = {"ale", "pie", "new", "order"}


@pytest.mark.parametrize(
    ("work", "affected_by"),
    [
        (lambda shop: shop.price("ale"), {"ale"}),
        (lambda shop: shop.price("tea"), {"new"}),
        (lambda shop: "ale" in shop.prices, set()),
        (lambda shop: list(shop.prices), {"new", "order"}),
        (lambda shop: json.dumps(shop.prices), PRICES),
        (lambda shop: {"x": 0} | shop.prices | {**shop.prices}, PRICES),
        (lambda shop: shop.dearest, {"pie"}),
        (lambda shop: "Friday" in shop.closed, {"days"}),
        (lambda shop: "Sunday" in shop.closed, set()),
        (lambda shop: sorted(shop.closed - {"Sunday"}), {"days"}),
        (lambda shop: shop.branches[0].price("ale"), {"branch"}),
        (lambda shop: shop.branches[0] is shop.branches[0] and isinstance(shop, Shop), set()),
        (lambda shop: replace(shop, name="") == replace(SHOP, name=""), {*CHANGES} - {"none"}),
        (lambda shop: shop.adder.doubled("ale"), {"ale"}),
    ],
)
def test_work_depends_on_what_it_read(work, affected_by):
    recorder = Recorder(SHOP, (Shop,))
    recorder.run(work)  # so that anything that remembers has an answer ready
    result, reads = recorder.run(work)
    assert result == work(SHOP)
    changed = {name for name, shop in CHANGES.items() if Recorder(shop, (Shop,)).changed(reads)}
    assert changed == {"name", *affected_by}  # a name says which object it is


def test_what_cannot_be_compared_counts_as_changed():
    recorder = Recorder(Shop(bell=object()), (Shop,))
    assert recorder.changed(recorder.run(lambda shop: shop.bell)[1])
